//! What cards make, what beats what, and every play that a hand holds. Suits never matter.

use tablesink::cards::climbing::{RankSet, Ranks};

const ACE: u8 = 11;
/// How many cards of each rank a chain has, and the fewest ranks in it.
pub const CHAINS: [(u8, u8); 3] = [(1, 5), (2, 2), (3, 2)];

/// A body of `width` cards of each of `length` ranks, from `rank` up. Each triple may bring `wing`
/// more cards: one, or a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Play {
    pub width: u8,
    pub length: u8,
    pub wing: u8,
    pub rank: u8,
}

impl Play {
    pub const fn bare(width: u8, length: u8, rank: u8) -> Self {
        Self { width, length, wing: 0, rank }
    }

    /// The play that exactly these cards make, if any.
    pub fn of(cards: Ranks) -> Option<Self> {
        // Beside a triple, four alike can only be wings.
        let exactly = |width| (width, cards.at_least(width) & !cards.at_least(width + 1));
        let bodies = [exactly(3), (4, cards.at_least(4)), exactly(2), exactly(1)];
        let (width, body) = bodies.into_iter().find(|(_, body)| !body.is_empty())?;
        let (length, wings) = (body.len(), cards - Ranks::each(body, width));
        let wing = match wings.len() as u8 {
            0 => 0,
            _ if width != 3 => return None,
            count if count == length => 1,
            count if count == 2 * length && wings.at_least(1) == wings.at_least(2) => 2,
            _ => return None,
        };
        let is_long_enough = CHAINS.iter().any(|&(it, fewest)| it == width && length >= fewest);
        let is_play = length == 1 || is_long_enough && body.is_chain();
        is_play.then_some(Self { width, length, wing, rank: body.lowest() })
    }

    pub fn is_bomb(self) -> bool {
        self.width == 4
    }

    pub fn size(self) -> u8 {
        self.length * (self.width + self.wing)
    }

    pub fn body(self) -> Ranks {
        Ranks::each(RankSet::run(self.rank, self.length), self.width)
    }

    pub fn beats(self, other: Self) -> bool {
        let is_same_shape = Self { rank: other.rank, ..self } == other;
        if is_same_shape { self.rank > other.rank } else { self.is_bomb() }
    }
}

/// Every play in `hand` that beats `to_beat`, or every lead if there is none to beat, each once.
pub fn plays_in(hand: Ranks, to_beat: Option<Play>) -> Vec<(Ranks, Play)> {
    let mut plays = Vec::new();
    for_each_body(hand, |bare| {
        for wing in 0..if bare.width == 3 { 3 } else { 1 } {
            let play = Play { wing, ..bare };
            if to_beat.is_none_or(|to_beat| play.beats(to_beat)) {
                add_with_wings(hand, play, &mut plays);
            }
        }
    });
    plays
}

/// Whether a seat that holds `hand` may pass on `to_beat`.
///
/// Whoever can beat a play must, but for two answers that the 荣耀 client overlooks, and so offers
/// only Pass: a bomb in a hand shorter than the play, and three or more pairs that end in aces.
pub fn may_pass(hand: Ranks, to_beat: Play) -> bool {
    let is_overlooked =
        |Play { width, length, rank, .. }| width == 2 && length >= 3 && rank + length - 1 == ACE;
    hand.len() < to_beat.size().into()
        || plays_in(hand, Some(to_beat)).into_iter().all(|(_, play)| is_overlooked(play))
}

/// Whether playing `cards` from `hand` is what 包赔 punishes, if the next seat goes out on it.
pub fn keeps_higher_single(hand: Ranks, cards: Ranks) -> bool {
    cards.len() == 1 && !(hand.at_least(1) & RankSet::above(cards.at_least(1).lowest())).is_empty()
}

fn for_each_body(hand: Ranks, mut visit: impl FnMut(Play)) {
    for width in 1..=4 {
        hand.at_least(width).iter().for_each(|rank| visit(Play::bare(width, 1, rank)));
    }
    for_each_chain(hand, visit);
}

pub fn for_each_chain(hand: Ranks, mut visit: impl FnMut(Play)) {
    for (width, fewest) in CHAINS {
        for (length, starts) in hand.at_least(width).chains(fewest) {
            starts.iter().for_each(|rank| visit(Play::bare(width, length, rank)));
        }
    }
}

fn add_with_wings(hand: Ranks, play: Play, plays: &mut Vec<(Ranks, Play)>) {
    let (body, rest) = (play.body(), hand - play.body());
    let wings = match play.wing {
        0 => return plays.push((body, play)),
        1 => rest,
        _ => Ranks::each(rest.at_least(2), 1) + Ranks::each(rest.at_least(4), 1),
    };
    wings.for_each_choice(play.length, Ranks::default(), &mut |chosen| {
        let cards = body + chosen.times(play.wing);
        // Not so with a wing of the body's rank, or three alike among the wings.
        if Play::of(cards) == Some(play) {
            plays.push((cards, play));
        }
    });
}
