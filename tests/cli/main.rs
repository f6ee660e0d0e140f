//! The commands, run as a user runs them.

mod boards;
#[path = "../oracle/mod.rs"]
mod oracle;
mod roster;
mod sheet;
mod support;
