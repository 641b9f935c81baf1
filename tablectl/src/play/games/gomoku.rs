//! 五子棋.

use super::{Context, Screen, Turn, yes_or_no};
use crate::play::language::{Language, tr};
use console::style;
use serde_json::{Value, json};

const SIZE: u8 = 15;
/// The column of a pass, in the list of moves.
const PASS_X: u8 = 255;

pub struct Gomoku;

impl Screen for Gomoku {
    fn show(&self, context: &Context, Turn { view, .. }: &Turn) -> String {
        let (language, forbidden) = (context.language, forbidden_points(context, view));
        let mut text = board(view, &forbidden);
        for chair in 0..2 {
            let (name, is_black) = (&context.names[chair], view["black"] == chair);
            text += &format!("\n  {}  {name}", colour(language, is_black));
            if context.has_clock && view["variant"]["game_ms"] != 0 {
                let seconds = view["clocks_ms"][chair].as_u64().unwrap_or(0) / 1000;
                text += &format!("  {}:{:02}", seconds / 60, seconds % 60);
            }
        }
        if let Some(last) = stones(view).last() {
            let last = if last["x"] == PASS_X { pass(language) } else { point_name(last) };
            text += &tr!(language, "\n  上一手：[{last}]", "\n  Last move: [{last}]");
        }
        if !forbidden.is_empty() {
            let points = forbidden.join(" ");
            text +=
                &tr!(language, "\n  ! 黑棋禁手：{points}", "\n  ! Forbidden to black: {points}");
        }
        text
    }

    fn narrate(&self, context: &Context, event: &Value, view: &Value) -> Option<String> {
        let (language, who) = (context.language, context.name(&event["chair"]));
        let (black, count) = (context.name(&view["black"]), &event["count"]);
        let request = match event["offer"] == "undo" {
            true => tr!(language, "悔棋", "an undo"),
            false => tr!(language, "和棋", "a draw"),
        };
        Some(match event["type"].as_str()? {
            "started" => tr!(language, "{black}先下。", "First to move: {black}."),
            "placed" => {
                let stone = colour(language, event["colour"] == "black");
                let point = point_name(&event["point"]);
                tr!(language, "{who}：{point}（{stone}）", "{who}: {point} ({stone})")
            }
            "passed" => tr!(language, "{who}：停一手", "{who}: passed"),
            "offered" => tr!(language, "{who}：请求{request}", "{who}: asked for {request}"),
            "declined" => {
                tr!(language, "{request}的请求被拒绝。", "The request for {request} is declined.")
            }
            "undone" => tr!(language, "同意悔棋，退回 {count} 手。", "Stones taken back: {count}."),
            "colours_chosen" if event["swapped"] == true => {
                tr!(language, "交换，{black}执黑。", "Colours are swapped. Black: {black}.")
            }
            "colours_chosen" => {
                tr!(language, "不交换，{black}执黑。", "Colours are kept. Black: {black}.")
            }
            "deferred" => tr!(
                language,
                "再摆两子，由对方选颜色。",
                "Two more stones follow, and then the first player chooses."
            ),
            "ended" => format!("\n{}\n{}", board(view, &[]), ending(context, event)),
            _ => return None,
        })
    }

    fn prompt(&self, context: &Context, turn: &Turn) -> String {
        let (language, view) = (context.language, &turn.view);
        let stone = colour(language, stones(view).len().is_multiple_of(2));
        match (answer_type(turn), view["phase"].as_str()) {
            (Some("answer_undo"), _) => tr!(language, "同意悔棋？（y/n）", "Allow the undo? (y/n)"),
            (Some(_), _) => tr!(language, "同意和棋？（y/n）", "Agree to a draw? (y/n)"),
            (_, Some("laying")) => {
                tr!(language, "摆开局：{stone}（如 h8）", "Lay the opening: {stone} (such as h8)")
            }
            (_, Some("choosing")) if turn.offers("defer") => tr!(
                language,
                "落子执白，swap 换成黑棋，或 defer 再摆两子",
                "A point to play white, swap to take black, or defer to add two stones"
            ),
            (_, Some("choosing")) => tr!(
                language,
                "落子执白，或 swap 换成黑棋",
                "A point to play white, or swap to take black"
            ),
            (_, Some("choosing_back")) => {
                tr!(
                    language,
                    "keep 执黑，或 swap 换成白棋",
                    "Type keep for black, or swap for white"
                )
            }
            _ if turn.offers("pass") => tr!(
                language,
                "请落子：{stone}（如 h8），或 pass 停一手",
                "Your move: {stone} (such as h8), or pass"
            ),
            _ => tr!(language, "请落子：{stone}（如 h8）", "Your move: {stone} (such as h8)"),
        }
    }

    fn read(&self, context: &Context, turn: &Turn, line: &str) -> Result<Value, String> {
        if let Some((answer, agree)) = answer_type(turn).zip(yes_or_no(line)) {
            return Ok(json!({ "type": answer, "agree": agree }));
        }
        let name = match line {
            "u" | "undo" | "悔棋" => "ask_undo",
            "draw" | "求和" | "和棋" => "offer_draw",
            "resign" | "认输" => "resign",
            "swap" | "交换" => "swap",
            "defer" | "再摆" => "defer",
            "keep" | "不换" => "keep",
            "pass" | "停一手" => "pass",
            _ => {
                let place = |point| json!({ "type": "place", "point": point });
                return parse_point(line).map(place).ok_or_else(|| match answer_type(turn) {
                    Some(_) => tr!(context.language, "请回答 y 或 n。", "Answer y or n."),
                    None => tr!(
                        context.language,
                        "请输入 a1 到 o15 的一点。输入 ? 查看帮助。",
                        "Type a point from a1 to o15, or ? for help."
                    ),
                });
            }
        };
        Ok(json!({ "type": name }))
    }

    fn describe(&self, context: &Context, _: &Turn, action: &Value) -> String {
        let language = context.language;
        match action["type"].as_str().unwrap_or_default() {
            "place" => point_name(&action["point"]),
            "ask_undo" => tr!(language, "悔棋", "undo"),
            "offer_draw" => tr!(language, "求和", "draw"),
            "resign" => tr!(language, "认输", "resign"),
            "swap" => tr!(language, "交换", "swap"),
            "defer" => tr!(language, "再摆", "defer"),
            "keep" => tr!(language, "不换", "keep"),
            "pass" => pass(language),
            _ if action["agree"] == true => tr!(language, "同意", "yes"),
            _ => tr!(language, "不同意", "no"),
        }
    }

    fn help(&self, context: &Context) -> String {
        tr!(
            context.language,
            "输入列和行来落子，如 h8。u 悔棋，draw 求和，resign 认输。",
            "Type a column and a row, such as h8; or u (undo), draw or resign.",
        )
    }

    fn rules(&self, context: &Context) -> Option<String> {
        Some(tr!(
            context.language,
            "黑先白后，轮流落子；横、竖或斜着连成五子的一方获胜。\n\
             freestyle：五子或更多都算。standard：必须正好五子。\n\
             renju：黑棋必须正好五子，且不能下三三、四四和长连；白棋没有限制。\n\
             allow_pass：开局之后可以停一手，双方连续停一手即和棋。",
            "Black and white take turns. Five in a row wins: across, down or on a diagonal.\n\
             freestyle: five or more. standard: exactly five.\n\
             renju: black needs exactly five, and may not make two open threes, two fours, or\n\
             six in a row. White has no such limits.\n\
             allow_pass: a player may pass after the opening, and two passes in a row draw.",
        ))
    }

    fn explain(&self, context: &Context, turn: &Turn, code: &str) -> Option<String> {
        const CAUSES: [(&str, &str); 11] = [
            ("point_taken", "这一点已经有子了。"),
            ("forbidden_point", "这一点是黑棋的禁手。"),
            ("nothing_to_undo", "没有可以悔的棋。"),
            ("no_undos_left", "悔棋次数已用完。"),
            ("no_draws_left", "求和次数已用完。"),
            ("must_choose", "请先输入 keep 或 swap。"),
            ("cannot_swap", "现在不能交换。"),
            ("cannot_choose", "现在不能这样选颜色。"),
            ("cannot_pass", "本局规则不允许停一手。"),
            ("pass_too_early", "开局阶段不能停一手。"),
            ("offer_open", "对方还没有回答。"),
        ];
        if code == "not_your_turn" && answer_type(turn).is_some() {
            return Some(tr!(context.language, "请回答 y 或 n。", "Answer y or n."));
        }
        context.in_chinese(&CAUSES, code)
    }

    fn has_secrets(&self, _: &Context) -> bool {
        false
    }

    fn awaits_answer(&self, view: &Value) -> bool {
        let asks = |chair: u64| view["offers"][chair as usize] != "none";
        view["seat"].as_u64().is_some_and(|seat| asks(seat) && !asks(seat ^ 1))
    }
}

fn stones(view: &Value) -> &[Value] {
    view["moves"].as_array().map_or(&[], Vec::as_slice)
}

/// The move that answers the other seat's request, if it has made one.
fn answer_type(turn: &Turn) -> Option<&'static str> {
    ["answer_undo", "answer_draw"].into_iter().find(|name| turn.offers(name))
}

fn colour(language: Language, is_black: bool) -> String {
    if is_black { tr!(language, "黑 X", "black X") } else { tr!(language, "白 O", "white O") }
}

fn pass(language: Language) -> String {
    tr!(language, "停一手", "pass")
}

/// As the judge reads it.
fn point_name(point: &Value) -> String {
    if point["x"] == PASS_X {
        return "pass".into();
    }
    let [x, y] = ["x", "y"].map(|axis| point[axis].as_u64().unwrap_or(0) as u8 % SIZE);
    format!("{}{}", char::from(b'a' + x), y + 1)
}

/// Reads `h8`, `h 8` or `8h`.
fn parse_point(line: &str) -> Option<Value> {
    let (column, row): (String, String) =
        line.chars().filter(|it| !matches!(it, ' ' | ',')).partition(char::is_ascii_lowercase);
    let &[letter] = column.as_bytes() else { return None };
    let (x, y) = (letter - b'a', row.parse::<u8>().ok()?.checked_sub(1)?);
    (x < SIZE && y < SIZE).then(|| json!({ "x": x, "y": y }))
}

fn forbidden_points(context: &Context, view: &Value) -> Vec<String> {
    if view["variant"]["rule"] != "renju" || !stones(view).len().is_multiple_of(2) {
        return Vec::new();
    }
    let moves: Vec<_> = stones(view).iter().map(point_name).collect();
    let answer = context.ask_judge("moves", moves.into()).unwrap_or_default();
    answer["forbidden"].as_object().into_iter().flat_map(|it| it.keys().cloned()).collect()
}

/// In ASCII, since Chinese terminals draw round stones two cells wide and others one.
fn board(view: &Value, forbidden: &[String]) -> String {
    let stones = stones(view);
    let cell = |x: u8, y: u8| {
        let point = json!({ "x": x, "y": y });
        let number = stones.iter().position(|stone| *stone == point);
        let mark = match number {
            Some(number) if number.is_multiple_of(2) => style("X").cyan().bold(),
            Some(_) => style("O").yellow().bold(),
            None if forbidden.contains(&point_name(&point)) => style("!").red().bold(),
            None if matches!((x, y), (3 | 11, 3 | 11) | (7, 7)) => style("+").dim(),
            None => style(".").dim(),
        };
        let is_last = number.is_some_and(|number| number + 1 == stones.len());
        if is_last { format!("[{mark}]") } else { format!(" {mark} ") }
    };
    let row = |y: u8| {
        let cells: String = (0..SIZE).map(|x| cell(x, y)).collect();
        format!("  {0:2} {cells} {0}\n", y + 1)
    };
    let letters: String = (0..SIZE).flat_map(|x| [' ', ' ', char::from(b'a' + x)]).collect();
    format!("    {letters}\n{}    {letters}", (0..SIZE).rev().map(row).collect::<String>())
}

fn ending(context: &Context, event: &Value) -> String {
    let (language, winner) = (context.language, context.name(&event["winner"]));
    let cause = match event["finish"].as_str().unwrap_or_default() {
        "five" => tr!(language, "五子连珠。", "Five in a row."),
        "forbidden" => tr!(language, "黑棋下了禁手。", "Black made a forbidden move."),
        "resigned" => tr!(language, "一方认输。", "The game is resigned."),
        "time" => tr!(language, "一方超时。", "A clock ran out."),
        "agreed" => tr!(language, "双方同意。", "Both agree."),
        "passed" => tr!(language, "双方连续停一手。", "Both have passed."),
        "full_board" => tr!(language, "无处可下。", "No stone can be placed."),
        _ => tr!(language, "对局中止。", "The game is broken off."),
    };
    match event["winner"].is_null() {
        true => tr!(language, "{cause}和棋。", "{cause} It is a draw."),
        false => tr!(language, "{cause}{winner}获胜。", "{cause} Winner: {winner}."),
    }
}

#[test]
fn only_points_of_the_board_are_read() {
    let read = |line| parse_point(line).map(|point| point_name(&point));
    for (line, name) in [("a1", "a1"), ("o15", "o15"), ("h 8", "h8"), ("8h", "h8")] {
        assert_eq!(read(line).as_deref(), Some(name));
    }
    for line in ["p1", "a0", "a16", "a256", "hh8", "8", "a-1", "天元"] {
        assert_eq!(read(line), None, "{line}");
    }
}
