//! All who played one game for one kind of points, and what passed between them.

use super::chance::Surprise;
use super::conduct::{is_against_house, transfer};
use super::flow::Flow;
use super::meetings::{Lobby, Meetings};
use crate::rounds::{Brief, Seat};
use std::collections::{BTreeSet, HashMap};

/// How sure anything is that a person's other rounds say of their play with one partner, in rounds.
const MOST_WEIGHT: f64 = 100.0;
/// How many rounds it takes before a person's results say more than "average".
const SKILL_PRIOR: f64 = 20.0;
/// The same for habits such as leaving, in which people differ far more.
const HABIT_PRIOR: f64 = 4.0;
/// Robots play alike against all, so a long run against them counts nearly in full.
const ROBOT_WEIGHT: f64 = 2000.0;

/// A person's rounds: all of them, or those with one partner.
#[derive(Clone, Copy, Default)]
pub struct Form {
    won: f32,
    lost: f32,
    /// With a partner, only the losses by which that partner gained.
    pub losses: u32,
    pub leaves: u32,
    pub concessions: u32,
}

#[derive(Default)]
pub struct Person {
    rounds: u32,
    form: Form,
    pub rounds_with_robots: u32,
    /// The robots are side 0.
    pub with_robots: Flow,
}

#[derive(Default)]
pub struct Pair {
    pub rounds: u32,
    pub meetings: Meetings,
    pub flow: Flow,
    pub forms: [Form; 2],
}

/// The case that one of a pair gives to the other.
#[derive(Clone, Copy)]
pub struct Case {
    /// The lower id first.
    pub users: [u32; 2],
    pub giver: usize,
    pub seating: [Surprise; 2],
    pub flow: Surprise,
    pub leaves: Surprise,
    pub concessions: Surprise,
    pub moves: Surprise,
}

#[derive(Default)]
pub struct Arena {
    pub people: HashMap<u32, Person>,
    pub pairs: HashMap<[u32; 2], Pair>,
    pub lobby: Lobby,
    everyone: Form,
    /// Rooms whose seats play the house, and so win nothing from each other.
    house_rooms: BTreeSet<Option<u32>>,
}

impl Form {
    fn add(&mut self, seat: &Seat, is_loss: bool, has_conceded: bool) {
        self.won += seat.gain().max(0.0) as f32;
        self.lost -= seat.gain().min(0.0) as f32;
        self.losses += u32::from(is_loss);
        self.leaves += u32::from(is_loss && seat.has_left);
        self.concessions += u32::from(is_loss && has_conceded);
    }

    fn without(&self, part: &Self) -> Self {
        Self {
            won: (self.won - part.won).max(0.0),
            lost: (self.lost - part.lost).max(0.0),
            losses: self.losses - part.losses,
            leaves: self.leaves - part.leaves,
            concessions: self.concessions - part.concessions,
        }
    }
}

impl Case {
    /// The manner of losing is judged among the losses, so it is independent of the flow.
    pub fn surprise(&self) -> Surprise {
        let manner = Surprise(self.leaves.0.max(self.concessions.0).max(self.moves.0)).among(3);
        Surprise::of_all(&[self.seating[0], self.seating[1], self.flow, manner])
    }
}

/// Of a habit showing in `part` of a person's losses, given its count in `usual` ones and everyone's rate.
pub fn habit_surprise(
    (count, losses): (u32, u32),
    usual: (u32, u32),
    common_rate: f64,
) -> Surprise {
    let seen = f64::from(usual.1) + HABIT_PRIOR;
    let rate = (f64::from(usual.0) + HABIT_PRIOR * common_rate) / seen;
    Surprise::of_share(count, losses, rate, 1.0 / (1.0 / MOST_WEIGHT + 1.0 / seen))
}

impl Arena {
    pub fn add(&mut self, round: &Brief, conceded: &[u16]) {
        // No table seats a user twice, and such a line would count as two of their rounds.
        let count_of = |user| round.seats.iter().filter(|it| it.user == user).count();
        if round.seats.iter().any(|it| count_of(it.user) > 1) {
            return;
        }
        if is_against_house(round) {
            self.house_rooms.insert(round.room);
        }
        let is_between_seats = self.is_between_seats(round);
        let passed = |giver: &Seat, taker: &Seat| {
            if is_between_seats { transfer(round, giver, taker) } else { 0.0 }
        };
        let people = || round.seats.iter().filter(|it| !it.is_robot);
        for (one, other) in people()
            .flat_map(|one| people().filter(|it| it.user > one.user).map(move |it| (one, it)))
        {
            let users = [one.user, other.user];
            let pair = self.pairs.entry(users).or_default();
            pair.rounds += 1;
            self.lobby.note_pair(round, users, &mut pair.meetings);
            for (side, (giver, taker)) in [(one, other), (other, one)].into_iter().enumerate() {
                let amount = passed(giver, taker);
                pair.flow.add(side, amount);
                pair.forms[side].add(giver, amount > 0.0, conceded.contains(&giver.chair));
            }
        }
        for seat in people() {
            self.lobby.note_round(round, seat.user);
            let person = self.people.entry(seat.user).or_default();
            let is_loss = round.seats.iter().any(|taker| passed(seat, taker) > 0.0);
            person.rounds += 1;
            for form in [&mut person.form, &mut self.everyone] {
                form.add(seat, is_loss, conceded.contains(&seat.chair));
            }
            let robots = || round.seats.iter().filter(|it| it.is_robot);
            person.rounds_with_robots += u32::from(robots().next().is_some());
            person.with_robots.add(0, robots().map(|robot| passed(robot, seat)).sum());
            person.with_robots.add(1, robots().map(|robot| passed(seat, robot)).sum());
        }
    }

    pub fn is_between_seats(&self, round: &Brief) -> bool {
        !self.house_rooms.contains(&round.room)
    }

    /// A person's rounds without their partner.
    pub fn form_apart(&self, users: [u32; 2], side: usize) -> Form {
        self.people[&users[side]].form.without(&self.pairs[&users].forms[side])
    }

    /// The case against the one who gave more, before any moves are weighed.
    pub fn case(&self, users: [u32; 2], pair: &Pair) -> Case {
        let apart = [0, 1].map(|side| self.form_apart(users, side));
        let rounds_apart = users.map(|user| f64::from(self.people[&user].rounds - pair.rounds));
        // The stronger player wins in any honest game, so the flow is set against their results elsewhere.
        let odds = [0, 1].map(|side| {
            let Form { won, lost, .. } = apart[side];
            let share = if won + lost > 0.0 { f64::from(won / (won + lost)) } else { 0.5 };
            let share = (share * rounds_apart[side] + 0.5 * SKILL_PRIOR)
                / (rounds_apart[side] + SKILL_PRIOR);
            share / (1.0 - share)
        });
        let doubt: f64 = rounds_apart.iter().map(|rounds| 1.0 / (rounds / 2.0 + SKILL_PRIOR)).sum();
        let giver = usize::from(pair.flow.given[1] > pair.flow.given[0]);
        let habit = |of: fn(&Form) -> u32| {
            let (own, usual) = (&pair.forms[giver], &apart[giver]);
            let others = self.everyone.without(own);
            let common_rate = (f64::from(of(&others)) + 1.0) / (f64::from(others.losses) + 2.0);
            habit_surprise((of(own), own.losses), (of(usual), usual.losses), common_rate.max(0.02))
        };
        let share = odds[1 - giver] / (odds[0] + odds[1]);
        Case {
            users,
            giver,
            seating: self.lobby.surprise(users, &pair.meetings),
            flow: pair.flow.surprise(giver, share, 1.0 / (1.0 / MOST_WEIGHT + doubt)),
            leaves: habit(|it| it.leaves),
            concessions: habit(|it| it.concessions),
            moves: Surprise::default(),
        }
    }
}

impl Person {
    /// Of their winnings from the robots, if the game were even.
    pub fn surprise(&self) -> Surprise {
        self.with_robots.surprise(0, 0.5, ROBOT_WEIGHT)
    }
}
