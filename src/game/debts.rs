//! Payments between pairs of seats, for a game in which one seat both pays and is paid.

use super::{Outcome, Setup};
use crate::{Chair, MAX_CHAIRS};

/// What each seat owes each other one.
///
/// The settlement sees only each seat's sum, so a penniless seat's debt to a friend would cancel
/// what that friend owes a third. [`outcome`](Self::outcome) cuts each debt by itself instead.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Debts(
    /// By debtor and creditor. Each entry is the negative of its mirror image.
    [[i64; MAX_CHAIRS]; MAX_CHAIRS],
);

impl Debts {
    /// Adds a debt, which is first set off against any that runs the other way.
    pub fn owe(&mut self, debtor: Chair, creditor: Chair, amount: i64) {
        self.0[debtor][creditor] += amount;
        self.0[creditor][debtor] -= amount;
    }

    /// All that `chair` owes, without what it is owed.
    pub fn owed_by(&self, chair: Chair) -> i64 {
        self.0[chair].iter().map(|&debt| debt.max(0)).sum()
    }

    fn owed_to(&self, chair: Chair) -> i64 {
        self.0[chair].iter().map(|&debt| (-debt).max(0)).sum()
    }

    /// The gross scores. Where wins are capped, a seat that owes or is owed more than its balance
    /// has each of those debts cut in proportion, rounding down.
    pub fn outcome(&self, setup: &Setup) -> Outcome {
        let mut outcome = Outcome::default();
        for debtor in setup.players.iter() {
            for creditor in setup.players.iter().filter(|&it| self.0[debtor][it] > 0) {
                let debt = i128::from(self.0[debtor][creditor]);
                let covered = |chair, all: i64| {
                    (debt * i128::from(setup.cover(chair, 1).min(all)) / i128::from(all)) as i64
                };
                let payable = covered(debtor, self.owed_by(debtor));
                outcome.pay(
                    debtor,
                    creditor,
                    payable.min(covered(creditor, self.owed_to(creditor))),
                );
            }
        }
        outcome
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ChairSet;
    use crate::game::RoomKind;

    fn scores(balances: [i64; 3], caps_wins: bool) -> Vec<i64> {
        let mut debts = Debts::default();
        for (debtor, creditor, amount) in [(0, 1, 80), (1, 0, 50), (2, 0, 50), (2, 1, 100)] {
            debts.owe(Chair::new(debtor), Chair::new(creditor), amount);
        }
        let mut setup = Setup { caps_wins, ..Setup::new(ChairSet::first(3), RoomKind::Gold, 1, 0) };
        setup.balances[..3].copy_from_slice(&balances);
        setup.players.iter().map(|chair| debts.outcome(&setup).score(chair)).collect()
    }

    #[test]
    fn a_debt_that_cannot_be_paid_cancels_no_other() {
        assert_eq!(scores([999, 999, 150], true), [20, 130, -150]);
        assert_eq!(scores([999, 999, 75], true), [-5, 80, -75]);
        assert_eq!(scores([999, 999, -1], true), [-30, 30, 0]);
        assert_eq!(scores([999, 13, 999], true), [47, 13, -60]);
        assert_eq!(scores([0, 0, 0], false), [20, 130, -150]);
    }
}
