use super::{AnyClient, Encoded};
use crate::game::wire::Request;
use crate::game::{RoomKind, Terms};
use crate::games::gomoku::{Action, Gomoku};
use crate::round::Ruleset;
use crate::suite::Rehearsal;

const WIRES: [&str; 3] = ["native", "json", "classic"];

/// Chair 0 has opened, and chair 1 is a robot's.
fn opened(wire: &str, kind: RoomKind, allows_seeds: bool) -> Rehearsal<Gomoku> {
    let rules = format!(r#"{{"wire": "{wire}", "draw_opener": false}}"#);
    let terms = Terms { allows_seeds, ..Terms::new(kind, 10) };
    let mut table = Rehearsal::under(Ruleset::open(&rules, terms).unwrap());
    (0..2).for_each(|chair| _ = table.sit(chair, 1000));
    table.start().unwrap();
    table.play(0, Action::Place { point: "h8".parse().unwrap() }).unwrap();
    table
}

fn robots_move(table: &Rehearsal<Gomoku>) -> Encoded {
    let client = table.client(table.player(1));
    let mut search = client.start_search(None).unwrap();
    while !search.think() {}
    client.search_move(&*search).unwrap()
}

#[test]
fn one_robot_answers_one_opening_in_many_ways_unless_the_room_allows_seeds() {
    for (wire, allows_seeds) in WIRES.into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let mut table = opened(wire, RoomKind::Score, allows_seeds);
        let first = robots_move(&table);
        let repeats = (0..40).all(|_| {
            table.play(0, Action::Resign).unwrap();
            table.start().unwrap();
            table.play(0, Action::Resign).unwrap();
            table.start().unwrap();
            table.play(0, Action::Place { point: "h8".parse().unwrap() }).unwrap();
            assert_eq!(robots_move(&table), robots_move(&table), "asked twice");
            robots_move(&table) == first
        });
        assert_eq!(repeats, allows_seeds, "{wire}");
    }
}

#[test]
fn a_robot_grants_no_undo_for_gold() {
    for wire in WIRES {
        for (kind, agree) in [(RoomKind::Score, true), (RoomKind::Gold, false)] {
            let mut table = opened(wire, kind, false);
            table.play(0, Action::AskUndo).unwrap();
            let answer = Request::Move(Action::AnswerUndo { agree });
            assert_eq!(Ok(robots_move(&table)), table.client(table.player(1)).encode(&answer));
        }
    }
}
