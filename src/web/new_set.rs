//! The screen that makes a set: its class list, its preview and its button.

use super::call::{Call, Handled, Trouble, screen_of};
use super::form::{self, Form};
use super::words;
use crate::base::words::counted;
use crate::base::{Result, random};
use crate::class_set::{Class, ClassSet, Make, Offer, Previewed, ReadList};
use crate::intake::Upload;
use crate::intake::class_list::{Choices, HeaderRow, Outline};
use crate::intake::columns::tidy;
use crate::record::{LONGEST_HEADING, LONGEST_NAME, MAX_SHEETS, Student, StyleChanges};
use base64::prelude::*;
use itertools::Itertools;
use serde::Serialize;
use std::path::Path;

/// What a column of the class list holds, as the page names it.
const NAME: &str = "name";
const SURNAME: &str = "surname";
const ID: &str = "id";

/// How many characters of a name that is too long are quoted.
const QUOTED: usize = 20;

#[derive(Serialize)]
struct NewSet {
    lessons: Vec<Offer>,
    is_first: bool,
    /// The page sends it back, so that the preview has the numbers that will be printed.
    seed: u64,
}

#[derive(Serialize)]
struct Understood {
    outline: Outline,
    header: String,
    roles: Vec<String>,
    students: Vec<Student>,
    error: Option<String>,
}

pub fn screen(call: &Call) -> Handled {
    let shelf = &call.app.shelf;
    let screen = NewSet {
        lessons: call.run(|progress| ClassSet::catalogue(shelf.lessons(), progress))?,
        is_first: shelf.sets().is_empty(),
        seed: random::fresh_seed()?,
    };
    call.page("new.html", screen)
}

pub fn read_list(call: &mut Call) -> Handled {
    let file = call.form.files.pop().unwrap_or_else(|| Upload {
        shown: "your list".to_owned(),
        bytes: call.form.text("list").into(),
        ..Upload::default()
    });
    let form = &call.form;
    let roles = form.all("role");
    let choices = choices(form)?;
    let wants_no_ids = !choices.names.is_empty() && choices.ids.is_empty();
    let read = call.run(|progress| ClassSet::read_list(ReadList { file, choices }, progress));
    let read = read.map_err(|fault| Trouble::from(fault).beside("list"))?;

    let role = |column: usize| {
        // With a list that could not be read, the teacher's own choices stay on the page.
        if read.students.is_err() {
            return roles.get(column).copied().unwrap_or_default();
        }
        match read.name_columns.iter().position(|&it| it == column) {
            Some(0) => NAME,
            Some(_) => SURNAME,
            None if read.id_columns.contains(&column) && !wants_no_ids => ID,
            None => "",
        }
    };
    let columns = 0..read.outline.columns.len();
    let mut understood = Understood {
        header: form.text("header").to_owned(),
        roles: columns.map(|column| role(column).to_owned()).collect(),
        error: read.students.as_ref().err().map(words::fault),
        students: read.students.unwrap_or_default(),
        outline: read.outline,
    };
    if wants_no_ids {
        for student in &mut understood.students {
            student.ids.clear();
        }
    }
    call.piece("list.html", understood)
}

fn choices(form: &Form) -> Result<Choices> {
    let roles = form.all("role");
    let columns = |role| {
        let places = roles.iter().positions(move |it| *it == role);
        places.map(|index| (index + 1).to_string())
    };
    let header = match form.json("header")? {
        None => None,
        Some(0) => Some(HeaderRow::Absent),
        Some(row) => Some(HeaderRow::At(row)),
    };
    Ok(Choices {
        tab: form.given("tab"),
        header,
        names: columns(NAME).chain(columns(SURNAME)).collect(),
        ids: columns(ID).collect(),
    })
}

pub fn preview(call: &Call) -> Handled {
    let request = request(call)?;
    let previewed = call.run(|progress| ClassSet::preview(request, progress))?;
    let svgs = previewed.pages.iter();
    let pages = svgs.map(|svg| BASE64_STANDARD.encode(svg)).collect();
    call.piece("preview.html", Previewed { pages, ..previewed })
}

pub fn make(call: &Call) -> Handled {
    let request = request(call)?;
    if request.class.is_none() {
        let nobody = "give a class list, or say how many sheets to make without names";
        return Err(Trouble::at("list", nobody));
    }
    let lesson = request.lessons[0].rsplit('/').next().unwrap_or_default();
    let title = request.look.title.as_deref().unwrap_or(lesson);
    let words = format!("{} {title}", call.form.text("class"));
    let name = call.app.shelf.unused_name(&words);
    let made = call.run(|progress| ClassSet::at(Path::new(&name)).make(request, progress))?;
    let said = format!("Made {}.", counted(made.added, "sheet"));
    call.done(&screen_of(&name, "sheets"), said)
}

fn request(call: &Call) -> Result<Make, Trouble> {
    let form = &call.form;
    let lessons = form.all("lesson");
    if lessons.is_empty() {
        return Err(Trouble::at("lesson", "choose a lesson, or some exercises"));
    }
    for lesson in &lessons {
        call.app.shelf.check_lesson(lesson)?;
    }
    let title = form.line("title", LONGEST_HEADING)?;
    Ok(Make {
        lessons: lessons.into_iter().map(str::to_owned).collect(),
        class: class(form)?,
        seed: form.json("seed")?,
        is_seed_random: true,
        level: form.choice("level")?,
        look: StyleChanges {
            title: Some(title).filter(|title| !title.is_empty()),
            class: Some(form.line("class", LONGEST_HEADING)?),
            due: Some(form.line("due", LONGEST_HEADING)?),
            paper: form.choice("paper")?,
            layout: form.choice("layout")?,
            duplex: Some(form.has("duplex")),
            scan: Some(form.has("scan")),
            ..StyleChanges::default()
        },
        ..Make::default()
    })
}

fn class(form: &Form) -> Result<Option<Class>, Trouble> {
    let mut class = students(form)?;
    class.extend(vec![Student::default(); copies(form)?]);
    if class.is_empty() {
        return Ok(None);
    }
    Ok(Some(Class::Students(class)))
}

/// How many sheets to make without names.
fn copies(form: &Form) -> Result<usize, Trouble> {
    let typed = form.text("copies").trim();
    if typed.is_empty() {
        return Ok(0);
    }
    match typed.parse() {
        Ok(count) if count <= MAX_SHEETS => Ok(count),
        _ => {
            let unfit = format!("give a whole number, up to {MAX_SHEETS}");
            Err(Trouble::at("copies", unfit))
        }
    }
}

/// The rows of the table that [`read_list`] made, as the teacher has left them.
fn students(form: &Form) -> Result<Vec<Student>, Trouble> {
    let wanted = form.all("wanted");
    let in_large_print = form.all("large");
    let rows = itertools::izip!(form.all("ids"), form.all("name"), form.all("own-level"));
    let mut students = Vec::new();
    for (index, (ids, name, level)) in rows.enumerate() {
        let row = index.to_string();
        if !wanted.contains(&row.as_str()) {
            continue;
        }
        if name.chars().count() > LONGEST_NAME {
            let too_long = format!("“{name:.QUOTED$}…” is too long for a name");
            return Err(Trouble::at("list", too_long));
        }
        students.push(Student {
            name: tidy(name),
            ids: form::from_json(ids)?,
            level: form::choice(level)?,
            large_print: in_large_print.contains(&row.as_str()),
            ..Student::default()
        });
    }
    Ok(students)
}
