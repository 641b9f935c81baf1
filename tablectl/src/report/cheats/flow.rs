//! Points that pass between two sides.

use super::chance::Surprise;

#[derive(Clone, Copy, Default)]
pub struct Flow {
    /// By each side to the other.
    pub given: [f64; 2],
    squares: f64,
}

impl Flow {
    pub fn add(&mut self, giver: usize, amount: f64) {
        self.given[giver] += amount;
        self.squares += amount * amount;
    }

    /// Of `giver` having given so much of all that passed, where `share` is usual. It counts as
    /// many rounds as would weigh the same if they were equal, so one lucky hand proves nothing.
    pub fn surprise(&self, giver: usize, share: f64, weight: f64) -> Surprise {
        let all = self.given[0] + self.given[1];
        if all <= 0.0 {
            return Surprise::default();
        }
        let rounds = (all * all / self.squares).round();
        Surprise::of_share(
            (rounds * self.given[giver] / all).round() as u32,
            rounds as u32,
            share,
            weight,
        )
    }
}
