//! What the house has won or lost in a room, in the rooms that it replaced, and before a restart.

use std::sync::{Mutex, PoisonError};

/// A room's total, and how often it has been passed to a successor.
#[derive(Default)]
pub(crate) struct House(Mutex<(i64, u32)>);

/// What one table has added to its room's total since that was last passed on.
#[derive(Clone, Copy, Default)]
pub(crate) struct HouseShare {
    amount: i64,
    passes: u32,
}

impl House {
    fn with<R>(&self, body: impl FnOnce(&mut i64, &mut u32) -> R) -> R {
        let (total, passes) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        body(total, passes)
    }

    pub(crate) fn total(&self) -> i64 {
        self.with(|total, _| *total)
    }

    /// Adds to the total, and to the share of the table that brings the amount.
    pub(crate) fn add(&self, amount: i64, share: &mut HouseShare) {
        self.with(|total, &mut passes| {
            *total = total.saturating_add(amount);
            let earlier = if share.passes == passes { share.amount } else { 0 };
            *share = HouseShare { amount: earlier.saturating_add(amount), passes };
        });
    }

    /// Tells it from any other room's, also in another library, while one of its tables lives.
    pub(crate) fn id(&self) -> u64 {
        std::ptr::from_ref(self).addr() as u64
    }

    /// The share of a table that brings `amount` from the house `from`. This total has it already
    /// if the table has only moved within the room.
    pub(crate) fn take_share(&self, amount: i64, from: u64) -> HouseShare {
        self.with(|total, &mut passes| {
            if from != self.id() {
                *total = total.saturating_add(amount);
            }
            HouseShare { amount, passes }
        })
    }

    /// The total, for a successor. What tables add after this travels with each of them.
    pub(super) fn pass_on(&self) -> i64 {
        self.with(|total, passes| {
            *passes = passes.wrapping_add(1);
            *total
        })
    }

    pub(crate) fn inherit(&self, inherited: i64) {
        self.with(|total, _| *total = inherited);
    }

    /// The part of a table's share that no successor has heard of.
    pub(crate) fn not_passed_on(&self, share: HouseShare) -> i64 {
        self.with(|_, &mut passes| if share.passes == passes { share.amount } else { 0 })
    }
}
