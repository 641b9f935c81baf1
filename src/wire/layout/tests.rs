//! Layouts as an operator and a studio meet them, on 斗地主.

use crate::client::Client;
use crate::game::wire::Way;
use crate::game::{Level, RoomKind, Terms, View as _};
use crate::games::doudizhu::Doudizhu;
use crate::round::Ruleset;
use crate::suite::{Received, Rehearsal};
use crate::{Error, Result, Status};
use serde_json::{Value, json};
use std::sync::Arc;

type Table = Rehearsal<Doudizhu>;

const TERMS: Terms = Terms::new(RoomKind::Score, 10);

/// A client that differs from the stock one in every way that a file can say.
const FORK: &str = include_str!("../../../tests/layouts/fork.layout.json");

fn open(layout: &str) -> Result<Arc<Ruleset<Doudizhu>>> {
    Ruleset::open_with_layout("{}", layout, TERMS)
}

/// A file on `rongyao`, with `body` from its line 2.
fn refusal(body: &str) -> Error {
    open(&format!("{{\"wire\": \"rongyao\",\n{body}}}"))
        .err()
        .unwrap_or_else(|| panic!("{body} opens"))
}

fn seated(room: Arc<Ruleset<Doudizhu>>) -> Table {
    let mut table = Table::under(room);
    (0..3).for_each(|chair| _ = table.sit(chair, 0));
    table
}

/// Robots play, each from its own bytes, which `after_move` may add a scene to.
fn play_round(table: &mut Table, mut after_move: impl FnMut(&mut Table)) {
    table.start().unwrap();
    while let Some(chair) = table.awaited().lowest() {
        let view = table.client(table.player(chair.index())).due_view().unwrap();
        table.play(chair.index(), view.bot(Level::Easy).finish()).unwrap();
        after_move(table);
    }
}

fn last(table: &Table, chair: usize, wanted: u16) -> Vec<u8> {
    let found = table.received(table.player(chair)).iter().rev().find_map(|it| match it {
        Received::Message(sub, data) if *sub == wanted => Some(data.clone()),
        _ => None,
    });
    found.unwrap()
}

fn decoded(room: &Ruleset<Doudizhu>, sub: u16, data: &[u8]) -> Value {
    let packet = room.wire.decode(Way::Message, sub, data).unwrap();
    let fields = packet["fields"].as_array().unwrap().iter();
    fields.map(|it| (it["name"].as_str().unwrap(), it["value"].clone())).collect()
}

#[test]
fn a_file_changes_numbers_types_places_and_presence() {
    let mut table = seated(open(FORK).unwrap());
    table.start().unwrap();
    assert_eq!(table.game_status(), 200);
    let first = table.awaited().lowest().unwrap().index();
    let hand =
        |table: &Table, chair| table.view(chair).hand.iter().map(|card| card.0).collect::<Vec<_>>();
    let mut deal = vec![0; 60];
    deal[..4].copy_from_slice(&[7, 0, first as u8, 0]);
    deal[8 + 17..][..17].copy_from_slice(&hand(&table, 1));
    deal[4] = 20;
    assert_eq!(last(&table, 1, 2002), deal);

    table.send(table.player(first), 100, &[3]).unwrap();
    assert_eq!(table.game_status(), 202);
    for chair in 0..3 {
        // A message to all, with each receiver's own hand in it.
        let mut own = hand(&table, chair);
        own.resize(20, 0);
        assert_eq!(last(&table, chair, 2004)[6..], own);
        assert_eq!(last(&table, chair, 2006), [first as u8]);
    }

    // The client sends the whole array, with whatever its stack held after the cards.
    let card = hand(&table, first)[19];
    let play = [&[1, card][..], &[0xCC; 19]].concat();
    assert_eq!(table.send(table.player(first), 2, &play).unwrap_err().status(), Status::Malformed);
    table.send(table.player(first), 102, &play).unwrap();
    let (next, at) = ((first as u8 + 1) % 3, first as u8);
    assert_eq!(last(&table, 0, 2007), [next, at, 19, 0, 1, 0, card, 0]);

    table.leave(first);
    let scores: Vec<u8> = table.scores().iter().flat_map(|&it| (it as f64).to_le_bytes()).collect();
    let end = last(&table, (first + 1) % 3, 2010);
    assert_eq!((end[0], &end[8..32]), (0, &scores[..]));
    assert_eq!(decoded(&open(FORK).unwrap(), 2010, &end)["bLeft"][first], 1);
    for chair in (0..3).filter(|&chair| chair != first) {
        let end = decoded(&open(FORK).unwrap(), 2010, &last(&table, chair, 2010));
        assert_eq!(end["wMeChairID"], chair);
        assert_eq!(end["cbOwnCardData"], end["cbHandCardData"][chair]);
        assert_ne!(end["cbOwnCardData"][0], 0);
    }
}

#[test]
fn robots_follow_a_fork_that_lacks_what_they_can_work_out() {
    let mut table = seated(open(FORK).unwrap());
    for round in 0..6 {
        play_round(&mut table, |table| {
            for chair in (0..3).filter(|_| table.is_playing()).collect::<Vec<_>>() {
                if round % 2 == 1 {
                    table.ask_for_scene(table.player(chair), false);
                }
                let (held, real) =
                    (table.client(table.player(chair)).scene().round.unwrap(), table.view(chair));
                assert_eq!(
                    (held.hand, held.turn, held.to_beat),
                    (real.hand, real.turn, real.to_beat)
                );
                assert!(round % 2 == 1 || held == real);
            }
        });
        assert_eq!(table.client(table.player(0)).scene().table.tallies, table.table_view().tallies);
    }
}

#[test]
fn a_mistake_names_its_line_and_cause() {
    let field = |message: &str, text: &str| {
        format!("\"messages\": {{\"{message}\": {{\"fields\": [\n\"{text}\"]}}}}")
    };
    let fields = [
        ("deal", "BYTE cards[17] = hnad", "unknown_source", "the nearest is \"hand\""),
        ("deal", "BYTE cards[17] = view.hands", "unknown_source", "the nearest is \"hand\""),
        ("deal", "int x = cell_score", "unknown_source", "the nearest is \"table.cell_score\""),
        ("deal", "WORD x = landlord", "unknown_source", "the nearest is \"view.landlord\""),
        ("deal", "BYTE cbCardData[17];", "unknown_source", "add = and its source"),
        ("deal", "BYTE cards[16] = hand", "too_small", "room for 17"),
        ("deal", "BYTE x = count(view.counts)", "bad_field", "length is fixed"),
        ("deal", "BYTE x[..3] = view.counts", "bad_field", "length is fixed"),
        ("deal", "BYTE cards = hand", "bad_field", "must be an array"),
        ("deal", "BYTE cards[MAX_COUNT] = hand", "bad_field", "not a macro"),
        ("deal", "BYTE cards[17] ＝ hand", "bad_field", "full-width"),
        ("deal", "BYTE cards[9000] = 0", "wrong_size", "at most 8176"),
        ("deal", "BYTE cards[99999999999][99999999999] = 0", "wrong_size", "at most 8176"),
        ("deal", "SCORE cell = table.cell_score", "bad_field", "its type must be"),
        ("deal", "BYTE x = ?", "unplaced", "put its source"),
        ("deal", "BYTE x = 256", "too_small", "room for 256"),
        ("deal", "BYTE x = rules.bot_delay_ms", "too_small", "room for 1500"),
        ("deal", "WORD x = view.multiplier", "too_small", "room for 2147483647"),
        ("deal", "BYTE x = table.awaited", "unknown_source", "not a part"),
        ("deal", "BYTE x = view.counts[3]", "bad_field", "0 to 2"),
        ("end", "BYTE x = view.sweep {summer: 1}", "unknown_source", "never \"summer\""),
        ("end", "BYTE x[2] = view.counts", "too_small", "room for 3"),
        ("end", "BYTE x[40] = joined(view.leftovers)", "too_small", "room for 54"),
        ("end", "DWORD x[3] = scores", "too_small", "a sign"),
        ("end", "int x[3] = scores / 100", "too_small", "a double"),
    ];
    let fields = fields.map(|(message, text, code, cause)| (field(message, text), code, cause));
    let others = [
        ("\n\"mesages\": {}", "unknown_key", "the nearest is \"messages\""),
        ("\"messages\": {\n\"dael\": {}}", "unknown_key", "the nearest is \"deal\""),
        ("\"messages\": {\n\"CMD_S_GameConclude\": {}}", "unknown_key", "write \"end\""),
        ("\"requests\": {\n\"SUB_C_OUT_CARD\": {}}", "unknown_key", "write \"play\""),
        ("\"messages\": {\"deal\": {},\n\"DEAL\": {}}", "set_twice", "only once"),
        (
            "\"messages\": {\n\"deal\": {\"sub\": 103}}",
            "same_number",
            "\"deal\" and the message \"play\"",
        ),
        ("\"requests\": {\n\"pass\": {\"sub\": 1}}", "same_number", "the sub 1"),
        ("\"messages\": {\"deal\": {\n\"sub\": 70000}}", "bad_value", "0 to 65535"),
        ("\"messages\": {\"deal\": {\n\"size\": 24}}", "wrong_size", "23 bytes, and not 24"),
        (
            "\"messages\": {\n\"bid\": {\"fields\": [\"WORD chair\"]}}",
            "robots_need",
            "no field for next",
        ),
        ("\"messages\": {\n\"bid\": {\"absent\": true}}", "robots_need", "is absent"),
        ("\"requests\": {\n\"play\": {\"fields\": []}}", "bad_field", "no field for cards"),
        ("\"scenes\": {\n\"free\": {\"status\": 1}}", "bad_value", "between rounds"),
        ("\"client\": {\n\"moves_frist\": true}", "unknown_key", "\"moves_first\""),
        ("\"client\": {\"rules\": {\n\"auction\": \"grab\"}}", "not_on_wire", "must be \"bid\""),
        ("\"client\": {\n\"deal_ms\": -1}", "bad_value", "whole number"),
        ("\"client\": {\"rules\": {\n\"turn_secs\": 1}}", "unknown_key", "\"turn_seconds\""),
        (
            "\"structs\": {\"A\": [\n\"A a = 0\"]}, \"messages\": {\"end\": {\"fields\": [\"A a = 0\"]}}",
            "bad_field",
            "nested",
        ),
        ("\"pack\": 1\n\"robots\": true", "unreadable", "a comma is missing"),
    ];
    for (body, code, cause) in fields.into_iter().chain(others.map(|it| (it.0.into(), it.1, it.2)))
    {
        let error = refusal(&body);
        assert_eq!(
            (error.status(), error.code(), error.key()),
            (Status::Rules, code, Some("layout")),
            "{error}"
        );
        assert!(
            error.message().starts_with("in the layout, line 3") && error.message().contains(cause),
            "{error}"
        );
    }
    assert_eq!(open(r#"{"wire": "json"}"#).err().unwrap().code(), "no_layout");
    let on_classic = Ruleset::<Doudizhu>::open_with_layout(r#"{"wire": "classic"}"#, FORK, TERMS);
    assert_eq!(on_classic.err().unwrap().code(), "conflict");
}

fn with_end(field: &str) -> String {
    json!({"wire": "rongyao", "messages": {"end": {"fields": [field]}}}).to_string()
}

#[test]
fn limits_follow_from_the_types() {
    let limits = |field| open(&with_end(field)).unwrap().wire.limits();
    let most = i64::from(i32::MAX);
    assert_eq!(limits("short scores[3]"), [32_767, most]);
    assert_eq!(limits("int tax[3] = revenues"), [most, most]);
    assert_eq!(limits("double scores[3]"), [1 << 53, most]);
    assert_eq!(limits("float scores[3] = scores / 100"), [1 << 23, most]);
    assert_eq!(limits("WORD cell_score"), [i64::MAX, 65_535]);
    for (field, cell_score) in [("short scores[3]", 512), ("WORD cell_score", 65_536)] {
        let open = |cell| {
            Ruleset::<Doudizhu>::open_with_layout(
                "{}",
                &with_end(field),
                Terms::new(RoomKind::Score, cell),
            )
        };
        // A table's own cell score is held to the same.
        let room = open(cell_score - 1).unwrap();
        assert!(room.check_cell_score(cell_score - 1).is_ok());
        assert!(room.check_cell_score(cell_score).is_err());
        assert_eq!(open(cell_score).err().unwrap().code(), "too_small");
    }
}

#[test]
fn a_total_that_outgrows_its_field_is_logged() {
    let scene = json!({"free": {"fields": ["short total[3] = table.tallies.total_score"]}});
    let layout = json!({"wire": "rongyao", "scenes": scene}).to_string();
    let mut table =
        seated(Ruleset::open_with_layout("{}", &layout, Terms::new(RoomKind::Score, 500)).unwrap());
    let is_over =
        |table: &Table| table.table_view().tallies.iter().any(|it| it.total_score.abs() > 32_768);
    for _ in 0..300 {
        if !is_over(&table) {
            play_round(&mut table, |_| {});
        }
    }
    assert!(is_over(&table));
    table.ask_for_scene(table.player(0), false);
    assert!(
        table.log().iter().any(|line| line.contains("total of the wire's \"free\" cannot hold"))
    );
}

#[test]
fn a_file_states_the_rules_and_facts_of_its_client() {
    let layout = r#"{"wire": "classic", "robots": false, "messages": {"play": {"fields": []}},
        "client": {"rules": {"turn_seconds": 20}, "backstop_ms": false, "hears_closing_bid": "TRUE"}}"#;
    let room = open(layout).unwrap();
    assert_eq!((room.rules().table.turn_seconds, room.wire.client.backstop_ms), (20, None));
    let open = |rules| {
        Ruleset::<Doudizhu>::open_with_layout(rules, layout, TERMS).err().map(|it| it.code())
    };
    assert_eq!(open(r#"{"turn_seconds": "20"}"#), None);
    assert_eq!(open(r#"{"turn_seconds": 30}"#), Some("not_on_wire"));
    assert_eq!(open(r#"{"bid_seconds": 31}"#), Some("not_on_wire"));
    let me = crate::codec::User { id: 1, chair: crate::Chair::new(0), lookon: false };
    assert_eq!(
        Client::new(room, me).unwrap().read_scene(0, &[0; 56]).unwrap_err().code(),
        "robots_need"
    );
}

#[test]
fn a_file_of_each_field_as_described_is_the_built_in_wire() {
    for wire in ["classic", "rongyao"] {
        let built_in =
            Ruleset::<Doudizhu>::open(&json!({ "wire": wire }).to_string(), TERMS).unwrap();
        let (mut described, mut file) =
            (built_in.describe_wire().unwrap(), json!({ "wire": wire }));
        for list in Way::ALL.map(Way::plural) {
            for packet in described[list].as_array().unwrap() {
                let fields: Value = packet["fields"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(|it| it["text"].clone())
                    .collect();
                file[list][packet["name"].as_str().unwrap()] =
                    json!({"fields": fields, "size": packet["size"]});
            }
        }
        described["has_file"] = true.into();
        assert_eq!(open(&file.to_string()).unwrap().describe_wire().unwrap(), described);
    }
}

#[cfg(feature = "gomoku")]
#[test]
fn a_message_that_a_hook_sends_can_be_given_the_receivers_chair() {
    use crate::games::gomoku::{Action, Gomoku};
    let layout = r#"{"wire": "classic", "messages": {"swapped": {"fields": ["WORD seat"]}}}"#;
    let room = Ruleset::<Gomoku>::open_with_layout("{}", layout, TERMS).unwrap();
    let mut table = Rehearsal::under(room);
    (0..2).for_each(|chair| _ = table.sit(chair, 0));
    table.start().unwrap();
    let due = |table: &Rehearsal<Gomoku>| table.awaited().lowest().unwrap().index();
    for _ in 0..3 {
        let chair = due(&table);
        table.play(chair, table.view(chair).bot(Level::Easy).finish()).unwrap();
    }
    table.play(due(&table), Action::Swap).unwrap();
    for chair in 0..2 {
        let own = Received::Message(107, vec![chair as u8, 0]);
        assert!(table.received(table.player(chair)).contains(&own));
    }
}

#[test]
fn an_ignored_request_drops_nobody() {
    let mut table = seated(open(r#"{"wire": "rongyao", "ignored": {"SUB_C_DOUBLE": 9}}"#).unwrap());
    table.start().unwrap();
    let mut status = |sub| table.send(table.player(0), sub, &[2]).unwrap_err().status();
    assert_eq!([status(9), status(10)], [Status::Refused, Status::Malformed]);
    assert_eq!(refusal(r#""ignored": {"SUB_C_DOUBLE": 2}"#).code(), "same_number");
}

#[test]
fn a_pasted_comment_and_a_whole_number_with_a_point_change_nothing() {
    let typed =
        FORK.replace("= first_bidder", "= first_bidder;\\t//当前玩家").replace("2000", "2000.0");
    let [typed, clean] = [&typed, FORK].map(|file| open(file).unwrap().describe_wire().unwrap());
    assert_eq!(typed, clean);
}

#[test]
fn the_file_in_the_manual_opens() {
    let manual = include_str!("../../../docs/layouts.md");
    let example = manual.split("```json").nth(1).unwrap().split("```").next().unwrap();
    let mut table = seated(open(example).unwrap());
    table.start().unwrap();
    assert_eq!(last(&table, 0, 110)[2..6], [10, 0, 0, 0]);
}
