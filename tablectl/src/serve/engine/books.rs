//! What follows a step: scores, the record, and perhaps the next round. It all joins the
//! transaction that holds the table's save, so that no round is settled twice.

use super::desk::Sitter;
use super::{Engine, Person};
use crate::module::Settlement;
use anyhow::Result;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::time::UNIX_EPOCH;
use tablesink::game::Language;
use tablesink::table_line_in;

/// What a new person is given, and what a bot always has.
pub const STARTING_BALANCE: i64 = 10_000;

pub fn person_in(people: &HashMap<u32, Person>, sitter: Sitter) -> Option<&Person> {
    people.get(&sitter.person?)
}

pub fn balance_of(people: &HashMap<u32, Person>, sitter: Sitter) -> i64 {
    person_in(people, sitter).map_or(STARTING_BALANCE, |person| person.balance)
}

/// Each chair's name and bot.
pub fn names(people: &HashMap<u32, Person>, sitters: &[Option<Sitter>]) -> Value {
    let named = |it: Sitter| json!({"name": person_in(people, it).map_or("", |person| &person.name), "bot": it.bot});
    json!(sitters.iter().map(|sitter| sitter.map(named)).collect::<Vec<_>>())
}

impl Engine {
    pub(super) fn after_step(&mut self, id: &str) -> Result<()> {
        self.book(id)?;
        if let Some(desk) = self.desks.get_mut(id) {
            desk.setup.time = UNIX_EPOCH.elapsed().ok().map(|since| since.as_secs());
        }
        if let Some(desk) = self.desks.get_mut(id).filter(|desk| desk.is_ready()) {
            // A start that fails is logged, and concludes.
            let _ = desk.start(|sitter| balance_of(&self.people, sitter));
            self.lobby_has_changed = true;
            self.book(id)?;
        }
        self.changed.insert(id.into());
        Ok(())
    }

    fn book(&mut self, id: &str) -> Result<()> {
        let Some(desk) = self.desks.get_mut(id) else { return Ok(()) };
        for text in std::mem::take(&mut desk.sink.host().lines) {
            let [zh, en] =
                [Language::Zh, Language::En].map(|it| table_line_in(it, &text).unwrap_or(&text));
            let words = json!({"zh": zh, "en": en});
            desk.chat.say(
                json!({"name": null, "chair": null, "text": text, "words": words}),
                &desk.viewers,
                &mut self.post,
            );
        }
        let host = desk.sink.host();
        let (settlements, record) = (std::mem::take(&mut host.settlements), host.record.take());
        if std::mem::take(&mut host.has_concluded) {
            desk.setup.result = host
                .settled
                .take()
                .filter(|_| record.is_some())
                .and_then(|text| serde_json::from_str(&text).ok());
            (desk.setup.playing, self.lobby_has_changed) = (false, true);
        }
        if settlements.is_empty() {
            return Ok(());
        }
        let (dealt, is_practice) = (desk.setup.dealt.clone(), desk.setup.shared_screen);
        let house_account = desk.opened.house_account.clone();
        for settlement in settlements.iter().filter(|_| !is_practice) {
            self.pay(settlement, &dealt, &house_account)?;
        }
        // A player may be in the lobby by now, or at another table.
        let was_dealt = |person: u32| dealt.iter().flatten().any(|it| it.person == Some(person));
        let pages = self.connections.iter().filter_map(|(&id, it)| Some((id, it.person?)));
        for (connection, person) in pages.filter(|page| was_dealt(page.1)).collect::<Vec<_>>() {
            self.reply(connection, &json!({"t": "me", "me": self.me(person)}));
        }
        record.map_or(Ok(()), |line| self.file_round(&line, &dealt, is_practice))
    }

    fn pay(
        &mut self,
        settlement: &Settlement,
        dealt: &[Option<Sitter>],
        house_account: &str,
    ) -> Result<()> {
        let mut moved = settlement.revenue + settlement.house;
        for line in &settlement.scores {
            moved += line.score;
            let id = dealt.get(line.chair).and_then(|sitter| sitter.as_ref()?.person);
            match id.and_then(|id| Some((id, self.people.get_mut(&id)?))) {
                Some((id, person)) => {
                    person.balance += line.score;
                    self.store.update_person(id, person)?;
                }
                None => self.store.credit("bots", line.score)?,
            }
        }
        self.store.credit("revenue", settlement.revenue)?;
        self.store.credit(house_account, settlement.house)?;
        // Only rules that say so may make points, so that the books still show any other slip.
        self.store.credit("awarded", if settlement.zero_sum { 0 } else { -moved })
    }

    fn file_round(
        &mut self,
        line: &str,
        dealt: &[Option<Sitter>],
        is_practice: bool,
    ) -> Result<()> {
        let record: Value = serde_json::from_str(line)?;
        let settlements = record["settlements"].as_array().into_iter().flatten();
        let scores =
            settlements.filter_map(|it| it["seats"].as_array()).flatten().filter(|_| !is_practice);
        let player = |(chair, sitter): (u16, &Option<Sitter>)| {
            let person = sitter.and_then(|it| it.person.filter(|&person| person == it.user))?;
            let own = scores.clone().filter(|seat| seat["chair"] == chair);
            Some((person, chair, own.filter_map(|seat| seat["score"].as_i64()).sum()))
        };
        let players: Vec<_> = (0..).zip(dealt).filter_map(player).collect();
        players.iter().for_each(|player| self.newcomers.remove(player.0));
        self.store.add_round(line, &record, &names(&self.people, dealt), &players)
    }
}
