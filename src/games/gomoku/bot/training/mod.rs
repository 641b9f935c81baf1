//! Learns `weights.bin` from the bot's games against itself: `make gomoku-train`.

mod games;
mod learner;
mod parameters;

use super::super::{Point, Rule};
use super::moves::Moves;
use super::network::{BIT, Networks, Reader};
use super::points::index_of;
use super::position::Position;
use crate::games::setting;
use games::{Game, Lesson};
use learner::Loss;
use parameters::{Parameters, Row};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::fs;
use std::ops::RangeInclusive;
use std::path::Path;

const BATCH: usize = 512;
const RATE: f32 = 0.004;
/// The first generations learn fastest, so they play the fewest games.
const GAMES_A_GENERATION: RangeInclusive<usize> = 400..=4000;

/// Passes over the lessons, with a step that falls in a straight line to nothing.
fn fit(parameters: &mut Parameters, lessons: &mut [Lesson], epochs: usize, dice: &mut impl Rng) {
    let (batches, mut done) = (epochs * lessons.len().div_ceil(BATCH), 0);
    for _ in 0..epochs {
        lessons.shuffle(dice);
        for batch in lessons.chunks(BATCH) {
            batch.iter().for_each(|it| learner::study(parameters, it, &mut Loss::default()));
            done += 1;
            parameters.step(RATE * (1.0 - done as f32 / batches as f32).min(done as f32 / 50.0));
        }
    }
}

/// Each generation learns from the later half of the games so far, and plays more at `WORK`
/// positions a move, until there are `GAMES`. They are kept in `PLAYED`, where a later run goes on.
#[test]
#[ignore = "rewrites weights.bin"]
fn train_the_networks() {
    let weights = Path::new(file!()).with_file_name("../network/weights.bin");
    let played = setting("PLAYED", String::from("target/gomoku-games.json"));
    let mut games: Vec<Game> =
        fs::read(&played).map_or(Vec::new(), |it| serde_json::from_slice(&it).unwrap());
    let dice = &mut ChaCha8Rng::seed_from_u64(games.len() as u64);
    let (mut parameters, mut epochs) = (Parameters::random(dice), 4);
    let mut networks = Box::new(Networks(Networks::learned().0));
    let (wanted, work) = (setting("GAMES", 70_000), setting("WORK", 1000));
    loop {
        let mut lessons: Vec<_> = games[games.len() / 2..].iter().flat_map(Game::lessons).collect();
        fit(&mut parameters, &mut lessons, epochs, dice);
        parameters.write_to(&mut networks);
        fs::write(&weights, networks.0).unwrap();
        if games.len() >= wanted {
            break;
        }
        let count = (games.len() / 4).clamp(*GAMES_A_GENERATION.start(), *GAMES_A_GENERATION.end());
        let fresh: Vec<_> = (0..count).map(|_| games::play(&networks, work, dice)).collect();
        let mut loss = Loss::default();
        fresh
            .iter()
            .flat_map(Game::lessons)
            .for_each(|it| learner::study(&mut parameters, &it, &mut loss));
        parameters.slopes.fill(Row::default());
        games.extend(fresh);
        fs::write(&played, serde_json::to_vec(&games).unwrap()).unwrap();
        println!("{} games; on the last {count}, {loss}", games.len());
        epochs = if games.len() < 10_000 { 2 } else { 1 };
    }
}

#[test]
fn the_learner_and_the_bot_read_a_position_alike() {
    let (networks, dice) = (Networks::learned(), &mut ChaCha8Rng::seed_from_u64(0));
    let mut parameters = Parameters::of(networks);
    for rule in [Rule::Freestyle, Rule::Renju] {
        let (mut position, mut reader) = (Position::after(&[], rule), Reader::new(networks, rule));
        let mut point = Point { x: 6, y: 8 };
        for _ in 0..10 {
            position.place(point);
            let outlook = reader.outlook(&position, 0);
            let moves =
                Moves::new(reader.moves(&position, 0, &outlook)).take(dice.random_range(1..3));
            let (next, surprise) = moves.last().unwrap();
            let mut loss = Loss::default();
            learner::study(
                &mut parameters,
                &Lesson::new(&position, Some(index_of(next)), 1.0),
                &mut loss,
            );
            let bits = |score: i32| score as f32 / BIT as f32;
            assert!(
                (loss.advantage as f32 + games::chance(bits(outlook.advantage)).log2()).abs() < 0.1
            );
            assert!((loss.moves as f32 - bits(surprise)).abs() < 0.3);
            point = next;
        }
    }
}
