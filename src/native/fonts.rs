//! The fonts that are installed on this computer.

use fontdb::{Database, FaceInfo, Style, Weight};
use std::ops::ControlFlow;

pub fn offer_each(offer: &mut dyn FnMut(&[u8], u32) -> ControlFlow<()>) {
    let mut system = Database::new();
    system.load_system_fonts();
    let mut faces: Vec<_> = system.faces().filter(|it| is_plain(it)).collect();
    faces.sort_by_key(|face| {
        let name = &face.post_script_name;
        let from_regular = face.weight.0.abs_diff(Weight::NORMAL.0);
        (from_regular, !name.contains("Serif"), name)
    });
    for face in faces {
        if system.with_face_data(face.id, &mut *offer) == Some(ControlFlow::Break(())) {
            return;
        }
    }
}

/// A font of last resort claims every character, and draws a placeholder for each.
fn is_plain(face: &FaceInfo) -> bool {
    face.style == Style::Normal && !face.post_script_name.contains("LastResort")
}
