//! 十点半: draw towards ten and a half. `docs/games/tenhalf.md` has the rules.
//! Totals are counted in halves, so 21 is the best.

mod audit;
mod bot;
mod judge;
mod messages;
mod odds;
mod payout;
mod round;
mod rules;
#[cfg(test)]
mod tests;
mod value;
mod view;

pub use messages::{Action, Event, Hand, HandKind, Mode, Phase, Value, Variant, View};
pub use round::{Carry, Tenhalf};
pub use rules::Rules;

const MOST_CHAIRS: usize = 8;
/// Ten and a half.
const TARGET_HALVES: u8 = 21;
/// Where a hand stops under the banker rule.
const FULL_HAND: u8 = 5;
