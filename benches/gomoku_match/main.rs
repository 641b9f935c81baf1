//! Plays a level of the 五子棋 bot against another, or against a Piskvork engine.

mod bot;
mod clock;
mod piskvork;

use bot::Bot;
use piskvork::{Engine, Terms};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::process::ExitCode;
use tablesink::game::Level;
use tablesink::games::gomoku::{Board, Colour, Point, Rule};

const USAGE: &str = "\
usage: gomoku_match LEVEL OPPONENT [OPENINGS [SEED [TURN_MS [RULE [POSITIONS]]]]]
LEVEL is easy, normal or hard. OPPONENT is a level, or the path of a Piskvork engine.
Each of 1 to 100000 OPENINGS (50) is played with both colours. SEED (1) picks them.
The engine gets TURN_MS, from 1 to 60000 (100), for each move.
RULE is freestyle (the default), standard or renju.
POSITIONS limits each move of an engine that knows INFO MAX_NODE; 0 (the default) does not.";

/// An opening counts as balanced if `normal` against itself lasts this many stones from it.
const BALANCED_STONES: usize = 40;

type Result<T> = std::result::Result<T, String>;

trait Player {
    fn begin_game(&mut self) -> Result<()> {
        Ok(())
    }

    fn choose(&mut self, moves: &[Point]) -> Result<Point>;

    /// The time that it has taken.
    fn report(&mut self) -> String;
}

/// Plays on to the end, and gives black's points. A foul loses.
fn play(rule: Rule, moves: &mut Vec<Point>, mut players: [&mut dyn Player; 2]) -> Result<f64> {
    players.iter_mut().try_for_each(|player| player.begin_game())?;
    let mut board = Board::after(moves);
    loop {
        let colour = Colour::of_stone(moves.len());
        if !Point::all().any(|point| board.is_empty(point) && !board.forbids(point, colour, rule)) {
            return Ok(0.5);
        }
        let point = players[colour as usize].choose(moves)?;
        if !board.is_empty(point) {
            return Err(format!("{colour:?} played {point}, which is not an empty point"));
        }
        moves.push(point);
        if board.forbids(point, colour, rule) {
            return Ok(0.0);
        } else if board.wins(point, colour, rule) {
            return Ok(f64::from(colour == Colour::Black));
        }
        board.toggle(point, colour);
    }
}

/// Three to six stones on the middle 7×7 points, from which neither side wins quickly.
fn balanced_opening(rule: Rule, random: &mut ChaCha8Rng) -> Result<Vec<Point>> {
    loop {
        let count = random.random_range(3..=6_u8).into();
        let mut opening = Vec::new();
        while opening.len() < count {
            let point = Point { x: random.random_range(4..=10), y: random.random_range(4..=10) };
            if !opening.contains(&point) {
                opening.push(point);
            }
        }
        let mut trial = opening.clone();
        let [black, white] = &mut [(); 2].map(|()| Bot::new(Level::Normal, rule));
        play(rule, &mut trial, [black, white])?;
        if trial.len() >= BALANCED_STONES {
            return Ok(opening);
        }
    }
}

/// `pairs` has our points with black and with white, for each opening.
fn print_score(pairs: &[[f64; 2]]) {
    let count = pairs.len() as f64;
    let games = |points: f64| pairs.iter().flatten().filter(|&&got| got == points).count();
    let mean_of = |value: &dyn Fn(&[f64; 2]) -> f64| pairs.iter().map(value).sum::<f64>() / count;
    let share = |[black, white]: &[f64; 2]| (black + white) / 2.0;
    let mean = mean_of(&share);
    // Wilson's interval. An opening's two games are not independent, so they count as the number
    // of games, from one to two, that would give the variance seen.
    let variance = mean_of(&|pair| (share(pair) - mean).powi(2));
    let trials = count * (mean * (1.0 - mean)).max(1e-9) / variance.max(1e-9);
    let weight = 1.96 * 1.96 / trials.clamp(count, 2.0 * count);
    let centre = (mean + weight / 2.0) / (1.0 + weight);
    let reach = (weight * mean * (1.0 - mean) + weight * weight / 4.0).sqrt() / (1.0 + weight);
    println!("won {}, drew {}, lost {}", games(1.0), games(0.5), games(0.0));
    println!("score {mean:.3}, 95% interval {:.3} to {:.3}", centre - reach, centre + reach);
    println!("with black {:.3}, with white {:.3}", mean_of(&|p| p[0]), mean_of(&|p| p[1]));
}

fn named<T: serde::de::DeserializeOwned>(name: &str) -> Option<T> {
    serde_json::from_value(name.into()).ok()
}

fn run(words: &[String]) -> Result<()> {
    let number = |index: usize, default: u64, range: std::ops::RangeInclusive<u64>| {
        let Some(word) = words.get(index) else { return Ok(default) };
        let number = word.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("{word:?} is not a number in {range:?}\n{USAGE}"))
    };
    let ([level, opponent, ..], ..=7) = (words, words.len()) else { return Err(USAGE.into()) };
    let openings = number(2, 50, 1..=100_000)?;
    let mut random = ChaCha8Rng::seed_from_u64(number(3, 1, 0..=u64::MAX)?);
    let rule = words.get(5).map_or("freestyle", String::as_str);
    let rule = named(rule).ok_or_else(|| format!("{rule:?} is not a rule\n{USAGE}"))?;
    let (turn_ms, positions) = (number(4, 100, 1..=60_000)?, number(6, 0, 0..=u32::MAX.into())?);
    let mut ours =
        Bot::new(named(level).ok_or_else(|| format!("{level:?} is not a level\n{USAGE}"))?, rule);
    let mut theirs: Box<dyn Player> = match named(opponent) {
        Some(level) => Box::new(Bot::new(level, rule)),
        None => Box::new(Engine::new(opponent, Terms { rule, turn_ms, positions })),
    };

    let mut pairs = Vec::new();
    for _ in 0..openings {
        let opening = balanced_opening(rule, &mut random)?;
        let with_black = play(rule, &mut opening.clone(), [&mut ours, &mut *theirs])?;
        let with_white = 1.0 - play(rule, &mut opening.clone(), [&mut *theirs, &mut ours])?;
        pairs.push([with_black, with_white]);
    }
    println!("{level} against {opponent} at {rule:?}, {openings} openings with both colours");
    print_score(&pairs);
    println!("{level}: {}\n{opponent}: {}", ours.report(), theirs.report());
    Ok(())
}

fn main() -> ExitCode {
    let mut words: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    if words.is_empty() {
        words = vec!["normal".into(), "easy".into()];
    }
    run(&words).map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
