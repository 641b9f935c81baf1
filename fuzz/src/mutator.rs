//! Changes to a JSON text that leave it JSON. Few changes to its bytes would get past the parser.

use crate::tape::{Tape, chunk};
use libfuzzer_sys::fuzzer_mutate;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

/// Mutates an input that is a chunk and then JSON. Returns its new size.
pub fn mutate(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let random = Sha256::digest(seed.to_le_bytes());
    match mutated(&data[..size], &mut Tape(&random)) {
        Some(input) if input.len() <= max_size => {
            data[..input.len()].copy_from_slice(&input);
            input.len()
        }
        _ => fuzzer_mutate(data, size, max_size),
    }
}

fn mutated(input: &[u8], dice: &mut Tape<'_>) -> Option<Vec<u8>> {
    let mut tape = Tape(input);
    let (mut head, text) = (tape.chunk().to_vec(), tape.0);
    match dice.byte() % 8 {
        0 | 1 => None,
        2 => {
            let size = head.len();
            head.resize(size + 16, 0);
            let size = fuzzer_mutate(&mut head, size, size + 16);
            Some([&chunk(&head[..size]), text].concat())
        }
        _ => {
            let mut root: Value = serde_json::from_slice(text).ok()?;
            change(wander(&mut root, dice), dice);
            Some([chunk(&head), spelt(root)?.into_bytes()].concat())
        }
    }
}

/// Goes down from the root by chance, so that a long list hides no short field.
fn wander<'v>(value: &'v mut Value, dice: &mut Tape<'_>) -> &'v mut Value {
    let count = value.as_array().map(Vec::len).or(value.as_object().map(|it| it.len()));
    let Some(index) = usize::from(dice.word()).checked_rem(count.unwrap_or(0)) else {
        return value;
    };
    // A save's table is as large as all its other fields.
    let key = match value.get("table") {
        Some(_) if dice.byte() < 128 => Some("table".into()),
        _ => value.as_object().and_then(|fields| fields.keys().nth(index).cloned()),
    };
    let child = if let Some(key) = key { &mut value[key] } else { &mut value[index] };
    if dice.byte() < 48 { child } else { wander(child, dice) }
}

fn change(value: &mut Value, dice: &mut Tape<'_>) {
    const EDGES: [i64; 9] =
        [0, -1, 255, 0xFFFF, 0x7FFF_FFFF, 0xFFFF_FFFF, (1 << 53) - 1, i64::MAX, i64::MIN];
    const WORDS: [&str; 9] =
        ["deal", "player", "bot", "timeout", "leave", "dismiss", "leaver", "voided", "finished"];
    let (way, small) = (dice.byte() % 8, dice.byte() % 11);
    match value {
        _ if way == 0 => *value = dice.pick(&[Value::Null, json!([small]), json!([small, small])]),
        Value::Bool(flag) => *flag = !*flag,
        Value::Array(items) if !items.is_empty() => {
            let [one, other] = [0; 2].map(|_| usize::from(dice.word()) % items.len());
            match way {
                1 | 2 => drop(items.remove(one)),
                3 | 4 => items.insert(other, items[one].clone()),
                5 => items.swap(one, other),
                _ => items.truncate(one),
            }
        }
        Value::Array(items) => items.push(small.into()),
        Value::Object(fields) => fields.retain(|_, _| dice.byte() > 40),
        Value::String(text) if text.len() >= 32 => {
            *text = (small % 10).to_string().repeat(text.len());
        }
        Value::String(_) => *value = dice.pick(&WORDS).into(),
        _ if way < 4 => *value = dice.pick(&EDGES).into(),
        _ if way < 6 => *value = small.into(),
        _ => *value = value.as_i64().unwrap_or(0).wrapping_add(dice.pick(&[1, -1])).into(),
    }
}

/// As text, with a record's first two fields in their places and without its hashes.
fn spelt(mut root: Value) -> Option<String> {
    let fields = root.as_object_mut()?;
    let Some(format) = fields.remove("format") else { return Some(root.to_string()) };
    let game = fields.remove("game")?;
    fields.retain(|key, _| key != "previous" && key != "hash");
    Some(format!(r#"{{"format":{format},"game":{game},{}"#, &root.to_string()[1..]))
}
