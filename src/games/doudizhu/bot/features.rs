//! What the nets are told. A feature is one choice from a block of choices, and has the number of
//! its row of weights. Any change here calls for training from nothing.

use super::super::{Play, PlayKind, Ranks, SEATS};
use super::position::{Move, Position, Sight, Trick, after, higher_bodies};
use super::split::{Split, Splitter, bombs_in, exactly};
use crate::List;
use crate::cards::climbing::RankSet;

const RANKS: usize = 15;
const COUNTS: usize = 21;
/// Types of play, whatever their kickers.
const FAMILIES: usize = 8;

#[derive(Clone, Default)]
pub(super) struct Features {
    pub rows: List<u16, 160>,
    /// The first row of the next block.
    pub next_block: usize,
}

impl Features {
    /// Empties the list, for the blocks that follow those of `earlier`.
    pub fn restart_after(&mut self, earlier: &Self) {
        self.rows.clear();
        self.next_block = earlier.next_block;
    }

    /// Opens a block of `size` rows, and gives its first.
    fn block(&mut self, size: usize) -> usize {
        self.next_block += size;
        self.next_block - size
    }

    fn push(&mut self, row: usize) {
        self.rows.push(row as u16);
    }

    /// A block with a side for each value, which counts as the side's last if it is past that.
    #[inline(always)]
    fn choose_if<const N: usize>(&mut self, applies: bool, sides: [(usize, usize); N]) {
        let start = self.block(sides.iter().map(|side| side.1).product());
        if applies {
            self.push(start + place(sides));
        }
    }

    #[inline(always)]
    fn choose<const N: usize>(&mut self, sides: [(usize, usize); N]) {
        self.choose_if(true, sides);
    }

    fn cards(&mut self, cards: Ranks) {
        let start = self.block(RANKS * 4);
        for rank in cards.at_least(1).iter() {
            self.push(start + usize::from(rank * 4 + cards.count(rank) - 1));
        }
    }

    /// A hand's cards and its split. `threat` tells, as a number below `threats`, how many higher
    /// plays of a type are out.
    #[inline(always)]
    fn hand(&mut self, split: &Split, threats: usize, threat: impl Fn(Play) -> usize) {
        self.cards(split.hand);
        let mut losers = 0;
        let sets = self.block(4 * threats);
        let kinds = [PlayKind::Single, PlayKind::Pair, PlayKind::Trio, PlayKind::Bomb];
        for (width, kind) in kinds.into_iter().enumerate() {
            for rank in exactly(split.sets, width as u8 + 1).iter() {
                let threat = threat(Play { kind, length: 1, rank });
                self.push(sets + width * threats + threat);
                losers += usize::from(threat > 0 && kind != PlayKind::Bomb);
            }
        }
        let (chains, ends) = (self.block(2 * threats), self.block(2 * RANKS));
        for chain in split.chains {
            let (width, threat) = (usize::from(chain.width() - 1), threat(chain.play));
            self.push(chains + width * threats + threat);
            self.push(ends + width * RANKS + usize::from(chain.play.rank + chain.play.length));
            losers += usize::from(threat > 0);
        }
        let (trios, has_rocket) = (exactly(split.sets, 3), split.hand.contains(Ranks::ROCKET));
        self.choose([(trios.len().into(), 3), (trios.chain_starts(2).len().into(), 2)]);
        self.choose([(bombs_in(split.hand).into(), 5), (has_rocket.into(), 2)]);
        self.choose([(split.plays(), 11)]);
        self.choose([(losers.saturating_sub(trios.len().into()), 10)]);
        self.choose([((split.worth + 900).max(0) as usize / 70, 24)]);
        self.choose([(split.hand.len(), COUNTS)]);
    }

    fn sweeps(&mut self, trick: &Trick) {
        self.choose([(trick.landlords_plays.into(), 3), (trick.have_peasants_played.into(), 2)]);
    }

    fn play(&mut self, play: Option<Play>) {
        let Play { kind, length, rank } = play.unwrap_or_default();
        self.choose_if(play.is_some(), [(family(kind), FAMILIES), (rank.into(), RANKS)]);
        self.choose_if(play.is_some(), [(kind as usize, 14)]);
        self.choose_if(length > 1, [(length.into(), 9)]);
    }

    /// A position with every hand face up.
    pub fn of_position(position: &Position, splitter: &mut Splitter) -> Self {
        let (Position { trick, hands }, mut features) = (position, Self::default());
        for seat in 0..SEATS {
            let split = splitter.split(hands[seat]);
            let [next, last] = [hands[after(seat)], hands[after(after(seat))]];
            let higher = |cards, play| usize::from(higher_bodies(cards, play).len()).min(4);
            features.hand(&split, 25, |play| 5 * higher(next, play) + higher(last, play));
            let play = trick.to_beat.unwrap_or_default();
            let is_asked = trick.to_beat.is_some() && seat != trick.holder;
            let family = (family(play.kind), 4);
            let answers = (higher(split.hand, play), 3);
            features.choose_if(is_asked, [family, answers, (ready_answers(&split, play), 4)]);
            let goes_out = trick.going_out(split.hand).is_some();
            features.choose_if(goes_out, [((seat == trick.turn).into(), 2)]);
        }
        features.play(trick.to_beat);
        features.sweeps(trick);
        features
    }

    /// What is the same for all of a seat's moves.
    pub fn of_sight(sight: &Sight) -> Self {
        let (Sight { trick, unseen, counts, .. }, mut features) = (sight, Self::default());
        features.cards(*unseen);
        for other in [after(trick.turn), after(after(trick.turn))] {
            features.choose([(trick.turn, SEATS), (counts[other], COUNTS)]);
        }
        features.play(trick.to_beat);
        let higher = higher_bodies(*unseen, trick.to_beat.unwrap_or_default()).len();
        features.choose_if(trick.to_beat.is_some(), [(higher.into(), 8)]);
        features.sweeps(trick);
        features
    }

    /// Adds a move and the hand that it leaves. `before` is the split of the whole hand.
    pub fn add_move(&mut self, sight: &Sight, chosen: Move, before: &Split, rest: &Split) {
        let (turn, size) = (sight.trick.turn, chosen.ranks().len());
        let higher = |play| usize::from(higher_bodies(sight.unseen, play).len());
        self.hand(rest, 11, |play| higher(play).min(10));
        let (is_play, play) = match chosen {
            Move::Pass => (false, Play::default()),
            Move::Play(group) => (true, group.play),
        };
        let (kind, rank) = (family(play.kind), usize::from(play.rank));
        self.choose_if(!is_play, [(sight.trick.situation(), SEATS * SEATS)]);
        self.choose_if(is_play, [(turn, SEATS), (kind, 4), (rank, RANKS)]);
        self.choose_if(is_play, [(play.kind as usize, 14)]);
        self.choose_if(is_play, [(size, 11)]);
        self.choose_if(is_play, [(kind, FAMILIES), (higher(play), 8)]);
        let retakes = higher_bodies(rest.hand, play);
        let best_retake = retakes.iter().last().map(|rank| higher(Play { rank, ..play }));
        self.choose_if(is_play, [(kind, 4), (best_retake.map_or(0, |higher| 1 + higher), 5)]);
        self.choose_if(is_play, [(kind, 3), (ready_answers(rest, Play { rank: 0, ..play }), 5)]);
        self.choose([((before.plays() + 1 - rest.plays().min(before.plays() + 1)), 4)]);
        self.choose([((rest.worth - before.worth + 400).max(0) as usize / 40, 16)]);
        for other in [after(turn), after(after(turn))] {
            let spare = (sight.counts[other] + 1).saturating_sub(size);
            self.choose_if(is_play && spare < 4, [(turn, SEATS), (spare, 4)]);
        }
    }
}

/// Counts through the sides as through the digits of a number.
#[inline(always)]
pub(super) fn place<const N: usize>(sides: [(usize, usize); N]) -> usize {
    sides.iter().fold(0, |place, &(value, size)| place * size + value.min(size - 1))
}

pub(super) fn family(kind: PlayKind) -> usize {
    use PlayKind::*;
    match kind {
        Single => 0,
        Pair => 1,
        Trio | TrioSingle | TrioPair => 2,
        Straight => 3,
        PairChain => 4,
        Plane | PlaneSingles | PlanePairs => 5,
        FourSingles | FourPairs => 6,
        Bomb | Rocket => 7,
    }
}

/// How many parts of a split top `play` as they are.
fn ready_answers(split: &Split, play: Play) -> usize {
    match family(play.kind) as u8 {
        width @ 0..=2 => (exactly(split.sets, width + 1) & RankSet::above(play.rank)).len().into(),
        _ => split.chains.iter().filter(|chain| chain.play.beats(play)).count(),
    }
}
