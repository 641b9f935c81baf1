//! The tests are tested: a fair shuffle follows their laws, and known bad ones fail.

use super::statistics::{Counts, Finding};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// `shuffle` gets the deal before.
fn findings(
    (cards, deals, seed): (u8, u32, u64),
    shuffle: impl Fn(&mut ChaCha8Rng, &mut [u8]),
) -> [Finding; 4] {
    let (mut random, mut counts) = (ChaCha8Rng::seed_from_u64(seed), Counts::new(cards.into()));
    let mut deal: Vec<u8> = (0..cards).collect();
    for _ in 0..deals {
        shuffle(&mut random, &mut deal);
        counts.enter(&deal).unwrap();
    }
    counts.findings()
}

fn failed(shuffle: impl Fn(&mut ChaCha8Rng, &mut [u8])) -> Vec<&'static str> {
    let findings = findings((54, 5400, 1), shuffle);
    findings.iter().filter(|it| !it.passes(0.001)).map(|it| it.test).collect()
}

fn fair(random: &mut ChaCha8Rng, deck: &mut [u8]) {
    (1..deck.len()).for_each(|place| deck.swap(place, random.random_range(0..=place)));
}

fn sattolo(random: &mut ChaCha8Rng, deck: &mut [u8]) {
    (1..deck.len()).for_each(|place| deck.swap(place, random.random_range(0..place)));
}

#[test]
fn a_fair_shuffle_passes() {
    assert_eq!(failed(fair), [""; 0]);
}

/// With four cards, a wrong scale or a wrong degree of freedom is far outside these bounds.
#[test]
fn each_statistic_has_the_mean_and_variance_of_its_law() {
    const RUNS: f64 = 1000.0;
    let runs: Vec<_> = (0..RUNS as u64).map(|seed| findings((4, 100, seed), fair)).collect();
    for (index, Finding { test, freedom, .. }) in runs[0].iter().enumerate() {
        let (freedom, values) = (*freedom as f64, runs.iter().map(|run| run[index].chi_square));
        let mean = values.clone().sum::<f64>() / RUNS;
        let variance = values.map(|it| (it - mean).powi(2)).sum::<f64>() / RUNS;
        assert!((mean - freedom).abs() < 3.5 * (2.0 * freedom / RUNS).sqrt(), "{test}: {mean}");
        assert!((variance / (2.0 * freedom) - 1.0).abs() < 0.2, "{test}: {variance}");
        let rare = runs.iter().filter(|run| run[index].p < 0.05).count();
        assert!((28..=72).contains(&rare), "{test}: {rare}");
    }
}

#[test]
fn classic_mistakes_fail_the_position_test() {
    let any_place = |random: &mut ChaCha8Rng, deck: &mut [u8]| {
        deck.sort();
        (0..deck.len()).for_each(|place| deck.swap(place, random.random_range(0..deck.len())));
    };
    assert!(failed(any_place).contains(&"position"));
    let never_in_place = |random: &mut ChaCha8Rng, deck: &mut [u8]| {
        deck.sort();
        sattolo(random, deck);
    };
    assert!(failed(never_in_place).contains(&"position"));
}

#[test]
fn keeping_the_jokers_together_fails_only_the_pair_test() {
    let shuffle = |random: &mut ChaCha8Rng, deck: &mut [u8]| {
        deck.sort();
        fair(random, deck);
        if random.random_ratio(1, 5) {
            let place = |card| deck.iter().position(|&it| it == card).unwrap();
            let (beside_small, big) = ((place(52) + 1) % 54, place(53));
            deck.swap(beside_small, big);
        }
    };
    assert_eq!(failed(shuffle), ["pair"]);
}

#[test]
fn a_trace_of_the_last_deal_fails_only_a_serial_test() {
    let top_card_sinks = |random: &mut ChaCha8Rng, deck: &mut [u8]| {
        let kept = usize::from(random.random_ratio(1, 5));
        fair(random, &mut deck[kept..]);
        deck.rotate_left(1);
    };
    assert_eq!(failed(top_card_sinks), ["serial-place"]);
    let a_card_marks_the_place = |random: &mut ChaCha8Rng, deck: &mut [u8]| {
        let place = |deck: &[u8], card| deck.iter().position(|&it| it == card).unwrap();
        let marked = place(deck, 0);
        fair(random, deck);
        if random.random_ratio(1, 5) {
            deck.swap(marked, place(deck, 1));
        }
    };
    assert_eq!(failed(a_card_marks_the_place), ["serial-card"]);
}

#[test]
fn counts_that_are_too_even_fail() {
    let [position, ..] = findings((54, 5400, 1), |_, deck| deck.rotate_left(1));
    assert!(position.chi_square == 0.0 && !position.passes(0.001));
}

#[test]
fn a_deal_with_a_repeated_or_foreign_card_is_refused() {
    assert!(Counts::new(3).enter(&[0, 1, 1]).is_err());
    assert!(Counts::new(3).enter(&[0, 1, 9]).is_err());
}
