//! What an opponent may hold, given one seat's cards, and what a split is worth against that.
//! All of it is counted in integers, so that every machine reaches the same move.

use super::ranking::PAIRINGS;
use super::{DECK, Ranking, Split, Tile};
use crate::cards::Card;

/// An edge is the expected gain at a showdown, in these parts of the stake. There is one for
/// each hand that an opponent may hold, so nothing is rounded while those are equally likely.
pub(super) const WHOLE_STAKE: i32 = 28 * 27 * 26 * 25 / 24;

/// Which side of the showdown a split is on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Player,
    Banker,
}

impl Role {
    pub(super) fn opposite(self) -> Self {
        match self {
            Self::Player => Self::Banker,
            Self::Banker => Self::Player,
        }
    }
}

/// The strengths of a front and a back hand.
#[derive(Clone, Copy)]
pub(super) struct Strengths([u8; 2]);

impl From<Split> for Strengths {
    fn from(split: Split) -> Self {
        Self([split.front.strength, split.back.strength])
    }
}

/// Four tiles that an opponent may hold.
pub(super) struct Holding {
    /// How many sets of four unseen cards are these tiles.
    pub(super) deals: i32,
    splits: [Strengths; 3],
}

impl Holding {
    /// Every holding among the 28 cards that are not `seen`. Counting tiles in place of cards
    /// gives the same odds from a sixth of the work.
    pub(super) fn all(ranking: &Ranking, seen: [Card; 4]) -> Vec<Self> {
        let mut unseen: Vec<Tile> = DECK
            .into_iter()
            .filter(|card| !seen.contains(card))
            .filter_map(|card| Tile::of(card, ranking.long_colour))
            .collect();
        unseen.sort_unstable();
        let copies: Vec<&[Tile]> = unseen.chunk_by(Tile::eq).collect();
        let mut strengths = [[0; Tile::COUNT]; Tile::COUNT];
        for (row, one) in strengths.iter_mut().zip(&copies) {
            for (strength, other) in row.iter_mut().zip(&copies) {
                *strength = ranking.judge(one[0], other[0]).strength;
            }
        }
        let mut holdings = Vec::with_capacity(4096);
        for_each_draw(&copies, &mut [0; 4], 0, 0, 1, &mut |drawn, deals| {
            let splits = PAIRINGS.map(|pairing| {
                let [one, other] = pairing.map(|[a, b]| strengths[drawn[a]][drawn[b]]);
                Strengths([one.min(other), one.max(other)])
            });
            holdings.push(Self { deals, splits });
        });
        holdings
    }

    /// The split that a timeout would make.
    pub(super) fn strongest_back(&self) -> Strengths {
        self.best_by(|_| 0)
    }

    /// The split that does best against `field`.
    pub(super) fn best_against(&self, field: &Field, role: Role) -> Strengths {
        self.best_by(|split| field.edge(split, role))
    }

    /// Of equals, the one with the strongest back, and then front.
    fn best_by(&self, worth: impl Fn(Strengths) -> i32) -> Strengths {
        let rank = |split: &Strengths| {
            i64::from(worth(*split)) << 16 | i64::from(u16::from_le_bytes(split.0))
        };
        self.splits.into_iter().max_by_key(rank).unwrap_or(self.splits[0])
    }
}

/// Fills `drawn[filled..]` with indices of `copies` from `first` on, in every way, and tells
/// `found` how many sets of cards each way stands for. No tile has more than two copies.
fn for_each_draw(
    copies: &[&[Tile]],
    drawn: &mut [usize; 4],
    filled: usize,
    first: usize,
    deals: i32,
    found: &mut impl FnMut(&[usize; 4], i32),
) {
    if filled == drawn.len() {
        return found(drawn, deals);
    }
    for index in first..copies.len() {
        let count = copies[index].len() as i32;
        drawn[filled] = index;
        for_each_draw(copies, drawn, filled + 1, index + 1, deals * count, found);
        if count == 2 && filled + 2 <= drawn.len() {
            drawn[filled + 1] = index;
            for_each_draw(copies, drawn, filled + 2, index + 1, deals, found);
        }
    }
}

/// The spread of an opponent's front and back hands.
pub(super) struct Field {
    /// For the front and the back, the share of hands that are weaker than each strength.
    weaker: [[i32; 257]; 2],
}

impl Field {
    /// The field of these splits, each with its weight.
    pub(super) fn new(splits: impl Iterator<Item = (Strengths, i32)>) -> Self {
        let mut weaker = [[0; 257]; 2];
        let mut total = 0;
        for (Strengths([front, back]), weight) in splits {
            weaker[0][usize::from(front) + 1] += weight;
            weaker[1][usize::from(back) + 1] += weight;
            total += weight;
        }
        for shares in &mut weaker {
            let mut so_far = 0;
            for share in shares {
                so_far += *share;
                *share = (i64::from(so_far) * i64::from(WHOLE_STAKE) / i64::from(total)) as i32;
            }
        }
        Self { weaker }
    }

    /// The edge of a split. A showdown pays the number of hands won less one, so the two hands'
    /// chances simply add, however they depend on each other.
    pub(super) fn edge(&self, Strengths([front, back]): Strengths, role: Role) -> i32 {
        let ties = usize::from(role == Role::Banker);
        self.weaker[0][usize::from(front) + ties] + self.weaker[1][usize::from(back) + ties]
            - WHOLE_STAKE
    }
}
