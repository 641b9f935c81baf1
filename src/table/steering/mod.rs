//! Which seats the server plays for their people: after timeouts, on autoplay, offline, or with a
//! client that is out of step.

mod doubts;

use super::host::ClientKind;
use crate::codec::TableView;
use crate::round::Mover;
use crate::{Chair, ChairSet, MAX_CHAIRS};
use doubts::Doubts;
use serde::{Deserialize, Serialize};

/// It is stored: a field may be added, with a default.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Steering {
    timeouts_in_a_row: [u8; MAX_CHAIRS],
    /// Players for whom the server moves.
    steered: ChairSet,
    /// Players whose client no longer knows its own table, so that its moves are refused.
    stranded: ChairSet,
    #[serde(default, skip_serializing_if = "Doubts::is_empty")]
    doubts: Doubts,
}

/// The seat that something has happened to.
#[derive(Clone, Copy)]
pub(super) struct Seat<'a> {
    pub(super) chair: Chair,
    pub(super) table: &'a TableView,
    pub(super) plays_own_autoplay: bool,
    pub(super) moves_first: bool,
    /// Whether its table waits, and so takes over no seat unasked.
    pub(super) waits: bool,
}

/// What the table must then do for that seat, in this order.
#[derive(Debug, Default, PartialEq, Eq)]
#[must_use]
pub(super) struct Orders {
    /// Announce its autoplay flag.
    pub(super) flag: Option<bool>,
    /// Tell its player that their moves are refused until they reconnect.
    pub(super) take_over: bool,
    pub(super) renew: bool,
    /// Work out again when the bots move.
    pub(super) plan: bool,
}

impl Steering {
    /// For a new round. `renewable` has its people's clients, if the wire's can be renewed.
    pub(super) fn among(renewable: impl Iterator<Item = (Chair, ClientKind)>) -> Self {
        Self { doubts: Doubts::among(renewable), ..Self::default() }
    }

    pub(super) fn steered(&self) -> ChairSet {
        self.steered
    }

    pub(super) fn stranded(&self) -> ChairSet {
        self.stranded
    }

    /// When a client that has woken is to be renewed, in the round's time.
    pub(super) fn renewal_ms(&self) -> Option<u32> {
        self.doubts.due_ms()
    }

    /// Whether the seat's next hello is the answer to a renewal.
    pub(super) fn awaits_hello(&self, chair: Chair) -> bool {
        self.doubts.is_unanswered(chair)
    }

    pub(super) fn take_woken(&mut self, round_ms: u32) -> ChairSet {
        self.doubts.take_due(round_ms)
    }

    /// Before a result: the clients to renew, and those that must get it without the hands.
    pub(super) fn out_of_step(&self) -> (ChairSet, ChairSet) {
        (self.doubts.to_renew_at_end(), self.doubts.miscounting())
    }

    pub(super) fn note_deal(&mut self) {
        self.doubts.note_deal();
    }

    #[inline(always)]
    pub(super) fn note_own_move(&mut self, seat: Seat<'_>, is_play_under_way: bool) -> Orders {
        self.timeouts_in_a_row[seat.chair] = 0;
        let flag = if self.steered.contains(seat.chair) { self.steer(seat, false) } else { None };
        let renew = self.doubts.note_own_move(seat.chair, is_play_under_way);
        Orders { flag, renew, ..Orders::default() }
    }

    /// The server has moved for the seat. `allowed` timeouts in a row start autoplay; 0 for never.
    pub(super) fn note_move_for(
        &mut self,
        seat: Seat<'_>,
        mover: Mover,
        allowed: u8,
        strands: bool,
    ) -> Orders {
        let mut orders = Orders::default();
        if !seat.table.bots.contains(seat.chair) {
            let timeouts = &mut self.timeouts_in_a_row[seat.chair];
            *timeouts = timeouts.saturating_add(u8::from(mover == Mover::Timeout));
            if strands && seat.moves_first {
                orders = self.strand(seat);
            } else if allowed > 0 && *timeouts >= allowed || seat.table.offline.contains(seat.chair)
            {
                // A client that follows the server's moves shows the flag when it wakes. Its person
                // then knows why a bot plays, and can take the seat back.
                let is_news = mover == Mover::Timeout
                    && !seat.moves_first
                    && !seat.table.autoplay.contains(seat.chair);
                orders.flag = self.steer(seat, true).or(is_news.then_some(true));
            }
        }
        Orders { renew: seat.moves_first && self.overrule(seat).renew, ..orders }
    }

    /// Before or after a move that the server makes for the seat. A client that follows such moves
    /// is lost only if it reads one while it is still showing the deal.
    pub(super) fn overrule(&mut self, seat: Seat<'_>) -> Orders {
        let renews = !seat.table.offline.contains(seat.chair)
            && (seat.moves_first || self.doubts.may_renew_for_deal(seat.chair))
            && self.doubts.note_move_for(seat.chair);
        if renews { self.renew(seat.chair) } else { Orders::default() }
    }

    /// A move was refused, which the client has already made on its own screen.
    pub(super) fn note_refusal(&mut self, seat: Seat<'_>, strands: bool) -> Orders {
        let followed = seat.table.active() - self.stranded;
        let matters = seat.moves_first || strands && self.doubts.is_renewable(seat.chair);
        if !followed.contains(seat.chair) || !self.doubts.is_fragile(seat.chair) || !matters {
            Orders::default()
        } else if self.doubts.note_refusal(seat.chair) {
            self.renew(seat.chair)
        } else if strands {
            Orders { plan: true, ..self.strand(seat) }
        } else {
            Orders::default()
        }
    }

    pub(super) fn request_autoplay(&mut self, seat: Seat<'_>, on: bool) -> Orders {
        self.timeouts_in_a_row[seat.chair] = 0;
        let flag = match seat.plays_own_autoplay {
            // Even if unchanged here: such a client keeps showing a flag until it is told.
            true => {
                let steers = self.stranded.contains(seat.chair) && (on || !seat.waits);
                self.steer(seat, steers).or(Some(on))
            }
            false => self.steer(seat, on),
        };
        Orders { flag, plan: seat.table.playing, ..Orders::default() }
    }

    /// A player's connection has dropped or come back.
    pub(super) fn note_connection(&mut self, seat: Seat<'_>, offline: bool) -> Orders {
        let mut flag = None;
        if offline {
            self.doubts.note_drop(seat.chair);
            if seat.table.autoplay.contains(seat.chair) {
                // The client may have been doing this itself.
                flag = self.steer(seat, true);
            }
        } else if !seat.plays_own_autoplay {
            self.timeouts_in_a_row[seat.chair] = 0;
            flag = self.steer(seat, false);
        }
        Orders { flag, plan: true, ..Orders::default() }
    }

    /// A scene puts a client that plays by itself right again.
    pub(super) fn note_scene(&mut self, seat: Seat<'_>, round_ms: u32) -> Orders {
        self.timeouts_in_a_row[seat.chair] = 0;
        if self.doubts.note_hello(seat.chair, round_ms) {
            self.stranded.remove(seat.chair);
        }
        Orders { flag: self.steer(seat, false), plan: true, ..Orders::default() }
    }

    fn renew(&mut self, chair: Chair) -> Orders {
        self.stranded.insert(chair);
        Orders { renew: true, ..Orders::default() }
    }

    /// A bot keeps the seat until its client takes a scene.
    fn strand(&mut self, seat: Seat<'_>) -> Orders {
        let is_told = (self.stranded | seat.table.offline).contains(seat.chair);
        let take_over = !is_told && !self.doubts.is_renewable(seat.chair);
        self.stranded.insert(seat.chair);
        let steers = !seat.waits || seat.table.autoplay.contains(seat.chair);
        Orders { flag: self.steer(seat, steers), take_over, ..Orders::default() }
    }

    /// Returns the flag to announce, if the flag is the server's and has changed.
    fn steer(&mut self, seat: Seat<'_>, on: bool) -> Option<bool> {
        self.steered.set(seat.chair, on);
        (!seat.plays_own_autoplay && seat.table.autoplay.contains(seat.chair) != on).then_some(on)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ANN: Chair = Chair::new(0);

    fn playing() -> TableView {
        TableView { playing: true, players: ChairSet::first(2), ..TableView::new(2, 1) }
    }

    /// Its client plays its own autoplay, and makes its own moves first.
    fn stock_seat(table: &TableView) -> Seat<'_> {
        Seat { chair: ANN, table, plays_own_autoplay: true, moves_first: true, waits: false }
    }

    #[test]
    fn a_client_that_follows_the_servers_moves_is_told_when_timeouts_cost_it_the_seat() {
        for moves_first in [false, true] {
            let (table, mut steering) = (playing(), Steering::default());
            let seat = Seat { moves_first, ..stock_seat(&table) };
            let flags =
                [(); 2].map(|()| steering.note_move_for(seat, Mover::Timeout, 2, false).flag);
            assert_eq!(flags, [None, (!moves_first).then_some(true)]);
            assert_eq!(steering.request_autoplay(seat, false).flag, Some(false));
            assert_eq!(steering.steered(), ChairSet::EMPTY);
        }
    }

    #[test]
    fn only_timeouts_in_a_row_start_autoplay() {
        let table = playing();
        let seat = Seat { plays_own_autoplay: false, moves_first: false, ..stock_seat(&table) };
        let mut steering = Steering::default();
        let time_out = |it: &mut Steering| it.note_move_for(seat, Mover::Timeout, 2, false).flag;
        assert_eq!(time_out(&mut steering), None);
        assert_eq!(steering.note_own_move(seat, false), Orders::default());
        assert_eq!([time_out(&mut steering), time_out(&mut steering)], [None, Some(true)]);
        assert_eq!(steering.steered(), ChairSet::only(ANN));
    }

    #[test]
    fn a_clients_own_autoplay_is_relayed_and_taken_over_when_it_drops() {
        let mut steering = Steering::default();
        let table = playing();
        let seat = stock_seat(&table);
        assert_eq!(steering.request_autoplay(seat, true).flag, Some(true));
        assert_eq!(steering.steered(), ChairSet::EMPTY);
        let table = &TableView { autoplay: ChairSet::only(ANN), ..playing() };
        assert_eq!(steering.note_connection(Seat { table, ..seat }, true).flag, None);
        assert_eq!(steering.steered(), ChairSet::only(ANN));
    }

    #[test]
    fn a_stranded_player_is_told_once_and_a_scene_gives_the_seat_back() {
        let mut steering = Steering::default();
        let table = playing();
        let seat = stock_seat(&table);
        let told = [(); 2].map(|()| steering.note_move_for(seat, Mover::Bot, 0, true).take_over);
        assert_eq!((told, steering.stranded()), ([true, false], ChairSet::only(ANN)));
        assert!(steering.note_scene(seat, 0).plan);
        assert_eq!(steering.stranded() | steering.steered(), ChairSet::EMPTY);
    }
}
