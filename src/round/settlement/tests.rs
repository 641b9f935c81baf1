use super::*;
use crate::game::MAX_SCORE;
use rand::{Rng, SeedableRng};

const GOLD: Terms = Terms::new(RoomKind::Gold, 1);
const SCORE_32: Terms = Terms { score_limit: i32::MAX as i64, ..Terms::new(RoomKind::Score, 1) };

const CAPPED: Limits =
    Limits { caps_wins: true, leavers_win: false, ..limits(&GOLD, Ledger::BetweenSeats) };

const fn limits(terms: &Terms, ledger: Ledger) -> Limits {
    let (kind, limit) = (terms.kind, terms.score_limit);
    Limits { kind, ledger, balance: limit, score: limit, caps_wins: false, leavers_win: true }
}

fn seated(gross: &[i64], held: &[i64]) -> (Vec<SeatScore>, [i64; MAX_CHAIRS]) {
    let line =
        |(index, &score)| SeatScore { chair: Chair::new(index), score, ..Default::default() };
    let mut balances = [0; MAX_CHAIRS];
    balances[..held.len()].copy_from_slice(held);
    (gross.iter().enumerate().map(line).collect(), balances)
}

/// In a gold room with its defaults. With a fine, chair 0 has left.
fn capped(gross: &[i64], held: &[i64], fine: Option<Fine>) -> (Vec<i64>, i64) {
    let (mut seats, balances) = seated(gross, held);
    let house = settle(&mut seats, &balances, &CAPPED, &mut Forfeits::default()).unwrap()
        + fine.map_or(0, |fine| {
            charge_leaver(&mut seats, &balances, &CAPPED, Chair::new(0), fine).house
        });
    (seats.iter().map(|seat| seat.score).collect(), house)
}

fn run(
    gross: &[i64],
    held: &[i64],
    terms: &Terms,
    ledger: Ledger,
    forfeits: &mut Forfeits,
) -> Result<(Vec<i64>, i64)> {
    let (mut seats, balances) = seated(gross, held);
    let house = settle(&mut seats, &balances, &limits(terms, ledger), forfeits)?;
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
    assert_eq!(run(&[60, -10], &[99, 99], &GOLD, ledger, &mut forfeits), Ok((vec![30, -10], -20)));
}

#[test]
fn a_game_cannot_mint_points_between_seats() {
    let minted = run(&[5, -4], &[9, 9], &GOLD, Ledger::BetweenSeats, &mut Forfeits::default());
    assert_eq!(minted.unwrap_err().message(), "the game paid out 1 more than was lost");
}

#[test]
fn the_house_pays_each_seat_whatever_the_others_can() {
    let paid = run(&[100, -100], &[0, 40], &GOLD, Ledger::AgainstHouse, &mut Forfeits::default());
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
        let terms =
            [GOLD, SCORE_32, Terms { kind: RoomKind::Gold, ..SCORE_32 }][rng.random_range(0..3)];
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

#[test]
fn nobody_wins_more_than_they_had_and_the_losers_pay_that_much_less() {
    assert_eq!(capped(&[4800, -2400, -2400], &[150, 9999, 9999], None), (vec![150, -75, -75], 0));
    assert_eq!(capped(&[-600, 300, 300], &[9999, 150, 9999], None), (vec![-450, 150, 300], 0));
    assert_eq!(capped(&[5, -5], &[-1, 9], None), (vec![0, 0], 0));
}

#[test]
fn a_leaver_pays_the_greater_of_loss_and_fine_and_only_the_excess_is_shared() {
    let (rich, fine) =
        ([9999; 3], |amount, shared| Some(Fine { amount, shared, is_exempt: false }));
    assert_eq!(capped(&[-600, 1200, -600], &rich, fine(1200, 1200)), (vec![-1200, 1500, -300], 0));
    assert_eq!(capped(&[-600, 1200, -600], &rich, fine(900, 0)), (vec![-900, 1200, -600], 300));
    assert_eq!(capped(&[-600, 1200, -600], &rich, fine(400, 400)), (vec![-600, 1200, -600], 0));
    assert_eq!(capped(&[600, -1200, 600], &rich, fine(400, 0)), (vec![-400, -600, 600], 400));
    let penniless = [0, 9999, 9999];
    assert_eq!(capped(&[600, -1200, 600], &penniless, fine(400, 400)), (vec![0, -600, 600], 0));
}

#[test]
fn no_leave_costs_a_stayer_or_gains_for_a_pair() {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(2);
    for _ in 0..20_000 {
        let mut gross: Vec<i64> =
            (1..rng.random_range(2..6)).map(|_| rng.random_range(-99..99)).collect();
        gross.push(-gross.iter().sum::<i64>());
        let held: Vec<i64> = gross.iter().map(|_| rng.random_range(-20..300)).collect();
        let amount = rng.random_range(0..200);
        let fine = Fine { amount, shared: amount * rng.random_range(0..2), is_exempt: false };
        let ((played, _), (left, house)) =
            (capped(&gross, &held, None), capped(&gross, &held, Some(fine)));
        assert!(house >= 0 && left.iter().sum::<i64>() + house == 0);
        assert_eq!(left[0], played[0].min(-amount).max(-held[0].max(0)));
        for chair in 1..gross.len() {
            assert!((played[chair]..=held[chair].max(0)).contains(&left[chair]));
            assert!(left[0] + left[chair] <= played[0] + played[chair]);
        }
    }
}

#[test]
fn a_wire_limits_a_score_and_not_a_balance() {
    let narrow = Limits { score: i32::MAX.into(), ..CAPPED };
    assert_eq!((narrow.bounded(600, 3 << 30), narrow.cuts(600, 3 << 30)), (600, false));
    assert_eq!(
        (narrow.bounded(-3 << 30, 3 << 30), narrow.cuts(-3 << 30, 3 << 30)),
        (-narrow.score, true)
    );
    assert!(!narrow.cuts(3 << 30, 5) && !narrow.cuts(-3 << 30, 5));
}
