//! A room's files, as a plain C host keeps them through "tablesink.files/1".

use crate::call;
use crate::common::*;
use serde_json::{Value, json};
use std::ffi::CString;
use std::fs;
use std::path::{Path, PathBuf};
use std::ptr::null_mut;
use std::sync::Arc;
use tablesink::ffi::*;

const GOLD: TsRoomOptions = TsRoomOptions { kind: TS_ROOM_GOLD, revenue_per_mille: 50, ..OPTIONS };
const BLACKJACK: &str = r#"{"game": "blackjack", "house_loss_limit": 500}"#;
const HOUSE_FILE: &str = "Land.ledger/Land.7.house.txt";

fn functions() -> &'static TsFilesExtension {
    extension(library(), c"tablesink.files/1")
}

/// An empty folder but for `Land.json`.
pub fn folder_with(test: &str, rules: impl AsRef<[u8]>) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("files").join(test);
    _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("Land.json"), rules).unwrap();
    folder
}

/// Room 7 of the module `Land`.
pub struct Files(pub *mut TsFiles);

impl Files {
    pub fn of(folder: &Path) -> Self {
        let stem = CString::new(folder.join("Land").into_os_string().into_encoded_bytes()).unwrap();
        let mut handle = null_mut();
        call!(functions(), CreateFiles(stem.as_ptr(), 7, 1, &mut handle)).ok();
        Self(handle)
    }

    pub fn look(&self) -> TsFilesState {
        let (size, path) = (size::<TsFilesState>(), [0; 1004]);
        let mut state =
            TsFilesState { size, rules_source: 0, fingerprint: 0, is_recording: 0, path };
        call!(functions(), LookAtFiles(self.0, &mut state)).ok();
        state
    }

    pub fn open(&self) -> Result<Arc<Room>, Answer> {
        self.look();
        let mut handle = null_mut();
        let answer = call!(functions(), OpenRoomFromFiles(self.0, &GOLD, &mut handle));
        if handle.is_null() { Err(answer) } else { Ok(Arc::new(Room { api: library(), handle })) }
    }

    fn refusal(&self) -> Answer {
        self.open().err().unwrap()
    }

    pub fn store(&self, room: &Room, settled: &Settled) {
        let scores: Vec<_> = settled.scores.iter().map(std::ptr::from_ref).collect();
        let settlement = TsSettlement {
            size: size::<TsSettlement>(),
            sequence: settled.sequence,
            round_id: settled.round_id,
            revenue: settled.revenue,
            house: settled.house,
            flags: settled.flags,
            score_count: scores.len() as u32,
            scores: scores.as_ptr(),
            reserved: std::ptr::null(),
        };
        call!(functions(), StoreSettlement(self.0, room.handle, 3, &settlement)).ok();
    }

    pub fn record(&self) {
        let line = include_str!("../stored/format1/taizhou.jsonl").lines().next().unwrap();
        call!(functions(), StoreRecord(self.0, line.as_ptr().cast(), line.len() as u32)).ok();
    }

    fn log(&self) -> Vec<String> {
        let mut line = TsLogLine { size: size::<TsLogLine>(), level: 0, text: [0; 1016] };
        let take = || {
            let status = call!(functions(), TakeLogLine(self.0, &mut line)).status;
            (status == TS_OK).then(|| text(&line.text))
        };
        std::iter::from_fn(take).collect()
    }

    #[track_caller]
    fn logs(&self, parts: &[&str]) {
        let lines = self.log();
        let all_match = lines.iter().zip(parts).all(|(line, part)| line.contains(part));
        assert!(lines.len() == parts.len() && all_match, "{lines:?}, not {parts:?}");
    }
}

impl Drop for Files {
    #[allow(unsafe_code, reason = "a host calls the C interface")]
    fn drop(&mut self) {
        // SAFETY: the handle is live, and not used again.
        unsafe { (functions().ReleaseFiles)(self.0) }
    }
}

/// User 1001 wins `amount` from the house.
pub fn win(amount: i64) -> Settled {
    let kind = if amount > 0 { TS_SCORE_WIN } else { TS_SCORE_LOSE };
    let line = TsScore {
        size: size::<TsScore>(),
        user_id: 1001,
        score: amount,
        kind,
        ..Default::default()
    };
    let (round_id, flags) = ([9; 16], TS_SETTLEMENT_FINAL);
    Settled { round_id, sequence: 0, flags, revenue: 0, house: -amount, scores: vec![line] }
}

/// In the order of their names.
fn ledger_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder.join("Land.ledger")).unwrap().map(|it| it.unwrap().path());
    let mut paths: Vec<_> = paths.filter(|it| it.extension().unwrap() == "jsonl").collect();
    paths.sort();
    paths
}

fn parsed(text: &str) -> Vec<Value> {
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    lines.map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn ledger(folder: &Path) -> Vec<Value> {
    ledger_files(folder).iter().flat_map(|it| parsed(&fs::read_to_string(it).unwrap())).collect()
}

fn takes_bets(room: &Arc<Room>) -> bool {
    let status = Table::seated(room, &[1000]).start().status;
    assert!(matches!(status, TS_OK | TS_ERR_LIMIT));
    status == TS_OK
}

#[test]
fn the_ledger_has_each_settlement_in_the_stored_form_and_no_cards() {
    let folder = folder_with("ledger", r#"{"game": "taizhou", "play_out_leaves": false}"#);
    let files = Files::of(&folder);
    let table = Table::seated(&files.open().unwrap(), &[10_000; 4]);
    for round in 0..3 {
        table.seed(round).ok();
        table.start().ok();
        match round {
            0 => table.finish(),
            1 => table.dismiss().ok(),
            _ => (0..3).for_each(|chair| table.leave(regular(chair))),
        }
    }
    let settlements = table.frame().settlements.clone();
    settlements.iter().for_each(|settled| files.store(&table.room, settled));
    let lines = ledger(&folder);
    assert!(lines.len() == settlements.len() && lines.len() >= 3);
    for (line, settled) in lines.iter().zip(&settlements) {
        let seat = |it: &TsScore| {
            let kind = ["void", "win", "lose", "draw", "flee"][usize::from(it.kind)];
            json!({"chair": it.chair, "user": it.user_id, "kind": kind, "score": it.score, "revenue": it.revenue})
        };
        let expected = json!({
            "ledger": 1, "time": line["time"], "room": 7, "scale": 1, "table": 3, "game": "taizhou",
            "kind": "gold", "round": format!("{:032x}", u128::from_be_bytes(settled.round_id)),
            "sequence": settled.sequence, "final": settled.flags & TS_SETTLEMENT_FINAL != 0,
            "zero_sum": true, "house": settled.house,
            "seats": settled.scores.iter().map(seat).collect::<Vec<_>>(),
        });
        assert_eq!(*line, expected);
    }
    let day = &lines[0]["time"].as_str().unwrap()[..10];
    assert!(ledger_files(&folder)[0].ends_with(format!("Land.7.{day}.ledger.jsonl")));
    files.logs(&[]);
}

/// The files under `tests/stored/ledger1` were written when version 1 was new. Never rewrite them.
#[test]
fn a_ledger_of_version_1_keeps_its_fields_and_its_house_total() {
    let folder = folder_with("stored", "{}");
    fs::create_dir(folder.join("Land.ledger")).unwrap();
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/ledger1");
    for file in fs::read_dir(stored).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.join("Land.ledger").join(file.file_name())).unwrap();
    }
    let old = ledger(&folder);
    let lost = -old.iter().map(|line| line["house"].as_i64().unwrap()).sum::<i64>();
    let files = Files::of(&folder);
    let open = |limit: i64| {
        let rules = json!({"game": "blackjack", "house_loss_limit": limit});
        fs::write(folder.join("Land.json"), rules.to_string()).unwrap();
        files.open().unwrap()
    };
    assert!(lost > 0 && !takes_bets(&open(lost)) && takes_bets(&open(lost + 1)));

    files.store(&open(0), &win(1));
    let lines = ledger(&folder);
    let new = lines.iter().find(|line| !old.contains(line)).unwrap();
    assert_eq!(lines.len(), old.len() + 1);
    for (old, new) in [(&old[0], new), (&old[0]["seats"][0], &new["seats"][0])] {
        for (key, value) in old.as_object().unwrap() {
            assert_eq!(std::mem::discriminant(value), std::mem::discriminant(&new[key]), "{key}");
        }
    }
}

#[test]
fn the_loss_limit_counts_across_restarts_and_without_the_old_ledgers() {
    let folder = folder_with("limit", BLACKJACK);
    for (amount, is_open) in [(300, true), (-100, true), (299, true), (1, false)] {
        let files = Files::of(&folder);
        files.store(&files.open().unwrap(), &win(amount));
        assert_eq!(takes_bets(&Files::of(&folder).open().unwrap()), is_open, "after {amount}");
    }
    assert_eq!(ledger(&folder).len(), 4);
    ledger_files(&folder).iter().for_each(|path| fs::remove_file(path).unwrap());
    assert!(!takes_bets(&Files::of(&folder).open().unwrap()));
    fs::write(folder.join(HOUSE_FILE), b"\xFF\xFE-\x004\x00\r\0\n\0").unwrap();
    assert!(takes_bets(&Files::of(&folder).open().unwrap()), "the operator has typed a total");
}

#[test]
fn a_damaged_house_total_shuts_only_a_room_that_has_a_limit() {
    let folder = folder_with("damaged total", BLACKJACK);
    fs::create_dir(folder.join("Land.ledger")).unwrap();
    fs::write(folder.join(HOUSE_FILE), [0; 22]).unwrap();
    let files = Files::of(&folder);
    files.refusal().is(TS_ERR_FILE, "Land.7.house.txt: it holds no whole number");
    fs::write(folder.join("Land.json"), r#"{"game": "blackjack"}"#).unwrap();
    files.store(&files.open().unwrap(), &win(70));
    files.logs(&["it holds no whole number"]);
    assert_eq!(ledger(&folder).len(), 1);
    fs::remove_file(folder.join(HOUSE_FILE)).unwrap();
    files.look();
    assert_eq!(fs::read_to_string(folder.join(HOUSE_FILE)).unwrap().trim(), "-70");
}

#[test]
fn a_host_with_its_own_books_sets_the_house_total() {
    let room = Arc::new(Room::open(library(), BLACKJACK, &GOLD).unwrap());
    call!(functions(), SetHouseTotal(room.handle, -500)).ok();
    assert!(!takes_bets(&room));
}

#[test]
fn settlements_wait_for_a_ledger_that_cannot_be_written() {
    let folder = folder_with("unwritable", BLACKJACK);
    let (files, obstacle) = (Files::of(&folder), folder.join("Land.ledger"));
    let room = files.open().unwrap();
    fs::write(&obstacle, "").unwrap();
    (1..=3).for_each(|amount| files.store(&room, &win(amount)));
    files.logs(&["the ledger cannot be written, so it waits in memory: cannot make"]);
    fs::remove_file(&obstacle).unwrap();
    files.look();
    files.logs(&["the ledger is written again: 0 lost"]);
    assert_eq!(ledger(&folder).iter().map(|line| &line["house"]).collect::<Vec<_>>(), [-1, -2, -3]);
    assert_eq!(fs::read_to_string(folder.join(HOUSE_FILE)).unwrap().trim(), "-6");

    fs::remove_dir_all(&obstacle).unwrap();
    fs::write(&obstacle, "").unwrap();
    files.store(&room, &win(5));
    call!(functions(), CloseFiles(files.0)).ok();
    files.logs(&["cannot be written", "1 lost, and the house's total lacks -5"]);
}

#[test]
fn a_ledger_passes_over_blank_lines_and_leaves_a_damaged_file_alone() {
    let folder = folder_with("damaged ledger", BLACKJACK);
    let files = Files::of(&folder);
    let room = files.open().unwrap();
    files.store(&room, &win(1));
    let path = ledger_files(&folder).remove(0);
    let add = |more: &str| fs::write(&path, fs::read_to_string(&path).unwrap() + more).unwrap();
    add("\r\n\r\n ");
    files.store(&room, &win(2));
    assert_eq!((ledger(&folder).len(), files.log().len()), (2, 0));
    add("{\"ledger\":1,\"ti");
    let damaged = fs::read(&path).unwrap();
    (3..=4).for_each(|amount| files.store(&room, &win(amount)));
    files.logs(&["is damaged, so the ledger goes on in"]);
    assert_eq!(fs::read(&path).unwrap(), damaged);
    assert_eq!(parsed(&fs::read_to_string(&ledger_files(&folder)[1]).unwrap()).len(), 2);
}

#[test]
fn a_file_with_an_extension_too_many_is_refused_by_name() {
    for (wrong, meant) in [
        ("Land.json.txt", "Land.json"),
        ("Land.json.json", "Land.json"),
        ("Land.json.txt.txt", "Land.json"),
        ("Land.7.json.txt", "Land.7.json"),
        ("Land.records.txt.txt", "Land.records.txt"),
        ("Land.7.records.txt.txt", "Land.7.records.txt"),
    ] {
        let folder = folder_with("misnamed", BLACKJACK);
        let files = Files::of(&folder);
        let before = files.look().fingerprint;
        fs::write(folder.join(wrong), BLACKJACK).unwrap();
        files.refusal().is(TS_ERR_RULES, &format!("rename it to {meant},"));
        let state = files.look();
        assert!(text(&state.path).ends_with(wrong) && state.fingerprint != before);
    }
}

#[test]
fn a_misnamed_file_that_this_room_would_not_read_is_no_obstacle() {
    let folder = folder_with("others", "{}");
    for name in ["Land.7.json", "Land.json.txt", "Land.8.json.txt"] {
        fs::write(folder.join(name), BLACKJACK).unwrap();
    }
    let files = Files::of(&folder);
    assert!(files.open().is_ok() && files.look().rules_source == TS_RULES_OWN);
}

#[test]
#[cfg(target_os = "linux")]
fn a_module_may_lie_in_a_folder_that_is_named_in_gbk() {
    let name: &std::ffi::OsStr = std::os::unix::ffi::OsStrExt::from_bytes(b"\xD3\xCE\xCF\xB7");
    let folder = folder_with("gbk folder", "").join(name);
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("Land.json"), BLACKJACK).unwrap();
    let files = Files::of(&folder);
    files.store(&files.open().unwrap(), &win(1));
    assert_eq!(ledger(&folder).len(), 1);
}

#[test]
fn the_records_folder_is_read_as_it_was_typed() {
    let cases: [(&str, &[u8]); 7] = [
        ("牛牛", b"\xC5\xA3\xC5\xA3\r\n"),
        ("牛牛", "牛牛".as_bytes()),
        ("牛牛", b"\xFF\xFE\x5B\x72\x5B\x72\r\0\n\0"),
        ("牛牛", b"\xFE\xFF\x72\x5B\x72\x5B"),
        ("牛牛", "\u{FEFF}\r\n\u{3000}“牛牛”\r\nnotes\x1A".as_bytes()),
        ("Café", "Café".as_bytes()),
        ("ţţ", "\u{FEFF}ţţ".as_bytes()),
    ];
    for (meant, bytes) in cases {
        let folder = folder_with("setting", BLACKJACK);
        fs::create_dir(folder.join(meant)).unwrap();
        fs::write(folder.join("Land.records.txt"), bytes).unwrap();
        let files = Files::of(&folder);
        assert_eq!(files.look().is_recording, 1);
        files.record();
        files.logs(&["records on: "]);
        assert_eq!(fs::read_dir(folder.join(meant)).unwrap().count(), 1, "{bytes:?}");
    }
}

#[test]
fn a_days_first_record_names_the_rooms_file_before_it() {
    let stored = include_str!("../stored/format1/taizhou.jsonl");
    let last_hash = parsed(stored).pop().unwrap()["hash"].take();
    let cases = [
        (&[][..], Value::Null),
        (&["Land.8.2020-01-05.jsonl", "Land.7.9999-01-01.jsonl"], Value::Null),
        (
            &["Land.7.2020-01-01.jsonl", "Land.7.2020-01-03.jsonl", "Land.7.2020-01-03.zip"],
            json!({"date": "2020-01-03", "hash": last_hash}),
        ),
        (
            &["Land.7.2020-01-01.jsonl", "Land.7.2020-01-02.jsonl.gz"],
            json!({"date": "2020-01-02", "hash": null}),
        ),
    ];
    for (others, link) in cases {
        let folder = folder_with("days", BLACKJACK);
        let records = folder.join("records");
        fs::create_dir(&records).unwrap();
        fs::write(folder.join("Land.records.txt"), "records").unwrap();
        others.iter().for_each(|name| fs::write(records.join(name), stored).unwrap());
        let files = Files::of(&folder);
        files.look();
        (0..2).for_each(|_| files.record());
        let mut paths = fs::read_dir(&records).unwrap().map(|it| it.unwrap().path());
        let today = paths.find(|path| !others.iter().any(|name| path.ends_with(name))).unwrap();
        let lines = parsed(&fs::read_to_string(today).unwrap());
        assert_eq!((&lines[0]["previous_day"], &lines[0]["room"]), (&link, &json!(7)));
        assert_eq!(lines[0]["previous"], "0".repeat(64));
        assert!(lines[1].get("previous_day").is_none() && lines[1]["previous"] == lines[0]["hash"]);
    }
}

#[test]
fn a_records_setting_that_cannot_be_followed_names_the_cause() {
    let folder = folder_with("bad setting", BLACKJACK);
    let files = Files::of(&folder);
    for (bytes, cause) in [(vec![0xFF; 3], "is not text in"), (vec![b'a'; 70_000], "64 KiB")] {
        fs::write(folder.join("Land.records.txt"), bytes).unwrap();
        assert_eq!([files.look().is_recording, files.look().is_recording], [0, 0]);
        files.logs(&[cause]);
    }
    fs::write(folder.join("Land.records.txt"), "ţţ").unwrap();
    files.look();
    files.record();
    files.logs(&["牛牛", "as UTF-8 with a byte order mark"]);
}

#[test]
fn rules_and_a_modules_strings_in_gbk_mean_what_was_typed() {
    let folder = folder_with("gbk", b"{\"game\": \"\xC5\xA3\xC5\xA3\"}");
    Files::of(&folder).refusal().is(TS_ERR_RULES, "\"game\" is \"牛牛\"");
    let decode = |bytes: &[u8]| {
        let (at, length) = (bytes.as_ptr().cast(), bytes.len() as u32);
        written(|to, capacity, needed| {
            call!(functions(), DecodeText(at, length, to, capacity, needed))
        })
    };
    assert_eq!(decode(b"\xC5\xA3\xC5\xA3").unwrap(), "牛牛");
    decode(b"\xFF").unwrap_err().is(TS_ERR_MALFORMED, "not text");
}

#[test]
fn a_private_rooms_points_are_not_booked_as_gold() {
    let folder = folder_with("private", BLACKJACK);
    let files = Files::of(&folder);
    let server = files.open().unwrap();
    for (kind, amount) in [(TS_ROOM_SCORE, 900), (TS_ROOM_GOLD, 40)] {
        let (room, _) = server.open_private(&TsPrivateOptions { kind, ..PRIVATE }).unwrap();
        files.store(&room, &win(amount));
    }
    assert_eq!(fs::read_to_string(folder.join(HOUSE_FILE)).unwrap().trim(), "-40");
    let mut paths = fs::read_dir(folder.join("Land.ledger")).unwrap().map(|it| it.unwrap().path());
    let day = paths.find(|path| path.extension().unwrap() == "jsonl").unwrap();
    let points = r#""kind":"score","private":{"id":1,"owner":101}"#;
    assert!(fs::read_to_string(day).unwrap().lines().next().unwrap().contains(points));
}

#[test]
fn a_layout_file_is_found_and_read_as_a_rules_file_is() {
    let folder = folder_with("layout", r#"{"game": "doudizhu"}"#);
    let files = Files::of(&folder);
    let deal_sub = || {
        let table = Table::seated(&files.open().unwrap(), &[1000; 3]);
        table.start().ok();
        let sub =
            |heard: &Heard| if let Heard::Message { sub, .. } = heard { Some(*sub) } else { None };
        table.frame().heard.iter().rev().find_map(sub).unwrap()
    };
    let layout = |sub| {
        format!(
            "// 发牌\r\n{{\"Wire\": \"rongyao\", \"messages\": {{\"deal\": {{\"sub\": {sub},}}}}}}"
        )
    };
    let without = files.look().fingerprint;
    let utf16 = format!("\u{FEFF}{}", layout(110))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect::<Vec<_>>();
    fs::write(folder.join("Land.layout.json"), utf16).unwrap();
    assert_ne!(files.look().fingerprint, without);
    assert_eq!(deal_sub(), 110);
    fs::write(folder.join("Land.7.layout.json"), layout(111)).unwrap();
    assert_eq!(deal_sub(), 111);
    files.logs(&["Land.layout.json", "Land.7.layout.json"]);

    fs::write(folder.join("Land.7.layout.json"), layout(101)).unwrap();
    files.refusal().is(TS_ERR_RULES, "in Land.7.layout.json, line 2");
    fs::write(folder.join("Land.7.layout.json"), vec![b' '; (1 << 20) + 1]).unwrap();
    files.refusal().is(TS_ERR_RULES, "over the limit of 1 MiB");
    fs::write(folder.join("Land.7.layout.json.txt"), layout(111)).unwrap();
    files.refusal().is(TS_ERR_RULES, "rename it to Land.7.layout.json");
}
