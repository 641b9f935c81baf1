//! A game that panics or breaks its contract voids its own round, and nothing else.

use crate::common::*;
use crate::{WIRES, call, relay};
use serde_json::json;
use tablesink::ffi::*;

const WAVE: &str = r#"{"type":"wave"}"#;

fn cursed(wire: &str, flaw: &str, bot_level: u32) -> Box<Table> {
    let table =
        Table::seated(&relay::room(json!({"wire": wire, "flaw": flaw}), &OPTIONS), &[500; 3]);
    table.frame().cell_score = relay::CURSED;
    table.frame().seats[0].bot_level = bot_level;
    table
}

/// Starts a round and repeats `act` until a call fails.
fn until_failure(table: &Table, act: fn(&Table) -> Answer) -> Answer {
    let mut answers = [table.start()].into_iter().chain((0..5000).map(|_| act(table)));
    answers.find(|answer| answer.status != TS_OK).unwrap()
}

#[test]
fn each_flaw_voids_one_round_of_one_table() {
    let fire: fn(&Table) -> Answer = |table| table.fire().unwrap();
    let leave: fn(&Table) -> Answer = |table| table.end_for(regular(0));
    let wave: fn(&Table) -> Answer = |table| table.request(regular(1), WAVE);
    let look: fn(&Table) -> Answer = |table| {
        table.request(regular(1), WAVE).ok();
        table.scene(regular(1), false)
    };
    let flaws = [
        ("new", Table::advance as fn(&Table) -> Answer, "tripped on New"),
        ("deal", Table::advance, "tripped on Deal"),
        ("admit", wave, "tripped on Admit"),
        ("play", Table::advance, "tripped on Play"),
        ("play", fire, "tripped on Play"),
        ("leave", leave, "tripped on Leave"),
        ("leave", |table| table.stand_up(regular(0)), "tripped on Leave"),
        ("dismiss", Table::dismiss, "tripped on Dismiss"),
        ("view", look, "tripped on View"),
        ("carry", Table::advance, "tripped on Carry"),
        ("bot", fire, "tripped on Bot"),
        ("timeout_move", fire, "tripped on TimeoutMove"),
        ("mints", Table::advance, "paid out 1 more than was lost"),
        ("pays_leaver", leave, "paid out 13 more than was lost"),
        ("awaits_nobody", Table::advance, "awaits {} of"),
        ("awaits_leaver", leave, "awaits {0} of players {1, 2}"),
        ("refuses_timeout", fire, "refused its own timeout move"),
        ("refuses_late", Table::advance, "begun to make"),
        ("endless", Table::advance, "limit of 4096 moves"),
    ];
    for (wire, (flaw, act, cause)) in WIRES.into_iter().flat_map(|it| flaws.map(|flaw| (it, flaw)))
    {
        let table = cursed(wire, flaw, if flaw == "bot" { TS_BOT_HARD } else { TS_BOT_NONE });
        let neighbour = Table::seated(&table.room, &[500; 3]);
        neighbour.start().ok();

        until_failure(&table, act).is(TS_ERR_FAULT, cause);
        {
            let frame = table.frame();
            let [whole] = &frame.settlements[..] else { panic!("{flaw}: not one settlement") };
            let lines: Vec<_> = whole.scores.iter().map(|it| (it.kind, it.score)).collect();
            assert_eq!(lines, [(TS_SCORE_VOID, 0); 3], "{flaw}");
            assert_eq!((frame.concluded, frame.timer), (1, None), "{flaw}");
            assert!(matches!(&frame.logs(TS_LOG_ERROR)[..], [line] if line.contains(cause)));
            let findings = audit(table.room.api, &frame.records).unwrap();
            assert_eq!(
                (&findings["rounds"], &findings["voided"]),
                (&json!(1), &json!(1)),
                "{flaw}"
            );
        }
        let view = table.view(regular(2));
        assert_eq!((&view["table"]["playing"], &view["round"]), (&json!(false), &json!(null)));

        table.frame().cell_score = 0;
        table.start().ok();
        for table in [table, neighbour] {
            table.finish();
            assert_eq!(table.last_scores(), [20, -10, -10], "{flaw}");
        }
    }
}

#[test]
fn a_bot_that_fails_after_its_round_spares_the_next() {
    let table = cursed("native", "bot", TS_BOT_NORMAL);
    table.start().ok();
    // This callback comes between the search leaving the table and its first slice.
    table.once_in("SetGameTimer", |table| {
        table.dismiss().ok();
        table.frame().cell_score = 0;
        table.start().ok();
    });
    table.fire().unwrap().ok();
    assert!(table.frame().logs(TS_LOG_WARNING)[0].contains("tripped on Bot"));
    table.finish();
    assert_eq!(table.last_scores(), [20, -10, -10]);
}

#[test]
fn a_bot_s_illegal_move_becomes_the_timeout_move() {
    let table = cursed("native", "bad_bot", TS_BOT_NORMAL);
    table.start().ok();
    table.finish();
    assert_eq!(table.last_scores(), [26, -13, -13]);
    assert!(table.frame().logs(TS_LOG_WARNING)[0].contains("move for chair 0 was refused"));
}

#[test]
fn a_client_s_bot_that_panics_leaves_the_client_usable() {
    let table = cursed("native", "bot", TS_BOT_NONE);
    table.start().ok();
    let (client, mut out) = (table.frame().clients[&100].handle, NO_MOVE);
    call!(table.room.api, GetBotMove(client, TS_BOT_EASY, &mut out)).is(TS_ERR_FAULT, "on Bot");
    table.finish();
    assert_eq!(table.last_scores(), [26, -13, -13]);
}
