//! Robots of a gold room, with secrets from a seed so that a measurement repeats.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tablesink::game::{Bot, Level, RoomKind};

pub struct Secrets(ChaCha8Rng);

impl Secrets {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    /// A robot for one move.
    pub fn robot(&mut self, level: Level) -> Bot {
        let mut bot = Bot::repeatable(level);
        (bot.kind, bot.secret) = (RoomKind::Gold, Some(self.0.random()));
        bot
    }
}
