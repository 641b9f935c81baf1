//! A round without its suits: as one seat sees it, and with every hand face up.

use super::super::{CardSet, Kickers, Phase, Play, PlayKind, Ranks, SEATS, View};
use crate::Chair;
use crate::cards::DECK_54;
use crate::cards::climbing::RankSet;

/// Seats are counted from the landlord, in the order of play.
pub(super) const LANDLORD: usize = 0;

pub(super) fn are_allies(seat: usize, other: usize) -> bool {
    (seat == LANDLORD) == (other == LANDLORD)
}

pub(super) fn after(seat: usize) -> usize {
    (seat + 1) % SEATS
}

pub(super) fn other_peasant(seat: usize) -> usize {
    if seat == 1 { 2 } else { 1 }
}

/// Cards that are played together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Group {
    pub ranks: Ranks,
    pub play: Play,
}

impl Group {
    /// A play without kickers.
    pub fn bare(width: u8, rank: u8, length: u8) -> Self {
        let kind = match (width, length) {
            (1, 1) => PlayKind::Single,
            (2, 1) => PlayKind::Pair,
            (3, 1) => PlayKind::Trio,
            (1, _) => PlayKind::Straight,
            (2, _) => PlayKind::PairChain,
            (3, _) => PlayKind::Plane,
            _ => PlayKind::Bomb,
        };
        Self {
            ranks: Ranks::each(RankSet::run(rank, length), width),
            play: Play { kind, length, rank },
        }
    }

    pub fn is_bomb(self) -> bool {
        self.play.is_bomb()
    }

    /// How many cards of each rank its body has.
    pub fn width(self) -> u8 {
        self.ranks.count(self.play.rank)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Move {
    Pass,
    Play(Group),
}

/// What everyone knows of the trick.
#[derive(Clone, Copy)]
pub(super) struct Trick {
    pub kickers: Kickers,
    pub turn: usize,
    pub to_beat: Option<Play>,
    /// The seat that played `to_beat`.
    pub holder: usize,
}

impl Trick {
    pub fn for_each_play(&self, hand: Ranks, mut visit: impl FnMut(Group)) {
        self.kickers.for_each_play(hand, self.to_beat, |ranks, play| visit(Group { ranks, play }));
    }

    /// All of `hand` as one play, if that is open.
    pub fn going_out(&self, hand: Ranks) -> Option<Group> {
        let play = self.kickers.classify(hand)?;
        self.to_beat.is_none_or(|it| play.beats(it)).then_some(Group { ranks: hand, play })
    }

    pub fn is_held_by_partner(&self) -> bool {
        self.to_beat.is_some() && are_allies(self.turn, self.holder)
    }
}

/// What the seat to move knows.
#[derive(Clone, Copy)]
pub(super) struct Sight {
    pub trick: Trick,
    pub hand: Ranks,
    /// The cards that the other two may hold. It has too many if some history was missed.
    pub unseen: Ranks,
    pub counts: [usize; SEATS],
}

impl Sight {
    pub fn of(view: &View) -> Option<Self> {
        let landlord = view.landlord.filter(|_| view.phase == Phase::Playing)?.index();
        let seat = |chair: Chair| (chair.index() + SEATS - landlord % SEATS) % SEATS;
        let turn = seat(view.seat.filter(|_| !view.hand.is_empty())?);
        let seen = view.played.iter().chain(&view.on_table).chain([&view.hand]);
        let unseen = seen.fold(CardSet::of(&DECK_54), |unseen, seen| unseen - CardSet::of(seen));
        Some(Self {
            trick: Trick {
                kickers: view.variant.kickers,
                turn,
                to_beat: view.to_beat,
                holder: view.last_player.map_or(turn, seat),
            },
            hand: Ranks::from_cards(&view.hand),
            unseen: unseen.ranks(),
            counts: std::array::from_fn(|seat| view.counts[(landlord + seat) % SEATS].into()),
        })
    }

    /// How many cards each opponent holds; the landlord's twice over, for a peasant.
    pub fn enemy_counts(&self) -> [usize; 2] {
        match self.trick.turn {
            LANDLORD => [self.counts[1], self.counts[2]],
            _ => [self.counts[LANDLORD]; 2],
        }
    }

    pub fn partners_count(&self) -> Option<usize> {
        (self.trick.turn != LANDLORD).then(|| self.counts[other_peasant(self.trick.turn)])
    }

    /// Whether an opponent may hold a higher play of the same type.
    #[inline(always)]
    pub fn may_be_topped(&self, group: Group) -> bool {
        let Play { length, rank, .. } = group.play;
        let sets = self.unseen.at_least(group.width()) & RankSet::above(rank);
        let starts = if length == 1 { sets } else { sets.chain_starts(length) };
        let [one, other] = self.enemy_counts();
        !starts.is_empty() & (one.max(other) >= group.ranks.len()) & !group.is_bomb()
    }
}

/// One guess at the whole round.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub trick: Trick,
    pub hands: [Ranks; SEATS],
}

impl Position {
    pub fn sight(&self) -> Sight {
        let turn = self.trick.turn;
        Sight {
            trick: self.trick,
            hand: self.hands[turn],
            unseen: self.hands[after(turn)] + self.hands[after(after(turn))],
            counts: self.hands.map(Ranks::len),
        }
    }

    pub fn after(mut self, chosen: Move) -> Self {
        let trick = &mut self.trick;
        if let Move::Play(group) = chosen {
            self.hands[trick.turn] = self.hands[trick.turn] - group.ranks;
            (trick.to_beat, trick.holder) = (Some(group.play), trick.turn);
        }
        trick.turn = after(trick.turn);
        trick.to_beat = trick.to_beat.filter(|_| trick.turn != trick.holder);
        self
    }

    /// Whether the landlord has won, once the round is over.
    pub fn result(&self) -> Option<bool> {
        self.hands.iter().position(|hand| hand.is_empty()).map(|seat| seat == LANDLORD)
    }
}
