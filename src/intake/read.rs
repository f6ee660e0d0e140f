//! Gives a file of answers to the reader for its kind.

use super::kind::TextKind;
use super::reader::Reader;
use super::sender::Sender;
use super::table::{self, TableFile};
use super::{Calendar, Delivery, Owner, Register, Upload, answer_table, copied, saved_page};
use crate::base::Result;
use crate::base::text::Decoded;

impl Delivery {
    /// Also returns what the teacher should know about the file.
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
            TableFile::Text(decoded) if TextKind::of(&decoded.text) == TextKind::JsonObject => {
                vec![saved_page::read(&decoded.text, file, calendar)?]
            }
            TableFile::Text(decoded) if upload.is_a_web_page() => {
                vec![reader.message(&copied::text_of_page(&decoded.text))?]
            }
            TableFile::Text(decoded) if is_a_message(&decoded, file) => {
                vec![reader.message(&decoded.text)?]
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
}

/// Whether a text is pasted answers, and not a table that has some in its cells.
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
