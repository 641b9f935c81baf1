//! What everyone knows of a table: its view, and the game status that the frame was last told.

use super::deals::Deal;
use super::host::Seating;
use super::outbox::{Kind, Post};
use crate::codec::{Notice, TableView};
use crate::game::Setup;
use crate::game::wire::STATUS_FREE;
use crate::{Chair, ChairSet, Error, Result, refuse_unless};

/// It reads as its view.
#[derive(Clone, Copy)]
pub(super) struct Board {
    view: TableView,
    status: u8,
}

impl std::ops::Deref for Board {
    type Target = TableView;

    fn deref(&self) -> &TableView {
        &self.view
    }
}

impl Board {
    pub(super) fn new(view: TableView) -> Self {
        Self { view, status: STATUS_FREE }
    }

    /// A board for a view that was saved or handed over.
    pub(super) fn restore(view: TableView, chairs: usize) -> Result<Self> {
        let named = view.players | view.left | view.offline | view.autoplay | view.bots;
        if view.tallies.len() == chairs && (named - ChairSet::first(chairs)).is_empty() {
            return Ok(Self::new(view));
        }
        Err(Error::rules(format!("the table had {} chairs, not {chairs}", view.tallies.len())))
    }

    #[inline(always)]
    pub(super) fn apply(&mut self, notice: &Notice) {
        self.view.apply(notice);
    }

    /// Brings the view's clock up to date, for a scene.
    pub(super) fn set_turn_left(&mut self, left_ms: u32) {
        if self.playing {
            self.view.turn_left_ms = left_ms;
        }
    }

    pub(super) fn status(&self) -> u8 {
        self.status
    }

    pub(super) fn set_status(&mut self, status: u8, post: &mut Post) {
        if std::mem::replace(&mut self.status, status) != status {
            post.push(Kind::GameStatus(status));
        }
    }

    pub(super) fn begin_round(&mut self, seating: &Seating, setup: &Setup, deal: &Deal) {
        self.view = TableView {
            playing: true,
            round_id: deal.round.0,
            seed_chosen: deal.seed_chosen,
            cell_score: setup.cell_score,
            players: setup.players,
            offline: seating.players().filter(|it| it.1.offline).map(|it| it.0).collect(),
            bots: seating.players().filter(|it| it.1.bot.is_some()).map(|it| it.0).collect(),
            // Only a flag that a client set since the last round is still on.
            autoplay: self.autoplay,
            tallies: self.tallies,
            ..TableView::default()
        };
    }

    pub(super) fn end_round(&mut self, post: &mut Post) {
        self.status = STATUS_FREE;
        post.push(Kind::GameStatus(STATUS_FREE));
        post.push(Kind::Conclude);
    }

    /// Refuses a request from a chair that no person plays in the round.
    pub(super) fn check_plays(&self, chair: Chair, or_between_rounds: bool) -> Result<()> {
        match self.playing {
            true => refuse_unless(
                self.active().contains(chair),
                "not_in_round",
                "this chair is not in the round",
            )?,
            false => refuse_unless(or_between_rounds, "no_round", "no round is in play")?,
        }
        refuse_unless(!self.bots.contains(chair), "server_plays", "a bot plays this chair")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::outbox::Outbox;

    #[test]
    fn the_frame_hears_a_status_when_it_changes_and_always_at_a_rounds_end() {
        let mut board = Board::new(TableView::new(2, 1));
        let posted = Outbox::posted(false, |post| {
            [0, 100, 100, 101].into_iter().for_each(|status| board.set_status(status, post));
            board.end_round(post);
        });
        assert_eq!(posted[..3], [100, 101, 0].map(Kind::GameStatus));
        assert_eq!(posted[3..], [Kind::Conclude]);
    }

    #[test]
    fn a_view_that_names_a_chair_which_the_table_lacks_is_refused() {
        let view = TableView { offline: ChairSet::first(3), ..TableView::new(2, 1) };
        assert!(Board::restore(view, 2).is_err() && Board::restore(view, 3).is_err());
        assert!(Board::restore(TableView::new(2, 1), 2).is_ok());
    }
}
