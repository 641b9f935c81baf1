//! The play of the `hard` level: it deals the unseen cards many times, and tries its likeliest
//! moves on each deal.

use super::super::View;
use super::forecast::{FORECASTER, Headroom};
use super::guess::Guesser;
use super::habits::HABITS;
use super::instinct::{self, Choice, INSTINCT};
use super::position::{Move, Position, Sight, after};
use super::race::Race;
use super::split::{LARGE_MEMORY, Splitter};
use crate::game::Bot;
use rand_chacha::ChaCha8Rng;

/// So many moves are tried at most, and none whose appeal is this far below the best.
const MOST_MOVES: usize = 6;
const WIDEST_GAP: f32 = 0.6;
/// How many moves follow the one on trial. With fewer, a forecast leans on cards that no seat sees.
const REPLIES: usize = 6;
const SLICES: usize = 9;
/// Work is counted in moves weighed. A slice takes under 1 ms, which leaves room for slower machines.
const SLICE_WORK: usize = 1000;
const DEAL_WORK: usize = 4;
const FORECAST_WORK: usize = 3;

pub(super) struct Sampler {
    sight: Sight,
    guesser: Guesser,
    race: Race<Move>,
    trials: Trials,
    slices: usize,
    rng: ChaCha8Rng,
}

impl Sampler {
    /// `choices` are weighed. None if there is nothing to choose, or the view allows no deal.
    pub fn new(view: &View, sight: Sight, bot: Bot, mut choices: Vec<Choice>) -> Option<Self> {
        choices.sort_by(|one, other| other.appeal.total_cmp(&one.appeal));
        let least = choices.first()?.appeal - WIDEST_GAP;
        let likeliest = choices.iter().take(MOST_MOVES).filter(|it| it.appeal >= least);
        let race = Race::new(likeliest.map(|it| (it.chosen, it.appeal)));
        if race.is_decided() {
            return None;
        }
        let guesser = Guesser::new(HABITS, view)?;
        let splitter = Splitter::new(LARGE_MEMORY);
        let trials = Trials { headroom: Headroom::of(view), splitter, choices, work: 0 };
        Some(Self { sight, guesser, race, trials, slices: 0, rng: super::dealer(view, bot) })
    }

    pub fn best_so_far(&self) -> Move {
        self.race.leader()
    }

    /// Does one slice of work, and gives the move after the last.
    pub fn think(&mut self) -> Option<Move> {
        self.slices += 1;
        let Sight { trick, hand, .. } = self.sight;
        while self.trials.work < self.slices * SLICE_WORK && !self.race.is_decided() {
            let mut deal = Position { trick, hands: [hand; 3] };
            let [next, last, _] = self.guesser.deal(&mut self.rng);
            (deal.hands[after(trick.turn)], deal.hands[after(after(trick.turn))]) = (next, last);
            self.trials.work += DEAL_WORK;
            self.race.run(|chosen| self.trials.appeal_of(chosen, deal));
        }
        (self.race.is_decided() || self.slices == SLICES).then(|| self.race.leader())
    }
}

struct Trials {
    headroom: Headroom,
    splitter: Splitter,
    choices: Vec<Choice>,
    work: usize,
}

impl Trials {
    /// Makes a move, lets `normal` make the next few for every seat, and forecasts the rest.
    fn appeal_of(&mut self, chosen: Move, deal: Position) -> f32 {
        let Self { headroom, splitter, choices, work } = self;
        let (mut position, mut bombs) = (deal.after(chosen), u32::from(chosen.is_bomb()));
        for _ in 0..REPLIES {
            if position.is_over() {
                break;
            }
            let sight = position.sight();
            instinct::list_choices(&sight, splitter, choices);
            INSTINCT.weigh(&sight, *headroom, splitter, choices);
            let reply = instinct::best(choices);
            (position, bombs) = (position.after(reply), bombs + u32::from(reply.is_bomb()));
            *work += choices.len();
        }
        *work += FORECAST_WORK;
        let forecast = FORECASTER.forecast(&position, splitter).doubled(bombs);
        headroom.appeal(headroom.limit(forecast).for_seat(deal.trick.turn))
    }
}
