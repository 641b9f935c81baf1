//! Which clients may be out of step, among those that make their own move before it is accepted,
//! and may ignore the server's moves for their seat.
//!
//! A renewal makes such a client drop its table and take a scene. It answers with a hello, so a
//! move that comes before the hello was made on the old table, and one after it on the new.

use crate::table::ClientKind;
use crate::{Chair, ChairSet};
use serde::{Deserialize, Serialize};

/// A client draws a deal 0.3 s after it reads it, over any scene that it has taken meanwhile.
const WAKING_MS: u32 = 1000;

/// It is stored: a field may be added, with a default.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Doubts {
    /// The seats with such a client.
    fragile: ChairSet,
    /// Those of them whose host can renew it.
    renewable: ChairSet,
    /// Those known to have drawn the last deal before the cards were played. A phone that wakes
    /// later reads both at once, and miscounts the other hands.
    drew_deal: ChairSet,
    /// Those that have not answered their last renewal.
    unanswered: ChairSet,
    /// Those that need another.
    behind: ChairSet,
    /// Those that cannot be renewed, and whose move the server has made or refused.
    overruled: ChairSet,
    /// When those who are behind and have answered get theirs, in the round's time.
    due_ms: Option<u32>,
}

impl Doubts {
    pub(super) fn among(clients: impl Iterator<Item = (Chair, ClientKind)>) -> Self {
        let mut doubts = Self::default();
        for (chair, kind) in clients {
            doubts.fragile.set(chair, kind != ClientKind::Object);
            doubts.renewable.set(chair, kind == ClientKind::Renewable);
        }
        doubts
    }

    pub(super) fn is_empty(&self) -> bool {
        self.fragile.is_empty()
    }

    pub(super) fn is_fragile(&self, chair: Chair) -> bool {
        self.fragile.contains(chair)
    }

    pub(super) fn is_renewable(&self, chair: Chair) -> bool {
        self.renewable.contains(chair)
    }

    pub(super) fn is_unanswered(&self, chair: Chair) -> bool {
        self.unanswered.contains(chair)
    }

    pub(super) fn may_renew_for_deal(&self, chair: Chair) -> bool {
        (self.renewable - self.drew_deal).contains(chair)
    }

    pub(super) fn due_ms(&self) -> Option<u32> {
        self.due_ms
    }

    pub(super) fn note_deal(&mut self) {
        self.drew_deal = ChairSet::EMPTY;
    }

    /// The player's own move was taken. Tells whether to renew the client, which then needs no
    /// answer: its hand is right, so its moves stand.
    pub(super) fn note_own_move(&mut self, chair: Chair, is_play_under_way: bool) -> bool {
        let may_miscount = is_play_under_way && !self.drew_deal.contains(chair);
        if !may_miscount || self.is_renewable(chair) {
            self.drew_deal.insert(chair);
        }
        may_miscount && self.is_renewable(chair)
    }

    /// The server moves for the seat. Tells whether to renew the client: one that has yet to
    /// answer is asleep, and is renewed again when it wakes.
    pub(super) fn note_move_for(&mut self, chair: Chair) -> bool {
        self.behind.set(chair, self.is_renewable(chair));
        self.note_refusal(chair)
    }

    /// The player's move was refused. Tells whether to renew the client.
    pub(super) fn note_refusal(&mut self, chair: Chair) -> bool {
        if !self.is_renewable(chair) {
            self.overruled.set(chair, self.is_fragile(chair));
            return false;
        }
        if !self.drew_deal.contains(chair) {
            self.behind.insert(chair);
        }
        let renews = !self.unanswered.contains(chair);
        self.unanswered.insert(chair);
        renews
    }

    /// Tells whether the client that said hello is now in step.
    pub(super) fn note_hello(&mut self, chair: Chair, round_ms: u32) -> bool {
        self.unanswered.remove(chair);
        if self.behind.contains(chair) {
            self.due_ms = Some(round_ms.saturating_add(WAKING_MS));
            return false;
        }
        self.drew_deal.insert(chair);
        self.overruled.remove(chair);
        true
    }

    /// The client is gone, and the next starts from a scene.
    pub(super) fn note_drop(&mut self, chair: Chair) {
        self.unanswered.remove(chair);
        self.behind.remove(chair);
    }

    /// The clients that have woken, and are to be renewed now.
    pub(super) fn take_due(&mut self, round_ms: u32) -> ChairSet {
        if self.due_ms.take_if(|due_ms| *due_ms <= round_ms).is_none() {
            return ChairSet::EMPTY;
        }
        let woken = self.behind - self.unanswered;
        (self.behind, self.unanswered) = (self.behind - woken, self.unanswered | woken);
        woken
    }

    /// The clients to renew before a round's result.
    pub(super) fn to_renew_at_end(self) -> ChairSet {
        self.behind | (self.renewable - self.drew_deal)
    }

    /// The clients that would fail to show a result that has the other hands in it.
    pub(super) fn miscounting(self) -> ChairSet {
        self.overruled - self.drew_deal
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ANN: Chair = Chair::new(0);

    fn having_bid(kind: ClientKind) -> Doubts {
        let mut doubts = Doubts::among([(ANN, kind)].into_iter());
        assert!(!doubts.note_own_move(ANN, false));
        doubts
    }

    #[test]
    fn a_sleeper_is_renewed_once_and_again_a_second_after_it_wakes() {
        let mut doubts = having_bid(ClientKind::Renewable);
        assert_eq!([doubts.note_move_for(ANN), doubts.note_move_for(ANN)], [true, false]);
        assert!(!doubts.note_hello(ANN, 50_000));
        assert_eq!(doubts.take_due(50_999), ChairSet::EMPTY);
        assert_eq!(doubts.take_due(51_000), ChairSet::only(ANN));
        assert!(doubts.note_hello(ANN, 51_100));
        assert_eq!((doubts.due_ms(), doubts.to_renew_at_end()), (None, ChairSet::EMPTY));
    }

    #[test]
    fn a_move_made_for_a_waking_client_starts_the_wait_again() {
        let mut doubts = having_bid(ClientKind::Renewable);
        doubts.note_move_for(ANN);
        doubts.note_hello(ANN, 0);
        assert!(doubts.note_move_for(ANN));
        assert_eq!(doubts.take_due(1000), ChairSet::EMPTY);
        assert_eq!(doubts.to_renew_at_end(), ChairSet::only(ANN));
    }

    #[test]
    fn only_a_stock_client_that_was_overruled_before_it_drew_the_deal_miscounts() {
        for (kind, miscounts) in
            [(ClientKind::Stock, true), (ClientKind::Renewable, false), (ClientKind::Object, false)]
        {
            let mut doubts = having_bid(kind);
            doubts.note_move_for(ANN);
            assert_eq!(doubts.miscounting(), ChairSet::EMPTY);
            doubts.note_deal();
            assert_eq!(doubts.miscounting().contains(ANN), miscounts);
        }
    }
}
