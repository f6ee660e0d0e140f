//! All that Typst can see: the templates, the fonts and the data.

use super::{Fonts, Typeset};
use crate::base::embedded::{self, Files};
use crate::base::{Diagnostic, Result};
use crate::record::stored;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::HashMap;
use typst::diag::{FileError, FileResult, SourceDiagnostic};
use typst::foundations::{Bytes, Datetime, Duration};
use typst::syntax::{FileId, RootedPath, Source, VirtualPath, VirtualRoot};
use typst::text::{Font, FontBook};
use typst::utils::LazyHash;
use typst::{Library, LibraryExt, World, WorldExt};

/// Sets its data's `text`, and nothing else.
pub const TRIAL: &str = "trial.typ";
const TRIAL_SOURCE: &str = r#"#set document(title: "Trial")
#let data = json("data.json")
#text(font: ("Libertinus Serif", ..data.fonts, "New Computer Modern Math"), fallback: false, data.text)"#;

/// The part of the data that is the same for a whole class, so that Typst reuses what it made of it.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Look {
    template: String,
    style: Value,
    say: Value,
}

pub struct Typesetter {
    pub fonts: Fonts,
    library: LazyHash<Library>,
    book: LazyHash<FontBook>,
    built_in: HashMap<FileId, Source>,
    /// The teacher's, which come first.
    pub own: HashMap<FileId, Source>,
}

impl Typesetter {
    pub fn new(own: &Files, fonts: Fonts) -> Typesetter {
        let source =
            |name: &str, text: &str| (file_id(name), Source::new(file_id(name), text.to_owned()));
        let sources = |files: &Files| -> HashMap<_, _> {
            let ours = files.iter().filter(|(name, _)| {
                name.ends_with(".typ") && embedded::TEMPLATES.contains_key(*name)
            });
            ours.map(|(name, text)| source(name, text)).collect()
        };
        let mut built_in = sources(&embedded::TEMPLATES);
        built_in.extend([source(TRIAL, TRIAL_SOURCE)]);
        Typesetter {
            library: LazyHash::new(Library::default()),
            book: LazyHash::new(FontBook::from_fonts(&fonts.faces)),
            built_in,
            own: sources(own),
            fonts,
        }
    }

    pub fn compile(&self, template: &str, json: &str, uses_own: bool) -> Result<Typeset> {
        let mut look: Look = serde_json::from_str(json).map_err(Diagnostic::new)?;
        look.template = template.to_owned();
        let compilation = Compilation {
            typesetter: self,
            main: file_id(template),
            data: Bytes::from_string(json.to_owned()),
            look: Bytes::from_string(stored::json(&look)),
            uses_own,
        };
        match typst::compile(&compilation).output {
            Ok(document) => Ok(Typeset::new(document)),
            Err(faults) => Err(compilation.explain(&faults[0])),
        }
    }
}

fn file_id(name: &str) -> FileId {
    let path = VirtualPath::new(name).expect("template names are plain");
    RootedPath::new(VirtualRoot::Project, path).intern()
}

struct Compilation<'a> {
    typesetter: &'a Typesetter,
    main: FileId,
    data: Bytes,
    look: Bytes,
    uses_own: bool,
}

impl Compilation<'_> {
    fn explain(&self, fault: &SourceDiagnostic) -> Diagnostic {
        let id = fault.span.id().unwrap_or(self.main);
        let line_at = |offset| self.source(id).ok()?.lines().byte_to_line(offset);
        let line = self.range(fault.span).and_then(|it| line_at(it.start));
        let file = format!("templates/{}", id.get().vpath().get_without_slash());
        Diagnostic::source(file, line.unwrap_or(0) + 1, &fault.message)
            .advice("compare it with the built-in template")
    }
}

impl World for Compilation<'_> {
    fn library(&self) -> &LazyHash<Library> {
        &self.typesetter.library
    }

    fn book(&self) -> &LazyHash<FontBook> {
        &self.typesetter.book
    }

    fn main(&self) -> FileId {
        self.main
    }

    fn source(&self, id: FileId) -> FileResult<Source> {
        let own = self.typesetter.own.get(&id).filter(|_| self.uses_own);
        let source = own.or(self.typesetter.built_in.get(&id));
        source.cloned().ok_or(FileError::AccessDenied)
    }

    fn file(&self, id: FileId) -> FileResult<Bytes> {
        match id.get().vpath().get_without_slash() {
            "data.json" => Ok(self.data.clone()),
            "look.json" => Ok(self.look.clone()),
            _ => Err(FileError::AccessDenied),
        }
    }

    fn font(&self, index: usize) -> Option<Font> {
        self.typesetter.fonts.faces.get(index).cloned()
    }

    fn today(&self, _: Option<Duration>) -> Option<Datetime> {
        None
    }
}
