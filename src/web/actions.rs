//! What the buttons of a set's screens do.

use super::call::{Call, Handled, Trouble, screen_of};
use super::form::out_of_date;
use crate::base::words::counted;
use crate::class_set::{
    Changes, Class, ClassSet, Edit, FollowUp, Given, Make, Marked, Outputs, Undo,
};
use crate::record::{LONGEST_NAME, Student};
use std::path::Path;

/// How many characters of a set's name start that of its follow-up.
const KEPT_OF_NAME: usize = 20;

pub fn add(call: &Call) -> Handled {
    let name = typed_name(call)?;
    let student = Student {
        name: name.clone(),
        level: call.form.choice("level")?,
        large_print: call.form.has("large"),
        ..Student::default()
    };
    let request = Make {
        class: Some(Class::Joiner(student)),
        ..Make::default()
    };
    let set = call.set()?;
    let made = call.run(|progress| set.make(request, progress));
    made.map_err(|fault| Trouble::from(fault).beside("name"))?;
    call.app.refresher.note_change(call.form.text("set"), set);
    let said = format!("Added {name}. Print their sheet from the list below.");
    call.done(&call.screen("sheets"), said)
}

pub fn edit(call: &Call) -> Handled {
    let (edit, verb) = match call.form.text("edit") {
        "rename" => (Edit::Rename(typed_name(call)?), "Renamed"),
        "remove" => (Edit::Remove, "Removed"),
        "restore" => (Edit::Restore, "Brought back"),
        _ => return Err(out_of_date().into()),
    };
    let set = call.set()?;
    let edited = call.run(|progress| set.edit_student(call.form.text("who"), edit, progress))?;
    let student = edited.after.title(&edited.code);
    call.done(&call.screen("sheets"), format!("{verb} {student}."))
}

fn typed_name(call: &Call) -> Result<String, Trouble> {
    let name = call.form.line("name", LONGEST_NAME)?;
    if name.is_empty() {
        return Err(Trouble::at("name", "type the student’s name"));
    }
    Ok(name)
}

pub fn receive(call: &mut Call) -> Handled {
    let files = std::mem::take(&mut call.form.files);
    if files.is_empty() {
        return Err(Trouble::at("files", "choose a file first"));
    }
    let mut said = format!("Read {}.", counted(files.len(), "file"));

    let set = call.set()?;
    let given = Given::Files(files);
    let outputs = Outputs::default();
    let marked = call.run(|progress| set.mark(given, Changes::default(), outputs, progress));
    let marked = marked.map_err(|fault| Trouble::from(fault).beside("files"))?;
    if !marked.unmatched.is_empty() {
        let strays = counted(marked.unmatched.len(), "piece");
        said += &format!(" Under Review, say who handed in {strays} of work.");
    }
    if !marked.held.is_empty() {
        said += &format!(
            " Under Review, look at held work: {}.",
            counted(marked.held.len(), "hand-in")
        );
    }
    call.done(&changes(call, &marked), said)
}

pub fn undo(call: &Call) -> Handled {
    let events = Undo::Events(call.form.json("events")?.unwrap_or_default());
    let undo = Changes {
        undo: Some(events),
        ..Changes::default()
    };
    let set = call.set()?;
    let marked = call.run(|progress| set.change(undo, progress))?;
    let said = "Done. The history can take that back too.";
    call.done(&changes(call, &marked), said)
}

/// The address of the screen that shows what this job changed.
fn changes(call: &Call, marked: &Marked) -> String {
    format!("{}&since={}", call.screen("answers"), marked.edition_before)
}

pub fn follow_up(call: &Call) -> Handled {
    // The request names the earlier set by its path, which must be on the shelf.
    call.set()?;
    let earlier = call.form.text("set");
    let mistake = call.form.given("mistake");
    let topic = mistake.as_deref().unwrap_or("again");
    let words = format!("{earlier:.KEPT_OF_NAME$} {topic}");
    let name = call.app.shelf.unused_name(&words);
    let set = earlier.into();
    let request = Make {
        class: Some(Class::FollowUp(FollowUp { set, mistake })),
        ..Make::default()
    };
    let made = call.run(|progress| ClassSet::at(Path::new(&name)).make(request, progress))?;
    let said = format!(
        "Made a follow-up: {}, with fresh numbers.",
        counted(made.added, "sheet")
    );
    call.done(&screen_of(&name, "sheets"), said)
}

pub fn cancel(call: &Call) -> Handled {
    call.app.jobs.cancel(call.form.text("of"));
    call.done("", "")
}

pub fn quit(call: &Call) -> Handled {
    call.app.refresher.catch_up();
    call.app.quit.notify_one();
    call.done("", "Fifteen has stopped. You can close this tab.")
}
