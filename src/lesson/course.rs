//! The lessons and exercises chosen for one sheet, checked and ready to draw from.

use super::contents::{ChapterSource, Contents};
use super::exercise::Exercise;
use super::folder::{FileText, LESSON, LessonFolder};
use super::formula::{Engine, Formula, Sources};
use super::{Choice, Library, variant};
use crate::base::embedded::Files;
use crate::base::phrases::Phrases;
use crate::base::{Diagnostic, Host, Result, random};
use crate::record::{self, Chapter, Chosen, Draw, Level, Mistake, Record, Source, Style};
use indexmap::IndexMap;
use itertools::Itertools;

/// The names of the lessons that are taught before this one, on the same sheet.
const EARLIER: &str = "earlier";
const MOST_EXERCISES: usize = 100;

pub struct Course {
    pub name: String,
    pub source: Source,
    contents: Contents,
    pub(super) engine: Engine,
}

impl Course {
    pub fn load(choices: &[Choice], library: Library) -> Result<Course> {
        let mut sources = Sources::default();
        let mut contents = Contents::gather(choices, library, &mut sources)?;
        let name = Choice::course_name(choices);
        let count = contents.exercises.len();
        if !(1..=MOST_EXERCISES).contains(&count) {
            return Err(Diagnostic::new(format!("`{name}` has {count} exercises"))
                .advice(format!("list 1 to {MOST_EXERCISES} in {LESSON}")));
        }
        let engine = sources.compile(Phrases::with(&contents.phrases))?;
        for exercise in &mut contents.exercises {
            exercise.link_parts(&engine)?;
        }
        for chapter in contents.chapters.iter().chain(&contents.cover) {
            for text in chapter.texts() {
                engine.check_names(text, &[EARLIER])?;
            }
        }
        Ok(Course {
            name,
            source: freeze(choices, library, &contents),
            contents,
            engine,
        })
    }

    /// The course as it was when a record was made.
    pub fn thaw(source: &Source) -> Result<Course> {
        let library = Library(&source.built_in);
        let choice = |chosen: &Chosen| Choice {
            folder: match &chosen.own {
                Some(files) => LessonFolder::frozen(&chosen.lesson, files),
                None => library.folder(&chosen.lesson),
            },
            exercise: chosen.exercise.clone(),
        };
        let choices: Vec<Choice> = source.chosen.iter().map(choice).collect();
        Course::load(&choices, library)
    }

    /// Only the exercises that look out for this mistake.
    pub fn narrowed_to(&self, mistake: &str) -> Result<Course> {
        let mut chosen = Vec::new();
        for exercise in self.exercises() {
            if exercise.looks_out_for(mistake)
                && let Some((lesson, name)) = exercise.name.rsplit_once('/')
            {
                let from = self.source.chosen.iter().find(|it| it.lesson == lesson);
                chosen.push(Chosen {
                    lesson: lesson.to_owned(),
                    exercise: Some(name.to_owned()),
                    own: from.and_then(|it| it.own.clone()),
                });
            }
        }
        let built_in = self.source.built_in.clone();
        Course::thaw(&Source { chosen, built_in })
    }

    pub fn report_warnings(&self, host: &Host) {
        for warning in &self.contents.warnings {
            host.warn(warning.clone());
        }
    }

    pub fn exercises(&self) -> &[Exercise] {
        &self.contents.exercises
    }

    pub fn title(&self) -> String {
        match &self.contents.cover {
            Some(cover) => cover.title.clone(),
            None => {
                let chapters = self.contents.chapters.iter();
                chapters.map(|chapter| &chapter.title).join(" · ")
            }
        }
    }

    pub fn is_booklet(&self) -> bool {
        self.contents.cover.is_some()
    }

    /// The mistakes that some part looks out for.
    pub fn mistakes(&self) -> IndexMap<String, Mistake> {
        let mut mistakes = self.contents.mistakes.clone();
        mistakes.retain(|id, _| self.exercises().iter().any(|it| it.looks_out_for(id)));
        mistakes
    }

    /// A record that has no sheets yet.
    pub fn start_record(&self, seed: u64, level: Level, fixed: bool) -> Result<Record> {
        let cover = match &self.contents.cover {
            Some(cover) => self.chapter(cover)?.text,
            None => String::new(),
        };
        let chapters = self.contents.chapters.iter().map(|it| self.chapter(it));
        Ok(Record {
            format: record::FORMAT,
            identity: Default::default(),
            revision: 0,
            volume: record::USUAL_VOLUME,
            draw: Draw {
                lesson: self.name.clone(),
                fingerprint: self.fingerprint_without(&self.stray_files()),
                seed,
                level,
                fixed,
            },
            style: Style {
                title: self.title(),
                booklet: self.is_booklet(),
                ..Style::default()
            },
            cover,
            chapters: chapters.collect::<Result<_>>()?,
            mistakes: self.mistakes(),
            phrases: self.contents.phrases.clone(),
            templates: self.contents.templates.clone(),
            fonts: Vec::new(),
            source: Some(self.source.clone()),
            sheets: Vec::new(),
            guests: Vec::new(),
        })
    }

    fn chapter(&self, source: &ChapterSource) -> Result<Chapter> {
        let chapters = self.contents.chapters.iter();
        let earlier = chapters.take_while(|it| !std::ptr::eq(*it, source));
        let mut context = tera::Context::new();
        context.insert(EARLIER, &earlier.map(|it| &it.lesson).collect_vec());
        let render =
            |text: &Option<Formula>| variant::markdown(&self.engine, text.as_ref(), &context);
        Ok(Chapter {
            title: source.title.clone(),
            text: render(&source.text)?,
            recap: render(&source.recap)?,
            idea: render(&source.idea)?,
            aim: render(&source.aim)?,
            timing: render(&source.timing)?,
        })
    }

    /// Whether the teacher's own files are as they were. The fingerprint in a record that has no
    /// source also took in whichever stray files lay in the folder at the time.
    pub fn has_fingerprint(&self, fingerprint: &str) -> bool {
        let ways = [self.stray_files(), Vec::new()];
        ways.iter()
            .any(|left_out| self.fingerprint_without(left_out) == fingerprint)
    }

    fn own_files(&self) -> impl Iterator<Item = &FileText> {
        let own = self.contents.folders.iter().filter(|it| !it.built_in);
        own.flat_map(|folder| folder.files.values())
    }

    /// The paths of the teacher's files that are no part of the course.
    fn stray_files(&self) -> Vec<&str> {
        let paths = self.own_files().map(|file| file.path.as_str());
        paths
            .filter(|&it| !self.contents.used.contains(it))
            .collect()
    }

    fn fingerprint_without(&self, left_out: &[&str]) -> String {
        let files = self
            .own_files()
            .filter(|it| !left_out.contains(&it.path.as_str()));
        let text = files.map(|file| &file.text).join("");
        format!("{:016x}", random::fingerprint(text))
    }
}

fn freeze(choices: &[Choice], library: Library, contents: &Contents) -> Source {
    let used_in = |folder: &LessonFolder| {
        let mut files = Files::new();
        for (name, file) in &folder.files {
            if contents.used.contains(&file.path) {
                files.insert(name.clone(), file.text.clone());
            }
        }
        files
    };
    let chosen = |Choice { folder, exercise }: &Choice| Chosen {
        lesson: folder.name.clone(),
        exercise: exercise.clone(),
        own: (!folder.built_in).then(|| used_in(folder)),
    };
    let mut built_in = library.0.clone();
    built_in.retain(|path, _| contents.used.contains(&Library::shown(path)));
    Source {
        chosen: choices.iter().map(chosen).collect(),
        built_in,
    }
}
