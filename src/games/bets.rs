//! What the betting games' rules share.

use crate::{Error, Result, check_range};

/// Its refusal quotes both keys, since a file may set either.
pub(super) fn check_limits(min_cells: u32, max_cells: u32) -> Result<()> {
    check_range("min_bet_cells", min_cells, 1..=100_000)?;
    check_range("max_bet_cells", max_cells, 1..=100_000)?;
    if min_cells <= max_cells {
        return Ok(());
    }
    Err(Error::rules(format!(
        "\"min_bet_cells\" is {min_cells}, which is above the {max_cells} of \"max_bet_cells\""
    )))
}
