//! Rounds at one table, from sitting down to leaving.

use super::Options;
use super::games::{Context, Screen, screen_for};
use super::language::{Language, tr};
use super::save::SaveFile;
use super::terminal::{Terminal, Typed};
use super::turn::Command;
use crate::columns::columns;
use crate::frame::{Frame, Message};
use crate::module::{Client, Table, User};
use crate::setup::Setup;
use anyhow::Result;
use console::style;
use serde_json::{Value, json};
use std::time::Duration;

/// Lower sub-commands are the game's.
const FIRST_TABLE_SUB: u16 = 900;
pub const SPECTATOR: User = User { id: 100, chair: 0, lookon: true };

#[derive(PartialEq, Eq)]
pub enum Flow {
    GoOn,
    Quit,
}

pub struct Person {
    pub client: Client,
    pub autoplay: bool,
    /// How much of the story they had been told when they gave up the keyboard.
    told: usize,
    /// Whether they have had the keyboard since the game's last public event.
    has_looked: bool,
}

pub struct Session<'a> {
    pub setup: &'a Setup,
    options: &'a Options,
    pub context: Context,
    pub screen: &'static dyn Screen,
    pub terminal: Terminal,
    pub table: Table<Frame>,
    /// By chair.
    pub people: Vec<Person>,
    /// The story is told from a spectator's messages, so it cannot hold a secret.
    pub spectator: Client,
    /// What has been told of this round.
    story: Vec<String>,
    /// Whose cards are on the screen.
    holder: Option<usize>,
    /// When the turn ends, on the frame's clock.
    pub deadline_ms: u64,
    /// The table as last shown, if another seat's move then cut the prompt short.
    pub interrupted: Option<String>,
    /// The round in play, or else the last one; from 1.
    pub round: u64,
    pub seed: Option<u64>,
    pub save_file: Option<SaveFile>,
}

impl<'a> Session<'a> {
    pub fn open(setup: &'a Setup, options: &'a Options) -> Result<Self> {
        let language = options.lang.unwrap_or_else(Language::of_locale);
        let (room, people) =
            (setup.open_room()?, setup.bots.iter().filter(|it| it.is_none()).count());
        let table = Table::new(&room, Frame::new(setup.bots.clone(), setup.balance))?;
        let name = |number: usize| match number.saturating_sub(people) {
            0 if people == 1 => tr!(language, "你", "You"),
            0 => tr!(language, "玩家{number}", "Player {number}"),
            bot => tr!(language, "电脑{bot}", "Bot {bot}"),
        };
        let names = (1..=setup.bots.len()).map(name).collect();
        let person = |chair: usize| {
            let client = Client::new(&room, User::player(chair))?;
            Ok(Person { client, autoplay: false, told: 0, has_looked: false })
        };
        Ok(Self {
            setup,
            options,
            context: Context {
                language,
                names,
                rules: setup.rules.clone(),
                judge: setup.module.judge().ok(),
                has_clock: options.clock.is_some(),
            },
            screen: screen_for(&setup.info.game),
            terminal: Terminal::open(),
            table,
            people: (0..people).map(person).collect::<Result<_>>()?,
            spectator: Client::new(&room, SPECTATOR)?,
            story: Vec::new(),
            holder: None,
            deadline_ms: 0,
            interrupted: None,
            round: 0,
            seed: options.seed,
            save_file: None,
        })
    }

    /// Fills a new table's chairs. A restored table knows who is there.
    pub fn sit_down(&mut self) -> Result<()> {
        let mut users = (0..self.setup.bots.len()).map(User::player).chain([SPECTATOR]);
        Ok(users.try_for_each(|user| self.table.sit_down(user))?)
    }

    pub fn run(mut self) -> Result<()> {
        let language = self.context.language;
        self.terminal.say(&self.help())?;
        let mut goes_on = self.table.host().playing || self.all_can_pay()?;
        let mut played = 0;
        while goes_on {
            if self.play_round()? == Flow::Quit {
                self.leave_round()?;
                break;
            }
            self.show_scores()?;
            played += 1;
            goes_on =
                self.options.rounds != Some(played) && self.all_can_pay()? && self.wants_more()?;
        }
        if let Some(line) = self.where_saved() {
            self.terminal.say(&line)?;
        }
        Ok(self.terminal.say(&tr!(language, "再见。", "Goodbye."))?)
    }

    /// A saved round waits in its file. Any other is dismissed.
    fn leave_round(&mut self) -> Result<()> {
        if self.save_file.is_some() {
            return self.save();
        }
        self.table.dismiss()?;
        let line = tr!(self.context.language, "本局不计输赢。", "This round does not count.");
        Ok(self.terminal.say(&line)?)
    }

    /// Starts a round, unless one was loaded.
    fn begin_round(&mut self) -> Result<()> {
        let (language, round) = (self.context.language, self.round);
        if self.table.host().playing {
            let title =
                tr!(language, "\n== 第 {round} 局（继续）==", "\n== Round {round}, resumed ==");
            return self.tell(style(title).bold().to_string());
        }
        self.story.clear();
        for person in &mut self.people {
            (person.autoplay, person.told) = (false, 0);
        }
        self.round = round.saturating_add(1);
        let number = self.round;
        let title = tr!(language, "\n== 第 {number} 局 ==", "\n== Round {number} ==");
        self.tell(style(title).bold().to_string())?;
        self.table.start_round(self.seed, round)
    }

    /// Pays a finished round and saves, in one write, before anyone is told what happened.
    fn commit(&mut self) -> Result<()> {
        let frame = self.table.host();
        if !frame.playing {
            for line in frame.settlements.iter().flat_map(|settlement| &settlement.scores) {
                if let Some(balance) = frame.balances.get_mut(line.chair) {
                    *balance = balance.saturating_add(line.score);
                }
            }
        }
        self.save()
    }

    fn play_round(&mut self) -> Result<Flow> {
        self.begin_round()?;
        loop {
            self.commit()?;
            self.deliver()?;
            if !self.table.host().playing {
                return Ok(Flow::GoOn);
            }
            let flow = match self.possible_claimer()?.or(self.due_person()?) {
                Some(chair) if self.hand_over(chair)? == Flow::Quit => Flow::Quit,
                Some(chair) if !self.people[chair].client.is_due()? => self.offer_no_claim()?,
                Some(chair) => self.take_turn(chair)?,
                None => self.wait_for_bots()?,
            };
            if flow == Flow::Quit {
                return Ok(flow);
            }
        }
    }

    /// Hands the table's messages to the clients, and tells what happened.
    fn deliver(&mut self) -> Result<()> {
        for Message { chair, sub, data } in std::mem::take(&mut self.table.host().inbox) {
            if let Some(chair) = chair {
                self.people[chair].client.receive(sub, &data)?;
                continue;
            }
            self.spectator.receive(sub, &data)?;
            let message: Value = serde_json::from_slice(&data)?;
            if let Some(left_ms) = message["left_ms"].as_u64().filter(|_| message["type"] == "turn")
            {
                self.deadline_ms = self.table.host().now_ms + left_ms;
            }
            let line = match sub < FIRST_TABLE_SUB {
                true => {
                    self.people.iter_mut().for_each(|person| person.has_looked = false);
                    self.screen.narrate(&self.context, &message, &self.spectator.view()?["round"])
                }
                false => self.note_autoplay(&message),
            };
            line.map_or(Ok(()), |line| self.tell(line))?;
        }
        Ok(())
    }

    fn note_autoplay(&mut self, notice: &Value) -> Option<String> {
        let chair = notice["chair"].as_u64().filter(|_| notice["type"] == "autoplay")?;
        let (language, who) = (self.context.language, self.context.name(&notice["chair"]));
        let person = self.people.get_mut(chair as usize)?;
        person.autoplay = notice["on"] == true;
        Some(match person.autoplay {
            true => tr!(
                language,
                "{who}：托管到本局结束（按回车收回）",
                "{who}: autoplay for this round (Enter ends it)"
            ),
            false => tr!(language, "{who}：取消托管", "{who}: autoplay off"),
        })
    }

    fn tell(&mut self, line: String) -> Result<()> {
        self.terminal.say(&line)?;
        self.story.push(line);
        Ok(())
    }

    /// Whoever is to move. The person at the keyboard goes first, to save handing it over.
    fn due_person(&self) -> Result<Option<usize>> {
        for chair in self.holder.into_iter().chain(0..self.people.len()) {
            let Person { client, autoplay, .. } = &self.people[chair];
            if !autoplay && client.is_due()? && !self.screen.awaits_answer(&client.view()?["round"])
            {
                return Ok(Some(chair));
            }
        }
        Ok(None)
    }

    /// A shared keyboard goes round to everyone who might claim, or it would show who can.
    fn possible_claimer(&mut self) -> Result<Option<usize>> {
        if self.people.len() < 2 {
            return Ok(None);
        }
        let scene = self.spectator.view()?;
        let found = self.people.iter().enumerate().position(|(chair, it)| {
            !it.has_looked && !it.autoplay && self.screen.may_claim(&scene["round"], chair)
        });
        found.into_iter().for_each(|chair| self.people[chair].has_looked = true);
        Ok(found)
    }

    fn offer_no_claim(&self) -> Result<Flow> {
        let prompt =
            tr!(self.context.language, "这张牌你要不起（回车）", "You cannot claim it (Enter)");
        Ok(if ends(&self.terminal.ask(&prompt)?) { Flow::Quit } else { Flow::GoOn })
    }

    fn hand_over(&mut self, chair: usize) -> Result<Flow> {
        let previous = self.holder.replace(chair);
        if self.people.len() == 1
            || !self.screen.has_secrets(&self.context)
            || previous == Some(chair)
        {
            return Ok(Flow::GoOn);
        }
        if let Some(previous) = previous {
            self.people[previous].told = self.story.len();
            self.interrupted = None;
            self.terminal.wipe()?;
            self.terminal.say(&self.story[self.people[chair].told..].join("\n"))?;
        }
        let name = &self.context.names[chair];
        let prompt = tr!(
            self.context.language,
            "请把键盘交给{name}，按回车看牌",
            "Hand the keyboard to {name}, then press Enter",
        );
        Ok(if ends(&self.terminal.ask(&prompt)?) { Flow::Quit } else { Flow::GoOn })
    }

    /// Goes on to the next timer: at a pace that can be followed, if anyone is watching.
    fn wait_for_bots(&mut self) -> Result<Flow> {
        let pause = self.time_to_timer()?;
        if self.terminal.interactive && self.people.iter().any(|person| person.autoplay) {
            match self.terminal.read(Some(pause))? {
                Typed::Nothing => {}
                typed if ends(&typed) => return Ok(Flow::Quit),
                _ => return self.end_autoplay().map(|()| Flow::GoOn),
            }
        } else if self.terminal.interactive {
            std::thread::sleep(pause);
        }
        self.table.skip_to_timer()?;
        Ok(Flow::GoOn)
    }

    pub fn time_to_timer(&mut self) -> Result<Duration> {
        let frame = self.table.host();
        Ok(Duration::from_millis(frame.next_timer()?.due_ms.saturating_sub(frame.now_ms)))
    }

    fn end_autoplay(&mut self) -> Result<()> {
        for (chair, person) in self.people.iter().enumerate().filter(|(_, it)| it.autoplay) {
            let request = person.client.encode(&json!({ "type": "set_autoplay", "on": false }))?;
            self.table.play(User::player(chair), &request)?;
        }
        Ok(())
    }

    fn show_scores(&mut self) -> Result<()> {
        let (language, frame) = (self.context.language, self.table.host());
        let mut rows = vec![vec![
            String::new(),
            tr!(language, "本局", "Round"),
            tr!(language, "累计", "Total"),
            tr!(language, "余额", "Balance"),
        ]];
        let signed = |score: i64| match score {
            0 => "0".to_owned(),
            1.. => style(format!("+{score}")).green().to_string(),
            _ => style(score).red().to_string(),
        };
        let house: i64 = frame.settlements.iter().map(|settlement| settlement.house).sum();
        for line in frame.settlements.drain(..).flat_map(|settlement| settlement.scores) {
            let Some(balance) = frame.balances.get(line.chair) else { continue };
            let (name, total) =
                (&self.context.names[line.chair], balance.saturating_sub(self.setup.balance));
            rows.push(vec![name.clone(), signed(line.score), signed(total), balance.to_string()]);
        }
        if house != 0 {
            rows.push(vec![tr!(language, "系统", "House"), signed(house)]);
        }
        Ok(self.terminal.say(&format!("\n{}", columns(&rows, 1)))?)
    }

    fn all_can_pay(&mut self) -> Result<bool> {
        let (least, balances) = (self.setup.info.min_enter_score, &self.table.host().balances);
        let is_short = |&balance: &i64| self.setup.terms.gold && balance < least;
        let Some(chair) = balances.iter().position(is_short) else { return Ok(true) };
        let name = &self.context.names[chair];
        self.terminal.say(&tr!(
            self.context.language,
            "{name}的金币不足 {least}，不能继续。",
            "{name}: less than the {least} that this room asks for, so play stops.",
        ))?;
        Ok(false)
    }

    fn wants_more(&mut self) -> Result<bool> {
        let prompt = tr!(
            self.context.language,
            "再来一局？（回车继续，n 退出）",
            "Another round? (Enter, or n to leave)"
        );
        loop {
            match self.terminal.ask(&prompt)? {
                Typed::Line(line) if Command::named(&line) == Some(Command::Save) => {
                    let reply = self.save_on_request();
                    self.terminal.say(&reply)?;
                }
                Typed::Line(line) if matches!(&*line, "n" | "no" | "q" | "不" | "否") => {
                    return Ok(false);
                }
                typed => return Ok(!ends(&typed)),
            }
        }
    }
}

fn ends(typed: &Typed) -> bool {
    match typed {
        Typed::Line(line) => Command::named(line) == Some(Command::Quit),
        other => matches!(other, Typed::End),
    }
}
