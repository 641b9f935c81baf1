//! Tunes the weights by self-play, with simultaneous perturbation: each deal is played from both
//! sides between two sets that differ in every weight, and the weights move towards the winner.
//!
//! `make tune-doudizhu` goes on from the present weights, and prints better ones.

use super::super::{DEALT_CARDS, Kickers, Ranks};
use super::guess::{FULL_STRENGTH, Guesser, Habits, habit_of};
use super::position::{LANDLORD, Position, Trick};
use super::weights::{WEIGHTS, Weights};
use super::{bidding, tactics};
use crate::cards::DECK_54;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const DEALS: u32 = 1_000_000;
const TRIAL_DEALS: u32 = 20_000;
/// The part of its step by which a weight moves on a deal won from both sides. It falls to zero.
const FIRST_RATE: f64 = 0.005;
const HABIT_DEALS: u32 = 30_000;
const FIRST_HABIT_RATE: f64 = 0.02;

/// The hands, and the landlord's before it took the bottom cards.
fn deal(rng: &mut ChaCha8Rng) -> (Position, Ranks) {
    let mut deck = DECK_54;
    deck.shuffle(rng);
    let hands = [&deck[..20], &deck[20..37], &deck[37..]].map(Ranks::from_cards);
    let trick =
        Trick { kickers: Kickers::Standard, turn: LANDLORD, to_beat: None, holder: LANDLORD };
    (Position { trick, hands }, Ranks::from_cards(&deck[..DEALT_CARDS]))
}

fn landlord_wins(mut position: Position, landlord: &Weights, peasants: &Weights) -> bool {
    loop {
        if let Some(landlord_wins) = position.result() {
            return landlord_wins;
        }
        let sight = position.sight();
        let weights = if sight.trick.turn == LANDLORD { landlord } else { peasants };
        position = position.after(tactics::choose_alone(weights, &sight, |_| Some(0)));
    }
}

/// 1 if `ours` wins the deal from both sides, and -1 if it loses from both.
fn duel(position: Position, ours: &Weights, theirs: &Weights) -> i32 {
    i32::from(landlord_wins(position, ours, theirs))
        - i32::from(landlord_wins(position, theirs, ours))
}

/// The present weights, each moved by so many of its steps.
fn moved(steps: impl IntoIterator<Item = f64>) -> Weights {
    let mut weights = WEIGHTS;
    for ((weight, step), steps) in weights.each_mut().zip(steps) {
        *weight += (steps * f64::from(step)).round() as i32;
    }
    weights
}

fn tuned(rng: &mut ChaCha8Rng) -> Weights {
    let mut offsets = vec![0.0; { WEIGHTS }.each_mut().count()];
    for done in 0..DEALS {
        let signs: Vec<_> = offsets.iter().map(|_| if rng.random() { 1.0 } else { -1.0 }).collect();
        let [plus, minus] = [1.0, -1.0]
            .map(|side| moved(offsets.iter().zip(&signs).map(|(at, sign)| at + side * sign)));
        let rate = FIRST_RATE * f64::from(DEALS - done) / f64::from(DEALS);
        let pull = rate * f64::from(duel(deal(rng).0, &plus, &minus));
        offsets.iter_mut().zip(signs).for_each(|(at, sign)| *at += pull * sign);
    }
    moved(offsets)
}

/// Prints how often the landlord wins by the strength of its 17 cards, to set the bids by.
fn print_wins_by_strength(weights: &Weights, rng: &mut ChaCha8Rng) {
    let mut rounds: Vec<_> = (0..TRIAL_DEALS)
        .map(|_| deal(rng))
        .map(|(position, dealt)| {
            (bidding::strength(weights, dealt), landlord_wins(position, weights, weights))
        })
        .collect();
    rounds.sort_by_key(|&(strength, _)| strength);
    for band in rounds.chunks(rounds.len() / 10) {
        let won = band.iter().filter(|(_, won)| *won).count();
        println!("from a strength of {}, the landlord wins {}%", band[0].0, 100 * won / band.len());
    }
}

/// Moves the habits until the guesser's deals show each as often as self-play does.
fn counted_habits(weights: &Weights, rng: &mut ChaCha8Rng) -> Habits {
    let mut exact = [[[0.0; 4]; 4]; 5];
    let rounded =
        |exact: [[[f64; 4]; 4]; 5]| exact.map(|it| it.map(|it| it.map(|it| it.round() as i32)));
    for done in 0..HABIT_DEALS {
        let rate = FIRST_HABIT_RATE * f64::from(HABIT_DEALS - done) / f64::from(HABIT_DEALS);
        let (habits, mut position) = (rounded(exact), deal(rng).0);
        let dealt = position.hands;
        while position.result().is_none() {
            let (sight, played) =
                (position.sight(), [0, 1, 2].map(|seat| dealt[seat] - position.hands[seat]));
            let guess =
                Guesser::new(&habits, &sight, played, Default::default()).unwrap().deal(rng);
            for (hands, pull) in [(position.hands, rate), (guess, -rate)] {
                for (hand, played) in hands.into_iter().zip(played) {
                    let habits = hand
                        .at_least(1)
                        .iter()
                        .filter_map(|rank| habit_of(played, rank, hand.count(rank)));
                    for ([band, gone, held], strength) in habits {
                        exact[band][gone][held] +=
                            pull * f64::from(strength) / f64::from(FULL_STRENGTH);
                    }
                }
            }
            position = position.after(tactics::choose_alone(weights, &sight, |_| Some(0)));
        }
    }
    rounded(exact)
}

#[test]
#[ignore = "takes a minute in a release build"]
fn tune() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let weights = tuned(rng);
    let lead: i32 = (0..TRIAL_DEALS).map(|_| duel(deal(rng).0, &weights, &WEIGHTS)).sum();
    let share = 0.5 + f64::from(lead) / f64::from(2 * TRIAL_DEALS);
    println!("{weights:#?}\nwins {share:.3} against the present weights, on new deals");
    println!("habits: {:?}", counted_habits(&weights, rng));
    print_wins_by_strength(&weights, rng);
    assert!(share > 0.49, "tuning made the bot weaker");
}
