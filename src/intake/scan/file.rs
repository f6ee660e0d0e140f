//! The pages of a PDF, TIFF, JPEG or PNG file, as grey pictures, one at a time.

use crate::base::store::{MIB, Store};
use crate::base::watch::{Limits, Watch};
use crate::base::{Diagnostic, Result};
use crate::intake::FileKind;
use crate::intake::Upload;
use hayro::hayro_syntax::Pdf;
use hayro::vello_cpu::color::palette::css::WHITE;
use image::metadata::Orientation;
use image::{DynamicImage, GrayImage, ImageDecoder, ImageReader, imageops};
use std::io::Cursor;
use std::sync::Mutex;
use tiff::ColorType;
use tiff::decoder::{Decoder, DecodingResult};

const LARGEST_FILE: u64 = 256 * MIB;
const MOST_MEGAPIXELS: u64 = 64;
/// Pictures with more are decoded one at a time, since a few together would fill a gigabyte.
const MANY_PIXELS: u64 = 16_000_000;
static DECODING_MANY: Mutex<()> = Mutex::new(());
/// Along a page's longer side. More would only cost time.
const PDF_PIXELS: f32 = 2400.0;
const MOST_PIXELS: u32 = 3300;
/// A shade is read between two pixels each way.
const SHORTEST_SIDE: u32 = 2;

pub struct ScanFile<'a> {
    pub upload: &'a Upload,
    pub pages: usize,
    has_many_pixels: bool,
    source: Source,
}

enum Source {
    Pdf(Pdf),
    Tiff(Vec<u8>),
    Photograph(Vec<u8>),
}

/// What a file says of itself, before any picture is decoded.
struct Extent {
    source: Source,
    pages: usize,
    /// In the largest of its pictures.
    pixels: u64,
}

impl ScanFile<'_> {
    pub fn open<'u>(upload: &'u Upload, store: &dyn Store) -> Result<ScanFile<'u>> {
        let refusal = |what: &str, cure: &str| Diagnostic::file(&upload.shown, what).advice(cure);
        let bytes = match &upload.left_at {
            Some(path) => store.read(path, LARGEST_FILE)?,
            None => upload.bytes.clone(),
        };
        if FileKind::of(&bytes) == FileKind::PhonePicture {
            let cure =
                "save it as a JPEG; on an iPhone, choose Most Compatible under Camera, Formats";
            let what = "is a HEIC or AVIF picture, which cannot be read";
            return Err(refusal(what, cure));
        }
        let _watch = watch(upload);
        let Some(extent) = extent(bytes).filter(|it| it.pages > 0) else {
            return Err(unreadable(upload));
        };
        if extent.pixels > MOST_MEGAPIXELS * 1_000_000 {
            let what = format!("has a picture over the limit of {MOST_MEGAPIXELS} megapixels");
            return Err(refusal(&what, "scan at 200 or 300 dpi"));
        }
        Ok(ScanFile {
            upload,
            pages: extent.pages,
            has_many_pixels: extent.pixels > MANY_PIXELS,
            source: extent.source,
        })
    }

    /// `None` if it cannot be decoded.
    pub fn picture(&self, index: usize) -> Option<GrayImage> {
        let _turn = self.has_many_pixels.then(|| DECODING_MANY.lock());
        let _watch = watch(self.upload);
        let picture = match &self.source {
            Source::Pdf(pdf) => render(pdf, index)?,
            Source::Tiff(bytes) => tiff_page(bytes, index)?,
            Source::Photograph(bytes) => photograph(bytes)?,
        };
        if picture.width().min(picture.height()) < SHORTEST_SIDE {
            return None;
        }
        Some(shrunk(picture, MOST_PIXELS))
    }
}

/// A PDF does not say how large its drawing is until it has been unpacked.
fn watch(upload: &Upload) -> Watch {
    Watch::start(upload.shown.as_str().into(), None, Limits::SCAN)
}

pub fn unreadable(upload: &Upload) -> Diagnostic {
    let what = "is damaged, has a password, or is a kind of picture that cannot be read";
    Diagnostic::file(&upload.shown, what).advice("scan it again, as a PDF or a JPEG")
}

pub fn shrunk(picture: GrayImage, longest: u32) -> GrayImage {
    let (width, height) = picture.dimensions();
    if width.max(height) <= longest {
        return picture;
    }
    let scaled = |side: u32| {
        let scaled = u64::from(side) * u64::from(longest) / u64::from(width.max(height));
        (scaled as u32).max(SHORTEST_SIDE)
    };
    imageops::thumbnail(&picture, scaled(width), scaled(height))
}

fn extent(bytes: Vec<u8>) -> Option<Extent> {
    let pixels = |(width, height): (u32, u32)| u64::from(width) * u64::from(height);
    if bytes.starts_with(b"%PDF") {
        let pdf = Pdf::new(bytes).ok()?;
        let streams = pdf.objects().into_iter().filter_map(|it| it.into_stream());
        let sizes = streams.filter_map(|it| it.dict().get("Width").zip(it.dict().get("Height")));
        let largest = sizes.map(pixels).max().unwrap_or(0);
        return Some(Extent {
            pages: pdf.pages().len(),
            pixels: largest,
            source: Source::Pdf(pdf),
        });
    }
    if let Ok(mut tiff) = Decoder::new(Cursor::new(&bytes)) {
        let mut sizes = vec![pixels(tiff.dimensions().ok()?)];
        while tiff.more_images() && sizes.len() <= super::MOST_PAGES {
            tiff.next_image().ok()?;
            sizes.push(pixels(tiff.dimensions().ok()?));
        }
        return Some(Extent {
            source: Source::Tiff(bytes),
            pages: sizes.len(),
            pixels: sizes.into_iter().max()?,
        });
    }
    let mut reader = ImageReader::new(Cursor::new(&bytes))
        .with_guessed_format()
        .ok()?;
    reader.no_limits();
    let size = reader.into_dimensions().ok()?;
    Some(Extent {
        source: Source::Photograph(bytes),
        pages: 1,
        pixels: pixels(size),
    })
}

fn render(pdf: &Pdf, index: usize) -> Option<GrayImage> {
    let page = pdf.pages().get(index)?;
    let (width, height) = page.render_dimensions();
    let scale = PDF_PIXELS / width.max(height);
    let settings = hayro::RenderSettings {
        x_scale: scale,
        y_scale: scale,
        bg_color: WHITE,
        ..Default::default()
    };
    let pixmap = hayro::render(page, &Default::default(), &Default::default(), &settings);
    let shades = pixmap.data().iter().map(|it| shade(&[it.r, it.g, it.b]));
    GrayImage::from_raw(
        pixmap.width().into(),
        pixmap.height().into(),
        shades.collect(),
    )
}

/// The darkest channel, so that ink of any colour is dark.
fn shade(channels: &[u8]) -> u8 {
    channels.iter().take(3).copied().min().unwrap_or(u8::MAX)
}

fn photograph(bytes: &[u8]) -> Option<GrayImage> {
    let reader = ImageReader::new(Cursor::new(bytes))
        .with_guessed_format()
        .ok()?;
    let mut decoder = reader.into_decoder().ok()?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let grey = match DynamicImage::from_decoder(decoder).ok()? {
        DynamicImage::ImageLuma8(grey) => grey,
        coloured => {
            let coloured = coloured.into_rgb8();
            let shades = coloured.chunks(3).map(shade).collect();
            GrayImage::from_raw(coloured.width(), coloured.height(), shades)?
        }
    };
    let mut upright = DynamicImage::from(shrunk(grey, MOST_PIXELS));
    upright.apply_orientation(orientation);
    Some(upright.into_luma8())
}

/// A shade for each bit. Each row starts on a new byte.
fn unpacked(bits: &[u8], width: usize) -> Vec<u8> {
    let mut shades = Vec::new();
    for row in bits.chunks(width.div_ceil(8).max(1)) {
        for x in 0..width {
            let is_white = row
                .get(x / 8)
                .is_none_or(|byte| byte & (0x80 >> (x % 8)) != 0);
            shades.push(if is_white { u8::MAX } else { 0 });
        }
    }
    shades
}

/// The `image` crate would read only the first page.
fn tiff_page(bytes: &[u8], index: usize) -> Option<GrayImage> {
    let mut tiff = Decoder::new(Cursor::new(bytes)).ok()?;
    tiff.seek_to_image(index).ok()?;
    let (width, height) = tiff.dimensions().ok()?;
    let samples = match tiff.read_image().ok()? {
        DecodingResult::U8(samples) => samples,
        DecodingResult::U16(samples) => samples.iter().map(|it| it.to_be_bytes()[0]).collect(),
        _ => return None,
    };
    let shades = match tiff.colortype().ok()? {
        ColorType::Gray(1) => unpacked(&samples, width as usize),
        ColorType::Gray(8 | 16) => samples,
        ColorType::YCbCr(8) => samples.into_iter().step_by(3).collect(),
        ColorType::RGB(_) => samples.chunks(3).map(shade).collect(),
        ColorType::RGBA(_) => samples.chunks(4).map(shade).collect(),
        _ => return None,
    };
    GrayImage::from_raw(width, height, shades)
}
