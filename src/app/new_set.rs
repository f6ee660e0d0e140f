//! The screen that makes a set: a class's first, its next lesson, or a follow-up.

use super::exchange::{Exchange, screen_of};
use super::request::Request;
use super::response::{FormError, Handled};
use super::{catalogue, class_list, classes};
use crate::base::Result;
use crate::base::words::counted;
use crate::class_set::make::{FollowUp, Make, Students};
use crate::record::{Format, MAX_SHEETS, Student};
use jiff::ToSpan;
use serde_json::{Value, json};
use strum::IntoEnumIterator;

/// A due date that is suggested leaves more days than this.
const SHORTEST_NOTICE: i8 = 2;

pub fn screen(exchange: &Exchange) -> Handled {
    let app = exchange.app;
    let earlier = exchange.form.has("set").then(|| earlier(exchange));
    let screen = json!({
        "lessons": catalogue::offers(app),
        "is_first": app.workspace.sets_in(".").is_empty(),
        // The page sends it back, so that the preview has the numbers that will be printed.
        "seed": app.host.fresh_seed()?,
        "earlier": earlier.transpose()?,
    });
    exchange.page("new.html", screen)
}

/// What a class's next set starts from.
fn earlier(exchange: &Exchange) -> Result<Value> {
    let form = &exchange.form;
    let class = exchange.class()?;
    let is_again = form.has("again");
    let set = if is_again {
        class.set(form.text("set"))
    } else {
        class.latest()
    };
    let today = (exchange.app.host.clock)().date();
    let mut weekly = set
        .overview
        .due
        .iter()
        .flat_map(|it| it.series(1.week()).skip(1));
    Ok(json!({
        "class": classes::outline(&class),
        "set": set,
        "is_again": is_again,
        "mistake": form.text("mistake"),
        "next_lesson": catalogue::next_lesson(&class, exchange.app),
        "due": weekly.find(|&it| it > today + SHORTEST_NOTICE.days()),
    }))
}

pub fn preview(exchange: &Exchange) -> Handled {
    let preview = request(exchange)?.preview(exchange.app.host)?;
    exchange.piece("preview.html", preview)
}

pub fn make(exchange: &Exchange) -> Handled {
    let request = request(exchange)?;
    if request.class.is_none() && request.follow_up.is_none() {
        let nobody = "give a class list, or say how many sheets to make without names";
        return Err(FormError::at("list", nobody));
    }
    let lesson = request.lessons.first().and_then(|it| it.rsplit('/').next());
    let title = request.look.title.as_deref().or(lesson).unwrap_or("again");
    let words = format!("{} {title}", exchange.form.text("class"));
    let (name, made) = exchange.app.workspace.make(&words, &request)?;
    let said = format!("Made {}.", counted(made.record.sheets.len(), "sheet"));
    exchange.done(&screen_of(&name, "sheets"), said)
}

fn request(exchange: &Exchange) -> Result<Make, FormError> {
    let form = &exchange.form;
    let lessons = form.all("lesson");
    if lessons.is_empty() && !form.has("again") {
        return Err(FormError::at(
            "lesson",
            "choose a lesson, or some exercises",
        ));
    }
    for lesson in &lessons {
        exchange.app.workspace.check_lesson(lesson)?;
    }
    let mut class = class_list::students(form)?;
    class.extend(vec![Student::default(); copies(form)?]);
    let mut formats = Vec::from_iter(Format::iter());
    formats.retain(|&it| it.is_available() && (it != Format::Md || form.has("markdown")));
    Ok(Make {
        lessons: lessons.into_iter().map(str::to_owned).collect(),
        class: (!class.is_empty()).then_some(Students::Given(class)),
        follow_up: form.has("set").then(|| follow_up(exchange)).transpose()?,
        seed: form.json("seed")?,
        is_seed_random: true,
        level: form.choice("level")?,
        fixed: form.has("fixed"),
        start_over: false,
        look: form.look()?,
        formats,
        fonts: form.fonts(),
    })
}

fn follow_up(exchange: &Exchange) -> Result<FollowUp> {
    let class = exchange.class()?;
    let set = &class.set(exchange.form.text("set")).name;
    let latest = &class.latest().name;
    let members = class.members(exchange.app.host).into_iter();
    let today = members.filter_map(|it| {
        let now = it.work.get(latest)?.student.clone();
        Some((it.work.get(set)?.student.id, now))
    });
    Ok(FollowUp {
        set: set.into(),
        mistake: exchange.form.given("mistake"),
        today: (set != latest).then(|| today.collect()),
    })
}

/// How many sheets to make without names.
fn copies(form: &Request) -> Result<usize, FormError> {
    let unfit = format!("give a whole number, up to {MAX_SHEETS}");
    match form.text("copies").trim() {
        "" => Ok(0),
        typed if let Ok(count @ ..=MAX_SHEETS) = typed.parse() => Ok(count),
        _ => Err(FormError::at("copies", unfit)),
    }
}
