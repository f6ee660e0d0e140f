//! The commands, run as a user runs them.

mod boards;
mod mark;
#[path = "../oracle/mod.rs"]
mod oracle;
mod replies;
mod roster;
mod sheet;
mod support;
