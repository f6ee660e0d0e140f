//! The teacher's app, as a function from a [`Request`] to a [`Response`]. It opens no socket.
//!
//! `routes` gives each request to a handler in `screens`, `new_set`, `actions` or `downloads`, as an
//! `exchange`. The `workspace` is the folder of class sets, and keeps them loaded between requests.

mod actions;
mod assets;
mod catalogue;
mod downloads;
mod exchange;
mod new_set;
mod request;
mod response;
mod routes;
mod screens;
mod words;
mod workspace;

pub use assets::asset;
pub use exchange::App;
pub use request::Request;
pub use response::{FormError, Response};
pub use routes::{CATCH_UP, failure};
pub use words::stage;
