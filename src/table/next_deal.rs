//! What decides a table's next round.

use crate::Result;
use crate::cards::{Card, Seed};

/// It is drawn before the host can know who will play.
#[derive(Clone)]
pub(crate) struct NextDeal {
    pub(crate) seed: Seed,
    pub(crate) round_id: [u8; 16],
    pub(crate) chosen: bool,
    /// For tests: decks in place of the shuffles. The round then also keeps a journal.
    pub(crate) stacked: Option<Vec<Vec<Card>>>,
}

impl NextDeal {
    pub(super) fn draw() -> Result<Self> {
        // The id is public, so it is drawn apart from the seed.
        let Seed(id_bytes) = Seed::from_os()?;
        let round_id = std::array::from_fn(|index| id_bytes[index]);
        Ok(Self { seed: Seed::from_os()?, round_id, chosen: false, stacked: None })
    }
}
