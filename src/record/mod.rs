//! The round record: one line of JSON that holds all that decided a round, and how it came out.
//! `docs/records.md` specifies it. A saved table is the same line, unfinished.

mod appraise;
mod audit;
mod chain;
mod file;
mod format;
mod lines;
mod replay;
mod retell;

pub(crate) use appraise::{Appraisal, appraise};
pub(crate) use audit::{Audit, Auditor, Rulesets, audit};
pub(crate) use chain::{check_finished, link, open_seal};
pub(crate) use file::{append, append_with, last_hash};
pub(crate) use format::*;
pub(crate) use lines::{Offer, append_to_first_sound, private, refuse_unless_plain};
pub(crate) use replay::{Replay, unpanicked};
pub(crate) use retell::{Lens, retell};
