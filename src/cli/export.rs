//! `fifteen export`.

use super::look::one_of;
use super::terminal;
use crate::base::Host;
use crate::base::store::name_of;
use crate::base::words::sentence;
use crate::class_set::{Artifact, ClassSet, Folder};
use crate::export::lms::{Extras, Platform};
use anyhow::Result;
use itertools::Itertools;
use std::path::PathBuf;

/// Write a quiz, and later the grades, for Moodle or Canvas
#[derive(clap::Args)]
pub struct Args {
    /// The folder that `fifteen sheet` wrote
    dir: PathBuf,
    /// The system that will import the files
    #[arg(long, ignore_case = true, value_parser = one_of::<Platform>())]
    to: Platform,
    /// Put the worked solutions in the quiz. Hide them there until it closes
    #[arg(long)]
    solutions: bool,
    /// Send comments with Moodle's grades. They replace those that are there
    #[arg(long)]
    feedback: bool,
}

pub fn run(args: &Args, host: &Host) -> Result<String> {
    let mut set = ClassSet::open(Folder::at(host, &args.dir))?;
    let extras = Extras {
        solutions: args.solutions,
        feedback: args.feedback,
    };
    let written = set.export(args.to, extras)?;
    let file = |it: &Artifact| (name_of(it.path().as_ref()), purpose(*it));
    let guide = terminal::guide(&written.iter().map(file).collect_vec());
    let mut text = format!("In {}:\n{guide}\n", set.folder.shown(&args.to.to_string()));
    let warnings = host.take_warnings();
    for note in warnings.iter().map(|it| sentence(&it.to_string())).unique() {
        text += &format!("{}\n", terminal::harmless(&note));
    }
    let is_an_assignment = written.contains(&Artifact::MoodleSheets);
    let report = match args.to {
        Platform::Moodle if is_an_assignment => "the zip of submissions, or a quiz's Responses",
        Platform::Moodle => "the quiz's Responses, with \"question text\" ticked",
        Platform::Canvas => "the quiz's Student Analysis",
    };
    let set = terminal::quoted(&args.dir);
    Ok(format!(
        "{text}\nTo mark it, download {report}, and run\n  fifteen mark {set} FILE"
    ))
}

fn purpose(artifact: Artifact) -> &'static str {
    match artifact {
        Artifact::MoodleQuiz => "import as Moodle XML, and give a quiz one random question from it",
        Artifact::MoodleGrades => "import under Grades, and match students by the first column",
        Artifact::MoodleSheets => "for an assignment: upload as feedback files in a zip",
        Artifact::MoodleWorksheet => {
            "upload as its grading worksheet, with \"Allow updating\" ticked"
        }
        Artifact::MoodleFeedback => "upload as feedback files in a zip",
        Artifact::CanvasQuiz => "import as a QTI .zip file, for Classic Quizzes",
        Artifact::CanvasGrades => "import in the Gradebook",
        _ => "",
    }
}
