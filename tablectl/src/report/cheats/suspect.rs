//! A closer look at a likely lead: rounds to replay, and for a pair, the giver's moves.

use super::arena::{Arena, Case, Form, habit_surprise};
use super::chance::Surprise;
use super::conduct::transfer;
use super::lead::{Collusion, Habit, RobotBeating, rounded};
use crate::module::Records;
use crate::rounds::{Brief, Found, RoundId, Seat};

const ROUNDS_TO_REPLAY: usize = 3;
/// Of the giver's losses to the taker, and of the others. Bots play each round out many times.
const LOSSES_WEIGHED: u32 = 30;
/// Until a person's own losses say otherwise, half of them are of their own making.
const COMMON_FAULT_RATE: f64 = 0.5;

/// The rounds that moved most points, with those that were given away first.
#[derive(Default)]
pub struct Examples(Vec<(bool, f64, RoundId)>);

impl Examples {
    fn offer(&mut self, round: &Brief, is_given_away: bool, amount: f64) {
        self.0.push((is_given_away, amount, round.id));
        self.0.sort_by(|a, b| b.0.cmp(&a.0).then(b.1.total_cmp(&a.1)));
        self.0.truncate(ROUNDS_TO_REPLAY);
    }

    pub fn ids(&self) -> Vec<RoundId> {
        self.0.iter().map(|it| it.2).collect()
    }
}

fn seat_of(round: &Brief, user: u32) -> Option<&Seat> {
    round.seats.iter().find(|it| it.user == user)
}

pub struct SuspectPair {
    case: Case,
    pub examples: Examples,
    /// Losses that worse moves brought about, and all that were weighed: to the taker, then to others.
    faults: [(u32, u32); 2],
}

impl SuspectPair {
    pub fn new(case: Case) -> Self {
        Self { case, examples: Examples::default(), faults: Default::default() }
    }

    pub fn giver(&self) -> u32 {
        self.case.users[self.case.giver]
    }

    fn taker(&self) -> u32 {
        self.case.users[1 - self.case.giver]
    }

    pub fn look(&mut self, found: &Found<'_>, has_conceded: bool, arena: &Arena, records: Records) {
        let round = found.round;
        let Some(giver) = seat_of(round, self.giver()) else { return };
        let taker = seat_of(round, self.taker());
        let is_loss_to =
            |taker: &Seat| arena.is_between_seats(round) && transfer(round, giver, taker) > 0.0;
        let tally = match taker {
            Some(taker) => is_loss_to(taker).then_some(&mut self.faults[0]),
            None => round.seats.iter().any(is_loss_to).then_some(&mut self.faults[1]),
        };
        let mut is_fault = false;
        if let Some((faults, weighed)) = tally.filter(|it| it.1 < LOSSES_WEIGHED && !giver.has_left)
        {
            // A round that today's rules cannot follow is `verify`'s to name.
            let appraisal =
                found.record.and_then(|text| records.appraise(text, giver.chair).ok()?);
            if let Some(gain) =
                appraisal.and_then(|it| it["gains"][usize::from(giver.chair)].as_i64())
            {
                is_fault = gain < 0;
                (*faults, *weighed) = (*faults + u32::from(is_fault), *weighed + 1);
            }
        }
        if let Some(taker) = taker {
            let is_given_away = is_loss_to(taker) && (giver.has_left || has_conceded || is_fault);
            self.examples.offer(round, is_given_away, transfer(round, giver, taker));
        }
    }

    /// With the moves weighed.
    pub fn case(&self) -> Case {
        Case {
            moves: habit_surprise(self.faults[0], self.faults[1], COMMON_FAULT_RATE),
            ..self.case
        }
    }

    pub fn evidence(&self, arena: &Arena) -> Collusion {
        let case @ Case { users, giver, .. } = self.case();
        let (pair, apart) = (&arena.pairs[&users], arena.form_apart(users, giver));
        let habit = |of: fn(&Form) -> u32, surprise: Surprise| Habit {
            count: of(&pair.forms[giver]),
            of: pair.forms[giver].losses,
            elsewhere: of(&apart),
            elsewhere_of: apart.losses,
            strength: surprise.digits(),
        };
        let [(count, of), (elsewhere, elsewhere_of)] = self.faults;
        Collusion {
            users: [self.giver(), self.taker()],
            meetings: pair.meetings.fresh,
            meetings_expected: rounded(arena.lobby.expected(users)),
            followed: pair.meetings.followed,
            seating_strength: Surprise::of_all(&case.seating).digits(),
            given: rounded(pair.flow.given[giver]),
            returned: rounded(pair.flow.given[1 - giver]),
            flow_strength: case.flow.digits(),
            leaves: habit(|it| it.leaves, case.leaves),
            concessions: habit(|it| it.concessions, case.concessions),
            worse_moves: Habit {
                count,
                of,
                elsewhere,
                elsewhere_of,
                strength: case.moves.digits(),
            },
        }
    }
}

pub struct SuspectWinner {
    pub user: u32,
    pub examples: Examples,
}

impl SuspectWinner {
    pub fn look(&mut self, round: &Brief) {
        let Some(seat) = seat_of(round, self.user) else { return };
        let won: f64 = round
            .seats
            .iter()
            .filter(|it| it.is_robot)
            .map(|robot| transfer(round, robot, seat))
            .sum();
        if won > 0.0 {
            self.examples.offer(round, false, won);
        }
    }

    pub fn evidence(&self, arena: &Arena) -> RobotBeating {
        let [won, lost] = arena.people[&self.user].with_robots.given.map(rounded);
        RobotBeating { user: self.user, won, lost }
    }
}
