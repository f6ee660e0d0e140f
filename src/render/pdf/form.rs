//! Makes a student's PDF a form.
//!
//! Typst has no fields, but it has links. A template lays a link to `field:2c` over the box for 2c,
//! and so Typst finds the field's place on the page, and in the order of reading.

use super::Typeset;
use super::stack::for_paper;
use crate::base::phrases::Phrases;
use crate::base::{Diagnostic, Result};
use crate::lesson::markup;
use crate::record::boxes::Plan;
use crate::record::{Kind, Part, Sheet};
use crate::render::choices;
use itertools::{Itertools, chain};
use lopdf::{Dictionary, Document, Object, ObjectId, Stream, dictionary, text_string};

const FIELD: &str = "field:";
const PRINTS: i64 = 1 << 2;
const HAS_LINES: i64 = 1 << 12;
const DROPS_DOWN: i64 = 1 << 17;

/// One student's PDF.
pub struct Form {
    pub bytes: Vec<u8>,
    pub sides: usize,
    /// One for each side, if it is to be scanned.
    pub plans: Vec<Plan>,
    pub(super) paper: Document,
}

impl Typeset {
    pub fn form(self, sheet: &Sheet, phrases: &Phrases) -> Result<Form> {
        let mut document = with_fields(&self.export()?, sheet, phrases).map_err(Diagnostic::new)?;
        let mut bytes = Vec::new();
        document.save_to(&mut bytes).map_err(Diagnostic::new)?;
        Ok(Form {
            bytes,
            sides: self.pages(),
            plans: self.plans,
            paper: for_paper(document).map_err(Diagnostic::new)?,
        })
    }
}

fn with_fields(pdf: &[u8], sheet: &Sheet, phrases: &Phrases) -> lopdf::Result<Document> {
    let mut document = Document::load_mem(pdf)?;
    let objects = document.objects.iter();
    let links = objects.filter_map(|(&id, it)| Some((id, linked_field(it).ok().flatten()?)));
    let mut fields = Vec::new();
    for (id, name) in links.collect_vec() {
        let part = sheet.parts.iter().find(|part| part.id == name);
        let mut label = part.map_or(phrases.get("name").to_owned(), |it| label(it, phrases));
        // Every viewer keeps a field's label, so the first one says which sheet this is.
        if fields.is_empty() {
            label += &format!(" ({} {})", phrases.get("code"), sheet.code);
        }
        // An empty field draws nothing, and so prints as the box beneath it.
        let nothing =
            dictionary! {"Subtype" => "Form", "BBox" => [0, 0, 1, 1].map(Object::from).to_vec()};
        let nothing = document.add_object(Stream::new(nothing, Vec::new()));
        let link = document.get_dictionary_mut(id)?;
        link.remove(b"A");
        link.remove(b"Contents");
        for (key, value) in chain(widget(&name, &label, nothing), input(part, phrases)) {
            link.set(key, value);
        }
        fields.push(id);
    }
    for tag in document.objects.values_mut().flat_map(Object::as_dict_mut) {
        if tagged_object(tag).is_some_and(|it| fields.contains(&it)) {
            tag.set("S", "Form");
        }
    }
    let font = dictionary! {
        "Type" => "Font", "Subtype" => "Type1", "BaseFont" => "Helvetica", "Encoding" => "WinAnsiEncoding",
    };
    let form = dictionary! {
        "Fields" => fields.into_iter().map_into().collect::<Vec<Object>>(),
        "DR" => dictionary! {"Font" => dictionary! {"Helv" => document.add_object(font)}},
    };
    let form = document.add_object(form);
    document.catalog_mut()?.set("AcroForm", form);
    Ok(document)
}

fn linked_field(link: &Object) -> lopdf::Result<Option<String>> {
    let action = link.as_dict()?.get(b"A")?.as_dict()?;
    let address = String::from_utf8_lossy(action.get(b"URI")?.as_str()?);
    Ok(address.strip_prefix(FIELD).map(str::to_owned))
}

fn tagged_object(tag: &Dictionary) -> Option<ObjectId> {
    let children = tag.get(b"K").and_then(Object::as_array).ok()?;
    let mut objects = children.iter().flat_map(|it| it.as_dict()?.get(b"Obj"));
    objects.next()?.as_reference().ok()
}

/// For a screen reader, and for whoever points at the field.
fn label(part: &Part, phrases: &Phrases) -> String {
    let ask = markup::plain_text(&markup::line(&part.ask));
    match part.kind {
        Kind::Board => format!("{}. {ask} {}", part.id, phrases.get("board-in-a-line")),
        _ => format!("{}. {ask}", part.id),
    }
}

fn widget(name: &str, label: &str, when_empty: ObjectId) -> Dictionary {
    dictionary! {
        "Subtype" => "Widget",
        "T" => text_string(name),
        "TU" => text_string(label),
        "F" => PRINTS,
        "AP" => dictionary! {"N" => when_empty},
        // A reply hides the printed choices or cells, on white.
        "MK" => dictionary! {"BG" => vec![1.into()]},
    }
}

/// A font size of 0 shrinks a reply to fit. The name is no part.
fn input(part: Option<&Part>, phrases: &Phrases) -> Dictionary {
    let font = |size: u8| Object::string_literal(format!("/Helv {size} Tf 0 0 0.5 rg"));
    let choices = part.map(|it| choices(it, phrases)).unwrap_or_default();
    if !choices.is_empty() {
        let mut options = vec![text_string("")];
        options.extend(choices.iter().map(|it| text_string(it)));
        dictionary! {"FT" => "Ch", "Ff" => DROPS_DOWN, "DA" => font(0), "Opt" => options}
    } else if part.is_some_and(|it| matches!(it.kind, Kind::Explain | Kind::Board)) {
        dictionary! {"FT" => "Tx", "Ff" => HAS_LINES, "DA" => font(11)}
    } else {
        dictionary! {"FT" => "Tx", "DA" => font(0)}
    }
}
