//! A bot's thinking, cut into slices so that it never holds a frame's thread for long.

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

/// A search that owns all that it needs, so it can rest between slices or move to another thread.
pub struct Search<A>(Box<dyn FnMut() -> Option<A> + Send>);

impl<A: Send + 'static> Search<A> {
    /// A search that `slice` advances until it gives a move. A slice is a fixed count of work,
    /// never a span of time, and should take under 2 ms.
    pub fn in_slices(slice: impl FnMut() -> Option<A> + Send + 'static) -> Self {
        Self(Box::new(slice))
    }

    /// A search of one slice.
    pub fn at_once(choose: impl Fn() -> A + Send + 'static) -> Self {
        Self::in_slices(move || Some(choose()))
    }

    /// Runs one slice. It is not called again after it has given a move.
    pub fn think(&mut self) -> Option<A> {
        (self.0)()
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
