use crate::with_rules;

/// Each word of `typed` is a line.
fn play(options: &str, rules: &str, typed: &str) -> String {
    let arguments = format!("play --game gomoku --seed 1 --rounds 1 {options} --rules");
    with_rules(&arguments, rules, &(typed.replace(' ', "\n") + "\n")).ok()
}

#[track_caller]
pub fn says(out: &str, lines: &[&str]) {
    for line in lines {
        assert!(out.contains(line), "{line} in {out}");
    }
}

#[test]
fn two_people_play_to_five_without_handing_over() {
    let out = play("--people 2", "{}", "H8 h8 p1 a1 i8 a2 j8 a3 k8 a4 l8");
    says(&out, &["h8 is taken", "from a1 to o15", "X  X  X  X [X]", "Five in a row. Winner"]);
    assert!(!out.contains("Hand the keyboard"), "{out}");
}

#[test]
fn a_request_is_answered_out_of_turn() {
    let out = play("--people 2", "{}", "h8 h9 u a1 y g7 draw n draw y");
    says(&out, &["Answer y or n.", "taken back: 2.", "draw is declined", "It is a draw."]);
}

#[test]
fn a_bot_answers_before_the_person_is_asked_again() {
    let out = play("--lang zh", "{}", "a1 o15 悔棋 求和 认输");
    says(&out, &["退回 2 手", "和棋的请求被拒绝", "电脑1获胜"]);
}

#[test]
fn forbidden_points_are_marked_under_renju_alone() {
    let typed = "g8 a1 i8 a3 h7 a5 h9 a7 h8";
    let out = play("--people 2", r#"{"rule":"renju"}"#, typed);
    says(&out, &["X  !  X", "Forbidden to black: h8", "h8 is forbidden"]);
    assert!(!play("--people 2", "{}", typed).contains('!'));
}

#[test]
fn passes_are_typed_and_two_in_a_row_draw() {
    let (rules, typed) = (r#"{"rule":"renju","allow_pass":true}"#, "g8 a1 i8 pass h7 a5 h9 pass");
    let out = play("--people 2", rules, &format!("pass {typed} pass"));
    says(&out, &["in the opening", "Last move: [pass]", "to black: h8", "passed. It is a draw."]);
    let out = play("--people 2 --lang zh", rules, &format!("{typed} 停一手"));
    says(&out, &["或 pass 停一手", "上一手：[停一手]", "双方连续停一手。和棋。"]);
}

#[test]
fn swap2_is_typed() {
    let out = play("--people 2", r#"{"opening":"swap2"}"#, "h8 h9 h10 defer a1 a2 swap");
    says(&out, &["Lay the opening: white", "Type keep for black", "Colours are swapped."]);
}
