//! Rules and room options that are refused.

use crate::common::*;
use tablesink::ffi::*;

fn refusal(rules: &str, options: TsRoomOptions) -> Answer {
    Room::open(library(), rules, &options).err().expect(rules)
}

#[test]
fn bad_rules_are_refused_with_their_cause() {
    let (nested, huge) = (format!("{{\"a\":{}", "[".repeat(9999)), " ".repeat((1 << 20) + 1));
    for (rules, cause) in [
        ("", "are empty"),
        ("[]", "one JSON object"),
        (r#"{"game":"taizhou"} x"#, "more after the closing }"),
        (r#"{"game":"chess"}"#, "\"game\" is \"chess\"; this module has"),
        (r#"{"game":4}"#, "must be a name"),
        (&nested, "nested over 16 deep"),
        (&huge, "1 MiB"),
    ] {
        refusal(rules, OPTIONS).is(TS_ERR_RULES, cause);
    }
    for (setting, cause) in [
        (r#""wire":"xml""#, "\"wire\" is \"xml\"; taizhou has native, json"),
        (r#""turn_secs":5"#, "\"turn_secs\" is not a rule"),
        (r#""turn_seconds":3601"#, "\"turn_seconds\" is 3601; it must be from 0 to 3600"),
        (r#""turn_seconds":4294967295"#, "from 0 to 3600"),
        (r#""turn_seconds":"5s""#, "\"turn_seconds\" must be a number"),
        (r#""turn_seconds":5,"turn_seconds":6"#, "is set twice"),
        (r#""bot_delay_ms":30000"#, "\"bot_delay_ms\" is 30000"),
        (r#""autoplay_after_timeouts":101"#, "from 0 to 100"),
        (r#""autoplay_level":"best""#, "\"autoplay_level\": unknown variant"),
        (r#""autoplay_after_timeouts":300"#, "is 300, which is out of range"),
        (r#""turn_seconds":-1"#, "\"turn_seconds\" is -1, which is out of range"),
        (r#""turn_seconds":2,"bot_delay_ms":2000"#, "the 2 s of \"turn_seconds\""),
        (r#""chairs":5"#, "\"chairs\" is 5"),
    ] {
        refusal(&format!(r#"{{"game":"taizhou",{setting}}}"#), OPTIONS).is(TS_ERR_RULES, cause);
    }
    for game in ["blackjack", "tenhalf"] {
        let rules = format!("{{\"game\":\"{game}\",\n\"min_bet_cells\":500}}");
        refusal(&rules, OPTIONS)
            .is(TS_ERR_RULES, "line 2 column 1: \"min_bet_cells\" is 500, which is above");
    }
    assert!(Room::open(library(), "\u{FEFF}{\"game\":\"台州四张\"}", &OPTIONS).is_ok());
}

#[test]
fn bad_options_are_refused_with_their_cause() {
    for (options, cause) in [
        (TsRoomOptions { size: 39, ..OPTIONS }, "options.size is 39"),
        (TsRoomOptions { kind: 0, ..OPTIONS }, "options.kind is 0"),
        (TsRoomOptions { flags: 8, ..OPTIONS }, "unknown bits"),
        (TsRoomOptions { cell_score: 0, ..OPTIONS }, "\"cell_score\" is 0"),
        (TsRoomOptions { cell_score: i64::MAX, ..OPTIONS }, "to 1000000000000"),
        (TsRoomOptions { score_limit: 9, ..OPTIONS }, "\"cell_score\" is 10"),
        (TsRoomOptions { score_limit: -1, ..OPTIONS }, "\"score_limit\" is -1"),
        (TsRoomOptions { revenue_per_mille: 1001, ..OPTIONS }, "\"revenue_per_mille\" is 1001"),
        (TsRoomOptions { revenue_min_win: -1, ..OPTIONS }, "\"revenue_min_win\" is -1"),
    ] {
        refusal(r#"{"game":"taizhou"}"#, options).is(TS_ERR_ARGUMENT, cause);
    }
}

fn with_layers(custom: &[u8]) -> TsRoomOptions {
    TsRoomOptions {
        base_rules: cr#"{"game": "doudizhu", "wire": "rongyao", "flee_multiplier": 5}"#.as_ptr(),
        custom_rule: custom.as_ptr(),
        custom_rule_length: custom.len() as u32,
        ..OPTIONS
    }
}

#[test]
fn the_file_lies_over_the_custom_rule_and_that_over_the_module() {
    let in_force = |file: &str, custom: &[u8]| {
        let room = Room::open(library(), file, &with_layers(custom)).ok().unwrap();
        let rules = room.rules();
        let keys = [
            "max_multiplier",
            "flee_multiplier",
            "turn_seconds",
            "bid_seconds",
            "ready_seconds",
            "lead_seconds",
        ];
        (keys.map(|key| rules[key].as_u64().unwrap()), rules["flee_shared"] == true)
    };
    let custom = [0, 1, 44, 1, 1, 11, 12, 13, 0, 0];
    assert_eq!(in_force("{}", &[0; 1024]), ([32, 5, 20, 20, 30, 30], false));
    assert_eq!(in_force("{}", &custom), ([256, 300, 11, 12, 13, 30], true));
    assert_eq!(in_force(r#"{"turn_seconds": 40}"#, &custom).0, [256, 300, 40, 12, 13, 30]);
    assert_eq!(in_force(r#"{"wire": "json"}"#, &custom).0, [0, 5, 30, 0, 30, 0]);
}

#[test]
fn bad_layers_are_refused() {
    refusal("{}", with_layers(&[1; 9])).is(TS_ERR_RULES, "custom rule, \"turn_seconds\" is 1");
    refusal("{}", with_layers(&[1; 8])).is(TS_ERR_RULES, "9 are needed");
    refusal("{}", with_layers(&[0; 4097])).is(TS_ERR_ARGUMENT, "4096");
    refusal(r#"{"game": "taizhou"}"#, with_layers(&[])).is(TS_ERR_RULES, "plays doudizhu");
    let broken = TsRoomOptions { base_rules: c"{".as_ptr(), ..OPTIONS };
    refusal("{}", broken).is(TS_ERR_RULES, "the module's own rules");
}
