//! Small tools that every layer shares. They know nothing of lessons, classes or marks.

mod diagnostic;

pub mod embedded;
mod fingerprint;
pub mod host;
pub mod pattern;
pub mod phrases;
pub mod random;
pub mod store;
pub mod text;
pub mod watch;
pub mod words;

pub use diagnostic::{Diagnostic, Hint, Place, Result};
pub use fingerprint::Fingerprint;
pub use host::Host;
