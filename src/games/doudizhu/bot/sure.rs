//! Wins that no lie of the unseen cards can stop: every play but the last keeps the lead.

use super::super::{PlayKind, Ranks};
use super::position::{Group, Sight, Trick, after, higher_bodies};
use super::split::bombs_in;
use std::cmp::Reverse;

/// The most hands that are looked at. The rest of a win is found among the same hands, so a win
/// that was found once is found again at each later turn.
const MOST_HANDS: usize = 200;

#[derive(Clone, Copy)]
pub(super) struct SureWin {
    pub first_play: Group,
    /// How many are played on the way.
    pub bombs: u8,
}

/// The seat's sure win with the most bombs, if it has any.
pub(super) fn best_win(sight: &Sight) -> Option<SureWin> {
    let Sight { trick, hand, unseen, counts } = *sight;
    // A partner that overtakes may go on to lose, so it counts as an opponent.
    let longest = counts[after(trick.turn)].max(counts[after(after(trick.turn))]);
    Run { unseen, longest, seen: Vec::new() }.best_win(hand, trick)
}

struct Run {
    unseen: Ranks,
    /// The cards in the longer of the other hands.
    longest: usize,
    seen: Vec<(Ranks, Option<SureWin>)>,
}

impl Run {
    fn best_win(&mut self, hand: Ranks, trick: Trick) -> Option<SureWin> {
        let last_play = trick.going_out(hand);
        let mut best = last_play.map(|it| SureWin { first_play: it, bombs: it.is_bomb().into() });
        let place = self.seen.len();
        match self.seen.iter().find(|(seen, _)| *seen == hand) {
            Some(&(_, found)) => return found,
            None if place == MOST_HANDS => return best,
            None => self.seen.push((hand, None)),
        }
        let mut plays = Vec::new();
        trick.for_each_play(hand, |group| plays.extend(self.keeps_lead(group).then_some(group)));
        plays.sort_by_key(|group| Reverse((group.is_bomb(), group.ranks.len())));
        for first_play in plays {
            let (rest, own) = (hand - first_play.ranks, u8::from(first_play.is_bomb()));
            let is_better = |bombs: u8| best.is_none_or(|best| own + bombs > best.bombs);
            if is_better(bombs_in(rest))
                && let Some(win) = self.best_win(rest, Trick { to_beat: None, ..trick })
                && is_better(win.bombs)
            {
                best = Some(SureWin { first_play, bombs: own + win.bombs });
            }
        }
        self.seen[place].1 = best;
        best
    }

    fn keeps_lead(&self, group: Group) -> bool {
        let Self { unseen, longest, .. } = *self;
        let has_rocket = longest >= 2 && unseen.contains(Ranks::ROCKET);
        let has_bomb = longest >= 4 && !unseen.at_least(4).is_empty();
        let has_higher =
            longest >= group.ranks.len() && !higher_bodies(unseen, group.play).is_empty();
        match group.play.kind {
            PlayKind::Rocket => true,
            PlayKind::Bomb => !has_rocket && !has_higher,
            _ => !has_rocket && !has_higher && !has_bomb,
        }
    }
}
