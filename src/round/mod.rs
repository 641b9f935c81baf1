//! What a table and a replay share: the ruleset, one round's inputs, the books and the settlement.

mod books;
mod inputs;
mod pauses;
pub(crate) mod rules_text;
mod ruleset;
mod search;
mod setting;
pub(crate) mod settings;
mod settlement;
mod tailoring;

pub(crate) use books::{Books, Settled};
pub(crate) use inputs::{Close, Input, Mover, Progress, Round};
pub(crate) use pauses::{Pause, Pauses};
pub use rules_text::read_rules_file;
pub use ruleset::Ruleset;
pub(crate) use search::{AnySearch, ViewSearch, bots_move, hurried_move, robot_seconds};
