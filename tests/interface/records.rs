//! Records: their chain, their audit, their replay and their files.

use crate::common::*;
use crate::{dealt, taizhou};
use serde_json::{Value, json};
use std::fs;
use std::path::PathBuf;
use tablesink::ffi::*;

/// The records of a table's first rounds. In the second, a player leaves.
fn played(rounds: usize) -> Vec<String> {
    let table = Table::seated(&taizhou("native", json!({})), &[1000; 4]);
    table.seed(1).ok();
    for round in 0..rounds {
        table.start().ok();
        if round == 1 {
            table.leave(regular(3));
        }
        table.finish();
    }
    table.frame().records.clone()
}

fn refusal(lines: &[impl AsRef<[u8]>]) -> Answer {
    audit(library(), lines).unwrap_err()
}

fn scratch(name: &str) -> PathBuf {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("records").join(name);
    _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder.join("房间.jsonl")
}

#[test]
fn a_record_comes_just_before_the_final_settlement_and_agrees_with_it() {
    let table = dealt("native", json!({}));
    table.leave(regular(2));
    assert_eq!(table.frame().records.len(), 0);
    table.once_in("WriteRecord", |table| assert_eq!(table.frame().settlements.len(), 1));
    table.finish();
    let frame = table.frame();
    let record: Value = serde_json::from_str(&frame.records[0]).unwrap();
    assert_eq!(record["module"], concat!("tablesink ", env!("CARGO_PKG_VERSION")));
    assert_eq!(record["seats"][2], json!({"chair": 2, "user": 102, "balance": 1000}));
    assert_eq!(record["inputs"][1], json!({"ms": 0, "kind": "leave", "chair": 2}));
    let recorded = record["settlements"].as_array().unwrap().iter();
    let recorded = recorded
        .flat_map(|it| it["seats"].as_array().unwrap())
        .map(|it| it["score"].as_i64().unwrap());
    assert!(recorded.eq(frame.settlements.iter().flat_map(|it| &it.scores).map(|it| it.score)));
}

#[test]
fn every_changed_byte_and_every_misplaced_line_is_caught() {
    let lines = chained(library(), &played(3));
    let findings = audit(library(), &lines).unwrap();
    assert!(lines[2].ends_with(&format!("{}}}", findings["last_hash"])));
    for at in 0..lines[0].len() {
        let mut line = lines[0].clone().into_bytes();
        line[at] ^= 1 << (at % 8);
        refusal(&[line]).is(TS_ERR_MALFORMED, "");
    }
    refusal(&[&lines[0], &lines[2]]).is(TS_ERR_MALFORMED, "a line was dropped");
    refusal(&[&lines[0], &lines[1], &lines[1]]).is(TS_ERR_MALFORMED, "a line was dropped");
    refusal(&lines[1..]).is(TS_ERR_MALFORMED, "the start of the file is missing");
    refusal(&[&lines[0][..900]]).is(TS_ERR_MALFORMED, "cut short");
    refusal(&[lines[0].replace("\"format\":1", "\"format\":2")]).is(TS_ERR_MALFORMED, "format 2");
    refusal(&[lines[0].clone() + &" ".repeat(4 << 20)]).is(TS_ERR_LIMIT, "4 MiB");
}

#[test]
fn a_forger_who_seals_again_is_caught_by_the_replay() {
    let line = &played(1)[0];
    let record: Value = serde_json::from_str(line).unwrap();
    let deck = record["draws"][0]["deck"].as_str().unwrap();
    let house = format!("\"house\":{}", record["settlements"][0]["house"]);
    for (from, to, cause) in [
        ("\"seed\":\"01", "\"seed\":\"02", "does not match its commitment"),
        (deck, &format!("{}{}", &deck[2..], &deck[..2]), "draws are not those of its seed"),
        (
            "\"entropy\":[]",
            &format!(r#""entropy":[{{"chair":0,"entropy":"{:032}"}}]"#, 0),
            "input 2",
        ),
        (&house, "\"house\":7", "but the rules give"),
        ("\"kind\":\"player\",\"chair\":0", "\"kind\":\"player\",\"chair\":9", "not in the round"),
        ("\"kind\":\"player\"", "\"kind\":\"leave\"", "does not fit its kind"),
        ("{\"ms\":0,\"kind\":\"deal\"},", "", "one deal"),
        ("{\"ms\":0,\"kind\":\"deal\"}", "{\"ms\":9,\"kind\":\"deal\"}", "earlier than"),
        ("\"allows_seeds\":true", "\"allows_seeds\":false", "allows no chosen seed"),
        ("\"ending\":\"finished\"", "\"ending\":\"voided\"", "but the rules give"),
    ] {
        let answer = refusal(&[forged(line, from, to)]);
        assert!(answer.message.contains(record["round"].as_str().unwrap()));
        answer.is(TS_ERR_MALFORMED, cause);
    }
    refusal(&[forged(line, "\"taizhou\"", "\"chess\"")]).is(TS_ERR_RULES, "this module has");
    refusal(&[forged(line, "\"chairs\":4", "\"chairs\":9")]).is(TS_ERR_RULES, "\"chairs\" is 9");
}

#[test]
fn a_repeated_round_and_a_broken_promise_are_found() {
    let records = played(2);
    let twice = chained(library(), &[records[0].clone(), records[0].clone()]);
    refusal(&twice).is(TS_ERR_MALFORMED, "an earlier line has the same round");

    let next = serde_json::from_str::<Value>(&records[0]).unwrap()["next"].take();
    let with = |field: &str| {
        let digits = next[field].as_str().unwrap();
        let first = forged(&records[0], digits, &"0".repeat(digits.len()));
        audit(library(), &chained(library(), &[first, records[1].clone()]))
    };
    with("commitment").unwrap_err().is(TS_ERR_MALFORMED, "not the one that was promised");
    let findings = with("round").unwrap();
    assert_eq!(
        (&findings["promises_broken"], &findings["first_broken_promise"]),
        (&json!(1), &next["round"])
    );
}

#[test]
fn a_replay_shows_a_seat_what_it_saw_and_no_more() {
    let table = dealt("json", json!({}));
    let mut seen = vec![table.view(regular(1))["round"].take()];
    while table.frame().concluded == 0 {
        table.advance().ok();
        seen.push(table.view(regular(1))["round"].take());
    }
    let line = table.frame().records[0].clone();
    let steps =
        |viewer| replay(library(), &line, viewer).unwrap()["steps"].as_array().unwrap().clone();
    assert_eq!(steps(1).iter().map(|step| step["view"].clone()).collect::<Vec<_>>(), seen);
    assert!(
        steps(1)
            .iter()
            .all(|step| step["move"].is_null() == (step["chair"] != 1) && step["seats"].is_null())
    );
    assert!(
        steps(TS_VIEW_PUBLIC)
            .iter()
            .all(|step| step["move"].is_null() && step["view"]["seat"].is_null())
    );
    assert_eq!(
        steps(TS_VIEW_ALL).iter().map(|step| step["seats"][1].clone()).collect::<Vec<_>>(),
        seen
    );
    replay(library(), &line, 3).unwrap_err().is(TS_ERR_ARGUMENT, "chair 3 did not play");

    let corrected = replay(library(), &forged(&line, "\"house\":0", "\"house\":7"), 1).unwrap();
    assert_eq!(corrected["steps"].as_array().unwrap().len(), seen.len() - 1);
    assert!(corrected["error"].as_str().unwrap().starts_with("the rules do not follow"));
}

#[test]
fn a_file_goes_on_after_a_line_was_torn_at_any_byte() {
    let (records, path) = (played(3), scratch("torn"));
    let lines = chained(library(), &records);
    let whole = |lines: &[String]| lines.join("\n") + "\n";
    let torn_path = path.with_extension("jsonl.torn");
    for kept in (0..lines[1].len()).step_by(13).chain([lines[1].len() - 1]) {
        let torn = &lines[1].as_bytes()[..kept];
        _ = fs::remove_file(&torn_path);
        fs::write(&path, [whole(&lines[..1]).as_bytes(), torn].concat()).unwrap();
        records[1..].iter().for_each(|record| append(library(), &path, record).ok());
        assert_eq!(fs::read_to_string(&path).unwrap(), whole(&lines));
        assert_eq!(fs::read(&torn_path).unwrap_or_default().trim_ascii_end(), torn);
    }
    fs::write(&path, lines[..2].join("\n")).unwrap();
    append(library(), &path, &records[2]).ok();
    assert_eq!(fs::read_to_string(&path).unwrap(), whole(&lines), "only a line end was missing");
}

#[test]
fn no_save_joins_a_file_and_a_bad_path_is_named() {
    let (record, path) = (&played(1)[0], scratch("refused"));
    let table = dealt("native", json!({}));
    append(library(), &path, &table.save()).is(TS_ERR_ARGUMENT, "only a finished round");
    refusal(&[table.save()]).is(TS_ERR_MALFORMED, "a saved table");
    append(library(), &path, &record[..500]).is(TS_ERR_MALFORMED, "cut short");
    assert!(!path.exists());
    append(library(), &path.join("below"), record).is(TS_ERR_FILE, "房间.jsonl");
    append(library(), path.parent().unwrap(), record).is(TS_ERR_FILE, "not a plain file");
}

#[test]
fn blank_lines_in_a_file_do_no_harm() {
    let (records, path) = (played(2), scratch("blank"));
    let lines = chained(library(), &records);
    let blanks = ["\n\n", "\r\n", "\r\n\r\n \t", &"\n".repeat(20_000)];
    for (before, after) in
        blanks.into_iter().flat_map(|it| [("", it), ("\u{FEFF}", it), ("\n", it)])
    {
        fs::write(&path, before).unwrap();
        append(library(), &path, &records[0]).ok();
        fs::write(&path, fs::read_to_string(&path).unwrap().trim_end().to_owned() + after).unwrap();
        append(library(), &path, &records[1]).ok();
        let text = fs::read_to_string(&path).unwrap();
        let kept = text.trim_start_matches('\u{FEFF}').lines().filter(|it| !it.trim().is_empty());
        assert_eq!(kept.collect::<Vec<_>>(), lines, "{before:?} {after:?}");
    }
}

#[test]
fn after_damage_records_go_on_in_a_new_file() {
    let (records, path) = (played(2), scratch("damaged"));
    let (lines, next) = (chained(library(), &records), path.with_file_name("房间_2.jsonl"));
    let utf16 =
        format!("\u{FEFF}{}\r\n", lines[0]).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let changed = lines[0].replacen("taizhou", "Taizhou", 1) + "\n";
    let cut = format!("{}\n", &lines[0][..500]);
    let texts = ["notes\n", "notes", "notes\n{\"format\":1", &changed, &cut];
    for damaged in texts.map(Vec::from).into_iter().chain([utf16]) {
        _ = fs::remove_file(&next);
        fs::write(&path, &damaged).unwrap();
        records.iter().for_each(|record| append(library(), &path, record).ok());
        assert_eq!(fs::read(&path).unwrap(), damaged);
        assert_eq!(fs::read_to_string(&next).unwrap(), lines.join("\n") + "\n");
    }
}
