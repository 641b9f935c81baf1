//! The one place where a game's gross scores become changes to balances.

use crate::codec::{ScoreKind, SeatScore};
use crate::game::{Fine, Ledger, RoomKind, Terms};
use crate::{Chair, Error, MAX_CHAIRS, Result};

/// What a round's settlements keep to.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub(crate) kind: RoomKind,
    pub(crate) ledger: Ledger,
    /// The largest balance that the frame holds, up or down.
    pub(crate) balance: i64,
    /// The largest score that both the frame and the wire's messages hold.
    pub(crate) score: i64,
    pub(crate) caps_wins: bool,
    pub(crate) leavers_win: bool,
}

impl Limits {
    /// The nearest score that a seat may be written.
    fn bounded(&self, score: i64, balance: i64) -> i64 {
        self.fitted(self.staked(score, balance), balance)
    }

    /// Whether a seat's gross score is cut for want of room, and not for want of points.
    pub(super) fn cuts(&self, score: i64, balance: i64) -> bool {
        self.bounded(score, balance) != self.staked(score, balance)
    }

    /// The nearest score that a balance stands behind.
    fn staked(&self, score: i64, balance: i64) -> i64 {
        match self.kind {
            RoomKind::Gold if score < 0 => score.max(-balance.max(0)),
            _ if self.caps_wins => score.min(balance.max(0)),
            _ => score,
        }
    }

    /// The nearest score that can be held, both by itself and added to the balance.
    fn fitted(&self, score: i64, balance: i64) -> i64 {
        let room_for = |balance: i64| (self.balance - balance).clamp(0, self.score);
        score.clamp(-room_for(-balance), room_for(balance))
    }
}

/// What leavers have paid while the round went on. The house holds it for the seats that remain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Forfeits {
    /// What the game charged them.
    owed: i128,
    /// What they could pay.
    paid: i128,
}

/// Cuts gross scores to what each seat can pay and hold, and returns the house's share.
///
/// Between seats, both sides are scaled to the smaller one, rounding down, and the house keeps
/// the remainder, so that no chair is favoured.
pub(super) fn settle(
    seats: &mut [SeatScore],
    balances: &[i64; MAX_CHAIRS],
    limits: &Limits,
    forfeits: &mut Forfeits,
) -> Result<i64> {
    let ledger = limits.ledger;
    let (owed_wins, owed_losses) = sides(seats);
    if ledger == Ledger::BetweenSeats && owed_wins > owed_losses + forfeits.owed {
        let extra = owed_wins - owed_losses - forfeits.owed;
        return Err(Error::fault(format!("the game paid out {extra} more than was lost")));
    }
    for seat in &mut *seats {
        seat.score = limits.bounded(seat.score, balances[seat.chair]);
    }
    if ledger == Ledger::BetweenSeats {
        let (wins, losses) = sides(seats);
        // Nobody pays for the part of a win that its winner cannot hold.
        let needed = (owed_losses - (owed_wins - wins)).clamp(0, losses);
        scale(seats, -1, needed, losses);
        let funds = sides(seats).1 + forfeits.paid;
        scale(seats, 1, funds.min(wins), wins);
        let (wins, losses) = sides(seats);
        forfeits.owed += owed_losses - owed_wins;
        forfeits.paid += losses - wins;
    }
    let (wins, losses) = sides(seats);
    Ok(if ledger == Ledger::Awarded { 0 } else { (losses - wins) as i64 })
}

/// What a leave has added to a settlement.
pub(super) struct Charge {
    /// What the house gains by it.
    pub(super) house: i64,
    /// Each stayer's share of the fine.
    pub(super) share: i64,
}

/// Takes the leaver's win out of a final settlement, and brings their loss up to the fine.
///
/// No seat that stayed is worse off, and none gets more than the leaver gives up. It follows
/// [`settle`], so a leaver who cannot pay changes nothing between the others.
pub(super) fn charge_leaver(
    seats: &mut [SeatScore],
    balances: &[i64; MAX_CHAIRS],
    limits: &Limits,
    leaver: Chair,
    fine: Fine,
) -> Charge {
    let played = seats.iter().find(|seat| seat.chair == leaver).map_or(0, |seat| seat.score);
    let (win, loss) = (played.max(0), (-played).max(0));
    let charged = -limits.bounded(-loss.max(fine.amount), balances[leaver]);
    let share = (charged.min(fine.shared) - loss).max(0) / (seats.len() as i64 - 1).max(1);
    let losses = sides(seats).1.max(1);
    let excused = if limits.ledger == Ledger::BetweenSeats { losses.min(win.into()) } else { 0 };
    let mut house = 0;
    for seat in seats {
        let before = seat.score;
        if seat.chair == leaver {
            seat.score = -charged;
        } else {
            let refund = (i128::from((-before).max(0)) * excused / losses) as i64;
            seat.score = limits.bounded(before + refund + share, balances[seat.chair]);
            if before < 0 && seat.score >= 0 {
                seat.kind = if seat.score > 0 { ScoreKind::Win } else { ScoreKind::Draw };
            }
        }
        house += before - seat.score;
    }
    Charge { house, share }
}

/// The revenue on a win: the host's answer if it gave one, otherwise the room's rate.
pub(super) fn revenue(win: i64, answer: Option<i64>, terms: &Terms) -> i64 {
    let by_rate = || match win >= terms.revenue_min_win {
        true => (i128::from(win) * i128::from(terms.revenue_per_mille) / 1000) as i64,
        false => 0,
    };
    answer.unwrap_or_else(by_rate).clamp(0, win)
}

/// The sum of the wins, and the size of the sum of the losses.
fn sides(seats: &[SeatScore]) -> (i128, i128) {
    seats.iter().fold((0, 0), |(wins, losses), seat| match i128::from(seat.score) {
        score @ 0.. => (wins + score, losses),
        score => (wins, losses - score),
    })
}

fn scale(seats: &mut [SeatScore], sign: i64, to: i128, from: i128) {
    for seat in seats.iter_mut().filter(|seat| to != from && seat.score.signum() == sign) {
        seat.score = (i128::from(seat.score) * to / from) as i64;
    }
}

#[cfg(test)]
mod tests;
