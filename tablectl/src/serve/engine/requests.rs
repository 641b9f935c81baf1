//! What each request does.

use super::books::STARTING_BALANCE;
use super::{Engine, Person, Place, random_hex, token_hash};
use crate::module::Level;
use crate::serve::addresses::Address;
use crate::serve::protocol::{
    Handled, Heading, Request, checked_chat, checked_name, refusal, require,
};
use anyhow::Result;
use serde_json::{Value, json};

impl Engine {
    /// A refusal goes to the client. An error is the server's own.
    pub(super) fn answer(
        &mut self,
        connection: u64,
        heading: &Heading,
        request: Handled<Request>,
    ) -> Result<()> {
        let Some((person, address)) =
            self.connections.get(&connection).map(|it| (it.person, it.address))
        else {
            return Ok(());
        };
        let handled = match (request, person) {
            (Err(refusal), _) => Err(refusal),
            (Ok(Request::Hello { token, name }), None) => {
                self.greet(connection, address, token, name.as_deref())?
            }
            (Ok(Request::Hello { .. }), Some(_)) | (_, None) => {
                Err(refusal("bad_request", "hello must come first, and once"))
            }
            (Ok(request), Some(person)) => self.handle(connection, person, heading, request)?,
        };
        if let Err(refusal) = handled {
            self.reply(connection, &refusal.reply(heading));
        }
        Ok(())
    }

    pub(super) fn me(&self, id: u32) -> Value {
        json!(
            self.people
                .get(&id)
                .map(|it| json!({"user": id, "name": it.name, "balance": it.balance}))
        )
    }

    fn greet(
        &mut self,
        connection: u64,
        address: Address,
        token: Option<String>,
        name: Option<&str>,
    ) -> Result<Handled> {
        let known =
            token.as_deref().map(|token| self.store.person_with(&token_hash(token))).transpose()?;
        let (id, token) = match (known.flatten().zip(token), name.map(checked_name)) {
            (Some(known), _) => known,
            (None, None) => return Ok(Err(refusal("need_name", "a new person needs a name"))),
            (None, Some(Err(refusal))) => return Ok(Err(refusal)),
            _ if self.people.len() >= self.options.max_people => {
                return Ok(Err(refusal("server_full", "the server takes no more people")));
            }
            _ if !self.newcomers.admits(address) => {
                let cause = format!(
                    "an address may make {} new people a day",
                    self.options.max_per_address
                );
                return Ok(Err(refusal("address_full", cause)));
            }
            (None, Some(Ok(name))) => {
                let (token, person) =
                    (random_hex::<32>()?, Person { name, balance: STARTING_BALANCE });
                let id = self.store.add_person(&token_hash(&token), &person)?;
                self.people.insert(id, person);
                self.newcomers.add(id);
                (id, token)
            }
        };
        self.connections.entry(connection).and_modify(|it| it.person = Some(id));
        self.reply(connection, &json!({"t": "welcome", "token": token, "me": self.me(id)}));
        Ok(Ok(()))
    }

    fn handle(
        &mut self,
        connection: u64,
        person: u32,
        heading: &Heading,
        request: Request,
    ) -> Result<Handled> {
        let is_step =
            !matches!(request, Request::Hint | Request::Ask { .. } | Request::Chat { .. });
        let handled = match request {
            Request::Ping => {
                self.reply(connection, &json!({"t": "pong"}));
                return Ok(Ok(()));
            }
            Request::Rename { name } => match checked_name(&name) {
                Ok(name) => self.rename(connection, person, name).map(Ok)?,
                Err(refusal) => Err(refusal),
            },
            Request::Lobby => {
                self.leave_page(connection);
                self.connections.entry(connection).and_modify(|it| it.place = Place::Lobby);
                self.post_listings(&[(connection, person)]);
                Ok(())
            }
            Request::Create(wanted) => {
                if self.desks.len() >= self.options.max_tables {
                    self.close_tables()?;
                }
                let id = random_hex::<8>()?;
                self.create(&id, connection, person, wanted)
                    .and_then(|()| self.join(connection, person, &id))
            }
            Request::Join { table } => self.join(connection, person, &table),
            Request::Discard { table } => match self.discard(person, &table) {
                // Those who stay may all be ready.
                Ok(()) => self.after_step(&table).map(Ok)?,
                refused => refused,
            },
            request => self.at_table(connection, person, heading, request),
        };
        // Even after a refusal: a move that the game failed on has voided the round.
        if let Some(id) = self.table_of(connection).filter(|_| is_step) {
            self.after_step(&id)?;
        }
        Ok(handled)
    }

    fn rename(&mut self, connection: u64, id: u32, name: String) -> Result<()> {
        if let Some(person) = self.people.get_mut(&id) {
            person.name = name;
            self.store.update_person(id, person)?;
        }
        self.reply(connection, &json!({"t": "me", "me": self.me(id)}));
        Ok(())
    }

    fn table_of(&self, connection: u64) -> Option<String> {
        match &self.connections.get(&connection)?.place {
            Place::Table(id) => Some(id.clone()),
            _ => None,
        }
    }

    fn at_table(
        &mut self,
        connection: u64,
        person: u32,
        heading: &Heading,
        request: Request,
    ) -> Handled {
        let shown = self.table_of(connection).and_then(|id| self.desks.get(&id));
        let is_newcomer = shown.is_some_and(|desk| desk.chairs_of(person).is_empty());
        if is_newcomer && matches!(request, Request::Sit { .. }) {
            self.make_room_to_sit(person)?;
        }
        self.lobby_has_changed |=
            matches!(request, Request::Sit { .. } | Request::Stand { .. } | Request::Bot { .. });
        let desk = self.table_of(connection).and_then(|id| self.desks.get_mut(&id));
        let desk = desk.ok_or_else(|| refusal("no_table", "this page shows no table"))?;
        desk.read_clock();
        let own = desk.chair_of(person);
        let seated = || own.ok_or_else(|| refusal("not_seated", "that needs a seat"));
        let between_rounds = require(!desk.setup.playing, "in_round", "a round is in play");
        let is_free = |chair| {
            require(
                matches!(desk.setup.sitters.get(chair), Some(None)),
                "seat_taken",
                "that chair is not free",
            )
        };
        let answer = match request {
            Request::Sit { chair } => {
                is_free(chair).and(between_rounds)?;
                own.map_or(Ok(()), |old| desk.unseat(old))?;
                let mut chairs = match desk.setup.shared_screen {
                    true => 0..desk.setup.sitters.len(),
                    false => chair..chair + 1,
                };
                let sat = chairs.try_for_each(|chair| desk.seat(chair, Some(person), None));
                return Ok(sat.and(desk.follow_viewers())?);
            }
            Request::Stand { between_rounds: only_between } => {
                seated().and(if only_between { between_rounds } else { Ok(()) })?;
                return Ok(desk
                    .chairs_of(person)
                    .into_iter()
                    .try_for_each(|chair| desk.unseat(chair))?);
            }
            Request::Ready { on } => {
                seated().and(between_rounds)?;
                let own =
                    desk.setup.sitters.iter_mut().flatten().filter(|it| it.person == Some(person));
                own.for_each(|sitter| sitter.ready = on);
                return Ok(());
            }
            Request::Bot { chair, level } => {
                seated().and(between_rounds)?;
                match desk.sitter(chair).and_then(|sitter| sitter.bot) {
                    Some(_) => desk.unseat(chair)?,
                    None => is_free(chair)?,
                }
                return Ok(level.map_or(Ok(()), |_| desk.seat(chair, None, level))?);
            }
            Request::Move { r#move, chair, turn } => {
                let chair = chair.map_or_else(seated, Ok)?;
                require(
                    desk.chairs_of(person).contains(&chair),
                    "not_seated",
                    "that needs a seat",
                )?;
                return Ok(desk.play(chair, &r#move, turn)?);
            }
            Request::Chat { text } => {
                let name = self.people.get(&person).map(|it| &it.name);
                let line = json!({"user": person, "name": name, "chair": own, "text": checked_chat(&text)?});
                require(desk.chat.admits(own), "too_fast", "chat is limited to a line a second")?;
                desk.chat.say(line, &desk.viewers, &mut self.post);
                return Ok(());
            }
            // `normal` answers in one slice, so a hint holds nobody up.
            Request::Hint => {
                let hinted = desk.sink.host().outlooks[seated()?].client.bot_move(Level::Normal)?;
                serde_json::from_slice(&hinted.data)
            }
            Request::Ask { mut question } => {
                require(
                    !question.keys().any(|key| key.trim().eq_ignore_ascii_case("level")),
                    "bad_request",
                    "a question may not ask for a bot's move",
                )?;
                question.insert("game".into(), desk.opened.info.game.clone().into());
                question.insert("rules".into(), desk.opened.rules.clone());
                let judge = self.module.judge().map_err(|cause| refusal("refused", cause))?;
                serde_json::from_str::<Value>(
                    &judge.ask(Value::from(question).to_string().as_bytes())?,
                )
            }
            _ => return Err(refusal("bad_request", "that is no request to a table")),
        };
        let answer = answer.map_err(|cause| refusal("refused", cause))?;
        self.reply(connection, &json!({"t": "answer", "id": heading.id, "answer": answer}));
        Ok(())
    }
}
