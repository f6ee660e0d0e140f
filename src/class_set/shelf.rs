//! A folder of class sets and lessons. Whatever is named through it lies inside it.

use super::ClassSet;
use super::folder::Folder;
use crate::base::words::{joined, slug};
use crate::base::{Diagnostic, Result, disk};
use crate::lesson::{LESSON, Library};
use crate::record::Identity;
use std::path::{Component, Path, PathBuf};

const DEEPEST: usize = 3;
/// The shelf may be a home folder, with far more in it than lessons.
const MOST_FOLDERS: usize = 5000;

/// It is the process's working folder, so that every message names files as the teacher sees them.
pub struct Shelf {
    root: PathBuf,
}

impl Shelf {
    /// Makes the folder if need be, and works in it from now on.
    pub fn enter(folder: &Path) -> Result<Shelf> {
        Ok(Shelf {
            root: disk::enter(folder)?,
        })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Their names, which are paths from the shelf. The one that was made last comes first.
    pub fn sets(&self) -> Vec<String> {
        let mut sets = self.folders();
        sets.retain(|name| Folder::at(Path::new(name)).holds_a_set());
        let load = |name: &String| {
            Folder::at(Path::new(name))
                .load_identity()
                .unwrap_or_default()
        };
        let identities: Vec<Identity> = sets.iter().map(load).collect();
        let mut sets = Vec::from_iter(
            identities
                .iter()
                .map(|it| it.order_among(&identities))
                .zip(sets),
        );
        sets.sort();
        sets.into_iter().rev().map(|(_, name)| name).collect()
    }

    /// The teacher's own, as they are named in a request.
    pub fn lessons(&self) -> Vec<String> {
        let paths = self.folders().into_iter().map(|name| format!("./{name}"));
        paths
            .filter(|path| self.check_lesson(path).is_ok())
            .collect()
    }

    pub fn set(&self, name: &str) -> Result<ClassSet> {
        let set = ClassSet::at(Path::new(name));
        if !self.has(Path::new(name)) || !set.folder.holds_a_set() {
            let gone = Diagnostic::new(format!("there is no class set {name:.80} in this folder"));
            return Err(gone.advice("it may have been moved or renamed"));
        }
        self.check_links(&set.folder.all())?;
        Ok(set)
    }

    /// A name that is free for a new set, made from these words.
    pub fn unused_name(&self, words: &str) -> String {
        let mut stem = slug(words);
        if stem.is_empty() {
            stem = "sheets".to_owned();
        }
        let mut name = stem.clone();
        for count in 2.. {
            if !disk::is_taken(Path::new(&name)) {
                break;
            }
            name = format!("{stem}-{count}");
        }
        name
    }

    /// It must be built in, or else a lesson on the shelf, or one of its exercises.
    pub fn check_lesson(&self, name: &str) -> Result<()> {
        if Library::today().choice(name).is_some() {
            return Ok(());
        }
        let path = Path::new(name);
        let is_whole = disk::is_folder(path);
        let folder = if is_whole {
            path
        } else {
            disk::folder_of(path)
        };
        if !self.has(folder) || !disk::is_file(&folder.join(LESSON)) {
            return Err(Diagnostic::new(format!("there is no lesson {name:.80}")));
        }
        self.check_links(&[folder.to_owned(), folder.join("templates")])
    }

    fn has(&self, path: &Path) -> bool {
        let is_downwards = |piece| matches!(piece, Component::Normal(_) | Component::CurDir);
        path.components().all(is_downwards) && disk::is_within(path, &self.root)
    }

    fn check_links(&self, folders: &[PathBuf]) -> Result<()> {
        for folder in folders {
            if let Some(link) = disk::link_leading_out(folder, &self.root) {
                let outside = Diagnostic::file(link.display(), "is a link to somewhere else");
                return Err(outside.advice("put what it points to in its place"));
            }
        }
        Ok(())
    }

    /// The nearest first, and none that is hidden or inside a set.
    fn folders(&self) -> Vec<String> {
        let mut found = vec![".".to_owned()];
        let mut level = vec![PathBuf::from(".")];
        for _ in 0..DEEPEST {
            let inside = level
                .iter()
                .flat_map(|it| disk::list(it).unwrap_or_default());
            let is_open = |path: &PathBuf| {
                !disk::name_of(path).starts_with('.') && disk::is_folder(path) && self.has(path)
            };
            level = inside.filter(is_open).take(MOST_FOLDERS).collect();
            for path in &level {
                let pieces = path.iter().skip(1).map(|it| it.to_string_lossy());
                found.push(joined(pieces, "/"));
            }
            level.retain(|path| !Folder::at(path).holds_a_set());
        }
        found
    }
}
