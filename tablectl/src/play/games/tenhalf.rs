//! 十点半.

use super::betting::{self, hand_at, hands};
use super::{Context, Screen, Turn};
use crate::columns::columns;
use crate::play::cards::{cards_of, faces};
use crate::play::language::{Language, tr};
use serde_json::{Value, json};

const KINDS: [(&str, &str, &str); 5] = [
    ("ten_half", "十点半", "ten and a half"),
    ("five_small", "五小", "five small"),
    ("heaven_king", "天王", "heaven king"),
    ("five_courts", "人五小", "five courts"),
    ("bust", "爆牌", "bust"),
];

pub struct Tenhalf;

impl Screen for Tenhalf {
    fn show(&self, context: &Context, Turn { view, .. }: &Turn) -> String {
        match view["phase"] == "betting" {
            true => tr!(
                context.language,
                "  十点半 2 倍，五小 3 倍，天王 4 倍，人五小 5 倍。",
                "  Ten and a half pays 2 bets, five small 3, heaven king 4, five courts 5."
            ),
            false => table(context, view),
        }
    }

    fn narrate(&self, context: &Context, event: &Value, view: &Value) -> Option<String> {
        let language = context.language;
        let hand = hand_at(view, event.get("hand").unwrap_or(&view["current"]));
        let card = faces(&cards_of(&json!([event["card"]])), language);
        let said = match event["type"].as_str()? {
            "betting_opened" => return Some(opening(context, view)),
            "dealt" if view["variant"]["mode"] != "banker" => return Some(opening(context, view)),
            "ended" => return Some(format!("\n{}", table(context, view))),
            "bet_made" => betting::describe(context, event),
            "card_dealt" => tr!(language, "拿到 {card}", "drew {card}"),
            "shown" => {
                let value = value_text(language, &event["value"]);
                tr!(language, "亮出底牌 {card}（{value}）", "turned up {card} ({value})")
            }
            _ => return None,
        };
        let who = owner(context, hand);
        Some(tr!(language, "{who}：{said}", "{who}: {said}"))
    }

    fn prompt(&self, context: &Context, turn: &Turn) -> String {
        let range = betting::bet_range(context, turn);
        match turn.view["phase"] == "betting" {
            true => tr!(context.language, "下注（{range}）", "Your bet ({range})"),
            false => betting::choices(context, turn),
        }
    }

    fn read(&self, context: &Context, turn: &Turn, line: &str) -> Result<Value, String> {
        match turn.view["phase"] == "betting" {
            true => betting::read_bet(context, turn, line),
            false => betting::read_move(context, turn, line, 2),
        }
    }

    fn describe(&self, context: &Context, _: &Turn, action: &Value) -> String {
        betting::describe(context, action)
    }

    fn secret(&self, context: &Context, view: &Value) -> Option<String> {
        let hand = hands(view).iter().find(|hand| hand["chair"] == view["seat"])?;
        let cards = faces(&cards_of(&hand["cards"]), context.language);
        let value = value_text(context.language, &hand["value"]);
        (!cards.is_empty())
            .then(|| tr!(context.language, "手牌：{cards}，{value}", "holds {cards}: {value}"))
    }

    fn narrates(&self, action: &Value) -> bool {
        action["type"] != "stand"
    }

    fn help(&self, context: &Context) -> String {
        tr!(
            context.language,
            "下注时输入数额。h 要牌，s 停牌。",
            "To bet, type the amount. h hits and s stands."
        )
    }

    fn rules(&self, context: &Context) -> Option<String> {
        Some(tr!(
            context.language,
            "越接近十点半越大，超过就是爆牌。A 算 1 点，J、Q、K 算半点。第一张牌只有自己能看。\n\
             banker：各自与庄家比；点数相同比张数，再相同庄家赢。十点半 2 倍，五小（五张不爆）3 倍，\n\
             天王（五张正好十点半）4 倍，人五小（五张都是 J、Q、K）5 倍。\n\
             bankerless：没爆的最大点数赢。bankerless_lowest：只有部分人爆牌时，最小的点数赢。",
            "Get near to 10½ without going over. An ace counts 1, and J, Q and K ½. Only you see\n\
             your first card.\n\
             banker: each hand meets the banker's. On equal totals more cards win, then the banker.\n\
             Ten and a half pays 2 bets, five small (five cards, not bust) 3, heaven king (five\n\
             that make 10½) 4, and five courts 5.\n\
             bankerless: the best total wins. bankerless_lowest: if only some bust, the lowest does.",
        ))
    }

    fn explain(&self, context: &Context, turn: &Turn, _: &str) -> Option<String> {
        (turn.view["phase"] == "betting").then(|| betting::bet_advice(context, turn))
    }

    fn hint_key(&self) -> &'static str {
        betting::HINT_KEY
    }
}

fn owner(context: &Context, hand: &Value) -> String {
    match &hand["chair"] {
        Value::Null => tr!(context.language, "电脑", "Computer"),
        chair => context.name(chair).to_owned(),
    }
}

fn opening(context: &Context, view: &Value) -> String {
    let (language, stake) = (context.language, &view["min_bet"]);
    let last = hands(view).last().unwrap_or(&Value::Null);
    let banker = owner(context, last);
    let terms = match view["variant"]["mode"] == "banker" {
        true => tr!(language, "{banker}坐庄。", "Banker: {banker}."),
        false => {
            tr!(language, "没有庄家，每人押 {stake}。", "No banker. Each hand stakes {stake}.")
        }
    };
    if view["variant"]["computer_sees_next_card"] != true || !last["chair"].is_null() {
        return terms;
    }
    let what = tr!(language, "电脑能看到下一张牌。", "the computer sees the next card.");
    format!("{}\n{terms}", betting::practice_notice(context, &what))
}

fn value_text(language: Language, value: &Value) -> String {
    let total = match value["halves"].as_u64().unwrap_or(0) {
        1 => "½".to_owned(),
        halves => format!("{}{}", halves / 2, if halves % 2 == 1 { "½" } else { "" }),
    };
    match KINDS.iter().find(|(kind, ..)| value["kind"] == *kind) {
        Some((_, zh, en)) => tr!(language, "{total} 点，{zh}", "{total}, {en}"),
        None => tr!(language, "{total} 点", "{total}"),
    }
}

fn table(context: &Context, view: &Value) -> String {
    let language = context.language;
    let row = |(index, hand): (usize, &Value)| {
        let cards = faces(&cards_of(&hand["cards"]), language);
        let value = value_text(language, &hand["value"]);
        let (cards, value) = match hand["cards"][0] == 0 {
            true if cards.is_empty() => ("??".to_owned(), String::new()),
            // A kind that is made without the first card means nothing.
            true => {
                let seen = value_text(language, &json!({ "halves": hand["value"]["halves"] }));
                (format!("?? {cards}"), format!("? + {seen}"))
            }
            false => (cards, value),
        };
        let role = match view["variant"]["mode"] == "banker" {
            true if index + 1 == hands(view).len() => tr!(language, "庄", "bank"),
            true => betting::describe(context, &json!({ "amount": hand["bet"] })),
            false => String::new(),
        };
        vec![betting::marker(view, index), owner(context, hand), cards, value, role]
    };
    columns(&hands(view).iter().enumerate().map(row).collect::<Vec<_>>(), 5)
}

#[test]
fn halves_are_written_as_fractions() {
    let text = |halves, kind| value_text(Language::En, &json!({ "halves": halves, "kind": kind }));
    assert_eq!([text(1, "plain"), text(14, "plain"), text(15, "plain")], ["½", "7", "7½"]);
    assert_eq!(text(21, "heaven_king"), "10½, heaven king");
}
