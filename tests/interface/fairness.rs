//! Commitments, entropy and revealed seeds, as `docs/dealing.md` specifies them.

use crate::common::*;
use crate::{WIRES, taizhou};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tablesink::ffi::*;

/// The notices of one type that a person was sent on the `json` wire.
fn notices(table: &Table, user: TsUser, name: &str) -> Vec<Value> {
    let sent = table.frame().sent_to(user);
    let messages = sent.iter().map(|data| serde_json::from_slice::<Value>(data).unwrap());
    messages.filter(|message| message["type"] == name).collect()
}

fn bytes(array: &Value) -> Vec<u8> {
    serde_json::from_value(array.clone()).unwrap()
}

fn hex(array: &Value) -> String {
    bytes(array).iter().map(|byte| format!("{byte:02x}")).collect()
}

fn add_entropy(table: &Table, user: TsUser, round_id: &Value, byte: u8) -> Answer {
    let request = json!({"type": "add_entropy", "round_id": round_id, "entropy": vec![byte; 16]});
    table.request(user, &request.to_string())
}

fn promised(table: &Table) -> Value {
    notices(table, regular(0), "commitment").pop().unwrap()
}

fn last_record(table: &Table) -> Value {
    serde_json::from_str(table.frame().records.last().unwrap()).unwrap()
}

#[test]
fn the_revealed_seed_is_the_one_that_was_promised_before_the_deal() {
    let table = Table::seated(&taizhou("json", json!({"reveal_seed": true})), &[1000; 3]);
    for _ in 0..3 {
        let promise = promised(&table);
        table.start().ok();
        let shown = notices(&table, regular(0), "reveal").len();
        table.scene(regular(0), false).ok();
        assert_eq!(promised(&table), promise, "a commitment came in a round");
        assert_eq!(notices(&table, regular(0), "reveal").len(), shown);
        table.finish();
        let reveal = notices(&table, regular(1), "reveal").pop().unwrap();
        let hashed = [
            b"tablesink commitment 1".to_vec(),
            bytes(&reveal["round_id"]),
            bytes(&reveal["seed"]),
        ];
        assert_eq!(Sha256::digest(hashed.concat())[..], bytes(&promise["commitment"]));
        let record = last_record(&table);
        assert_eq!(
            (&record["round"], &record["seed"]),
            (&hex(&promise["round_id"]).into(), &hex(&reveal["seed"]).into())
        );
        assert_eq!(record["next"]["commitment"], hex(&promised(&table)["commitment"]));
    }
}

#[test]
fn by_default_the_seed_goes_only_to_the_record() {
    for wire in WIRES {
        let table = Table::seated(&taizhou(wire, json!({})), &[1000; 3]);
        table.seed(0xA7).ok();
        table.start().ok();
        table.finish();
        let heard = format!("{:?}", table.frame().heard);
        assert!(!heard.contains("sub: 909") && !heard.contains(&"a7".repeat(8)));
        // As bytes, as JSON and as hex, each as `heard` spells a payload.
        for seed in [vec![0xA7; 8], b"167,".repeat(8), b"a7".repeat(8)] {
            assert!(!heard.contains(format!("{seed:?}").trim_matches(['[', ']'])), "{wire}");
        }
        assert_eq!(last_record(&table)["seed"], "a7".repeat(32));
    }
}

#[test]
fn each_seats_entropy_changes_the_deal_in_any_order() {
    let deck = |added: &[(u16, u8)]| {
        let table = Table::seated(&taizhou("json", json!({})), &[1000; 3]);
        table.seed(1).ok();
        let round_id = &promised(&table)["round_id"];
        added
            .iter()
            .for_each(|&(chair, byte)| add_entropy(&table, regular(chair), round_id, byte).ok());
        assert_eq!(notices(&table, regular(2), "entropy").len(), added.len());
        table.start().ok();
        table.finish();
        audit(library(), &table.frame().records).unwrap();
        last_record(&table)["draws"][0]["deck"].to_string()
    };
    assert_eq!(deck(&[(0, 5), (1, 6)]), deck(&[(1, 6), (0, 5)]));
    let cases: [&[_]; 5] = [&[], &[(0, 5)], &[(1, 5)], &[(0, 6)], &[(0, 5), (1, 6)]];
    assert_eq!(std::collections::BTreeSet::from(cases.map(deck)).len(), 5);
}

#[test]
fn entropy_is_taken_once_from_each_sitter_and_only_for_the_next_round() {
    let table = Table::seated(&taizhou("json", json!({})), &[1000; 3]);
    let round_id = &promised(&table)["round_id"];
    add_entropy(&table, regular(1), &json!(vec![0; 16]), 1).is(TS_REFUSED, "not the next");
    add_entropy(&table, regular(1), round_id, 1).ok();
    add_entropy(&table, regular(1), round_id, 2).is(TS_REFUSED, "has added");
    table.join(spectator(7, 0), 0);
    add_entropy(&table, spectator(7, 0), round_id, 3).is(TS_REFUSED, "spectator");
    assert_eq!(
        notices(&table, spectator(7, 0), "entropy").len(),
        1,
        "a scene repeats what was added"
    );

    table.leave(regular(1));
    table.join(player(8, 1), 1000);
    add_entropy(&table, player(8, 1), round_id, 4).ok();
    let table = table.moved_to(&taizhou("json", json!({"turn_seconds": 9})));
    add_entropy(&table, player(8, 1), round_id, 5).is(TS_REFUSED, "has added");
    table.start().ok();
    add_entropy(&table, regular(0), round_id, 6).is(TS_REFUSED, "not the next");
    table.finish();
    assert_eq!(last_record(&table)["entropy"], json!([{"chair": 1, "entropy": "04".repeat(16)}]));
}

#[test]
fn a_stock_wire_has_its_proof_in_the_record_alone() {
    let open = |rules: Value| Room::open(library(), &rules.to_string(), &OPTIONS);
    let shown = open(json!({"game": "doudizhu", "wire": "classic", "reveal_seed": true}));
    shown.err().unwrap().is(TS_ERR_RULES, "\"reveal_seed\" needs a message");

    let room = open(json!({"game": "doudizhu", "wire": "classic"})).unwrap();
    let table = Table::seated(&room.into(), &[1000; 3]);
    for _ in 0..3 {
        table.start().ok();
        table.finish();
    }
    let frame = table.frame();
    assert!(!frame.heard.iter().any(|heard| matches!(heard, Heard::Message { sub: 900.., .. })));
    let findings = audit(library(), &chained(library(), &frame.records)).unwrap();
    assert_eq!((&findings["promised"], &findings["unpromised"]), (&json!(2), &json!(1)));
}
