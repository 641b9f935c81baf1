use crate::{Ran, Scratch, feed, games, tablectl};
use serde_json::Value;

#[track_caller]
fn assert_fault(ran: Ran, line: usize, cause: &str) {
    let place = format!("line {line}: ");
    assert!(ran.status == 1 && ran.err.contains(&place) && ran.err.contains(cause), "{ran:?}");
    assert_eq!(ran.out.contains("FAILED"), line > 1, "{ran:?}");
}

#[test]
fn every_games_simulation_verifies() {
    for game in games() {
        let file = Scratch::recorded(&format!("--game {game} --rounds 3"));
        let (out, hash) = (file.run("verify").ok(), file.lines()[2]["hash"].take());
        assert!(out.starts_with("3 rounds verified") && out.contains("host chose"), "{out}");
        assert!(out.ends_with(&format!("Last hash: {}\n", hash.as_str().unwrap())), "{out}");
    }
}

#[test]
fn threads_write_one_chain_in_the_order_of_the_rounds() {
    let recorded =
        |threads| Scratch::recorded(&format!("--game tenhalf --players 1 --rounds 500 {threads}"));
    let seeds =
        |file: &Scratch| file.lines().iter().map(|it| it["seed"].clone()).collect::<Vec<_>>();
    let file = recorded("--threads 4");
    assert_eq!(seeds(&file), seeds(&recorded("--threads 1")));
    assert_eq!(feed(&mut tablectl("verify - --json"), file.text()).json()["rounds"], 500);
}

#[test]
fn recording_leaves_an_existing_file_alone() {
    let file = Scratch::new();
    file.write("mine").run("simulate --game taizhou --rounds 1 --record").fails(1, "exists");
    assert_eq!(file.text(), "mine");
}

/// The unit test of `verify` changes every byte. Here are the ones that the reader must get right.
#[test]
fn a_changed_byte_at_either_end_of_a_line_is_caught() {
    let file = Scratch::recorded("--game tenhalf --players 1 --rounds 2");
    let text = file.text();
    let (first_end, last_end) = (text.find('\n').unwrap(), text.len() - 1);
    for index in [0, first_end - 1, first_end, first_end + 1, last_end - 1, last_end] {
        let mut bytes = text.clone().into_bytes();
        bytes[index] = b' ';
        assert_fault(file.write(bytes).run("verify"), 1 + usize::from(index > first_end), "");
    }
}

#[test]
fn dropped_repeated_and_reordered_lines_are_caught() {
    let file = Scratch::recorded("--game taizhou --rounds 4");
    let (text, records) = (file.text(), file.lines());
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let cases: [(&[usize], usize); 5] = [
        (&[1, 2, 3], 1),
        (&[0, 1, 3], 3),
        (&[0, 0, 1], 2),
        (&[0, 2, 1, 3], 2),
        (&[0, 1, 2, 3, 3], 5),
    ];
    for (order, wrong) in cases {
        let ran = file.write(order.iter().map(|&it| lines[it]).collect::<String>()).run("verify");
        assert_fault(ran, wrong, records[order[wrong - 1]]["round"].as_str().unwrap());
    }
}

#[test]
fn a_pin_catches_a_cut_or_longer_file() {
    let file = Scratch::recorded("--game taizhou --rounds 3");
    let hashes: Vec<_> =
        file.lines().iter().map(|it| it["hash"].as_str().unwrap().to_uppercase()).collect();
    let pinned = |index: usize, more| file.run(&format!("verify --pin {} {more}", hashes[index]));
    assert!(pinned(2, "").ok().contains("ends at the pinned hash"));
    assert!(pinned(1, "--growing").ok().contains("Line 2 has the pinned hash"));
    let longer = pinned(1, "");
    assert!(longer.status == 1 && longer.err.contains("goes on to line 3"), "{longer:?}");
    file.write(file.text().split_inclusive('\n').take(2).collect::<String>());
    let cut = pinned(2, "--growing");
    assert!(cut.status == 1 && cut.err.contains("no line has the pinned hash"), "{cut:?}");
    file.run("verify --pin abc").fails(2, "64 hex digits");
}

#[test]
fn a_torn_last_line_is_reported_after_the_rest_is_read() {
    let file = Scratch::recorded("--game taizhou --rounds 3");
    let (text, hash) = (file.text(), file.lines()[1]["hash"].take());
    for lost in [2, 300] {
        let ran = file.write(&text[..text.len() - lost]).run("verify");
        assert!(
            ran.out.contains("2 rounds") && ran.out.contains(hash.as_str().unwrap()),
            "{ran:?}"
        );
        assert_fault(ran, 3, "torn");
    }
}

#[test]
fn one_record_cut_from_a_file_verifies_without_its_chain() {
    let file = Scratch::recorded("--game taizhou --rounds 3");
    let (text, records) = (file.text(), file.lines());
    for (line, record) in text.lines().zip(records) {
        let hash = record["hash"].as_str().unwrap();
        for cut in [format!("{line}\n"), line.to_owned(), format!("\n{line}\r\n\r\n")] {
            let out = file.write(cut).run(&format!("verify --pin {hash}")).ok();
            assert!(out.contains("Its place in the chain was not checked"), "{out}");
            assert!(out.ends_with(&format!("Last hash: {hash}\n")), "{out}");
        }
        assert_eq!(file.run("verify --json").json()["chain_checked"], false);
    }
    assert_eq!(file.write(&text).run("verify --json").json()["chain_checked"], true);
    let headless = text.split_once('\n').unwrap().1.replace('\n', "\n\n");
    assert_fault(file.write(headless).run("verify"), 1, "the start of the file is missing");
}

#[test]
fn line_ends_a_byte_order_mark_and_blank_lines_change_nothing() {
    let file = Scratch::recorded("--game taizhou --rounds 2");
    let (text, hash) = (file.text(), file.lines()[1]["hash"].take());
    let pinned = format!("verify --pin {}", hash.as_str().unwrap());
    let results = || {
        let replayed = file.run("replay --json").ok();
        let steps = replayed.lines().map(|it| serde_json::from_str::<Value>(it).unwrap());
        (file.run(&pinned).ok(), steps.map(|mut it| it["steps"].take()).collect::<Vec<_>>())
    };
    let clean = results();
    for saved in [
        text.trim_end().to_owned(),
        text.replace('\n', "\r\n"),
        format!("\u{FEFF}{text}"),
        format!("\u{FEFF}\r\n{}\t ", text.replace('\n', "\n \r\n\n")),
    ] {
        file.write(saved);
        assert_eq!(results(), clean);
    }
}

#[test]
fn a_file_that_cannot_be_read_is_told_why() {
    let file = Scratch::recorded("--game taizhou --rounds 2");
    let text = file.text();
    let unmarked: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_fault(file.write(unmarked).run("verify"), 1, "UTF-16 without a byte order mark");
    assert_fault(file.write(text.replace('\n', "\r")).run("verify"), 1, "carriage return");
    assert_fault(file.write(text + &"x".repeat(5 << 20)).run("verify"), 3, "limit of 4 MiB");
    for nothing in ["", "\n\r\n"] {
        file.write(nothing).run("verify").fails(1, "empty");
    }
}
