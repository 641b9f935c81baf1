//! What a game implements. [`Game`] is the server's half and knows every card; [`View`] is
//! one seat's half and knows only what that seat may. Neither knows of C, clocks or frames.
//!
//! The table calls [`Game::profile`] when a room opens. For each round it calls [`Game::new`] and
//! [`Game::deal`], then [`Game::play`] or [`Game::leave`] for each input until one of them calls
//! [`Step::finish`], and last [`Game::carry`]. A panic in any of them voids that round alone.

mod amendment;
mod dealer;
mod debts;
mod judge;
mod outcome;
mod rules;
mod search;
mod setup;
mod step;
pub mod wire;

pub use amendment::{Amended, Amendment};
pub(crate) use dealer::{Dealer, Draw};
pub use debts::Debts;
pub use judge::{Answer, Objection, Question};
pub use outcome::{Fine, Outcome};
pub use rules::{Language, Rules, RulesOf, TableRules};
pub use search::{Bot, Level, Search};
pub use setup::{
    Ledger, MAX_CELL_SCORE, MAX_SCORE, PrivateRoom, Profile, RoomKind, RuleBytes, Setup, Terms,
    hinted_amounts,
};
pub use step::Step;
pub(crate) use step::{Hearers, StepEnd, Told};

use crate::cards::CardFaces;
use crate::codec::{Ending, Messages, Packed, SeatScore};
use crate::{Chair, ChairSet, Result, Viewer};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::fmt::Debug;
use wire::WireOf;

/// What a player of `G` sends.
pub type ActionOf<G> = <<G as Game>::View as View>::Action;
/// What the players of `G` are told.
pub type EventOf<G> = <<G as Game>::View as View>::Event;

/// For [`View::apply`]: refuses an event that cannot follow a view in this phase.
pub fn check_follows(can_follow: bool, event: &impl Messages, phase: impl Debug) -> Result<()> {
    if can_follow {
        return Ok(());
    }
    let name = event.info().name;
    Err(crate::Error::malformed(format!("this {name} does not fit the round ({phase:?})")))
}

/// One round of a game, from before the deal to its outcome.
///
/// A round must be a pure function of its rules, carry, setup, deals and moves.
pub trait Game: Clone + Send + Sized + 'static {
    /// The value of `"game"` in a rules file.
    const NAME: &'static str;
    /// The name that players know, which a rules file may use too.
    const TITLE: &'static str;
    /// The JSON Schema of its rules files, from which editors and the browser table build a form.
    /// The `schema` feature has the function that makes it.
    const RULES_SCHEMA: Option<&'static str> = None;
    /// What the bytes of its deck stand for.
    const CARD_FACES: CardFaces = CardFaces::Cards;
    /// Wires beside `native` and `json`, for clients that exist already.
    const STOCK_WIRES: &'static [WireOf<Self>] = &[];
    /// A JSON object of the keys that were added to [`Rules`](Self::Rules) after rounds had been
    /// recorded, each with the value that plays as before. A record or a save that lacks the key
    /// is played under that value, whatever the key's default is.
    const ADDED_RULES: &'static str = "{}";

    /// The game's own keys of the rules file: a flat struct with a default for each.
    type Rules: Clone + Default + Serialize + DeserializeOwned + Send + Sync + 'static;
    /// What one round hands to the next, such as the bank. It is public knowledge.
    type Carry: Clone + Default + Serialize + DeserializeOwned + Send + 'static;
    /// What one viewer knows of the round.
    type View: View;

    /// Checks the rules when a room opens, and says what the frame needs to know of them.
    fn profile(rules: &Self::Rules, terms: &Terms) -> Result<Profile>;

    /// The most cell scores that a seat can win or lose in a round, or 0 if the rules set no bound.
    /// A layout's fields must hold that, and the entry score.
    fn largest_score(_rules: &Self::Rules) -> i64 {
        0
    }

    /// The keys that a private room's creator has chosen. It is asked if byte 0 is 1. Byte 1 is the
    /// players, which set a key named `chairs`; the game's own begin at byte 2. Check no range
    /// here: a value that the rules refuse is logged, and the operator's stands.
    fn private_rules(_bytes: &RuleBytes) -> Vec<(&'static str, Value)> {
        Vec::new()
    }

    /// Whether one seat has a part that its chair or the carry would give it, such as the bank.
    /// A gold room then draws that seat by lot, and names it in [`Setup::opener`].
    fn has_opener(_rules: &Self::Rules) -> bool {
        false
    }

    /// The round before any card is dealt. Every viewer is sent their view of it.
    fn new(rules: &Self::Rules, carry: &Self::Carry, setup: &Setup) -> Self;

    /// Deals, and opens the first turn.
    fn deal(&mut self, step: &mut Step<'_, EventOf<Self>>);

    /// Makes a move for a player who is still in the round, in turn or not.
    /// A refusal must come before any change.
    fn play(
        &mut self,
        chair: Chair,
        action: &ActionOf<Self>,
        step: &mut Step<'_, EventOf<Self>>,
    ) -> Result<()>;

    /// A player leaves. Returns their score, which is written at once; under
    /// [`Ledger::BetweenSeats`] it cannot be a gain unless the round ends with it. The round
    /// either finishes in this step or goes on without ever awaiting that chair.
    fn leave(&mut self, chair: Chair, step: &mut Step<'_, EventOf<Self>>) -> i64;

    /// The fine, if a leave by `chair` would now cancel what the others have at stake with each
    /// other. A gold room then has bots finish the round in place of [`leave`](Self::leave), and
    /// the leaver pays the greater of their loss and the fine.
    fn fine(&self, _chair: Chair) -> Option<Fine> {
        None
    }

    /// The host ends the round with no result. The game may still tell the table something.
    fn dismiss(&mut self, _step: &mut Step<'_, EventOf<Self>>) {}

    /// The chairs whose clock is running. While the round goes on, it is empty only in a
    /// [hidden turn](Self::is_turn_hidden).
    fn awaited(&self) -> ChairSet;

    /// Whether it is secret who is awaited, as while a discard may be claimed. Open such a turn
    /// whether or not anyone may answer, tell a pass to its own seat alone, and go on in
    /// [`resume`](Self::resume).
    ///
    /// Each viewer then learns only whether their own seat is awaited, and no move changes a seat's
    /// autoplay. A table with a clock makes the turn last a time that is drawn from the seed.
    fn is_turn_hidden(&self) -> bool {
        false
    }

    /// Goes on after a hidden turn in which nobody is awaited, or nobody any more. A new turn of
    /// the room's length has begun.
    fn resume(&mut self, _step: &mut Step<'_, EventOf<Self>>) {
        panic!("a game with hidden turns must implement Game::resume");
    }

    /// How many of 100 hidden turns that await nobody a table with a clock pauses for all the
    /// same. The others resume at once, which shows that nobody could answer.
    fn decoy_percent(&self) -> u8 {
        25
    }

    /// Chairs with a question to answer that holds nobody up, such as an offer of a draw.
    fn asked(&self) -> ChairSet {
        ChairSet::EMPTY
    }

    /// Builds, field by field, what `viewer` may know.
    fn view(&self, viewer: Viewer) -> Self::View;

    /// What this round, now finished, hands to the next.
    fn carry(&self) -> Self::Carry;

    /// Adds to the carry what was written for a finished or dismissed round: each seat's score,
    /// after limits and revenue. This is the way to keep a private room's totals, since each such
    /// room begins with the default carry. A wire sees the result when it writes the settlement.
    fn book(_carry: &mut Self::Carry, _ending: Ending, _scores: &[SeatScore]) {}

    /// A player has sat down or stood up, after which the bank may be given afresh.
    fn reseat(_carry: &mut Self::Carry) {}

    /// Rewrites a move from a client before the round sees it. A game whose moves hold a
    /// secret, such as a password, replaces it here with the verdict, so that it is never kept.
    fn admit(_rules: &Self::Rules, action: ActionOf<Self>) -> Result<ActionOf<Self>> {
        Ok(action)
    }

    /// Answers a question about the rules, away from any table. It takes every field that it
    /// knows from the question.
    fn judge(_rules: &Self::Rules, _question: &mut Question) -> Answer {
        Err(crate::Error::refused(format!("{} answers no questions", Self::NAME)).into())
    }
}

/// What one viewer knows of a round. Scenes carry it, clients keep it up to date from events,
/// and legal moves and bots read nothing else. Declare it with [`wire_struct!`](crate::wire_struct).
pub trait View:
    Clone + Debug + PartialEq + Packed + Serialize + DeserializeOwned + Send + 'static
{
    /// What a player sends. Declare it with [`wire_messages!`](crate::wire_messages).
    type Action: Messages;
    /// What viewers are told. Declare it with [`wire_messages!`](crate::wire_messages).
    type Event: Messages;

    /// Takes in an event, so that the view stays equal to [`Game::view`].
    /// An event that cannot follow this view is an error.
    fn apply(&mut self, event: &Self::Event) -> Result<()>;

    /// Whether the other methods can work on this view. A scene may have come from anywhere, so a
    /// client refuses whatever would give it a view that fails here.
    fn is_usable(&self) -> bool {
        true
    }

    /// Whether this seat is awaited or asked.
    fn is_due(&self) -> bool;

    /// Appends the moves open to this seat, in the order that hints should offer them.
    /// Of a range of amounts, or of moves that differ only by suit, a choice is enough.
    fn legal_moves(&self, moves: &mut Vec<Self::Action>);

    /// Whether the server would accept `action`. Override it where
    /// [`legal_moves`](Self::legal_moves) lists only a choice.
    fn allows(&self, action: &Self::Action) -> bool {
        let mut moves = Vec::new();
        self.legal_moves(&mut moves);
        moves.contains(action)
    }

    /// The legal move made for this seat when it is due and its time runs out.
    fn timeout_move(&self) -> Self::Action;

    /// The bot's search for this seat, which is due. The same view and level give the same move.
    fn bot(&self, level: Level) -> Search<Self::Action>;

    /// The search that moves for a person on autoplay. A game with stakes overrides it, so that
    /// the server never raises what an absent player has at risk.
    fn autoplay(&self, level: Level) -> Search<Self::Action> {
        self.bot(level)
    }

    /// The search that a table or a client runs. A game whose bot could be learned by heart
    /// overrides it, and varies near-equal moves by [`Bot::whim`].
    fn search(&self, bot: Bot) -> Search<Self::Action> {
        if bot.is_stand_in { self.autoplay(bot.level) } else { self.bot(bot.level) }
    }
}
