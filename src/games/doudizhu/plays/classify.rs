//! What some cards make. In each kicker set they make one play at most.

use super::{MIN_PAIR_CHAIN, MIN_PLANE, MIN_STRAIGHT, ROCKET, Ranks};
use crate::cards::climbing::RankSet;
use crate::games::doudizhu::{Kickers, MAX_CARDS, Play, PlayKind};

impl Kickers {
    /// The play that exactly these cards make, if any.
    #[inline(always)]
    pub fn classify(self, cards: Ranks) -> Option<Play> {
        const ALIKE: [PlayKind; 4] =
            [PlayKind::Single, PlayKind::Pair, PlayKind::Trio, PlayKind::Bomb];
        // Most plays are of one rank, and a table tells those apart without a branch.
        match cards.only_rank() {
            Some((rank, count)) => Some(Play { kind: ALIKE[count - 1], length: 1, rank }),
            None => self.classify_mixed(cards),
        }
    }

    /// For cards of several ranks, or none.
    #[inline(never)]
    fn classify_mixed(self, cards: Ranks) -> Option<Play> {
        let size = cards.len();
        if size > MAX_CARDS {
            return None;
        }
        let [held, pairs, trios, fours] = [1, 2, 3, 4].map(|count| cards.at_least(count));
        let (kind, body) = if !fours.is_empty() {
            (self.four_kind(cards, fours)?, fours)
        } else if !trios.is_empty() {
            self.trio_kind(cards, trios)?
        } else if cards == Ranks::ROCKET {
            return Some(ROCKET);
        } else {
            let kind = match held.len() {
                MIN_STRAIGHT.. if pairs.is_empty() && held.is_chain() => PlayKind::Straight,
                MIN_PAIR_CHAIN.. if pairs == held && held.is_chain() => PlayKind::PairChain,
                _ => return None,
            };
            (kind, held)
        };
        Some(Play { kind, length: body.len(), rank: body.lowest() })
    }

    fn four_kind(self, cards: Ranks, fours: RankSet) -> Option<PlayKind> {
        let kickers = cards - Ranks::each(fours, 4);
        match (fours.len(), kickers.len(), kickers.at_least(2).len()) {
            (1, 2, 0) if self.allows_jokers_in(kickers) => Some(PlayKind::FourSingles),
            (1, 2, 1) if self.allows_four_with_one_pair() => Some(PlayKind::FourSingles),
            (1, 4, 2) => Some(PlayKind::FourPairs),
            _ => None,
        }
    }

    /// The type and body of cards of several ranks that have a trio and no four.
    fn trio_kind(self, cards: Ranks, trios: RankSet) -> Option<(PlayKind, RankSet)> {
        let (body, [with_singles, with_pairs]) = if trios.len() < MIN_PLANE {
            (trios, [PlayKind::TrioSingle, PlayKind::TrioPair])
        } else {
            // A trio with no neighbour can only be wings.
            let body = trios & trios.neighbours();
            if !body.is_chain() || (body != trios && !self.allows_trio_as_wings()) {
                return None;
            }
            (body, [PlayKind::PlaneSingles, PlayKind::PlanePairs])
        };
        let wings = cards - Ranks::each(body, 3);
        let pairs = wings.at_least(2);
        let kind = if wings.is_empty() {
            PlayKind::Plane
        } else if wings.len() == usize::from(body.len()) && self.allows_jokers_in(wings) {
            with_singles
        } else if pairs.len() == body.len() && wings == Ranks::each(pairs, 2) {
            with_pairs
        } else {
            return None;
        };
        Some((kind, body))
    }

    pub(super) fn allows_jokers_in(self, kickers: Ranks) -> bool {
        self.allows_both_jokers() || !kickers.contains(Ranks::ROCKET)
    }
}
