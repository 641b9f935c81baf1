//! Learns the files in `weights/` from the bot's rounds against itself: `make train-doudizhu`.
//!
//! The forecaster, which sees every hand, learns how rounds end. The instinct, which sees one hand,
//! learns what the forecaster makes of each move. Each goes on from its present file, or starts
//! from nothing if the number of features has changed. The habits are then counted in rounds of
//! the new bot.

mod habits;
mod self_play;
mod teaching;

use super::forecast::Forecaster;
use super::instinct::Instinct;
use super::{forecast, instinct};
use crate::games::net::Net;
use crate::games::setting;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use self_play::SelfPlay;
use teaching::Pupils;

/// Rounds whose lessons are shuffled together, and the steps in which they are taught.
const ROUNDS_PER_TERM: usize = 1000;
const STEPS_PER_TERM: usize = 25;
const TERMS_PER_SAVE: usize = 100;

fn save(name: &str, file: &[u8]) {
    let folder = std::path::Path::new(file!()).with_file_name("../weights");
    std::fs::write(folder.join(name), file).unwrap();
}

#[test]
#[ignore = "rewrites the weights"]
fn train_the_nets() {
    let terms = setting("ROUNDS", 3_000_000_usize).div_ceil(ROUNDS_PER_TERM).max(1);
    let first_rate: f32 = setting("RATE", 0.001);
    // Each run has deals of its own.
    let seed = instinct::FILE.iter().fold(0_u64, |seed, &it| seed.rotate_left(7) ^ u64::from(it));
    let (mut rng, mut pupils) = (ChaCha8Rng::seed_from_u64(seed), Pupils::new());
    for term in 0..=terms {
        let (forecaster, instinct) = (pupils.forecaster.file(), pupils.instinct.file());
        let mut play = SelfPlay::new(
            Forecaster(Net::new(&forecaster, forecast::HEADS)),
            Instinct(Net::new(&instinct, instinct::HEADS)),
        );
        if term % TERMS_PER_SAVE == 0 || term == terms {
            save("forecast.bin", &forecaster);
            save("instinct.bin", &instinct);
            let (rounds, share) = (term * ROUNDS_PER_TERM, play.share_won_against_easy());
            println!("after {rounds} rounds it wins {share:.3} against easy");
        }
        (0..ROUNDS_PER_TERM).for_each(|_| play.round(&mut rng));
        let mut lessons = play.lessons;
        lessons.shuffle(&mut rng);
        for batch in lessons.chunks(lessons.len().div_ceil(STEPS_PER_TERM)) {
            pupils.learn(batch, first_rate * (1.0 - term as f32 / terms as f32));
        }
    }
}
