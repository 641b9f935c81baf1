//! A bot's thinking, cut into slices so that it never holds a frame's thread for long.

use super::{RoomKind, Terms};
use crate::cards::os_bytes;
use serde::{Deserialize, Serialize};

/// How well a bot plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(any(test, feature = "schema"), derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Level {
    /// Makes a beginner's mistakes.
    Easy,
    /// Plays soundly, at once.
    #[default]
    Normal,
    /// Searches.
    Hard,
}

/// Who a search is for. Make one for each move. It has no `Debug`, to keep the secret out of logs.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Bot {
    /// How well it plays.
    pub level: Level,
    /// Whether it moves for an absent person, whose stake it must not raise.
    pub is_stand_in: bool,
    /// What the room's points are.
    pub kind: RoomKind,
    /// Random bits that no player knows, by which to vary near-equal moves. A room that allows
    /// seeds has none, and its moves repeat.
    pub secret: Option<u64>,
}

impl Bot {
    /// A bot with a seat of its own in a score room, and no secret.
    pub const fn repeatable(level: Level) -> Self {
        Self { level, is_stand_in: false, kind: RoomKind::Score, secret: None }
    }

    /// A bot with a seat of its own in this room, and a fresh secret.
    pub fn robot(level: Level, terms: &Terms) -> Self {
        // A system with no randomness deals no further round, so this one may end without it.
        let secret = (!terms.allows_seeds).then(os_bytes).and_then(Result::ok);
        Self { kind: terms.kind, secret: secret.map(u64::from_le_bytes), ..Self::repeatable(level) }
    }

    /// The same, for a person who is absent or on autoplay.
    pub const fn standing_in(self) -> Self {
        Self { is_stand_in: true, ..self }
    }

    /// A number from `-reach` to `reach` that only the secret and `topic` decide; 0 with no secret.
    pub fn whim(&self, topic: u64, reach: u16) -> i32 {
        let Some(secret) = self.secret else { return 0 };
        let bits = scramble(scramble(secret).wrapping_add(scramble(topic))) >> 32;
        ((bits * (2 * u64::from(reach) + 1)) >> 32) as i32 - i32::from(reach)
    }
}

/// Spreads a number's bits over the whole word.
fn scramble(number: u64) -> u64 {
    (0..3).fold(number, |bits, _| (bits ^ bits >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

/// A search that owns all that it needs, so it can rest between slices or move to another thread.
pub struct Search<A>(Box<dyn FnMut(bool) -> Option<A> + Send>);

impl<A: Send + 'static> Search<A> {
    /// A search that `slice` advances until it gives a move. A slice is a fixed count of work,
    /// never a span of time, and should take under 2 ms.
    pub fn in_slices(mut slice: impl FnMut() -> Option<A> + Send + 'static) -> Self {
        Self::stoppable(move |must_answer| if must_answer { None } else { slice() })
    }

    /// The same, for a search that can stop early. Called with `true`, `slice` does no more work,
    /// and gives its best move so far, or none if `normal` would choose better.
    pub fn stoppable(slice: impl FnMut(bool) -> Option<A> + Send + 'static) -> Self {
        Self(Box::new(slice))
    }

    /// A search of one slice.
    pub fn at_once(choose: impl Fn() -> A + Send + 'static) -> Self {
        Self::in_slices(move || Some(choose()))
    }

    /// Runs one slice. It is not called again after it has given a move.
    pub fn think(&mut self) -> Option<A> {
        (self.0)(false)
    }

    /// The best move so far, if it has one. If not, it can think on.
    pub fn answer_now(&mut self) -> Option<A> {
        (self.0)(true)
    }

    /// Runs every slice.
    pub fn finish(mut self) -> A {
        loop {
            if let Some(action) = self.think() {
                return action;
            }
        }
    }
}
