//! What a table lets others know of a turn in which chair 2 may or may not claim.

use crate::leaky::{Action, Leaky};
use tablesink::cards::{Card, Suit};
use tablesink::codec::User;
use tablesink::game::wire::Request;
use tablesink::game::{Level, RoomKind, Terms};
use tablesink::suite::{Received, Rehearsal};
use tablesink::{Chair, ChairSet};

type Table = Rehearsal<Leaky>;

const ALWAYS: &str = r#"{"decoy_percent": 100, "autoplay_after_timeouts": 1}"#;
const REAL: &str = "31 32 32 32 33 33 33 33 31 34 34 34";
const DECOY: &str = "31 32 32 32 33 33 33 33 35 34 34 34";
const CLAIMER: ChairSet = ChairSet::only(Chair::new(2));

/// A table just after chair 0 has discarded an ace, and its spectator.
fn after_discard(rules: &str, deck: &str, seed: u64, bot: Option<Level>) -> (Table, User) {
    let mut table = Table::open(rules, Terms::new(RoomKind::Score, 1)).unwrap();
    (0..2).for_each(|chair| _ = table.sit(chair, 100));
    match bot {
        Some(level) => table.sit_bot(2, 100, level),
        None => table.sit(2, 100),
    };
    let spectator = table.watch(2, false);
    // So that the names of turns are among what is compared.
    (0..3).for_each(|chair| table.request(table.player(chair), &Request::TurnNames).unwrap());
    table.start_with(seed, vec![Card::parse_hex(deck).unwrap()]).unwrap();
    table.play(0, Action::Discard { card: Card::new(Suit::Spades, 1) }).unwrap();
    (table, spectator)
}

fn is_paused(table: &Table) -> bool {
    table.view(0).turns == 0
}

/// All that the others have been sent, at each tenth of a second of the turn and with scenes.
fn timeline(
    mut table: Table,
    spectator: User,
    mut act: impl FnMut(&mut Table, u64),
) -> Vec<Vec<Received>> {
    let (others, mut sent) = ([table.player(0), table.player(1), spectator], Vec::new());
    for ms in (0..11_000).step_by(100) {
        act(&mut table, ms);
        if ms == 500 {
            others.into_iter().for_each(|user| table.ask_for_scene(user, false));
            others[..2].iter().for_each(|&user| table.request(user, &Request::TurnNames).unwrap());
        }
        sent.extend(others.map(|user| table.received(user).to_vec()));
        table.wait(100);
    }
    sent
}

#[test]
fn a_claim_that_is_passed_looks_like_a_decoy_byte_for_byte_and_tick_for_tick() {
    type Act = fn(&mut Table, u64);
    let claimers: [(Option<Level>, Act); 4] = [
        (Some(Level::Normal), |_, _| {}),
        (None, |table, ms| _ = (ms == 1300).then(|| table.play(2, Action::Pass))),
        (None, |table, ms| _ = (ms == 0).then(|| table.disconnect(table.player(2)))),
        (None, |table, ms| {
            _ = (ms == 0).then(|| table.request(table.player(2), &Request::Autoplay(true)));
        }),
    ];
    for (seed, (bot, act)) in (0..16).zip(claimers.into_iter().cycle()) {
        let [real, decoy] = [REAL, DECOY].map(|deck| {
            let (table, spectator) = after_discard(ALWAYS, deck, seed, bot);
            assert_eq!(table.awaited() == CLAIMER, deck == REAL);
            timeline(table, spectator, act)
        });
        assert!(real == decoy, "seed {seed}");
        assert_ne!(real[6 * 3], real[real.len() - 3], "the turn never ended");
    }
}

#[test]
fn only_the_claimer_is_told_that_it_is_awaited() {
    let (mut table, spectator) = after_discard(ALWAYS, REAL, 0, None);
    let people = [table.player(0), table.player(1), spectator, table.player(2)];
    let known = |table: &Table| people.map(|user| table.client(user).scene().table.awaited);
    let expected = [ChairSet::EMPTY, ChairSet::EMPTY, ChairSet::EMPTY, CLAIMER];
    assert_eq!(known(&table), expected);
    people.into_iter().for_each(|user| table.ask_for_scene(user, false));
    assert_eq!(known(&table), expected);
    table.play(2, Action::Pass).unwrap();
    assert_eq!(known(&table), [ChairSet::EMPTY; 4]);
}

#[test]
fn a_slow_answer_takes_effect_on_the_second_as_a_decoy_would_end() {
    let (mut table, _) = after_discard(ALWAYS, REAL, 0, None);
    table.wait(9_200);
    table.play(2, Action::Pass).unwrap();
    table.wait(799);
    assert!(is_paused(&table));
    table.wait(1);
    assert!(!is_paused(&table));
}

#[test]
fn a_claim_that_times_out_starts_no_autoplay() {
    let (mut table, _) = after_discard(ALWAYS, REAL, 0, None);
    table.wait(10_000);
    assert_eq!((is_paused(&table), table.table_view().autoplay), (false, ChairSet::EMPTY));
    table.wait(30_000);
    assert_eq!(table.table_view().autoplay, ChairSet::only(Chair::new(1)));
}

#[test]
fn a_bot_makes_its_claim_and_the_record_holds_the_pause() {
    let (mut table, _) = after_discard(ALWAYS, REAL, 0, Some(Level::Hard));
    table.wait(10_000);
    table.dismiss().unwrap();
    let record = &table.records()[0];
    assert!(record.contains(r#""kind":"bot","chair":2,"move":{"type":"claim"}}"#), "{record}");
    assert!(record.contains(r#""kind":"resume"}"#), "{record}");
}

#[test]
fn some_turns_are_decoys_but_none_at_a_table_that_waits() {
    let decoys = |rules| {
        (0..40).filter(|&seed| is_paused(&after_discard(rules, DECOY, seed, None).0)).count()
    };
    assert!((3..20).contains(&decoys("{}")));
    let waits = r#"{"decoy_percent": 100, "turn_seconds": 0}"#;
    assert_eq!(decoys(waits), 0);
    let (mut table, _) = after_discard(waits, REAL, 0, None);
    table.wait(3_600_000);
    table.play(2, Action::Pass).unwrap();
    assert!(!is_paused(&table));
}
