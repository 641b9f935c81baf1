//! 21点.

use super::betting::{self, hand_at, hands};
use super::{Context, Screen, Turn, has_chair, yes_or_no};
use crate::columns::columns;
use crate::play::cards::{cards_of, faces};
use crate::play::language::{Language, tr};
use serde_json::{Value, json};

const MAX_PASSWORD_BYTES: usize = 32;
const MAX_PASSWORD_TRIES: u64 = 3;

pub struct Blackjack;

impl Screen for Blackjack {
    fn show(&self, context: &Context, Turn { view, .. }: &Turn) -> String {
        let language = context.language;
        if view["phase"] == "betting" {
            return house_rules(language, &view["variant"]);
        }
        let mut text = table(context, view);
        let next = faces(&cards_of(&json!([view["next_card"]])), language);
        if !next.is_empty() {
            text += &tr!(language, "\n  下一张牌：{next}", "\n  The next card: {next}");
        }
        text
    }

    fn narrate(&self, context: &Context, event: &Value, view: &Value) -> Option<String> {
        let (language, hand) = (context.language, hand_at(view, &view["current"]));
        let who = context.name(event.get("chair").unwrap_or(&hand["chair"]));
        let card = faces(&cards_of(&json!([event["card"]])), language);
        let total = total_text(language, &event["total"]);
        let said = match event["type"].as_str()? {
            "betting_opened" => return notice(context, &view["variant"]),
            "ended" if hands(view).is_empty() => {
                return Some(tr!(language, "无人下注。", "Nobody has bet."));
            }
            "ended" => return Some(format!("\n{}", table(context, view))),
            "dealer_card" => {
                return Some(tr!(language, "庄家：{card}（{total}）", "Dealer: {card} ({total})"));
            }
            "bet_made" if event["amount"] == 0 => tr!(language, "不下注", "sit out"),
            "bet_made" => betting::describe(context, event),
            "hand_dealt" => {
                let cards = faces(&cards_of(&event["cards"]), language);
                tr!(language, "{cards}（{total}）", "{cards} ({total})")
            }
            "card_dealt" => tr!(language, "拿到 {card}（{total}）", "drew {card} ({total})"),
            "insurance_answered" => insurance(language, &event["taken"]),
            "doubled" => tr!(language, "加倍", "double"),
            "hand_split" => tr!(language, "分牌", "split"),
            "hand_closed" => {
                // The view no longer names the hand. Those after it are open, or are naturals.
                let is_played = |it: &&Value| it["state"] != "open" && !is_natural(it);
                let who = context.name(&hands(view).iter().rfind(is_played)?["chair"]);
                return Some(match event["state"].as_str()? {
                    "stood" => tr!(language, "{who}：停牌", "{who}: stand"),
                    "surrendered" => tr!(language, "{who}：投降", "{who}: surrender"),
                    _ => return None,
                });
            }
            "password_tried" if event["granted"] == true => {
                tr!(language, "密码正确，可以看下一张牌", "right password; the next card is shown")
            }
            "password_tried" => tr!(language, "密码不对", "wrong password"),
            _ => return None,
        };
        Some(tr!(language, "{who}：{said}", "{who}: {said}"))
    }

    fn prompt(&self, context: &Context, turn: &Turn) -> String {
        let (language, view) = (context.language, &turn.view);
        match view["phase"].as_str() {
            Some("betting") => {
                let range = betting::bet_range(context, turn);
                tr!(language, "下注（{range}，0 不下）", "Your bet ({range}, or 0 to sit out)")
            }
            Some("insuring") => {
                tr!(language, "买保险？保费是注的一半（y/n）", "Insure, for half your bet? (y/n)")
            }
            _ if may_try_password(view) => {
                betting::choices(context, turn) + &tr!(language, "，pw 密码", ", pw password")
            }
            _ => betting::choices(context, turn),
        }
    }

    fn read(&self, context: &Context, turn: &Turn, line: &str) -> Result<Value, String> {
        match turn.view["phase"].as_str() {
            Some("betting") if matches!(line, "0" | "不下") => Ok(json!({ "type": "sit_out" })),
            Some("betting") => betting::read_bet(context, turn, line),
            Some("insuring") => yes_or_no(line)
                .map(|take| json!({ "type": "insure", "take": take }))
                .ok_or_else(|| tr!(context.language, "请回答 y 或 n。", "Answer y or n.")),
            _ => betting::read_move(context, turn, line, usize::MAX),
        }
    }

    fn describe(&self, context: &Context, _: &Turn, action: &Value) -> String {
        match action["type"].as_str() {
            Some("sit_out") => tr!(context.language, "不下注", "sit out"),
            Some("insure") => insurance(context.language, &action["take"]),
            _ => betting::describe(context, action),
        }
    }

    fn secret(&self, context: &Context, view: &Value) -> Option<String> {
        let next = faces(&cards_of(&json!([view["next_card"]])), context.language);
        (!next.is_empty())
            .then(|| tr!(context.language, "看到下一张牌：{next}", "sees the next card: {next}"))
    }

    fn help(&self, context: &Context) -> String {
        tr!(
            context.language,
            "先输入下注的数额。然后 h 要牌，s 停牌，d 加倍，p 分牌，r 投降。",
            "Type your bet. Then h hits, s stands, d doubles, p splits and r surrenders.",
        )
    }

    fn rules(&self, context: &Context) -> Option<String> {
        Some(tr!(
            context.language,
            "比庄家更接近 21 点就赢，超过 21 点就输。J、Q、K 算 10 点；A 算 11 点（软）或 1 点。\n\
             头两张就是 21 点叫黑杰克，比别的 21 点大。加倍：注翻倍，只再拿一张。\n\
             分牌：两张同点的牌分成两手，各下一注。投降：输一半。保险：庄家是黑杰克时一赔二。",
            "Get nearer to 21 than the dealer, without going over. J, Q and K count 10, and an ace\n\
             11 (soft) or 1. A natural, 21 in the first two cards, beats any other 21.\n\
             Double: twice the bet, and one card. Split: two cards of one value become two hands.\n\
             Surrender: lose half. Insurance pays 2 to 1 if the dealer has a natural.",
        ))
    }

    fn explain(&self, context: &Context, turn: &Turn, code: &str) -> Option<String> {
        const CAUSES: [(&str, &str); 7] = [
            ("cannot_cover", "余额不够再下一注。"),
            ("split_ace_stands", "分开的 A 只能拿一张牌。"),
            ("cannot_double", "这手牌不能加倍。"),
            ("not_a_pair", "只有两张同点的牌才能分。"),
            ("cannot_resplit", "分开的 A 不能再分。"),
            ("too_many_hands", "不能再分牌了。"),
            ("cannot_surrender", "这手牌不能投降。"),
        ];
        match turn.view["phase"] == "betting" {
            true => Some(betting::bet_advice(context, turn)),
            false => context.in_chinese(&CAUSES, code),
        }
    }

    fn has_secrets(&self, context: &Context) -> bool {
        context.rules["peek_password"].as_str().is_some_and(|it| !it.is_empty())
    }

    fn hint_key(&self) -> &'static str {
        betting::HINT_KEY
    }

    fn password_move(&self, turn: &Turn, password: &[u8]) -> Option<Value> {
        (may_try_password(&turn.view) && password.len() <= MAX_PASSWORD_BYTES)
            .then(|| json!({ "type": "try_password", "password": password }))
    }
}

fn may_try_password(view: &Value) -> bool {
    let seat = view["seat"].as_u64().unwrap_or(0) as usize;
    view["phase"] == "playing"
        && view["variant"]["password_shows_next_card"] == true
        && !has_chair(&view["peeking"], seat)
        && view["password_tries"][seat].as_u64() < Some(MAX_PASSWORD_TRIES)
}

fn notice(context: &Context, variant: &Value) -> Option<String> {
    let mut what = tr!(
        context.language,
        "庄家能看到下一张牌，所以从不爆牌；平局算庄家赢。",
        "the dealer sees the next card, so never busts, and wins ties."
    );
    if variant["password_shows_next_card"] == true {
        what += &tr!(
            context.language,
            "\n知道密码的玩家也能看到下一张牌。",
            "\nA player who knows the password sees the next card too."
        );
    }
    (variant["preset"] == "old_house").then(|| betting::practice_notice(context, &what))
}

fn house_rules(language: Language, variant: &Value) -> String {
    let (decks, pays) = (&variant["decks"], variant["natural_pays"].as_str().unwrap_or("?"));
    let dealer = match variant["hit_soft_17"] == true {
        _ if variant["preset"] == "old_house" => String::new(),
        true => tr!(language, "庄家软 17 点要牌。", " The dealer hits a soft 17."),
        false => tr!(language, "庄家 17 点停牌。", " The dealer stands on 17."),
    };
    tr!(
        language,
        "  {decks} 副牌。黑杰克赔 {pays}。{dealer}",
        "  Decks: {decks}. A natural pays {pays}.{dealer}"
    )
}

fn insurance(language: Language, taken: &Value) -> String {
    match *taken == true {
        true => tr!(language, "买保险", "insure"),
        false => tr!(language, "不买保险", "no insurance"),
    }
}

fn total_text(language: Language, total: &Value) -> String {
    match total["points"].as_u64().unwrap_or(0) {
        points @ 22.. => tr!(language, "{points} 点，爆牌", "{points}, bust"),
        points @ ..=20 if total["soft"] == true => tr!(language, "软 {points} 点", "soft {points}"),
        points => tr!(language, "{points} 点", "{points}"),
    }
}

fn is_natural(hand: &Value) -> bool {
    let is_soft_21 = hand["total"]["points"] == 21 && hand["total"]["soft"] == true;
    is_soft_21 && hand["is_split"] != true && cards_of(&hand["cards"]).len() == 2
}

fn table(context: &Context, view: &Value) -> String {
    let language = context.language;
    let cards = |hand: &Value| faces(&cards_of(&hand["cards"]), language);
    let count = |hand: &Value| match is_natural(hand) {
        true => tr!(language, "黑杰克", "natural"),
        false => total_text(language, &hand["total"]),
    };
    let dealer = json!({ "cards": view["dealer"], "total": view["dealer_total"] });
    let hole = if view["phase"] == "over" { "" } else { " ??" };
    let name = tr!(language, "庄家", "Dealer");
    let mut rows = vec![vec![String::new(), name, cards(&dealer) + hole, count(&dealer)]];
    for (index, hand) in hands(view).iter().enumerate() {
        let chair = hand["chair"].as_u64().unwrap_or(0) as usize;
        let mut bet = betting::describe(context, &json!({ "amount": view["bets"][chair] }));
        if hand["doubled"] == true {
            bet += &tr!(language, "，加倍", ", doubled");
        }
        if has_chair(&view["insured"], chair) {
            bet += &tr!(language, "，有保险", ", insured");
        }
        let verdict = match hand["verdict"].as_str() {
            None => String::new(),
            Some("win" | "natural") => tr!(language, "赢", "win"),
            Some("push") => tr!(language, "和", "push"),
            Some("surrender") => tr!(language, "投降", "surrendered"),
            Some(_) => tr!(language, "输", "loss"),
        };
        let name = context.name(&hand["chair"]).to_owned();
        rows.push(vec![betting::marker(view, index), name, cards(hand), count(hand), bet, verdict]);
    }
    columns(&rows, 6)
}
