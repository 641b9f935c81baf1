//! One viewer's half of a round: the moves that are open.

use super::{Action, Event, MeldKind, Offer, Phase, View, WILD, bot};
use crate::cards::Tile;
use crate::game::{self, Bot, Level, Search};
use crate::majiang::{COPIES, Hand};
use crate::{Chair, Error, Result, refuse_unless};

/// What only one seat knows.
#[derive(Clone, Copy, Default)]
pub(super) struct Own {
    pub(super) hand: Hand,
    pub(super) drawn: Tile,
    pub(super) offer: Offer,
}

#[cold]
fn not_held(tile: Tile) -> Error {
    Error::refusal("not_held", format!("{tile} is not in this hand"))
}

impl View {
    /// The seat's own tiles.
    pub fn tiles(&self) -> Hand {
        Hand::of(&self.hand).unwrap_or_default()
    }

    pub(super) fn own(&self) -> Own {
        Own { hand: self.tiles(), drawn: self.drawn, offer: self.offer }
    }

    pub(super) fn is_own_turn(&self) -> bool {
        self.phase == Phase::Discarding && self.seat.is_some() && self.seat == self.turn
    }

    /// Whether the open tile is that of a kong, and not a discard.
    pub fn is_kong_open(&self) -> bool {
        let meld = self.turn.and_then(|chair| self.seats[chair].meld_of(self.open));
        meld.is_some_and(|meld| meld.kind != MeldKind::Pung)
    }

    /// The tiles of the kongs that `chair` could make after its draw.
    pub(super) fn kongs(&self, chair: Chair, own: &Own) -> impl Iterator<Item = Tile> + use<> {
        let added = self.seats[chair].meld_of(own.drawn).map(|pung| pung.tile);
        own.hand.fours().filter(|&tile| tile != WILD).chain(added)
    }

    /// Checks a move by `chair`. No refusal depends on what another seat holds or is offered.
    pub(super) fn check(&self, chair: Chair, own: &Own, action: &Action) -> Result<()> {
        let offered = |is_offered| {
            refuse_unless(is_offered, "not_offered", "this seat is offered no such move")
        };
        match (self.phase, *action) {
            (Phase::Dealing | Phase::Over, _) => {
                Err(Error::refusal("wrong_phase", "no move is open"))
            }
            (Phase::Discarding, Action::Discard { tile }) if self.turn == Some(chair) => {
                if own.hand.count(tile) > 0 { Ok(()) } else { Err(not_held(tile)) }
            }
            (_, Action::Discard { .. }) => {
                Err(Error::refusal("not_your_turn", "it is not this seat's turn to discard"))
            }
            (Phase::Discarding, Action::Win) if self.turn == Some(chair) => {
                refuse_unless(own.offer.win, "not_a_win", "this seat has not drawn a winning hand")
            }
            (_, Action::Win) => offered(own.offer.win),
            (Phase::Discarding, Action::Kong { tile }) => {
                offered(own.offer.kong && self.kongs(chair, own).any(|kong| kong == tile))
            }
            (Phase::Discarding, _) => offered(false),
            (_, Action::Kong { tile }) => offered(own.offer.kong && tile == self.open),
            (_, Action::Pung { tile }) => offered(own.offer.pung && tile == self.open),
            (_, Action::Pass) => offered(own.offer != Offer::default()),
        }
    }

    /// For each tile's byte, the copies that this viewer has not seen.
    pub fn unseen(&self) -> [u8; 256] {
        let mut unseen = [COPIES; 256];
        let mut see = |tile: Tile, count: u8| {
            let copies = &mut unseen[usize::from(tile.0)];
            *copies = copies.saturating_sub(count);
        };
        self.hand.iter().for_each(|&tile| see(tile, 1));
        for seat in &self.seats {
            seat.discards.iter().for_each(|&tile| see(tile, 1));
            seat.melds.iter().for_each(|meld| see(meld.tile, meld.kind.size()));
        }
        unseen
    }
}

impl game::View for View {
    type Action = Action;
    type Event = Event;

    fn apply(&mut self, event: &Event) -> Result<()> {
        let mut next = *self;
        let can_follow = next.follow(event).is_some() && next.is_possible();
        game::check_follows(can_follow, event, self.phase)?;
        *self = next;
        Ok(())
    }

    fn is_usable(&self) -> bool {
        self.is_possible()
    }

    fn is_due(&self) -> bool {
        self.is_own_turn() || self.offer != Offer::default()
    }

    fn legal_moves(&self, moves: &mut Vec<Action>) {
        let Some(seat) = self.seat.filter(|_| self.is_due()) else { return };
        let (own, tile) = (self.own(), self.open);
        moves.extend(own.offer.win.then_some(Action::Win));
        if self.phase == Phase::Claiming {
            moves.extend(own.offer.kong.then_some(Action::Kong { tile }));
            moves.extend(own.offer.pung.then_some(Action::Pung { tile }));
            return moves.push(Action::Pass);
        }
        let kongs = self.kongs(seat, &own).filter(|_| own.offer.kong);
        moves.extend(kongs.map(|tile| Action::Kong { tile }));
        moves.extend(own.hand.kinds().map(|tile| Action::Discard { tile }));
    }

    fn allows(&self, action: &Action) -> bool {
        self.seat.is_some_and(|seat| self.check(seat, &self.own(), action).is_ok())
    }

    /// Passes a claim. In the seat's own turn it takes a win, or else discards the tile just drawn
    /// or the highest one, and keeps its wilds.
    fn timeout_move(&self) -> Action {
        if self.phase == Phase::Claiming {
            return Action::Pass;
        } else if self.offer.win {
            return Action::Win;
        }
        let spare = self.hand.iter().copied().filter(|&tile| tile != WILD);
        let tile = spare.max_by_key(|&tile| (tile == self.drawn, tile));
        Action::Discard { tile: tile.unwrap_or(WILD) }
    }

    fn bot(&self, level: Level) -> Search<Action> {
        self.search(Bot::repeatable(level))
    }

    fn autoplay(&self, level: Level) -> Search<Action> {
        self.search(Bot::repeatable(level).standing_in())
    }

    fn search(&self, bot: Bot) -> Search<Action> {
        bot::search(self, bot)
    }
}
