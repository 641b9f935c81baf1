//! The built-in games, each behind a cargo feature of its name.

#[cfg(any(feature = "blackjack", feature = "tenhalf"))]
mod bets;
#[cfg(feature = "blackjack")]
pub mod blackjack;
#[cfg(feature = "doudizhu")]
pub mod doudizhu;
#[cfg(feature = "gomoku")]
pub mod gomoku;
#[cfg(all(test, any(feature = "blackjack", feature = "tenhalf")))]
mod stacked;
#[cfg(feature = "taizhou")]
pub mod taizhou;
#[cfg(feature = "tenhalf")]
pub mod tenhalf;

use crate::room::GameEntry;

/// Every game in this build.
pub const GAMES: &[GameEntry] = &[
    #[cfg(feature = "taizhou")]
    GameEntry::of::<taizhou::Taizhou>(),
    #[cfg(feature = "doudizhu")]
    GameEntry::of::<doudizhu::Doudizhu>(),
    #[cfg(feature = "gomoku")]
    GameEntry::of::<gomoku::Gomoku>(),
    #[cfg(feature = "blackjack")]
    GameEntry::of::<blackjack::Blackjack>(),
    #[cfg(feature = "tenhalf")]
    GameEntry::of::<tenhalf::Tenhalf>(),
];
