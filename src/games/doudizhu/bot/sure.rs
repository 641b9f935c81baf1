//! Wins that no lie of the unseen cards can stop: every play but the last keeps the lead.

use super::super::{PlayKind, Ranks, SEATS};
use super::position::{Group, Sight, Trick, after};
use super::{BIG_JOKER, SMALL_JOKER};
use crate::cards::climbing::RankSet;
use std::cmp::Reverse;

/// The most hands that are looked at. The rest of a win is found among the same hands, so a win
/// that was found once is found again at each later turn.
const MOST_HANDS: usize = 200;

/// The next play of a sure win, if the seat has one. Bombs come first, since they are free.
pub(super) fn first_play(sight: &Sight) -> Option<Group> {
    let Sight { trick, counts, .. } = *sight;
    // A partner that overtakes may go on to lose, so it counts as an opponent.
    let most = counts[after(trick.turn)].max(counts[after(after(trick.turn))]);
    let mut run = Run { worst: Sight { counts: [most; SEATS], ..*sight }, seen: Vec::new() };
    run.first_play(sight.hand, trick)
}

struct Run {
    /// The seat's sight, were each other hand as long as the longer.
    worst: Sight,
    seen: Vec<Ranks>,
}

impl Run {
    fn first_play(&mut self, hand: Ranks, trick: Trick) -> Option<Group> {
        if let Some(group) = trick.going_out(hand) {
            return Some(group);
        }
        if self.seen.len() == MOST_HANDS || self.seen.contains(&hand) {
            return None;
        }
        self.seen.push(hand);
        let mut plays = Vec::new();
        trick.for_each_play(hand, |group| plays.extend(self.keeps_lead(group).then_some(group)));
        plays.sort_by_key(|group| Reverse((group.is_bomb(), group.ranks.len())));
        let lead = Trick { to_beat: None, ..trick };
        plays.into_iter().find(|group| self.first_play(hand - group.ranks, lead).is_some())
    }

    fn keeps_lead(&self, group: Group) -> bool {
        let Sight { unseen, counts: [most, ..], .. } = self.worst;
        let bombs = match group.play.kind {
            PlayKind::Bomb => unseen.at_least(4) & RankSet::above(group.play.rank),
            PlayKind::Rocket => return true,
            _ => unseen.at_least(4),
        };
        let has_rocket = unseen.count(SMALL_JOKER) > 0 && unseen.count(BIG_JOKER) > 0;
        let may_be_bombed = most >= 4 && !bombs.is_empty() || most >= 2 && has_rocket;
        !may_be_bombed && !self.worst.may_be_topped(group)
    }
}
