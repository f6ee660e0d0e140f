//! What a workbook shows that its values do not say: which rows are hidden and, in ods, how its
//! numbers look. The reader of the cells gives neither.

use super::limits::Bytes;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, escape};
use std::collections::HashMap;
use std::io::{self, Cursor};
use std::ops::Range;
use zip::ZipArchive;

/// Rows and columns count from 0.
#[derive(Default)]
pub struct Display {
    /// In order.
    hidden: Vec<Range<usize>>,
    numbers: HashMap<(usize, usize), String>,
}

impl Display {
    /// `None` for a format that is not zipped XML.
    pub fn of(bytes: &[u8], tab: &str) -> Option<Display> {
        let mut archive = ZipArchive::new(Cursor::new(bytes)).ok()?;
        match part(&mut archive, "content.xml") {
            Some(content) => of_ods(&content, tab),
            None => of_xlsx(&mut archive, tab),
        }
    }

    pub fn hides(&self, row: usize) -> bool {
        let next = self.hidden.partition_point(|rows| rows.end <= row);
        self.hidden.get(next).is_some_and(|it| it.contains(&row))
    }

    pub fn number(&self, row: usize, column: usize) -> Option<String> {
        self.numbers.get(&(row, column)).cloned()
    }
}

fn of_xlsx(archive: &mut ZipArchive<Bytes>, tab: &str) -> Option<Display> {
    let workbook = part(archive, "xl/workbook.xml")?;
    let sheet = tags(&workbook, "sheet").find(|tag| has(tag, "name", tab))?;
    let id = attribute(&sheet, "id")?;
    let links = part(archive, "xl/_rels/workbook.xml.rels")?;
    let link = tags(&links, "Relationship").find(|tag| has(tag, "Id", &id))?;
    let target = attribute(&link, "Target")?;
    let path = match target.strip_prefix('/') {
        Some(from_root) => from_root.to_owned(),
        None => format!("xl/{target}"),
    };
    let mut display = Display::default();
    let mut number: usize = 0;
    for row in tags(&part(archive, &path)?, "row") {
        number = count(&row, "r").unwrap_or(number.saturating_add(1));
        if has(&row, "hidden", "1") || has(&row, "hidden", "true") {
            display.hidden.push(number.saturating_sub(1)..number);
        }
    }
    Some(display)
}

fn of_ods(content: &str, tab: &str) -> Option<Display> {
    let mut reader = Reader::from_str(content);
    reader.config_mut().check_end_names = false;
    let mut display = Display::default();
    let mut is_in_tab = false;
    let mut rows: Range<usize> = 0..0;
    let mut columns: Range<usize> = 0..0;
    let mut is_in_number = false;
    loop {
        let tag = match reader.read_event().ok()? {
            Event::Start(tag) | Event::Empty(tag) => tag,
            Event::Text(text) if is_in_number && !text.trim().is_empty() => {
                let place = (rows.start, columns.start);
                display.numbers.entry(place).or_default().push_str(&text);
                continue;
            }
            Event::Eof => return Some(display),
            _ => continue,
        };
        match tag.local_name().as_ref() {
            "table" => {
                is_in_tab = has(&tag, "name", tab);
                is_in_number = false;
            }
            "table-row" if is_in_tab => {
                rows = following(&rows, count(&tag, "number-rows-repeated"));
                columns = 0..0;
                if has(&tag, "visibility", "collapse") || has(&tag, "visibility", "filter") {
                    display.hidden.push(rows.clone());
                }
            }
            "table-cell" | "covered-table-cell" if is_in_tab => {
                columns = following(&columns, count(&tag, "number-columns-repeated"));
                is_in_number = has(&tag, "value-type", "float");
            }
            "annotation" => is_in_number = false,
            _ => {}
        }
    }
}

fn following(last: &Range<usize>, repeats: Option<usize>) -> Range<usize> {
    last.end..last.end.saturating_add(repeats.unwrap_or(1))
}

fn part(archive: &mut ZipArchive<Bytes>, path: &str) -> Option<String> {
    io::read_to_string(archive.by_name(path).ok()?).ok()
}

fn tags<'a>(xml: &'a str, name: &'a str) -> impl Iterator<Item = BytesStart<'a>> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().check_end_names = false;
    std::iter::from_fn(move || {
        loop {
            match reader.read_event().ok()? {
                Event::Start(tag) | Event::Empty(tag) if tag.local_name().as_ref() == name => {
                    return Some(tag);
                }
                Event::Eof => return None,
                _ => {}
            }
        }
    })
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let mut attributes = tag.attributes().flatten();
    let found = attributes.find(|it| it.key.local_name().as_ref() == name)?;
    Some(escape::unescape(&found.value).ok()?.into_owned())
}

fn has(tag: &BytesStart, name: &str, value: &str) -> bool {
    attribute(tag, name).is_some_and(|it| it == value)
}

fn count(tag: &BytesStart, name: &str) -> Option<usize> {
    attribute(tag, name)?.parse().ok()
}
