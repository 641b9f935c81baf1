//! What the betting games share.

use crate::{Error, Result};

/// The most that the rules may set as a bet, in cell scores.
pub(super) const MOST_CELLS: u32 = 100_000;

/// Its refusal quotes both keys, since a file may set either.
pub(super) fn check_order(min_cells: u32, max_cells: u32) -> Result<()> {
    if min_cells <= max_cells {
        return Ok(());
    }
    let cause = format!(
        "\"min_bet_cells\" is {min_cells}, which is above the {max_cells} of \"max_bet_cells\""
    );
    Err(Error::bad_rule("conflict", "min_bet_cells", cause))
}

pub(super) fn check_amount(amount: i64, least: i64, most: i64) -> Result<()> {
    if (least..=most).contains(&amount) {
        return Ok(());
    }
    let cause = format!("a bet of {amount} is not open; it must be from {least} to {most}");
    Err(Error::refusal("bad_amount", cause))
}
