//! A replay in words, with each game's wording from `play`.

use super::listing::place;
use super::round::{Replay, items};
use crate::columns::columns;
use crate::module::{Judge, Module, Viewer};
use crate::play::cards::{Faces, faces_of};
use crate::play::games::{Context, Screen, Turn, screen_for};
use crate::play::language::{Language, tr};
use crate::rounds::{Selection, Zone};
use anyhow::Result;
use console::style;
use serde_json::Value;
use tablesink::ffi::TS_MAX_CHAIRS;

const CARDS_PER_ROW: usize = 18;
const TIME_WIDTH: usize = 8;

pub struct Teller {
    description: Value,
    judge: Option<Judge>,
    language: Language,
    zone: Zone,
}

/// A round in words, for a terminal or a page to lay out.
#[derive(Default)]
pub struct Telling {
    title: String,
    pub about: Vec<String>,
    pub seats: Vec<Vec<String>>,
    /// The seed and the decks, in the view of all cards.
    deal: Vec<String>,
    /// Each step's time in the round, and its texts.
    pub steps: Vec<(String, Vec<String>)>,
    /// Why the steps stop early.
    pub stop: Option<String>,
    /// Each settlement's heading and rows.
    pub outcomes: Vec<(String, Vec<Vec<String>>)>,
}

impl Teller {
    pub fn new(module: Module, selection: &Selection) -> Result<Self> {
        let (description, judge) = (module.describe()?, module.judge().ok());
        Ok(Self { description, judge, language: selection.language(), zone: selection.zone() })
    }

    /// The name that players know a game by, for a reader of Chinese.
    pub fn title_of(&self, game: &Value) -> String {
        let known = items(&self.description["games"]).iter().find(|it| it["name"] == *game);
        plain(known.filter(|_| self.language == Language::Zh).map_or(game, |it| &it["title"]))
    }

    pub fn tell(&self, replay: &Replay<'_>) -> Telling {
        let (Replay { round, .. }, language) = (replay, self.language);
        let last_chair =
            (0..TS_MAX_CHAIRS).rfind(|&chair| round.seat(chair).is_some()).unwrap_or(0);
        let names = (0..=last_chair).map(|it| tr!(language, "{it}号位", "Seat {it}")).collect();
        let rules = round.fields["rules"].clone();
        let mut story = Story {
            replay,
            context: Context { language, names, rules, judge: self.judge, has_clock: false },
            screen: screen_for(round.fields["game"].as_str().unwrap_or_default()),
            secrets: vec![None; TS_MAX_CHAIRS.into()],
            is_played_out: false,
            told: Telling::default(),
        };
        story.heading(faces_of(&self.description, &round.fields["game"]), &self.zone);
        let mut before = &Value::Null;
        for step in &replay.steps {
            story.step(step, before);
            before = step;
        }
        story.outcome();
        story.told
    }
}

impl Telling {
    pub fn to_text(&self) -> String {
        let mut lines = vec![style(&self.title).bold().to_string()];
        lines.extend(self.about.iter().cloned().chain([columns(&self.seats, 4)]));
        lines.extend(self.deal.iter().cloned().chain([String::new()]));
        for (clock, texts) in &self.steps {
            let mut clock = clock.as_str();
            for line in texts.iter().flat_map(|text| text.lines()).filter(|line| !line.is_empty()) {
                lines.push(format!("{:>TIME_WIDTH$}  {line}", std::mem::take(&mut clock)));
            }
        }
        lines.extend(self.stop.iter().map(|it| style(it).red().to_string()));
        for (heading, rows) in &self.outcomes {
            lines.push(format!("\n{heading}"));
            lines.extend((!rows.is_empty()).then(|| columns(rows, 2)));
        }
        lines.join("\n") + "\n"
    }
}

struct Story<'a> {
    replay: &'a Replay<'a>,
    context: Context,
    screen: &'static dyn Screen,
    /// Each chair's own cards, as last told.
    secrets: Vec<Option<String>>,
    /// Whether a leave has handed the round to the bots.
    is_played_out: bool,
    told: Telling,
}

impl Story<'_> {
    fn heading(&mut self, faces: Faces, zone: &Zone) {
        let (Replay { round, viewer, .. }, language) = (self.replay, self.context.language);
        let (line, fields) = (round.line, &round.fields);
        let [id, game, module] = ["round", "game", "module"].map(|it| plain(&fields[it]));
        self.told.title =
            tr!(language, "== 牌局 {id}（第 {line} 行）==", "== Round {id} (line {line}) ==");
        let time = zone.show(fields["time"].as_i64().unwrap_or(0));
        let cell = round.points(&fields["cell_score"]);
        let place = place(round.number("room"), round.number("table_id"), language);
        let place = place.map(|it| tr!(language, "{it}，", "{it}, ")).unwrap_or_default();
        self.told.about.extend([
            tr!(
                language,
                "{game}，{time}，{place}底分 {cell}，{module}",
                "{game}, {time}, {place}cell score {cell}, {module}"
            ),
            match viewer {
                Viewer::Seat(chair) => tr!(language, "视角：{chair}号位", "As seat {chair} saw it"),
                Viewer::Spectator => tr!(language, "视角：旁观者", "As a spectator saw it"),
                Viewer::AllCards => tr!(language, "视角：所有的牌", "With all cards shown"),
            },
        ]);
        if fields["seed_chosen"] == true {
            self.told.about.push(tr!(
                language,
                "注意：本局的种子由主机指定，不是随机的。",
                "Note: the host chose this round's seed, so the deal was not random."
            ));
        }
        if let Some(scale) = round.number("scale").filter(|&it| it != 1) {
            self.told.about.push(tr!(
                language,
                "过程中的数额以 1/{scale} 分为单位。",
                "Amounts in the moves count {scale} to a point."
            ));
        }
        self.told.seats = round.seats().iter().map(|seat| self.seat_row(seat)).collect();
        if *viewer == Viewer::AllCards {
            let seed = plain(&fields["seed"]);
            self.told.deal.push(tr!(language, "种子：{seed}", "Seed: {seed}"));
            self.told
                .deal
                .extend(items(&fields["draws"]).iter().filter_map(|it| deck(it, faces, language)));
        }
    }

    fn seat_row(&self, seat: &Value) -> Vec<String> {
        let (language, chair) = (self.context.language, &seat["chair"]);
        let [user, level] = ["user", "bot"].map(|key| plain(&seat[key]));
        let mut row =
            vec![self.context.name(chair).to_owned(), tr!(language, "用户 {user}", "user {user}")];
        if self.replay.viewer == Viewer::AllCards {
            let balance = self.replay.round.points(&seat["balance"]);
            row.push(tr!(language, "余额 {balance}", "balance {balance}"));
            row.extend((seat["robot"] == true).then(|| tr!(language, "机器人", "robot")));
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
        let clock = format!("{}:{:02}.{}", ms / 60_000, ms / 1000 % 60, ms / 100 % 10);
        self.told.steps.push((clock, told));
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
        let (round, language) = (self.replay.round, self.context.language);
        self.told.stop = self.replay.shown_error().map(printable).map(|cause| {
            tr!(
                language,
                "回放到此中止：{cause}。下面是记录中的结果，未经核对。",
                "The replay stops here: {cause}. The outcome below is as recorded, and unchecked."
            )
        });
        for settlement in self.replay.settlements {
            let ending = ending(settlement["ending"].as_str(), language);
            let mut rows: Vec<_> =
                items(&settlement["seats"]).iter().map(|it| self.score_row(it)).collect();
            if settlement["house"] != 0 {
                let share = round.points(&settlement["house"]).signed();
                rows.push(vec![tr!(language, "系统", "House"), String::new(), share]);
            }
            let heading = tr!(language, "记录的结果（{ending}）：", "Recorded outcome ({ending}):");
            self.told.outcomes.push((heading, rows));
        }
        if round.settlements().iter().all(|it| it["ending"] == "leaver") {
            let heading = tr!(language, "本局尚未结束。", "The round is unfinished.");
            self.told.outcomes.push((heading, Vec::new()));
        }
    }

    fn score_row(&self, score: &Value) -> Vec<String> {
        let (round, language) = (self.replay.round, self.context.language);
        let [change, revenue] = ["score", "revenue"].map(|key| round.points(&score[key]));
        let kind = match score["kind"].as_str() {
            Some("win") => tr!(language, "赢", "win"),
            Some("lose") => tr!(language, "输", "loss"),
            Some("draw") => tr!(language, "和", "draw"),
            Some("flee") => tr!(language, "逃跑", "fled"),
            Some("void") => tr!(language, "不计", "void"),
            _ => plain(&score["kind"]),
        };
        let mut row = vec![self.context.name(&score["chair"]).to_owned(), kind, change.signed()];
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

pub(super) fn ending(name: Option<&str>, language: Language) -> String {
    match name {
        Some("finished") => tr!(language, "正常结束", "finished"),
        Some("leaver") => tr!(language, "有人离开", "a player left"),
        Some("dismissed") => tr!(language, "解散", "dismissed"),
        Some("voided") => tr!(language, "作废", "void"),
        Some(other) => printable(other),
        None => tr!(language, "未结束", "unfinished"),
    }
}

/// Text from a file, with nothing in it that a terminal would obey.
pub(super) fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{FFFD}")
}

pub fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), printable)
}
