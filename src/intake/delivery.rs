//! One file of answers, as it came in.

use super::scanned::{self, Fate, Page};
use super::sender::{self, Sender};
use super::table::{self, TableFile};
use super::{Calendar, Moment, Register, Reply, Seat, Who, answer_table, copied, saved_page};
use crate::base::store::{Store, name_of};
use crate::base::text::Decoded;
use crate::base::{Diagnostic, Fingerprint, Result};
use crate::record::is_default;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

const MOST_SUBMISSIONS: usize = 400_000;

/// A file that a person has brought.
#[derive(Default, Serialize, Deserialize)]
pub struct Upload {
    /// As messages show it.
    pub shown: String,
    /// Its name, without any folder.
    pub name: String,
    /// Where it lies, seen from the set's folder. A file that was dropped in the app has none.
    pub path: Option<String>,
    /// Whether it is one of the set's own `teacher/answers` tables, or has the same bytes as one.
    pub is_teachers_table: bool,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
    /// A scan stays on the disk until its turn comes, and `bytes` is then empty.
    pub left_at: Option<PathBuf>,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Delivery {
    pub name: String,
    pub path: Option<String>,

    pub tabs: Vec<Tab>,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Tab {
    /// Empty unless the file has several.
    pub name: String,
    /// The labels that it has a place for, sorted.
    pub parts: Vec<String>,
    /// The teacher typed it, so nothing in it is held.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_trusted: bool,
    /// Its numbers plainly answer another set's questions.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fits_another_set: bool,
    pub rows: Vec<AnswerRow>,
}

/// One student's replies, as one file has them.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct AnswerRow {
    /// The teacher's entries about the row name it by this.
    pub id: Fingerprint,
    /// A saved page has none.
    pub number: Option<usize>,
    pub who: Who,
    pub owner: Owner,
    pub origin: Origin,
    pub time: Option<Moment>,
    /// The email that a form collected, or the owner of the folder that the file was in.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sender: Option<Box<str>>,
    /// One for each of the tab's parts.
    pub replies: Box<[Reply]>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Origin {
    /// A form's spreadsheet, or a typed one. The teacher may correct its cells.
    #[default]
    Table,
    /// A file or a text that the student made.
    Student,
    Practice,
    /// An attempt at a quiz, with the code of the sheet that was drawn for each label.
    Quiz(BTreeMap<String, String>),
    Paper(Box<Page>),
}

/// Whose a row was when it came in. A namesake who joins later must not take it away.
#[derive(Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Owner {
    /// With the code of their own sheet.
    Student(String),
    /// With the code of the sheet that they answered.
    Guest(String),
    #[default]
    Unknown,
}

/// Reads one file of answers, whatever its kind.
pub(super) struct Reader<'a> {
    pub upload: &'a Upload,
    /// Whether the file's folder says whose it is, so that no column need.
    pub has_sender: bool,
    pub register: &'a Register<'a>,
    pub calendar: &'a Calendar,
    pub remarks: &'a mut Vec<String>,
}

impl Upload {
    pub fn read(path: &Path, store: &dyn Store) -> Result<Upload> {
        Ok(Upload {
            bytes: store.read(path, table::MAX_BYTES)?,
            ..Upload::named(path)
        })
    }

    pub fn named(path: &Path) -> Upload {
        Upload {
            shown: path.display().to_string(),
            name: name_of(path),
            ..Upload::default()
        }
    }

    pub fn is_a_scan(&self) -> bool {
        self.left_at.is_some() || scanned::is_a_scan(&self.bytes)
    }

    /// What a student typed into an assignment comes back as one.
    pub fn is_a_web_page(&self) -> bool {
        self.is_a_submission() && self.name.to_lowercase().ends_with(".html")
    }

    /// Whether Moodle or Canvas named it, as one student's submission.
    pub fn is_a_submission(&self) -> bool {
        sender::is_a_submission(&self.shown)
    }
}

impl Delivery {
    pub fn read(
        upload: &Upload,
        register: &Register,
        calendar: &Calendar,
    ) -> Result<(Delivery, Vec<String>)> {
        let file = &upload.shown;
        let mut remarks = Vec::new();
        let sender = Sender::of(&upload.shown, register);
        let mut reader = Reader {
            upload,
            has_sender: sender.is_some(),
            register,
            calendar,
            remarks: &mut remarks,
        };
        let mut tabs = match table::contents(&upload.bytes, file)? {
            TableFile::Text(decoded) if decoded.text.trim_start().starts_with('{') => {
                vec![saved_page::read(&decoded.text, file, calendar)?]
            }
            TableFile::Text(decoded) if upload.is_a_web_page() => {
                vec![reader.message(&copied::text_of_page(&decoded.text))?]
            }
            TableFile::Text(decoded) if is_a_message(&decoded, file) => {
                vec![reader.message(&decoded.text)?]
            }
            TableFile::Text(decoded) if decoded.text.starts_with("<?xml") => {
                let cure = "give the answers as CSV or xlsx, such as a quiz's report";
                return Err(Diagnostic::file(file, "is XML, not a table of answers").advice(cure));
            }
            contents => reader.tables(&contents.into_tables(file)?)?,
        };
        for row in tabs.iter_mut().flat_map(|tab| &mut tab.rows) {
            if let Some(sender) = &sender {
                sender.sign(row, register);
            }
            row.owner = Owner::of(&row.who, register);
        }
        let delivery = Delivery::new(&upload.name, upload.path.clone(), tabs);
        Ok((delivery, remarks))
    }

    /// Gives each row an id, which is the same in every file that has that row.
    pub fn new(name: &str, path: Option<String>, mut tabs: Vec<Tab>) -> Delivery {
        let mut taken = HashSet::new();
        for tab in &mut tabs {
            for row in &mut tab.rows {
                let cells = tab.parts.iter().zip(&row.replies);
                let filled = cells.filter(|(_, reply)| !reply.is_blank()).collect_vec();
                let time = row.time.map(|time| time.at);
                let page = row.page().map(|page| &page.id);
                row.id = Fingerprint::of_data(&(&row.who, time, page, filled));
                // Twins may be two students.
                if !taken.insert(row.id) {
                    row.id = Fingerprint::of_data(&(row.id, taken.len()));
                    taken.insert(row.id);
                }
            }
        }
        let name = name.to_owned();
        Delivery { name, path, tabs }
    }

    pub fn rows(&self) -> impl Iterator<Item = &AnswerRow> {
        self.tabs.iter().flat_map(|tab| &tab.rows)
    }

    pub fn pages(&self) -> impl Iterator<Item = &Page> {
        self.rows().filter_map(AnswerRow::page)
    }

    /// The rows that have an answer in them.
    pub fn answered(&self) -> usize {
        self.rows().filter(|row| !row.is_blank()).count()
    }

    /// With its folder, if that is known.
    pub fn shown(&self) -> &str {
        match &self.path {
            Some(path) => path.trim_start_matches("../"),
            None => &self.name,
        }
    }

    /// The command knows a file by its path, and the app by its name.
    pub fn is_a_version_of(&self, earlier: &Delivery) -> bool {
        match (&self.path, &earlier.path) {
            (Some(own), Some(other)) => own == other,
            _ => self.name == earlier.name,
        }
    }
}

pub(super) fn check_count(submissions: usize, file: &str) -> Result<()> {
    if submissions > MOST_SUBMISSIONS {
        let too_many = format!("has more than the limit of {MOST_SUBMISSIONS} submissions");
        return Err(Diagnostic::file(file, too_many).advice("split it"));
    }
    Ok(())
}

/// Whether a text has copied answers that stand in no table's cells.
fn is_a_message(decoded: &Decoded, file: &str) -> bool {
    if !copied::occurs_in(&decoded.text) {
        return copied::has_lost_its_opening(&decoded.text);
    }
    let Ok(table) = table::read_text(decoded, file) else {
        return true;
    };
    let cells = table.rows.iter().flat_map(|row| row.cells());
    let in_cells: usize = cells.map(copied::count_whole).sum();
    answer_table::header_over_copies(&table).is_none()
        || in_cells < copied::count_whole(&decoded.text)
}

impl Tab {
    /// `answers.xlsx, tab 8B`.
    pub fn place(file: &str, tab: &str) -> String {
        if tab.is_empty() {
            file.to_owned()
        } else {
            format!("{file}, tab {tab}")
        }
    }

    /// Each label with the row's cell, empty or not.
    pub fn cells<'t>(&'t self, row: &'t AnswerRow) -> impl Iterator<Item = (&'t str, &'t Reply)> {
        self.parts.iter().map(String::as_str).zip(&row.replies)
    }

    /// Blank if the file had no place for this part.
    pub fn cell<'r>(&self, row: &'r AnswerRow, label: &str) -> &'r Reply {
        let index = self.parts.binary_search_by(|it| it.as_str().cmp(label));
        index.map_or(Reply::NONE, |index| &row.replies[index])
    }

    pub fn is_sound(&self) -> bool {
        let fits = |row: &AnswerRow| row.replies.len() == self.parts.len();
        self.parts.is_sorted() && self.rows.iter().all(fits)
    }
}

impl AnswerRow {
    pub fn page(&self) -> Option<&Page> {
        match &self.origin {
            Origin::Paper(page) => Some(page),
            _ => None,
        }
    }

    pub fn is_blank(&self) -> bool {
        match self.page() {
            Some(page) => page.fate == Fate::Blank,
            None => self.replies.iter().all(Reply::is_blank),
        }
    }

    /// Whether it shows for itself which numbers it answers.
    pub fn names_its_sheets(&self) -> bool {
        !self.who.codes.is_empty()
            || matches!(&self.origin, Origin::Quiz(drawn) if !drawn.is_empty())
    }

    /// A form stamps its rows with a time, so a row without one was typed in.
    pub fn is_typed_in(&self) -> bool {
        self.origin == Origin::Table && self.time.is_none()
    }
}

impl Owner {
    pub fn of(who: &Who, register: &Register) -> Owner {
        let code = |sheet: usize| register.record.sheets[sheet].code.clone();
        let Ok(found) = register.identify(who) else {
            let sheet = register.would_admit(who);
            return sheet.map_or(Owner::Unknown, |sheet| Owner::Guest(code(sheet)));
        };
        let person = &register.people[found.person];
        if person.seat == Seat::Holder && !register.is_open(person.sheet) {
            Owner::Student(code(person.sheet))
        } else {
            Owner::Guest(code(person.sheet))
        }
    }
}
