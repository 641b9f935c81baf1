//! How events change a view. The server keeps its public view with the same code.

use super::{
    ALL_TILES, DEALT_TILES, Event, Finish, KINDS, Meld, MeldKind, Offer, Phase, SEATS, Seat, View,
};
use crate::cards::Tile;
use crate::majiang::{Hand, MAX_HAND};
use crate::{Chair, ChairSet};

impl MeldKind {
    /// How many tiles it takes from the hand.
    pub(super) fn taken(self) -> u8 {
        match self {
            Self::AddedKong => 1,
            Self::Pung => 2,
            Self::ClaimedKong => 3,
            Self::ConcealedKong => 4,
        }
    }

    /// How many tiles it has.
    pub fn size(self) -> u8 {
        if self == Self::Pung { 3 } else { 4 }
    }
}

impl Seat {
    pub(super) fn meld_of(&self, tile: Tile) -> Option<&Meld> {
        self.melds.iter().find(|meld| meld.tile == tile)
    }

    pub(super) fn meld_mut(&mut self, tile: Tile) -> Option<&mut Meld> {
        self.melds.iter_mut().find(|meld| meld.tile == tile)
    }
}

impl View {
    /// Takes in an event, which may have come from anywhere. After `None` the view is spoilt.
    pub(super) fn follow(&mut self, event: &Event) -> Option<()> {
        let is_turn = |chair: Chair| self.turn == Some(chair);
        let fits = match (self.phase, *event) {
            (Phase::Over, _) => false,
            (_, Event::Ended { .. }) | (Phase::Dealing, Event::Dealt { .. }) => true,
            (Phase::Discarding, Event::Discarded { chair, .. }) => is_turn(chair),
            (Phase::Claiming, Event::Drew { .. }) => true,
            (Phase::Claiming, Event::Offered { tile, .. }) => tile == self.open,
            (phase, Event::Melded { chair, tile, kind, .. }) => match kind {
                MeldKind::Pung | MeldKind::ClaimedKong => {
                    phase == Phase::Claiming && tile == self.open
                }
                _ => phase == Phase::Discarding && is_turn(chair),
            },
            _ => false,
        };
        fits.then_some(())?;
        self.record_public(event)?;
        self.record_own(event)
    }

    /// The part of an event that a spectator learns.
    #[inline(always)]
    pub(super) fn record_public(&mut self, event: &Event) -> Option<()> {
        match *event {
            Event::Dealt { banker, .. } => {
                for chair in self.players.iter() {
                    self.seats.get_mut(chair.index())?.count =
                        DEALT_TILES + u8::from(chair == banker);
                }
                self.wall = ALL_TILES - DEALT_TILES * self.players.len() as u8 - 1;
                self.banker = Some(banker);
                self.turn_to(Phase::Discarding, banker, Tile::HIDDEN);
            }
            Event::Discarded { chair, tile } => {
                let seat = self.seats.get_mut(chair.index())?;
                seat.count = seat.count.checked_sub(1)?;
                seat.discards.try_push(tile).is_none().then_some(())?;
                self.turn_to(Phase::Claiming, chair, tile);
            }
            Event::Drew { chair, is_replacement, .. } => {
                let seat = self.seats.get_mut(chair.index())?;
                seat.count = seat.count.checked_add(1)?;
                if is_replacement {
                    seat.meld_mut(self.open)?.counts = true;
                }
                self.wall = self.wall.checked_sub(1)?;
                self.turn_to(Phase::Discarding, chair, Tile::HIDDEN);
            }
            Event::Offered { .. } => {}
            Event::Melded { chair, tile, kind, from } => {
                self.record_meld(chair, Meld { tile, kind, from, counts: false })?;
            }
            Event::Ended { showdown, tallies } => {
                if showdown.finish == Finish::RobbedKong {
                    let robbed = self.seats.get_mut(self.turn?.index())?;
                    robbed.meld_mut(self.open)?.kind = MeldKind::Pung;
                }
                (self.phase, self.open) = (Phase::Over, Tile::HIDDEN);
                (self.showdown, self.tallies) = (showdown, tallies);
            }
        }
        Some(())
    }

    fn turn_to(&mut self, phase: Phase, chair: Chair, open: Tile) {
        (self.phase, self.turn, self.open) = (phase, Some(chair), open);
    }

    fn record_meld(&mut self, chair: Chair, meld: Meld) -> Option<()> {
        if matches!(meld.kind, MeldKind::Pung | MeldKind::ClaimedKong) {
            self.seats.get_mut(meld.from.index())?.discards.pop()?;
        }
        let seat = self.seats.get_mut(chair.index())?;
        seat.count = seat.count.checked_sub(meld.kind.taken())?;
        match meld.kind {
            MeldKind::AddedKong => *seat.meld_mut(meld.tile)? = meld,
            _ => seat.melds.try_push(meld).is_none().then_some(())?,
        }
        match meld.kind {
            MeldKind::Pung => self.turn_to(Phase::Discarding, chair, Tile::HIDDEN),
            _ => self.turn_to(Phase::Claiming, chair, meld.tile),
        }
        Some(())
    }

    /// The part that only its seat learns.
    fn record_own(&mut self, event: &Event) -> Option<()> {
        (self.drawn, self.offer) = (Tile::HIDDEN, Offer::default());
        match *event {
            Event::Dealt { hand, offer, .. } => (self.hand, self.offer) = (hand, offer),
            Event::Offered { offer, .. } => self.offer = offer,
            Event::Drew { chair, tile, offer, .. } if self.seat == Some(chair) => {
                let at = self.hand.partition_point(|&held| held < tile);
                self.hand.try_insert(at, tile).is_none().then_some(())?;
                (self.drawn, self.offer) = (tile, offer);
            }
            Event::Discarded { chair, tile } if self.seat == Some(chair) => {
                self.give_up(tile, 1)?
            }
            Event::Melded { chair, tile, kind, .. } if self.seat == Some(chair) => {
                self.give_up(tile, kind.taken())?;
            }
            _ => {}
        }
        Some(())
    }

    fn give_up(&mut self, tile: Tile, count: u8) -> Option<()> {
        for _ in 0..count {
            self.hand.remove(self.hand.iter().position(|&held| held == tile)?);
        }
        Some(())
    }

    /// Whether a round could look like this, as far as moves and bots rely on it.
    pub(super) fn is_possible(&self) -> bool {
        let named = [self.seat, self.banker, self.turn, self.showdown.winner];
        let named: ChairSet = named.into_iter().flatten().collect();
        let Ok(hand) = Hand::of(&self.hand) else { return false };
        if !((named | self.players) - ChairSet::first(SEATS)).is_empty() {
            return false;
        }
        let held = self.seat.map_or(0, |seat| self.seats[seat].count.into());
        let fits_phase = match self.phase {
            Phase::Discarding if self.is_own_turn() => held % 3 == 2 && !self.offer.pung,
            Phase::Claiming if self.offer != Offer::default() => {
                let needed = if self.offer.kong { 3 } else { 2 * u8::from(self.offer.pung) };
                held % 3 == 1 && hand.count(self.open) >= needed
            }
            _ => self.offer == Offer::default(),
        };
        fits_phase
            && self.hand.len() == held
            && self.hand.is_sorted()
            && self.hand.iter().all(|&tile| KINDS.contains(tile))
            && self.seats.iter().all(|seat| usize::from(seat.count) <= MAX_HAND)
    }
}
