//! What 21点 and 十点半 share: a typed bet, and then moves of one letter.

use super::{Context, Turn};
use crate::play::language::tr;
use console::style;
use serde_json::{Value, json};

/// `h` is a hit in these games.
pub const HINT_KEY: &str = "t";

/// Each move's type, letter and Chinese name.
const MOVES: [(&str, &str, &str); 5] = [
    ("hit", "h", "要牌"),
    ("stand", "s", "停牌"),
    ("double", "d", "加倍"),
    ("split", "p", "分牌"),
    ("surrender", "r", "投降"),
];

/// Such as `10 to 1000`.
pub fn bet_range(context: &Context, turn: &Turn) -> String {
    let amounts = || turn.moves.iter().filter_map(|action| action["amount"].as_i64());
    let (least, most) = (amounts().min().unwrap_or(0), amounts().max().unwrap_or(0));
    tr!(context.language, "{least} 到 {most}", "{least} to {most}")
}

pub fn bet_advice(context: &Context, turn: &Turn) -> String {
    let range = bet_range(context, turn);
    tr!(context.language, "请输入 {range} 的整数。", "Type a whole number from {range}.")
}

pub fn read_bet(context: &Context, turn: &Turn, line: &str) -> Result<Value, String> {
    let amount = line.trim_start_matches("bet").trim_start_matches("下注").trim().parse::<i64>();
    amount.map(|it| json!({ "type": "bet", "amount": it })).map_err(|_| bet_advice(context, turn))
}

/// The open moves, each with its letter.
pub fn choices(context: &Context, turn: &Turn) -> String {
    let open = MOVES.iter().filter(|(name, ..)| turn.offers(name));
    let words = open.map(|(en, key, zh)| tr!(context.language, "{key} {zh}", "{key} {en}"));
    words.collect::<Vec<_>>().join(&tr!(context.language, "，", ", "))
}

/// Reads one of the first `known` moves.
pub fn read_move(
    context: &Context,
    turn: &Turn,
    line: &str,
    known: usize,
) -> Result<Value, String> {
    let is_named = |&&(name, key, zh): &&(&str, &str, &str)| {
        [name, key, zh, zh.trim_end_matches('牌')].contains(&line)
    };
    let found = MOVES.iter().take(known).find(is_named);
    found.map(|(name, ..)| json!({ "type": name })).ok_or_else(|| {
        let choices = choices(context, turn);
        tr!(context.language, "请选择：{choices}；quit 退出。", "Choose from: {choices}; or quit.")
    })
}

pub fn describe(context: &Context, action: &Value) -> String {
    let amount = &action["amount"];
    match MOVES.iter().find(|(name, ..)| action["type"] == *name) {
        Some((en, _, zh)) => tr!(context.language, "{zh}", "{en}"),
        None => tr!(context.language, "下注 {amount}", "bet {amount}"),
    }
}

/// Says that somebody sees a hidden card.
pub fn practice_notice(context: &Context, what: &str) -> String {
    let notice = tr!(context.language, "【练习规则】{what}", "PRACTICE RULES: {what}");
    style(notice).yellow().bold().to_string()
}

/// What marks the row of the hand that is being played.
pub fn marker(view: &Value, index: usize) -> String {
    if view["current"] == index { ">" } else { " " }.to_owned()
}

pub fn hands(view: &Value) -> &[Value] {
    view["hands"].as_array().map_or(&[], Vec::as_slice)
}

/// The hand that `index` names.
pub fn hand_at<'a>(view: &'a Value, index: &Value) -> &'a Value {
    index.as_u64().and_then(|index| hands(view).get(index as usize)).unwrap_or(&Value::Null)
}
