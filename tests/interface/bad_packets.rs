//! Packets that are malformed or refused, on both wires.

use crate::common::*;
use crate::{WIRES, dealt, unchanged_by};
use rand::{Rng, SeedableRng};
use serde_json::json;
use tablesink::ffi::*;

const FOLD: &str = r#"{"type":"fold"}"#;

#[test]
fn malformed_native_packets() {
    unchanged_by("native", |table| {
        for (sub, data, cause) in [
            (0, &[][..], "unknown sub-command 0"),
            (100, &[0; 28], "unknown sub-command 100"),
            (900, &[], "unknown sub-command 900"),
            (u16::MAX, &[], "unknown sub-command 65535"),
            (1, &[1, 2, 3], "Split must be 4 bytes, not 3"),
            (2, &[0], "Fold must be 0 bytes, not 1"),
            (901, &[2], "a flag must be 0 or 1, not 2"),
            (1, &[0; 1025], "1025 bytes is over the limit of 1024"),
        ] {
            table.message(regular(1), sub, data).is(TS_ERR_MALFORMED, cause);
        }
    });
}

#[test]
fn malformed_json_packets() {
    unchanged_by("json", |table| {
        let deep = format!(r#"{{"type":"split","front":{}"#, "[".repeat(900));
        for (sub, text, cause) in [
            (77, FOLD, "unknown sub-command 77"),
            (1, FOLD, "Fold has sub-command 2, not 1"),
            (2, "", "EOF"),
            (0, "{}", "missing field `type`"),
            (0, r#"{"type":"a\nb"}"#, "unknown variant `a b`"),
            (3, r#"{"type":"stake","stake":1.5}"#, "invalid type"),
            (1, r#"{"type":"split","front":[1],"back":[2,3]}"#, "invalid length 1"),
            (901, r#"{"type":"set_autoplay"}"#, "missing field `on`"),
            (1, &deep, "recursion limit"),
            (2, &format!("{FOLD:1025}"), "over the limit of 1024"),
        ] {
            table.message(regular(1), sub, text.as_bytes()).is(TS_ERR_MALFORMED, cause);
        }
        table.message(regular(1), 2, b"{\"type\":\"\xFF\"}").is(TS_ERR_MALFORMED, "bad JSON");
    });
}

#[test]
fn well_formed_moves_that_are_not_allowed() {
    for wire in WIRES {
        unchanged_by(wire, |table| {
            let own = table.legal_moves(regular(1))[0];
            table.play(regular(2), &own).is(TS_REFUSED, "does not hold");
            table.play(spectator(200, 1), &own).is(TS_REFUSED, "a spectator cannot play");
            table.play(spectator(101, 1), &own).is(TS_REFUSED, "a spectator cannot play");
            table.play(player(102, 1), &own).is(TS_REFUSED, "user 102 is not in chair 1");
            table.play(regular(3), &own).is(TS_REFUSED, "user 103 is not in chair 3");
            let card = &table.view(regular(1))["round"]["cards"][0];
            let twice = json!({"type": "split", "front": [card, card], "back": [card, card]});
            table.request(regular(1), &twice.to_string()).is(TS_REFUSED, "named twice");
            table.request(regular(1), r#"{"type":"call"}"#).is(TS_REFUSED, "not been named");
            let stake = r#"{"type":"stake","stake":10}"#;
            table.request(regular(1), stake).is(TS_REFUSED, "only the banker");
            table.request(regular(0), stake).is(TS_REFUSED, "not every seat has split");
        });
    }
}

#[test]
fn only_the_mover_hears_of_a_refusal() {
    for wire in WIRES {
        let table = dealt(wire, json!({}));
        table.finish();
        table.frame().heard.clear();
        table.request(regular(1), FOLD).is(TS_REFUSED, "no round is in play");
        assert!(matches!(table.frame().heard[..], [Heard::Message { user_id: 101, sub: 906, .. }]));
    }
}

#[test]
fn damaged_packets_never_fault_or_half_change_a_client() {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    for wire in WIRES {
        let table = dealt(wire, json!({}));
        table.finish();
        let client = table.room.client(regular(1));
        client.on_message(1, &[0; 8177]).is(TS_ERR_MALFORMED, "over the limit of 8176");
        client.on_message(999, b"{}").is(TS_ERR_MALFORMED, "unknown sub-command 999");
        client
            .on_scene(0, b"{")
            .is(TS_ERR_MALFORMED, if wire == "json" { "EOF" } else { "a scene" });
        let mut history = Vec::<(u16, Vec<u8>)>::new();
        for heard in &table.frame().heard {
            let Heard::Message { user_id: 101, sub, data } = heard else { continue };
            for _ in 0..if data.is_empty() { 0 } else { 40 } {
                let client = table.room.client(regular(1));
                history.iter().for_each(|(sub, data)| client.on_message(*sub, data).ok());
                let (before, mut damaged) = (client.view(), data.clone());
                damaged[rng.random_range(0..data.len())] ^= 1 << rng.random_range(0..8);
                let answer = client.on_message(*sub, &damaged);
                assert!(answer.status == TS_OK || client.view() == before);
                answer.among(&[TS_OK, TS_ERR_MALFORMED]);
                client.legal_moves();
            }
            history.push((*sub, data.clone()));
        }
    }
}
