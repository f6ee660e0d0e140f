//! Zip files that hold other files, as Google Forms and learning platforms hand them out.

use crate::base::{Diagnostic, Result, store};
use std::io::Cursor;
use zip::ZipArchive;

/// A workbook is a zip too, and has one of these at its top.
const WORKBOOK_PARTS: [&str; 4] = [
    "[Content_Types].xml",
    "xl/workbook.xml",
    "mimetype",
    "content.xml",
];

pub struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    shown: &'a str,
}

pub struct Member {
    index: usize,
    /// With `/` between its folders.
    pub path: String,
}

impl<'a> Archive<'a> {
    /// `None` if the bytes are anything else, a workbook included.
    pub fn open(bytes: &'a [u8], shown: &'a str) -> Result<Option<Archive<'a>>> {
        if !bytes.starts_with(b"PK") {
            return Ok(None);
        }
        let Ok(zip) = ZipArchive::new(Cursor::new(bytes)) else {
            if shown.to_lowercase().ends_with(".zip") {
                return Err(damaged(shown));
            }
            return Ok(None);
        };
        let has = |part: &&str| zip.index_for_name(part).is_some();
        if WORKBOOK_PARTS.iter().any(has) {
            return Ok(None);
        }
        Ok(Some(Archive { zip, shown }))
    }

    /// Its files, in order of path.
    pub fn entries(&mut self) -> Result<Vec<Member>> {
        let mut entries = Vec::new();
        for index in 0..self.zip.len() {
            let file = self.zip.by_index_raw(index);
            let file = file.map_err(|_| damaged(self.shown))?;
            let name = file.name().map_err(|_| damaged(self.shown))?;
            if file.is_file() {
                let path = name.replace('\\', "/").trim_start_matches("./").to_owned();
                entries.push(Member { index, path });
            }
        }
        entries.sort_by(|one, other| one.path.cmp(&other.path));
        Ok(entries)
    }

    /// The limit is on what really comes out, since the size that a zip states may be false.
    pub fn read(&mut self, entry: &Member, limit: u64) -> Result<Vec<u8>> {
        let shown = format!("{}/{}", self.shown, entry.path);
        let file = self.zip.by_index(entry.index);
        store::read_from(file.map_err(|_| damaged(&shown))?, &shown, limit)
    }
}

fn damaged(shown: &str) -> Diagnostic {
    Diagnostic::file(shown, "cannot be unpacked: it is damaged or has a password")
        .advice("download it again, or unpack it yourself and name the folder")
}
