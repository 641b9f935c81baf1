//! Moves the habits until the guesser's deals show each as often as real rounds do.

use super::super::super::{Action, Auction, Doudizhu, Phase, Ranks, Rules, SEATS, View, next_seat};
use super::super::guess::Guesser;
use super::super::habits::{Conduct, Habits, PARTS_OF_BIT, WEIGHTS};
use super::super::position::unseen_by;
use super::super::search;
use crate::game::{Bot, Level, RoomKind, Setup};
use crate::suite::play_bare_round_with;
use crate::{Chair, ChairSet};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const ROUNDS: u64 = 150_000;
const ROUNDS_PER_STEP: u64 = 100;
/// In bits. AdaGrad's steps fall from there.
const FIRST_STEP: f32 = 0.25;
/// People are not all `normal`, so this share of the seats is `easy`.
const BEGINNERS: f64 = 0.15;

/// The view of each seat that had to move, since the last deal. One round in four has a landlord
/// drawn by lot, and no bids.
fn play(seed: u64, rng: &mut ChaCha8Rng) -> Vec<View> {
    let auction = [Auction::Bid, Auction::Grab, Auction::Claim, Auction::Claim][seed as usize % 4];
    let rules = Rules { auction, ..Rules::default() };
    let is_by_lot = seed % 4 == 3;
    let levels =
        [(); SEATS].map(|()| if rng.random_bool(BEGINNERS) { Level::Easy } else { Level::Normal });
    let setup = Setup::new(ChairSet::first(SEATS), RoomKind::Score, 1, 0);
    let mut views = Vec::new();
    play_bare_round_with::<Doudizhu>(&rules, &setup, seed, |view| {
        if view.bids == [0; SEATS] {
            views.clear();
            if is_by_lot {
                return Action::Bid { bid: 1 };
            }
        }
        let mut view = if is_by_lot { View { bids: [0; SEATS], ..*view } } else { *view };
        views.push(view);
        if view.phase == Phase::Playing {
            // So that the play is for points, whatever the auction was.
            view.variant.auction = Auction::Bid;
        }
        let mut bot = Bot::repeatable(levels[view.seat.unwrap()]);
        bot.secret = Some(rng.random());
        search(&view, bot).finish()
    });
    views
}

/// The cards that `chair` held at `view`, unless it never got to move.
fn hand_at(views: &[View], view: &View, chair: Chair) -> Option<Ranks> {
    let mut own = views.iter().filter(|it| it.seat == Some(chair));
    let first = own.find(|it| it.phase == view.phase || it.landlord != Some(chair))?;
    let has_bottom = |view: &View| view.phase == Phase::Playing && view.landlord == Some(chair);
    let bottom = if has_bottom(view) && !has_bottom(first) { &view.bottom[..] } else { &[] };
    let dealt = Ranks::from_cards(&first.hand) + Ranks::from_cards(bottom);
    Some(dealt - Ranks::from_cards(&view.played[chair]))
}

#[test]
#[ignore = "rewrites the weights"]
fn count_the_habits() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let (mut bits, mut squares) = (vec![0.0_f32; WEIGHTS], vec![20.0_f32; WEIGHTS]);
    let mut file = vec![[0; 2]; WEIGHTS];
    for first in (0..ROUNDS).step_by(ROUNDS_PER_STEP as usize) {
        let mut pulls = vec![0.0_f32; WEIGHTS];
        for seed in first..first + ROUNDS_PER_STEP {
            // Far from the seeds of the benchmarks.
            let views = play(seed + (1 << 40), rng);
            for view in &views {
                let next = next_seat(view.seat.unwrap());
                let chairs = [next, next_seat(next)];
                let [Some(one), Some(other)] = chairs.map(|it| hand_at(&views, view, it)) else {
                    continue;
                };
                assert!(unseen_by(view).contains(one + other));
                let guess = Guesser::new(Habits(&file), view).unwrap().deal(rng);
                for ((chair, real), guessed) in chairs.into_iter().zip([one, other]).zip(guess) {
                    let conduct = Conduct::of(view, chair);
                    for (hand, pull) in [(real, 1.0), (guessed, -1.0)] {
                        for (rank, held) in hand.strongest_first() {
                            for clue in conduct.clues(rank) {
                                pulls[clue + usize::from(held) - 1] += pull;
                            }
                        }
                    }
                }
            }
        }
        for (place, pull) in pulls.into_iter().enumerate() {
            squares[place] += pull * pull;
            bits[place] += FIRST_STEP * pull / squares[place].sqrt();
            file[place] = ((bits[place] * PARTS_OF_BIT as f32).round() as i16).to_le_bytes();
        }
    }
    super::save("habits.bin", file.as_flattened());
}
