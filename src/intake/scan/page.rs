//! One page: whose it is, what its boxes say, and pictures of both.

use super::Scanner;
use super::cells::{self, BoxReading};
use super::codes::{self, FoundCode};
use super::file::{self, ScanFile};
use super::patch::{self, Patch};
use super::placement::{Freedom, Landmark, Placement};
use crate::base::{Diagnostic, Result};
use crate::intake::Reply;
use crate::intake::scanned::{Fate, Page, Picture, Why};
use crate::record::boxes::{Area, Plan};
use crate::record::{Answer, Part, Sheet};
use image::GrayImage;
use image::codecs::jpeg::{JpegEncoder, PixelDensity};
use itertools::Itertools;
use sha2::{Digest, Sha256};
use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Of the pictures that are kept.
const PIXELS_A_MM: f64 = 6.0;
const LONGEST_SIDE: u32 = 1800;
const QUALITY: u8 = 60;
const MM_AN_INCH: f64 = 25.4;

/// With fewer, a flat page is as good a guess as a tilted one.
const CODES_FOR_A_TILT: usize = 3;

/// By label.
type Replies = HashMap<String, Reply>;

/// A page whose boxes have been found.
struct Aligned<'a> {
    placement: Placement,
    patches: Vec<Patch<'a>>,
}

impl Scanner<'_> {
    pub(super) fn read_page(&self, file: &ScanFile, index: usize) -> Result<(Page, Replies)> {
        let mut page = Page {
            file: file.upload.name.clone(),
            number: (file.pages > 1).then_some(index + 1),
            id: String::new(),
            fate: Fate::Unreadable,
            sheet: None,
            side: None,
        };
        // The decoders may give up on a damaged page by panicking, and the other pages still count.
        let decode = || file.picture(index).map(|it| (codes::find(&it), it));
        let Ok(Some((found, picture))) = catch_unwind(AssertUnwindSafe(decode)) else {
            if file.pages == 1 {
                return Err(file::unreadable(file.upload));
            }
            page.id = id_of(page.place().as_bytes());
            return Ok((page, Replies::new()));
        };
        page.id = id_of(&picture);
        let found = codes::of_one_page(found);
        page.sheet = found.first().map(|it| it.code.sheet.clone());
        let sheet = page
            .sheet
            .as_ref()
            .and_then(|it| self.register.sheet_with(it));
        page.fate = match (found.len(), sheet) {
            (0, _) if is_blank(&picture) => Fate::Blank,
            (1.., None) => Fate::OtherSet,
            // A lone code may be that of the page below.
            (0 | 1, _) => Fate::Unreadable,
            _ => Fate::Askew,
        };
        if let (Fate::Askew, Some(sheet)) = (page.fate, sheet)
            && let Some(plan) = self.boxes.plan(&found[0].code.plan)
        {
            page.side = Some((plan.side, plan.sides));
            if let Some(aligned) = Aligned::find(plan, &found, &picture) {
                page.fate = Fate::Read;
                self.keep_pictures(&page, plan, &aligned, &picture)?;
                let replies = aligned.replies(&self.register.record.sheets[sheet], &page);
                return Ok((page, replies));
            }
        }
        self.keep_as_jpeg(&page.picture(), &file::shrunk(picture, LONGEST_SIDE))?;
        Ok((page, Replies::new()))
    }

    fn keep_pictures(
        &self,
        page: &Page,
        plan: &Plan,
        aligned: &Aligned,
        picture: &GrayImage,
    ) -> Result<()> {
        let cut = |area| aligned.placement.cut(picture, area, PIXELS_A_MM);
        let whole = Area {
            x: 0.0,
            y: 0.0,
            w: plan.width,
            h: plan.height,
        };
        self.keep_as_jpeg(&page.picture(), &cut(whole))?;
        for patch in &aligned.patches {
            let name = page.picture_of(&patch.boxes[0].part);
            self.keep_as_jpeg(&name, &whitened(&cut(surroundings(patch, plan))))?;
        }
        Ok(())
    }

    fn keep_as_jpeg(&self, name: &str, picture: &GrayImage) -> Result<()> {
        let mut jpeg = Vec::new();
        let mut encoder = JpegEncoder::new_with_quality(&mut jpeg, QUALITY);
        encoder.set_pixel_density(PixelDensity::dpi((MM_AN_INCH * PIXELS_A_MM) as u16));
        encoder.encode_image(picture).map_err(Diagnostic::new)?;
        (self.keep)(name, jpeg)
    }
}

impl<'a> Aligned<'a> {
    /// `None` unless nearly all the boxes are where the codes say, since one row of cells is just
    /// like the next.
    fn find(plan: &'a Plan, found: &[FoundCode], picture: &GrayImage) -> Option<Aligned<'a>> {
        let mut landmarks: Vec<Landmark> = Vec::new();
        for FoundCode { code, corners } in found {
            let Area { x, y, w, h } = plan.code_area(code.corner);
            let on_page = [[x, y], [x + w, y], [x, y + h], [x + w, y + h]];
            landmarks.extend(on_page.into_iter().zip(*corners));
        }
        let attempt = |landmarks: &[Landmark], freedom| {
            let placement = Placement::fit(landmarks, freedom);
            let parts = plan.boxes.chunk_by(|one, next| one.part == next.part);
            let patches = parts
                .map(|it| Patch::new(it, picture, &placement))
                .collect();
            Aligned { placement, patches }
        };
        let mut best = attempt(&landmarks, Freedom::Tilted);
        if best.lost() > 0 || found.len() < CODES_FOR_A_TILT {
            let flat = attempt(&landmarks, Freedom::Flat);
            if flat.lost() <= best.lost() {
                best = flat;
            }
        }
        if best.lost() > 0 {
            // The boxes that were found help to find the rest.
            let known = best.patches.iter().filter(|it| it.is_found);
            landmarks.extend(known.map(|it| it.landmark(&best.placement)));
            let again = attempt(&landmarks, Freedom::Tilted);
            if again.lost() < best.lost() {
                best = again;
            }
        }
        let a_quarter = best.patches.len() / 4;
        (best.lost() <= a_quarter).then_some(best)
    }

    fn lost(&self) -> usize {
        self.patches.iter().filter(|it| !it.is_found).count()
    }

    fn replies(&self, sheet: &Sheet, page: &Page) -> Replies {
        let mut replies = Replies::new();
        for patch in &self.patches {
            if let Some(part) = sheet.parts.iter().find(|it| it.id == patch.boxes[0].part) {
                replies.insert(part.id.clone(), reply(cells::read(patch), part, page));
            }
        }
        replies
    }
}

/// The machine may give a mark, but never take one.
fn reply(BoxReading { text, doubt }: BoxReading, part: &Part, page: &Page) -> Reply {
    let is_the_key = match part.key {
        Answer::Number(key) => text == key.to_string(),
        _ => text == part.answer,
    };
    let why = match doubt {
        Some(why) => why,
        None if part.rules.varies() => Why::Open,
        None if !is_the_key => Why::NotTheKey,
        None => return text.as_str().into(),
    };
    Reply::Picture(Box::new(Picture {
        page: page.id.clone(),
        why,
        reading: text,
    }))
}

/// With the part's label, and the paper to the right, where a correction would be.
fn surroundings(patch: &Patch, plan: &Plan) -> Area {
    // In millimetres.
    const BESIDE: f64 = 12.0;
    const MORE_TO_THE_RIGHT: f64 = 3.5;
    const ABOVE_AND_BELOW: f64 = 1.5;
    const ABOVE_AND_BELOW_IF_LOST: f64 = 8.0;
    let down = if patch.is_found {
        ABOVE_AND_BELOW
    } else {
        ABOVE_AND_BELOW_IF_LOST
    };
    let mut area = patch::grown(patch::bounds(patch.boxes), BESIDE, down);
    area.x += patch.shift[0];
    area.y += patch.shift[1];
    area.w = (area.w + MORE_TO_THE_RIGHT)
        .min(plan.width - area.x)
        .max(1.0);
    area
}

fn whitened(grey: &GrayImage) -> GrayImage {
    /// Darkens a little, for pencil.
    const GAMMA: f32 = 1.4;
    let ink = patch::ink_of(grey);
    GrayImage::from_fn(grey.width(), grey.height(), |x, y| {
        let lightness = 1.0 - ink[(x, y)].0[0];
        [(255.0 * lightness.powf(GAMMA)) as u8].into()
    })
}

/// The edges are left out, for a scanner's shadows and punched holes.
fn is_blank(picture: &GrayImage) -> bool {
    const PIXELS_A_SPECK: usize = 10_000;
    let (width, height) = picture.dimensions();
    let left = width / 12;
    let top = height / 24;
    let middle = image::imageops::crop_imm(picture, left, top, width - 2 * left, height - 2 * top);
    let ink = patch::ink_of(&middle.to_image());
    let inked = ink.iter().filter(|&&it| it > patch::SURELY_INK).count();
    inked * PIXELS_A_SPECK < ink.len()
}

fn id_of(bytes: &[u8]) -> String {
    const ID_BYTES: usize = 8;
    Sha256::digest(bytes)[..ID_BYTES]
        .iter()
        .map(|it| format!("{it:02x}"))
        .join("")
}
