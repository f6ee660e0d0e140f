//! The page of handwriting that goes with the review table.

use super::View;
use super::feedback::short_name;
use super::sheet::printed;
use crate::base::words::sentence;

use crate::mark::Marks;
use serde::Serialize;

#[derive(Serialize)]
struct Pictures<'a> {
    account: Vec<String>,
    strays: Vec<StrayPage>,
    parts: Vec<ScannedPart<'a>>,
}

#[derive(Serialize)]
struct StrayPage {
    place: String,
    why: String,
    page: String,
}

#[derive(Serialize)]
struct ScannedPart<'a> {
    id: &'a str,
    waiting: Vec<Tile<'a>>,
    settled: Vec<Tile<'a>>,
}

#[derive(Serialize)]
struct Tile<'a> {
    name: &'a str,
    code: &'a str,
    key: String,
    reading: &'a str,
    /// Why it waits, or how it was marked.
    note: String,
    picture: Option<String>,
    page: Option<String>,
}

impl View<'_> {
    pub fn pictures_to_review<'v>(&'v self, marks: &'v Marks) -> impl Serialize + 'v {
        let mut strays = Vec::new();
        for stray in marks.unmatched() {
            if let Some(page) = stray.hand_in.page() {
                strays.push(StrayPage {
                    place: page.place(),
                    why: sentence(&stray.doubt.explain(&marks.register)),
                    page: page.picture(),
                });
            }
        }
        let labels = marks.record.labels().enumerate();
        self.page(Pictures {
            account: marks.page_account(),
            strays,
            parts: labels.map(|(index, id)| part(index, id, marks)).collect(),
        })
    }
}

fn part<'a>(index: usize, id: &'a str, marks: &'a Marks) -> ScannedPart<'a> {
    let mut part = ScannedPart {
        id,
        waiting: Vec::new(),
        settled: Vec::new(),
    };
    for script in &marks.scripts {
        let marked = &script.parts[index];
        if !marked.is_on_paper() {
            continue;
        }
        let is_waiting = marked.mark.is_waiting();
        let note = if is_waiting {
            marked.mark.doubt.as_str()
        } else {
            marked.mark.standing()
        };
        let tile = Tile {
            name: short_name(script.name()),
            code: &script.sheet.code,
            key: printed(marked.part),
            reading: marked.reply().picture().map_or("", |it| &it.reading),
            note: sentence(note),
            picture: marked.picture(),
            page: marked.page.map(|page| page.picture()),
        };
        if is_waiting {
            part.waiting.push(tile);
        } else {
            part.settled.push(tile);
        }
    }
    part
}
