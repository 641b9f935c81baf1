//! Card and board game logic behind a 网狐-style table sink interface.
//!
//! A C or C++ frame loads the library and calls [`ffi`]. Data then flows one way:
//! frame → [`ffi`] → table → [`game`] → events → [`wire`] → outbox → frame.
//!
//! # The module kit
//!
//! A studio's module is a `cdylib` that depends on this crate with `default-features = false`.
//! It gets the C interface, both wires, clocks, spectators, robots and settlement, and needs no
//! `unsafe`. `docs/modules.md` builds one from nothing, and `examples/highcard` is the result.
//!
//! | To | Use |
//! |---|---|
//! | Declare what travels | [`wire_messages!`], [`wire_struct!`], [`wire_enum!`] |
//! | Write the server's half | [`game::Game`], with [`game::Step`] and [`game::Outcome`] |
//! | Write a seat's half, and its bot | [`game::View`], [`game::Search`] |
//! | Write a 麻将 | [`majiang`], [`cards::Tile`] |
//! | Change a game that exists | [`game::Amendment`] |
//! | Export it | [`export_module!`], [`room::GameEntry`] |
//! | Test it | [`suite!`], [`suite::Audited`], [`suite::Rehearsal`] |
//! | Make its C header | `headers::assert_current` |
//!
//! | Feature | Default | Gives |
//! |---|---|---|
//! | A game's name, such as `doudizhu` | On | That game, in [`games`] |
//! | `all-games` | On | Each of those |
//! | `entry` | On | This crate's own `TsGetApi`, and the C helpers |
//! | `headers` | Off | Its own C headers, made for its tests |
//! | `header-generator` | Off | The `headers` module, for a dev-dependency |
//! | `schema` | Off | The `schema` module, which makes [`game::Game::RULES_SCHEMA`]; for a dev-dependency too |

// Serde's derives take a path as text, so the wire macros cannot give them `$crate`.
extern crate self as tablesink;

pub mod cards;
mod chair;
pub mod client;
pub mod codec;
mod error;
#[allow(unsafe_code, reason = "the C boundary")]
pub mod ffi;
pub mod game;
pub mod games;
#[cfg(feature = "header-generator")]
pub mod headers;
mod hex;
pub mod majiang;
mod panics;
mod record;
pub mod room;
pub mod round;
#[cfg(any(test, feature = "schema"))]
pub mod schema;
pub mod status;
pub mod suite;
mod table;
pub mod text;
pub mod wire;

pub use chair::{Chair, ChairSet, MAX_CHAIRS, Viewer};
pub use codec::List;
pub use error::{Error, Result, Status, check_range, refuse_unless, require};
pub use table::table_line_in;
pub use {serde, serde_json};

#[cfg(feature = "entry")]
#[allow(unsafe_code, reason = "the C entry needs a fixed name")]
mod entry {
    crate::export_module!(@entry crate::games::GAMES);
}
#[cfg(feature = "entry")]
pub use entry::TsGetApi;
