//! Every play that a hand holds, each once, without allocating.

use super::{MIN_PAIR_CHAIN, MIN_PLANE, MIN_STRAIGHT, ROCKET, Ranks};
use crate::cards::climbing::RankSet;
use crate::games::doudizhu::{Kickers, MAX_CARDS, Play, PlayKind};

impl Kickers {
    /// Visits every play in `hand` that beats `to_beat`, or every lead if there is none to beat.
    /// A pass is not a play. The order is fixed but means nothing; [`Kickers::hints`] sorts.
    pub fn for_each_play(self, hand: Ranks, to_beat: Option<Play>, visit: impl FnMut(Ranks, Play)) {
        let [held, pairs, trios, fours] = [1, 2, 3, 4].map(|count| hand.at_least(count));
        let mut lister = Lister { kickers: self, held, pairs, trios, fours, visit };
        match to_beat {
            None => lister.leads(),
            Some(Play { kind: PlayKind::Rocket, .. }) => return,
            Some(Play { kind, length, rank }) => {
                lister.followers(kind, length, RankSet::above(rank));
                if kind != PlayKind::Bomb {
                    lister.bare(PlayKind::Bomb, 4, 1, fours);
                }
            }
        }
        if hand.contains(Ranks::ROCKET) {
            (lister.visit)(Ranks::ROCKET, ROCKET);
        }
    }
}

/// A hand, as the ranks of which it has at least one, two, three and four cards.
struct Lister<Visit> {
    kickers: Kickers,
    held: RankSet,
    pairs: RankSet,
    trios: RankSet,
    fours: RankSet,
    visit: Visit,
}

impl<Visit: FnMut(Ranks, Play)> Lister<Visit> {
    fn leads(&mut self) {
        self.bare(PlayKind::Single, 1, 1, self.held);
        self.bare(PlayKind::Pair, 2, 1, self.pairs);
        self.bare(PlayKind::Trio, 3, 1, self.trios);
        self.with_singles(PlayKind::TrioSingle, 1, self.trios);
        self.with_pairs(PlayKind::TrioPair, 1, self.trios);
        for (length, starts) in self.held.chains(MIN_STRAIGHT) {
            self.bare(PlayKind::Straight, 1, length, starts);
        }
        for (length, starts) in self.pairs.chains(MIN_PAIR_CHAIN) {
            self.bare(PlayKind::PairChain, 2, length, starts);
        }
        for (length, starts) in self.trios.chains(MIN_PLANE) {
            self.bare(PlayKind::Plane, 3, length, starts);
            self.with_singles(PlayKind::PlaneSingles, length, starts);
            self.with_pairs(PlayKind::PlanePairs, length, starts);
        }
        self.with_singles(PlayKind::FourSingles, 1, self.fours);
        self.with_pairs(PlayKind::FourPairs, 1, self.fours);
        self.bare(PlayKind::Bomb, 4, 1, self.fours);
    }

    /// The plays of one type and length whose rank is among `higher`.
    fn followers(&mut self, kind: PlayKind, length: u8, higher: RankSet) {
        let Self { held, pairs, trios, fours, .. } = *self;
        let starts = |ranks: RankSet| ranks.chain_starts(length) & higher;
        match (kind, length) {
            (PlayKind::Single, 1) => self.bare(kind, 1, 1, held & higher),
            (PlayKind::Pair, 1) => self.bare(kind, 2, 1, pairs & higher),
            (PlayKind::Trio, 1) => self.bare(kind, 3, 1, trios & higher),
            (PlayKind::Bomb, 1) => self.bare(kind, 4, 1, fours & higher),
            (PlayKind::TrioSingle, 1) => self.with_singles(kind, 1, trios & higher),
            (PlayKind::TrioPair, 1) => self.with_pairs(kind, 1, trios & higher),
            (PlayKind::FourSingles, 1) => self.with_singles(kind, 1, fours & higher),
            (PlayKind::FourPairs, 1) => self.with_pairs(kind, 1, fours & higher),
            (PlayKind::Straight, MIN_STRAIGHT..) => self.bare(kind, 1, length, starts(held)),
            (PlayKind::PairChain, MIN_PAIR_CHAIN..) => self.bare(kind, 2, length, starts(pairs)),
            (PlayKind::Plane, MIN_PLANE..) => self.bare(kind, 3, length, starts(trios)),
            (PlayKind::PlaneSingles, MIN_PLANE..) => self.with_singles(kind, length, starts(trios)),
            (PlayKind::PlanePairs, MIN_PLANE..) => self.with_pairs(kind, length, starts(trios)),
            // No cards make such a play, but a client may be told of one.
            _ => {}
        }
    }

    /// Plays of `width` cards of each of `length` ranks, one for each lowest rank in `starts`.
    fn bare(&mut self, kind: PlayKind, width: u8, length: u8, starts: RankSet) {
        if usize::from(width) * usize::from(length) <= MAX_CARDS {
            for rank in starts.iter() {
                let cards = Ranks::each(RankSet::run(rank, length), width);
                (self.visit)(cards, Play { kind, length, rank });
            }
        }
    }

    fn with_singles(&mut self, kind: PlayKind, length: u8, starts: RankSet) {
        let Self { kickers, held, pairs, trios, .. } = *self;
        let (width, wanted) = if kind == PlayKind::FourSingles { (4, 2) } else { (3, length) };
        if 4 * usize::from(length) > MAX_CARDS {
            return;
        }
        for rank in starts.iter() {
            let body = RankSet::run(rank, length);
            let mut spare = Ranks::each(held & !body, 1);
            if kind != PlayKind::FourSingles || kickers.allows_four_with_one_pair() {
                spare = spare + Ranks::each(pairs & !body, 1);
            }
            if kickers.allows_trio_as_wings() {
                spare = spare + Ranks::each(trios & !body & !body.neighbours(), 1);
            }
            spare.for_each_choice(wanted, Ranks::default(), &mut |singles| {
                if kickers.allows_jokers_in(singles) {
                    (self.visit)(Ranks::each(body, width) + singles, Play { kind, length, rank });
                }
            });
        }
    }

    fn with_pairs(&mut self, kind: PlayKind, length: u8, starts: RankSet) {
        let (width, wanted) = if kind == PlayKind::FourPairs { (4, 2) } else { (3, length) };
        if 5 * usize::from(length) > MAX_CARDS {
            return;
        }
        for rank in starts.iter() {
            let body = RankSet::run(rank, length);
            let spare = Ranks::each(self.pairs & !body, 1);
            spare.for_each_choice(wanted, Ranks::default(), &mut |halves| {
                let cards = Ranks::each(body, width) + halves.times(2);
                (self.visit)(cards, Play { kind, length, rank });
            });
        }
    }
}
