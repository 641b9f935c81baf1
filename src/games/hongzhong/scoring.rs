//! What wins, horses and kongs are worth.

use super::{Finish, MeldKind, SEATS, Showdown, Tally, View, WILD};
use crate::Chair;
use crate::cards::Tile;
use crate::game::Debts;

/// A win's worth before its horses.
const WIN_CELLS: u8 = 2;

impl Showdown {
    /// Turns the winner's horses. With several, a hand without a wild turns the whole reserve.
    pub(super) fn turn_horses(&mut self, horses: u8, has_wild: bool) {
        self.horses = if has_wild { horses } else { self.reserve.len() as u8 };
        let is_hit = |tile: &&Tile| **tile == WILD || matches!(tile.number(), Some(1 | 5 | 9));
        let bonus;
        (self.hits, bonus) = match self.reserve[..self.horses.into()] {
            [only] => (1, only.number().unwrap_or(10)),
            ref several => {
                let hits = several.iter().filter(is_hit).count() as u8;
                (hits, 2 * hits)
            }
        };
        self.multiplier = WIN_CELLS + bonus;
    }
}

impl View {
    /// How many tiles at the wall's end are never drawn.
    pub fn reserve(&self) -> u8 {
        self.horses.saturating_add(u8::from(self.horses > 1))
    }

    /// Calls `pay` with each payer, payee and number of cell scores for the kongs that count.
    fn for_each_kong_payment(&self, mut pay: impl FnMut(Chair, Chair, u8)) {
        for chair in self.players.iter() {
            let others = self.players.without(chair);
            for meld in self.seats[chair].melds.iter().filter(|meld| meld.counts) {
                match meld.kind {
                    MeldKind::Pung => {}
                    MeldKind::ClaimedKong => pay(meld.from, chair, others.len() as u8),
                    MeldKind::AddedKong => others.iter().for_each(|other| pay(other, chair, 1)),
                    MeldKind::ConcealedKong => others.iter().for_each(|other| pay(other, chair, 2)),
                }
            }
        }
    }

    pub(super) fn kong_cells(&self) -> [i8; SEATS] {
        let mut sums = [0; SEATS];
        self.for_each_kong_payment(|payer, payee, cells| {
            sums[payer] -= cells as i8;
            sums[payee] += cells as i8;
        });
        sums
    }

    /// What is owed once the round is over.
    pub(super) fn debts(&self, cell_score: i64) -> Debts {
        let mut debts = Debts::default();
        let mut pay =
            |payer, payee, cells: u8| debts.owe(payer, payee, cell_score * i64::from(cells));
        self.for_each_kong_payment(&mut pay);
        if let Showdown { winner: Some(winner), finish, multiplier, .. } = self.showdown {
            let robbed = self.turn.filter(|_| finish == Finish::RobbedKong);
            for other in self.players.without(winner).iter() {
                pay(robbed.unwrap_or(other), winner, multiplier);
            }
        }
        debts
    }

    /// The tallies with a round that has come to `showdown`.
    pub(super) fn tallies_after(&self, showdown: &Showdown) -> [Tally; SEATS] {
        let mut tallies = self.tallies;
        let add = |figure: &mut u16, count: u8| *figure = figure.saturating_add(count.into());
        for (tally, seat) in tallies.iter_mut().zip(&self.seats) {
            for meld in seat.melds.iter().filter(|meld| meld.counts) {
                match meld.kind {
                    MeldKind::ConcealedKong => add(&mut tally.concealed_kongs, 1),
                    _ => add(&mut tally.open_kongs, 1),
                }
            }
        }
        if let Some(winner) = showdown.winner {
            add(&mut tallies[winner].wins, 1);
            add(&mut tallies[winner].hits, showdown.hits);
        }
        tallies
    }
}
