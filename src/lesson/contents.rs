//! Walks the chosen lessons, and gathers their chapters, exercises, mistakes, phrases and templates.

use super::exercise::Exercise;
use super::folder::{COMPONENTS, FileText, LESSON, LessonFolder, MISTAKES, PHRASES, TEMPLATES};
use super::formula::{Formula, Sources};
use super::syntax::{self, LessonFile, Text};
use super::{Choice, Library};
use crate::base::pattern::pattern;
use crate::base::phrases::{self, Wording};
use crate::base::words::suggestion;
use crate::base::{Diagnostic, Hint, Result, embedded};
use crate::record::Mistake;
use indexmap::IndexMap;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Contents {
    pub exercises: Vec<Exercise>,
    /// A booklet's title, and the text of its cover.
    pub cover: Option<ChapterSource>,
    pub chapters: Vec<ChapterSource>,
    pub mistakes: IndexMap<String, Mistake>,
    pub phrases: Wording,
    pub templates: BTreeMap<String, String>,
    pub folders: Vec<LessonFolder>,
    /// The paths of the files that any of this came from.
    pub used: BTreeSet<String>,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Default)]
pub struct ChapterSource {
    /// The name of the lesson, if it is taught whole.
    pub lesson: String,
    pub title: String,
    pub text: Option<Formula>,
    pub recap: Option<Formula>,
    pub idea: Option<Formula>,
    pub aim: Option<Formula>,
    pub timing: Option<Formula>,
}

impl ChapterSource {
    pub fn texts(&self) -> impl Iterator<Item = &Formula> {
        let texts = [&self.text, &self.recap, &self.idea, &self.aim, &self.timing];
        texts.into_iter().flatten()
    }
}

impl Contents {
    pub fn gather(choices: &[Choice], library: Library, sources: &mut Sources) -> Result<Contents> {
        let mut gatherer = Gatherer {
            contents: Contents::default(),
            library,
            sources,
            components: Vec::new(),
        };
        gatherer.add_shared_files(&library.common())?;
        for choice in choices {
            gatherer.add(choice)?;
        }
        gatherer.compile_components();
        Ok(gatherer.contents)
    }
}

struct Gatherer<'a> {
    contents: Contents,
    library: Library<'a>,
    sources: &'a mut Sources,
    components: Vec<FileText>,
}

impl Gatherer<'_> {
    fn add(&mut self, choice: &Choice) -> Result<()> {
        self.add_shared_files(&choice.folder)?;
        match &choice.exercise {
            Some(name) => self.add_single(&choice.folder, name),
            None => self.add_lesson(&choice.folder),
        }
    }

    /// A component takes the place of any earlier one of its name, so a translation has its own.
    fn compile_components(&mut self) {
        let component = pattern!(r"(?s)\{%-?\s*component\s+(\w+).*?endcomponent[^%]*%\}");
        let mut defined = BTreeSet::new();
        for file in self.components.iter().rev() {
            let text = component.replace_all(&file.text, |found: &regex::Captures| {
                if defined.contains(&found[1]) {
                    // The lines stay, for the sake of errors further down.
                    found[0].matches('\n').collect()
                } else {
                    found[0].to_owned()
                }
            });
            self.sources.text(&file.path, 1, &text);
            for found in component.captures_iter(&file.text) {
                defined.insert(found[1].to_owned());
            }
        }
    }

    fn add_lesson(&mut self, folder: &LessonFolder) -> Result<()> {
        let Some(file) = folder.files.get(LESSON) else {
            let missing = format!("the folder {} has no {LESSON}", folder.name);
            return Err(Diagnostic::new(missing).hint(Hint::StartALesson));
        };
        let (lesson, mut chapter) = self.read_lesson(file)?;
        chapter.lesson.clone_from(&folder.name);
        if lesson.lessons.is_empty() {
            self.contents.chapters.push(chapter);
            for listed in &lesson.exercises {
                self.add_listed(folder, file, listed)?;
            }
            return Ok(());
        }
        if !lesson.exercises.is_empty() {
            let both = "give `lessons` or `exercises`, not both";
            return Err(Diagnostic::source(&file.path, 1, both));
        }
        for name in &lesson.lessons {
            let Some(choice) = self.library.choice(name.get_ref()) else {
                let advice = suggestion(name.get_ref(), self.library.lessons());
                return Err(file.error(name, "no such lesson").advice(advice));
            };
            self.add(&choice)?;
        }
        self.contents.cover = Some(chapter);
        Ok(())
    }

    /// One exercise, under its lesson's title and reminder.
    fn add_single(&mut self, folder: &LessonFolder, name: &str) -> Result<()> {
        let mut chapter = ChapterSource {
            title: folder.name.clone(),
            ..ChapterSource::default()
        };
        if let Some(file) = folder.files.get(LESSON) {
            let (lesson, whole) = self.read_lesson(file)?;
            if lesson.lessons.is_empty() {
                chapter.title = whole.title;
                chapter.recap = whole.recap;
                chapter.aim = whole.aim;
            }
        }
        let chapters = &mut self.contents.chapters;
        if chapters.last().is_none_or(|it| it.title != chapter.title) {
            chapters.push(chapter);
        }
        self.add_exercise(folder, name)
    }

    /// An entry of `exercises`: a file beside the lesson, or a built-in `lesson/exercise`.
    fn add_listed(
        &mut self,
        folder: &LessonFolder,
        lesson: &FileText,
        listed: &Text,
    ) -> Result<()> {
        let name = listed.get_ref();
        if folder.exercise(name).is_some() {
            return self.add_exercise(folder, name);
        }
        if let Some(built_in) = self.library.choice(name)
            && let Some(name) = &built_in.exercise
        {
            return self.add_exercise(&built_in.folder, name);
        }
        let missing = format!("there is no exercise `{name}` in this folder");
        let advice = suggestion(name, folder.exercise_names());
        Err(lesson.error(listed, missing).advice(advice))
    }

    fn add_exercise(&mut self, folder: &LessonFolder, name: &str) -> Result<()> {
        let Some(file) = folder.exercise(name) else {
            let unfit = format!("`{name}` is not an exercise");
            return Err(Diagnostic::new(unfit).advice("name a .md file"));
        };
        let contents = &mut self.contents;
        let name = format!("{}/{name}", folder.name);
        let chapter = contents.chapters.len() - 1;
        let exercise = Exercise::read(name, chapter, file, &contents.mistakes, self.sources)?;
        contents.exercises.push(exercise);
        contents.used.insert(file.path.clone());
        Ok(())
    }

    fn read_lesson(&mut self, file: &FileText) -> Result<(LessonFile, ChapterSource)> {
        self.contents.used.insert(file.path.clone());
        let (lesson, text): (LessonFile, _) = file.front_matter(self.sources)?;
        if let Some(format) = &lesson.format
            && *format.get_ref() > syntax::FORMAT
        {
            let newer = file.error(format, "this lesson is in a newer format");
            return Err(newer.advice("update fifteen to open it"));
        }
        let mut template = |text: &Text| file.template(self.sources, text);
        let chapter = ChapterSource {
            lesson: String::new(),
            title: lesson.title.clone(),
            text: Some(text),
            recap: lesson.recap.as_ref().map(&mut template),
            idea: lesson.idea.as_ref().map(&mut template),
            aim: lesson.aim.as_ref().map(&mut template),
            timing: lesson.timing.as_ref().map(&mut template),
        };
        Ok((lesson, chapter))
    }

    /// Components, mistakes, phrases and templates: what a folder adds to the whole sheet.
    fn add_shared_files(&mut self, folder: &LessonFolder) -> Result<()> {
        let contents = &mut self.contents;
        let is_same =
            |seen: &LessonFolder| seen.name == folder.name && seen.built_in == folder.built_in;
        if contents.folders.iter().any(is_same) {
            return Ok(());
        }
        contents.folders.push(folder.clone());
        for (name, file) in &folder.files {
            let template = name.strip_prefix(TEMPLATES);
            if name == COMPONENTS {
                self.components.push(file.clone());
            } else if name == MISTAKES {
                let mistakes: IndexMap<String, Mistake> = file.toml()?;
                contents.mistakes.extend(mistakes);
            } else if name == PHRASES || template == Some(PHRASES) {
                contents
                    .phrases
                    .extend(read_phrases(file, &mut contents.warnings)?);
            } else if let Some(template) = template {
                check_template_name(file, template)?;
                let text = file.text.clone();
                contents.templates.insert(template.to_owned(), text);
            } else {
                continue;
            }
            contents.used.insert(file.path.clone());
        }
        Ok(())
    }
}

fn check_template_name(file: &FileText, name: &str) -> Result<()> {
    if embedded::TEMPLATES.contains_key(name) {
        return Ok(());
    }
    let advice = suggestion(name, embedded::TEMPLATES.keys());
    Err(Diagnostic::file(&file.path, "is not the name of a built-in template").advice(advice))
}

/// An unknown one is kept, since a teacher's own template may use it.
fn read_phrases(file: &FileText, warnings: &mut Vec<Diagnostic>) -> Result<Wording> {
    let mut wording = Wording::new();
    for (key, text) in file.toml::<IndexMap<String, Text>>()? {
        if !phrases::BUILT_IN.contains_key(&key) {
            let unknown = file.error(&text, format!("unknown phrase `{key}`"));
            warnings.push(unknown.advice(suggestion(&key, phrases::BUILT_IN.keys())));
        }
        wording.insert(key, text.into_inner());
    }
    Ok(wording)
}
