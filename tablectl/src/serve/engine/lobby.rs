//! Making tables, listing them, and coming to one.

use super::books::names;
use super::desk::{Desk, Opened, Setup};
use super::{Engine, Place};
use crate::module::{Room, Terms};
use crate::serve::addresses::Address;
use crate::serve::mail::{Kind, Letter};
use crate::serve::protocol::{Handled, NewTable, bad_rules, refusal, require};
use anyhow::{Result, ensure};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use std::cmp::Reverse;
use std::collections::HashMap;
use std::rc::{Rc, Weak};

const MAX_TABLES_EACH: usize = 12;
const MAX_VIEWERS: usize = 100;
const MAX_LISTED: usize = 50;
const MAX_CELL_SCORE: i64 = 10_000;

impl Engine {
    fn room(&mut self, rules: &str, cell_score: i64) -> Result<Rc<Opened>> {
        let key = (rules.to_owned(), cell_score);
        if let Some(opened) = self.rooms.get(&key).and_then(Weak::upgrade) {
            return Ok(opened);
        }
        let room =
            Room::open(self.module, rules.as_bytes(), Terms { cell_score, ..Terms::default() })?;
        let (info, in_force) = (room.info()?, room.rules()?);
        let mut house_account = "house".to_owned();
        // An account of its own keeps the room's total through a restart, or a time without tables.
        if in_force["house_loss_limit"].as_i64().is_some_and(|limit| limit > 0) {
            house_account += &format!(" {:.16x}", Sha256::digest(format!("{cell_score} {rules}")));
            room.set_house_total(self.store.balance_of(&house_account)?)?;
        }
        let opened = Rc::new(Opened { room, info, rules: in_force, house_account });
        self.rooms.insert(key, Rc::downgrade(&opened));
        self.counted.extend(self.status.is_some().then(|| Rc::clone(&opened)));
        Ok(opened)
    }

    pub(super) fn resume_table(&mut self, id: &str, setup: &str, save: &str) -> Result<()> {
        let setup: Setup = serde_json::from_str(setup)?;
        let opened = self.room(&setup.rules, setup.cell_score)?;
        ensure!(setup.sitters.len() == opened.info.chairs, "its rules now give other chairs");
        let desk = Desk::open(opened, setup, Some((self.records, save)))?;
        self.desks.insert(id.into(), desk);
        self.changed.insert(id.into());
        Ok(())
    }

    /// At the limit of tables that are `held`, gives up the game against the computer that was left
    /// longest ago, if that costs nothing. Returns whether there is now room for one more.
    fn make_room(&mut self, limit: usize, is_held: impl Fn(&Desk) -> bool) -> Handled<bool> {
        let held: Vec<_> = self.desks.iter_mut().filter(|it| is_held(it.1)).collect();
        if held.len() < limit {
            return Ok(true);
        }
        let spare = held.into_iter().filter(|it| it.1.spare_since().is_some());
        let Some((id, desk)) = spare.min_by_key(|it| it.1.spare_since()) else { return Ok(false) };
        self.changed.insert(id.clone());
        desk.vacate()?;
        Ok(true)
    }

    pub(super) fn make_room_to_sit(&mut self, person: u32) -> Handled {
        let has_room =
            self.make_room(MAX_TABLES_EACH, |desk| desk.people().any(|it| it == person))?;
        require(has_room, "too_many_tables", "a person may have seats at 12 tables")
    }

    fn make_room_for(&mut self, maker: Option<Address>) -> Handled {
        let limit = self.options.max_per_address as usize;
        // One that has no people and is not in a round is about to close, or takes a page to keep open.
        let is_in_use = |desk: &Desk| desk.setup.playing || desk.people().next().is_some();
        let has_room = self.make_room(limit, |desk| desk.maker == maker && is_in_use(desk))?;
        require(has_room, "address_full", &format!("an address may have {limit} tables"))
    }

    /// Gives up a person's seat at a table that their page does not show, if that costs nothing.
    pub(super) fn discard(&mut self, person: u32, id: &str) -> Handled {
        let desk = self.desks.get_mut(id).filter(|desk| desk.people().any(|it| it == person));
        let desk = desk.ok_or_else(|| refusal("not_seated", "that needs a seat"))?;
        require(!desk.setup.playing, "in_round", "a round is in play")?;
        self.lobby_has_changed = true;
        Ok(desk.chairs_of(person).into_iter().try_for_each(|chair| desk.unseat(chair))?)
    }

    pub(super) fn create(
        &mut self,
        id: &str,
        connection: u64,
        person: u32,
        mut wanted: NewTable,
    ) -> Handled {
        require(
            self.desks.len() < self.options.max_tables,
            "too_many_tables",
            "the server has no table to spare",
        )?;
        // Bets are paid exactly in multiples of 10.
        let cell_score = wanted.cell_score.unwrap_or(10);
        require(
            (1..=MAX_CELL_SCORE).contains(&cell_score),
            "bad_rules",
            "the cell score is from 1 to 10000",
        )?;
        wanted.rules.insert("wire".into(), "json".into());
        let rules = Value::from(wanted.rules).to_string();
        let opened = self.room(&rules, cell_score).map_err(bad_rules)?;
        let (chairs, shared_screen) = (opened.info.chairs, wanted.shared_screen);
        require(
            wanted.chair < chairs && wanted.bots.len() < chairs,
            "bad_request",
            "the table has fewer chairs",
        )?;
        let may_share = opened.info.game == "gomoku" && wanted.bots.is_empty();
        require(
            may_share || !shared_screen,
            "bad_request",
            "only two people at 五子棋 can share a screen",
        )?;

        // Last, so that a request that is refused gives up no table.
        let maker = self.connections.get(&connection).map(|it| it.address);
        self.make_room_to_sit(person)?;
        self.make_room_for(maker)?;

        let (listed, sitters) =
            (wanted.listed.unwrap_or(true) && !shared_screen, vec![None; chairs]);
        let setup = Setup {
            rules,
            cell_score,
            listed,
            shared_screen,
            sitters,
            dealt: Vec::new(),
            playing: false,
            result: None,
            time: None,
        };
        let mut desk = Desk::open(opened, setup, None)?;
        desk.maker = maker;
        desk.seat(wanted.chair, Some(person), None)?;
        let mut bots = wanted.bots.into_iter();
        for chair in (0..chairs).filter(|&chair| chair != wanted.chair) {
            match bots.next() {
                None if !shared_screen => break,
                bot => desk.seat(chair, bot.is_none().then_some(person), bot)?,
            }
        }
        self.desks.insert(id.into(), desk);
        self.lobby_has_changed = true;
        Ok(())
    }

    pub(super) fn join(&mut self, connection: u64, person: u32, id: &str) -> Handled {
        let no_table = || refusal("no_table", "there is no such table");
        let desk = self.desks.get(id).ok_or_else(no_table)?;
        // Players can always come back, with a few pages each.
        let is_seated = |person| desk.people().any(|it| it == person);
        let others = desk.viewers.iter().filter(|it| it.0 != connection);
        let has_room = match is_seated(person) {
            true => others.filter(|it| it.1 == person).count() < 8,
            false => others.count() < MAX_VIEWERS,
        };
        require(has_room, "server_full", "too many pages show this table")?;
        self.leave_page(connection);
        let desk = self.desks.get_mut(id).ok_or_else(no_table)?;
        desk.viewers.push((connection, person));
        self.connections.entry(connection).and_modify(|it| it.place = Place::Table(id.into()));
        desk.follow_viewers()?;
        desk.chairs_of(person).into_iter().try_for_each(|chair| desk.send_scene(chair))?;
        let Opened { info, rules, .. } = &*desk.opened;
        let mut games = self.catalog["games"].as_array().into_iter().flatten();
        let title = games.find(|game| game["name"] == info.game).map(|game| &game["title"]);
        let info = json!({
            "id": id, "game": info.game, "title": title, "rules": rules,
            "min_players": info.min_players, "shared_screen": desk.setup.shared_screen,
            "keep_seat": self.options.keep_seat,
        });
        let joined = json!({"t": "joined", "info": info, "chat": desk.chat.lines()});
        self.reply(connection, &joined);
        Ok(())
    }

    /// Sends each connection's person their own tables, latest first, then open ones, those with a free chair first.
    pub(super) fn post_listings(&mut self, readers: &[(u64, u32)]) {
        let mut own: HashMap<u32, Vec<_>> = readers.iter().map(|it| (it.1, Vec::new())).collect();
        let mut open = Vec::new();
        for entry @ (_, desk) in &self.desks {
            for person in desk.people() {
                own.entry(person).and_modify(|tables| tables.push(entry));
            }
            open.extend((desk.setup.listed && !desk.viewers.is_empty()).then_some(entry));
        }
        open.sort_by_key(|&(id, desk)| (desk.setup.sitters.iter().all(Option::is_some), id));
        let listing = |&(id, desk): &(&String, &Desk), mine: bool| {
            let (seats, game) = (names(&self.people, &desk.setup.sitters), &desk.opened.info.game);
            let playing = desk.setup.playing;
            let mut listing =
                json!({"id": id, "game": game, "playing": playing, "seats": seats, "mine": mine});
            if mine {
                listing["time"] = desk.setup.time.into();
            }
            listing.to_string()
        };
        let open: Vec<_> =
            open.iter().take(MAX_LISTED).map(|it| (it.0, listing(it, false))).collect();
        for (connection, person) in readers {
            let mut own = own[person].clone();
            own.sort_by_key(|it| (Reverse(it.1.setup.time), it.0));
            own.dedup_by_key(|it| it.0);
            let others = open.iter().filter(|it| own.iter().all(|own| own.0 != it.0));
            let tables =
                own.iter().map(|it| listing(it, true)).chain(others.map(|it| it.1.clone()));
            let tables = tables.collect::<Vec<_>>().join(",");
            let text = format!(r#"{{"t":"lobby","tables":[{tables}]}}"#);
            self.post.push(Letter { to: *connection, kind: Kind::Outline, text });
        }
    }
}
