//! Who sits down with whom, against what the lobby would give by chance.

use super::chance::Surprise;
use crate::rounds::{Brief, RoundId};
use std::collections::HashMap;

/// After a longer pause, two people have come back and met anew.
const PAUSE_SECONDS: u64 = 1800;
/// Two who are in a room in the same hour may have been there in the same minutes.
const ALLOWANCE: f64 = 3.0;
/// How sure a room's rate of following is for any one pair, in partings.
const FOLLOWING_WEIGHT: f64 = 20.0;

/// A room and an hour.
type Slot = (u32, u32);

/// One pair's. Rounds that they sit through at one table are one meeting.
#[derive(Default)]
pub struct Meetings {
    pub fresh: u32,
    /// Those in which both went straight from a round together to another table.
    pub followed: u32,
    /// Outside private rooms.
    rounds: u32,
    room: u32,
}

#[derive(Default)]
struct Habits {
    last: Option<(RoundId, i64)>,
    /// How many people they met in each slot.
    met: HashMap<Slot, u32>,
}

#[derive(Default)]
pub struct Lobby {
    people: HashMap<u32, Habits>,
    /// Each meeting counts for both.
    met: HashMap<Slot, u32>,
    /// By room: all meetings, and those that followed another.
    rooms: HashMap<u32, (u32, u32)>,
    /// How many pairs have shared more than so many rounds.
    lasting: Vec<u32>,
}

impl Lobby {
    /// Call it for each pair of a round, and then [`Self::note_round`].
    pub fn note_pair(&mut self, round: &Brief, users: [u32; 2], meetings: &mut Meetings) {
        let [one, other] = users.map(|user| self.people.get(&user).and_then(|it| it.last));
        let shared = one.filter(|&(_, time)| {
            one == other && time.abs_diff(round.time) <= PAUSE_SECONDS + round.seconds as u64
        });
        if round.is_private {
            return;
        }
        match self.lasting.get_mut(meetings.rounds as usize) {
            Some(pairs) => *pairs += 1,
            None => self.lasting.push(1),
        }
        meetings.rounds += 1;
        if shared.is_some_and(|(id, _)| round.follows == Some(id)) {
            return;
        }
        meetings.room = round.room.unwrap_or(0);
        let room = self.rooms.entry(meetings.room).or_default();
        room.0 += 1;
        if shared.is_some() {
            room.1 += 1;
            meetings.followed += 1;
            return;
        }
        meetings.fresh += 1;
        let slot = (meetings.room, (round.time / 3600) as u32);
        for user in users {
            *self.people.entry(user).or_default().met.entry(slot).or_default() += 1;
            *self.met.entry(slot).or_default() += 1;
        }
    }

    pub fn note_round(&mut self, round: &Brief, user: u32) {
        self.people.entry(user).or_default().last = Some((round.id, round.time));
    }

    /// How often two would meet if each kept their rooms and hours, and sat with anyone there.
    pub fn expected(&self, users: [u32; 2]) -> f64 {
        let [Some(one), Some(other)] = users.map(|user| self.people.get(&user).map(|it| &it.met))
        else {
            return 0.0;
        };
        let (fewer, more) = if one.len() < other.len() { (one, other) } else { (other, one) };
        let in_slot = |(slot, &own): (&Slot, &u32)| {
            Some(f64::from(own) * f64::from(*more.get(slot)?) / f64::from(self.met[slot]))
        };
        fewer.iter().filter_map(in_slot).sum()
    }

    /// Of how often or how long they met, and of their following each other.
    pub fn surprise(&self, users: [u32; 2], meetings: &Meetings) -> [Surprise; 2] {
        let Meetings { fresh, followed, rounds, room } = *meetings;
        if rounds == 0 {
            return Default::default();
        }
        // Nothing models how long people stay, so a pair is only ranked among the others.
        let length = f64::from(self.lasting[0]) / f64::from(self.lasting[rounds as usize - 1]);
        let number = Surprise::of_meetings(fresh, ALLOWANCE * self.expected(users));
        let (all, following) = self.rooms[&room];
        // Their own meetings must not make following look usual.
        let others = f64::from(all.saturating_sub(fresh + followed));
        let rate = (f64::from(following.saturating_sub(followed)) + 1.0) / (others + 2.0);
        [
            Surprise(number.0.max(length.ln())).among(2),
            Surprise::of_share(
                followed,
                (fresh + followed - 1).max(followed),
                rate,
                FOLLOWING_WEIGHT.min(others + 2.0),
            ),
        ]
    }
}
