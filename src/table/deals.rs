//! What decides a table's next round: a seed that the table commits to, and the seats' entropy.

use crate::cards::{Card, Seed, os_bytes};
use crate::codec::Notice;
use crate::game::Dealer;
use crate::hex::Hex;
use crate::record::{Added, Promise};
use crate::{Chair, ChairSet, Error, List, MAX_CHAIRS, Result, refuse_unless};
use serde::{Deserialize, Serialize};

/// It is drawn before the host can know who will play. It is stored: a field may be added, with a
/// default.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Deal {
    pub(super) round: Hex<16>,
    pub(super) seed: Hex<32>,
    pub(super) seed_chosen: bool,
    /// In the order of chairs.
    pub(super) entropy: List<Added, MAX_CHAIRS>,
    /// Chairs whose present sitter has added theirs.
    adders: ChairSet,
    /// For tests: decks in place of the shuffles.
    #[serde(skip)]
    stacked: Option<Vec<Vec<Card>>>,
}

impl Deal {
    fn draw() -> Result<Self> {
        // The id is public, so it shares no bytes with the seed.
        let bytes: [u8; 48] = os_bytes()?;
        let seed = Hex(std::array::from_fn(|index| bytes[index]));
        let round = Hex(std::array::from_fn(|index| bytes[32 + index]));
        Ok(Self { round, seed, ..Self::default() })
    }

    /// A test's deal. Those that follow it are as easy to guess, so that tables can be compared.
    fn rehearsed(number: u64) -> Self {
        let (round, seed) = (Hex(u128::from(number).to_be_bytes()), Hex(Seed::numbered(number).0));
        Self { round, seed, seed_chosen: true, stacked: Some(Vec::new()), ..Self::default() }
    }

    /// The same promise, without what any sitter has added.
    pub(super) fn without_entropy(self) -> Self {
        Self { entropy: List::default(), adders: ChairSet::EMPTY, ..self }
    }

    pub(super) fn dealer(self, keeps_draws: bool) -> Dealer {
        let seed = Added::mix(&self.entropy, Seed(self.seed.0));
        match self.stacked {
            Some(decks) => Dealer::stacked(seed, decks),
            None => Dealer::new(seed, keeps_draws),
        }
    }
}

/// The next deal. There is none during a round, or if the system gave no randomness.
#[derive(Default)]
pub(crate) struct Deals(Option<Deal>);

impl Deals {
    pub(crate) fn rehearsed() -> Self {
        Self(Some(Deal::rehearsed(1)))
    }

    /// Keeps the round's id and entropy, with a test's seed and decks.
    pub(crate) fn rig(&mut self, round: u64, seed: u64, decks: Vec<Vec<Card>>) {
        let deal = self.0.get_or_insert_with(|| Deal::rehearsed(round));
        (deal.seed, deal.stacked) = (Hex(Seed::numbered(seed).0), Some(decks));
    }

    /// If this fails, [`take`](Self::take) tries again and reports the cause.
    pub(super) fn draw(&mut self) {
        self.0 = self.0.take().or_else(|| Deal::draw().ok());
    }

    pub(super) fn choose(&mut self, seed: Seed) -> Result<()> {
        self.0 = Some(Deal { seed: Hex(seed.0), seed_chosen: true, ..Deal::draw()? });
        Ok(())
    }

    pub(super) fn take(&mut self) -> Result<Deal> {
        let deal = self.0.take().map_or_else(Deal::draw, Ok)?;
        if deal.stacked.is_some() {
            self.0 = Some(Deal::rehearsed(u128::from_be_bytes(deal.round.0) as u64 + 1));
        }
        Ok(deal)
    }

    pub(super) fn promise(&self) -> Option<Promise> {
        let Deal { round, seed, .. } = *self.0.as_ref()?;
        Some(Promise { round, commitment: Hex(Seed(seed.0).commitment(&round.0)) })
    }

    /// The commitment, and the entropy so far.
    pub(super) fn notices(&self) -> impl Iterator<Item = Notice> {
        let promised =
            |it: Promise| Notice::Commitment { round_id: it.round.0, commitment: it.commitment.0 };
        let added = |it: &Added| Notice::Entropy { chair: it.chair, entropy: it.entropy.0 };
        let entropy = self.0.iter().flat_map(|deal| &deal.entropy).map(added);
        self.promise().map(promised).into_iter().chain(entropy)
    }

    pub(super) fn add_entropy(
        &mut self,
        added: Added,
        round_id: [u8; 16],
        is_playing: bool,
    ) -> Result<()> {
        let deal = self.0.as_mut().filter(|deal| !is_playing && deal.round.0 == round_id);
        let deal = deal.ok_or_else(|| {
            Error::refusal("stale_round", "that round is not the next to be dealt")
        })?;
        refuse_unless(
            !deal.adders.contains(added.chair),
            "already_done",
            "this seat has added its entropy",
        )?;
        deal.adders.insert(added.chair);
        // A newcomer's takes the place of the last sitter's, which keeps a record's size bounded.
        match deal.entropy.binary_search_by_key(&added.chair, |it| it.chair) {
            Ok(index) => deal.entropy[index] = added,
            Err(index) => deal.entropy.insert(index, added),
        }
        Ok(())
    }

    /// The chair's next sitter may add their own.
    pub(super) fn note_vacated(&mut self, chair: Chair) {
        self.0.iter_mut().for_each(|deal| deal.adders.remove(chair));
    }

    pub(super) fn save(&self) -> Option<Deal> {
        self.0.clone()
    }

    pub(super) fn restore(saved: Deal, chairs: usize) -> Result<Self> {
        Added::check_all(&saved.entropy, chairs).map(|()| Self(Some(saved)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_sitter_adds_entropy_once_and_only_to_the_next_round() {
        let mut deals = Deals::rehearsed();
        let next = deals.promise().unwrap().round.0;
        let added = |chair, byte| Added { chair: Chair::new(chair), entropy: Hex([byte; 16]) };
        assert!(deals.add_entropy(added(1, 1), [9; 16], false).is_err());
        assert!(deals.add_entropy(added(1, 1), next, true).is_err());
        deals.add_entropy(added(1, 1), next, false).unwrap();
        deals.add_entropy(added(0, 2), next, false).unwrap();
        assert!(deals.add_entropy(added(1, 3), next, false).is_err());
        deals.note_vacated(Chair::new(1));
        deals.add_entropy(added(1, 4), next, false).unwrap();
        assert_eq!(deals.notices().count(), 3);
        let deal = deals.take().unwrap();
        assert_eq!(deal.entropy.iter().map(|it| it.entropy.0[0]).collect::<Vec<_>>(), [2, 4]);
    }
}
