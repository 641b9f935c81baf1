//! The `hard` level: it deals the unseen cards many times, tries its likeliest moves on
//! each deal, and drops the moves that fall behind.

use super::super::{Ranks, SEATS, View};
use super::endgame::Solver;
use super::guess::{Guesser, HABITS};
use super::position::{Group, LANDLORD, Move, Position, Sight};
use super::split::{LARGE_MEMORY, Splitter};
use super::tactics;
use super::weights::WEIGHTS;
use crate::Chair;
use crate::game::Bot;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use std::cmp::Reverse;

/// Well under 1 ms, which leaves room for slower machines.
const SLICE_WORK: u32 = 15_000;
/// No new deal is begun after this much. Slices are few, since a timer may run one a second.
const TOTAL_WORK: u32 = 16 * SLICE_WORK;
const DEAL_WORK: u32 = 60;
const MAX_DEALS: u32 = 600;
const MAX_PLAYS: usize = 9;
/// Deals are also solved exactly once this many cards are left, or fewer.
const ENDGAME_CARDS: usize = 16;
/// How many deals pass between looks at which moves have fallen behind.
const DEALS_PER_CULL: u32 = 8;
/// Quarters of a standard deviation by which a move must lead the usual one.
const DOUBT: i32 = 2;
/// A move is dropped once the square of its deficit is this many times the variance.
const CULL_VARIANCES: i32 = 3;
/// The leader is given a point for so many deals, so that moves which make no difference drop too.
const DEALS_PER_HANDICAP: u32 = 12;

struct Candidate {
    chosen: Move,
    /// Whether its playout of each deal was won, and as much again for a win by best play.
    points: Vec<u8>,
    total: i32,
}

pub(super) struct Sampler {
    sight: Sight,
    /// None if the view allows no deal.
    guesser: Option<Guesser>,
    /// The first is what `normal` would do.
    candidates: Vec<Candidate>,
    deal: Position,
    deals: u32,
    /// How many candidates have been tried on `deal`.
    tried: usize,
    slices: u32,
    rng: ChaCha8Rng,
    splitter: Splitter,
    solver: Solver,
}

/// The move of `normal`, then a pass and the plays that do the hand least harm.
fn shortlist(sight: &Sight, splitter: &mut Splitter) -> Vec<Move> {
    let mut moves = vec![tactics::choose(sight, splitter)];
    if sight.trick.going_out(sight.hand).is_some() {
        return moves;
    }
    let mut plays: Vec<(i32, Group)> = Vec::new();
    sight.trick.for_each_play(sight.hand, |group| {
        let own = match group.play.length {
            1 => splitter.worth.of_set(group.width(), group.play.rank) / 2,
            _ => splitter.worth.of_chain(group) / 2,
        };
        plays.push((splitter.value(sight.hand - group.ranks) + own, group));
    });
    plays.sort_by_key(|&(value, _)| Reverse(value));
    let mut kept: Vec<Group> = Vec::new();
    for (_, group) in plays {
        // Two choices of kickers for one body are enough.
        if kept.len() < MAX_PLAYS && kept.iter().filter(|it| it.play == group.play).count() < 2 {
            kept.push(group);
        }
    }
    let usual = moves[0];
    let others = sight.trick.to_beat.map(|_| Move::Pass).into_iter();
    moves.extend(others.chain(kept.into_iter().map(Move::Play)).filter(|&it| it != usual));
    moves
}

/// The bottom cards that the landlord must still hold. Missed history may hide their play.
fn bottom_still_held(view: &View, sight: &Sight) -> Ranks {
    let is_whole = sight.hand.len() + sight.unseen.len() == sight.counts.iter().sum::<usize>();
    let mut held = view.bottom.to_vec();
    held.retain(|card| view.played.iter().chain([&view.hand]).all(|seen| !seen.contains(card)));
    let held = Ranks::from_cards(&held);
    let fits = held.len() <= sight.counts[LANDLORD] && sight.unseen.contains(held);
    if is_whole && fits && sight.trick.turn != LANDLORD { held } else { Ranks::default() }
}

impl Sampler {
    pub fn new(view: &View, sight: Sight, bot: Bot) -> Self {
        let seed = sight.hand.0 ^ sight.unseen.0.rotate_left(32) ^ bot.secret.unwrap_or(0);
        let known = [bottom_still_held(view, &sight), Ranks::default(), Ranks::default()];
        let landlord = view.landlord.map_or(0, Chair::index);
        let played =
            std::array::from_fn(|seat| Ranks::from_cards(&view.played[(landlord + seat) % SEATS]));
        let mut splitter = Splitter::new(&WEIGHTS, sight.hand + sight.unseen, LARGE_MEMORY);
        let moves = shortlist(&sight, &mut splitter).into_iter();
        let candidates: Vec<_> =
            moves.map(|chosen| Candidate { chosen, points: Vec::new(), total: 0 }).collect();
        Self {
            sight,
            guesser: Guesser::new(&HABITS, &sight, played, known),
            tried: candidates.len(),
            candidates,
            deal: Position { trick: sight.trick, hands: known },
            deals: 0,
            slices: 0,
            rng: ChaCha8Rng::seed_from_u64(seed),
            splitter,
            solver: Solver::default(),
        }
    }

    /// Does one slice of work, and gives the move after the last.
    pub fn think(&mut self) -> Option<Move> {
        self.slices += 1;
        while self.work() < self.slices * SLICE_WORK {
            if self.tried == self.candidates.len() {
                if self.deals.is_multiple_of(DEALS_PER_CULL) {
                    self.cull();
                }
                let is_settled = self.candidates.len() == 1 || self.deals == MAX_DEALS;
                if is_settled || self.work() >= TOTAL_WORK || !self.redeal() {
                    return Some(self.candidates[self.leader()].chosen);
                }
            }
            self.try_next();
        }
        None
    }

    fn work(&self) -> u32 {
        self.splitter.work + self.solver.work + self.deals * DEAL_WORK
    }

    /// Deals the unseen cards anew, unless they do not fit the counts.
    fn redeal(&mut self) -> bool {
        let Some(guesser) = &mut self.guesser else { return false };
        self.deal.hands = guesser.deal(&mut self.rng);
        (self.deals, self.tried) = (self.deals + 1, 0);
        true
    }

    fn try_next(&mut self) {
        let start = self.deal.after(self.candidates[self.tried].chosen);
        let played_out = self.play_out(start);
        let is_small = self.sight.counts.iter().sum::<usize>() <= ENDGAME_CARDS;
        let solved = if is_small { self.solver.landlord_wins(&start) } else { None };
        let is_won = |landlord_wins| u8::from(landlord_wins == (self.sight.trick.turn == LANDLORD));
        let points = is_won(played_out) + is_won(solved.unwrap_or(played_out));
        let candidate = &mut self.candidates[self.tried];
        candidate.points.push(points);
        candidate.total += i32::from(points);
        self.tried += 1;
    }

    /// Whether the landlord wins when `normal` plays every seat.
    fn play_out(&mut self, mut position: Position) -> bool {
        loop {
            if let Some(landlord_wins) = position.result() {
                return landlord_wins;
            }
            position = position.after(tactics::choose(&position.sight(), &mut self.splitter));
        }
    }

    /// The best candidate so far. The first keeps its place against a lead that is mostly luck.
    fn leader(&self) -> usize {
        let standing = |index: usize| {
            let (lead, variance) = self.candidates[index].lead_over(&self.candidates[0]);
            (4 * lead - DOUBT * variance.isqrt(), Reverse(index))
        };
        (0..self.candidates.len()).max_by_key(|&index| standing(index)).unwrap_or(0)
    }

    fn cull(&mut self) {
        let leader = self.leader();
        let handicap = (self.deals / DEALS_PER_HANDICAP) as i32;
        let is_behind = |(index, candidate)| {
            let (lead, variance) = self.candidates[leader].lead_over(candidate);
            index != leader && (lead + handicap).max(0).pow(2) > CULL_VARIANCES * (variance + 4)
        };
        let mut behind =
            self.candidates.iter().enumerate().map(is_behind).collect::<Vec<_>>().into_iter();
        self.candidates.retain(|_| behind.next() == Some(false));
        self.tried = self.candidates.len();
    }
}

impl Candidate {
    /// Its lead in points over the same deals, and the variance of that lead between equal moves.
    fn lead_over(&self, other: &Self) -> (i32, i32) {
        let gaps = self.points.iter().zip(&other.points).map(|(own, its)| own.abs_diff(*its));
        (self.total - other.total, gaps.map(|gap| i32::from(gap * gap)).sum())
    }
}
