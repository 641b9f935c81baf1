//! A built-in game with its rules changed from outside.

#![cfg(feature = "doudizhu")]

use tablesink::game::wire::{Wire, WireOf};
use tablesink::game::{Amended, Amendment, Game, Level, Outcome, RoomKind, Setup, Terms};
use tablesink::games::doudizhu::{Carry, Doudizhu, rongyao_layout};
use tablesink::suite::{Received, Rehearsal, play_bare_round};
use tablesink::wire::LaidOut;
use tablesink::{Chair, ChairSet};

/// Chair 0 pays chair 1 a cell score each round, and leaving costs double.
struct Toll;

impl Amendment for Toll {
    type Base = Doudizhu;

    fn outcome(_: &Doudizhu, setup: &Setup, outcome: &mut Outcome) {
        if setup.players.len() == 3 {
            outcome.pay(Chair::new(0), Chair::new(1), setup.cell_score);
        }
    }

    fn leaver_score(_: &Doudizhu, _: &Setup, _: Chair, score: i64) -> i64 {
        2 * score
    }

    fn carry(_: &Doudizhu) -> Carry {
        Carry { last_winner: Some(Chair::new(2)) }
    }
}

/// Where seeds are allowed the bots have no secret, so two tables play alike.
fn opened<G: Game>(rules: &str, kind: RoomKind) -> Rehearsal<G> {
    let mut terms = Terms::new(kind, 10);
    terms.allows_seeds = true;
    Rehearsal::open(rules, terms).unwrap()
}

fn started<G: Game>(rules: &str) -> Rehearsal<G> {
    let mut table = opened(rules, RoomKind::Score);
    (0..3).for_each(|chair| _ = table.sit(chair, 0));
    table.start().unwrap();
    table
}

#[test]
fn the_outcome_is_amended_once() {
    let (rules, setup) =
        (Default::default(), Setup::new(ChairSet::first(3), RoomKind::Score, 10, 0));
    for seed in 0..5 {
        let base = play_bare_round::<Doudizhu>(&rules, &setup, Level::Easy, seed);
        let amended = play_bare_round::<Amended<Toll>>(&rules, &setup, Level::Easy, seed);
        let change =
            [0, 1, 2].map(Chair::new).map(|chair| amended.score(chair) - base.score(chair));
        assert_eq!(change, [-10, 10, 0]);
    }
}

#[test]
fn a_leaver_pays_the_amended_cost_and_the_amended_carry_is_handed_on() {
    let rules = r#"{"first_bidder": "last_winner"}"#;
    let (mut base, mut amended) = (started::<Doudizhu>(rules), started::<Amended<Toll>>(rules));
    base.leave(0);
    amended.leave(0);
    let scores = base.scores();
    assert!(scores[0] < 0);
    assert_eq!(amended.scores(), [2 * scores[0], scores[1], scores[2]]);
    amended.sit(0, 0);
    for _ in 0..5 {
        amended.start().unwrap();
        assert_eq!(amended.awaited(), ChairSet::only(Chair::new(2)));
        while amended.is_playing() {
            amended.expire_timer();
        }
    }
}

#[test]
fn every_wire_sends_the_bytes_of_the_base_until_the_scores() {
    for wire in ["native", "json", "classic", "rongyao"] {
        let rules = &format!(r#"{{"wire": "{wire}"}}"#);
        let (mut base, mut amended) = (started::<Doudizhu>(rules), started::<Amended<Toll>>(rules));
        while base.is_playing() {
            let user = base.player(0);
            base.ask_for_scene(user, false);
            amended.ask_for_scene(user, false);
            assert_eq!(*base.received(user), *amended.received(user), "{wire}");
            base.expire_timer();
            amended.expire_timer();
        }
        let scores = base.scores();
        assert_eq!(amended.scores(), [scores[0] - 10, scores[1] + 10, scores[2]], "{wire}");
    }
}

/// `classic` under another name, for a client with a shorter backstop.
struct Hurried;

impl Amendment for Hurried {
    type Base = Doudizhu;

    const STOCK_WIRES: &[WireOf<Doudizhu>] = &[Doudizhu::STOCK_WIRES[0], {
        let mut wire = Doudizhu::STOCK_WIRES[0];
        (wire.name, wire.client.backstop_ms) = ("hurried", Some(1000));
        wire
    }];
}

#[test]
fn an_amendment_can_add_a_wire() {
    let has_timed_out = |wire| {
        let mut table = started::<Amended<Hurried>>(&format!(r#"{{"wire": "{wire}"}}"#));
        let first = table.awaited();
        table.wait(31_000);
        table.awaited() != first
    };
    assert_eq!(["classic", "hurried"].map(has_timed_out), [false, true]);
}

/// `rongyao`, with a cell score in its deal.
struct Redealt;

impl Amendment for Redealt {
    type Base = Doudizhu;

    const STOCK_WIRES: &[WireOf<Doudizhu>] = &[Wire {
        form: &LaidOut(|| {
            let fields = "WORD first_bidder; int cell = table.cell_score; BYTE hand[17]";
            rongyao_layout().event("deal", 110, "Dealt", fields)
        }),
        ..Doudizhu::STOCK_WIRES[1]
    }];
}

#[test]
fn an_amendment_can_change_a_message_and_robots_follow() {
    let table = started::<Amended<Redealt>>(r#"{"wire": "rongyao"}"#);
    let first = table.awaited().lowest().unwrap().index();
    let (user, hand) = (table.player(first), table.view(first).hand);
    let deal = [first as u8, 0, 10, 0, 0, 0].into_iter().chain(hand.iter().map(|card| card.0));
    assert!(table.received(user).contains(&Received::Message(110, deal.collect())));
    assert_eq!(table.client(user).due_view().unwrap().hand, hand);
}

tablesink::suite!(shared: Amended<Toll>, ["{}", r#"{"wire": "classic"}"#, r#"{"wire": "rongyao"}"#]);

#[test]
#[should_panic(expected = "a chair is favoured: chair 0 is -")]
fn the_check_of_chairs_finds_the_toll() {
    let rules = [
        r#"{"max_multiplier": 1, "cap_includes_bid": true}"#,
        r#"{"wire": "classic"}"#,
        r#"{"wire": "rongyao"}"#,
    ];
    tablesink::suite::check_chairs::<Amended<Toll>>(&rules);
}

#[test]
fn bots_finish_a_gold_round_for_the_amended_scores_and_fine() {
    fn left<G: Game>() -> Vec<i64> {
        let rules = r#"{"max_redeals": 0, "flee_multiplier": 512, "flee_shared": false}"#;
        let mut table = opened::<G>(rules, RoomKind::Gold);
        (0..3).for_each(|chair| _ = table.sit(chair, 1_000_000));
        table.start().unwrap();
        // Nobody bids, so the first bidder is landlord at 1.
        table.wait(90_000);
        table.leave(2);
        table.scores()
    }
    let (base, amended) = (left::<Doudizhu>(), left::<Amended<Toll>>());
    assert_eq!([base[2], amended[2]], [-5120, -10_240]);
    assert!(amended[0] < base[0] && amended[1] > base[1], "{base:?} {amended:?}");
}
