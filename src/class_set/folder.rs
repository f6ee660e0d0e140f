//! Where everything lies in a class set's folder.

use crate::base::pattern::pattern;
use crate::base::{Diagnostic, Hint, Place, Result, disk};
use crate::export::lms::Platform;
use crate::mark::Script;
use crate::record::boxes::Boxes;
use crate::record::{Format, Identity, Record, Sheet, stored};
use crate::render::Writing;
use crate::upgrade;
use std::path::{Path, PathBuf};

/// For the record and the ledger.
pub const LARGEST_FILE: u64 = 1024 * disk::MIB;
pub const SPREADSHEET_KINDS: [&str; 2] = ["csv", "xlsx"];

pub const LESSON_NAME: &str = "teacher/lesson.pdf";

pub struct Folder(PathBuf);

/// `print.pdf`, then `print-2.pdf`.
pub fn numbered(stem: &str, index: usize, extension: &str) -> String {
    match index {
        0 => format!("{stem}.{extension}"),
        _ => format!("{stem}-{}.{extension}", index + 1),
    }
}

/// These three are relative, since the folder keeps a list of them.
pub fn stack_name(volume: usize) -> String {
    numbered("print", volume, "pdf")
}

pub fn key_name(volume: usize, format: Format) -> String {
    numbered("teacher/key", volume, format.extension())
}

pub fn sheet_name(sheet: &Sheet, format: Format) -> String {
    format!("students/{}", sheet.file_name(format.extension()))
}

impl Folder {
    pub fn at(root: &Path) -> Folder {
        Folder(root.to_owned())
    }

    pub fn root(&self) -> &Path {
        &self.0
    }

    pub fn lock_file(&self) -> PathBuf {
        self.0.join(".lock")
    }

    pub fn printed_list(&self) -> PathBuf {
        self.0.join(".printed.json")
    }

    pub fn reprints(&self) -> PathBuf {
        self.0.join("reprint")
    }

    fn students(&self) -> PathBuf {
        self.0.join("students")
    }

    fn teacher(&self) -> PathBuf {
        self.0.join("teacher")
    }

    fn record(&self) -> PathBuf {
        self.teacher().join("record.json")
    }

    fn boxes(&self) -> PathBuf {
        self.teacher().join("boxes.json")
    }

    pub fn fonts(&self) -> PathBuf {
        self.teacher().join("fonts")
    }

    pub fn key_table(&self) -> PathBuf {
        self.teacher().join("key.csv")
    }

    pub fn answer_table(&self, index: usize, extension: &str) -> PathBuf {
        self.teacher().join(numbered("answers", index, extension))
    }

    pub fn export(&self, platform: Platform) -> PathBuf {
        self.0.join(platform.name())
    }

    pub fn marks(&self) -> PathBuf {
        self.0.join("marks")
    }

    pub fn backups(&self) -> PathBuf {
        self.marks().join("backup")
    }

    pub fn review(&self, extension: &str) -> PathBuf {
        self.marks().join(format!("review.{extension}"))
    }

    pub fn gradebook(&self, extension: &str) -> PathBuf {
        self.marks().join(format!("gradebook.{extension}"))
    }

    pub fn scans(&self) -> PathBuf {
        self.marks().join("scans")
    }

    pub fn page_of_pictures(&self) -> PathBuf {
        self.marks().join("pictures.html")
    }

    pub fn report(&self) -> PathBuf {
        self.marks().join("report.html")
    }

    pub fn feedback(&self) -> PathBuf {
        self.marks().join("feedback")
    }

    pub fn printed_feedback(&self, volume: usize) -> PathBuf {
        self.feedback().join(numbered("feedback", volume, "pdf"))
    }

    pub fn slips(&self, volume: usize) -> PathBuf {
        self.marks().join(numbered("slips", volume, "pdf"))
    }

    /// As the teacher calls the set.
    pub fn name(&self) -> String {
        disk::name_of(&disk::real_path(&self.0).unwrap_or_default())
    }

    /// Every folder that a set's files are written in.
    pub fn all(&self) -> [PathBuf; 11] {
        [
            self.0.clone(),
            self.reprints(),
            self.students(),
            self.teacher(),
            self.fonts(),
            self.marks(),
            self.backups(),
            self.feedback(),
            self.scans(),
            self.export(Platform::Moodle),
            self.export(Platform::Canvas),
        ]
    }

    pub fn holds_a_set(&self) -> bool {
        disk::exists(&self.record())
    }

    /// Without the rest of the record. An old set has none.
    pub fn load_identity(&self) -> Option<Identity> {
        #[derive(serde::Deserialize)]
        struct Start {
            identity: Identity,
        }
        let bytes = disk::read(&self.record(), LARGEST_FILE).ok()?;
        serde_json::from_slice(&bytes)
            .ok()
            .map(|Start { identity }| identity)
    }

    pub fn answer_tables(&self) -> Vec<PathBuf> {
        let tables =
            SPREADSHEET_KINDS.map(|kind| disk::list_like(&self.teacher(), "answers", kind));
        tables.concat()
    }

    /// Whether a path is that of a file which the set looks after itself.
    pub fn owns(&self, path: &Path) -> bool {
        let folder = disk::real_path(disk::folder_of(path));
        let is = |own: &Path| folder.is_some() && folder == disk::real_path(own);
        let is_a_stack = pattern!(r"(?i)^print(-\d+)?\.pdf$").is_match(&disk::name_of(path));
        let own_folders = [
            self.students(),
            self.teacher(),
            self.marks(),
            self.feedback(),
        ];
        (is(&self.0) && is_a_stack) || own_folders.iter().any(|own| is(own))
    }

    pub fn check_holds_a_set(&self) -> Result<()> {
        if self.holds_a_set() {
            return Ok(());
        }
        let missing = Diagnostic::file(self.0.display(), "holds no teacher/record.json");
        Err(missing.hint(Hint::ChooseAClassSet))
    }

    /// With any copies that a sync client has left beside it, and what they disagree about.
    pub fn load_record(&self) -> Result<(Record, Vec<String>)> {
        self.check_holds_a_set()?;
        let read = |path: &Path| {
            let bytes = disk::read(path, LARGEST_FILE)?;
            let mut record = Record::parse(&bytes, &path.display().to_string())?;
            upgrade::record(&mut record);
            Ok::<_, Diagnostic>(record)
        };
        let mut record = read(&self.record())?;
        let mut disputes = Vec::new();
        for path in disk::list_like(&self.teacher(), "record", ".json") {
            if path != self.record() {
                disputes.extend(
                    record
                        .merge(read(&path)?)
                        .map_err(|it| it.at(Place::File(path.display().to_string())))?,
                );
            }
        }
        Ok((record, disputes))
    }

    pub fn save_record(&self, record: &Record) -> Result<()> {
        disk::write_durably(&self.record(), stored::json(record))
    }

    /// Whether it has ever been printed for scanning.
    pub fn has_boxes(&self) -> bool {
        disk::exists(&self.boxes())
    }

    pub fn load_boxes(&self) -> Result<Boxes> {
        let mut boxes = Boxes::default();
        for path in disk::list_like(&self.teacher(), "boxes", ".json") {
            let mut copy = Boxes::parse(
                &disk::read(&path, LARGEST_FILE)?,
                &path.display().to_string(),
            )?;
            if path == self.boxes() {
                std::mem::swap(&mut boxes, &mut copy);
            }
            boxes.merge(copy);
        }
        Ok(boxes)
    }

    pub fn save_boxes(&self, boxes: &Boxes) -> Result<()> {
        disk::write_durably(&self.boxes(), stored::json(boxes))
    }

    /// Of a scanned page or a box on it. The name may come from anywhere.
    pub fn load_picture(&self, name: &str) -> Result<Vec<u8>> {
        if !pattern!(r"^[0-9a-z-]+\.jpg$").is_match(name) {
            return Err(Diagnostic::new("there is no such picture"));
        }
        disk::read(&self.scans().join(name), LARGEST_FILE)
    }

    /// Feedback does without a picture that has been deleted.
    pub fn load_writing(&self, script: &Script) -> Writing {
        let mut writing = Writing::new();
        for marked in &script.parts {
            if let Some(name) = marked.picture()
                && let Ok(picture) = self.load_picture(&name)
            {
                writing.insert(marked.part.id.clone(), picture);
            }
        }
        writing
    }

    /// Without a record, such files are somebody else's.
    pub fn check_is_unused(&self) -> Result<()> {
        let stack = self.0.join(stack_name(0));
        for path in [stack, self.students(), self.teacher(), self.marks()] {
            let is_empty_folder = disk::list(&path).is_ok_and(|inside| inside.is_empty());
            if disk::exists(&path) && !is_empty_folder {
                let in_use = "already exists, and would be overwritten";
                return Err(
                    Diagnostic::file(path.display(), in_use).hint(Hint::ChooseAnotherFolder)
                );
            }
        }
        Ok(())
    }

    /// Moves the whole folder to `NAME-old`, and returns where it now is.
    pub fn set_aside(&self) -> Result<PathBuf> {
        let whole: PathBuf = self.0.components().collect();
        let mut aside = PathBuf::from(format!("{}-old", whole.display()));
        let mut count = 1;
        while disk::exists(&aside) {
            count += 1;
            aside = format!("{}-old-{count}", whole.display()).into();
        }
        disk::rename(&whole, &aside).map_err(|fault| fault.hint(Hint::ChooseAnotherFolder))?;
        Ok(aside)
    }
}
