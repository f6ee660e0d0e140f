//! Making a class set, and adding to one. A folder only ever grows, and only by its own class.

mod deal;
mod enrol;
mod follow_up;
mod preview;
mod request;
mod run;

pub use follow_up::FollowUp;
pub use preview::Previewed;
pub use request::{Class, Make};
pub use run::Made;
