//! The one place where a game's gross scores become changes to balances.

use super::SeatScore;
use crate::game::{Ledger, RoomKind, Terms};
use crate::{Error, MAX_CHAIRS, Result};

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
    terms: &Terms,
    ledger: Ledger,
    forfeits: &mut Forfeits,
) -> Result<i64> {
    let (owed_wins, owed_losses) = sides(seats);
    if ledger == Ledger::BetweenSeats && owed_wins > owed_losses + forfeits.owed {
        let extra = owed_wins - owed_losses - forfeits.owed;
        return Err(Error::fault(format!("the game paid out {extra} more than was lost")));
    }
    for seat in &mut *seats {
        seat.score = bounded(seat.score, balances[seat.chair], terms);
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

/// The revenue on a win: the host's answer if it gave one, otherwise the room's rate.
pub(super) fn revenue(win: i64, answer: Option<i64>, terms: &Terms) -> i64 {
    let by_rate = || match win >= terms.revenue_min_win {
        true => (i128::from(win) * i128::from(terms.revenue_per_mille) / 1000) as i64,
        false => 0,
    };
    answer.unwrap_or_else(by_rate).clamp(0, win)
}

/// The nearest score that the frame can hold, both by itself and added to the balance.
fn bounded(score: i64, balance: i64, terms: &Terms) -> i64 {
    let limit = terms.score_limit;
    let floor = match terms.kind {
        RoomKind::Gold => 0,
        RoomKind::Score => -limit,
    };
    score.clamp((floor - balance).clamp(-limit, 0), (limit - balance).clamp(0, limit))
}

/// The sum of the wins, and the size of the sum of the losses.
fn sides(seats: &[SeatScore]) -> (i128, i128) {
    let scores = || seats.iter().map(|seat| i128::from(seat.score));
    (scores().map(|score| score.max(0)).sum(), -scores().map(|score| score.min(0)).sum::<i128>())
}

fn scale(seats: &mut [SeatScore], sign: i64, to: i128, from: i128) {
    for seat in seats.iter_mut().filter(|seat| to != from && seat.score.signum() == sign) {
        seat.score = (i128::from(seat.score) * to / from) as i64;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Chair;
    use crate::game::MAX_SCORE;
    use rand::{Rng, SeedableRng};

    const GOLD: Terms = Terms::new(RoomKind::Gold, 1);
    const SCORE_32: Terms =
        Terms { score_limit: i32::MAX as i64, ..Terms::new(RoomKind::Score, 1) };

    fn run(
        gross: &[i64],
        held: &[i64],
        terms: &Terms,
        ledger: Ledger,
        forfeits: &mut Forfeits,
    ) -> Result<(Vec<i64>, i64)> {
        let line =
            |(index, &score)| SeatScore { chair: Chair::new(index), score, ..Default::default() };
        let mut seats: Vec<_> = gross.iter().enumerate().map(line).collect();
        let mut balances = [0; MAX_CHAIRS];
        balances[..held.len()].copy_from_slice(held);
        let house = settle(&mut seats, &balances, terms, ledger, forfeits)?;
        Ok((seats.iter().map(|seat| seat.score).collect(), house))
    }

    fn between(gross: &[i64], held: &[i64], terms: &Terms) -> (Vec<i64>, i64) {
        run(gross, held, terms, Ledger::BetweenSeats, &mut Forfeits::default()).unwrap()
    }

    #[test]
    fn winners_share_what_a_poor_loser_has() {
        assert_eq!(between(&[-300, 100, 200], &[90, 500, 500], &GOLD), (vec![-90, 30, 60], 0));
        assert_eq!(between(&[-200, 100, 100], &[7, 500, 500], &GOLD), (vec![-7, 3, 3], 1));
        assert_eq!(between(&[-5, 5], &[-1, 0], &GOLD), (vec![0, 0], 0));
    }

    #[test]
    fn a_score_room_lets_balances_go_negative_but_never_wrap() {
        let top = i64::from(i32::MAX);
        assert_eq!(between(&[-300, 300], &[0, 0], &SCORE_32), (vec![-300, 300], 0));
        assert_eq!(between(&[-300, 300], &[0, top - 10], &SCORE_32), (vec![-10, 10], 0));
        assert_eq!(between(&[-300, 300], &[5 - top, 0], &SCORE_32), (vec![-5, 5], 0));
        assert_eq!(between(&[-1 << 40, 1 << 40], &[top, -top], &SCORE_32), (vec![-top, top], 0));
    }

    #[test]
    fn a_forfeit_is_held_and_pays_out_no_more_than_came_in() {
        let mut forfeits = Forfeits::default();
        let ledger = Ledger::BetweenSeats;
        assert_eq!(run(&[-50], &[20], &GOLD, ledger, &mut forfeits), Ok((vec![-20], 20)));
        assert_eq!(
            run(&[60, -10], &[99, 99], &GOLD, ledger, &mut forfeits),
            Ok((vec![30, -10], -20))
        );
    }

    #[test]
    fn a_game_cannot_mint_points_between_seats() {
        let minted = run(&[5, -4], &[9, 9], &GOLD, Ledger::BetweenSeats, &mut Forfeits::default());
        assert_eq!(minted.unwrap_err().message(), "the game paid out 1 more than was lost");
    }

    #[test]
    fn the_house_pays_each_seat_whatever_the_others_can() {
        let paid =
            run(&[100, -100], &[0, 40], &GOLD, Ledger::AgainstHouse, &mut Forfeits::default());
        assert_eq!(paid, Ok((vec![100, -40], -60)));
    }

    #[test]
    fn revenue_stays_within_the_win() {
        let terms = Terms { revenue_per_mille: 50, revenue_min_win: 100, ..GOLD };
        assert_eq!([99, 100, 139].map(|win| revenue(win, None, &terms)), [0, 5, 6]);
        assert_eq!([-1, 7, 999].map(|asked| revenue(20, Some(asked), &terms)), [0, 7, 20]);
    }

    #[test]
    fn any_outcome_balances_and_fits() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for _ in 0..20_000 {
            let terms = [GOLD, SCORE_32, Terms { kind: RoomKind::Gold, ..SCORE_32 }]
                [rng.random_range(0..3)];
            let mut sized = |most: i64| rng.random_range(-most..=most) >> rng.random_range(0..50);
            let mut gross: Vec<i64> = (0..5).map(|_| sized(MAX_SCORE)).collect();
            gross.push(-gross.iter().sum::<i64>());
            let held: Vec<i64> = (0..6).map(|_| sized(terms.score_limit)).collect();
            let (scores, house) = between(&gross, &held, &terms);
            assert_eq!(scores.iter().sum::<i64>() + house, 0);
            assert!(house >= 0);
            for ((score, gross), held) in scores.iter().zip(gross).zip(held) {
                assert!((gross.min(0)..=gross.max(0)).contains(score));
                assert!(score.abs().max((held + score).abs()) <= terms.score_limit);
                assert!(terms.kind == RoomKind::Score || held + score >= held.min(0));
            }
        }
    }
}
