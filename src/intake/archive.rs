//! Zip files that hold other files, as Google Forms and learning platforms hand them out.

use super::kind::FileKind;
use crate::base::{Diagnostic, Result, store};
use std::io::Cursor;
use zip::ZipArchive;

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
        let kind = FileKind::of(bytes);
        let is_named_so = FileKind::named(shown.as_ref()) == Some(FileKind::Zip);
        match ZipArchive::new(Cursor::new(bytes)) {
            Ok(zip) if kind == FileKind::Zip => Ok(Some(Archive { zip, shown })),
            Err(_) if kind == FileKind::Workbook && is_named_so => Err(damaged(shown)),
            _ => Ok(None),
        }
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
