//! Rules files as operators save and type them.

use crate::common::*;
use serde_json::Value;
use tablesink::ffi::*;

const CLEAN: &str = "{\n  \"game\": \"doudizhu\",\n  \"turn_seconds\": 25,\n  \"auction\": \"grab\",\n  \"flee_shared\": false\n}\n";

fn in_force(file: impl AsRef<[u8]>) -> Result<Value, Answer> {
    Room::open(library(), file.as_ref(), &OPTIONS).map(|room| room.rules())
}

#[test]
fn every_ordinary_form_gives_the_clean_result() {
    let clean = in_force(CLEAN).ok().unwrap();
    assert_eq!((&clean["turn_seconds"], &clean["auction"]), (&25.into(), &"grab".into()));
    let typed = [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", " // 注释 \"，\" /*\n"),
        ("\n", " # 注释\r"),
        (": ", ": /* a\n * b **/ "),
        ("false\n", "false, // last\n"),
        ("doudizhu", "斗地主"),
        ("doudizhu", " DouDiZhu "),
        ("\"turn_seconds\"", "\" Turn_Seconds \""),
        ("grab", "GRAB "),
        ("false", "False"),
        ("false", "\"FALSE\""),
        ("25", "25.0"),
        ("25", "\" 25 \""),
        ("  ", "\u{3000}\t"),
        ("{", "{\"$schema\": \"doudizhu.json\","),
        ("}\n", "}\u{1A}"),
    ];
    for (from, to) in typed {
        let text = CLEAN.replace(from, to);
        let marked = format!("\u{FEFF}{text}");
        let mut files = vec![encoding_rs::GBK.encode(&text).0.into_owned()];
        for text in [&text, &marked] {
            files.push(text.clone().into_bytes());
            files.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
            files.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        }
        for file in files {
            assert_eq!(in_force(&file).ok().as_ref(), Some(&clean), "{to:?} as {file:02X?}");
        }
    }
}

#[test]
fn a_slip_is_refused_with_its_place_and_key() {
    for (from, to, cause) in [
        (
            "turn_seconds",
            "trun_second",
            "line 3 column 3: \"trun_second\" is not a rule of doudizhu; the nearest is \"turn_seconds\"",
        ),
        ("auction", "TURN_SECONDS", "line 4 column 3: \"turn_seconds\" is set twice"),
        ("25", "3601", "line 3 column 3: \"turn_seconds\" is 3601; it must be from 0 to 3600"),
        ("25", "-1", "line 3 column 3: \"turn_seconds\" is -1, which is out of range"),
        ("25", "1e30", "line 3 column 3: \"turn_seconds\" is 1e30, which is out of range"),
        ("25", "\"25.5\"", "line 3 column 3: \"turn_seconds\" is 25.5; it must be a whole number"),
        ("25", "\"2,5\"", "line 3 column 3: \"turn_seconds\" must be a number"),
        ("false", "0", "line 5 column 3: \"flee_shared\" must be true or false"),
        ("grab", "rob", "line 4 column 3: \"auction\": unknown variant"),
        ("\"grab\"", "\"grab\", \"wire\": \"classic\"", "line 4 column 3: \"auction\" must be"),
        (
            "25,",
            "25，",
            "line 3 column 21, after \"turn_seconds\": ， is full-width; type , instead",
        ),
        (
            "\": 25",
            "\"：25",
            "line 3 column 17, after \"turn_seconds\": ： is full-width; type : instead",
        ),
        (
            "\"grab\"",
            "“grab”",
            "line 4 column 14, after \"auction\": “ is full-width; type \" instead",
        ),
        (
            "grab\"",
            "grab”",
            "line 4 column 14, after \"auction\": this text ends in a full-width quote",
        ),
        ("25,", "25 /* x", "line 3 column 22: this comment is never closed"),
        ("25,", "25,,", "line 3 column 22, after \"turn_seconds\": a key must be in double"),
        ("25,", "25", "line 4 column 3, after \"turn_seconds\": a comma is missing"),
        ("25,", "25s,", "line 3 column 21, after \"turn_seconds\": a comma is missing, or"),
        ("\"grab\"", "grab", "line 4 column 14, after \"auction\": a value is a number"),
        ("\"grab\"", "'grab'", "line 4 column 14, after \"auction\": a value is a number"),
        ("\": 25", "\" = 25", "line 3 column 18, after \"turn_seconds\": a colon must follow"),
        ("}", "", "after \"flee_shared\": the closing } is missing"),
        ("{", "```json\n{", "line 1 column 1: the rules must be one JSON object"),
        (CLEAN, "// nothing\n", "the rules are empty"),
    ] {
        in_force(CLEAN.replace(from, to)).unwrap_err().is(TS_ERR_RULES, cause);
    }
    for bytes in [&b"{\"game\": \"\xFF\"}"[..], b"\xFF\xFE\0\0{\0\0\0}\0\0\0"] {
        in_force(bytes).unwrap_err().is(TS_ERR_RULES, "not text in UTF-8, UTF-16 or GBK");
    }
}
