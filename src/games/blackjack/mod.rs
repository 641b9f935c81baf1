//! 21点: one to seven players against the house. `docs/games/blackjack.md` has the rules.

mod audit;
mod judge;
mod messages;
mod moves;
mod password;
mod payout;
mod round;
mod rules;
mod strategy;
#[cfg(test)]
mod tests;
mod total;
mod view;

pub use messages::{
    Action, Doubling, Event, Hand, HandState, NaturalPays, Phase, Preset, Total, Variant, Verdict,
    View,
};
pub use password::Password;
pub use round::Blackjack;
pub use rules::Rules;

const MOST_CHAIRS: usize = 7;
const MOST_DECKS: usize = 8;
/// The best total.
const TARGET: u8 = 21;
