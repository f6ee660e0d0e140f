//! A small workbook can stand for a vast one, so its real size is found before it is opened.

use crate::base::store::MIB;
use crate::base::{Diagnostic, Result};
use quick_xml::events::{BytesStart, Event};
use std::io::{self, Cursor, Read};
use zip::ZipArchive;

pub type Bytes<'a> = Cursor<&'a [u8]>;

const MAX_UNPACKED: u64 = 256 * MIB;
const MAX_CELLS: usize = 10_000_000;

pub fn check(bytes: &[u8], name: &str) -> Result<()> {
    // An xls file is not packed.
    let Ok(mut archive) = ZipArchive::new(Cursor::new(bytes)) else {
        return Ok(());
    };
    check_unpacked_size(&mut archive, name)?;
    check_repeats(&mut archive, name)
}

pub fn check_cells(cells: usize, name: &str) -> Result<()> {
    if cells > MAX_CELLS {
        let too_many = format!("spreads over more than the limit of {MAX_CELLS} cells");
        return Err(Diagnostic::file(name, too_many).advice("delete what is not needed"));
    }
    Ok(())
}

/// Really unpacks, since the sizes that an archive states may be false.
fn check_unpacked_size(archive: &mut ZipArchive<Bytes>, name: &str) -> Result<()> {
    let mut total = 0;
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|_| unreadable(name))?;
        let mut bounded = entry.take(MAX_UNPACKED + 1 - total);
        total += io::copy(&mut bounded, &mut io::sink()).map_err(|_| unreadable(name))?;
        if total > MAX_UNPACKED {
            let limit = MAX_UNPACKED / MIB;
            let too_large = format!("unpacks to more than the limit of {limit} MiB");
            return Err(Diagnostic::file(name, too_large).advice("save the one tab as CSV"));
        }
    }
    Ok(())
}

/// An ods file can repeat a cell a billion times in a few bytes, and the reader would lay them
/// all out.
fn check_repeats(archive: &mut ZipArchive<Bytes>, name: &str) -> Result<()> {
    let Ok(content) = archive.by_name("content.xml") else {
        return Ok(());
    };
    let xml = io::read_to_string(content).map_err(|_| unreadable(name))?;
    let cells = count_cells(&xml).ok_or_else(|| unreadable(name))?;
    check_cells(cells, name)
}

/// How many cells the tabs' values spread over. `None` if the XML is damaged.
fn count_cells(xml: &str) -> Option<usize> {
    let mut reader = quick_xml::Reader::from_str(xml);
    // The reader of the cells lets these pass too.
    reader.config_mut().check_end_names = false;
    let mut earlier_tabs: usize = 0;
    let mut tab = Extent::default();
    loop {
        let tag = match reader.read_event().ok()? {
            Event::Start(tag) | Event::Empty(tag) => tag,
            Event::Eof => return Some(earlier_tabs.saturating_add(tab.cells())),
            _ => continue,
        };
        match tag.name().0 {
            "table:table" => {
                earlier_tabs = earlier_tabs.saturating_add(tab.cells());
                tab = Extent::default();
            }
            "table:table-row" => tab.add_rows(repeats(&tag, "table:number-rows-repeated")?),
            "table:table-cell" | "table:covered-table-cell" => {
                tab.add_cells(repeats(&tag, "table:number-columns-repeated")?);
                if has_a_value(&tag) {
                    tab.extend_to_here();
                }
            }
            _ => {}
        }
    }
}

fn repeats(tag: &BytesStart, attribute: &str) -> Option<usize> {
    match tag.try_get_attribute(attribute).ok()? {
        Some(count) => count.value.parse().ok(),
        None => Some(1),
    }
}

/// Each type of value has an attribute of its own, such as `office:date-value`.
fn has_a_value(cell: &BytesStart) -> bool {
    let mut attributes = cell.attributes();
    attributes
        .with_checks(false)
        .flatten()
        .any(|attribute| attribute.key.0.contains("value"))
}

/// How far one tab has been read, and how far its values reach.
#[derive(Default)]
struct Extent {
    row: usize,
    column: usize,
    height: usize,
    width: usize,
}

impl Extent {
    fn add_rows(&mut self, count: usize) {
        self.row = self.row.saturating_add(count);
        self.column = 0;
    }

    fn add_cells(&mut self, count: usize) {
        self.column = self.column.saturating_add(count);
    }

    fn extend_to_here(&mut self) {
        self.height = self.row;
        self.width = self.width.max(self.column);
    }

    fn cells(&self) -> usize {
        self.height.saturating_mul(self.width)
    }
}

pub fn unreadable(name: &str) -> Diagnostic {
    let unreadable = "is not a spreadsheet, or is damaged or has a password";
    Diagnostic::file(name, unreadable).advice("save it again as xlsx or CSV")
}
