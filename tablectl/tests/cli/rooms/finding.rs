use super::{Folder, complaint_id};
use std::fs;

#[test]
fn a_complaint_is_found_by_its_user_and_local_time() {
    let folder = Folder::of_two_rooms();
    let out = folder.run("replay . --list --user 1002 --at 2026/12/2|21:35").ok();
    let meant = format!("{}  2026-12-02T21:40:00+08:00  taizhou", complaint_id());
    assert!(
        out.lines().count() == 1 && out.contains(&meant) && out.contains("room 1 table 2"),
        "{out}"
    );
    let elsewhere = folder.run("replay . --list --user 1002 --at 2026-12-02|13:40 --zone Z").ok();
    assert!(
        elsewhere.contains(&complaint_id()) && elsewhere.contains("T13:40:00+00:00"),
        "{elsewhere}"
    );
    for (filter, count) in [
        ("", 18),
        ("--room 2", 9),
        ("--room 2 --table 0", 3),
        ("--day 2026-12-01", 6),
        ("--from 2026-12-02|13:40 --to 2026-12-02", 4),
        ("--user 900 --game taizhou --kind gold --at 2026-12", 18),
    ] {
        assert_eq!(
            folder.run(&format!("replay . --list {filter}")).ok().lines().count(),
            count,
            "{filter}"
        );
    }
    folder.run("replay . --user 100").fails(1, "no round");
    folder.run("replay . --at 2026-12-02|21:00").fails(1, "from 2026-12-02T20:50:00+08:00");
    folder.run("replay . --at 2/12/2026").fails(2, "year first");
    folder.run("replay . --at 2026-12-02 21:40").fails(1, "quotes");
}

#[test]
fn an_export_verifies_alone_and_counts_once_beside_its_room() {
    let folder = Folder::of_two_rooms();
    let totals = folder.run("report . --json").ok();
    let one = folder.run(&format!("export . --round {}", &complaint_id()[..8])).ok();
    assert!(fs::read_to_string(folder.day(1, 1)).unwrap().ends_with(&one));
    fs::write(folder.path("one.jsonl"), one).unwrap();
    assert!(folder.run("verify one.jsonl").ok().starts_with("1 round verified"));

    let several = folder.run("export . --user 1002 --out several.jsonl");
    assert!(several.status == 0 && several.err.contains("chained anew"), "{several:?}");
    assert!(folder.run("verify several.jsonl").ok().starts_with("9 rounds verified"));
    assert_eq!(folder.run("report . --json").ok(), totals);
    folder.run("export . --user 1003 --out one.jsonl").fails(1, "exists");
    folder.run("export . --user 1002 --html").fails(1, "9 rounds match");
}

#[test]
fn a_players_page_has_no_other_balance_and_no_seed() {
    let folder = Folder::of_two_rooms();
    let record = folder.records(1, 1).remove(2);
    let [seed, commitment] = ["seed", "commitment"].map(|key| record[key].as_str().unwrap());
    let command = "export . --user 1002 --at 2026-12-02|21:40 --html";
    let page = folder.run(command).ok();
    assert!(
        page.contains("Passed: ") && page.contains(commitment) && page.contains("As seat 0 saw it")
    );
    assert_eq!(page.matches("1000000").count(), 1, "{page}");
    assert!(!page.contains(seed) && !page.contains("<script") && !page.contains("robot"));
    assert!(page.contains("(Seat 0 ") && !page.contains("(Seat 1 "), "{page}");
    assert!(folder.run(&format!("{command} --reveal-seed")).ok().contains(seed));
    assert!(folder.run(&format!("{command} --lang zh")).ok().contains("发牌核对"));
}

#[test]
fn a_missing_or_shortened_day_is_noticed_but_not_the_oldest() {
    let folder = Folder::of_two_rooms();
    assert!(folder.run("verify .").ok().contains("18 rounds verified in 6 files"));
    assert_eq!(folder.run("verify . --user 1003 --day 2026-12-02 --json").json()["rounds"], 3);
    let fails = |cause: &str| {
        let ran = folder.run("verify .");
        assert!(
            ran.status == 1 && ran.out.contains("FAILED") && ran.err.lines().count() == 1,
            "{ran:?}"
        );
        assert!(
            ran.err.contains("Server.1.2026-12-03.jsonl") && ran.err.contains(cause),
            "{ran:?}"
        );
    };
    let text = fs::read_to_string(folder.day(1, 1)).unwrap();
    fs::write(folder.day(1, 1), text.split_inclusive('\n').take(2).collect::<String>()).unwrap();
    fails("2026-12-02, has lost its end");
    fs::remove_file(folder.day(1, 1)).unwrap();
    fails("2026-12-02, is missing");
    fs::remove_file(folder.day(1, 0)).unwrap();
    assert!(folder.run("verify . --lang zh").ok().contains("12 局核对无误"));
}
