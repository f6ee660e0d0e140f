//! The requests that change a set's class or its files. Entries on a screen go through `screens`.

use super::exchange::{Exchange, screen_of};
use super::request::out_of_date;
use super::response::{FormError, Handled};
use crate::base::words::counted;
use crate::class_set::make::{Class, FollowUp, Make};
use crate::class_set::{Changes, Edit, Marked, Outputs, Undo, UploadGroup};
use crate::record::{LONGEST_NAME, Student};

/// How many characters of a set's name start that of its follow-up.
const KEPT_OF_NAME: usize = 20;

pub fn add(exchange: &Exchange) -> Handled {
    let name = typed_name(exchange)?;
    let student = Student {
        name: name.clone(),
        level: exchange.form.choice("level")?,
        large_print: exchange.form.has("large"),
        ..Student::default()
    };
    let request = Make {
        class: Some(Class::Joiner(student)),
        ..Make::default()
    };
    let mut set = exchange.set()?;
    let made = request.run(&set.folder);
    made.map_err(|fault| FormError::beside("name", fault))?;
    if set.has_been_marked() {
        set.write_results();
    }
    let said = format!("Added {name}. Print their sheet from the list below.");
    exchange.done(&exchange.screen("sheets"), said)
}

pub fn edit(exchange: &Exchange) -> Handled {
    let (edit, verb) = match exchange.form.text("edit") {
        "rename" => (Edit::Rename(typed_name(exchange)?), "Renamed"),
        "remove" => (Edit::Remove, "Removed"),
        "restore" => (Edit::Restore, "Brought back"),
        _ => return Err(out_of_date().into()),
    };
    let edited = exchange
        .set()?
        .edit_student(exchange.form.text("who"), &edit)?;
    let student = edited.after.title(&edited.code);
    exchange.done(&exchange.screen("sheets"), format!("{verb} {student}."))
}

fn typed_name(exchange: &Exchange) -> Result<String, FormError> {
    let name = exchange.form.line("name", LONGEST_NAME)?;
    if name.is_empty() {
        return Err(FormError::at("name", "type the student’s name"));
    }
    Ok(name)
}

pub fn receive(exchange: &mut Exchange) -> Handled {
    let files = std::mem::take(&mut exchange.form.files);
    if files.is_empty() {
        return Err(FormError::at("files", "choose a file first"));
    }
    let mut said = format!("Read {}.", counted(files.len(), "file"));

    let mut set = exchange.set()?;
    let refusal = |fault| FormError::beside("files", fault);
    let received = Changes {
        receive: vec![UploadGroup::of(files, &set.folder).map_err(refusal)?],
        ..Changes::default()
    };
    let marked = set.mark(received, &Outputs::default()).map_err(refusal)?;
    if let count @ 1.. = marked.marks.unmatched().count() {
        let strays = counted(count, "piece");
        said += &format!(" Under Review, say who handed in {strays} of work.");
    }
    if let count @ 1.. = marked.marks.still_held() {
        let held = counted(count, "hand-in");
        said += &format!(" Under Review, look at held work: {held}.");
    }
    exchange.done(&changes(exchange, &marked), said)
}

pub fn undo(exchange: &Exchange) -> Handled {
    let events = Undo::Events(exchange.form.json("events")?.unwrap_or_default());
    let undo = Changes {
        undo: Some(events),
        ..Changes::default()
    };
    let mut set = exchange.set()?;
    let marked = set.mark(undo, &Outputs::default())?;
    let said = "Done. The history can take that back too.";
    exchange.done(&changes(exchange, &marked), said)
}

/// The address of the screen that shows what this job changed.
fn changes(exchange: &Exchange, marked: &Marked) -> String {
    format!(
        "{}&since={}",
        exchange.screen("answers"),
        marked.events_before
    )
}

pub fn follow_up(exchange: &Exchange) -> Handled {
    let earlier = exchange.form.text("set");
    let set = exchange.app.workspace.folder(earlier)?.root;
    let mistake = exchange.form.given("mistake");
    let topic = mistake.as_deref().unwrap_or("again");
    let words = format!("{earlier:.KEPT_OF_NAME$} {topic}");

    let request = Make {
        class: Some(Class::FollowUp(FollowUp { set, mistake })),
        ..Make::default()
    };
    let (name, made) = exchange.app.workspace.make(&words, &request)?;
    let said = format!(
        "Made a follow-up: {}, with fresh numbers.",
        counted(made.record.sheets.len(), "sheet")
    );
    exchange.done(&screen_of(&name, "sheets"), said)
}

pub fn catch_up(exchange: &Exchange, said: &str) -> Handled {
    exchange.app.workspace.write_pending_results();
    exchange.done("", said)
}
