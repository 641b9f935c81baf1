//! 红中麻将.

use super::{Context, Screen, Turn, has_chair};
use crate::columns::columns;
use crate::play::cards::{cards_of, tile_faces};
use crate::play::language::{Language, tr};
use console::style;
use serde_json::{Value, json};
use tablesink::cards::Tile;

/// Each move but a discard, and the words for it.
const CALLS: [(&str, &[&str]); 4] = [
    ("pass", &["p", "pass", "n", "过", "不要"]),
    ("pung", &["pung", "peng", "碰"]),
    ("kong", &["kong", "gang", "k", "杠"]),
    ("win", &["win", "hu", "w", "胡", "和", "自摸", "抢杠"]),
];
/// In the order of their bytes.
const SUITS: [&str; 3] = ["mw万萬", "s条條索", "p筒饼餅"];
const DISCARDS_PER_ROW: usize = 16;

pub struct Hongzhong;

impl Screen for Hongzhong {
    fn show(&self, context: &Context, Turn { view, .. }: &Turn) -> String {
        let language = context.language;
        let rows: Vec<_> = players(context, view).flat_map(|it| seat(context, view, it)).collect();
        let (wall, hand) = (&view["wall"], style(own_tiles(view, language)).bold());
        columns(&rows, 3)
            + &tr!(
                language,
                "\n  牌墙剩 {wall} 张\n  手牌：{hand}",
                "\n  {wall} tiles in the wall\n  Your hand: {hand}"
            )
    }

    fn narrate(&self, context: &Context, event: &Value, view: &Value) -> Option<String> {
        let (language, who) = (context.language, context.name(&event["chair"]));
        let tile = style(face(&event["tile"], language)).cyan();
        let said = match event["type"].as_str()? {
            "dealt" => {
                let banker = context.name(&event["banker"]);
                return Some(tr!(
                    language,
                    "发牌。{banker}坐庄。",
                    "The tiles are dealt. Banker: {banker}."
                ));
            }
            "ended" => return ending(context, &event["showdown"], view),
            "discarded" => tr!(language, "打 {tile}", "discard {tile}"),
            "melded" => format!("{} {tile}", meld_name(&event["kind"], language)),
            _ => return None,
        };
        Some(tr!(language, "{who}：{said}", "{who}: {said}"))
    }

    fn prompt(&self, context: &Context, turn: &Turn) -> String {
        let (language, view) = (context.language, &turn.view);
        let calls = turn.moves.iter().filter(|it| it["type"] != "discard");
        let calls: Vec<_> = calls.map(|it| self.describe(context, turn, it)).collect();
        let (calls, tile) = (calls.join(" / "), face(&view["open"], language));
        match view["phase"] == "claiming" {
            true => tr!(language, "要 {tile} 吗？（{calls}）", "Claim {tile}? ({calls})"),
            _ if calls.is_empty() => {
                tr!(language, "请打一张牌（h 提示）", "Your discard (h for a hint)")
            }
            _ => tr!(language, "{calls}，或打一张牌", "Type {calls}, or a tile to discard"),
        }
    }

    fn read(&self, context: &Context, turn: &Turn, line: &str) -> Result<Value, String> {
        let language = context.language;
        let (name, tile) = parse(line).ok_or_else(|| {
            tr!(
                language,
                "“{line}”不是一张牌，也不是碰、杠、胡、过。输入 ? 查看帮助。",
                "\"{line}\" is not a tile, pung, kong, win or pass. Type ? for help."
            )
        })?;
        let is_meant = |it: &&Value| it["type"] == name && tile.is_none_or(|own| it["tile"] == own);
        match (&turn.moves.iter().filter(is_meant).collect::<Vec<_>>()[..], tile) {
            (&[only], _) => Ok(only.clone()),
            ([], Some(tile)) if name == "discard" && turn.offers(name) => {
                let tile = tile_faces(&[tile], language);
                Err(tr!(language, "你没有 {tile}。", "You hold no {tile}."))
            }
            ([], _) => Err(tr!(language, "现在不能这样做。", "That is not open to you now.")),
            _ => Err(tr!(language, "请写明杠哪一张。", "Name the tile of the kong too.")),
        }
    }

    fn describe(&self, context: &Context, _: &Turn, action: &Value) -> String {
        let (language, tile) = (context.language, face(&action["tile"], context.language));
        match action["type"].as_str() {
            Some("discard") => tr!(language, "打 {tile}", "discard {tile}"),
            Some("pung") => tr!(language, "碰", "pung"),
            Some("kong") => tr!(language, "杠 {tile}", "kong {tile}"),
            Some("win") => tr!(language, "胡", "win"),
            _ => tr!(language, "过", "pass"),
        }
    }

    fn secret(&self, context: &Context, view: &Value) -> Option<String> {
        // A discard says what became of the hand, so it is told again only after a draw.
        let (language, hand) = (context.language, own_tiles(view, context.language));
        let is_due = view["phase"] == "discarding" && view["turn"] == view["seat"];
        let seat = &view["seats"][view["seat"].as_u64()? as usize];
        let is_as_dealt = seat["discards"] == json!([]) && view["phase"] != "over";
        (is_due || is_as_dealt).then(|| tr!(language, "手牌：{hand}", "holds {hand}"))
    }

    fn may_claim(&self, view: &Value, chair: usize) -> bool {
        view["phase"] == "claiming" && view["turn"] != chair
    }

    fn help(&self, context: &Context) -> String {
        tr!(
            context.language,
            "输入要打的牌，如 3万、7条、9筒、红中，也可写 3m、7s、9p、r。\n\
             碰（peng）、杠（gang）、胡（hu）、过（p）。刚摸的牌在 + 之后。",
            "Type a tile to discard: 3m (characters), 7s (bamboo), 9p (dots), or r for Red.\n\
             Type pung, kong, win or p (pass) when they are offered. The tile just drawn follows +.",
        )
    }

    fn rules(&self, context: &Context) -> Option<String> {
        Some(tr!(
            context.language,
            "摸一张，打一张。四组（顺子或刻子）加一对即胡，红中可当任何牌。\n\
             可以碰、杠，不能吃。只能自摸或抢杠胡，没有七对。\n\
             胡牌后扎码：底数 2 倍，每中一个 1、5、9 或红中加 2 倍；只扎一码时加它的点数。杠另计分。",
            "Draw a tile and discard one. Four sets (runs or triplets) and a pair win. Red is wild.\n\
             A discard may be claimed for a pung or a kong, but not for a run or a win.\n\
             You win only by your own draw, or by robbing a kong. Seven pairs do not count.\n\
             The winner turns horses: the win pays 2, and 2 more for each 1, 5, 9 or Red.\n\
             A single horse adds its number. Kongs are paid apart.",
        ))
    }
}

/// The type of move that a line names, and its tile if it names one.
fn parse(line: &str) -> Option<(&'static str, Option<u8>)> {
    let line = line.replace(' ', "");
    let called = CALLS.iter().find_map(|&(name, words)| {
        let mut rests = words.iter().filter_map(|word| line.strip_prefix(word));
        rests.find_map(|it| Some((name, if it.is_empty() { None } else { Some(tile_named(it)?) })))
    });
    let bare = line.trim_start_matches("discard").trim_start_matches(['打', '出']);
    called.or_else(|| Some(("discard", Some(tile_named(bare)?))))
}

fn tile_named(name: &str) -> Option<u8> {
    if matches!(name, "r" | "red" | "z" | "中" | "红中" | "紅中") {
        return Some(Tile::RED_DRAGON.0);
    }
    let [number, suit] = name.chars().collect::<Vec<_>>()[..] else { return None };
    let mut numerals = ["123456789", "一二三四五六七八九"].into_iter();
    let number = numerals.find_map(|all| all.chars().position(|it| it == number))?;
    Some((SUITS.iter().position(|it| it.contains(suit))? * 16 + number + 1) as u8)
}

fn face(tile: &Value, language: Language) -> String {
    tile_faces(&cards_of(&json!([tile])), language)
}

fn players(context: &Context, view: &Value) -> impl Iterator<Item = usize> {
    (0..context.names.len()).filter(|&chair| has_chair(&view["players"], chair))
}

fn own_tiles(view: &Value, language: Language) -> String {
    let mut held = cards_of(&view["hand"]);
    let Some(at) = held.iter().position(|&tile| view["drawn"] == tile) else {
        return tile_faces(&held, language);
    };
    let drawn = tile_faces(&[held.remove(at)], language);
    format!("{} + {drawn}", tile_faces(&held, language))
}

fn meld_name(kind: &Value, language: Language) -> String {
    match kind.as_str() {
        Some("pung") => tr!(language, "碰", "pung"),
        Some("added_kong") => tr!(language, "补杠", "added kong"),
        Some("concealed_kong") => tr!(language, "暗杠", "concealed kong"),
        _ => tr!(language, "杠", "kong"),
    }
}

fn melds(seat: &Value, language: Language) -> String {
    let meld = |it: &Value| {
        format!("[{} {}]", meld_name(&it["kind"], language), face(&it["tile"], language))
    };
    seat["melds"].as_array().into_iter().flatten().map(meld).collect::<Vec<_>>().join(" ")
}

/// A row for its melds, and rows for its discards.
fn seat(context: &Context, view: &Value, chair: usize) -> Vec<Vec<String>> {
    let (language, seat) = (context.language, &view["seats"][chair]);
    let (melds, discards) = (melds(seat, language), cards_of(&seat["discards"]));
    let thrown = discards.chunks(DISCARDS_PER_ROW).map(|row| tile_faces(row, language));
    let lines = (!melds.is_empty() || discards.is_empty()).then_some(melds).into_iter();
    let role = (view["banker"] == chair).then(|| tr!(language, "庄", "banker"));
    let mut heading = [context.names[chair].clone(), role.unwrap_or_default()];
    lines.chain(thrown).map(|line| [&std::mem::take(&mut heading)[..], &[line]].concat()).collect()
}

fn ending(context: &Context, showdown: &Value, view: &Value) -> Option<String> {
    let (language, winner) = (context.language, context.name(&showdown["winner"]));
    let tile = face(&showdown["tile"], language);
    let mut text = match showdown["finish"].as_str()? {
        "own_draw" => tr!(language, "{winner}：自摸 {tile}", "{winner}: win by drawing {tile}"),
        "robbed_kong" => {
            tr!(language, "{winner}：抢杠胡 {tile}", "{winner}: win by robbing the kong of {tile}")
        }
        "wall_empty" => tr!(language, "流局。", "The wall is empty, and nobody wins."),
        _ => return None,
    };
    let mut horses = cards_of(&showdown["reserve"]);
    horses.truncate(showdown["horses"].as_u64()? as usize);
    if !horses.is_empty() {
        let (horses, hits) = (tile_faces(&horses, language), &showdown["hits"]);
        let multiplier = &showdown["multiplier"];
        text += &tr!(
            language,
            "\n扎码：{horses}，中 {hits} 个，{multiplier} 倍",
            "\nHorses: {horses}. Hits: {hits}, for a multiplier of {multiplier}"
        );
    }
    let row = |chair: usize| {
        let hand = tile_faces(&cards_of(&showdown["hands"][chair]), language);
        let cells = showdown["kong_cells"][chair].as_i64().filter(|&cells| cells != 0);
        let kongs = cells.map(|cells| tr!(language, "杠分 {cells:+}", "kongs {cells:+}"));
        let tiles = format!("{hand} {}", melds(&view["seats"][chair], language));
        vec![context.names[chair].clone(), tiles, kongs.unwrap_or_default()]
    };
    Some(format!("{text}\n{}", columns(&players(context, view).map(row).collect::<Vec<_>>(), 3)))
}

#[test]
fn tiles_and_calls_are_typed_in_either_language() {
    for (lines, meant) in [
        (&["3m", "3 万", "三万", "打3w", "discard 3m"][..], ("discard", Some(0x03))),
        (&["9p", "九筒", "9饼"], ("discard", Some(0x29))),
        (&["r", "红中"], ("discard", Some(0x35))),
        (&["kong 7s", "杠七条", "k7s"], ("kong", Some(0x17))),
        (&["pung", "peng", "碰"], ("pung", None)),
        (&["p", "pass", "过"], ("pass", None)),
        (&["win", "hu", "自摸"], ("win", None)),
    ] {
        lines.iter().for_each(|line| assert_eq!(parse(line), Some(meant), "{line}"));
    }
    // 条 and 筒 both begin with t.
    ["3t", "0m", "10m", "3", "pung 3", "打"].iter().for_each(|it| assert_eq!(parse(it), None));
}
