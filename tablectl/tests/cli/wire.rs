//! `tablectl wire`, and layout files in the other commands.

use crate::{Ran, feed, run, tablectl};
use serde_json::{Value, json};
use std::ffi::{CStr, CString};
use std::fs;
use tablesink::ffi::*;

const FORK: &str = include_str!("../../../tests/layouts/fork.layout.json");
const STOCK: &str = "wire --game doudizhu --wire rongyao";

/// Opens a room as an adapter does, and gives the cause if it stays shut.
#[allow(unsafe_code, reason = "no command passes a module's own rules, or a custom rule")]
pub fn open(base: &str, layout: Option<&str>, custom: &[u8]) -> Result<(), String> {
    let (base, mut error, mut room) =
        (CString::new(base).unwrap(), TsError::default(), std::ptr::null_mut());
    // SAFETY: the options may be zeros, and all that they point to outlives the calls.
    unsafe {
        let (api, mut options) =
            (&*tablesink::TsGetApi(TS_API_VERSION), std::mem::zeroed::<TsRoomOptions>());
        (options.size, options.kind) = (size_of::<TsRoomOptions>() as u32, TS_ROOM_SCORE);
        (options.cell_score, options.base_rules) = (1, base.as_ptr());
        (options.custom_rule, options.custom_rule_length) = (custom.as_ptr(), custom.len() as u32);
        if let Some(text) = layout {
            (options.layout, options.layout_length) = (text.as_ptr().cast(), text.len() as u32);
        }
        let status = (api.OpenRoom)(c"{}".as_ptr(), 2, &options, &mut room, &mut error);
        (api.ReleaseRoom)(room);
        let cause = || CStr::from_ptr(error.message.as_ptr()).to_string_lossy().into();
        if status == TS_OK { Ok(()) } else { Err(cause()) }
    }
}

/// Runs in a folder that has these files.
fn among(files: &[(&str, &[u8])], arguments: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    feed(tablectl(arguments).current_dir(&folder), "")
}

fn values(decoded: &Value) -> Value {
    decoded["fields"].as_array().unwrap().iter().map(|field| field["value"].clone()).collect()
}

fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn offsets_are_those_of_the_layout_file() {
    let files = [("Land.layout.json", FORK.as_bytes())];
    let all = words(&among(&files, "wire Land.layout.json").ok());
    for part in [
        "message deal, sub 2002, 60 bytes CMD_S_GameStart 0 u8 cbVersion 7 2 u16 wCurrentUser first_bidder 4 i32",
        "8 f64[3] lGameScore scores",
        "4 i32 History[0].lCollectScore total_score",
        "scene bidding, status 200",
    ] {
        assert!(all.contains(part), "no {part:?} in {all}");
    }
    let marked = FORK.replace("cbVersion = 7", "cbVersion == 7");
    let marked = among(&[("Land.layout.json", marked.as_bytes())], "wire Land.layout.json").ok();
    assert!(words(&marked).contains("cbVersion == 7"), "{marked}");
    let one = words(&run(&format!("{STOCK} --message SUB_S_OUT_CARD")).ok());
    assert!(one.starts_with("message play, sub 103, 5 to 25 bytes") && one.contains("view.hand"));
}

#[test]
fn a_capture_is_decoded_with_or_without_its_head() {
    let (data, expected) = ("02 01 00 00 00 03 13", json!([2, 1, 0, [3, 0x13]]));
    let raw = [2, 1, 0, 0, 0, 3, 0x13];
    let utf16: Vec<u8> =
        format!("\u{feff}{data}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for capture in [
        format!("--message play {data}"),
        format!("05 00 0f 00 c8 00 67 00 {data}"),
        "--message 103 --raw play.bin".into(),
        "--message CMD_S_OutCard --file play.txt".into(),
    ] {
        let files = [("play.bin", &raw[..]), ("play.txt", &utf16)];
        let decoded = among(&files, &format!("{STOCK} --json {capture}")).json();
        assert_eq!(values(&decoded), expected, "{capture}");
    }
    assert!(words(&run(&format!("{STOCK} --message play {data}")).ok()).ends_with("cards [03 13]"));
}

#[test]
fn a_capture_that_cannot_be_read_says_why() {
    run(&format!("{STOCK} --message pass 01 02")).fails(1, "pass must be 5 bytes, not 2");
    run(&format!("{STOCK} --message double 01")).fails(1, "the wire has deal (100), bid (101)");
    run(&format!("{STOCK} 01 02")).fails(2, "say which packet this is");
    run(&format!("{STOCK} 05 7a 09 00 31 9c e2 44 01")).fails(1, "encrypted or mapped");
    run("wire --game doudizhu --wire native").fails(1, "not declared as a layout");
    among(&[("p.bin", &[1, 2, 0])], &format!("{STOCK} --message bid --file p.bin"))
        .fails(1, "--raw");
}

#[test]
fn other_commands_find_a_layout_file_as_a_room_does() {
    let layout =
        br#"{"game": "doudizhu", "wire": "classic", "client": {"rules": {"turn_seconds": 15}}}"#;
    let files = [("Land.layout.json", &layout[..]), ("Land.7.json", br#"{"max_multiplier": 64}"#)];
    let rules = among(&files, "rules Land.7.json").json();
    assert_eq!([&rules["turn_seconds"], &rules["max_multiplier"]], [15, 64]);
    assert_eq!(among(&files, "rules Land.layout.json").json()["wire"], "classic");
    let simulated = among(&files, "simulate --rounds 1 --levels easy --json --rules Land.7.json");
    assert_eq!(simulated.json()["rules"]["turn_seconds"], 15);
    among(&files, "play --layout Land.layout.json").ok();
    among(&files, "rules --game gomoku Land.7.json").fails(1, "doudizhu");

    let broken = FORK.replace("= first_bidder", "= first_biter");
    let files = [("Land.layout.json", broken.as_bytes()), ("Land.json", b"{}")];
    for command in ["rules", "wire", "play --rules", "check --rules"] {
        let ran = among(&files, &format!("{command} Land.json"));
        let said = ran.out + &ran.err;
        assert!(ran.status == 1 && said.contains("Land.layout.json, line "), "{said}");
    }
}

#[test]
fn the_manuals_layout_file_works_with_the_manuals_commands() {
    let page = include_str!("../../../docs/layouts.md");
    let layout = page.split("```").nth(1).unwrap().strip_prefix("json").unwrap();
    let files = [("Land.layout.json", layout.as_bytes())];
    let deal = words(&among(&files, "wire Land.layout.json --message deal").ok());
    assert!(deal.contains("2 i32 nCellScore table.cell_score"), "{deal}");
    assert_eq!(deal.matches(" seat chair").count(), 1, "{deal}");
    let checked = among(&files, "check --layout Land.layout.json --only robots").ok();
    assert!(checked.contains("passed   robots"), "{checked}");
    among(&files, "check Land.layout.json").fails(2, "--rules or --layout");
}

#[test]
fn a_layout_without_robots_is_checked_by_timeouts() {
    let layout = br#"{"game": "doudizhu", "wire": "rongyao", "robots": false}"#;
    let command = "check --layout Land.layout.json --only robots,leavers";
    let checked = among(&[("Land.layout.json", layout)], command).ok();
    assert!(
        checked.contains("skipped  robots") && checked.contains("passed   leavers"),
        "{checked}"
    );
}

/// Modules are compiled with these, and open no room on a library that has others.
#[test]
fn fingerprints_last() {
    for (wire, fingerprint) in [("classic", "9f2fd02c6648d75a"), ("rongyao", "eac4deddc99c1874")] {
        let described = run(&format!("wire --game doudizhu --wire {wire} --json")).json();
        assert_eq!(described["fingerprint"], fingerprint);
    }
}
