//! Card and board game logic behind a 网狐-style table sink interface.
//!
//! A C or C++ frame loads the library and calls [`ffi`]. Data then flows one way:
//! frame → [`ffi`] → [`table`] → [`game`] → events → [`wire`] → outbox → frame.
//! A new game implements [`game::Game`] and joins the checks in [`mod@suite`].

pub mod cards;
mod chair;
pub mod client;
mod error;
#[allow(unsafe_code, reason = "the C boundary")]
pub mod ffi;
pub mod game;
pub mod games;
mod hex;
pub mod room;
#[cfg(any(test, feature = "schema"))]
pub mod schema;
pub mod suite;
pub mod table;
pub mod wire;

pub use chair::{Chair, ChairSet, MAX_CHAIRS, Viewer};
pub use error::{Error, Result, Status, check_range, require};
pub use wire::List;

#[cfg(feature = "entry")]
export_module!(games::GAMES);
