//! 台州四张.

use super::generic::{menu, pick};
use super::{Context, Screen, Turn, has_chair};
use crate::columns::columns;
use crate::play::cards::{cards_of, faces};
use crate::play::language::{Language, tr};
use console::{Alignment, pad_str};
use serde_json::{Value, json};

/// The judge names hands in Chinese. Longer words come before those inside them.
#[rustfmt::skip]
const GLOSSARY: [(&str, &str); 26] = [
    ("瘪十", "zero"), ("至尊", "supreme"), ("高九", " high nine"), ("杠", " gong"), ("王", " king"),
    ("对", " pair"), ("1点（", "1 point, "), ("点（", " points, "), ("）", " high"),
    ("天", "heaven"), ("地", "earth"), ("人", "man"), ("和", "goose"),
    ("梅花", "long ten"), ("长三", "long six"), ("板凳", "long four"), ("斧头", "short eleven"),
    ("红头", "short ten"), ("高脚", "short seven"), ("铜锤", "short six"), ("杂九", "mixed nine"),
    ("杂八", "mixed eight"), ("杂七", "mixed seven"), ("杂五", "mixed five"), ("二四", "mixed six"),
    ("丁三", "mixed three"),
];

pub struct Taizhou;

impl Screen for Taizhou {
    fn show(&self, context: &Context, turn: &Turn) -> String {
        let (language, view) = (context.language, &turn.view);
        let (banker, ante) = (context.name(&view["banker"]), &view["ante"]);
        let mut text =
            tr!(language, "  庄家：{banker}  底注：{ante}", "  Banker: {banker}  Ante: {ante}");
        let is_out = |chair: &usize| has_chair(&view["folded"], *chair);
        for name in (0..context.names.len()).filter(is_out).map(|chair| &context.names[chair]) {
            text += &tr!(language, "  {name}已弃牌", "  Folded: {name}");
        }
        let cards = match &view["split"] {
            Value::Null => faces(&cards_of(&view["cards"]), language),
            split => hands(context, &split["front"]["cards"], &split["back"]["cards"]).join(" "),
        };
        text += &tr!(language, "\n  手牌：{cards}", "\n  Your cards: {cards}");
        if view["phase"] != "staking" {
            text += &format!("\n{}", menu(self, context, turn));
        }
        text
    }

    fn narrate(&self, context: &Context, event: &Value, view: &Value) -> Option<String> {
        let (language, stake) = (context.language, &event["stake"]);
        let (who, banker) = (context.name(&event["chair"]), context.name(&view["banker"]));
        Some(match event["type"].as_str()? {
            "game_start" => {
                tr!(language, "发牌。{banker}坐庄。", "The cards are dealt. Banker: {banker}.")
            }
            "split_made" => tr!(language, "{who}：分好了", "{who}: split"),
            "folded" => tr!(language, "{who}：弃牌", "{who}: fold"),
            "left" => tr!(language, "{who}：离开", "{who}: left"),
            "stake_named" => tr!(language, "{banker}：下注 {stake}", "{banker}: stake {stake}"),
            "called" => tr!(language, "{who}：跟注", "{who}: call"),
            "walkover" => tr!(language, "无人比牌，本局结束。", "The round ends with no showdown."),
            "showdown" => {
                let rows: Vec<_> =
                    event["shown"].as_array()?.iter().map(|it| shown(context, it)).collect();
                tr!(language, "比牌：\n", "Showdown:\n") + &columns(&rows, 4)
            }
            _ => return None,
        })
    }

    fn prompt(&self, context: &Context, Turn { view, .. }: &Turn) -> String {
        let (language, ante, most) = (context.language, &view["ante"], &view["max_stake"]);
        match view["phase"].as_str() {
            Some("staking") => {
                tr!(language, "下注（{ante} 到 {most}）", "Name the stake ({ante} to {most})")
            }
            Some("calling") => tr!(language, "跟注还是弃牌（输入编号）", "Call or fold, by number"),
            _ => tr!(language, "分牌（输入编号）", "Split, by number"),
        }
    }

    fn read(&self, context: &Context, turn: &Turn, line: &str) -> Result<Value, String> {
        match line {
            _ if turn.view["phase"] == "staking" => match line.parse::<i64>() {
                Ok(stake) => Ok(json!({ "type": "stake", "stake": stake })),
                Err(_) => Err(stake_range(context, turn)),
            },
            "f" | "fold" | "弃" | "弃牌" => Ok(json!({ "type": "fold" })),
            "c" | "call" | "跟" | "跟注" if turn.view["phase"] == "calling" => {
                Ok(json!({ "type": "call" }))
            }
            _ => pick(context, turn, line),
        }
    }

    fn describe(&self, context: &Context, Turn { view, .. }: &Turn, action: &Value) -> String {
        let (language, ante) = (context.language, &view["ante"]);
        let stake = action.get("stake").unwrap_or(&view["stake"]);
        match action["type"].as_str() {
            Some("split") => hands(context, &action["front"], &action["back"]).join(" "),
            Some("stake") => tr!(language, "下注 {stake}", "stake {stake}"),
            Some("call") => tr!(language, "跟注 {stake}", "call for {stake}"),
            _ => tr!(language, "弃牌（输 {ante}）", "fold, and lose {ante}"),
        }
    }

    fn secret(&self, context: &Context, view: &Value) -> Option<String> {
        let (language, split) = (context.language, &view["split"]);
        if split.is_null() {
            let cards = faces(&cards_of(&view["cards"]), language);
            return Some(tr!(language, "手牌：{cards}", "holds {cards}"));
        }
        let [front, back] = ["front", "back"].map(|it| hand(context, &split[it]["cards"]));
        Some(tr!(language, "头 {front}，尾 {back}", "has {front} + {back}"))
    }

    fn help(&self, context: &Context) -> String {
        tr!(
            context.language,
            "输入编号来选择；c 跟注，f 弃牌。坐庄时直接输入下注的数额。",
            "Choose by number; c calls and f folds. As banker, type the stake itself.",
        )
    }

    fn rules(&self, context: &Context) -> Option<String> {
        Some(tr!(
            context.language,
            "每人四张牌，分成两手牌九：小的是头，大的是尾。庄家下注，闲家跟注或弃牌；弃牌输底注。\n\
             跟注的人与庄家头比头、尾比尾，一样大算庄家赢。两手都赢得注，都输赔注，一赢一输为和。\n\
             通常从大到小：至尊、对子、天王、天杠、地杠、9 点到 1 点、瘪十。",
            "Split your four cards into two pai gow hands: the weaker is the front, the stronger the\n\
             back. The banker names a stake, and the others call it, or fold for the ante.\n\
             Each caller meets the banker, front to front and back to back; ties go to the banker.\n\
             Two wins take the stake, two losses pay it, and one of each is a push.\n\
             The usual order: supreme, pairs, heaven king, heaven gong, earth gong, 9 to 1 points, zero.",
        ))
    }

    fn explain(&self, context: &Context, turn: &Turn, code: &str) -> Option<String> {
        (code == "bad_amount").then(|| stake_range(context, turn))
    }
}

fn stake_range(context: &Context, Turn { view, .. }: &Turn) -> String {
    let (ante, most) = (&view["ante"], &view["max_stake"]);
    tr!(
        context.language,
        "请输入 {ante} 到 {most} 的整数。",
        "Type a whole number from {ante} to {most}."
    )
}

fn shown(context: &Context, seat: &Value) -> Vec<String> {
    let (language, split) = (context.language, &seat["split"]);
    let verdict = match seat["verdict"].as_str() {
        Some("banker") => tr!(language, "庄", "bank"),
        Some("win") => tr!(language, "赢", "win"),
        Some("push") => tr!(language, "和", "push"),
        _ => tr!(language, "输", "loss"),
    };
    let [front, back] = [&split["front"], &split["back"]].map(|it| hand(context, &it["cards"]));
    vec![context.name(&seat["chair"]).to_owned(), verdict, front, back]
}

fn hands(context: &Context, front: &Value, back: &Value) -> [String; 2] {
    let (language, front, back) = (context.language, hand(context, front), hand(context, back));
    let front =
        pad_str(&front, if language == Language::Zh { 19 } else { 34 }, Alignment::Left, None);
    [tr!(language, "头 {front}", "{front}"), tr!(language, "尾 {back}", "+ {back}")]
}

/// Two cards, and what the module's judge calls them.
fn hand(context: &Context, cards: &Value) -> String {
    let cards = cards_of(cards);
    let name = hand_name(context, &cards).unwrap_or_default();
    format!("{} {name}", pad_str(&faces(&cards, context.language), 7, Alignment::Left, None))
}

fn hand_name(context: &Context, cards: &[u8]) -> Option<String> {
    let hex: Vec<String> = cards.iter().map(|card| format!("{card:02X}")).collect();
    let name = context.ask_judge("cards", hex.join(" ").into())?["name"].as_str()?.to_owned();
    Some(match context.language {
        Language::Zh => name,
        Language::En => GLOSSARY.iter().fold(name, |name, (zh, en)| name.replace(zh, en)),
    })
}
