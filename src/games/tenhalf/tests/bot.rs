//! The bot's sums against a plain walk through the unseen cards, one draw at a time.

use super::super::value::halves;
use super::super::{Action, HandKind, Mode, Phase, Rules, Tenhalf, Value, View, bot, odds};
use crate::ChairSet;
use crate::cards::{Card, DECK_52};
use crate::game::{Level, RoomKind, Setup, View as _};
use crate::suite::play_bare_round_with;
use std::collections::BTreeMap;

/// How many unseen cards have each worth.
type Counts = [u32; 21];
/// Up to four winners share a pot of these exactly.
const BET: i64 = 12;

fn unseen(view: &View) -> Counts {
    let is_seen = |card: &Card| view.hands.iter().any(|hand| hand.cards.contains(card));
    let mut counts = [0; 21];
    DECK_52.iter().filter(|it| !is_seen(it)).for_each(|&it| counts[usize::from(halves(it))] += 1);
    counts
}

fn mean(counts: Counts, mut result: impl FnMut(u8, Counts) -> f64) -> f64 {
    let weighted = |worth: usize| {
        let mut rest = counts;
        rest[worth] -= 1;
        f64::from(counts[worth]) * result(worth as u8, rest)
    };
    let sum: f64 = (0..21).filter(|&worth| counts[worth] > 0).map(weighted).sum();
    sum / f64::from(counts.iter().sum::<u32>())
}

/// How good a stand is, with these cards left.
type Stand<'a> = &'a dyn Fn(Value, Counts) -> f64;

fn hit(
    own: Value,
    counts: Counts,
    mode: Mode,
    stand: Stand,
    known: &mut BTreeMap<Counts, f64>,
) -> f64 {
    mean(counts, |worth, rest| {
        let next = own.with(worth, mode);
        if next.kind != HandKind::Plain {
            return stand(next, rest);
        }
        if !known.contains_key(&rest) {
            let best = stand(next, rest).max(hit(next, rest, mode, stand, known));
            known.insert(rest, best);
        }
        known[&rest]
    })
}

fn against_banker(own: Value, banker: Value, counts: Counts) -> f64 {
    if own.kind == HandKind::Plain && banker.kind == HandKind::Plain && own.against(banker) > 0 {
        mean(counts, |worth, rest| against_banker(own, banker.with(worth, Mode::Banker), rest))
    } else {
        own.against(banker) as f64
    }
}

/// What the rules pay the drawing hand if the round ends with this value in it.
fn paid(mut view: View, own: Value) -> f64 {
    let hand = &mut view.hands[usize::from(view.current.unwrap())];
    hand.value = own;
    let chair = hand.chair.unwrap();
    view.phase = Phase::Over;
    view.outcome(&[i64::MAX; super::super::MOST_CHAIRS]).score(chair) as f64
}

/// The mean pay over the first cards of the rivals from `first` on, who have all stood.
fn paid_over_first_cards(view: View, own: Value, first: usize) -> f64 {
    let is_hidden = |&index: &usize| view.hands[index].is_closed && !view.hands[index].is_shown;
    let Some(index) = (first..view.hands.len()).find(is_hidden) else { return paid(view, own) };
    let (mut sum, mut weights) = (0.0, 0.0);
    for (worth, count) in (0..).zip(unseen(&view)).filter(|it| it.1 > 0) {
        let mut guess = view;
        let value = &mut guess.hands[index].value;
        *value = value.with(worth, view.variant.mode);
        let weight = f64::from(count) / if value.halves < 12 { 16.0 } else { 1.0 };
        if value.kind == HandKind::Plain {
            sum += weight * paid_over_first_cards(guess, own, index + 1);
            weights += weight;
        }
    }
    sum / weights
}

/// Plays seeded rounds, and checks the bot's two sums and its move wherever `reference` has them.
fn check(mode: Mode, players: usize, reference: impl Fn(&View, Value) -> Option<[f64; 2]>) {
    let rules = Rules { mode, ..Rules::default() };
    let setup = Setup::new(ChairSet::first(players), RoomKind::Score, BET, 0);
    let (mut hits, mut stands) = (0, 0);
    for seed in 0..24 {
        play_bare_round_with::<Tenhalf>(&rules, &setup, seed, |view| {
            let chosen = view.bot(Level::Normal).finish();
            let Some(hand) = view.current_hand() else {
                return Action::Bet {
                    amount: view.min_bet * (1 + view.seat.unwrap().index() as i64 % 2),
                };
            };
            if let Some([hit, stand]) = reference(view, hand.value) {
                let found = bot::prospects(view, hand).map(|it| it as f64 / odds::CERTAIN as f64);
                let error = (found[0] - hit).abs().max((found[1] - stand).abs());
                assert!(error < 1e-4, "{found:?} for {:?} in {view:?}", [hit, stand]);
                assert!((hit - stand).abs() < 1e-4 || (chosen == Action::Hit) == (hit > stand));
                *(if chosen == Action::Hit { &mut hits } else { &mut stands }) += 1;
            }
            chosen
        });
    }
    assert!(hits >= 5 && stands >= 5, "{hits} hits and {stands} stands");
}

fn both(view: &View, own: Value, stand: Stand) -> [f64; 2] {
    let (counts, known) = (unseen(view), &mut BTreeMap::new());
    [hit(own, counts, view.variant.mode, stand, known), stand(own, counts)]
}

fn is_last(view: &View) -> bool {
    view.current == Some(view.hands.len() as u8 - 1)
}

#[test]
fn a_player_draws_by_the_exact_odds_against_the_banker() {
    let stand = |own, counts| against_banker(own, Value::default(), counts);
    check(Mode::Banker, 3, |view, own| (!is_last(view)).then(|| both(view, own, &stand)));
}

#[test]
fn a_banker_draws_by_the_exact_odds_against_the_open_bets() {
    check(Mode::Banker, 4, |view, own| {
        let (open, decided): (Vec<_>, Vec<_>) =
            view.players().iter().copied().partition(|hand| hand.is_undecided());
        let bets: i64 = open.iter().map(|hand| hand.bet).sum();
        let settled: i64 = decided.iter().map(|hand| -hand.bet * hand.value.against(own)).sum();
        let stand = |own, _| (paid(*view, own) - settled as f64) / bets as f64;
        is_last(view).then(|| both(view, own, &stand))
    });
}

#[test]
fn without_a_banker_the_last_hand_draws_for_the_largest_share_of_the_pot() {
    for mode in [Mode::Bankerless, Mode::BankerlessLowest] {
        check(mode, 3, |view, own| {
            let share = |halves: u8| {
                let pay = paid_over_first_cards(*view, Value::default().with(halves, mode), 0);
                (pay / view.min_bet as f64 + 1.0) / 3.0
            };
            let shares: Vec<f64> = is_last(view).then(|| (0..=41).map(share).collect())?;
            Some(both(view, own, &|own, _| shares[usize::from(own.halves)]))
        });
    }
}
