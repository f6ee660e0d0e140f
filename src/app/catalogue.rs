//! The lessons and exercises that a teacher can choose from.

use crate::base::{Host, Result};
use crate::lesson::{Choice, Course, Library};
use rayon::prelude::*;
use serde::Serialize;

#[derive(Serialize)]
pub struct Offer {
    /// As a request names it.
    pub name: String,
    pub title: String,
    pub parts: usize,
    /// Empty for an exercise or a booklet.
    pub exercises: Vec<Offer>,
}

/// The built-in lessons, and then those at these paths.
pub fn offers(own: &[String], host: &Host) -> Vec<Offer> {
    let mut names = Library::today().lessons();
    names.extend(own.iter().map(String::as_str));
    let warn = |fault| host.warn(format!("a lesson of your own cannot be used: {fault}"));
    let offers = names.into_par_iter().map(|name| offer(name, host));
    offers.filter_map(|it| it.map_err(warn).ok()).collect()
}

fn offer(name: &str, host: &Host) -> Result<Offer> {
    let course = Course::load(&[Choice::find(name, host.store)?], Library::today())?;
    let mut exercises = Vec::new();
    for exercise in course.exercises() {
        let own_name = exercise.name.rsplit('/').next().unwrap_or_default();
        exercises.push(Offer {
            name: format!("{name}/{own_name}"),
            title: exercise.title.clone(),
            parts: exercise.parts.len(),
            exercises: Vec::new(),
        });
    }
    let parts = exercises.iter().map(|exercise| exercise.parts).sum();
    if course.is_booklet() {
        exercises.clear();
    }
    Ok(Offer {
        name: name.to_owned(),
        title: course.title(),
        parts,
        exercises,
    })
}
