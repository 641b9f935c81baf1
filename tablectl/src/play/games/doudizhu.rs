//! 斗地主.

use super::{Context, Screen, Turn, has_chair};
use crate::columns::columns;
use crate::play::cards::{BIG_JOKER, SMALL_JOKER, cards_of, rank_name, rank_of};
use crate::play::language::{Language, tr};
use console::style;
use serde_json::{Value, json};

const BID_PASS: u64 = 255;
const PASSES: [&str; 9] = ["p", "pass", "0", "过", "不要", "不出", "要不起", "不叫", "不抢"];
const YESES: [&str; 8] = ["y", "yes", "call", "grab", "叫", "抢", "叫地主", "抢地主"];
const KINDS: [(&str, &str, &str); 14] = [
    ("single", "单张", "single"),
    ("pair", "对子", "pair"),
    ("trio", "三张", "trio"),
    ("trio_single", "三带一", "trio with a single"),
    ("trio_pair", "三带二", "trio with a pair"),
    ("straight", "顺子", "straight"),
    ("pair_chain", "连对", "chain of pairs"),
    ("plane", "飞机", "plane"),
    ("plane_singles", "飞机带单", "plane with singles"),
    ("plane_pairs", "飞机带对", "plane with pairs"),
    ("four_singles", "四带二", "four with two singles"),
    ("four_pairs", "四带两对", "four with two pairs"),
    ("bomb", "炸弹", "bomb"),
    ("rocket", "王炸", "rocket"),
];

pub struct Doudizhu;

impl Screen for Doudizhu {
    fn show(&self, context: &Context, Turn { view, .. }: &Turn) -> String {
        let language = context.language;
        let hand = style(ranks(&view["hand"], language)).bold();
        let hand = tr!(language, "  手牌：{hand}", "  Your hand: {hand}");
        if view["phase"] == "bidding" {
            return hand;
        }
        let seats: Vec<_> =
            (0..context.names.len()).map(|it| seat_row(context, view, it)).collect();
        let mut text = format!("{}\n{hand}", columns(&seats, 4));
        if let Some(chair) = view["last_player"].as_u64().filter(|_| !view["to_beat"].is_null()) {
            let play = play_text(&view["on_table"][chair as usize], &view["to_beat"], language);
            text += &tr!(language, "\n  要压：{play}", "\n  To beat:   {play}");
        }
        text
    }

    fn narrate(&self, context: &Context, event: &Value, view: &Value) -> Option<String> {
        let (language, who) = (context.language, context.name(&event["chair"]));
        let said = match event["type"].as_str()? {
            "dealt" => {
                let first = context.name(&event["first_bidder"]);
                return Some(tr!(
                    language,
                    "发牌。{first}先叫。",
                    "The cards are dealt. First to speak: {first}."
                ));
            }
            "ended" => return ending(context, event, view),
            "landlord" => {
                let bottom = ranks(&event["bottom"], language);
                return Some(tr!(
                    language,
                    "{who}当地主，底牌：{bottom}",
                    "Landlord: {who}. Bottom cards: {bottom}"
                ));
            }
            "bid_made" => {
                let bid = event["bid"].as_u64()?;
                let is_grab = if bid == BID_PASS { view["bid"] != 0 } else { view["grabs"] != 0 };
                bid_text(language, view, bid, is_grab)
            }
            "played" => play_text(&event["cards"], &event["play"], language),
            "passed" => tr!(language, "不要", "pass"),
            _ => return None,
        };
        Some(tr!(language, "{who}：{said}", "{who}: {said}"))
    }

    fn prompt(&self, context: &Context, Turn { view, moves }: &Turn) -> String {
        let language = context.language;
        let bids: Vec<_> = moves.iter().filter_map(|it| Some(it.get("bid")?.to_string())).collect();
        match (view["phase"] == "bidding", bids.join("/")) {
            (true, bids) if view["variant"]["auction"] == "bid" => {
                tr!(language, "叫分（{bids}，p 不叫）", "Bid ({bids}, or p to pass)")
            }
            (true, _) if view["bid"] == 0 => {
                tr!(language, "叫地主？（y 叫，p 不叫）", "Be the landlord? (y, or p to pass)")
            }
            (true, _) => {
                tr!(language, "抢地主？（y 抢，p 不抢）", "Grab, for double? (y, or p to pass)")
            }
            _ if view["to_beat"].is_null() => {
                tr!(language, "请出牌（h 提示）", "Your lead (h for a hint)")
            }
            _ if moves.len() == 1 => {
                tr!(language, "要不起（回车或 p）", "Nothing beats it (Enter or p to pass)")
            }
            _ => tr!(language, "请出牌（p 不要，h 提示）", "Your play (p to pass, h for a hint)"),
        }
    }

    fn read(&self, context: &Context, turn: &Turn, line: &str) -> Result<Value, String> {
        let (language, passes) = (context.language, PASSES.contains(&line));
        if turn.view["phase"] != "bidding" {
            return match passes {
                true => Ok(json!({ "type": "pass" })),
                false => Ok(
                    json!({ "type": "play", "cards": pick_cards(language, line, &turn.view["hand"])? }),
                ),
            };
        }
        if passes || matches!(line, "n" | "no") {
            return Ok(json!({ "type": "decline" }));
        }
        let number =
            line.trim_start_matches("bid").trim_matches(['叫', '分', ' ']).parse::<u8>().ok();
        let is_named = |action: &&Value| match number {
            Some(bid) => action["bid"] == bid,
            None => YESES.contains(&line) && action["type"] == "bid",
        };
        turn.moves.iter().find(is_named).cloned().ok_or_else(|| {
            tr!(
                language,
                "请从括号里选一个；退出请输入 quit。",
                "Choose one of those in brackets, or type quit to leave."
            )
        })
    }

    fn describe(&self, context: &Context, Turn { view, .. }: &Turn, action: &Value) -> String {
        let language = context.language;
        match action["type"].as_str() {
            Some("play") => ranks(&action["cards"], language),
            Some("pass") => tr!(language, "不要", "pass"),
            _ => bid_text(
                language,
                view,
                action["bid"].as_u64().unwrap_or(BID_PASS),
                view["bid"] != 0,
            ),
        }
    }

    fn secret(&self, context: &Context, view: &Value) -> Option<String> {
        let hand = ranks(&view["hand"], context.language);
        (!hand.is_empty()).then(|| tr!(context.language, "手牌：{hand}", "holds {hand}"))
    }

    fn help(&self, context: &Context) -> String {
        tr!(
            context.language,
            "出牌只输入点数，如 334455 或 10JQKA。10 也可写 T；小王是 B 或 X，大王是 R 或 D。p 是不要。",
            "Type ranks, such as 334455 or 10JQKA. T is 10 too, and p passes.\n\
             B is the small (black) joker, and R the big (red) one.",
        )
    }

    fn rules(&self, context: &Context) -> Option<String> {
        Some(tr!(
            context.language,
            "叫牌胜出的人当地主，拿三张底牌，先出牌；另两人是农民。哪一方先有人出完，哪一方赢。\n\
             从小到大：3 4 5 6 7 8 9 10 J Q K A 2 小王 大王。要用同样牌型、同样张数的大牌来压。\n\
             牌型：单张、对子、三张（可带一张或一对）、顺子（5 张起）、连对（3 对起）、\n\
             飞机（连续的三张，可带单或对）、四带二。2 和王不能连。\n\
             炸弹（四张相同）压其他牌型，王炸最大。通常每个炸弹和春天都使输赢加倍。",
            "The auction's winner is landlord, takes three more cards and leads. The other two are\n\
             peasants, and a side wins when one of its hands is empty.\n\
             Ranks rise 3 4 5 6 7 8 9 10 J Q K A 2 B R. Beat a play with a higher one of its shape.\n\
             Plays: single, pair, trio (alone, or with a single or a pair), straight (5 or more), chain\n\
             of pairs (3 or more), plane (trios in a row, alone, or each with a single or a pair), four\n\
             with two singles or two pairs. 2s and jokers never run in a row.\n\
             A bomb (four of a rank) beats all those, and the rocket (B R) beats everything.\n\
             In most rooms each bomb doubles the stake, and so does a spring (the losers never answer).",
        ))
    }

    fn explain(&self, context: &Context, _: &Turn, code: &str) -> Option<String> {
        let language = context.language;
        Some(match code {
            "not_a_play" => tr!(
                language,
                "这些牌不成牌型。输入 rules 查看牌型。",
                "Those cards are not a play. Type rules to see the plays."
            ),
            "does_not_beat" => tr!(
                language,
                "压不过：要同样的牌型且更大，或者炸弹。",
                "That does not beat it: play the same shape but higher, or a bomb."
            ),
            "must_lead" => {
                tr!(language, "轮到你先出，不能不要。", "You lead, so you cannot pass.")
            }
            _ => return None,
        })
    }
}

/// The held cards that have the typed ranks.
fn pick_cards(language: Language, line: &str, hand: &Value) -> Result<Vec<u8>, String> {
    let words = [("10", "t"), ("王炸", "br"), ("火箭", "br"), ("小王", "b"), ("大王", "r")];
    let letters = words.iter().fold(line.to_owned(), |line, (word, it)| line.replace(word, it));
    let (held, mut picked) = (cards_of(hand), Vec::new());
    let rank_of_letter = |letter: char| match letter {
        'b' | 'x' => Ok(rank_of(SMALL_JOKER)),
        'r' | 'd' => Ok(rank_of(BIG_JOKER)),
        _ => "a23456789tjqk".find(letter).map(|index| index as u8 + 1).ok_or_else(|| {
            tr!(
                language,
                "“{letter}”不是牌的点数。输入 ? 查看帮助。",
                "\"{letter}\" is not a rank. Type ? for help."
            )
        }),
    };
    let typed = letters.chars().filter(|it| !matches!(it, ' ' | ',')).map(rank_of_letter);
    for rank in typed.collect::<Result<Vec<u8>, String>>()? {
        let of_rank = || held.iter().rev().filter(|&&card| rank_of(card) == rank);
        let Some(&card) = of_rank().find(|card| !picked.contains(*card)) else {
            let name = rank_name(rank, language);
            return Err(match of_rank().count() {
                0 if line == "q" => tr!(
                    language,
                    "你没有 Q。退出请输入 quit。",
                    "You hold no Q. Type quit to leave."
                ),
                0 => tr!(language, "你没有 {name}。", "You hold no {name}."),
                count => tr!(
                    language,
                    "你只有 {count} 张 {name}。",
                    "You hold only {count} of rank {name}."
                ),
            });
        };
        picked.push(card);
    }
    Ok(picked)
}

/// Cards as they are typed: rising, with those of a rank together.
fn ranks(cards: &Value, language: Language) -> String {
    let mut ranks: Vec<u8> = cards_of(cards).into_iter().map(rank_of).collect();
    ranks.sort_by_key(|&rank| (rank > 13, rank < 3, rank));
    let group = |same: &[u8]| rank_name(same[0], language).repeat(same.len());
    ranks.chunk_by(u8::eq).map(group).collect::<Vec<_>>().join(" ")
}

fn play_text(cards: &Value, play: &Value, language: Language) -> String {
    let cards = style(ranks(cards, language)).cyan();
    match KINDS.iter().find(|(kind, ..)| play["kind"] == *kind) {
        Some((_, zh, en)) => tr!(language, "{cards}（{zh}）", "{cards} ({en})"),
        None => cards.to_string(),
    }
}

fn bid_text(language: Language, view: &Value, bid: u64, is_grab: bool) -> String {
    match (view["variant"]["auction"] == "bid", bid, is_grab) {
        (false, BID_PASS, true) => tr!(language, "不抢", "pass"),
        (_, BID_PASS, _) => tr!(language, "不叫", "pass"),
        (true, ..) => tr!(language, "{bid} 分", "bid {bid}"),
        (false, _, true) => tr!(language, "抢地主", "grab"),
        (false, _, false) => tr!(language, "叫地主", "call"),
    }
}

fn seat_row(context: &Context, view: &Value, chair: usize) -> Vec<String> {
    let (language, count) = (context.language, &view["counts"][chair]);
    let role = match view["landlord"] == chair {
        true => style(tr!(language, "地主", "landlord")).yellow().to_string(),
        false => tr!(language, "农民", "peasant"),
    };
    let held = match *count == 1 {
        true => style(tr!(language, "剩 1 张", "1 card")).red().to_string(),
        false => tr!(language, "剩 {count} 张", "{count} cards"),
    };
    let last = match has_chair(&view["passed"], chair) {
        _ if view["to_beat"].is_null() => String::new(),
        true => tr!(language, "不要", "pass"),
        false => ranks(&view["on_table"][chair], language),
    };
    vec![context.names[chair].clone(), role, held, last]
}

fn ending(context: &Context, event: &Value, view: &Value) -> Option<String> {
    let (language, winner) = (context.language, event["winner"].as_u64()?);
    let mut text = match view["landlord"] == winner {
        true => tr!(language, "地主获胜。", "The landlord wins."),
        false => tr!(language, "农民获胜。", "The peasants win."),
    };
    text += &match event["sweep"].as_str() {
        Some("spring") => tr!(language, "春天！", " Spring!"),
        Some("anti_spring") => tr!(language, "反春天！", " Anti-spring!"),
        _ => String::new(),
    };
    for (name, cards) in context.names.iter().zip(event["leftovers"].as_array()?) {
        let cards = ranks(cards, language);
        if !cards.is_empty() {
            text += &tr!(language, "\n  {name}剩下：{cards}", "\n  {name} still held: {cards}");
        }
    }
    Some(text)
}

#[test]
fn typed_ranks_become_held_cards() {
    let hand = json!([0x4F, 0x4E, 0x01, 0x2A, 0x0A, 0x13]);
    let pick = |line| pick_cards(Language::En, line, &hand);
    assert_eq!(ranks(&hand, Language::En), "3 1010 A B R");
    assert_eq!(pick("10t, a"), Ok(vec![0x0A, 0x2A, 0x01]));
    for rocket in ["br", "xd", "王炸", "小王 大王"] {
        assert_eq!(pick(rocket), Ok(vec![0x4E, 0x4F]));
    }
    assert_eq!(pick("33"), Err("You hold only 1 of rank 3.".into()));
    assert_eq!(pick("q"), Err("You hold no Q. Type quit to leave.".into()));
    assert!(pick("3z").unwrap_err().contains("not a rank"));
}
