//! A round without its suits: as one seat sees it, and with every hand face up.

use super::super::{
    CardSet, DEALT_CARDS, Kickers, MAX_CARDS, Phase, Play, PlayKind, Ranks, SEATS, View,
};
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

/// The lowest ranks of the bodies in `cards` that are like that of `play`, and higher.
pub(super) fn higher_bodies(cards: Ranks, play: Play) -> RankSet {
    use PlayKind::*;
    let width = match play.kind {
        Single | Straight => 1,
        Pair | PairChain => 2,
        Trio | TrioSingle | TrioPair | Plane | PlaneSingles | PlanePairs => 3,
        FourSingles | FourPairs | Bomb | Rocket => 4,
    };
    let sets = cards.at_least(width) & RankSet::above(play.rank);
    if play.length > 1 { sets.chain_starts(play.length) } else { sets }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Move {
    #[default]
    Pass,
    Play(Group),
}

impl Move {
    pub fn is_bomb(self) -> bool {
        matches!(self, Self::Play(group) if group.is_bomb())
    }

    pub fn ranks(self) -> Ranks {
        match self {
            Self::Pass => Ranks::default(),
            Self::Play(group) => group.ranks,
        }
    }
}

/// What everyone knows of the trick, and of the sweeps that are still open.
#[derive(Clone, Copy)]
pub(super) struct Trick {
    pub kickers: Kickers,
    pub turn: usize,
    pub to_beat: Option<Play>,
    /// The seat that played `to_beat`.
    pub holder: usize,
    /// The plays of the landlord and of the peasants, as far as they matter to a sweep.
    pub landlords_plays: u8,
    pub have_peasants_played: bool,
}

impl Trick {
    pub fn opening(kickers: Kickers) -> Self {
        let (turn, holder) = (LANDLORD, LANDLORD);
        Self {
            kickers,
            turn,
            to_beat: None,
            holder,
            landlords_plays: 0,
            have_peasants_played: false,
        }
    }

    pub fn after(mut self, chosen: Move) -> Self {
        if let Move::Play(group) = chosen {
            (self.to_beat, self.holder) = (Some(group.play), self.turn);
            self.landlords_plays = (self.landlords_plays + u8::from(self.turn == LANDLORD)).min(2);
            self.have_peasants_played |= self.turn != LANDLORD;
        }
        self.turn = after(self.turn);
        self.to_beat = self.to_beat.filter(|_| self.turn != self.holder);
        self
    }

    /// Whether it is a sweep, if the last play emptied its hand.
    pub fn is_sweep(&self) -> bool {
        match self.holder {
            LANDLORD => !self.have_peasants_played,
            _ => self.landlords_plays == 1,
        }
    }

    /// One of nine numbers: the seat to move, and the seat that holds the trick or leads it.
    pub fn situation(&self) -> usize {
        SEATS * self.turn + if self.to_beat.is_some() { self.holder } else { self.turn }
    }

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

pub(super) fn unseen_by(view: &View) -> Ranks {
    let seen = view.played.iter().chain(&view.on_table).chain([&view.hand]);
    seen.fold(CardSet::of(&DECK_54), |unseen, seen| unseen - CardSet::of(seen)).ranks()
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
        let counts: [usize; SEATS] =
            std::array::from_fn(|seat| view.counts[(landlord + seat) % SEATS].into());
        // A stock scene has no count of plays, and the hands tell only whether there were any.
        let landlords_plays = match view.play_counts[landlord % SEATS] {
            0 if counts[LANDLORD] < MAX_CARDS => 2,
            plays => plays.min(2),
        };
        Some(Self {
            trick: Trick {
                kickers: view.variant.kickers,
                turn,
                to_beat: view.to_beat,
                holder: view.last_player.map_or(turn, seat),
                landlords_plays,
                have_peasants_played: counts[1..] != [DEALT_CARDS; 2],
            },
            hand: Ranks::from_cards(&view.hand),
            unseen: unseen_by(view),
            counts,
        })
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
        self.hands[self.trick.turn] = self.hands[self.trick.turn] - chosen.ranks();
        self.trick = self.trick.after(chosen);
        self
    }

    pub fn is_over(&self) -> bool {
        self.hands[self.trick.holder].is_empty()
    }
}
