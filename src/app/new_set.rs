//! The screen that makes a set: its class list, its preview and its button.

use super::catalogue::{Offer, offers};
use super::exchange::{App, Exchange, screen_of};
use super::request::{self, Request};
use super::response::{FormError, Handled};
use super::words;
use crate::base::Result;
use crate::base::words::counted;
use crate::class_set::make::{Class, Make, Previewed};
use crate::intake::class_list::{self, Choices, HeaderRow, Outline};
use crate::intake::names::tidy;
use crate::intake::{Upload, table};
use crate::record::{LONGEST_HEADING, LONGEST_NAME, MAX_SHEETS, Student, StyleChanges};
use base64::prelude::*;
use itertools::Itertools;
use serde::Serialize;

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

pub fn screen(exchange: &Exchange) -> Handled {
    let App {
        host, workspace, ..
    } = exchange.app;
    let screen = NewSet {
        lessons: offers(&workspace.lessons(), host),
        is_first: workspace.set_names().is_empty(),
        seed: host.fresh_seed()?,
    };
    exchange.page("new.html", screen)
}

pub fn read_list(exchange: &mut Exchange) -> Handled {
    let file = exchange.form.files.pop().unwrap_or_else(|| Upload {
        shown: "your list".to_owned(),
        bytes: exchange.form.text("list").into(),
        ..Upload::default()
    });
    let form = &exchange.form;
    let choices = choices(form)?;
    let wants_no_ids = !choices.names.is_empty() && choices.ids.is_empty();
    let tables = table::parse(&file.bytes, &file.shown);
    let tables = tables.map_err(|fault| FormError::beside("list", fault))?;
    let outline = Outline::of(&tables, &choices);
    let read = class_list::read(&tables, &file.shown, &choices);

    let role = |column: usize| {
        // With a list that could not be read, the teacher's own choices stay on the page.
        let Ok(roster) = &read else {
            return form.all("role").get(column).copied().unwrap_or_default();
        };
        match roster.name_columns.iter().position(|&it| it == column) {
            Some(0) => NAME,
            Some(_) => SURNAME,
            None if roster.id_columns.contains(&column) && !wants_no_ids => ID,
            None => "",
        }
    };
    let mut understood = Understood {
        header: form.text("header").to_owned(),
        roles: (0..outline.columns.len())
            .map(|it| role(it).to_owned())
            .collect(),
        error: read.as_ref().err().map(words::diagnostic),
        students: Vec::new(),
        outline,
    };
    if let Ok(roster) = read {
        // The outline shows what the summary would say.
        roster
            .remarks
            .into_iter()
            .for_each(|it| exchange.app.host.warn(it));
        understood.students = roster.students;
    }
    if wants_no_ids {
        for student in &mut understood.students {
            student.ids.clear();
        }
    }
    exchange.piece("list.html", understood)
}

fn choices(form: &Request) -> Result<Choices> {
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

pub fn preview(exchange: &Exchange) -> Handled {
    let previewed = request(exchange)?.preview(exchange.app.host)?;
    let svgs = previewed.pages.iter();
    let pages = svgs.map(|svg| BASE64_STANDARD.encode(svg)).collect();
    exchange.piece("preview.html", Previewed { pages, ..previewed })
}

pub fn make(exchange: &Exchange) -> Handled {
    let request = request(exchange)?;
    if request.class.is_none() {
        let nobody = "give a class list, or say how many sheets to make without names";
        return Err(FormError::at("list", nobody));
    }
    let lesson = request.lessons[0].rsplit('/').next().unwrap_or_default();
    let title = request.look.title.as_deref().unwrap_or(lesson);
    let words = format!("{} {title}", exchange.form.text("class"));
    let (name, made) = exchange.app.workspace.make(&words, &request)?;
    let said = format!("Made {}.", counted(made.record.sheets.len(), "sheet"));
    exchange.done(&screen_of(&name, "sheets"), said)
}

fn request(exchange: &Exchange) -> Result<Make, FormError> {
    let form = &exchange.form;
    let lessons = form.all("lesson");
    if lessons.is_empty() {
        return Err(FormError::at(
            "lesson",
            "choose a lesson, or some exercises",
        ));
    }
    for lesson in &lessons {
        exchange.app.workspace.check_lesson(lesson)?;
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

fn class(form: &Request) -> Result<Option<Class>, FormError> {
    let mut class = students(form)?;
    class.extend(vec![Student::default(); copies(form)?]);
    if class.is_empty() {
        return Ok(None);
    }
    Ok(Some(Class::Students(class)))
}

/// How many sheets to make without names.
fn copies(form: &Request) -> Result<usize, FormError> {
    let typed = form.text("copies").trim();
    if typed.is_empty() {
        return Ok(0);
    }
    match typed.parse() {
        Ok(count) if count <= MAX_SHEETS => Ok(count),
        _ => {
            let unfit = format!("give a whole number, up to {MAX_SHEETS}");
            Err(FormError::at("copies", unfit))
        }
    }
}

/// The rows of the table that [`read_list`] made, as the teacher has left them.
fn students(form: &Request) -> Result<Vec<Student>, FormError> {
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
            return Err(FormError::at("list", too_long));
        }
        students.push(Student {
            name: tidy(name),
            ids: request::from_json(ids)?,
            level: request::choice(level)?,
            large_print: in_large_print.contains(&row.as_str()),
            ..Student::default()
        });
    }
    Ok(students)
}
