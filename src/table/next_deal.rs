//! What decides a table's next round: a seed that the table commits to, and the seats' entropy.

use super::Table;
use super::outbox::Post;
use super::people::Audience;
use crate::cards::{Card, Seed, os_bytes};
use crate::codec::Notice;
use crate::game::Game;
use crate::hex::Hex;
use crate::record::{Added, Promise};
use crate::{Chair, ChairSet, Error, List, MAX_CHAIRS, Result, Viewer, require};
use serde::{Deserialize, Serialize};

/// It is drawn before the host can know who will play.
#[derive(Clone)]
pub(crate) struct NextDeal {
    pub(super) seed: Seed,
    pub(super) round_id: [u8; 16],
    pub(super) chosen: bool,
    /// In the order of chairs.
    pub(super) entropy: List<Added, MAX_CHAIRS>,
    /// Chairs whose present sitter has added theirs.
    pub(super) adders: ChairSet,
    /// For tests: decks in place of the shuffles.
    pub(super) stacked: Option<Vec<Vec<Card>>>,
}

/// A next deal as it travels to another table.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedDeal {
    round: Hex<16>,
    seed: Hex<32>,
    pub(super) seed_chosen: bool,
    entropy: List<Added, MAX_CHAIRS>,
    adders: ChairSet,
}

impl NextDeal {
    fn new(seed: Seed, round_id: [u8; 16], chosen: bool) -> Self {
        let (entropy, adders) = Default::default();
        Self { seed, round_id, chosen, entropy, adders, stacked: None }
    }

    pub(super) fn draw() -> Result<Self> {
        // The id is public, so it shares no bytes with the seed.
        let bytes: [u8; 48] = os_bytes()?;
        let seed = Seed(std::array::from_fn(|index| bytes[index]));
        Ok(Self::new(seed, std::array::from_fn(|index| bytes[32 + index]), false))
    }

    /// A test's deal. Those that follow it are as easy to guess, so that tables can be compared.
    pub(crate) fn rehearsed(round: u64) -> Self {
        let deal = Self::new(Seed::numbered(round), u128::from(round).to_be_bytes(), true);
        Self { stacked: Some(Vec::new()), ..deal }
    }

    /// The same round and entropy, with a test's seed and decks.
    pub(crate) fn rig(&mut self, seed: u64, decks: Vec<Vec<Card>>) {
        (self.seed, self.stacked) = (Seed::numbered(seed), Some(decks));
    }

    pub(super) fn rehearsed_successor(&self) -> Option<Self> {
        self.stacked
            .as_ref()
            .map(|_| Self::rehearsed(u128::from_be_bytes(self.round_id) as u64 + 1))
    }

    pub(super) fn deal_seed(&self) -> Seed {
        Added::mix(&self.entropy, self.seed)
    }

    pub(super) fn promise(&self) -> Promise {
        Promise { round: Hex(self.round_id), commitment: Hex(self.seed.commitment(&self.round_id)) }
    }

    pub(super) fn save(&self) -> SavedDeal {
        let Self { seed, round_id, chosen, entropy, adders, .. } = *self;
        SavedDeal { round: Hex(round_id), seed: Hex(seed.0), seed_chosen: chosen, entropy, adders }
    }

    pub(super) fn restore(saved: &SavedDeal, chairs: usize) -> Result<Self> {
        let SavedDeal { round, seed, seed_chosen, entropy, adders } = *saved;
        Added::check_all(&entropy, chairs)?;
        Ok(Self { entropy, adders, ..Self::new(Seed(seed.0), round.0, seed_chosen) })
    }
}

impl<G: Game> Table<G> {
    pub(super) fn choose_seed(&mut self, seed: Seed, post: &mut Post<'_>) -> Result<()> {
        if !self.room.terms.allows_seeds {
            return Err(Error::state("the room was not opened with TS_ROOM_ALLOW_SEEDS"));
        }
        self.next_deal = Some(NextDeal { seed, chosen: true, ..NextDeal::draw()? });
        self.publish_next_deal(Audience::All, post);
        Ok(())
    }

    /// Between rounds, sends the commitment and the entropy so far.
    pub(super) fn publish_next_deal(&self, audience: Audience, post: &mut Post<'_>) {
        let is_due = !self.view.playing && self.room.wire.carries_proof();
        let Some(deal) = self.next_deal.as_ref().filter(|_| is_due) else { return };
        let commitment = deal.promise().commitment.0;
        let added = deal
            .entropy
            .iter()
            .map(|it| Notice::Entropy { chair: it.chair, entropy: it.entropy.0 });
        let seen = self.seen(Viewer::Public);
        for notice in
            [Notice::Commitment { round_id: deal.round_id, commitment }].into_iter().chain(added)
        {
            self.people
                .send(audience, post, |out| self.room.wire.write_notice(&notice, &seen, out));
        }
    }

    #[inline(never)]
    pub(super) fn add_entropy(
        &mut self,
        chair: Chair,
        round_id: [u8; 16],
        entropy: [u8; 16],
        post: &mut Post<'_>,
    ) -> Result<()> {
        let is_next = |deal: &&mut NextDeal| !self.view.playing && deal.round_id == round_id;
        let deal = self.next_deal.as_mut().filter(is_next);
        let deal = deal.ok_or_else(|| Error::refused("that round is not the next to be dealt"))?;
        require(!deal.adders.contains(chair), "this seat has added its entropy")?;
        deal.adders.insert(chair);
        // A newcomer's takes the place of the last sitter's, which keeps a record's size bounded.
        let added = Added { chair, entropy: Hex(entropy) };
        match deal.entropy.binary_search_by_key(&chair, |it| it.chair) {
            Ok(index) => deal.entropy[index] = added,
            Err(index) => deal.entropy.insert(index, added),
        }
        self.broadcast(&Notice::Entropy { chair, entropy }, post);
        Ok(())
    }

    /// After a round: its seed, if the room shows that, and the next commitment.
    pub(super) fn publish_proof(&self, post: &mut Post<'_>) {
        if self.room.rules.table.reveal_seed {
            let (round_id, seed) = (self.view.round_id, self.journal.seed.0);
            self.broadcast(&Notice::Reveal { round_id, seed }, post);
        }
        self.publish_next_deal(Audience::All, post);
    }
}
