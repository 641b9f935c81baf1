//! The `hard` level: it deals the unseen cards at random, and plays each plan out by hints.

use super::{Turn, unseen};
use crate::messages::View;
use crate::plays::Play;
use crate::scoring::card_cells;
use crate::{SEATS, next_seat};
use tablesink::cards::climbing::Ranks;
use tablesink::cards::{Card, Seed, Shuffler};
use tablesink::game::Bot;

const PLANS: usize = 4;
const DEALS: usize = 48;
const DEALS_PER_SLICE: usize = 16;
/// What a plan must gain in a deal over the one ranked before it, in cell scores. Hints play worse
/// than plans do, so a small gain is no proof.
const DOUBT: f32 = 0.5;
/// What the bot takes a bomb to earn from each rival.
const BOMB_CELLS: i32 = 5;

pub(super) struct Sampler {
    plans: Vec<Ranks>,
    gains: [i32; PLANS],
    hand: Ranks,
    /// Of the next seat and the last.
    counts: [usize; 2],
    unseen: Vec<Card>,
    shuffler: Shuffler,
    deals: usize,
}

impl Sampler {
    pub(super) fn new(view: &View, bot: Bot, mut plans: Vec<Ranks>) -> Self {
        plans.truncate(PLANS);
        let mut seed = [0; 32];
        seed[..8].copy_from_slice(&bot.secret.unwrap_or(0).to_le_bytes());
        let next = next_seat(view.seat.unwrap_or_default());
        Self {
            plans,
            gains: [0; PLANS],
            hand: Ranks::from_cards(&view.hand),
            counts: [next, next_seat(next)].map(|chair| view.counts[chair].into()),
            unseen: unseen(view).weakest_first().collect(),
            shuffler: Shuffler::new(Seed(seed)),
            deals: 0,
        }
    }

    /// Runs one slice. After the last it gives the plans, with the best one first.
    pub(super) fn think(&mut self) -> Option<&[Ranks]> {
        if self.plans.len() < 2 {
            return Some(&self.plans);
        }
        (0..DEALS_PER_SLICE).for_each(|_| self.try_a_deal());
        if self.deals < DEALS {
            return None;
        }
        let worth = |at: usize| self.gains[at] - (DOUBT * (at * DEALS) as f32) as i32;
        let best = (0..self.plans.len()).max_by_key(|&at| worth(at))?;
        Some(&self.plans[best..])
    }

    fn try_a_deal(&mut self) {
        self.shuffler.shuffle(&mut self.unseen);
        let mut cards = self.unseen.iter().copied();
        let deal = |count| Ranks::from_cards(&Vec::from_iter(cards.by_ref().take(count)));
        let [next, last] = self.counts.map(deal);
        for (gain, &plan) in self.gains.iter_mut().zip(&self.plans) {
            *gain += play_out([self.hand - plan, next, last], Play::of(plan));
        }
        self.deals += 1;
    }
}

/// What the first of `hands` scores, in cell scores, after it has played `to_beat`.
fn play_out(mut hands: [Ranks; SEATS], mut to_beat: Option<Play>) -> i32 {
    let share = |seat: usize| if seat == 0 { 2 } else { -1 };
    let (mut seat, mut last_player, mut for_bombs) = (0, 0, 0);
    while !hands[seat].is_empty() {
        seat = (seat + 1) % SEATS;
        if seat == last_player && to_beat.take().is_some_and(Play::is_bomb) {
            for_bombs += BOMB_CELLS * share(seat);
        }
        let is_next_on_last_card = hands[(seat + 1) % SEATS].len() == 1;
        let turn =
            Turn { hand: hands[seat], to_beat, must_play_three: false, is_next_on_last_card };
        if let Some((cards, play)) = turn.plays().into_iter().min_by_key(|it| turn.hint_order(it)) {
            (hands[seat], to_beat, last_player) = (hands[seat] - cards, Some(play), seat);
        }
    }
    let cells = hands.map(|hand| i32::from(card_cells(hand.len() as u8)));
    for_bombs + if seat == 0 { cells.iter().sum() } else { -cells[0] }
}
