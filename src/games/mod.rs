//! The built-in games, each behind a cargo feature of its name.

#[cfg(feature = "doudizhu")]
pub mod doudizhu;
#[cfg(feature = "taizhou")]
pub mod taizhou;

use crate::room::GameEntry;

/// Every game in this build.
pub const GAMES: &[GameEntry] = &[
    #[cfg(feature = "taizhou")]
    GameEntry::of::<taizhou::Taizhou>(),
    #[cfg(feature = "doudizhu")]
    GameEntry::of::<doudizhu::Doudizhu>(),
];
