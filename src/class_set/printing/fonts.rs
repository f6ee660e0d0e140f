//! A teacher's fonts. The set keeps a copy of each, so that a later run prints the same names.

use crate::base::Result;
use crate::base::store::{MIB, name_of};
use crate::class_set::folder::Folder;
use crate::record::Record;
use crate::render::FontFile;
use std::path::{Path, PathBuf};

const LARGEST_FONT: u64 = 256 * MIB;

/// Those that are given, and then those that the set has.
pub fn load_fonts(record: &Record, given: &[PathBuf], folder: &Folder) -> Result<Vec<FontFile>> {
    let mut paths = given.to_vec();
    for name in &record.fonts {
        let copy = copy_of(Path::new(name));
        if given.iter().any(|it| name_of(it) == *name) {
            continue;
        } else if folder.has(&copy) {
            paths.push(folder.path(&copy));
        } else {
            let file = folder.shown(&copy);
            folder
                .host
                .warn(format!("the font {file} has gone, so it is not used"));
        }
    }
    let read = |path: PathBuf| {
        let bytes = folder.host.store.read(&path, LARGEST_FONT)?;
        Ok(FontFile { path, bytes })
    };
    paths.into_iter().map(read).collect()
}

pub fn copy_of(font: &Path) -> String {
    format!("teacher/fonts/{}", name_of(font))
}
