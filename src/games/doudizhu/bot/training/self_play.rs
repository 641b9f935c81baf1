//! Rounds of the instinct against itself, and the lessons that they give.

use super::super::super::{DEALT_CARDS, Kickers, Ranks, SEATS};
use super::super::beginner;
use super::super::forecast::{Forecast, Forecaster, Headroom};
use super::super::instinct::{self, Choice, Instinct};
use super::super::position::{LANDLORD, Move, Position, Sight, Trick};
use super::super::split::Splitter;
use super::teaching::{Lesson, Verdict, Verdicts};
use crate::cards::DECK_54;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// A lesson has so many of the instinct's best moves, and others drawn by lot.
const BEST_MOVES: usize = 4;
/// A move counts e times less in its lesson for each such gap in appeal, down to the least.
const GAP: f32 = 0.3;
const LEAST_WEIGHT: f32 = 0.03;
/// How often a move other than the best is made, so that what follows those is learned too.
const DETOURS: f64 = 0.12;
/// How much of a position's lesson comes from later in the round, and not from the next forecast.
const HINDSIGHT: f32 = 0.6;
const TRIAL_DEALS: u32 = 4000;
const MEMORY: u32 = 12;

pub struct SelfPlay<'a> {
    forecaster: Forecaster<'a>,
    instinct: Instinct<'a>,
    splitter: Splitter,
    choices: Vec<Choice>,
    pub lessons: Vec<Lesson>,
}

fn deal(rng: &mut ChaCha8Rng) -> ([Ranks; SEATS], Ranks) {
    let mut deck = DECK_54;
    deck.shuffle(rng);
    let mut piles = deck.chunks(DEALT_CARDS).map(Ranks::from_cards);
    ([(); SEATS].map(|()| piles.next().unwrap()), piles.next().unwrap())
}

fn opening((mut hands, bottom): ([Ranks; SEATS], Ranks)) -> Position {
    hands[LANDLORD] = hands[LANDLORD] + bottom;
    Position { trick: Trick::opening(Kickers::Standard), hands }
}

impl<'a> SelfPlay<'a> {
    pub fn new(forecaster: Forecaster<'a>, instinct: Instinct<'a>) -> Self {
        let splitter = Splitter::new(MEMORY);
        Self { forecaster, instinct, splitter, choices: Vec::new(), lessons: Vec::new() }
    }

    /// In half of the rounds the strongest hand is landlord, as after an auction.
    pub fn round(&mut self, rng: &mut ChaCha8Rng) {
        let (mut hands, bottom) = deal(rng);
        let forecast = self.forecaster.forecast(&opening((hands, bottom)), &mut self.splitter);
        self.lessons.push(Lesson::Strength(hands[0], forecast.for_seat(LANDLORD).stakes));
        if rng.random() {
            let strengths = hands.map(|hand| self.instinct.strength(hand, &mut self.splitter));
            let strongest = (0..SEATS).max_by(|&a, &b| strengths[a].total_cmp(&strengths[b]));
            hands.rotate_left(strongest.unwrap());
        }
        let (mut position, mut turns) = (opening((hands, bottom)), Vec::new());
        while !position.is_over() {
            let (best, made) = self.study(&position, rng);
            turns.push((position, best, made));
            position = position.after(made);
        }
        let mut later = self.forecaster.forecast(&position, &mut self.splitter);
        for (position, Verdict { chosen, forecast: next, .. }, made) in turns.into_iter().rev() {
            let seen = if made == chosen { later.doubled(made.is_bomb().into()) } else { next };
            let mix = |next: f32, seen: f32| next + HINDSIGHT * (seen - next);
            later = Forecast {
                chance: mix(next.chance, seen.chance),
                gain: mix(next.gain, seen.gain),
                loss: mix(next.loss, seen.loss),
            };
            self.lessons.push(Lesson::Ending(position, later));
        }
    }

    /// Makes a lesson of the moves. Gives the verdict on the instinct's best, and the move to make.
    fn study(&mut self, position: &Position, rng: &mut ChaCha8Rng) -> (Verdict, Move) {
        let (sight, mut verdicts) = (position.sight(), Verdicts::default());
        self.weigh(&sight);
        let Self { forecaster, splitter, choices, lessons, .. } = self;
        choices.sort_by(|one, other| other.appeal.total_cmp(&one.appeal));
        if let Some(others) = choices.get_mut(BEST_MOVES..) {
            others.shuffle(rng);
        }
        for &Choice { chosen, appeal } in choices.iter().take(verdicts.capacity()) {
            let forecast = forecaster.forecast(&position.after(chosen), splitter);
            let weight = ((appeal - choices[0].appeal) / GAP).exp().max(LEAST_WEIGHT);
            let forecast = forecast.doubled(chosen.is_bomb().into());
            verdicts.push(Verdict { chosen, forecast, weight });
        }
        let mut made = 0;
        if verdicts.len() > 1 {
            lessons.push(Lesson::Moves(sight, verdicts));
            if rng.random_bool(DETOURS) {
                made = rng.random_range(1..verdicts.len() as u32) as usize;
            }
        }
        (verdicts[0], verdicts[made].chosen)
    }

    fn weigh(&mut self, sight: &Sight) {
        instinct::list_choices(sight, &mut self.splitter, &mut self.choices);
        self.instinct.weigh(sight, Headroom::UNLIMITED, &mut self.splitter, &mut self.choices);
    }

    /// Always on the same deals, each from both sides.
    pub fn share_won_against_easy(&mut self) -> f64 {
        let (rng, mut won) = (&mut ChaCha8Rng::seed_from_u64(0), 0);
        for start in (0..TRIAL_DEALS).map(|_| opening(deal(rng))) {
            for as_landlord in [true, false] {
                let mut position = start;
                while !position.is_over() {
                    let sight = position.sight();
                    position = position.after(if (sight.trick.turn == LANDLORD) == as_landlord {
                        self.weigh(&sight);
                        instinct::best(&self.choices)
                    } else {
                        beginner::choose(&sight)
                    });
                }
                won += u32::from((position.trick.holder == LANDLORD) == as_landlord);
            }
        }
        f64::from(won) / f64::from(2 * TRIAL_DEALS)
    }
}
