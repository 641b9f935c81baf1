//! What hands are worth, and how four cards split.

use super::{
    Hand, HandKind, HeavenKingPlace, Ranking, RankingTable, Split, SupremePlace, Tile, Verdict,
};
use crate::cards::Card;
use crate::{Error, Result};

/// The three ways to make two hands of four cards, as positions.
pub(super) const PAIRINGS: [[[usize; 2]; 2]; 3] =
    [[[0, 1], [2, 3]], [[0, 2], [1, 3]], [[0, 3], [1, 2]]];

/// Each count of points has room for every rank of tile.
const STRENGTHS_PER_POINT: u8 = 16;
/// Above 9 points, the named hands follow in the order of [`HandKind`].
const NAMED_HANDS: u8 = 10 * STRENGTHS_PER_POINT;
const PAIRS: u8 = NAMED_HANDS + HandKind::Pair as u8;

impl Ranking {
    /// Judges two cards. They must be different cards of the deck.
    pub fn hand(&self, mut cards: [Card; 2]) -> Result<Hand> {
        if cards[0] == cards[1] {
            return Err(Error::refusal("not_held", format!("{} is named twice", cards[0])));
        }
        let mut tiles = [self.tile(cards[0])?, self.tile(cards[1])?];
        if (tiles[1], cards[1]) < (tiles[0], cards[0]) {
            tiles.reverse();
            cards.reverse();
        }
        Ok(Hand { cards, ..self.judge(tiles[0], tiles[1]) })
    }

    /// The three splits of four different cards of the deck, the best one first.
    pub fn splits(&self, cards: [Card; 4]) -> Result<[Split; 3]> {
        let mut splits = [Split::default(); 3];
        for (split, pairing) in splits.iter_mut().zip(PAIRINGS) {
            let [one, other] = pairing.map(|positions| self.hand(positions.map(|at| cards[at])));
            *split = Split::sorted(one?, other?);
        }
        splits.sort_unstable_by_key(|Split { front, back }| {
            std::cmp::Reverse((back.strength, front.strength, back.cards))
        });
        Ok(splits)
    }

    /// The split with the strongest back hand, then the strongest front hand.
    pub fn best_split(&self, cards: [Card; 4]) -> Result<Split> {
        Ok(self.splits(cards)?[0])
    }

    fn tile(&self, card: Card) -> Result<Tile> {
        Tile::of(card, self.long_colour).ok_or_else(|| {
            Error::refusal("not_held", format!("{card} is not one of the game's 32 cards"))
        })
    }

    /// The hand that two tiles make, without its cards.
    pub(super) fn judge(&self, one: Tile, other: Tile) -> Hand {
        let (high, low) = (one.min(other), one.max(other));
        let points = self.points(high, low);
        let plain = if points == 0 { HandKind::Zero } else { HandKind::Points };
        let kind = self.named_kind(high, low).unwrap_or(plain);
        let strength = self.strength(kind, high, points);
        Hand { cards: [Card::HIDDEN; 2], kind, tile: high, points, strength }
    }

    fn points(&self, high: Tile, low: Tile) -> u8 {
        let with = |pips: u8| (high.pips() + pips) % 10;
        let is_wild = self.table == RankingTable::Classic && low >= Tile::MixedSix;
        if is_wild && high < Tile::MixedSix { with(3).max(with(6)) } else { with(low.pips()) }
    }

    fn named_kind(&self, high: Tile, low: Tile) -> Option<HandKind> {
        Some(match (high, low.pips()) {
            _ if high == low => HandKind::Pair,
            (Tile::MixedSix, _) => HandKind::Supreme,
            (Tile::Heaven, 9) if self.heaven_king != HeavenKingPlace::Off => HandKind::HeavenKing,
            (Tile::Earth, 9) if self.table == RankingTable::Classic => HandKind::EarthKing,
            (Tile::Heaven, 8) => HandKind::HeavenGong,
            (Tile::Earth, 8) => HandKind::EarthGong,
            (Tile::Heaven, 7) if self.high_nines => HandKind::HeavenHighNine,
            (Tile::Earth, 7) if self.high_nines => HandKind::EarthHighNine,
            _ => return None,
        })
    }

    fn strength(&self, kind: HandKind, high: Tile, points: u8) -> u8 {
        // Pairs are two apart, so that a variant can put a hand just below one.
        let pair = |tile: Tile| PAIRS + 2 * self.rank(tile);
        match kind {
            HandKind::Zero => 0,
            HandKind::Points => points * STRENGTHS_PER_POINT + self.rank(high),
            HandKind::Pair => pair(high),
            HandKind::Supreme => match self.supreme {
                SupremePlace::Top => pair(Tile::Heaven) + 1,
                SupremePlace::BelowEarthPair => pair(Tile::Earth) - 1,
            },
            HandKind::HeavenKing if self.heaven_king == HeavenKingPlace::BelowHeavenPair => {
                pair(Tile::Heaven) - 1
            }
            named => NAMED_HANDS + named as u8,
        }
    }

    /// From 15 for 天 downwards.
    fn rank(&self, tile: Tile) -> u8 {
        let ranked_as = match self.table {
            RankingTable::Zhejiang => tile.head_of_class(),
            RankingTable::Classic => tile,
        };
        (Tile::MixedSix as u8).saturating_sub(ranked_as as u8)
    }
}

impl Split {
    /// Two hands with the weaker in front. The order given never matters.
    pub fn sorted(one: Hand, other: Hand) -> Self {
        if (one.strength, one.cards) <= (other.strength, other.cards) {
            Self { front: one, back: other }
        } else {
            Self { front: other, back: one }
        }
    }

    /// How a player with this split does. An equal hand goes to the banker.
    pub fn against(&self, banker: &Split) -> Verdict {
        let front_wins = self.front.strength > banker.front.strength;
        let back_wins = self.back.strength > banker.back.strength;
        match (front_wins, back_wins) {
            (true, true) => Verdict::Win,
            (false, false) => Verdict::Lose,
            _ => Verdict::Push,
        }
    }
}
