//! How a round will end, from a position with every hand face up, if each seat goes on to play as
//! `normal` does and sees only its own cards.

use super::super::{Auction, SEATS, View};
use super::features::Features;
use super::position::{LANDLORD, Position};
use super::split::Splitter;
use crate::games::net::{Net, OUTPUTS};

pub(super) const WIDTH: usize = 256;
pub(super) const HEADS: usize = SEATS * SEATS;
pub(super) const FILE: &[u8] = include_bytes!("weights/forecast.bin");
pub(super) const FORECASTER: Forecaster = Forecaster(Net::new(FILE, HEADS));

/// What a win is worth for its own sake, in stakes, since players also count the rounds won.
const PRIDE: f32 = 0.5;

/// Two to the power `exponent`, within 0.3%. A library's would differ between machines.
pub(super) fn power_of_two(exponent: f32) -> f32 {
    let biased = exponent.clamp(-30.0, 30.0) + 127.0;
    let part = biased - (biased as u32) as f32;
    f32::from_bits((biased as u32) << 23) * (1.0 + part * (0.66 + 0.34 * part))
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Forecast {
    /// That the landlord wins.
    pub chance: f32,
    /// The stakes that the landlord can expect to win from a peasant, and to lose to one. A stake
    /// is what the round is played for so far.
    pub gain: f32,
    pub loss: f32,
}

impl Forecast {
    /// The net answers in logarithms: the odds, and the doublings of a win and of a loss.
    pub fn from_outputs([odds, if_won, if_lost]: [f32; OUTPUTS]) -> Self {
        let chance = 1.0 / (1.0 + power_of_two(-odds));
        let (gain, loss) = (chance * power_of_two(if_won), (1.0 - chance) * power_of_two(if_lost));
        Self { chance, gain, loss }
    }

    /// The same, as seen from before some bombs.
    pub fn doubled(self, bombs: u32) -> Self {
        let factor = (1 << bombs) as f32;
        Self { gain: self.gain * factor, loss: self.loss * factor, ..self }
    }

    /// What `seat` can expect, in stakes and in rounds won less rounds lost.
    pub fn for_seat(self, seat: usize) -> Prospect {
        let side = if seat == LANDLORD { 1.0 } else { -1.0 };
        Prospect { stakes: side * (self.gain - self.loss), wins: side * (2.0 * self.chance - 1.0) }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Prospect {
    pub stakes: f32,
    pub wins: f32,
}

/// How many times over the stake can still grow.
#[derive(Clone, Copy)]
pub(super) struct Headroom(f32);

impl Headroom {
    #[cfg(test)]
    pub const UNLIMITED: Self = Self(f32::MAX);

    pub fn of(view: &View) -> Self {
        let mut later = View { bombs: [u8::MAX; SEATS], ..*view };
        later.update_multiplier();
        let is_flat = view.variant.auction == Auction::Claim;
        Self(if is_flat { 1.0 } else { later.multiplier as f32 / view.multiplier.max(1) as f32 })
    }

    pub fn is_none(self) -> bool {
        self.0 <= 1.0
    }

    pub fn limit(self, Forecast { chance, gain, loss }: Forecast) -> Forecast {
        Forecast {
            chance,
            gain: gain.min(chance * self.0),
            loss: loss.min((1.0 - chance) * self.0),
        }
    }

    /// What a bot plays for.
    pub fn appeal(self, Prospect { stakes, wins }: Prospect) -> f32 {
        PRIDE * wins + if self.is_none() { wins } else { stakes }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Forecaster<'a>(pub Net<'a, WIDTH>);

impl Forecaster<'_> {
    pub fn forecast(&self, position: &Position, splitter: &mut Splitter) -> Forecast {
        let trick = position.trick;
        if position.is_over() {
            let chance = f32::from(trick.holder == LANDLORD);
            let plain = Forecast { chance, gain: chance, loss: 1.0 - chance };
            return plain.doubled(trick.is_sweep().into());
        }
        let sum = self.0.add(&[0; WIDTH], &Features::of_position(position, splitter).rows);
        Forecast::from_outputs(self.0.answer(trick.situation(), &sum))
    }
}
