//! People who have not finished a round: how fast an address may make them, and when they expire.

use crate::serve::addresses::Address;
use crate::serve::allowance::Allowance;
use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

const SECONDS_A_DAY: f64 = 86_400.0;
/// At one time, so that the tables hardly wait.
const MAX_EXPIRED: usize = 200;

pub struct Newcomers {
    seen_at: HashMap<u32, Instant>,
    a_day: f64,
    allowances: HashMap<Address, Allowance>,
}

impl Newcomers {
    /// Those from the database count as seen now.
    pub fn new(people: Vec<u32>, a_day: u32) -> Self {
        let now = Instant::now();
        let seen_at = people.into_iter().map(|person| (person, now)).collect();
        Self { seen_at, a_day: a_day.into(), allowances: HashMap::new() }
    }

    pub fn admits(&mut self, address: Address) -> bool {
        let fresh = || Allowance::new(self.a_day, self.a_day / SECONDS_A_DAY);
        self.allowances.entry(address).or_insert_with(fresh).take()
    }

    pub fn add(&mut self, person: u32) {
        self.seen_at.insert(person, Instant::now());
    }

    pub fn see(&mut self, person: u32) {
        self.seen_at.entry(person).and_modify(|seen_at| *seen_at = Instant::now());
    }

    pub fn remove(&mut self, person: u32) {
        self.seen_at.remove(&person);
    }

    /// Takes out those not seen for `kept`, but for the ones that are `in_use`.
    pub fn expire(&mut self, kept: Duration, in_use: impl FnOnce() -> HashSet<u32>) -> Vec<u32> {
        self.allowances.retain(|_, allowance| !allowance.is_whole());
        let now = Instant::now();
        let lapsed = self.seen_at.iter().filter(|(_, seen_at)| now - **seen_at >= kept);
        let mut lapsed: Vec<u32> = lapsed.map(|(&person, _)| person).take(MAX_EXPIRED).collect();
        if !lapsed.is_empty() {
            let in_use = in_use();
            lapsed.extract_if(.., |it| in_use.contains(it)).for_each(|person| self.see(person));
            lapsed.iter().for_each(|&person| self.remove(person));
        }
        lapsed
    }
}
