//! The `normal` level, which also plays every seat in the playouts of `hard`.

use super::super::{PlayKind, Ranks};
use super::position::{Group, LANDLORD, Move, Sight, after, other_peasant};
use super::split::{Plan, SMALL_MEMORY, Splitter};
use super::weights::Weights;
use crate::cards::climbing::RankSet;

/// Outweighs the usual differences in worth.
const URGENT: i32 = 1000;

/// A card under the ten is low enough to count on the partner's last card topping it.
const FEED_BELOW: u8 = 7;

/// What is added to a play's appeal; None rules the play out, unless it is the last.
pub(super) trait Leaning: Fn(Group) -> Option<i32> + Copy {}

impl<F: Fn(Group) -> Option<i32> + Copy> Leaning for F {}

/// An urgent appeal is exact, and is left alone.
fn leaned(appeal: i32, by: i32) -> i32 {
    if appeal.abs() < URGENT / 2 { appeal + by } else { appeal }
}

/// The move, where no search has a splitter to share.
pub(super) fn choose_alone(weights: &Weights, sight: &Sight, leaning: impl Leaning) -> Move {
    let mut can_play = false;
    sight.trick.for_each_play(sight.hand, |_| can_play = true);
    if !can_play {
        return Move::Pass;
    }
    let splitter = &mut Splitter::new(weights, sight.hand + sight.unseen, SMALL_MEMORY);
    choose_leaning(sight, splitter, leaning)
}

pub(super) fn choose(sight: &Sight, splitter: &mut Splitter) -> Move {
    choose_leaning(sight, splitter, |_| Some(0))
}

fn choose_leaning(sight: &Sight, splitter: &mut Splitter, leaning: impl Leaning) -> Move {
    splitter.work += 4;
    match sight.trick.going_out(sight.hand) {
        Some(group) => Move::Play(group),
        None if sight.trick.to_beat.is_none() => lead(sight, splitter, leaning),
        None => follow(sight, splitter, leaning),
    }
}

/// A `near_end` weight, with `left` cards or plays to go.
fn near(weight: i32, left: usize) -> i32 {
    weight / left.max(1) as i32
}

/// How many plays of `plan` could lose the lead. A hand with at most one runs out from the lead.
fn losers(sight: &Sight, plan: &Plan) -> usize {
    let losers = plan.iter().filter(|&&group| sight.may_be_topped(group)).count();
    // A bomb wins back the lead that one loser gave away.
    losers.saturating_sub(plan.iter().filter(|group| group.is_bomb()).count().min(losers / 2))
}

/// Whether the next to play is a partner with one card left.
fn partner_waits(sight: &Sight) -> bool {
    sight.trick.turn == after(LANDLORD) && sight.counts[after(sight.trick.turn)] == 1
}

/// The lowest card, if the partner's last card may well top it.
fn feed(sight: &Sight) -> Option<Group> {
    let lowest = sight.hand.at_least(1).iter().next()?;
    let can_be_topped = !(sight.unseen.at_least(1) & RankSet::above(lowest)).is_empty();
    (partner_waits(sight) && can_be_topped).then(|| Group::bare(1, lowest, 1))
}

fn lead(sight: &Sight, splitter: &mut Splitter, leaning: impl Leaning) -> Move {
    let plan = splitter.plan(sight.hand, sight.trick.kickers);
    let groups = || plan.iter().copied().filter(|&group| leaning(group).is_some());
    let mut risky = 0;
    let safe = groups().filter(|&group| {
        let is_risky = sight.may_be_topped(group);
        risky += usize::from(is_risky);
        !is_risky
    });
    let cheapest_safe = safe.min_by_key(|group| (group.is_bomb(), group.play.rank));
    let enemy_is_nearly_out = sight.enemy_counts().iter().any(|&count| count <= 2);
    let run = cheapest_safe.filter(|it| risky <= 1 && (!it.is_bomb() || enemy_is_nearly_out));
    let weights = &splitter.worth.weights;
    let appeal = |&group: &Group| {
        leaned(lead_appeal(weights, sight, &plan, group), leaning(group).unwrap_or(0))
    };
    let best = || groups().max_by_key(appeal);
    run.or_else(|| feed(sight)).or_else(best).map_or(Move::Pass, Move::Play)
}

fn lead_appeal(weights: &Weights, sight: &Sight, plan: &Plan, group: Group) -> i32 {
    let (rank, size) = (i32::from(group.play.rank), group.ranks.len());
    if group.is_bomb() {
        return -2 * URGENT - rank;
    }
    let may_be_topped = sight.may_be_topped(group);
    let may_end_round = may_be_topped && sight.enemy_counts().contains(&size);
    if may_end_round && size == 1 {
        return rank - URGENT;
    }
    let retakes = |&other: &Group| {
        other.play.kind == group.play.kind
            && other.play.beats(group.play)
            && !sight.may_be_topped(other)
    };
    let (per_rank, single, pair) = match sight.trick.turn {
        LANDLORD => {
            (weights.landlord_lead_per_rank, weights.landlord_single, weights.landlord_pair)
        }
        _ if landlord_is_next(sight) => {
            (weights.last_lead_per_rank, weights.last_single, weights.last_pair)
        }
        _ => (weights.first_lead_per_rank, weights.first_single, weights.first_pair),
    };
    let for_kind = match group.play.kind {
        PlayKind::Single => single,
        PlayKind::Pair if may_end_round => weights.lead_may_let_pair_out,
        PlayKind::Pair => pair,
        PlayKind::Trio | PlayKind::TrioSingle | PlayKind::TrioPair => weights.lead_trio,
        _ => weights.lead_chain,
    };
    let for_control = match may_be_topped {
        true if plan.iter().any(retakes) => weights.lead_can_retake,
        true => 0,
        false => weights.lead_spends_control,
    };
    let [one, other] = sight.enemy_counts();
    let fewest = one.min(other);
    let per_rank = per_rank
        + near(weights.lead_per_rank_near_end, fewest)
        + near(weights.lead_per_rank_near_own_end, plan.len());
    let for_size = match size {
        1 | 2 => {
            let for_partner = |count| near(weights.lead_small_near_partners_end, count);
            near(weights.lead_small_near_end, fewest)
                + sight.partners_count().map_or(0, for_partner)
        }
        _ => 0,
    };
    let alike = plan.iter().filter(|other| other.play.kind == group.play.kind).count() as i32;
    per_rank * rank
        + weights.lead_per_card * size as i32
        + weights.lead_per_alike * alike
        + for_kind
        + for_control
        + for_size
}

fn follow(sight: &Sight, splitter: &mut Splitter, leaning: impl Leaning) -> Move {
    let Sight { trick, counts, .. } = *sight;
    if trick.is_held_by_partner() && counts[trick.holder] == 1 && !landlord_is_next(sight) {
        // The landlord has passed, so the partner leads its last card.
        return Move::Pass;
    }
    let (mut best, mut before) = ((0, Move::Pass), None);
    sight.trick.for_each_play(sight.hand, |group| {
        let Some(by) = leaning(group) else { return };
        let rest = sight.hand - group.ranks;
        let (value, before) =
            (splitter.value(rest), *before.get_or_insert_with(|| splitter.value(sight.hand)));
        let appeal = value - before
            + match sight.trick.is_held_by_partner() {
                _ if wins_outright(sight, group, rest, splitter) => 3 * URGENT,
                true => overtaking_appeal(&splitter.worth.weights, sight, group, value),
                false => topping_appeal(&splitter.worth.weights, sight, group, value),
            };
        let appeal = leaned(appeal, by);
        if appeal > best.0 {
            best = (appeal, Move::Play(group));
        }
    });
    best.1
}

/// Whether `group` takes the lead, from which the seat or its partner then goes out.
fn wins_outright(sight: &Sight, group: Group, rest: Ranks, splitter: &mut Splitter) -> bool {
    let then = Sight { hand: rest, ..*sight };
    !sight.may_be_topped(group)
        && (feed(&then).is_some_and(|low| low.play.rank < FEED_BELOW)
            || losers(sight, &splitter.plan(rest, sight.trick.kickers)) <= 1)
}

fn landlord_is_next(sight: &Sight) -> bool {
    after(sight.trick.turn) == LANDLORD
}

/// Just before a landlord with one card, only the highest single will do.
fn blocking_appeal(sight: &Sight, group: Group) -> Option<i32> {
    let must_block = landlord_is_next(sight) && sight.counts[LANDLORD] == 1;
    let height = if sight.may_be_topped(group) { i32::from(group.play.rank) } else { 15 };
    (must_block && group.play.kind == PlayKind::Single).then_some(URGENT + URGENT / 8 * height)
}

/// For a play over the partner's, which leaves a hand worth `value`.
fn overtaking_appeal(weights: &Weights, sight: &Sight, group: Group, value: i32) -> i32 {
    let partners_rank = sight.trick.to_beat.map_or(0, |play| play.rank);
    let partners_count = sight.counts[sight.trick.holder];
    // Overtaking shuts out only the ranks above the partner's, up to this play's.
    let shut_out =
        sight.unseen.at_least(1) & RankSet::above(partners_rank) & !RankSet::above(group.play.rank);
    let for_seat = match blocking_appeal(sight, group) {
        Some(appeal) if !shut_out.is_empty() => return appeal,
        _ if group.is_bomb() => return -URGENT,
        _ if landlord_is_next(sight) => {
            weights.last_overtakes
                + weights.overtake_per_rank * i32::from(group.play.rank - partners_rank)
        }
        _ if partners_count <= 2 => return -URGENT,
        _ => weights.first_overtakes,
    };
    let for_size = if group.ranks.len() > 2 { weights.overtake_large } else { 0 };
    for_seat
        + for_size
        + weights.overtake_per_partners_rank * (i32::from(partners_rank) - 6)
        + near(weights.overtake_near_end, partners_count)
        + near(weights.overtake_near_own_end, sight.counts[sight.trick.turn])
        + weights.overtake_by_value * value / 256
}

/// For a play over an opponent's, which leaves a hand worth `value`.
fn topping_appeal(weights: &Weights, sight: &Sight, group: Group, value: i32) -> i32 {
    if let Some(appeal) = blocking_appeal(sight, group) {
        return appeal;
    }
    let (trick, rank) = (sight.trick, i32::from(group.play.rank));
    let is_single = group.play.kind == PlayKind::Single;
    let (for_seat, near_end, by_value) = match trick.turn {
        LANDLORD => {
            let base = match after(trick.turn) == trick.holder {
                _ if is_single && sight.enemy_counts().contains(&1) => URGENT / 16 * rank,
                true => weights.landlord_tops_first,
                false => weights.landlord_tops_last,
            };
            (
                base + weights.landlord_top_per_rank * (rank - 8),
                weights.landlord_top_near_end,
                weights.landlord_top_by_value,
            )
        }
        _ => {
            let (base, per_rank) = match landlord_is_next(sight) {
                true => (weights.last_tops, weights.last_top_per_rank),
                false => (weights.first_tops, weights.first_top_per_rank),
            };
            (
                base + per_rank * (rank - 8),
                weights.peasant_top_near_end,
                weights.peasant_top_by_value,
            )
        }
    };
    let for_play = match group.is_bomb() {
        true => weights.top_with_bomb + weights.bomb_by_value * value / 256,
        false if sight.may_be_topped(group) => weights.top_per_card * group.ranks.len() as i32,
        false => weights.top_per_card * group.ranks.len() as i32 + weights.top_for_sure,
    };
    let for_third_seat = match sight.partners_count() {
        Some(count) => near(weights.top_near_partners_end, count),
        None => near(weights.top_near_others_end, sight.counts[other_peasant(trick.holder)]),
    };
    let topped_rank = trick.to_beat.map_or(0, |play| i32::from(play.rank));
    for_seat
        + for_play
        + weights.top_per_topped_rank * (topped_rank - 6)
        + near(near_end + weights.top_per_rank_near_end * (rank - 8), sight.counts[trick.holder])
        + for_third_seat
        + if is_single { weights.top_single } else { 0 }
        + near(weights.top_near_own_end, sight.counts[trick.turn])
        + by_value * value / 256
}
