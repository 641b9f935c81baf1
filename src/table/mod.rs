//! The one runtime that all games share: seats, spectators, clocks, autoplay, leaving and
//! settlement. A table takes one call at a time, and only posts what the frame should do.

mod books;
mod handover;
mod host;
mod house;
mod journal;
mod leaving;
mod next_deal;
mod outbox;
mod pace;
mod people;
mod play;
mod presence;
mod recording;
mod saving;
mod sink;
mod texts;

pub(crate) use host::{
    ClientKind, Delivery, Host, LogLevel, ScoreLine, Seating, Settlement, Sitter,
};
pub(crate) use house::House;
pub(crate) use next_deal::NextDeal;
pub(crate) use outbox::Spares;
pub(crate) use sink::Sink;

use crate::cards::Seed;
use crate::codec::{Notice, TableView, User};
use crate::game::Game;
use crate::panics::panic_cause;
use crate::round::{Books, Round, Ruleset};
use crate::wire::{STATUS_FREE, Seen};
use crate::{ChairSet, Error, Result, Status, Viewer};
use house::HouseShare;
use journal::Journal;
use outbox::{Kind, Post, Thinking};
use pace::Pace;
use people::{Audience, People};
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

/// The only timer that a table uses. Every frame lets a game have this id.
pub(crate) const TIMER_ID: u32 = 1;

/// What the tables of a room have in common beside their ruleset.
#[derive(Default)]
pub(crate) struct Shared {
    pub(crate) house: House,
    /// The name and version of the module that opened the room, if one did.
    pub(crate) module_name: OnceLock<String>,
    spares: Arc<Spares>,
}

/// One thing that happens to a table.
pub(crate) enum Call<'a> {
    Start(Result<&'a Seating>),
    Reset,
    Dismiss,
    Leave(User),
    FrameMessage { user: User, sub: u16, data: &'a [u8] },
    Scene { user: User, secret: bool },
    SitDown(User),
    StandUp(User),
    Connection { user: User, offline: bool },
    Timer { id: u32, generation: u32 },
    Thought(Thinking),
    BotFailed(Thinking, Error),
    Revenue(Option<i64>),
    ChooseSeed(Seed),
    TakeOver(&'a [u8]),
    Restore(&'a [u8]),
}

/// Enough of a table to tell whether its seats have changed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Roster {
    chairs: usize,
    active: ChairSet,
    changes: u32,
    round_id: [u8; 16],
}

/// A table of any game.
pub(crate) trait AnyTable: Send {
    /// Runs one step. A panic or a fault in it voids the round, and goes no further.
    fn step(&mut self, call: Call<'_>, now_ms: u64, post: &mut Post<'_>) -> Result<()>;
    /// The same, for a player's packet.
    fn message(
        &mut self,
        user: User,
        sub: u16,
        data: &[u8],
        now_ms: u64,
        post: &mut Post<'_>,
    ) -> Result<()>;
    fn spares(&self) -> Arc<Spares>;
    fn roster(&self) -> Roster;
    fn hand_over(&self) -> Result<String>;
    fn save(&self, now_ms: u64) -> Result<String>;
}

pub(crate) struct Table<G: Game> {
    room: Arc<Ruleset<G>>,
    shared: Arc<Shared>,
    /// The room of a round that was restored from an older save, and ends as it began.
    saved_room: Option<Arc<Ruleset<G>>>,
    pub(crate) view: TableView,
    people: People,
    /// The round in play, or else the last one, unless that was void.
    pub(crate) round: Option<Round<G>>,
    pub(crate) carry: G::Carry,
    pub(crate) next_deal: Option<NextDeal>,
    pub(crate) journal: Journal<G>,
    books: Books,
    house_share: HouseShare,
    pace: Pace,
    game_status: u8,
}

impl<G: Game> Table<G> {
    pub(crate) fn new(room: Arc<Ruleset<G>>, shared: Arc<Shared>) -> Self {
        Self {
            view: TableView::new(room.profile.chairs, room.terms.cell_score),
            room,
            shared,
            saved_room: None,
            people: People::default(),
            round: None,
            carry: G::Carry::default(),
            // If this fails, the start tries again and reports the cause.
            next_deal: NextDeal::draw().ok(),
            journal: Journal::new(),
            books: Books::default(),
            house_share: HouseShare::default(),
            pace: Pace::default(),
            game_status: STATUS_FREE,
        }
    }

    pub(crate) fn viewer(&self, user: User) -> Viewer {
        self.people.viewer(user)
    }

    pub(crate) fn stranded(&self) -> ChairSet {
        self.pace.stranded
    }

    pub(crate) fn round_ms(&self) -> u32 {
        self.pace.round_ms()
    }

    /// The room whose rules and terms the round in play, or else the last one, began under.
    fn rounds_room(&self) -> &Ruleset<G> {
        self.saved_room.as_ref().unwrap_or(&self.room)
    }

    fn dispatch(&mut self, call: Call<'_>, now_ms: u64, post: &mut Post<'_>) -> Result<()> {
        match call {
            Call::Start(seating) => self.start(seating, post),
            Call::Reset if self.view.playing => Err(Error::ignored("a round is in play")),
            Call::Reset => Ok(()),
            Call::Dismiss => self.dismiss(post),
            Call::Leave(user) => self.leave(user, post),
            Call::FrameMessage { user, sub, data } => self.on_frame_message(user, sub, data, post),
            Call::Scene { user, secret } => self.send_scene(user, secret, post),
            Call::SitDown(user) => self.sit_down(user, post),
            Call::StandUp(user) => self.stand_up(user, post),
            Call::Connection { user, offline } => self.set_connection(user, offline, post),
            Call::Timer { id, generation } => self.on_timer(id, generation, post),
            Call::Thought(thinking) => self.on_thought(thinking, post),
            Call::BotFailed(thinking, cause) => self.on_bot_failure(&thinking, cause, post),
            Call::Revenue(answer) => self.take_revenue(answer, post),
            Call::ChooseSeed(seed) => self.choose_seed(seed, post),
            Call::TakeOver(text) => self.take_over(text, post),
            Call::Restore(text) => self.restore(text, now_ms, post),
        }
    }

    #[inline]
    fn seen(&self, viewer: Viewer) -> Seen<'_, G> {
        Seen {
            rules: &self.room.rules,
            table: &self.view,
            carry: &self.carry,
            viewer,
            round_ms: self.pace.round_ms(),
            game: self.round.as_ref().map(Round::shown),
        }
    }

    /// Changes the table's view, and tells everyone.
    fn announce(&mut self, notice: &Notice, post: &mut Post<'_>) {
        self.view.apply(notice);
        self.broadcast(notice, post);
    }

    #[inline]
    fn broadcast(&self, notice: &Notice, post: &mut Post<'_>) {
        let seen = self.seen(Viewer::Public);
        self.people
            .send(Audience::All, post, |out| self.room.wire.write_notice(notice, &seen, out));
    }

    #[inline]
    fn set_game_status(&mut self, game_status: u8, post: &mut Post<'_>) {
        if std::mem::replace(&mut self.game_status, game_status) != game_status {
            post.push(Kind::GameStatus(game_status));
        }
    }

    fn log(&self, level: LogLevel, text: fmt::Arguments<'_>, post: &mut Post<'_>) {
        let round_id = u128::from_be_bytes(self.view.round_id);
        post.push_text(Kind::Log(level), format_args!("{} round {round_id:032x}: {text}", G::NAME));
    }

    #[inline]
    fn guarded(
        &mut self,
        now_ms: u64,
        post: &mut Post<'_>,
        step: impl FnOnce(&mut Self, &mut Post<'_>) -> Result<()>,
    ) -> Result<()> {
        let stepped_back_ms = self.pace.set_clock(now_ms);
        let stepped = catch_unwind(AssertUnwindSafe(|| step(self, post)))
            .unwrap_or_else(|panic| Err(panic_cause(&*panic)));
        if let Err(cause) = &stepped
            && cause.status() == Status::Fault
        {
            self.void(cause, post);
        }
        self.keep_time(stepped_back_ms, post);
        stepped
    }
}

impl<G: Game> AnyTable for Table<G> {
    fn step(&mut self, call: Call<'_>, now_ms: u64, post: &mut Post<'_>) -> Result<()> {
        self.guarded(now_ms, post, |table, post| table.dispatch(call, now_ms, post))
    }

    fn message(
        &mut self,
        user: User,
        sub: u16,
        data: &[u8],
        now_ms: u64,
        post: &mut Post<'_>,
    ) -> Result<()> {
        self.guarded(now_ms, post, |table, post| table.on_message(user, sub, data, post))
    }

    fn spares(&self) -> Arc<Spares> {
        Arc::clone(&self.shared.spares)
    }

    fn hand_over(&self) -> Result<String> {
        self.handover()
    }

    fn save(&self, now_ms: u64) -> Result<String> {
        self.saved(now_ms)
    }

    fn roster(&self) -> Roster {
        Roster {
            chairs: self.room.profile.chairs,
            active: self.view.active(),
            changes: self.people.changes,
            round_id: self.view.round_id,
        }
    }
}
