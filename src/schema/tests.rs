use super::*;
use crate::game::{RoomKind, Terms};
use crate::games::{GAMES, for_each_game};
use crate::round::{Ruleset, read_rules_file};
use std::fs;
use std::path::Path;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const PAGE_HEAD: &str = "<!-- Generated from schemas/. To change it, change the Rust types. -->
# Rules reference

Every key of a [rules file](running.md#rules-files). The defaults are those of the `native` and `json` [wires](wires.md);
a [stock wire](stock-clients.md) brings its own. `game` takes a heading below or the Chinese name under it, and `wire`
(`native` by default) one of that game's wires. [games/](games) has the rules of play.

";

struct Subject {
    name: &'static str,
    text: String,
    schema: Value,
    open: fn(&Value) -> crate::Result<()>,
}

fn subjects() -> [Subject; GAMES.len()] {
    fn of<G: Game<Rules: JsonSchema>>() -> Subject {
        let text = generate::<G>();
        let open = |rules: &Value| {
            Ruleset::<G>::open(&rules.to_string(), Terms::new(RoomKind::Score, 1)).map(drop)
        };
        Subject { name: G::NAME, schema: serde_json::from_str(&text).unwrap(), text, open }
    }
    for_each_game!(of)
}

fn is_current(path: &str, text: &str) -> bool {
    let path = Path::new(ROOT).join(path);
    if std::env::var("TABLESINK_BLESS").is_ok_and(|value| value == "1") {
        fs::write(&path, text).unwrap();
    }
    fs::read_to_string(path).unwrap_or_default().replace('\r', "") == text
}

#[test]
fn the_committed_schemas_and_the_reference_are_current() {
    let subjects = subjects();
    let page =
        PAGE_HEAD.to_owned() + &reference_page(&subjects.each_ref().map(|it| it.schema.clone()));
    let mut files = vec![("docs/rules-reference.md".to_owned(), page)];
    files.extend(subjects.map(|it| (format!("schemas/{}.json", it.name), it.text)));
    files.retain(|(path, text)| !is_current(path, text));
    let stale: Vec<_> = files.iter().map(|(path, _)| path).collect();
    assert!(stale.is_empty(), "stale: {stale:?}. Run TABLESINK_BLESS=1 cargo test --lib schema");
}

#[test]
fn a_room_takes_exactly_the_range_that_the_schema_states() {
    let mut ranges = 0;
    for Subject { name, schema, open, .. } in subjects() {
        for (key, about) in schema["properties"].as_object().unwrap() {
            if about["type"] != "integer" {
                continue;
            }
            let with = |value: i64| {
                // The keys that bound others stand at their widest.
                let mut rules = json!({ "turn_seconds": 3600, "bot_delay_ms": 0 });
                if key == "min_bet_cells" {
                    rules["max_bet_cells"] = 100_000.into();
                }
                rules[key] = value.into();
                open(&rules).map_err(|refusal| refusal.key().map(str::to_owned))
            };
            let [least, most] = ["minimum", "maximum"].map(|end| about[end].as_i64().unwrap());
            let taken = [least - 1, least, most, most + 1].map(with);
            let refused = Err(Some(key.clone()));
            assert_eq!(taken, [refused.clone(), Ok(()), Ok(()), refused], "{name} {key}");
            ranges += 1;
        }
    }
    assert!(ranges > 30);
}

#[test]
fn every_key_has_a_title_and_a_meaning() {
    for Subject { name, schema, .. } in subjects() {
        let keys = schema["properties"].as_object().unwrap();
        for (key, about) in keys.iter().filter(|(_, about)| about[ORDER].is_u64()) {
            assert!(!about["title"].as_str().unwrap().is_ascii(), "{name} {key}");
            assert!(about["description"].is_string(), "{name} {key}");
        }
    }
}

#[test]
fn each_preset_points_to_its_schema_and_fits_it() {
    let folder = Path::new(ROOT).join("presets");
    for entry in fs::read_dir(&folder).unwrap() {
        let preset = read_rules_file(&fs::read(entry.unwrap().path()).unwrap()).unwrap();
        let schema = fs::read(folder.join(preset["$schema"].as_str().unwrap())).unwrap();
        let schema: Value = serde_json::from_slice(&schema).unwrap();
        assert_eq!(schema["properties"]["game"]["enum"][0], preset["game"]);
        for (key, value) in &preset {
            let about = &schema["properties"][key];
            let fits = match about["oneOf"].as_array() {
                Some(choices) => choices.iter().any(|choice| choice["const"] == *value),
                None if value.is_i64() => about["type"] == "integer",
                None if value.is_boolean() => about["type"] == "boolean",
                None => about["type"] == "string",
            };
            assert!(fits, "{key}: {value}");
        }
    }
}
