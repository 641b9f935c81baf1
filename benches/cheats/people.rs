//! Who plays, when, and how well; and the cheats among them.

use super::play::Manner;
use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

pub const FIRST_USER: u32 = 1000;
pub const TICKS_A_DAY: u32 = 720;
const TICKS_AN_HOUR: f64 = 30.0;

/// A way of colluding.
#[derive(Clone, Copy, Debug)]
pub struct Way {
    pub name: &'static str,
    /// How the giver plays beside the partner, and in what share of their rounds.
    manner: Manner,
    share: f64,
    /// On how many of ten days they come together.
    pub days_in_ten: u32,
    /// Whether they keep their table, where others come and go.
    pub stays: bool,
}

const fn way(name: &'static str, manner: Manner, share: f64, days_in_ten: u32, stays: bool) -> Way {
    Way { name, manner, share, days_in_ten, stays }
}

/// The detector was developed against these.
pub const KNOWN_WAYS: [Way; 3] = [
    way("leaves", Manner::Leaves, 0.7, 5, false),
    way("concedes", Manner::Concedes, 0.8, 5, true),
    way("blunders", Manner::Blunders, 0.8, 5, true),
];

/// The detector has no rule for any of these. Keep it so.
pub const HELD_OUT_WAYS: [Way; 5] = [
    way("idles", Manner::Idles, 0.8, 5, true),
    way("overbids", Manner::Reckless, 1.0, 5, true),
    way("shares hands", Manner::Normal, 1.0, 7, false),
    way("throws one in three", Manner::Blunders, 0.33, 6, false),
    way("seldom meets", Manner::Concedes, 1.0, 2, true),
];

pub struct Person {
    pub room: usize,
    usual_tick: f64,
    /// The chance of coming on any day.
    keenness: f64,
    skill: Manner,
    leave_rate: f64,
    concede_rate: f64,
    /// The chance of looking for another table after a round.
    pub restlessness: f64,
}

pub struct Plot {
    pub giver: usize,
    pub taker: usize,
    pub way: Way,
}

impl Person {
    pub fn new(rooms: usize, random: &mut ChaCha8Rng) -> Self {
        let mut unit = || random.random::<f64>();
        let hour = if unit() < 0.6 { 19.0 + 3.0 * unit() } else { 1.0 + 21.0 * unit() };
        Self {
            usual_tick: hour * TICKS_AN_HOUR,
            keenness: 0.1 + 0.9 * unit().powi(2),
            // Most hardly ever leave or give up, and a few often do.
            leave_rate: 0.15 * unit().powi(8),
            concede_rate: 0.2 * unit().powi(5),
            restlessness: 0.02 + 0.3 * unit().powi(2),
            room: random.random_range(..rooms),
            skill: *[Manner::Normal, Manner::Normal, Manner::Easy, Manner::Sloppy]
                .choose(random)
                .expect("a skill"),
        }
    }

    pub fn comes(&self, random: &mut ChaCha8Rng) -> bool {
        random.random_bool(self.keenness)
    }

    /// The tick of the day at which a visit begins, and its length.
    pub fn visit(&self, random: &mut ChaCha8Rng) -> (u32, u32) {
        let start = self.usual_tick + random.random_range(-1.0..1.0) * TICKS_AN_HOUR;
        (start as u32, 10 + (70.0 * random.random::<f64>().powi(2)) as u32)
    }

    /// `way` is set when a giver sits with the partner.
    pub fn manner(&self, way: Option<Way>, random: &mut ChaCha8Rng) -> Manner {
        match way {
            Some(way) if random.random_bool(way.share) => way.manner,
            _ if random.random_bool(self.leave_rate) => Manner::Leaves,
            _ if random.random_bool(self.concede_rate) => Manner::Concedes,
            _ => self.skill,
        }
    }
}
