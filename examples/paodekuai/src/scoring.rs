//! What a round and a leave cost.

use crate::messages::{HAND_CARDS, View};
use crate::plays::Play;
use crate::rules::Rules;
use crate::{ALL_SEATS, next_seat};
use tablesink::Chair;
use tablesink::codec::ScoreKind;
use tablesink::game::{Debts, Fine, Outcome, Setup};

#[derive(Clone)]
pub struct Stakes {
    pub rules: Rules,
    pub setup: Setup,
}

/// What a loser pays for this many cards, in cell scores.
pub fn card_cells(count: u8) -> u16 {
    match usize::from(count) {
        1 => 0,
        HAND_CARDS => 2 * u16::from(count),
        _ => count.into(),
    }
}

/// No score is larger, in cell scores: the dearest round, with a leaver's fine on top.
pub fn most_cells(rules: &Rules) -> i64 {
    let by_play = card_cells(HAND_CARDS as u8) + HAND_CARDS as u16 / 4 * rules.bomb_cells;
    let round = 2 * by_play.max(rules.four_threes_cells);
    (round + round.max(rules.flee_cells)).into()
}

impl Stakes {
    pub fn four_threes(&self, winner: Chair) -> Outcome {
        let mut debts = Debts::default();
        self.collect(&mut debts, winner, self.rules.four_threes_cells);
        self.settle(&debts, winner)
    }

    /// `winner` has emptied its hand, perhaps let out by `liable`.
    pub fn win(&self, view: &View, winner: Chair, liable: Option<Chair>) -> Outcome {
        self.settle(&self.debts(view, winner, liable), winner)
    }

    /// The fine, or `loss` if that is more. Those who stay share it, and pay no revenue on it.
    pub fn fine(&self, loss: i64) -> Fine {
        let amount = self.points(self.rules.flee_cells).max(loss);
        Fine { amount, shared: amount, is_exempt: true }
    }

    /// A leave that ends the round. It costs at least what losing would now, so it is no way out.
    pub fn flight(&self, view: &View, leaver: Chair, careless: Option<Chair>) -> Outcome {
        let mut view = *view;
        let is_bomb = view.play_to_beat().is_some_and(Play::is_bomb);
        if let Some(bomber) = view.last_player.filter(|&it| is_bomb && it != leaver) {
            view.bombs[bomber] += 1;
        }
        let debts = self.debts(&view, next_seat(leaver), careless.filter(|&it| it == leaver));
        self.fine(debts.owed_by(leaver)).paid_by(leaver, ALL_SEATS)
    }

    fn debts(&self, view: &View, winner: Chair, liable: Option<Chair>) -> Debts {
        let mut debts = Debts::default();
        let for_cards = |chair: Chair| self.points(card_cells(view.counts[chair]));
        for chair in ALL_SEATS.iter() {
            let bombs = u16::from(view.bombs[chair]);
            self.collect(&mut debts, chair, bombs * self.rules.bomb_cells);
            debts.owe(chair, winner, for_cards(chair));
        }
        if let Some(liable) = liable {
            // Only as far as it can pay, or a penniless second account would cancel its owner's loss.
            let spare = (self.setup.cover(liable, 1) - debts.owed_by(liable)).max(0);
            let taken_over = for_cards(next_seat(winner)).min(spare);
            debts.owe(liable, winner, taken_over);
            debts.owe(next_seat(winner), winner, -taken_over);
        }
        debts
    }

    fn collect(&self, debts: &mut Debts, creditor: Chair, cells: u16) {
        for debtor in ALL_SEATS.without(creditor).iter() {
            debts.owe(debtor, creditor, self.points(cells));
        }
    }

    fn settle(&self, debts: &Debts, winner: Chair) -> Outcome {
        let mut outcome = debts.outcome(&self.setup);
        // Both losers may be down to their last card.
        if outcome.score(winner) == 0 {
            outcome.mark(winner, ScoreKind::Win);
        }
        outcome
    }

    fn points(&self, cells: u16) -> i64 {
        self.setup.cell_score * i64::from(cells)
    }
}
