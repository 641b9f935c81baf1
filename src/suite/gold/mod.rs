//! The checks for gold rooms: nobody gains by leaving, by being poor, or by their chair.

mod chairs;
mod leaving;
mod stakes;

pub use chairs::check_chairs;
pub use leaving::{check_dropping, check_leaving};
pub use stakes::check_stakes;

use super::{Case, cases, with_context};
use crate::game::{Game, RoomKind};

/// Runs `check` in each gold room that the rules open, with a seed of that room's own.
fn in_gold_rooms<G: Game>(rule_sets: &[&str], check: impl Fn(&Case<G>, u64)) {
    let mut rooms = cases::<G>(rule_sets);
    rooms.retain(|case| case.ruleset.terms.kind == RoomKind::Gold);
    assert!(!rooms.is_empty(), "no set of rules opens a gold room");
    for (index, case) in (0..).zip(&rooms) {
        with_context(|| case.name.clone(), || check(case, index << 16));
    }
}
