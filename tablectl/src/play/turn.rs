//! One person's turn: commands, hints and their move.

use super::games::{Turn, generic};
use super::language::tr;
use super::session::{Flow, Session};
use super::terminal::Typed;
use crate::module::{Level, User};
use anyhow::Result;
use console::style;
use serde_json::{Value, json};
use std::time::Instant;

/// What can be typed in any game. The only letter taken is the screen's for a hint: `q` is a card.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Command {
    Hint,
    Show,
    Rules,
    Help,
    Autoplay,
    Password,
    Save,
    Quit,
}

impl Command {
    pub fn named(line: &str) -> Option<Self> {
        Some(match line {
            "hint" | "提示" => Self::Hint,
            "show" | "看牌" => Self::Show,
            "rules" | "规则" => Self::Rules,
            "?" | "help" | "帮助" => Self::Help,
            "auto" | "autoplay" | "托管" => Self::Autoplay,
            "pw" | "password" | "密码" => Self::Password,
            "save" | "保存" | "存档" => Self::Save,
            "quit" | "exit" | "退出" => Self::Quit,
            _ => return None,
        })
    }
}

impl Session<'_> {
    pub fn help(&self) -> String {
        let key = self.screen.hint_key();
        let commands = tr!(
            self.context.language,
            "命令：{key} 提示（再按换一个，回车照出）  show 看牌  rules 规则  auto 托管  save 保存  ? 帮助  quit 退出",
            "Commands: {key} (a hint; again for the next, Enter to take it), show, rules,\nauto (autoplay), save, ? (help), quit",
        );
        format!("{}\n{commands}", self.screen.help(&self.context))
    }

    /// Asks until the table has taken a move, or has gone on without one.
    pub fn take_turn(&mut self, chair: usize) -> Result<Flow> {
        let (language, client) = (self.context.language, &self.people[chair].client);
        let turn = Turn { view: client.view()?["round"].take(), moves: client.legal_moves()? };
        let (mut hints, mut asked) = (Vec::new(), 0);
        let mut offered = turn.moves.first().filter(|_| turn.moves.len() == 1).cloned();
        let shown = self.screen.show(&self.context, &turn);
        if self.interrupted.take().as_ref() != Some(&shown) {
            self.terminal.say(&format!("\n{shown}"))?;
        }
        loop {
            let line = match self.ask_for_move(chair, &turn)? {
                Typed::Line(line) => line,
                Typed::Nothing => {
                    self.interrupted = Some(shown);
                    return Ok(Flow::GoOn);
                }
                Typed::End => return Ok(Flow::Quit),
                Typed::TooLong => {
                    self.terminal.say(&tr!(
                        language,
                        "这一行太长了。",
                        "That line is too long."
                    ))?;
                    continue;
                }
            };
            let hint = (line == self.screen.hint_key()).then_some(Command::Hint);
            let action = match hint.or_else(|| Command::named(&line)) {
                Some(Command::Quit) => return Ok(Flow::Quit),
                Some(Command::Autoplay) => Ok(json!({ "type": "set_autoplay", "on": true })),
                Some(Command::Password) => self.ask_for_password(&turn)?,
                Some(Command::Save) => Err(self.save_on_request()),
                Some(Command::Help) => Err(self.help()),
                Some(Command::Rules) => Err(self.rules()),
                Some(Command::Show) => Err(self.screen.show(&self.context, &turn)),
                Some(Command::Hint) => {
                    if hints.is_empty() {
                        hints = self.hints(chair, &turn)?;
                    }
                    let (index, count) = (asked % hints.len(), hints.len());
                    let (number, hint) = (index + 1, offered.insert(hints[index].clone()));
                    let hint = style(self.screen.describe(&self.context, &turn, hint)).green();
                    asked += 1;
                    Err(tr!(
                        language,
                        "提示 {number}/{count}：{hint}（回车照出）",
                        "Hint {number}/{count}: {hint}  (Enter takes it)"
                    ))
                }
                None if line.is_empty() => offered.clone().ok_or_else(|| self.help()),
                None => self.screen.read(&self.context, &turn, &line),
            };
            let reply = match action {
                Ok(action) => self.submit(chair, &turn, &action)?,
                Err(reply) => Some(reply),
            };
            let Some(reply) = reply else { return Ok(Flow::GoOn) };
            self.terminal.say(&reply)?;
        }
    }

    /// The move that tries a typed password, or why there is none.
    fn ask_for_password(&self, turn: &Turn) -> Result<Result<Value, String>> {
        let language = self.context.language;
        if self.screen.password_move(turn, &[]).is_none() {
            return Ok(Err(tr!(language, "现在不能输入密码。", "No password can be tried now.")));
        }
        let password = self.terminal.ask_secret(&tr!(language, "密码", "Password"))?;
        let action = password.and_then(|password| self.screen.password_move(turn, &password));
        Ok(action.ok_or_else(|| {
            tr!(
                language,
                "密码为空或太长，没有提交。",
                "That is empty or too long, and was not tried."
            )
        }))
    }

    /// The bot's move, then the other open ones in the module's order.
    fn hints(&self, chair: usize, turn: &Turn) -> Result<Vec<Value>> {
        let best: Value =
            serde_json::from_slice(&self.people[chair].client.bot_move(Level::Normal)?.data)?;
        let others = turn.moves.iter().filter(|&action| *action != best).cloned();
        Ok([best.clone()].into_iter().chain(others).collect())
    }

    fn rules(&self) -> String {
        let heading = tr!(self.context.language, "本桌的设置：\n", "This table's settings:\n");
        let settings = heading + &generic::fields(&self.context.rules);
        match self.screen.rules(&self.context) {
            Some(rules) => format!("{settings}\n\n{rules}"),
            None => settings,
        }
    }

    /// Sends a move. If the table turns it down, says why.
    fn submit(&mut self, chair: usize, turn: &Turn, action: &Value) -> Result<Option<String>> {
        let encoded = self.people[chair].client.encode(action);
        match encoded.and_then(|encoded| self.table.play(User::player(chair), &encoded)) {
            Ok(()) => Ok(None),
            Err(failure) if failure.is_bad_move() => {
                let plain = || {
                    tr!(self.context.language, "不能这样出：{failure}", "Not allowed: {failure}")
                };
                Ok(Some(
                    self.screen.explain(&self.context, turn, &failure.code).unwrap_or_else(plain),
                ))
            }
            Err(failure) => Err(failure.into()),
        }
    }

    /// Gives `Nothing` if a clock is running, and the table moves on first.
    fn ask_for_move(&mut self, chair: usize, turn: &Turn) -> Result<Typed> {
        let mut prompt = self.screen.prompt(&self.context, turn);
        if self.people.len() > 1 {
            prompt = format!("[{}] {prompt}", self.context.names[chair]);
        }
        if !self.context.has_clock {
            return Ok(self.terminal.ask(&prompt)?);
        }
        let seconds = self.deadline_ms.saturating_sub(self.table.host().now_ms).div_ceil(1000);
        self.terminal.prompt(&tr!(
            self.context.language,
            "{prompt} [{seconds} 秒]",
            "{prompt} [{seconds} s]"
        ))?;
        let heard = self.table.host().inbox.len();
        while self.table.host().inbox.len() == heard {
            let (began, limit) = (Instant::now(), self.time_to_timer()?);
            match self.terminal.read(Some(limit))? {
                Typed::Nothing => self.table.skip_to_timer()?,
                typed => {
                    self.table.host().now_ms += began.elapsed().min(limit).as_millis() as u64;
                    return Ok(typed);
                }
            }
        }
        let is_late = self.table.host().now_ms >= self.deadline_ms;
        let late = tr!(self.context.language, "\n时间到。", "\nTime is up.");
        self.terminal.say(if is_late { &late } else { "" })?;
        Ok(Typed::Nothing)
    }
}
