//! What a seat's bid, plays and passes say of its hand. People seldom break up a set, shed their
//! low cards first, and do not let an opponent's last cards go by if they can stop them.

use super::super::{BID_PASS, CardSet, Play, Ranks, SEATS, View};
use super::features::{family, place};
use super::position::{LANDLORD, are_allies};
use crate::{Chair, List};

pub(super) const FILE: &[u8] = include_bytes!("weights/habits.bin");
pub(super) const HABITS: Habits = Habits(FILE.as_chunks().0);

/// A weight is the log of some odds, in this many parts of a bit.
pub(super) const PARTS_OF_BIT: i32 = 64;
const RANKS: usize = 15;
/// Where each kind of clue begins, and where the last ends.
const BY_CARDS_PLAYED: usize = 0;
const BY_BID: usize = BY_CARDS_PLAYED + SEATS * 9;
const BY_PASS: usize = BY_BID + 3 * 4 * 4 * 2;
const BY_LAST_PLAY: usize = BY_PASS + SEATS * 2 * 4 * 2 * 3;
#[cfg(test)]
pub(super) const WEIGHTS: usize = (BY_LAST_PLAY + SEATS * 4 * 2 * 3) * RANKS * 4;

/// For each clue and rank, what it adds to the odds on holding one to four cards of that rank.
#[derive(Clone, Copy)]
pub(super) struct Habits<'a>(pub &'a [[u8; 2]]);

impl Habits<'_> {
    /// The log of the odds on each count of each rank, against a count of none.
    pub fn odds(&self, conduct: &Conduct) -> [[i32; 5]; RANKS] {
        let weight = |place: usize| i32::from(i16::from_le_bytes(self.0[place]));
        std::array::from_fn(|rank| {
            let clues = conduct.clues(rank as u8);
            std::array::from_fn(|held| match held {
                0 => 0,
                _ => clues.iter().map(|clue| weight(clue + held - 1)).sum(),
            })
        })
    }
}

/// What everyone has seen one seat do. A view keeps the passes of the latest trick only.
pub(super) struct Conduct {
    seat: usize,
    played: Ranks,
    bid: Option<usize>,
    /// Its play on the table; none if it has passed, or has yet to move.
    last_play: Option<Play>,
    has_passed: bool,
    /// The nearest play on the table before it, whether that was its partner's, and the cards
    /// that its player has left.
    faced: Option<(Play, bool, u8)>,
}

impl Conduct {
    pub fn of(view: &View, chair: Chair) -> Self {
        let landlord = view.landlord.map_or(0, Chair::index) % SEATS;
        let seat_of = |index: usize| (index + SEATS - landlord) % SEATS;
        let on_table = |index: usize| {
            view.variant.kickers.classify(CardSet::of(&view.on_table[index]).ranks())
        };
        let seat = seat_of(chair.index());
        let faced = [2, 1]
            .into_iter()
            .map(|step| (chair.index() + step) % SEATS)
            .find_map(|it| Some((on_table(it)?, are_allies(seat, seat_of(it)), view.counts[it])));
        let said = view.bids[chair];
        let bid = place([
            (view.variant.auction as usize, 3),
            (if said == BID_PASS { 0 } else { said.into() }, 4),
            (usize::from(view.bid) + usize::from(view.grabs), 4),
            ((seat == LANDLORD && view.landlord.is_some()).into(), 2),
        ]);
        Self {
            seat,
            played: CardSet::of(&view.played[chair]).ranks(),
            bid: (said != 0).then_some(bid),
            last_play: on_table(chair.index()),
            has_passed: view.passed.contains(chair),
            faced,
        }
    }

    /// The place of the first of four weights, for each clue that bears on a rank.
    pub fn clues(&self, rank: u8) -> List<usize, 4> {
        let (seat, mut clues) = ((self.seat, SEATS), List::<usize, 4>::default());
        // That a rank is untouched means more with each card that the seat plays.
        let wear = match self.played.count(rank) {
            0 => 3 + self.played.len().div_ceil(3),
            gone => usize::from(gone - 1).min(2),
        };
        let has_played = !self.played.is_empty();
        clues.extend(has_played.then(|| BY_CARDS_PLAYED + place([seat, (wear, 9)])));
        clues.extend(self.bid.map(|bid| BY_BID + bid));
        if let Some((play, is_partners, left)) = self.faced.filter(|_| self.has_passed) {
            let (kind, is_higher) = ((family(play.kind), 4), ((rank > play.rank).into(), 2));
            let calm = (usize::from(left > 2) + usize::from(left > 6), 3);
            clues.push(BY_PASS + place([seat, (is_partners.into(), 2), kind, is_higher, calm]));
        }
        if let Some(play) = self.last_play {
            let (kind, is_higher) = ((family(play.kind), 4), ((rank > play.rank).into(), 2));
            let topped = self.faced.filter(|(faced, ..)| play.beats(*faced));
            let would_do = topped.map_or(0, |(topped, ..)| 1 + usize::from(rank > topped.rank));
            clues.push(BY_LAST_PLAY + place([seat, kind, is_higher, (would_do, 3)]));
        }
        clues.iter().map(|clue| (clue * RANKS + usize::from(rank)) * 4).collect()
    }
}
