//! The `fifteen` command. `docs/architecture.md` is the map of these modules.

#![forbid(unsafe_code)]

mod cli;
mod embedded;
mod files;
mod formula;
#[cfg(test)]
mod fuzz;
mod lesson;
mod mark;
mod markup;
mod pattern;
mod phrases;
mod random;
mod record;
mod render;
mod reply;
mod table;
mod verify;
mod words;

/// Typesetting spends much of its time allocating.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cli::run()
}
