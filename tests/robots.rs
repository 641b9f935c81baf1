//! Robots cannot be farmed.

#![cfg(all(feature = "taizhou", feature = "gomoku"))]

#[path = "../benches/farming/best_reply.rs"]
mod best_reply;
#[path = "../benches/farming/learned_line.rs"]
mod learned_line;
#[path = "../benches/farming/secrets.rs"]
mod secrets;

use best_reply::{ANTE, Deals, at_a_full_table};
use learned_line::School;
use secrets::Secrets;
use tablesink::Chair;
use tablesink::game::{Level, RoomKind, Terms};
use tablesink::games::gomoku::{Action, Gomoku, Point};
use tablesink::round::Ruleset;
use tablesink::suite::Rehearsal;

fn terms(kind: RoomKind, allows_seeds: bool) -> Terms {
    let mut terms = Terms::new(kind, 10);
    terms.allows_seeds = allows_seeds;
    terms
}

#[test]
fn no_strategy_gains_much_from_a_taizhou_robot() {
    let deals = Deals::new(Default::default());
    let robot = &mut deals.robot(Level::Normal, 1);
    let as_banker = robot.loses_as_player(&[ANTE, 3 * ANTE, 10 * ANTE]);
    let gain = at_a_full_table(as_banker, robot.loses_as_banker(10 * ANTE));
    assert!((0.0..0.15).contains(&gain), "{gain}");

    let easy = &mut deals.robot(Level::Easy, 1);
    assert!(
        at_a_full_table(easy.loses_as_player(&[ANTE, 10 * ANTE]), easy.loses_as_banker(10 * ANTE))
            > 0.3
    );
    assert!(robot.wins_from(easy, 10 * ANTE) > easy.wins_from(robot, 10 * ANTE));
}

#[test]
fn no_learned_line_wins_more_than_one_game_in_twenty() {
    for (rules, chair) in [("{}", 0), ("{}", 1), (r#"{"opening": "third_stone"}"#, 0)] {
        let (rules, secrets) = (serde_json::from_str(rules).unwrap(), Secrets::new(1));
        let mut school = School { rules, level: Level::Normal, secrets };
        let line = (0..10).find_map(|_| school.learn(Chair::new(chair))).expect("hard never won");
        let wins = school.wins(&line, 200);
        assert!(wins <= 10, "{rules:?}, chair {chair}: {wins} of 200");
    }
}

/// The first stones of a game between two of the table's own bots, always from the same seed.
fn opening(terms: Terms) -> Vec<Point> {
    let mut table = Rehearsal::<Gomoku>::under(Ruleset::open("{}", terms).unwrap());
    (0..2).for_each(|chair| _ = table.sit_bot(chair, 1000, Level::Normal));
    table.start_with(1, Vec::new()).unwrap();
    while table.view(0).moves.len() < 6 {
        table.expire_timer();
    }
    table.view(0).moves.to_vec()
}

#[test]
fn a_tables_bots_vary_on_one_seed_unless_the_room_allows_seeds() {
    for kind in [RoomKind::Score, RoomKind::Gold] {
        for allows_seeds in [false, true] {
            let first = opening(terms(kind, allows_seeds));
            let repeats = (0..20).all(|_| opening(terms(kind, allows_seeds)) == first);
            assert_eq!(repeats, allows_seeds, "{kind:?}");
        }
    }
}

#[test]
fn a_tables_bot_grants_no_undo_for_gold() {
    for (kind, stones_left) in [(RoomKind::Score, 0), (RoomKind::Gold, 2)] {
        let mut table =
            Rehearsal::<Gomoku>::open(r#"{"draw_opener": false}"#, terms(kind, true)).unwrap();
        table.sit(0, 1000);
        table.sit_bot(1, 1000, Level::Normal);
        table.start().unwrap();
        table.play(0, Action::Place { point: "h8".parse().unwrap() }).unwrap();
        table.expire_timer();
        table.play(0, Action::AskUndo).unwrap();
        table.expire_timer();
        let view = table.view(0);
        assert_eq!((view.moves.len(), view.offers), (stones_left, Default::default()));
    }
}
