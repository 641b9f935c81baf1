//! The built-in games, each behind a cargo feature of its name.

#[cfg(any(feature = "blackjack", feature = "tenhalf"))]
mod bets;
#[cfg(feature = "blackjack")]
pub mod blackjack;
#[cfg(feature = "doudizhu")]
pub mod doudizhu;
#[cfg(feature = "gomoku")]
pub mod gomoku;
#[cfg(feature = "hongzhong")]
pub mod hongzhong;
#[cfg(feature = "doudizhu")]
mod net;
#[cfg(all(test, any(feature = "blackjack", feature = "tenhalf")))]
mod stacked;
#[cfg(feature = "taizhou")]
pub mod taizhou;
#[cfg(feature = "tenhalf")]
pub mod tenhalf;

use crate::room::GameEntry;

/// The one list of games: an array of what a generic function gives for each game in this build.
macro_rules! for_each_game {
    ($($function:ident)::+) => {[
        #[cfg(feature = "taizhou")] $($function)::+::<$crate::games::taizhou::Taizhou>(),
        #[cfg(feature = "doudizhu")] $($function)::+::<$crate::games::doudizhu::Doudizhu>(),
        #[cfg(feature = "gomoku")] $($function)::+::<$crate::games::gomoku::Gomoku>(),
        #[cfg(feature = "blackjack")] $($function)::+::<$crate::games::blackjack::Blackjack>(),
        #[cfg(feature = "tenhalf")] $($function)::+::<$crate::games::tenhalf::Tenhalf>(),
        #[cfg(feature = "hongzhong")] $($function)::+::<$crate::games::hongzhong::Hongzhong>(),
    ]};
}
#[cfg(all(test, feature = "all-games"))]
pub(crate) use for_each_game;

/// Every game in this build.
pub const GAMES: &[GameEntry] = &for_each_game!(GameEntry::of);

/// A setting of a bot's training, from the environment.
#[cfg(all(test, any(feature = "doudizhu", feature = "gomoku")))]
fn setting<T: std::str::FromStr>(name: &str, default: T) -> T {
    let read = |text: String| text.parse().unwrap_or_else(|_| panic!("{name} is not a number"));
    std::env::var(name).map_or(default, read)
}
