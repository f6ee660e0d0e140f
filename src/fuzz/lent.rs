// Part of the library under `cfg(fuzzing)` alone.

extern crate self as fifteen;

#[path = "../base/mod.rs"]
mod base;
#[path = "../export/mod.rs"]
mod export;
#[path = "../intake/mod.rs"]
mod intake;
#[path = "../lesson/mod.rs"]
mod lesson;
#[path = "../mark/mod.rs"]
mod mark;
#[path = "../record/mod.rs"]
mod record;
#[path = "../render/mod.rs"]
mod render;
#[path = "../upgrade/mod.rs"]
mod upgrade;

#[path = "mod.rs"]
pub mod fuzz;
