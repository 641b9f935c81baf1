//! How a round moved points between its seats, and who gave up.

use crate::rounds::{Brief, Found, Seat};
use memchr::memmem::Finder;

/// Moves by which a player gives a round up, as any game may name them.
const CONCESSIONS: [&str; 3] = ["fold", "resign", "surrender"];

/// What `taker` won of `giver`'s loss. Where losing costs nothing, the losers share alike.
pub fn transfer(round: &Brief, giver: &Seat, taker: &Seat) -> f64 {
    let lost: f64 = round.seats.iter().map(|it| (-it.gain()).max(0.0)).sum();
    let share = match lost > 0.0 {
        true => (-giver.gain()).max(0.0) / lost,
        false if giver.gain() > 0.0 => 0.0,
        false => 1.0 / round.seats.iter().filter(|it| it.gain() == 0.0).count() as f64,
    };
    share * taker.gain().max(0.0)
}

/// Whether the house took part, other than by keeping a leaver's fine.
pub fn is_against_house(round: &Brief) -> bool {
    round.house != Default::default()
        && round.seats.len() > 1
        && round.seats.iter().all(|it| !it.has_left)
}

pub struct Concessions(Vec<Finder<'static>>);

impl Concessions {
    pub fn new() -> Self {
        let finder = |name| Finder::new(&format!(",\"move\":{{\"type\":\"{name}\"")).into_owned();
        Self(CONCESSIONS.into_iter().map(finder).collect())
    }

    /// The chairs that conceded. The ledger does not say.
    pub fn chairs(&self, found: &Found<'_>) -> Vec<u16> {
        let text = found.record.unwrap_or_default();
        let chair_before = |at: usize| {
            let digits = text[..at].rsplit(|&byte| byte == b':').next()?;
            str::from_utf8(digits).ok()?.parse::<u16>().ok()
        };
        self.0.iter().flat_map(|it| it.find_iter(text)).filter_map(chair_before).collect()
    }
}
