//! The 斗地主 helpers, as a C caller meets them in the built library.
#![cfg(all(feature = "entry", feature = "doudizhu"))]
#![allow(clippy::macro_metavars_in_unsafe, reason = "`call!` stands for a C caller")]
#![allow(unsafe_code, reason = "a host calls the C interface")]

mod common;
#[cfg(feature = "hongzhong")]
#[path = "logic/hongzhong.rs"]
mod hongzhong;

use common::Answer;
use std::ptr::{null, null_mut};
use std::sync::LazyLock;
use tablesink::cards::{Card, DECK_54, Seed, Shuffler};
use tablesink::ffi::*;
use tablesink::games::doudizhu::{Kickers, Ranks, sort_cards};

type Combination = [u8; 24];
type Error = *mut TsError;
type Bytes = *const u8;
type Lister = unsafe extern "C" fn(
    u32,
    Bytes,
    u32,
    Bytes,
    u32,
    *mut Combination,
    u32,
    *mut u32,
    Error,
) -> i32;

#[derive(Clone, Copy)]
struct Logic {
    sort: unsafe extern "C" fn(*mut u8, u32, u32, Error) -> i32,
    card_type: unsafe extern "C" fn(u32, Bytes, u32, *mut Combination, Error) -> i32,
    compare: unsafe extern "C" fn(u32, Bytes, u32, Bytes, u32, *mut u32, Error) -> i32,
    list: Lister,
    hints: Lister,
}

// SAFETY: it is our own library, with these functions, and it is never unloaded.
static LOGIC: LazyLock<Logic> = LazyLock::new(|| unsafe {
    let library = Box::leak(Box::new(libloading::Library::new(common::library_path()).unwrap()));
    Logic {
        sort: *library.get(b"TsDoudizhuSortCardList").unwrap(),
        card_type: *library.get(b"TsDoudizhuGetCardType").unwrap(),
        compare: *library.get(b"TsDoudizhuCompareCard").unwrap(),
        list: *library.get(b"TsDoudizhuListPlays").unwrap(),
        hints: *library.get(b"TsDoudizhuSearchOutCard").unwrap(),
    }
});

const UNTOUCHED: Combination = [0xAA; 24];

fn bytes(ranks: &str) -> Vec<u8> {
    ranks.parse::<Ranks>().unwrap().pick_from(&DECK_54).iter().map(|card| card.0).collect()
}

/// Calls a lister with room for `capacity`, and gives all of that room back, and the count.
fn listing(
    lister: Lister,
    hand: &[u8],
    prev: &[u8],
    capacity: u32,
) -> (Answer, Vec<Combination>, u32) {
    let (mut out, mut count) = (vec![UNTOUCHED; capacity as usize + 1], u32::MAX);
    let (logic, held, shown) =
        (Logic { list: lister, ..*LOGIC }, hand.len() as u32, prev.len() as u32);
    let (hand, prev, start) = (hand.as_ptr(), prev.as_ptr(), out.as_mut_ptr());
    let answer = call!(logic, list(0, hand, held, prev, shown, start, capacity, &mut count));
    assert_eq!(out.pop(), Some(UNTOUCHED));
    (answer, out, count)
}

#[test]
fn lists_hold_the_hands_own_cards_sorted_and_typed() {
    let (mut random, mut deck) = (Shuffler::new(Seed([5; 32])), DECK_54);
    for prev in ["", "5", "44", "3334", "34567", "BR"].into_iter().cycle().take(300) {
        random.shuffle(&mut deck);
        let mut hand = deck[..20].to_vec();
        let given: Vec<u8> = hand.iter().map(|card| card.0).collect();
        sort_cards(&mut hand);
        let to_beat = Kickers::Standard.classify(prev.parse().unwrap());
        let combination = |ranks: Ranks| {
            let play = Kickers::Standard.classify(ranks).unwrap();
            let mut bytes = vec![play.kind as u8, play.length, play.rank, ranks.len() as u8];
            bytes.extend(ranks.pick_from(&hand).iter().map(|card| card.0));
            std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(0))
        };
        let hints = Kickers::Standard.hints(Ranks::from_cards(&hand), to_beat);
        let mut expected: Vec<Combination> = hints.into_iter().map(combination).collect();
        let [hints, mut plays] = [LOGIC.hints, LOGIC.list].map(|lister| {
            let (answer, out, count) = listing(lister, &given, &bytes(prev), 1024);
            answer.ok();
            out[..count as usize].to_vec()
        });
        assert_eq!(hints, expected);
        plays.sort();
        expected.sort();
        assert_eq!(plays, expected);
    }
}

#[test]
fn a_short_array_gets_the_best_hints_but_is_an_error_for_the_whole_list() {
    let (answer, out, count) = listing(LOGIC.hints, &bytes("3559K"), &bytes("4"), 2);
    answer.ok();
    assert_eq!((count, out[0][2], out[1][2]), (2, 6, 10));
    let (answer, _, count) = listing(LOGIC.list, &bytes("3559K"), &bytes("4"), 2);
    answer.is(TS_ERR_BUFFER, "3 plays, and room for 2");
    assert_eq!(count, 3);
}

#[test]
fn the_type_and_the_comparison_follow_the_kicker_set() {
    let (first, next, mut out) = (bytes("333345"), bytes("666677"), UNTOUCHED);
    for (kickers, expected) in [(0, 1), (1, 0), (2, 1)] {
        let mut beats = 9;
        call!(LOGIC, compare(kickers, first.as_ptr(), 6, next.as_ptr(), 6, &mut beats)).ok();
        assert_eq!(beats, expected);
        call!(LOGIC, compare(kickers, null(), 0, next.as_ptr(), 6, &mut beats)).ok();
        assert_eq!(beats, expected);
        call!(LOGIC, compare(kickers, first.as_ptr(), 6, first.as_ptr(), 6, &mut beats)).ok();
        assert_eq!(beats, 0);
    }
    call!(LOGIC, card_type(1, next.as_ptr(), 6, &mut out)).is(TS_REFUSED, "not a play");
    call!(LOGIC, card_type(0, null(), 0, &mut out)).is(TS_REFUSED, "not a play");
    assert_eq!(out, UNTOUCHED);
    call!(LOGIC, card_type(2, next.as_ptr(), 6, &mut out)).ok();
    assert_eq!(out[..4], [10, 1, 3, 6]);
}

#[test]
fn a_whole_deck_sorts_and_so_does_nothing() {
    let (mut given, mut sorted) = (DECK_54.map(|card| card.0), DECK_54);
    sort_cards(&mut sorted);
    call!(LOGIC, sort(given.as_mut_ptr(), 54, 0)).ok();
    assert_eq!(given.map(Card), sorted);
    call!(LOGIC, sort(null_mut(), 0, 1)).ok();
}

#[test]
fn bad_cards_are_refused_by_every_function_and_nothing_is_written() {
    let (good, too_many) = (bytes("3"), [0x03; 55]);
    let mut cases =
        vec![(vec![0x05, 0x13, 0x05], "0x05 twice"), (too_many.to_vec(), "the limit is")];
    let no_cards = (0..=255).filter(|&byte| !Card(byte).is_valid());
    cases.extend(no_cards.map(|byte| (vec![0x03, 0x04, byte], "is no card")));
    cases.push((DECK_54[..21].iter().map(|card| card.0).collect(), "the limit is 20"));
    for (bad, cause) in cases {
        let (count, mut copy, mut out, mut beats) = (bad.len() as u32, bad.clone(), UNTOUCHED, 9);
        let mut answers = vec![
            call!(LOGIC, card_type(0, bad.as_ptr(), count, &mut out)),
            call!(LOGIC, compare(0, bad.as_ptr(), count, good.as_ptr(), 1, &mut beats)),
            call!(LOGIC, compare(0, good.as_ptr(), 1, bad.as_ptr(), count, &mut beats)),
        ];
        if count != 21 {
            answers.push(call!(LOGIC, sort(copy.as_mut_ptr(), count, 0)));
        }
        assert_eq!((&copy, out, beats), (&bad, UNTOUCHED, 9));
        for lister in [LOGIC.list, LOGIC.hints] {
            for (hand, prev) in [(&bad, &good), (&good, &bad)] {
                let (answer, out, count) = listing(lister, hand, prev, 1);
                assert_eq!((out[0], count), (UNTOUCHED, u32::MAX));
                answers.push(answer);
            }
        }
        answers.into_iter().for_each(|answer| answer.is(TS_ERR_ARGUMENT, cause));
    }
}

#[test]
fn null_pointers_and_unknown_numbers_are_refused() {
    let (mut cards, mut out, mut number) = ([0x03, 0x04], UNTOUCHED, 9);
    let two = cards.as_mut_ptr();
    let mut answers = vec![
        (call!(LOGIC, sort(null_mut(), 2, 0)), "cards is null"),
        (call!(LOGIC, sort(two, 2, 2)), "2 is no sort order"),
        (call!(LOGIC, sort(two, u32::MAX, 0)), "the limit is 54"),
        (call!(LOGIC, card_type(256, two, 1, &mut out)), "256 is no kicker set"),
        (call!(LOGIC, card_type(0, two, 1, null_mut())), "out is null"),
        (call!(LOGIC, compare(0, two, 2, two, 1, &mut number)), "first, 34, is not a play"),
        (call!(LOGIC, compare(0, two, 1, null(), 1, &mut number)), "next is null"),
        (call!(LOGIC, compare(0, two, 1, two, 1, null_mut())), "beats is null"),
    ];
    for list in [LOGIC.list, LOGIC.hints] {
        let logic = Logic { list, ..*LOGIC };
        answers.extend([
            (call!(logic, list(3, two, 2, two, 0, &mut out, 1, &mut number)), "no kicker set"),
            (call!(logic, list(0, null(), 2, two, 0, &mut out, 1, &mut number)), "hand is null"),
            (call!(logic, list(0, two, 2, two, 2, &mut out, 1, &mut number)), "not a play"),
            (call!(logic, list(0, two, 2, two, 0, null_mut(), 1, &mut number)), "out is null"),
            (call!(logic, list(0, two, 2, two, 0, &mut out, !0, &mut number)), "a capacity of"),
            (call!(logic, list(0, two, 2, two, 0, &mut out, 1, null_mut())), "count is null"),
        ]);
    }
    answers.into_iter().for_each(|(answer, cause)| answer.is(TS_ERR_ARGUMENT, cause));
    assert_eq!((cards, out, number), ([0x03, 0x04], UNTOUCHED, 9));
}
