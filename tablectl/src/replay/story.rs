//! A replay in words, with each game's wording from `play`.

use super::round::{Replay, Round, items};
use crate::columns::columns;
use crate::module::{Judge, Viewer};
use crate::play::cards::Faces;
use crate::play::games::{Context, Screen, Turn, screen_for};
use crate::play::language::{Language, tr};
use console::style;
use serde_json::Value;
use std::time::{Duration, UNIX_EPOCH};
use tablesink::ffi::TS_MAX_CHAIRS;

const CARDS_PER_ROW: usize = 18;
/// The last second of the year 9999.
const LAST_TIME: u64 = 253_402_300_799;
const TIME_WIDTH: usize = 8;

/// A round on one line: where, which, when, and each user's score.
pub fn summary(round: &Round, language: Language) -> String {
    let (Round { line, fields, .. }, mut seats) = (round, Vec::new());
    for seat in round.seats() {
        let mut scores = round.settlements().iter().flat_map(|it| items(&it["seats"]));
        let score = scores.find(|it| it["chair"] == seat["chair"]).map(|it| signed(&it["score"]));
        seats.push(format!("{}:{}", plain(&seat["user"]), score.as_deref().unwrap_or("?")));
    }
    let ending = ending(round.settlements().last().unwrap_or(&Value::Null), language);
    let (id, game) = (plain(&fields["round"]), plain(&fields["game"]));
    format!("{line:>6}  {id}  {}  {game}  {ending}  {}", time(&fields["time"]), seats.join(" "))
}

pub fn tell(replay: &Replay<'_>, language: Language, judge: Option<Judge>, faces: Faces) -> String {
    let Replay { round, .. } = replay;
    let last_chair = (0..TS_MAX_CHAIRS).rfind(|&chair| round.seat(chair).is_some()).unwrap_or(0);
    let names = (0..=last_chair).map(|it| tr!(language, "{it}号位", "Seat {it}")).collect();
    let rules = round.fields["rules"].clone();
    let mut story = Story {
        replay,
        context: Context { language, names, rules, judge, has_clock: false },
        screen: screen_for(round.fields["game"].as_str().unwrap_or_default()),
        secrets: vec![None; TS_MAX_CHAIRS.into()],
        is_played_out: false,
        lines: Vec::new(),
    };
    story.heading(faces);
    let mut before = &Value::Null;
    for step in &replay.steps {
        story.step(step, before);
        before = step;
    }
    story.outcome();
    story.lines.join("\n") + "\n"
}

struct Story<'a> {
    replay: &'a Replay<'a>,
    context: Context,
    screen: &'static dyn Screen,
    /// Each chair's own cards, as last told.
    secrets: Vec<Option<String>>,
    /// Whether a leave has handed the round to the bots.
    is_played_out: bool,
    lines: Vec<String>,
}

impl Story<'_> {
    fn heading(&mut self, faces: Faces) {
        let (Replay { round, viewer, .. }, language) = (self.replay, self.context.language);
        let Round { line, fields, .. } = round;
        let [id, game, module, cell] =
            ["round", "game", "module", "cell_score"].map(|it| plain(&fields[it]));
        let title =
            tr!(language, "== 牌局 {id}（第 {line} 行）==", "== Round {id} (line {line}) ==");
        let time = time(&fields["time"]);
        self.lines.extend([
            style(title).bold().to_string(),
            tr!(
                language,
                "{game}，{time}，底分 {cell}，{module}",
                "{game}, {time}, cell score {cell}, {module}"
            ),
            match viewer {
                Viewer::Seat(chair) => tr!(language, "视角：{chair}号位", "As seat {chair} saw it"),
                Viewer::Spectator => tr!(language, "视角：旁观者", "As a spectator saw it"),
                Viewer::AllCards => tr!(language, "视角：所有的牌", "With all cards shown"),
            },
        ]);
        if fields["seed_chosen"] == true {
            self.lines.push(tr!(
                language,
                "注意：本局的种子由主机指定，不是随机的。",
                "Note: the host chose this round's seed, so the deal was not random."
            ));
        }
        let seats: Vec<_> = round.seats().iter().map(|seat| self.seat_row(seat)).collect();
        self.lines.push(columns(&seats, 4));
        if *viewer == Viewer::AllCards {
            let seed = plain(&fields["seed"]);
            self.lines.push(tr!(language, "种子：{seed}", "Seed: {seed}"));
            self.lines
                .extend(items(&fields["draws"]).iter().filter_map(|it| deck(it, faces, language)));
        }
        self.lines.push(String::new());
    }

    fn seat_row(&self, seat: &Value) -> Vec<String> {
        let (language, chair) = (self.context.language, &seat["chair"]);
        let [user, balance, level] = ["user", "balance", "bot"].map(|key| plain(&seat[key]));
        let mut row =
            vec![self.context.name(chair).to_owned(), tr!(language, "用户 {user}", "user {user}")];
        if self.replay.viewer == Viewer::AllCards {
            row.push(tr!(language, "余额 {balance}", "balance {balance}"));
        }
        if !seat["bot"].is_null() {
            row.push(tr!(language, "电脑（{level}）", "bot ({level})"));
        }
        row
    }

    fn step(&mut self, step: &Value, before: &Value) {
        // Any other leave is settled in its own step.
        self.is_played_out |= step["kind"] == "leave" && step["settlement"].is_null();
        let mut told: Vec<String> = self.cause(step).into_iter().collect();
        let narrate = |(index, event): (usize, &Value)| {
            let view = step["views"].get(index).unwrap_or(&step["view"]);
            self.screen.narrate(&self.context, event, view)
        };
        let events: Vec<_> =
            items(&step["events"]).iter().enumerate().filter_map(narrate).collect();
        if events.is_empty() || !self.screen.narrates(&step["move"]) {
            told.extend(self.action(step, before));
        }
        told.extend(events);
        told.extend(self.new_secrets(step));

        let ms = step["ms"].as_u64().unwrap_or(0);
        let mut clock = format!("{}:{:02}.{}", ms / 60_000, ms / 1000 % 60, ms / 100 % 10);
        for line in told.iter().flat_map(|text| text.lines()).filter(|line| !line.is_empty()) {
            self.lines.push(format!("{:>TIME_WIDTH$}  {line}", std::mem::take(&mut clock)));
        }
    }

    /// Why this step happened, unless its player simply moved.
    fn cause(&self, step: &Value) -> Option<String> {
        let (language, who) = (self.context.language, self.context.name(&step["chair"]));
        let is_person = |it: &Value| it["chair"] == step["chair"] && it["bot"].is_null();
        let cause = match step["kind"].as_str()? {
            "timeout" if step["chair"].is_null() => tr!(language, "[超时]", "[Time ran out]"),
            "timeout" => tr!(language, "[{who}超时]", "[{who} ran out of time]"),
            "bot" if self.is_played_out => return None,
            "bot" if self.replay.round.seats().iter().any(is_person) => {
                tr!(language, "[{who}托管]", "[{who} on autoplay]")
            }
            "leave" if self.is_played_out => tr!(
                language,
                "[{who}离开，由电脑打完本局]",
                "[{who} left the table, and bots finish the round]"
            ),
            "leave" => tr!(language, "[{who}离开]", "[{who} left the table]"),
            "dismiss" => tr!(language, "[本局被解散]", "[The round was dismissed]"),
            _ => return None,
        };
        Some(style(cause).yellow().to_string())
    }

    fn action(&self, step: &Value, before: &Value) -> Option<String> {
        let action = step.get("move").filter(|it| it.is_object())?;
        let own = step["chair"].as_u64().and_then(|chair| before["seats"].get(chair as usize));
        let turn = Turn { view: own.unwrap_or(&before["view"]).clone(), moves: Vec::new() };
        let (who, said) =
            (self.context.name(&step["chair"]), self.screen.describe(&self.context, &turn, action));
        Some(tr!(self.context.language, "{who}：{said}", "{who}: {said}"))
    }

    /// The hidden cards that this viewer may see, where they changed.
    fn new_secrets(&mut self, step: &Value) -> Vec<String> {
        let views: Vec<(usize, &Value)> = match self.replay.viewer {
            Viewer::Seat(chair) => vec![(chair.into(), &step["view"])],
            Viewer::Spectator => Vec::new(),
            Viewer::AllCards => items(&step["seats"]).iter().enumerate().collect(),
        };
        let mut lines = Vec::new();
        for (chair, view) in views.into_iter().filter(|(_, view)| view.is_object()) {
            let secret = self.screen.secret(&self.context, view);
            let Some(last) = self.secrets.get_mut(chair).filter(|it| **it != secret) else {
                continue;
            };
            *last = secret;
            let who = self.context.name(&chair.into());
            lines.extend(
                last.iter()
                    .map(|it| tr!(self.context.language, "  （{who}{it}）", "  ({who} {it})")),
            );
        }
        lines
    }

    fn outcome(&mut self) {
        let language = self.context.language;
        if let Some(cause) = self.replay.shown_error() {
            let cause = plain(&cause.into());
            let warning = tr!(
                language,
                "回放到此中止：{cause}。下面是记录中的结果，未经核对。",
                "The replay stops here: {cause}. The outcome below is as recorded, and unchecked."
            );
            self.lines.push(style(warning).red().to_string());
        }
        for settlement in self.replay.settlements {
            let ending = ending(settlement, language);
            self.lines.push(tr!(
                language,
                "\n记录的结果（{ending}）：",
                "\nRecorded outcome ({ending}):"
            ));
            let mut rows: Vec<_> =
                items(&settlement["seats"]).iter().map(|it| self.score_row(it)).collect();
            if settlement["house"] != 0 {
                rows.push(vec![
                    tr!(language, "系统", "House"),
                    String::new(),
                    signed(&settlement["house"]),
                ]);
            }
            self.lines.push(columns(&rows, 2));
        }
        if self.replay.round.settlements().iter().all(|it| it["ending"] == "leaver") {
            self.lines.push(tr!(language, "\n本局尚未结束。", "\nThe round is unfinished."));
        }
    }

    fn score_row(&self, score: &Value) -> Vec<String> {
        let (language, revenue) = (self.context.language, plain(&score["revenue"]));
        let kind = match score["kind"].as_str() {
            Some("win") => tr!(language, "赢", "win"),
            Some("lose") => tr!(language, "输", "loss"),
            Some("draw") => tr!(language, "和", "draw"),
            Some("flee") => tr!(language, "逃跑", "fled"),
            Some("void") => tr!(language, "不计", "void"),
            _ => plain(&score["kind"]),
        };
        let mut row =
            vec![self.context.name(&score["chair"]).to_owned(), kind, signed(&score["score"])];
        if score["revenue"] != 0 {
            row.push(tr!(language, "已扣税 {revenue}", "after revenue of {revenue}"));
        }
        row
    }
}

fn deck(draw: &Value, faces: Faces, language: Language) -> Option<String> {
    let digits: Vec<u32> =
        draw["deck"].as_str()?.chars().filter_map(|it| it.to_digit(16)).collect();
    let cards: Vec<u8> = digits.chunks_exact(2).map(|it| (it[0] * 16 + it[1]) as u8).collect();
    let rows = cards.chunks(CARDS_PER_ROW).map(|row| format!("\n  {}", faces(row, language)));
    Some(
        tr!(language, "洗好的牌，从上到下：", "The shuffled deck, from the top:")
            + &rows.collect::<String>(),
    )
}

fn ending(settlement: &Value, language: Language) -> String {
    match settlement["ending"].as_str() {
        Some("finished") => tr!(language, "正常结束", "finished"),
        Some("leaver") => tr!(language, "有人离开", "a player left"),
        Some("dismissed") => tr!(language, "解散", "dismissed"),
        Some("voided") => tr!(language, "作废", "void"),
        Some(_) => plain(&settlement["ending"]),
        None => tr!(language, "未结束", "unfinished"),
    }
}

/// A value from the file, with nothing in it that a terminal would obey.
fn plain(value: &Value) -> String {
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    text.replace(char::is_control, "\u{FFFD}")
}

fn signed(score: &Value) -> String {
    score.as_i64().filter(|&it| it > 0).map_or_else(|| plain(score), |it| format!("+{it}"))
}

fn time(seconds: &Value) -> String {
    let time = seconds.as_u64().filter(|&it| it <= LAST_TIME).map(Duration::from_secs);
    time.map_or_else(
        || plain(seconds),
        |it| humantime::format_rfc3339_seconds(UNIX_EPOCH + it).to_string(),
    )
}
