use crate::{feed, tablectl, with_rules};

fn play(options: &str, input: &str) -> String {
    feed(&mut tablectl(&format!("play --seed 1 {options}")), input).ok()
}

#[test]
fn taizhou_is_played_by_number_in_either_language() {
    let english = play("--game taizhou --rounds 1", "9\n1\n0\n５\n");
    for line in ["Type a number from 1 to", "from 1 to 250.", "You: stake 5", "Balance"] {
        assert!(english.contains(line), "{line} in {english}");
    }
    assert!(!english.contains('\x1b') && !english.contains('点'), "{english}");
    let mut chinese = tablectl("play --game taizhou --seed 1");
    assert!(feed(chinese.env("LC_ALL", "zh_CN.UTF-8"), "1\n5\n").ok().contains("你：下注 5"));
}

#[test]
fn the_end_of_input_dismisses_the_round() {
    assert!(play("--game taizhou", "").ends_with("This round does not count.\nGoodbye.\n"));
}

#[test]
fn a_hand_is_shown_only_once_its_owner_has_the_keyboard() {
    let shown = |input| play("--game taizhou --people 2", input).matches("Your cards").count();
    assert_eq!([shown(""), shown("\n"), shown("\n1\n"), shown("\n1\n\n")], [0, 1, 1, 2]);
}

#[test]
fn autoplay_finishes_a_round_and_no_more() {
    let out = play("--game taizhou", "auto\n\n");
    assert!(out.contains("Balance") && out.contains("Round 2"), "{out}");
    assert!(out.contains("does not count"), "{out}");
}

#[test]
fn hints_carry_a_person_through_doudizhu_under_every_auction() {
    for auction in ["bid", "claim", "grab"] {
        let rules = format!(r#"{{"auction":"{auction}"}}"#);
        let options = "play --game doudizhu --seed 1 --rounds 1 --rules";
        let out = crate::with_rules(options, &rules, &"h\n\n".repeat(99)).ok();
        assert!(out.contains("still held") && !out.contains("Not allowed"), "{out}");
    }
}

#[test]
fn a_bad_doudizhu_move_is_explained_and_asked_for_again() {
    let out = play("--people 3 --lang zh", "\n7\n３\np\n3z\n33333\nquit\n");
    for line in ["括号里", "3 分", "不能不要", "“z”不是", "本局不计输赢"] {
        assert!(out.contains(line), "{line} in {out}");
    }
}

#[test]
fn a_table_that_waits_is_played_like_any_other() {
    let rules = r#"{"game": "taizhou", "turn_seconds": 0}"#;
    let out = with_rules("play --lang en --rounds 1 --rules", rules, "auto\n").ok();
    assert!(out.contains("autoplay for this round") && !out.contains("does not count"), "{out}");
}

#[test]
fn hints_carry_a_person_through_hongzhong_in_tiles() {
    for (options, lines) in [
        ("--lang en", ["Your discard", "Claim ", "Horses: ", "Red", "is not a tile"]),
        ("--lang zh", ["请打一张牌", " 吗？（", "扎码：", "红中", "不是一张牌"]),
    ] {
        let typed = format!("3x\n{}", "h\n\n".repeat(200));
        let command = format!("play --game hongzhong --seed 2 --rounds 2 {options}");
        let out = feed(&mut tablectl(&command), typed).ok();
        lines.iter().for_each(|line| assert!(out.contains(line), "{line} in {out}"));
        assert!(!out.contains('♠') && !out.contains("null") && !out.contains("??"), "{out}");
    }
}

#[test]
fn a_shared_keyboard_does_not_show_who_may_claim() {
    let out = play("--game hongzhong --people 4 --rounds 1 --lang en", &"h\n\n\n".repeat(600));
    let pauses: Vec<_> = out.split("Your discard").filter(|it| it.contains("Claim ")).collect();
    assert!(!pauses.is_empty() && out.contains("Balance"), "{out}");
    let asked = |text: &str, words| text.matches(words).count();
    assert!(pauses.iter().any(|it| asked(it, "You cannot claim it") > 0), "{out}");
    // Where nobody claims, all three are asked, whether or not one of them could.
    let unclaimed = out.split("Your discard").filter(|it| !it.contains("Claim "));
    let counts: Vec<_> = unclaimed.map(|it| asked(it, "You cannot claim it")).collect();
    assert!(counts.contains(&3) && counts.iter().all(|it| matches!(it, 0 | 3)), "{counts:?}");
}
