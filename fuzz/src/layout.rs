//! Layout files that differ from a built-in wire in a few fields. Few changes to a file's bytes
//! would name a source that exists.

use crate::tape::Tape;
use serde_json::{Value, json};

const LISTS: [&str; 3] = ["messages", "requests", "scenes"];
const TYPES: [&str; 10] =
    ["BYTE", "WORD", "int", "LONGLONG", "char", "short", "DWORD", "u64", "float", "double"];
const DIMS: [&str; 10] =
    ["", "[3]", "[20]", "[..20]", "[3][20]", "[54]", "[2]", "[17]", "[..255]", "[255]"];
/// `@` is a source, and `%` another.
const FORMS: [&str; 12] = [
    "@",
    "count(@)",
    "sum(@)",
    "joined(@)",
    "own(@)",
    "@[%]",
    "@[1]",
    "@ / 1000",
    "@ {0: 9, 255: 0}",
    "@ {true: 7}",
    "0",
    "= 7",
];

/// A file with the tape's changes to `wire`, which is as `DescribeWire` gives it.
pub fn drawn(wire: &Value, tape: &mut Tape<'_>) -> String {
    let mut file = json!({ "wire": wire["wire"], "pack": tape.pick(&[1, 2, 4, 8]) });
    file["robots"] = tape.pick(&[true, false]).into();
    while !tape.is_empty() {
        let list = tape.pick(&LISTS);
        let packet = tape.pick(&items(&wire[list]).collect::<Vec<_>>());
        let change = &mut file[list][packet["name"].as_str().unwrap()];
        if change.is_null() {
            change["fields"] = items(&packet["fields"]).map(|it| it["text"].clone()).collect();
        }
        let fields = change["fields"].as_array_mut().unwrap();
        let at = usize::from(tape.byte()) % (fields.len() + 1);
        let old = (at < fields.len()).then(|| fields[at].as_str().unwrap().to_owned());
        match (tape.byte() % 3, old) {
            (1, Some(_)) => drop(fields.remove(at)),
            (2, Some(old)) => {
                let rest = old.split_once(' ').unwrap().1;
                fields[at] = format!("{} {rest}", tape.pick(&TYPES)).into();
            }
            _ => fields.insert(at, field(wire, packet, tape).into()),
        }
    }
    file.to_string()
}

fn field(wire: &Value, packet: &Value, tape: &mut Tape<'_>) -> String {
    let sources = items(&packet["sources"]).chain(items(&wire["sources"]));
    let names: Vec<_> = sources.map(|it| it["name"].as_str().unwrap()).collect();
    let (name, kind, dims) = (tape.0.len(), tape.pick(&TYPES), tape.pick(&DIMS));
    let source = tape.pick(&FORMS).replace('@', tape.pick(&names)).replace('%', tape.pick(&names));
    format!("{kind} f{name}{dims} = {source}").replace("= =", "==")
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().unwrap().iter()
}
