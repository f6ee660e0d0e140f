// Part of the library under `cfg(fuzzing)` alone.

extern crate self as fifteen;

#[path = "../../src/base/mod.rs"]
mod base;
#[path = "../../src/export/mod.rs"]
mod export;
#[path = "../../src/intake/mod.rs"]
mod intake;
#[path = "../../src/lesson/mod.rs"]
mod lesson;
#[path = "../../src/mark/mod.rs"]
mod mark;
#[path = "../../src/record/mod.rs"]
mod record;
#[path = "../../src/render/mod.rs"]
mod render;
#[path = "../../src/upgrade/mod.rs"]
mod upgrade;

#[path = "../engine/readers/mod.rs"]
pub mod fuzz;
