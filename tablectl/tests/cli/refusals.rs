//! The codes that the screens explain are those that the games give.

use crate::gomoku::says;
use crate::with_rules;

/// Each space in `typed` ends a line.
fn play(options: &str, rules: &str, typed: &str) -> String {
    let arguments = format!("play --seed 1 --lang zh {options} --rules");
    let out = with_rules(&arguments, rules, &(typed.replace(' ', "\n") + "\n")).ok();
    assert!(!out.contains("不能这样出"), "{out}");
    out
}

#[test]
fn gomoku_explains_refusals_in_chinese() {
    let typed = "u swap keep h8 h8 h9 h10 defer a1 a2 b5";
    let out = play("--game gomoku --people 2", r#"{"opening":"swap2"}"#, typed);
    says(&out, &["没有可以悔", "不能交换", "不能这样选颜色", "已经有子", "请先输入 keep"]);
    let rules = r#"{"rule":"renju","max_undos":0,"max_draw_offers":0}"#;
    let out = play("--game gomoku --people 2", rules, "u draw g8 a1 i8 a3 h7 a5 h9 a7 h8");
    says(&out, &["悔棋次数已用完", "求和次数已用完", "这一点是黑棋的禁手"]);
}

#[test]
fn blackjack_explains_refusals_in_chinese() {
    let out = play("--game blackjack", r#"{"doubling":"off"}"#, "10 d p r");
    says(&out, &["不能加倍", "两张同点", "不能投降"]);
}

#[test]
fn doudizhu_explains_refusals_in_chinese() {
    let out = play("--game doudizhu --people 3", "{}", " 3 p 34 7777  2");
    says(&out, &["不能不要", "不成牌型", "压不过"]);
}
