//! The `easy` level: it gets rid of its lowest cards, tops whatever it can, and counts nothing.

use super::position::{Group, Move, Sight};
use std::cmp::Reverse;

/// It bombs only an opponent with this many cards or fewer.
const ALARMING_COUNT: usize = 4;

pub(super) fn choose(sight: &Sight) -> Move {
    let Sight { trick, hand, .. } = *sight;
    if let Some(group) = trick.going_out(hand) {
        return Move::Play(group);
    }
    if trick.is_held_by_partner() {
        return Move::Pass;
    }
    let may_bomb = trick.to_beat.is_none() || sight.counts[trick.holder] <= ALARMING_COUNT;
    let mut plays = Vec::new();
    trick.for_each_play(hand, |group| plays.push(group));
    let ranks = |group: &Group| group.ranks.at_least(1).iter();
    let uses_bomb =
        |group: &Group| group.is_bomb() || ranks(group).any(|rank| hand.count(rank) == 4);
    let best = plays.into_iter().filter(|it| may_bomb || !uses_bomb(it)).min_by_key(|group| {
        let left_over = ranks(group).filter(|&it| hand.count(it) > group.ranks.count(it)).count();
        let (rank, variety) = (group.play.rank, ranks(group).count());
        let breaks_sets = left_over * 2 > variety || uses_bomb(group) && left_over > 0;
        let height = ranks(group).map(u32::from).sum::<u32>();
        (
            uses_bomb(group),
            breaks_sets,
            !group.is_bomb() && uses_bomb(group),
            rank,
            Reverse(variety),
            height,
        )
    });
    best.map_or(Move::Pass, Move::Play)
}
