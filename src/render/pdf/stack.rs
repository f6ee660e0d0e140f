//! The stack for the printer. Its pages are those of the students' own PDFs, which spares a second export.

use super::Form;
use crate::base::{Diagnostic, Result};
use lopdf::{Document, Object, dictionary};

/// Leaves only the pages and the title. Paper needs neither fields nor tags.
pub(super) fn for_paper(mut document: Document) -> lopdf::Result<Document> {
    for page in document.get_pages().into_values() {
        let page = document.get_dictionary_mut(page)?;
        page.remove(b"Annots");
        page.remove(b"StructParents");
    }
    let pages = document.catalog()?.get(b"Pages")?.clone();
    *document.catalog_mut()? = dictionary! {"Type" => "Catalog", "Pages" => pages};
    document.trailer.remove(b"ID");
    document.prune_objects();
    Ok(document)
}

impl Form {
    /// With `duplex`, each starts on a new leaf.
    pub fn stack(forms: &[Form], duplex: bool) -> Result<Vec<u8>> {
        end_to_end(forms, duplex).map_err(Diagnostic::new)
    }
}

fn end_to_end(forms: &[Form], duplex: bool) -> lopdf::Result<Vec<u8>> {
    let mut stack = forms[0].paper.clone();
    let tree = stack.catalog()?.get(b"Pages")?.as_reference()?;
    let mut pages = Vec::from_iter(stack.page_iter());
    for form in &forms[1..] {
        if duplex && pages.len() % 2 == 1 {
            let size = stack.get_dictionary(pages[0])?.get(b"MediaBox")?.clone();
            let blank =
                dictionary! {"Type" => "Page", "MediaBox" => size, "Resources" => dictionary! {}};
            pages.push(stack.add_object(blank));
        }
        let mut paper = form.paper.clone();
        paper.renumber_objects_with(stack.max_id + 1);
        pages.extend(paper.page_iter());
        stack.max_id = paper.max_id;
        stack.objects.extend(paper.objects);
    }
    for &page in &pages {
        stack.get_dictionary_mut(page)?.set("Parent", tree);
    }
    let tree = stack.get_dictionary_mut(tree)?;
    tree.set("Count", pages.len() as i64);
    tree.set("Kids", Vec::from_iter(pages.into_iter().map(Object::from)));
    stack.prune_objects();
    let mut bytes = Vec::new();
    stack.save_to(&mut bytes)?;
    Ok(bytes)
}
