//! The `normal` level, which also plays every seat in the playouts of `hard`.

use super::super::{PlayKind, Ranks};
use super::masks::{at_least, ranks_in};
use super::position::{Group, LANDLORD, Move, Sight, after};
use super::split::{Plan, Splitter};

/// Outweighs any difference in worth.
const URGENT: i32 = 1000;

// What makes a lead attractive, in the points of `worth`.
const LEAD_PER_RANK: i32 = -12;
const LEAD_PER_CARD: i32 = 6;
const LEAD_SINGLE: i32 = 25;
const LEAD_PAIR: i32 = 10;
const LEAD_TRIO: i32 = -10;
const LEAD_CAN_RETAKE: i32 = 7;
const LEAD_SPENDS_CONTROL: i32 = -45;
const LEAD_MAY_LET_PAIR_OUT: i32 = -260;

// What it is worth to top an opponent, by the seat that does so.
const TOP_AS_LANDLORD: i32 = 4;
const TOP_AFTER_LANDLORD: i32 = 55;
const TOP_AS_LAST_CHANCE: i32 = 60;
/// Divided by the number of cards that the opponent has left.
const TOP_NEAR_END: i32 = 510;
const TOP_FOR_SURE: i32 = 15;
const TOP_PER_CARD: i32 = 4;
const TOP_WITH_BOMB: i32 = -45;
/// For each rank, just before the landlord, who then cannot shed a low card.
const BLOCK_PER_RANK: i32 = 4;
/// What a play over the partner must gain.
const OVERTAKE_BEFORE_LANDLORD: i32 = 35;
const OVERTAKE_AFTER_LANDLORD: i32 = 60;
/// A card under the ten is low enough to count on the partner's last card topping it.
const FEED_BELOW: u8 = 7;

pub(super) fn choose(sight: &Sight, splitter: &mut Splitter) -> Move {
    splitter.work += 4;
    match sight.trick.going_out(sight.hand) {
        Some(group) => Move::Play(group),
        None if sight.trick.to_beat.is_none() => lead(sight, splitter),
        None => follow(sight, splitter),
    }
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
    let lowest = ranks_in(at_least(sight.hand, 1)).next()?;
    let can_be_topped = at_least(sight.unseen, 1) >> lowest > 1;
    (partner_waits(sight) && can_be_topped).then(|| Group::bare(1, lowest, 1))
}

fn lead(sight: &Sight, splitter: &mut Splitter) -> Move {
    let plan = splitter.plan(sight.hand, sight.trick.kickers);
    let groups = || plan.iter().copied();
    let risky = groups().filter(|&group| sight.may_be_topped(group)).count();
    let safe = groups().filter(|&group| !sight.may_be_topped(group));
    let cheapest_safe = safe.min_by_key(|group| (group.is_bomb(), group.play.rank));
    let enemy_is_nearly_out = sight.enemy_counts().iter().any(|&count| count <= 2);
    let run = cheapest_safe.filter(|it| risky <= 1 && (!it.is_bomb() || enemy_is_nearly_out));
    let best = || groups().max_by_key(|&group| lead_appeal(sight, &plan, group));
    run.or_else(|| feed(sight)).or_else(best).map_or(Move::Pass, Move::Play)
}

fn lead_appeal(sight: &Sight, plan: &Plan, group: Group) -> i32 {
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
    let for_kind = match group.play.kind {
        PlayKind::Single => LEAD_SINGLE,
        PlayKind::Pair if may_end_round => LEAD_MAY_LET_PAIR_OUT,
        PlayKind::Pair => LEAD_PAIR,
        PlayKind::Trio | PlayKind::TrioSingle | PlayKind::TrioPair => LEAD_TRIO,
        _ => 0,
    };
    let for_control = match may_be_topped {
        true if plan.iter().any(retakes) => LEAD_CAN_RETAKE,
        true => 0,
        false => LEAD_SPENDS_CONTROL,
    };
    LEAD_PER_RANK * rank + LEAD_PER_CARD * size as i32 + for_kind + for_control
}

fn follow(sight: &Sight, splitter: &mut Splitter) -> Move {
    let Sight { trick, counts, .. } = *sight;
    if trick.is_held_by_partner() && counts[trick.holder] == 1 && !landlord_is_next(sight) {
        // The landlord has passed, so the partner leads its last card.
        return Move::Pass;
    }
    let (mut best, mut before) = ((0, Move::Pass), None);
    sight.trick.for_each_play(sight.hand, |group| {
        let rest = sight.hand - group.ranks;
        let gain = splitter.value(rest) - *before.get_or_insert_with(|| splitter.value(sight.hand));
        let appeal = gain
            + match sight.trick.is_held_by_partner() {
                _ if wins_outright(sight, group, rest, splitter) => 3 * URGENT,
                true => overtaking_appeal(sight, group),
                false => topping_appeal(sight, group),
            };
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

fn overtaking_appeal(sight: &Sight, group: Group) -> i32 {
    let partners_rank = sight.trick.to_beat.map_or(0, |play| play.rank);
    // Overtaking shuts out only the ranks above the partner's, up to this play's.
    let mut shut_out = ranks_in(at_least(sight.unseen, 1));
    let shuts_out = shut_out.any(|rank| partners_rank < rank && rank <= group.play.rank);
    match blocking_appeal(sight, group) {
        Some(appeal) if shuts_out => appeal,
        _ if group.ranks.len() > 2 || group.is_bomb() => -URGENT,
        _ if sight.counts[sight.trick.holder] <= 2 && !landlord_is_next(sight) => -URGENT,
        _ if landlord_is_next(sight) => {
            BLOCK_PER_RANK * i32::from(group.play.rank - partners_rank) - OVERTAKE_BEFORE_LANDLORD
        }
        _ => -OVERTAKE_AFTER_LANDLORD,
    }
}

fn topping_appeal(sight: &Sight, group: Group) -> i32 {
    if let Some(appeal) = blocking_appeal(sight, group) {
        return appeal;
    }
    let (trick, rank) = (sight.trick, i32::from(group.play.rank));
    let is_single = group.play.kind == PlayKind::Single;
    let for_seat = match trick.turn {
        LANDLORD if is_single && sight.enemy_counts().contains(&1) => URGENT / 16 * rank,
        LANDLORD => TOP_AS_LANDLORD,
        _ if landlord_is_next(sight) => TOP_AS_LAST_CHANCE + BLOCK_PER_RANK * rank,
        _ => TOP_AFTER_LANDLORD,
    };
    let for_play = match group.is_bomb() {
        true => TOP_WITH_BOMB,
        false if sight.may_be_topped(group) => TOP_PER_CARD * group.ranks.len() as i32,
        false => TOP_PER_CARD * group.ranks.len() as i32 + TOP_FOR_SURE,
    };
    for_seat + for_play + TOP_NEAR_END / sight.counts[trick.holder].max(1) as i32
}
