//! What each kind of lesson does to the nets.

use super::super::super::{Kickers, Ranks};
use super::super::features::Features;
use super::super::forecast::{self, Forecast, power_of_two};
use super::super::instinct::{self, AUCTION_HEAD, features_as_dealt};
use super::super::position::{Move, Position, Sight, Trick};
use super::super::split::{LARGE_MEMORY, Splitter, bombs_in};
use crate::List;
use crate::games::net::learner::Learner;

/// No error counts for more, so that one round of many bombs does not undo the rest.
const LARGEST_ERROR: f32 = 6.0;
/// How much an error in the stakes counts beside one in the chance.
const STAKES: f32 = 0.7;
/// Draws each answer towards zero. Some would else drift past what a net's numbers can hold.
const TETHER: f32 = 0.0001;

#[derive(Clone, Copy, Default)]
pub struct Verdict {
    pub chosen: Move,
    pub forecast: Forecast,
    /// It owes nothing to the hidden cards, or it would bias the lesson.
    pub weight: f32,
}

pub type Verdicts = List<Verdict, 5>;

pub enum Lesson {
    Ending(Position, Forecast),
    Moves(Sight, Verdicts),
    Strength(Ranks, f32),
}

pub struct Pupils {
    pub forecaster: Learner<{ forecast::WIDTH }>,
    pub instinct: Learner<{ instinct::WIDTH }>,
    splitter: Splitter,
}

fn limited(error: f32) -> f32 {
    STAKES * error.clamp(-LARGEST_ERROR, LARGEST_ERROR)
}

impl Pupils {
    pub fn new() -> Self {
        let (mut splitter, hand) = (Splitter::new(LARGE_MEMORY), Ranks::default());
        let position = Position { trick: Trick::opening(Kickers::Standard), hands: [hand; 3] };
        let of_position = Features::of_position(&position, &mut splitter).next_block;
        let of_move = features_as_dealt(hand, &mut splitter).next_block;
        Self {
            forecaster: Learner::new(forecast::FILE, forecast::HEADS, of_position),
            instinct: Learner::new(instinct::FILE, instinct::HEADS, of_move),
            splitter,
        }
    }

    pub fn learn(&mut self, batch: &[Lesson], rate: f32) {
        // One net at a time, so that its weights stay in the cache.
        for lesson in batch {
            if let Lesson::Ending(position, ending) = lesson {
                self.learn_ending(position, *ending);
            }
        }
        self.forecaster.step(rate);
        for lesson in batch {
            match lesson {
                Lesson::Ending(..) => {}
                Lesson::Moves(sight, verdicts) => self.learn_moves(sight, verdicts),
                Lesson::Strength(hand, stakes) => self.learn_strength(*hand, *stakes),
            }
        }
        self.instinct.step(rate);
    }

    /// Log loss for the chance, and for the doublings a loss whose least is at the mean stake.
    fn learn_ending(&mut self, position: &Position, ending: Forecast) {
        let (net, features) =
            (&mut self.forecaster, Features::of_position(position, &mut self.splitter));
        let sum = net.add(&[0.0; forecast::WIDTH], &features.rows);
        let trace = net.answer(position.trick.situation(), &sum);
        let [odds, if_won, if_lost] = trace.outputs;
        let slopes = [
            Forecast::from_outputs(trace.outputs).chance - ending.chance + TETHER * odds,
            0.5 * limited(ending.chance - ending.gain / power_of_two(if_won)),
            0.5 * limited(1.0 - ending.chance - ending.loss / power_of_two(if_lost)),
        ];
        let slopes = net.blame_head(&trace, slopes);
        net.blame_rows(&features.rows, &slopes);
    }

    /// Least squares on the differences between the moves: what they share is left unlearned.
    fn learn_moves(&mut self, sight: &Sight, verdicts: &[Verdict]) {
        let Self { instinct: net, splitter, .. } = self;
        let (shared, before) = (Features::of_sight(sight), splitter.split(sight.hand));
        let sum = net.add(&[0.0; instinct::WIDTH], &shared.rows);
        let total: f32 = verdicts.iter().map(|verdict| verdict.weight).sum();
        let (mut answers, mut means) = (Vec::with_capacity(verdicts.len()), [0.0; 2]);
        for &Verdict { chosen, forecast, weight } in verdicts {
            let mut own = Features::default();
            own.restart_after(&shared);
            own.add_move(sight, chosen, &before, &splitter.split(sight.hand - chosen.ranks()));
            let trace = net.answer(sight.trick.situation(), &net.add(&sum, &own.rows));
            let wanted = forecast.for_seat(sight.trick.turn);
            let errors = [trace.outputs[0] - wanted.stakes, trace.outputs[1] - wanted.wins];
            means = [0, 1].map(|output| means[output] + errors[output] * weight / total);
            answers.push((own, trace, errors, weight));
        }
        let scale = f32::from(1_u8 << bombs_in(sight.hand));
        let mut shared_slopes = [0.0; instinct::WIDTH];
        for (own, trace, [stakes, wins], weight) in &answers {
            let errors = [limited((stakes - means[0]) / scale), wins - means[1], 0.0];
            let slopes = [0, 1, 2].map(|it| weight * errors[it] + TETHER * trace.outputs[it]);
            let slopes = net.blame_head(trace, slopes);
            net.blame_rows(&own.rows, &slopes);
            shared_slopes.iter_mut().zip(slopes).for_each(|(all, own)| *all += own);
        }
        net.blame_rows(&shared.rows, &shared_slopes);
    }

    fn learn_strength(&mut self, hand: Ranks, stakes: f32) {
        let (net, features) = (&mut self.instinct, features_as_dealt(hand, &mut self.splitter));
        let trace = net.answer(AUCTION_HEAD, &net.add(&[0.0; instinct::WIDTH], &features.rows));
        // It shares its rows with the moves, which matter more.
        let slopes = net.blame_head(&trace, [0.2 * limited(trace.outputs[0] - stakes), 0.0, 0.0]);
        net.blame_rows(&features.rows, &slopes);
    }
}
