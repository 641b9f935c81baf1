//! A lead with its evidence, and how that is worded.

use crate::play::language::{Language, tr};
use crate::rounds::{Kind, RoundId};
use serde::Serialize;

/// Evidence that honest play gives once in fewer tries than this many digits is not worth a sentence.
const NOTABLE: f64 = 1.5;

/// What every lead has.
#[derive(Serialize)]
pub struct Lead<E> {
    pub game: String,
    pub kind: Kind,
    /// 6 if honest play gives as much once in a million times.
    pub strength: f64,
    /// Whether that is rare even among all who were compared.
    pub alarm: bool,
    pub rounds: u32,
    /// The rounds that moved most points.
    pub replay: Vec<RoundId>,
    #[serde(flatten)]
    pub evidence: E,
}

#[derive(Serialize)]
pub struct Collusion {
    /// The one who gives, then the one who takes.
    pub users: [u32; 2],
    pub meetings: u32,
    pub meetings_expected: f64,
    pub followed: u32,
    pub seating_strength: f64,
    pub given: f64,
    pub returned: f64,
    pub flow_strength: f64,
    pub leaves: Habit,
    pub concessions: Habit,
    pub worse_moves: Habit,
}

/// How often something showed in the giver's losses to the taker, and in their other losses.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Habit {
    pub count: u32,
    pub of: u32,
    pub elsewhere: u32,
    pub elsewhere_of: u32,
    pub strength: f64,
}

#[derive(Serialize)]
pub struct RobotBeating {
    pub user: u32,
    pub won: f64,
    pub lost: f64,
}

pub trait Evidence {
    fn users(&self) -> String;
    fn sentences(&self, rounds: u32, language: Language) -> Vec<String>;
}

/// To the hundredth.
pub fn rounded(amount: f64) -> f64 {
    (amount * 100.0).round() / 100.0
}

impl Evidence for Collusion {
    fn users(&self) -> String {
        let mark = if self.flow_strength >= NOTABLE { "→" } else { "&" };
        format!("{} {mark} {}", self.users[0], self.users[1])
    }

    fn sentences(&self, rounds: u32, language: Language) -> Vec<String> {
        let Self {
            users: [giver, taker],
            meetings,
            meetings_expected: expected,
            followed,
            given,
            returned,
            ..
        } = self;
        let mut sentences = vec![tr!(
            language,
            "同桌 {rounds} 局；相遇 {meetings} 次，随机应为 {expected} 次；另有 {followed} 次一起换桌。",
            "{rounds} rounds together; met {meetings} times, where chance gives {expected}; changed tables together {followed} times."
        )];
        if given + returned > 0.0 {
            sentences.push(tr!(
                language,
                "{giver} 有 {given} 分输给了 {taker}，赢回 {returned} 分。",
                "{giver} lost {given} to {taker}, and won back {returned}."
            ));
        }
        let habits = [
            (&self.leaves, tr!(language, "逃跑", "left")),
            (&self.concessions, tr!(language, "弃牌或认输", "folded or resigned")),
            (
                &self.worse_moves,
                tr!(language, "因打法比电脑差而送分", "lost points by worse moves than the bot's"),
            ),
        ];
        for (habit, deed) in habits.iter().filter(|it| it.0.strength >= NOTABLE) {
            let Habit { count, of, elsewhere, elsewhere_of, .. } = habit;
            sentences.push(tr!(
                language,
                "{giver} 输给 {taker} 的 {of} 局中有 {count} 局{deed}；输给别人的 {elsewhere_of} 局中有 {elsewhere} 局。",
                "{giver} {deed} in {count} of {of} losses to {taker}, and in {elsewhere} of {elsewhere_of} to others."
            ));
        }
        sentences
    }
}

impl Evidence for RobotBeating {
    fn users(&self) -> String {
        self.user.to_string()
    }

    fn sentences(&self, rounds: u32, language: Language) -> Vec<String> {
        let Self { won, lost, .. } = self;
        vec![tr!(
            language,
            "与机器人同桌 {rounds} 局，税前赢了它们 {won} 分，输给它们 {lost} 分。",
            "In {rounds} rounds with robots, won {won} from them and lost {lost}, before revenue."
        )]
    }
}
