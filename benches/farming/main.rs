//! What players who try can win from the default robots. It fails if that is too much.
//! `cargo bench --bench farming -- [PART]`; docs/performance.md explains the method.

mod best_reply;
mod learned_line;
mod rules_of_thumb;
mod secrets;

use best_reply::{ANTE, Deals, at_a_full_table};
use learned_line::School;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rules_of_thumb::{Player, Table};
use secrets::Secrets;
use serde::de::DeserializeOwned;
use std::process::ExitCode;
use tablesink::game::{Bot, Game, Level, RoomKind, Setup, View as _};
use tablesink::games::gomoku::{self, Gomoku, Point};
use tablesink::games::{doudizhu::Doudizhu, taizhou, tenhalf::Tenhalf};
use tablesink::suite::play_bare_round_with;
use tablesink::{Chair, ChairSet};

/// In antes or cell scores a round.
const MOST_GAIN: f64 = 0.3;
const MOST_LINE_WINS: f64 = 0.05;
/// Nothing was tuned on seeds from here up.
const FIRST_SEED: u64 = 1 << 40;

fn rules<R: DeserializeOwned>(text: &str) -> R {
    serde_json::from_str(text).expect(text)
}

/// The mean, and its 95% interval.
fn estimate(samples: &[f64]) -> (f64, f64) {
    let count = samples.len() as f64;
    let mean = samples.iter().sum::<f64>() / count;
    let variance = samples.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / (count - 1.0);
    (mean, 1.96 * (variance / count).sqrt())
}

fn best_replies() -> bool {
    const STAKES: [f64; 12] = [1., 1.1, 1.5, 2., 2.5, 3., 4., 6., 10., 30., 250., 25_000.];
    let other_ranking = r#"{"ranking": "classic", "supreme": "below_earth_pair"}"#;
    let cases = [
        ("{}", Level::Normal, &[1, 2, 10, 25_000][..]),
        ("{}", Level::Hard, &[10]),
        (other_ranking, Level::Normal, &[10]),
    ];
    let mut holds = true;
    for (text, level, ceilings) in cases {
        let deals = Deals::new(rules::<taizhou::Rules>(text).hand_ranking());
        let mut robot = deals.robot(level, FIRST_SEED);
        for antes in ceilings {
            let stakes = STAKES.map(|antes| (antes * ANTE as f64).round() as i64);
            let open = stakes.partition_point(|&stake| stake <= antes * ANTE);
            let as_banker = robot.loses_as_player(&stakes[..open]);
            let as_player = robot.loses_as_banker(antes * ANTE);
            let gain = at_a_full_table(as_banker, as_player);
            println!(
                "taizhou {text} {level:?}, up to {antes} antes: the best reply wins {as_banker:+.3} \
                 as banker, {as_player:+.3} as player, {gain:+.3} a round at four seats"
            );
            holds &= gain < MOST_GAIN;
        }
    }
    holds
}

fn levels() -> bool {
    let deals = Deals::new(Default::default());
    let is_better = |[better, worse]: [Level; 2]| {
        let [one, other] = &mut [better, worse].map(|level| deals.robot(level, FIRST_SEED));
        let gain = (one.wins_from(other, 10 * ANTE) - other.wins_from(one, 10 * ANTE)) / 2.0;
        println!("taizhou: {better:?} wins {gain:+.3} antes a round from {worse:?}");
        gain > 0.0
    };
    [[Level::Normal, Level::Easy], [Level::Hard, Level::Normal]].map(is_better) == [true; 2]
}

fn try_players<G: Game>(name: &str, table: &Table<G>, players: &[Player<G>], deals: u64) -> bool {
    let seeds = || FIRST_SEED..FIRST_SEED + deals;
    let usual: Vec<f64> = seeds().map(|seed| table.score(seed, None)).collect();
    let mut holds = true;
    for player in players {
        let gain = |(seed, usual): (u64, &f64)| table.score(seed, Some(player)) - usual;
        let (mean, interval) = estimate(&seeds().zip(&usual).map(gain).collect::<Vec<_>>());
        let Table { seats, balance, .. } = table;
        let (game, player) = (G::NAME, &player.name);
        println!(
            "{game} {name}, {seats} seats with {balance}: {mean:+.2} ± {interval:.2} {player}"
        );
        holds &= mean - interval < MOST_GAIN;
    }
    holds
}

fn rules_of_thumb() -> bool {
    let mut holds = true;
    for balance in [8, 100_000] {
        let table =
            Table { rules: rules("{}"), seats: 4, balance, seat_of: |it: &taizhou::View| it.seat };
        holds &= try_players("{}", &table, &rules_of_thumb::taizhou(), 4000);
    }
    for (text, seats) in [("{}", 2), ("{}", 4), (r#"{"mode": "bankerless"}"#, 4)] {
        let table =
            Table::<Tenhalf> { rules: rules(text), seats, balance: 100_000, seat_of: |it| it.seat };
        holds &= try_players(text, &table, &rules_of_thumb::tenhalf(), 4000);
    }
    for text in ["{}", r#"{"auction": "grab"}"#] {
        let table = Table::<Doudizhu> {
            rules: rules(text),
            seats: 3,
            balance: 100_000,
            seat_of: |it| it.seat,
        };
        holds &= try_players(text, &table, &rules_of_thumb::doudizhu(), 4000);
    }
    holds
}

/// The best of many lines in a trial is then measured on fresh games.
fn learned_lines() -> bool {
    const LINES: usize = 20;
    const TRIAL_GAMES: u32 = 100;
    const GAMES: u32 = 1000;
    let mut holds = true;
    let others =
        [r#"{"opening": "third_stone"}"#, r#"{"opening": "swap2"}"#, r#"{"rule": "renju"}"#];
    for text in ["{}"].into_iter().chain(others) {
        for chair in [0, 1].map(Chair::new) {
            let secrets = Secrets::new(FIRST_SEED);
            let mut school = School { rules: rules(text), level: Level::Normal, secrets };
            let lines: Vec<_> = (0..LINES).filter_map(|_| school.learn(chair)).collect();
            let best = lines.iter().max_by_key(|line| school.wins(line, TRIAL_GAMES));
            let wins = best.map_or(0, |line| school.wins(line, GAMES));
            let count = lines.len();
            println!(
                "gomoku {text}, chair {chair}: the best of {count} lines wins {wins} of {GAMES}"
            );
            holds &= count > 0 && f64::from(wins) <= MOST_LINE_WINS * f64::from(GAMES);
        }
    }
    holds
}

/// The share of points that a robot with a secret takes from the same bot with none, over games
/// from a few random stones that are each played with both colours.
fn cost_of_variety(level: Level, openings: u64) -> bool {
    let setup = Setup::new(ChairSet::first(2), RoomKind::Gold, 1, 1000);
    let mut secrets = Secrets::new(FIRST_SEED);
    let mut score = |seed: u64, chair: Chair| {
        let dice = &mut ChaCha8Rng::seed_from_u64(seed);
        let outcome = play_bare_round_with::<Gomoku>(&Default::default(), &setup, 0, |view| {
            if view.moves.len() >= 3 {
                let is_varied = view.seat == Some(chair);
                let bot = if is_varied { secrets.robot(level) } else { Bot::repeatable(level) };
                return view.search(bot).finish();
            }
            let point = || Point { x: dice.random_range(4..11), y: dice.random_range(4..11) };
            let stones = std::iter::repeat_with(point).map(|point| gomoku::Action::Place { point });
            { stones }.find(|stone| view.allows(stone)).expect("the board has room")
        });
        (outcome.score(chair) + 1) as f64 / 2.0
    };
    let both_ways = |seed| (score(seed, Chair::new(0)) + score(seed, Chair::new(1))) / 2.0;
    let (mean, interval) = estimate(&(0..openings).map(both_ways).collect::<Vec<_>>());
    println!(
        "gomoku: {level:?} with a secret takes {mean:.2} ± {interval:.2} from itself with none"
    );
    mean + interval >= 0.5
}

fn main() -> ExitCode {
    let parts = [
        ("replies", best_replies as fn() -> bool),
        ("levels", levels),
        ("thumbs", rules_of_thumb),
        ("lines", learned_lines),
        ("variety", || cost_of_variety(Level::Normal, 1000) & cost_of_variety(Level::Hard, 40)),
    ];
    let wanted = std::env::args().skip(1).find(|word| word != "--bench");
    let chosen = parts.iter().filter(|(name, _)| wanted.as_deref().is_none_or(|it| it == *name));
    match &chosen.map(|(_, run)| run()).collect::<Vec<_>>()[..] {
        [] => {
            eprintln!("PART is replies, levels, thumbs, lines or variety");
            ExitCode::from(2)
        }
        results if results.contains(&false) => ExitCode::FAILURE,
        _ => ExitCode::SUCCESS,
    }
}
