//! Format 1. It is stored: a field may be added, with a default, and none may change.

use crate::cards::Seed;
use crate::codec::Ending;
use crate::game::{ActionOf, Draw, Game, Level, Terms};
use crate::hex::Hex;
use crate::round::{Input, Mover, Settled};
use crate::{Chair, Error, Result, Status};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::borrow::Cow;

pub(crate) const FORMAT: u32 = 1;
/// The longest round of a built-in game comes to about 100 KiB.
pub(crate) const MAX_RECORD_BYTES: usize = 4 << 20;
const GAME_KEY: &[u8] = b",\"game\":\"";

#[derive(Serialize, Deserialize)]
#[serde(bound(serialize = "", deserialize = "'de: 'a"))]
pub(crate) struct Record<'a, G: Game> {
    pub(crate) format: u32,
    #[serde(borrow)]
    pub(crate) game: Cow<'a, str>,
    #[serde(borrow)]
    pub(crate) module: Cow<'a, str>,
    pub(crate) time: u64,
    pub(crate) round: Hex<16>,
    /// The round before it at the same table.
    pub(crate) follows: Option<Hex<16>>,
    #[serde(borrow)]
    pub(crate) rules: &'a RawValue,
    pub(crate) terms: Terms,
    pub(crate) seed: Hex<32>,
    pub(crate) seed_chosen: bool,
    pub(crate) commitment: Hex<32>,
    pub(crate) entropy: Vec<Added>,
    pub(crate) cell_score: i64,
    pub(crate) seats: Vec<Seat>,
    pub(crate) carry: G::Carry,
    pub(crate) draws: Vec<Draw>,
    pub(crate) inputs: Vec<Entry<ActionOf<G>>>,
    pub(crate) settlements: Vec<Settled>,
    pub(crate) next: Option<Promise>,
    /// Only in a save: what the table knows beside its round.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) table: Option<Box<RawValue>>,
}

/// One seat's entropy.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Added {
    pub(crate) chair: Chair,
    pub(crate) entropy: Hex<16>,
}

impl Added {
    /// Checks a stored list: the order of chairs decides the deal.
    pub(crate) fn check_all(all: &[Self], chairs: usize) -> Result<()> {
        let adders = || all.iter().map(|it| it.chair.index());
        if adders().is_sorted_by(|a, b| a < b) && adders().all(|chair| chair < chairs) {
            return Ok(());
        }
        Err(Error::malformed("the entropy is not of the table's chairs, in order"))
    }

    /// The seed that deals, from the one that was committed to.
    pub(crate) fn mix(all: &[Self], seed: Seed) -> Seed {
        seed.mixed_with(all.iter().map(|it| (it.chair, it.entropy.0)))
    }
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Seat {
    pub(crate) chair: Chair,
    pub(crate) user: u32,
    pub(crate) balance: i64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) bot: Option<Level>,
    /// Whether it is one of the frame's robots.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) robot: bool,
}

crate::wire_enum! {
    pub(crate) enum InputKind {
        Deal = 0,
        Player = 1,
        Bot = 2,
        Timeout = 3,
        Leave = 4,
        Dismiss = 5,
        Resume = 6,
    }
}

/// An input, and when it came.
#[derive(Serialize, Deserialize)]
pub(crate) struct Entry<A> {
    pub(crate) ms: u32,
    pub(crate) kind: InputKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) chair: Option<Chair>,
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    pub(crate) action: Option<A>,
}

impl<A: Clone> Entry<A> {
    pub(crate) fn input(&self) -> Result<Input<A>> {
        use InputKind::*;
        Ok(match (self.kind, self.chair, self.action.clone()) {
            (Deal, None, None) => Input::Deal,
            (Player, Some(chair), Some(action)) => Input::Move(chair, Mover::Player, action),
            (Bot, Some(chair), Some(action)) => Input::Move(chair, Mover::Bot, action),
            (Timeout, Some(chair), Some(action)) => Input::Move(chair, Mover::Timeout, action),
            (Leave, Some(chair), None) => Input::Leave(chair),
            (Dismiss, None, None) => Input::Dismiss,
            (Resume, None, None) => Input::Resume,
            _ => return Err(Error::malformed("its chair or its move does not fit its kind")),
        })
    }
}

/// The next round at the table, and its commitment.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Promise {
    pub(crate) round: Hex<16>,
    pub(crate) commitment: Hex<32>,
}

impl<'a, G: Game> Record<'a, G> {
    /// Reads a line whose seal has been checked.
    pub(crate) fn read(line: &'a [u8]) -> Result<Self> {
        let game = game_of(line)?;
        if game != G::NAME {
            return Err(Error::rules(format!("the record is of {game:?}, not of {}", G::NAME)));
        }
        let text = str::from_utf8(line).map_err(|_| Error::malformed("the record is not UTF-8"))?;
        serde_json::from_str(text)
            .map_err(|cause| Error::malformed(format!("the record cannot be read: {cause}")))
    }

    /// Appends it to `bytes` as a file's first line.
    pub(crate) fn write_sealed(&self, bytes: &mut Vec<u8>) -> Result<()> {
        let start = bytes.len();
        bytes.reserve(2048 + 80 * self.inputs.len());
        serde_json::to_writer(&mut *bytes, self)
            .map_err(|cause| Error::fault(cause.to_string()))?;
        super::chain::seal(bytes, start);
        Ok(())
    }

    pub(crate) fn deal_seed(&self) -> Seed {
        Added::mix(&self.entropy, Seed(self.seed.0))
    }

    pub(crate) fn is_void(&self) -> bool {
        self.settlements.last().is_some_and(|last| last.ending == Ending::Voided)
    }
}

/// What follows the format number. Every format begins a line alike, so that a newer one is known.
pub(super) fn after_format(line: &[u8]) -> Result<&[u8]> {
    if line.len() > MAX_RECORD_BYTES {
        return Err(Error::new(Status::Limit, "the record is over the limit of 4 MiB"));
    }
    let no_record = || Error::malformed("this is no record: it must begin with {\"format\":");
    let rest = line.strip_prefix(b"{\"format\":").ok_or_else(no_record)?;
    let (digits, rest) = rest.split_at(rest.iter().take_while(|it| it.is_ascii_digit()).count());
    match str::from_utf8(digits).ok().and_then(|digits| digits.parse::<u32>().ok()) {
        Some(FORMAT) => Ok(rest),
        Some(newer @ 2..) => Err(Error::malformed(format!(
            "the record has format {newer}, and this version reads only {FORMAT}; use a newer one"
        ))),
        _ => Err(no_record()),
    }
}

/// The game, which comes second in a line.
pub(crate) fn game_of(line: &[u8]) -> Result<&str> {
    let name = after_format(line)?.strip_prefix(GAME_KEY).and_then(|rest| {
        let length = rest.iter().take(200).position(|&byte| byte == b'"')?;
        str::from_utf8(&rest[..length]).ok()
    });
    name.ok_or_else(|| Error::malformed("the record does not name its game after its format"))
}

/// The line with the fields of a JSON object after its game. It must then be linked.
pub(super) fn with_fields(line: &[u8], object: &[u8]) -> Result<Vec<u8>> {
    let game_end = line.len() - after_format(line)?.len() + GAME_KEY.len() + game_of(line)?.len();
    let (head, rest) = line.split_at(game_end + 1);
    Ok(match object {
        [b'{', fields @ .., b'}'] if !fields.is_empty() => [head, b",", fields, rest].concat(),
        _ => line.into(),
    })
}

/// The round's id, as far as it can be made out in a line that may be damaged.
pub(super) fn round_of(line: &[u8]) -> Option<Hex<16>> {
    const KEY: &[u8] = b",\"round\":\"";
    let at = line.windows(KEY.len()).take(1024).position(|window| window == KEY)?;
    Hex::parse(line[at + KEY.len()..].get(..32)?)
}
