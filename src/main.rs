//! The `fifteen` command. `docs/architecture.md` is the map of these modules.

#![forbid(unsafe_code)]

mod base;
mod class_set;
mod cli;
mod export;
#[cfg(test)]
mod fuzz;
mod intake;
mod lesson;
mod mark;
mod record;
mod render;
#[cfg(test)]
#[path = "../tests/engine/mod.rs"]
mod tests;
mod upgrade;
mod web;

/// Typesetting spends much of its time allocating.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    class_set::worker::serve_if_summoned().unwrap_or_else(cli::run)
}
