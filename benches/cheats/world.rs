//! Rooms whose lobbies seat whoever waits, for some days.

use super::files::{Files, Sitting};
use super::people::{FIRST_USER, Person, Plot, TICKS_A_DAY, Way};
use super::play::{Manner, Room, Stock};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::path::Path;

const TICK_SECONDS: u64 = 86_400 / TICKS_A_DAY as u64;
const FIRST_ROBOT: u32 = 900_000;

pub struct World<'a> {
    pub seed: u64,
    pub users: usize,
    /// At most 30.
    pub days: u32,
    pub rooms: &'a [Room],
    /// One for each pair that is planted.
    pub ways: &'a [Way],
}

/// Someone alone, or a pair who come together.
struct Party {
    people: Vec<usize>,
    way: Option<Way>,
    /// In ticks.
    arrives: u32,
    goes: u32,
}

#[derive(Default)]
struct Table {
    parties: Vec<Party>,
    last_round: Option<u128>,
}

impl Table {
    fn people(&self) -> usize {
        self.parties.iter().map(|it| it.people.len()).sum()
    }
}

impl World<'_> {
    /// Writes every room's records. Returns the planted pairs' user ids, and the count of rounds.
    pub fn write(&self, folder: &Path, stock: &mut Stock) -> (Vec<[u32; 2]>, u64) {
        let random = &mut ChaCha8Rng::seed_from_u64(self.seed);
        let people: Vec<_> =
            (0..self.users).map(|_| Person::new(self.rooms.len(), random)).collect();
        let mut unused: Vec<usize> = (0..self.users).collect();
        unused.shuffle(random);
        let plot = |&way: &Way| {
            let giver = unused.pop().expect("enough users");
            let taker = unused.iter().position(|&it| people[it].room == people[giver].room);
            Plot { giver, taker: unused.swap_remove(taker.expect("a partner")), way }
        };
        let plots: Vec<_> = self.ways.iter().map(plot).collect();
        let mut rounds = 0;
        for (index, room) in self.rooms.iter().enumerate() {
            let parties = self.visits(index, &people, &plots, random);
            let mut hall =
                Hall { room, people: &people, stock, files: Files::new(folder, index + 1), random };
            rounds += hall.run(parties, self.days * TICKS_A_DAY);
        }
        (
            plots
                .iter()
                .map(|it| [it.giver, it.taker].map(|user| FIRST_USER + user as u32))
                .collect(),
            rounds,
        )
    }

    /// The latest first. On their other days, cheats play as anyone does.
    fn visits(
        &self,
        room: usize,
        people: &[Person],
        plots: &[Plot],
        random: &mut ChaCha8Rng,
    ) -> Vec<Party> {
        let mut parties = Vec::new();
        for day in 0..self.days {
            let is_due = |(index, plot): &(usize, &Plot)| {
                (day + *index as u32) * plot.way.days_in_ten % 10 < plot.way.days_in_ten
            };
            let due: Vec<_> = plots.iter().enumerate().filter(is_due).map(|it| it.1).collect();
            for (user, person) in people.iter().enumerate().filter(|it| it.1.room == room) {
                let (members, way) = match due
                    .iter()
                    .find(|it| user == it.giver || user == it.taker)
                {
                    Some(plot) if user == plot.giver => (vec![user, plot.taker], Some(plot.way)),
                    None if person.comes(random) => (vec![user], None),
                    _ => continue,
                };
                let (start, length) = person.visit(random);
                let arrives = day * TICKS_A_DAY + start;
                parties.push(Party { people: members, way, arrives, goes: arrives + length });
            }
        }
        parties.sort_by_key(|it| std::cmp::Reverse(it.arrives));
        parties
    }
}

struct Hall<'a> {
    room: &'a Room,
    people: &'a [Person],
    stock: &'a mut Stock,
    files: Files,
    random: &'a mut ChaCha8Rng,
}

impl Hall<'_> {
    fn run(&mut self, mut coming: Vec<Party>, ticks: u32) -> u64 {
        let (mut tables, mut waiting, mut rounds) = (Vec::<Table>::new(), Vec::new(), 0);
        for tick in 0..ticks {
            waiting.extend(std::iter::from_fn(|| coming.pop_if(|it| it.arrives <= tick)));
            waiting.shuffle(self.random);
            for party in waiting.drain(..).filter(|it| it.goes > tick) {
                let fits = |table: &Table| table.people() + party.people.len() <= self.room.chairs;
                let with_company = tables.iter().position(|it| it.people() > 0 && fits(it));
                // Some would rather start a table, which robots then fill.
                let chosen = with_company.filter(|_| self.random.random_bool(0.9));
                let chosen = chosen.or_else(|| tables.iter().position(|it| it.people() == 0));
                match chosen {
                    Some(index) => tables[index].parties.push(party),
                    None => tables.push(Table { parties: vec![party], last_round: None }),
                }
            }
            for (index, table) in tables.iter_mut().enumerate().filter(|it| it.1.people() > 0) {
                let leavers = self.play(table, index, tick);
                let stands = |party: &mut Party| {
                    let is_restless = party.way.is_none_or(|it| !it.stays)
                        && self.random.random_bool(self.people[party.people[0]].restlessness);
                    is_restless
                        || party.goes <= tick + 1
                        || party.people.iter().any(|it| leavers.contains(it))
                };
                waiting.extend(table.parties.extract_if(.., stands));
                rounds += 1;
            }
        }
        rounds
    }

    /// Returns those who meant to leave.
    fn play(&mut self, table: &mut Table, index: usize, tick: u32) -> Vec<usize> {
        let mut seats = Vec::new();
        for party in &table.parties {
            for (place, &user) in party.people.iter().enumerate() {
                let manner =
                    self.people[user].manner(party.way.filter(|_| place == 0), self.random);
                seats.push((Some(user), manner));
            }
        }
        seats.resize(self.room.chairs, (None, Manner::Normal));
        seats.shuffle(self.random);
        let user = |(chair, seat): (usize, &(Option<usize>, Manner))| match seat.0 {
            Some(user) => (FIRST_USER + user as u32, false),
            None => (FIRST_ROBOT + (index * self.room.chairs + chair) as u32, true),
        };
        let round = self.random.random();
        let sitting = Sitting {
            table: index,
            second: u64::from(tick) * TICK_SECONDS + index as u64 % TICK_SECONDS,
            round,
            follows: table.last_round.replace(round),
            users: seats.iter().enumerate().map(user).collect(),
        };
        let played =
            self.stock.record(self.room, seats.iter().map(|it| it.1).collect(), self.random);
        self.files.write(played, &sitting);
        seats.iter().filter(|it| it.1 == Manner::Leaves).filter_map(|it| it.0).collect()
    }
}
