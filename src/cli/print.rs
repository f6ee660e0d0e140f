//! `fifteen print`.

use super::look::LookArgs;
use crate::base::store::{has_extension, name_of};
use crate::base::words::{counted, some_of};
use crate::base::{Diagnostic, Host};
use crate::class_set::{Artifact, ClassSet, Folder, Reprint, read_fonts};
use crate::record::Format;
use crate::render::FontFile;
use anyhow::Result;
use itertools::Itertools;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use strum::IntoEnumIterator;

/// Print a set's sheets again, with the same numbers and codes, in any look
#[derive(clap::Args)]
pub struct Args {
    /// The folder that `fifteen sheet` wrote
    dir: PathBuf,
    /// A student's name or their sheet's code. Give it again for another [default: the whole class]
    #[arg(long, value_name = "WHO")]
    only: Vec<String>,
    /// The file to write, or a folder for web pages [default: DIR/reprint.pdf, DIR/reprint/]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    pages: LookArgs,
}

pub fn run(args: Args, host: &Host) -> Result<String> {
    let mut set = ClassSet::open(Folder::at(host, &args.dir))?;
    let mut request = Reprint {
        only: args.only,
        look: args.pages.look(),
        formats: args.pages.format,
        fonts: read_fonts(args.pages.font, host.store)?,
    };
    if args.out.is_none() && request.is_as_made(&set.record.style) {
        return restore(&mut set, &request.fonts);
    }
    let out = args.out.as_deref();
    let file = out.filter(|it| it.extension().is_some() && !it.is_dir());
    if let Some(file) = file {
        request.formats = vec![format_of(file, &request, &set)?];
    }
    let folder = set.folder.clone();
    let (wrote, written) = mpsc::channel();
    let keep = |name: &str, bytes: Vec<u8>| {
        // A stack is `print.pdf`, then `print-2.pdf`.
        let volume = name.strip_prefix("print").filter(|it| it.ends_with(".pdf"));
        let path = match (file, volume, out) {
            (Some(file), None | Some(".pdf"), _) => file.to_owned(),
            (Some(file), Some(end), _) => {
                file.with_file_name(name_of(&file.with_extension("")) + end)
            }
            (None, _, Some(out)) => out.join(name),
            (None, Some(end), None) => folder.path(&format!("reprint{end}")),
            (None, None, None) => folder.path("reprint").join(name),
        };
        // Another look may hold the answers, so it never takes the place of what is to be handed out.
        if folder.owns(&path) {
            let own = "is among the set's own files, which another look never replaces";
            return Err(Diagnostic::file(path.display(), own).advice("name a file somewhere else"));
        }
        wrote.send(path.display().to_string()).ok();
        host.store.write(&path, &bytes)
    };
    let sheets = counted(set.reprint(&request, &keep)?, "sheet");
    let files = some_of(&written.try_iter().collect_vec());
    Ok(format!("Printed {sheets} in {files}."))
}

fn restore(set: &mut ClassSet, fonts: &[FontFile]) -> Result<String> {
    set.restore(Format::Pdf, fonts)?;
    let sheets = counted(set.record.current_sheets().len(), "sheet");
    let volumes = (0..set.record.volumes()).map(|it| Artifact::Stack.volume(it));
    let files = some_of(&volumes.map(|it| set.folder.shown(&it)).collect_vec());
    Ok(format!(
        "The set has all its files, PDFs included. Its stack of {sheets} is in {files}."
    ))
}

fn format_of(file: &Path, request: &Reprint, set: &ClassSet) -> Result<Format, Diagnostic> {
    let refusal = |what: String, cure| Err(Diagnostic::file(file.display(), what).advice(cure));
    let is_named = |it: &Format| has_extension(file, &[&it.to_string()]);
    let named = Format::iter().find(is_named);
    let Some(format) = named.filter(|named| request.formats.iter().all(|it| it == named)) else {
        let cure = "end it in .pdf, .html or .md to match their format, or name a folder";
        return refusal("is no name for these pages".to_owned(), cure);
    };
    let sheets = match request.only.len() {
        0 => set.record.current_sheets().len(),
        chosen => chosen,
    };
    if format != Format::Pdf && sheets > 1 {
        let too_many = format!("can hold one sheet, but there are {sheets}");
        return refusal(too_many, "name a folder");
    }
    Ok(format)
}
