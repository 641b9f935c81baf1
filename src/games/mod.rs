//! The built-in games, each behind a cargo feature of its name.

use crate::room::GameEntry;

/// Every game in this build.
pub const GAMES: &[GameEntry] = &[];
