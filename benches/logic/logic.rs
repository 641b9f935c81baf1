//! The rules without a table: classifying, comparing, listing, the win test, and random playouts.
//! `docs/performance.md` explains the method.

mod playouts;
mod tiles;

use criterion::{Criterion, criterion_group, criterion_main};
use playouts::{Random, Turn};
use rustix::time::{ClockId, clock_gettime};
use std::hint::black_box;
use std::time::Duration;
use tablesink::cards::DECK_54;
use tablesink::games::doudizhu::{Cards, Kickers, MAX_CARDS, Ranks};
use tablesink::games::gomoku::Point;
use tablesink::games::hongzhong::WILD;

/// Enough that the processor cannot learn their branches.
const GAMES: usize = 2000;

fn thread_time() -> Duration {
    clock_gettime(ClockId::ThreadCPUTime).try_into().expect("CPU time is not negative")
}

/// Times `work` on each input in turn, by the thread's CPU time.
fn measure<I, O>(
    criterion: &mut Criterion,
    name: &str,
    inputs: &[I],
    mut work: impl FnMut(&I) -> O,
) {
    let mut inputs = inputs.iter().cycle();
    criterion.bench_function(name, |bencher| {
        bencher.iter_custom(|calls| {
            let began = thread_time();
            inputs.by_ref().take(calls as usize).for_each(|input| _ = black_box(work(input)));
            thread_time() - began
        });
    });
}

fn doudizhu(criterion: &mut Criterion) {
    let (mut random, mut plays, mut turns) = (Random(1), Vec::new(), Vec::new());
    let deals: Vec<[Ranks; 3]> = (0..GAMES)
        .map(|_| playouts::deal(&mut random).map(|hand| Ranks::from_cards(&hand)))
        .collect();
    for &hands in &deals {
        playouts::doudizhu(hands, &mut random, &mut plays, |turn| turns.push(turn));
    }
    let made = || turns.iter().filter(|turn| !turn.played.is_empty());
    let cards = |turn: &Turn| turn.played.pick_from(&DECK_54);
    let played: Vec<Cards> = made().map(cards).collect();
    let followed: Vec<(Cards, Cards)> = (made().zip(made().skip(1)))
        .filter(|(_, next)| next.to_beat.is_some())
        .map(|(first, next)| (cards(first), cards(next)))
        .collect();
    let openings: Vec<&Turn> = turns.iter().filter(|turn| turn.hand.len() == MAX_CARDS).collect();

    let classify = |cards: &Cards| Kickers::Classic.classify(Ranks::from_cards(cards));
    measure(criterion, "classify", &played, classify);
    measure(criterion, "compare", &followed, |(first, next)| {
        Some(classify(next)?.beats(classify(first)?))
    });
    let mut list = |turn: &Turn| playouts::list(turn.hand, turn.to_beat, black_box(&mut plays));
    measure(criterion, "list", &turns, &mut list);
    measure(criterion, "list_opening", &openings, |turn| list(turn));
    measure(criterion, "doudizhu_playout", &deals, |&hands| {
        playouts::doudizhu(hands, &mut random, &mut plays, drop)
    });
}

fn gomoku(criterion: &mut Criterion) {
    let (mut random, points) = (Random(1), Point::all().collect::<Vec<_>>());
    measure(criterion, "gomoku_playout", &[points], |points| {
        playouts::gomoku(points.clone(), &mut random)
    });
}

fn hongzhong(criterion: &mut Criterion) {
    for wilds in 0..=4 {
        let hands = tiles::hands(wilds, 10 * GAMES, &mut Random(1));
        measure(criterion, &format!("wins_{wilds}_wilds"), &hands, |hand| hand.wins(Some(WILD)));
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .nresamples(10_000);
    targets = doudizhu, gomoku, hongzhong
}
criterion_main!(benches);
