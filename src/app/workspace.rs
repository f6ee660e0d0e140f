//! The folder of class sets and lessons that the app works in.

use crate::base::store::{folder_of, name_of};
use crate::base::words::{joined, slug};
use crate::base::{Diagnostic, Host, Result};
use crate::class_set::make::{Made, Make};
use crate::class_set::{ClassSet, Folder, Version};
use crate::lesson::{LESSON, Library};
use crate::record::{Format, Identity};
use crate::render::View;
use itertools::Itertools;
use jiff::SignedDuration;
use rayon::prelude::*;
use serde_json::Value;
use std::cell::{RefCell, RefMut};
use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

const DEEPEST: usize = 3;
/// It may be a home folder, with far more in it than lessons.
const MOST_FOLDERS: usize = 5000;
const MOST_LOADED: usize = 4;
/// A set is made in a hidden folder, so that one which is cancelled never shows.
/// Its name ends in the time at which it was begun.
const UNFINISHED: &str = ".fifteen-unfinished-";
const LONGEST_MAKING: SignedDuration = SignedDuration::from_hours(1);

pub struct Workspace<'h> {
    host: &'h Host<'h>,
    /// The one that was used last comes last.
    loaded: RefCell<Vec<ClassSet<'h>>>,
    summaries: RefCell<HashMap<String, Summary>>,
}

/// What the list of classes needs of a set, which is far smaller than the set.
struct Summary {
    version: Option<Version>,
    identity: Identity,
    overview: Result<Value>,
}

impl<'h> Workspace<'h> {
    pub fn new(host: &'h Host<'h>) -> Workspace<'h> {
        Workspace {
            host,
            loaded: RefCell::default(),
            summaries: RefCell::default(),
        }
    }

    /// As its files now are.
    pub fn set(&self, name: &str) -> Result<RefMut<'_, ClassSet<'h>>> {
        let folder = self.folder(name)?;
        let mut loaded = self.loaded.borrow_mut();
        let mut set = match loaded.iter().position(|it| it.folder.root == folder.root) {
            Some(index) => loaded.remove(index),
            None => ClassSet::open(folder)?,
        };
        set.reload_if_changed()?;
        if loaded.len() == MOST_LOADED {
            loaded.remove(0);
        }
        Ok(RefMut::map(loaded, |loaded| loaded.push_mut(set)))
    }

    pub fn folder(&self, name: &str) -> Result<Folder<'h>> {
        let folder = Folder::at(self.host, name);
        if !self.has(&folder.root) || !folder.holds_a_set() {
            let gone = Diagnostic::new(format!("there is no class set {name:.80} in this folder"));
            return Err(gone.advice("it may have been moved or renamed"));
        }
        Ok(folder)
    }

    /// Their names, which are paths from the workspace.
    pub fn set_names(&self) -> Vec<String> {
        let mut names = self.folders();
        names.retain(|name| Folder::at(self.host, name).holds_a_set());
        names
    }

    /// Each set's name and overview. The one that was made last comes first.
    pub fn overviews(&self) -> Vec<(String, Result<Value>)> {
        let mut old = self.summaries.take();
        let known = self
            .set_names()
            .into_iter()
            .map(|name| (old.remove(&name), name));
        let host = self.host;
        let renew = |(old, name): (Option<Summary>, String)| {
            let summary = Summary::of(Folder::at(host, &name), old);
            (name, summary)
        };
        let summaries: HashMap<_, _> = known.collect_vec().into_par_iter().map(renew).collect();
        // Each set's own screens give its warnings.
        host.take_warnings();
        let identities = summaries
            .values()
            .map(|it| it.identity.clone())
            .collect_vec();
        let sorted = summaries
            .iter()
            .sorted_by_cached_key(|(name, it)| (it.identity.order_among(&identities), *name));
        let overviews = sorted
            .rev()
            .map(|(name, it)| (name.clone(), it.overview.clone()))
            .collect();
        self.summaries.replace(summaries);
        overviews
    }

    /// Returns the new set's name, which is made from these words.
    pub fn make(&self, words: &str, request: &Make) -> Result<(String, Made)> {
        let store = self.host.store;
        let draft = Folder::at(
            self.host,
            format!("{UNFINISHED}{}", self.host.now().as_microsecond()),
        );
        let made = request
            .run(&draft)
            .inspect_err(|_| drop(store.remove(&draft.root)))?;
        let stem = Some(slug(words)).filter(|it| !it.is_empty());
        let path = store.unused_path(stem.as_deref().unwrap_or("sheets"), "");
        store.rename(&draft.root, &path)?;
        Ok((name_of(&path), made))
    }

    /// Brings the files in each `marks/` up to date, and clears away sets that were cancelled.
    /// A failure is kept with its set, for that set's screens to show.
    pub fn write_pending_results(&self) {
        for name in self.set_names() {
            if Folder::at(self.host, &name).out_of_date().is_some()
                && let Ok(mut set) = self.set(&name)
            {
                set.write_results();
                set.reload_if_changed().ok();
            }
        }
        let store = self.host.store;
        let long_ago = (self.host.now() - LONGEST_MAKING).as_microsecond();
        for path in store.list(Path::new(".")).unwrap_or_default() {
            let begun = name_of(&path)
                .strip_prefix(UNFINISHED)
                .map(str::parse::<i64>);
            if matches!(begun, Some(Ok(begun)) if begun < long_ago) {
                store.remove(&path).ok();
            }
        }
    }

    /// The teacher's own, as they are named in a request.
    pub fn lessons(&self) -> Vec<String> {
        let paths = self.folders().into_iter().map(|name| format!("./{name}"));
        paths
            .filter(|path| self.check_lesson(path).is_ok())
            .collect()
    }

    /// It must be built in, or else a lesson in the workspace, or one of its exercises.
    pub fn check_lesson(&self, name: &str) -> Result<()> {
        let store = self.host.store;
        let mut folder = Path::new(name);
        if !store.is_folder(folder) {
            folder = folder_of(folder);
        }
        let is_own = self.has(folder) && store.is_file(&folder.join(LESSON));
        if !is_own && Library::today().choice(name).is_none() {
            return Err(Diagnostic::new(format!("there is no lesson {name:.80}")));
        }
        Ok(())
    }

    /// The store refuses to list a link that leads out.
    fn has(&self, folder: &Path) -> bool {
        let is_downwards = |piece| matches!(piece, Component::Normal(_) | Component::CurDir);
        let is_named = !folder.as_os_str().is_empty();
        is_named && folder.components().all(is_downwards) && self.host.store.list(folder).is_ok()
    }

    /// The nearest first, and none that is hidden or inside a set.
    fn folders(&self) -> Vec<String> {
        let store = self.host.store;
        let mut found = vec![".".to_owned()];
        let mut level = vec![PathBuf::from(".")];
        for _ in 0..DEEPEST {
            let inside = level.iter().flat_map(|it| store.list(it)).flatten();
            let is_open = |path: &PathBuf| {
                !name_of(path).starts_with('.') && store.is_folder(path) && self.has(path)
            };
            level = inside.filter(is_open).take(MOST_FOLDERS).collect();
            for path in &level {
                let pieces = path.iter().skip(1).map(|it| it.to_string_lossy());
                found.push(joined(pieces, "/"));
            }
            level.retain(|path| !Folder::at(self.host, path).holds_a_set());
        }
        found
    }
}

impl Summary {
    fn of(folder: Folder, old: Option<Summary>) -> Summary {
        let version = Version::of(&folder).ok();
        if let Some(old) = old.filter(|old| old.overview.is_ok() && old.version == version) {
            return old;
        }
        let mut identity = Identity::default();
        let overview = ClassSet::open(folder).and_then(|set| {
            identity = set.record.identity.clone();
            let marks = set.marks()?;
            let view = View::new(&set.record, &set.record.style, Format::Html);
            Ok(view.screens(&marks, set.folder.host.zone()).overview())
        });
        Summary {
            version,
            identity,
            overview,
        }
    }
}
