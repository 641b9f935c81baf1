use super::{DAYS, Folder};
use serde_json::{Value, json};
use std::fs;

fn ledger_line(round: u32, is_final: bool, house: i64, seats: &[(u16, &str, i64, i64)]) -> String {
    let seat = |&(chair, kind, score, revenue): &(u16, &str, i64, i64)| json!({"chair": chair, "user": 1 + chair, "kind": kind, "score": score, "revenue": revenue, "robot": chair == 2});
    let line = json!({
        "ledger": 1,
        "time": "2026-12-01T23:59:59+08:00", "room": 7, "scale": 100, "table": 3, "game": "=1+<b>",
        "kind": "gold", "round": format!("{round:032x}"), "final": is_final, "zero_sum": true,
        "house": house, "seats": seats.iter().map(seat).collect::<Vec<_>>(),
    });
    format!("{line}\n")
}

/// A round with a leaver, and one that a crash cut short after its leaver had paid.
fn with_ledger() -> Folder {
    let folder = Folder::empty();
    let lines = [
        ledger_line(1, false, 300, &[(0, "flee", -300, 0)]),
        ledger_line(2, false, 50, &[(0, "flee", -50, 0)]),
        ledger_line(1, true, -300, &[(1, "win", 190, 10), (2, "win", 95, 5)]),
    ];
    fs::write(folder.path("Land.7.2026-12-01.ledger.jsonl"), lines.concat()).unwrap();
    folder
}

#[test]
fn a_ledger_adds_up_in_the_frames_units() {
    let folder = with_ledger();
    let report = folder.run("report . --json").json();
    let figures =
        |row: &Value| json!(["rounds", "score", "revenue", "house", "robots"].map(|key| &row[key]));
    assert_eq!(figures(&report["days"][0]), json!([2, -1.6, 0.15, 0.5, 0.95]));
    assert_eq!(figures(&report["users"][0]), json!([2, -3.5, 0, 0, 0]));
    assert_eq!(
        (&report["users"][2]["user"], &report["users"][2]["robot"]),
        (&json!(3), &json!(true))
    );
    assert_eq!(folder.run("report . --json --zone +9").json()["days"][0]["day"], "2026-12-02");
    assert_eq!(
        figures(&folder.run("report . --json --user 2").json()["total"]),
        json!([1, 1.9, 0.1, 0, 0])
    );
    let listed = folder.run("replay . --list --user 2");
    assert!(
        listed.out.contains("1:-3 2:+1.9 3:+0.95") && listed.err.contains("ledger"),
        "{listed:?}"
    );

    let path = folder.path("Land.7.2026-12-01.ledger.jsonl");
    fs::write(&path, fs::read_to_string(&path).unwrap().replace("190", "990")).unwrap();
    let ran = folder.run("report .");
    assert!(
        ran.status == 1 && ran.err.contains("line 3") && ran.out.contains("may be short"),
        "{ran:?}"
    );
}

#[test]
fn text_stays_text_in_a_sheet_and_a_page() {
    let folder = with_ledger();
    let csv = folder.run("report . --csv --by game --lang zh").ok();
    assert_eq!(
        csv,
        "\u{FEFF}游戏,类型,局数,玩家输赢,税收,系统输赢,机器人输赢\r\n'=1+<b>,金币,2,-1.6,0.15,0.5,0.95\r\n"
    );
    let page = folder.run("report . --html --cheats").ok();
    assert!(
        page.contains("=1+&lt;b&gt;") && !page.contains("<b>") && page.contains("<svg"),
        "{page}"
    );
}

#[test]
fn a_round_in_both_the_ledger_and_the_records_counts_once() {
    let folder = Folder::of_two_rooms();
    let report = folder.run("report . --json").json();
    let records = (0..DAYS.len()).flat_map(|day| folder.records(1, day));
    let score: i64 =
        records.map(|it| it["settlements"][0]["seats"][0]["score"].as_i64().unwrap()).sum();
    let user = report["users"].as_array().unwrap().iter().find(|it| it["user"] == 1002).unwrap();
    assert_eq!((&user["rounds"], &user["score"]), (&json!(9), &json!(score)));

    // The ledger was begun in the afternoon, and the records lost that day's last round.
    let line = |(mut record, clock): (Value, &str)| {
        let mut seats = record["settlements"][0]["seats"].take();
        for (seat, sitter) in
            seats.as_array_mut().unwrap().iter_mut().zip(record["seats"].as_array().unwrap())
        {
            (seat["user"], seat["robot"]) =
                (sitter["user"].clone(), (sitter["robot"] == true).into());
        }
        let (round, day) = (&record["round"], DAYS[2]);
        format!(
            r#"{{"ledger":1,"time":"{day}T{clock}+08:00","room":1,"scale":1,"table":0,"game":"taizhou","kind":"gold","round":{round},"sequence":0,"final":true,"zero_sum":true,"house":0,"seats":{seats}}}"#
        ) + "\n"
    };
    let ledger: String =
        folder.records(1, 2).into_iter().skip(1).zip(["13:40:01", "21:40:00"]).map(line).collect();
    fs::write(folder.path("Server.1.2026-12-03.ledger.jsonl"), ledger).unwrap();
    let text = fs::read_to_string(folder.day(1, 2)).unwrap();
    fs::write(folder.day(1, 2), text.split_inclusive('\n').take(2).collect::<String>()).unwrap();
    assert_eq!(folder.run("report . --json").json(), report);
    assert!(folder.run("verify .").ok().contains("17 rounds verified in 6 files"));
}
