//! What the house has won or lost in a room, in the rooms that it replaced, and before a restart.

use crate::cards::os_bytes;
use crate::{Error, Result, Status};
use std::sync::{Mutex, MutexGuard, PoisonError};

#[derive(Default)]
pub(crate) struct House(Mutex<Account>);

#[derive(Default)]
struct Account {
    total: i64,
    /// How often the total has been passed to a successor.
    passes: u32,
    /// Tells this house from any other, also in another library. Drawn when a table first leaves.
    id: Option<u64>,
}

/// What one table has added to its room's total since that was last passed on.
#[derive(Clone, Copy, Default)]
pub(super) struct HouseShare {
    amount: i64,
    passes: u32,
}

impl Account {
    fn not_passed_on(&self, share: HouseShare) -> i64 {
        if share.passes == self.passes { share.amount } else { 0 }
    }
}

impl House {
    fn account(&self) -> MutexGuard<'_, Account> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The limit is met by refusing whole rounds, so that it can have no say in any deal.
    pub(crate) fn check_takes_bets(&self, limit: i64) -> Result<()> {
        match self.account().total.saturating_neg() {
            lost if limit > 0 && lost >= limit => Err(Error::new(
                Status::Limit,
                format!("the house has lost {lost}, and \"house_loss_limit\" is {limit}"),
            )
            .with_code("house_loss_limit")),
            _ => Ok(()),
        }
    }

    /// Adds to the total, and to the share of the table that brings the amount.
    pub(super) fn add(&self, amount: i64, share: &mut HouseShare) {
        let mut account = self.account();
        account.total = account.total.saturating_add(amount);
        let amount = account.not_passed_on(*share).saturating_add(amount);
        *share = HouseShare { amount, passes: account.passes };
    }

    /// For a table that leaves: the part of its share that no successor has heard of, and this
    /// house's id.
    pub(super) fn give_share(&self, share: HouseShare) -> Result<(i64, u64)> {
        let mut account = self.account();
        let id = account.id.map_or_else(|| os_bytes().map(u64::from_le_bytes), Ok)?;
        account.id = Some(id);
        Ok((account.not_passed_on(share), id))
    }

    /// The share of a table that brings `amount` from the house `from`. This total has it already
    /// if the table has only moved within the room.
    pub(super) fn take_share(&self, amount: i64, from: u64) -> HouseShare {
        let mut account = self.account();
        if account.id != Some(from) {
            account.total = account.total.saturating_add(amount);
        }
        HouseShare { amount, passes: account.passes }
    }

    /// The total, for a successor. What tables add after this travels with each of them.
    pub(crate) fn pass_on(&self) -> i64 {
        let mut account = self.account();
        account.passes = account.passes.wrapping_add(1);
        account.total
    }

    pub(crate) fn inherit(&self, total: i64) {
        self.account().total = total;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moved(share: HouseShare, from: &House, to: &House) -> HouseShare {
        let (amount, id) = from.give_share(share).unwrap();
        to.take_share(amount, id)
    }

    #[test]
    fn a_share_counts_once_wherever_its_table_goes() {
        let (old, new, mut share) = (House::default(), House::default(), HouseShare::default());
        old.add(-5, &mut share);
        share = moved(share, &old, &old);
        new.inherit(old.pass_on());
        old.add(-7, &mut share);
        moved(share, &old, &new);
        assert!(new.check_takes_bets(13).is_ok() && new.check_takes_bets(12).is_err());
    }

    #[test]
    fn a_house_in_the_place_of_an_earlier_one_is_another_house() {
        let (mut house, mut share) = (House::default(), HouseShare::default());
        house.add(9, &mut share);
        let (amount, id) = house.give_share(share).unwrap();
        house = House::default();
        house.take_share(amount, id);
        assert_eq!(house.pass_on(), 9);
    }
}
