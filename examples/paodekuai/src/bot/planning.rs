//! The `normal` level. A play is a burden as far as a rival can beat it, since it then costs the
//! lead. The bot makes the play that begins the lightest split of its hand.

use super::{Turn, unseen};
use crate::ALL_SEATS;
use crate::messages::View;
use crate::plays::{Play, for_each_chain};
use std::collections::BTreeMap;
use tablesink::cards::climbing::{RankSet, Ranks};
use tablesink::game::Bot;

/// The chance that one rival holds at least 1, 2 or 3 of a rank, by how many of it are unseen.
const HOLDS: [[f32; 3]; 5] =
    [[0.0; 3], [0.5, 0.0, 0.0], [0.75, 0.25, 0.0], [0.88, 0.5, 0.12], [0.94, 0.69, 0.31]];

// Burdens, where 1 is a play that is sure to be beaten.
const TRICK_WON: f32 = -1.6;
/// For each rank: a higher single or pair is more often shed on a rival's lead.
const HEIGHT: f32 = -0.04;
const BOMB: f32 = -2.0;
const SINGLE_BEFORE_LAST_CARD: f32 = 2.0;
const SURE_WIN: f32 = -10.0;
/// For each rank and each card of the play itself: low and long ones go first.
const EARLY_HEIGHT: f32 = 0.015;
const EARLY_CARD: f32 = -0.06;
/// The room's secret moves a burden by up to this many thousandths, so no line can be learned.
const WHIM: u16 = 15;

struct Planner {
    unseen: Ranks,
    longest_rival: u8,
    known: BTreeMap<Ranks, f32>,
}

/// The plays that risk no 包赔, best first. Empty if the seat must pass.
pub(super) fn ranked(view: &View, bot: Bot) -> Vec<Ranks> {
    let turn = Turn::of(view);
    let mut plays = turn.plays();
    plays.retain(|&(cards, _)| !turn.is_careless(cards));
    if plays.iter().any(|&(cards, _)| cards == turn.hand) {
        return vec![turn.hand];
    }
    let rivals = || ALL_SEATS.iter().filter(|&it| Some(it) != view.seat).map(|it| view.counts[it]);
    let (unseen, longest_rival) = (unseen(view).ranks(), rivals().max().unwrap_or(0));
    let mut planner = Planner { unseen, longest_rival, known: BTreeMap::new() };
    let weigh = |(cards, play): (Ranks, Play)| {
        let (rest, wins) = (turn.hand - cards, planner.chance_to_win(play));
        let mut burden = planner.burden(play) + planner.lightest_split(rest);
        burden += EARLY_HEIGHT * f32::from(play.rank) + EARLY_CARD * f32::from(play.size());
        if Play::of(rest).is_some() {
            burden += SURE_WIN * wins;
        }
        if play.size() == 1 && rivals().any(|count| count == 1) {
            burden += SINGLE_BEFORE_LAST_CARD * (1.0 - f32::from(play.rank) / 12.0);
        }
        let topic = u16::from_le_bytes([play.rank, play.size()]);
        (burden + bot.whim(topic.into(), WHIM) as f32 / 1000.0, cards)
    };
    let mut weighed: Vec<(f32, Ranks)> = plays.into_iter().map(weigh).collect();
    weighed.sort_by(|one, other| one.0.total_cmp(&other.0));
    weighed.into_iter().map(|(_, cards)| cards).collect()
}

impl Planner {
    /// The chance that neither rival holds a higher play of the same shape.
    fn chance_to_win(&self, play: Play) -> f32 {
        if play.is_bomb() || play.size() > self.longest_rival {
            return 1.0;
        }
        let held = self.unseen.at_least(play.width);
        let starts = if play.length == 1 { held } else { held.chain_starts(play.length) };
        let holds = |rank| HOLDS[usize::from(self.unseen.count(rank))][usize::from(play.width - 1)];
        let one_rival_has = |start| (start..start + play.length).map(holds).product::<f32>();
        let higher = (starts & RankSet::above(play.rank)).iter();
        higher.map(|start| (1.0 - 2.0 * one_rival_has(start)).max(0.0)).product()
    }

    fn burden(&self, play: Play) -> f32 {
        let height = if play.size() <= 2 { HEIGHT * f32::from(play.rank) } else { 0.0 };
        if play.is_bomb() { BOMB } else { 1.0 + height + TRICK_WON * self.chance_to_win(play) }
    }

    fn lightest_split(&mut self, hand: Ranks) -> f32 {
        if let Some(&known) = self.known.get(&hand) {
            return known;
        }
        let mut lightest = self.burden_of_sets(hand);
        // Triples stay sets, in which they take wings.
        for_each_chain(hand, |chain| {
            if chain.width < 3 {
                lightest =
                    lightest.min(self.burden(chain) + self.lightest_split(hand - chain.body()));
            }
        });
        self.known.insert(hand, lightest);
        lightest
    }

    /// Each rank is a play, and each triple carries away one of the lowest singles or pairs.
    fn burden_of_sets(&self, hand: Ranks) -> f32 {
        let mut wings = (hand.at_least(3) & !hand.at_least(4)).len();
        let burden_of = |rank| {
            let burden = self.burden(Play::bare(hand.count(rank), 1, rank));
            let is_wing = wings > 0 && hand.count(rank) <= 2 && burden > 0.0;
            wings -= u8::from(is_wing);
            if is_wing { 0.0 } else { burden }
        };
        hand.at_least(1).iter().map(burden_of).sum()
    }
}
