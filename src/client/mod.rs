//! One person's side of a table: bytes in; their view, legal moves and the bot's move out.

#[cfg(all(test, feature = "gomoku"))]
mod tests;
mod watch;

pub(crate) use watch::Watch;

use crate::codec::{MAX_MESSAGE_BYTES, MAX_REQUEST_BYTES, TableView, User, check_length};
use crate::game::wire::{Label, Packets, Request, Scene, Way};
use crate::game::{ActionOf, Bot, Game, Level, View};
use crate::panics::panic_cause;
use crate::round::{AnySearch, Ruleset, ViewSearch, robot_seconds};
use crate::status::Meter;
use crate::wire::read_json_request;
use crate::{Error, Result};

use serde_json::{Value, json};
use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};
use watch::Watched;

/// A robot leaves people this long to read the scores before it gets ready.
const READING_SCORES_MS: u32 = 2000;

/// What a frame's robot should do next.
pub(crate) enum RobotStep {
    Wait,
    Move { delay_seconds: u32 },
    Ready { delay_seconds: u32 },
    Rest { delay_seconds: u32 },
}

/// A request as a client sends it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Encoded {
    /// The sub-command.
    pub sub: u16,
    /// The payload.
    pub data: Vec<u8>,
}

/// Rebuilds one person's view from the bytes that they are sent. It has no other source.
pub struct Client<G: Game> {
    ruleset: Arc<Ruleset<G>>,
    user: User,
    scene: Scene<G::View>,
    /// Listed on demand, and kept until the next message so that indexes hold.
    moves: Option<Vec<ActionOf<G>>>,
    /// Its secret also lasts until the next message, so that asking twice gives one answer.
    bot: OnceLock<Bot>,
    /// Set if a room made it.
    watched: Option<Watched>,
    /// That room's.
    meter: Option<Arc<Meter>>,
}

impl<G: Game> Client<G> {
    /// A client that has been sent nothing yet.
    pub fn new(ruleset: Arc<Ruleset<G>>, user: User) -> Result<Self> {
        user.check_chair(ruleset.profile.chairs)?;
        let table = TableView::new(ruleset.profile.chairs, ruleset.terms.cell_score);
        Ok(Self {
            ruleset,
            user,
            scene: Scene { table, round: None },
            moves: None,
            bot: OnceLock::new(),
            watched: None,
            meter: None,
        })
    }

    pub(crate) fn watched_by(self, watch: &Arc<Watch>) -> Self {
        Self { watched: Some(watch.follow(self.user)), ..self }
    }

    pub(crate) fn metered_by(self, meter: &Arc<Meter>) -> Self {
        Self { meter: Some(Arc::clone(meter)), ..self }
    }

    /// A private room's own points cost the platform nothing.
    fn must_rest(&self) -> bool {
        let Ruleset { rules, terms, .. } = &*self.ruleset;
        let meter = self.meter.as_ref().filter(|_| !terms.has_private_points());
        meter.is_some_and(|it| it.do_robots_rest(rules.table.robot_loss_limit))
    }

    /// Reads a host's packet, and tells the room how that went.
    fn take_in(&mut self, way: Way, number: u16, data: &[u8]) -> Result<()> {
        let read = caught(|| match way {
            Way::Scene => self.read_scene(number as u8, data),
            _ => self.read_message(number, data),
        });
        match (&self.watched, &read) {
            (None, _) => {}
            (Some(it), Ok(())) => it.note_read(way == Way::Scene),
            (Some(it), Err(cause)) => it.note_unread(&format!("{} {number}", way.noun()), cause),
        }
        read
    }

    /// The [`due_view`](Self::due_view), for a host that asks.
    fn tell_due(&self, is_robot: bool) -> Option<&G::View> {
        let view = self.due_view();
        self.watched.as_ref().inspect(|it| it.note_due(view.is_some(), is_robot));
        view
    }

    /// All that this client knows.
    pub fn scene(&self) -> &Scene<G::View> {
        &self.scene
    }

    /// Takes in a scene. After an error the client is unchanged.
    pub fn read_scene(&mut self, game_status: u8, data: &[u8]) -> Result<()> {
        self.update(data, |ruleset, me, scene| {
            ruleset.wire.sides.read_scene(&ruleset.rules, me, game_status, data, scene)
        })
    }

    /// Takes in a game message. After an error the client is unchanged.
    pub fn read_message(&mut self, sub: u16, data: &[u8]) -> Result<()> {
        self.update(data, |ruleset, me, scene| {
            ruleset.wire.sides.read_message(&ruleset.rules, me, sub, data, scene)
        })
    }

    fn update(
        &mut self,
        data: &[u8],
        read: impl FnOnce(&Ruleset<G>, User, &mut Scene<G::View>) -> Result<()>,
    ) -> Result<()> {
        check_length(data, MAX_MESSAGE_BYTES)?;
        let mut scene = self.scene.clone();
        read(&self.ruleset, self.user, &mut scene)?;
        if !scene.round.as_ref().is_none_or(View::is_usable) {
            return Err(Error::malformed("no round could look as this packet says"));
        }
        (self.scene, self.moves, self.bot) = (scene, None, OnceLock::new());
        Ok(())
    }

    /// The view, if this person is a player in a round in play.
    pub fn playing_view(&self) -> Option<&G::View> {
        let plays = !self.user.lookon && self.scene.table.active().contains(self.user.chair);
        self.scene.round.as_ref().filter(|_| plays)
    }

    /// The view, if the table waits for a move or an answer from this person.
    pub fn due_view(&self) -> Option<&G::View> {
        self.playing_view().filter(|view| view.is_due())
    }

    /// The moves open to this person.
    pub fn legal_moves(&mut self) -> &[ActionOf<G>] {
        let moves = self.moves.take().unwrap_or_else(|| {
            let mut moves = Vec::new();
            self.playing_view().inspect(|view| view.legal_moves(&mut moves));
            moves
        });
        self.moves.insert(moves)
    }

    /// Encodes a request for the room's wire.
    pub fn encode(&self, request: &Request<ActionOf<G>>) -> Result<Encoded> {
        let (robot, mut written) = (&self.ruleset.wire.sides, Ok(()));
        let mut packets =
            Packets::collect(|out| written = robot.write_request(self.user.chair, request, out));
        match written.map(|()| packets.pop())? {
            Some((Label::Message(sub), data)) => Ok(Encoded { sub, data }),
            _ => Err(Error::fault("the wire wrote no packet for a request")),
        }
    }

    fn legal_move(&mut self, index: usize) -> Result<ActionOf<G>> {
        let moves = self.legal_moves();
        moves.get(index).cloned().ok_or_else(|| {
            Error::argument(format!("there is no move {index}; {} are open", moves.len()))
        })
    }
}

/// A client of any game.
pub(crate) trait AnyClient: Send {
    fn on_scene(&mut self, game_status: u8, data: &[u8]) -> Result<()>;
    fn on_message(&mut self, sub: u16, data: &[u8]) -> Result<()>;
    fn view_json(&self) -> Value;
    fn is_due(&self) -> bool;
    fn robot_step(&self) -> RobotStep;
    fn count_moves(&mut self) -> usize;
    fn encode_move(&mut self, index: usize) -> Result<Encoded>;
    fn describe_move(&mut self, index: usize) -> Result<Value>;
    fn encode_json(&self, json: &[u8]) -> Result<Encoded>;
    fn start_search(&self, level: Option<Level>) -> Result<Box<dyn AnySearch>>;
    fn search_move(&self, search: &dyn AnySearch) -> Result<Encoded>;
}

impl<G: Game> AnyClient for Client<G> {
    fn on_scene(&mut self, game_status: u8, data: &[u8]) -> Result<()> {
        self.take_in(Way::Scene, game_status.into(), data)
    }

    fn on_message(&mut self, sub: u16, data: &[u8]) -> Result<()> {
        self.take_in(Way::Message, sub, data)
    }

    fn view_json(&self) -> Value {
        json!(self.scene)
    }

    fn is_due(&self) -> bool {
        self.tell_due(false).is_some()
    }

    fn robot_step(&self) -> RobotStep {
        let delay_ms = self.ruleset.rules.table.bot_delay_ms;
        match self.tell_due(true) {
            Some(view) => RobotStep::Move {
                delay_seconds: robot_seconds(delay_ms.max(self.ruleset.wire.client.pause_ms(view))),
            },
            None if self.scene.table.playing || self.user.lookon => RobotStep::Wait,
            None => {
                let delay_seconds = robot_seconds(delay_ms + READING_SCORES_MS);
                match self.must_rest() {
                    true => RobotStep::Rest { delay_seconds },
                    false => RobotStep::Ready { delay_seconds },
                }
            }
        }
    }

    fn count_moves(&mut self) -> usize {
        self.legal_moves().len()
    }

    fn encode_move(&mut self, index: usize) -> Result<Encoded> {
        let action = self.legal_move(index)?;
        self.encode(&Request::Move(action))
    }

    fn describe_move(&mut self, index: usize) -> Result<Value> {
        Ok(json!(self.legal_move(index)?))
    }

    fn encode_json(&self, json: &[u8]) -> Result<Encoded> {
        check_length(json, MAX_REQUEST_BYTES)?;
        self.encode(&read_json_request(json)?)
    }

    fn start_search(&self, level: Option<Level>) -> Result<Box<dyn AnySearch>> {
        // Only a robot plays at the room's level; a person may ask for a hint at any.
        let view = self.tell_due(level.is_none());
        let view = view.ok_or_else(|| Error::state("no move is due from this client"))?;
        let usual = self.ruleset.rules.table.robot_level;
        let mut bot = *self.bot.get_or_init(|| Bot::robot(usual, &self.ruleset.terms));
        bot.level = level.unwrap_or(usual);
        Ok(Box::new(ViewSearch::new(view.clone(), bot)))
    }

    fn search_move(&self, search: &dyn AnySearch) -> Result<Encoded> {
        let search = (search as &dyn Any)
            .downcast_ref::<ViewSearch<G::View>>()
            .ok_or_else(|| Error::argument("the search belongs to another game"))?;
        let action = search.move_for(self.due_view())?;
        let encoded = caught(|| self.encode(&Request::Move(action)));
        self.watched.as_ref().inspect(|it| it.note_move(encoded.as_ref().err()));
        encoded
    }
}

/// Runs a wire's code, whose panic is one more cause to log.
fn caught<T>(body: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| Err(panic_cause(&*panic)))
}
