//! The one runtime that all games share. A [`Sink`] takes the frame's calls one at a time, and
//! delivers what they post to its outbox. A [`Table`] routes each through its parts, which know
//! nothing of each other:
//!
//! | Part | Keeps |
//! |---|---|
//! | `people` | Who sits and watches, and whose hand each may see |
//! | `board` | What everyone knows of the table |
//! | `clock` | The deadline, the time of the bots' move, and the timer |
//! | `steering` | The seats that the server plays, and the clients that are out of step |
//! | `turns` | The name of each seat's turn, for clients that ask |
//! | `bots` | The search that is under way, at the pace of its `beats` |
//! | `deals` | The next round's seed and entropy |
//! | `play` | The round, its journal and the carry |
//! | `Books`, `house` | The round's scores, and the house's total |
//!
//! The `router` takes each call, and plays the round's inputs. It lends the table for one step to
//! the `usher` for people's comings and goings, the `deputy` for the server's own moves, and the
//! `cashier` for scores. All of them speak through the `herald`.

mod beats;
mod board;
mod bots;
mod cashier;
mod clock;
mod deals;
mod deputy;
mod herald;
mod host;
mod house;
mod journal;
mod outbox;
mod people;
mod play;
mod router;
mod saved;
mod sink;
mod steering;
mod texts;
mod turns;
mod usher;

pub(crate) use deals::Deals;
pub(crate) use host::{ClientKind, Delivery, Host, LogLevel, ScoreLine, Settlement, Sitter};
pub(crate) use house::House;
pub(crate) use sink::Sink;
pub use texts::table_line_in;

use crate::cards::Seed;
use crate::client::Watch;
use crate::codec::{TableView, User};
use crate::game::wire::{Source, Viewed};
use crate::game::{Game, RulesOf, Terms};
use crate::round::{Books, Round, Ruleset};
use crate::status::{InPlay, Meter};
use crate::{ChairSet, Error, Result};
use board::Board;
use bots::{Bots, Thought};
use clock::Clock;
use herald::Herald;
use host::Seating;
use house::HouseShare;
use outbox::{Outbox, Post};
use people::People;
use play::Play;
use std::sync::{Arc, OnceLock};
use steering::Steering;
use turns::Turns;

/// The only timer that a table uses. Every frame lets a game have this id.
pub(crate) const TIMER_ID: u32 = 1;

/// What a table's parts and its outbox may take. The rest of 8 KiB is for its handle, its last
/// settlement, a few spectators and the allocator.
const TABLE_BYTES: usize = 7200;

/// What the tables of a room have in common, whatever their rulesets.
#[derive(Default)]
pub(crate) struct Shared {
    pub(crate) house: House,
    pub(crate) robots: Arc<Watch>,
    /// The name and version of the module that opened the room, if one did.
    pub(crate) module_name: OnceLock<String>,
    /// Set by that module too, since rooms that are opened from the same files share one.
    pub(crate) meter: OnceLock<Arc<Meter>>,
}

impl Shared {
    pub(crate) fn meter(&self) -> &Arc<Meter> {
        self.meter.get_or_init(Arc::default)
    }

    fn module_name(&self) -> &str {
        self.module_name.get().map_or("", String::as_str)
    }
}

/// One thing that happens to a table. It only borrows, so that passing it on costs nothing.
#[derive(Clone, Copy)]
pub(crate) enum Call<'a> {
    Message { user: User, sub: u16, data: &'a [u8] },
    Start(std::result::Result<&'a Seating, &'a Error>),
    Reset,
    Dismiss,
    Leave(User),
    FrameMessage { user: User, sub: u16, data: &'a [u8] },
    Scene { user: User, secret: bool },
    SitDown(User),
    StandUp(User),
    Connection { user: User, offline: bool },
    Timer { id: u32, generation: u32 },
    Thought(&'a Thought),
    Revenue(Option<i64>),
    ChooseSeed(&'a Seed),
    TakeOver(&'a [u8]),
    Restore(&'a [u8]),
}

impl Call<'_> {
    /// The person whom it is about, unless it is a message.
    fn user(&self) -> Option<User> {
        match *self {
            Self::FrameMessage { user, .. }
            | Self::Scene { user, .. }
            | Self::Connection { user, .. }
            | Self::Leave(user)
            | Self::SitDown(user)
            | Self::StandUp(user) => Some(user),
            _ => None,
        }
    }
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
    fn step(&mut self, call: &Call<'_>, now_ms: u64, post: &mut Post) -> Result<()>;
    fn roster(&self) -> Roster;
    fn hand_over(&self) -> Result<String>;
    fn save(&self, now_ms: u64) -> Result<String>;
}

pub(crate) struct Table<G: Game> {
    /// What its next round is played under.
    ruleset: Arc<Ruleset<G>>,
    shared: Arc<Shared>,
    people: People,
    board: Board,
    clock: Clock,
    steering: Steering,
    turns: Turns,
    bots: Bots,
    pub(crate) deals: Deals,
    pub(crate) play: Play<G>,
    books: Books,
    house_share: HouseShare,
    in_play: Option<InPlay>,
}

impl<G: Game> Table<G> {
    pub(crate) fn new(ruleset: Arc<Ruleset<G>>, shared: Arc<Shared>) -> Self {
        let board = Board::new(TableView::new(ruleset.profile.chairs, ruleset.terms.cell_score));
        let outbox_bytes = Outbox::usual_bytes(ruleset.profile.chairs);
        let taken = size_of::<Self>() + Round::<G>::USUAL_BYTES + outbox_bytes;
        // The journal gets what is left.
        let journal_bytes = TABLE_BYTES.saturating_sub(taken).clamp(512, 2048);
        let play = Play::new(Arc::clone(&ruleset), journal_bytes);
        let (people, clock, steering, bots, mut deals, books, house_share) = Default::default();
        Deals::draw(&mut deals);
        Self {
            ruleset,
            shared,
            people,
            board,
            clock,
            steering,
            turns: Turns::default(),
            bots,
            deals,
            play,
            books,
            house_share,
            in_play: None,
        }
    }

    pub(crate) fn view(&self) -> &TableView {
        &self.board
    }

    /// The chairs whose clock is running. In a hidden turn the board names none of them.
    pub(crate) fn awaited(&self) -> ChairSet {
        let in_secret = self.play.awaited_in_secret().filter(|_| self.board.playing);
        in_secret.unwrap_or(self.board.awaited)
    }

    pub(crate) fn stranded(&self) -> ChairSet {
        self.steering.stranded()
    }

    pub(crate) fn herald(&self) -> Herald<'_, G> {
        let Self { ruleset, board, people, play, .. } = self;
        Herald { ruleset, view: board, people, play, source: self }
    }
}

impl<G: Game> Source<G::View, G::Rules, G::Carry> for Table<G> {
    fn rules(&self) -> &RulesOf<G> {
        &self.ruleset.rules
    }

    fn terms(&self) -> &Terms {
        &self.ruleset.terms
    }

    fn table(&self) -> &TableView {
        &self.board
    }

    fn carry(&self) -> &G::Carry {
        self.play.carry()
    }

    fn round_ms(&self) -> u32 {
        self.clock.round_ms()
    }

    fn is_played_out(&self) -> bool {
        self.play.last_round().is_some_and(|round| round.is_played_out())
    }

    fn game(&self) -> Option<&dyn Viewed<G::View>> {
        self.play.last_round().map(|round| round.shown() as _)
    }
}

impl<G: Game> AnyTable for Table<G> {
    fn step(&mut self, call: &Call<'_>, now_ms: u64, post: &mut Post) -> Result<()> {
        let Call::Message { user, sub, data } = *call else {
            return self.take(*call, now_ms, post);
        };
        self.guard(
            now_ms,
            post,
            #[inline(always)]
            |table, post| table.on_message(user, sub, data, post),
        )
    }

    fn roster(&self) -> Roster {
        Roster {
            chairs: self.ruleset.profile.chairs,
            active: self.board.active(),
            changes: self.people.changes(),
            round_id: self.board.round_id,
        }
    }

    fn hand_over(&self) -> Result<String> {
        saved::hand_over(self)
    }

    fn save(&self, now_ms: u64) -> Result<String> {
        saved::save(self, now_ms)
    }
}
