use crate::{Scratch, feed, games, tablectl};
use std::io::Read;

/// The table of scores at the end of a round.
fn scores(out: &str) -> Vec<&str> {
    let rows = out.lines().skip_while(|line| !line.ends_with("Balance"));
    rows.take_while(|line| line.starts_with("  ")).collect()
}

#[test]
fn every_game_goes_on_where_it_was_left() {
    for game in games() {
        let (file, start) = (Scratch::new(), format!("play --game {game} --seed 1 --levels easy"));
        let left = file.feed(&format!("{start} --save"), "quit\n").ok();
        assert!(left.contains("--load '") && !left.contains("does not count"), "{left}");
        assert!(file.run("replay").ok().contains("The round is unfinished."));
        assert_eq!(file.run("replay --list").ok().lines().count(), 1);
        let resumed = file.feed("play --rounds 1 --load", "auto\n").ok();
        assert!(resumed.contains("Round 1, resumed") && scores(&resumed).len() > 1, "{resumed}");
    }
}

#[test]
fn a_loaded_round_ends_as_an_unbroken_one_and_is_paid_once() {
    let (file, start) = (Scratch::new(), "play --game taizhou --seed 1 --gold --rounds 1");
    let unbroken = feed(&mut tablectl(start), "1\n1\n").ok();
    file.feed(&format!("{start} --save"), "1\n").ok();
    let resumed = file.feed("play --rounds 1 --load", "1\n").ok();
    assert!(scores(&unbroken).len() > 1 && scores(&resumed) == scores(&unbroken), "{resumed}");

    let balances = || file.lines()[1]["sitting"]["balances"].take();
    let paid = balances();
    assert!(paid.as_array().unwrap().iter().any(|it| *it != paid[0]), "{paid}");
    let again = file.run("play --load").ok();
    assert!(again.contains("== Round 2 ==") && scores(&again).is_empty(), "{again}");
    assert_eq!(balances(), paid);
}

#[test]
fn typing_save_names_a_new_file() {
    let file = Scratch::new();
    for name in ["taizhou-1.save", "taizhou-2.save"] {
        let out = feed(tablectl("play --game taizhou").current_dir(&file.folder), "save\n").ok();
        assert!(out.contains(name) && file.folder.path().join(name).exists(), "{out}");
    }
}

#[test]
fn a_game_in_play_is_locked_and_survives_a_kill() {
    let file = Scratch::new();
    let mut first = tablectl("play --game taizhou --save").arg(&file.path).spawn().unwrap();
    let (mut screen, mut byte) = (first.stdout.take().unwrap(), [0]);
    while byte != *b">" {
        screen.read_exact(&mut byte).unwrap();
    }
    file.run("play --load").fails(1, "another tablectl");
    first.kill().unwrap();
    first.wait().unwrap();
    assert!(file.run("play --load").ok().contains("resumed"));
}

#[test]
fn a_bad_save_is_refused_and_left_alone() {
    let file = Scratch::new();
    file.run("play --game taizhou --save").ok();
    file.run("play --save").fails(1, "exists");
    file.run("play --gold --load").fails(2, "cannot be used");
    let text = file.text();
    for (bad, cause) in [
        (text.replace("\"balances\":[1", "\"balances\":[9"), "damaged"),
        (text.replacen("taizhou", "gomoku", 1), "damaged"),
        (text.replace("\"tablectl_save\":1", "\"tablectl_save\":2"), "format 2"),
        (text[..text.len() - 9].to_owned(), "cut short"),
        (Scratch::recorded("--game taizhou --rounds 2").text(), "no save"),
        (format!("{text}\nnotes\n"), "more than"),
        (String::new(), "empty"),
    ] {
        file.write(&bad).run("play --load").fails(1, cause);
        assert_eq!(file.text(), bad);
    }
    file.write(format!("\u{FEFF}{}", text.replace('\n', "\r\n"))).run("play --load").ok();
}

#[test]
fn a_saved_game_keeps_its_clock_and_its_people() {
    let file = Scratch::new();
    file.run("play --game tenhalf --people 2 --players 3 --clock 900 --save").ok();
    let out = file.feed("play --load", "\n").ok();
    assert!(out.contains("[Player 2]") && out.contains(" s] >"), "{out}");
}
