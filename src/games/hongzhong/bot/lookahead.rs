//! `hard` looks one tile ahead: for each move, at every draw and pung that could come next, and
//! the best discard after it. One slice weighs one move.

use super::counting::sound_discards;
use super::{Action, KINDS, Sight, Tile, WILD};
use crate::majiang::{COPIES, Gauge, Hand};

/// The worth of a win. A hand's worth is its chance of one before a rival's.
const WIN: u64 = 1 << 24;
/// A rival's chance to win in a turn, in percent.
const RIVALS_PERCENT: u64 = 7;
/// What each further step from a win leaves of a hand's worth, in percent.
const STEP_PERCENT: u64 = 55;
/// A rival's discard against one's own draw, in percent.
const DISCARD_PERCENT: u64 = 80;
/// What a kong pays, in percent of a win.
const KONG_PERCENT: u64 = 25;
/// What a discard risks of which nobody has shown a copy, in thousandths of a win.
const FEEDING_PER_MILLE: u64 = 4;
/// In thousandths of a move's worth.
const WHIM: u16 = 8;

pub(super) struct Lookahead {
    sight: Sight,
    gauge: Gauge,
    /// How likely a rival is to win in a turn, on the scale of 100 for one unseen tile.
    threat: u64,
    /// Listed in the first slice.
    untried: Vec<Action>,
    best: Option<(i64, Action)>,
}

impl Lookahead {
    pub(super) fn new(sight: Sight) -> Self {
        let threat = u64::from(sight.all_unseen() * sight.rivals).max(1) * RIVALS_PERCENT;
        let mut gauge = Gauge::new(Some(WILD));
        let mut untried: Vec<Action> =
            sight.kongs.iter().map(|tile| Action::Kong { tile }).collect();
        match sight.open {
            Some(tile) => untried.extend(
                sight.may_pung.then_some(Action::Pung { tile }).into_iter().chain([Action::Pass]),
            ),
            None => untried.extend(
                sound_discards(sight.hand, &mut gauge)
                    .1
                    .iter()
                    .map(|tile| Action::Discard { tile }),
            ),
        }
        Self { sight, gauge, threat, untried, best: None }
    }

    pub(super) fn think(&mut self) -> Option<Action> {
        if let Some(action) = self.untried.pop() {
            let weighed = (self.weigh(action), action);
            self.best = self.best.filter(|best| best.0 >= weighed.0).or(Some(weighed));
        }
        self.best.filter(|_| self.untried.is_empty()).map(|(_, action)| action)
    }

    fn weigh(&mut self, action: Action) -> i64 {
        let hand = self.sight.hand;
        match action {
            Action::Discard { tile } => {
                let worth = self.look_ahead(hand.without(tile, 1)) as i64;
                let may_feed_kong = self.sight.unseen(tile) == 3;
                let risk = u64::from(may_feed_kong) * WIN * FEEDING_PER_MILLE / 1000;
                worth + worth * i64::from(self.sight.whim(tile, WHIM)) / 1000 - risk as i64
            }
            Action::Kong { tile } => {
                (self.look_ahead(hand.without(tile, COPIES)) + WIN * KONG_PERCENT / 100) as i64
            }
            Action::Pung { tile } => {
                let (_, kept) = self.after_discard(hand.without(tile, 2));
                self.look_ahead(kept) as i64
            }
            _ => self.look_ahead(hand) as i64,
        }
    }

    /// The worth of a hand of 3n + 1, from what each next tile would make of it.
    fn look_ahead(&mut self, hand: Hand) -> u64 {
        let mut chances: Vec<(u64, u64)> = Vec::new();
        for tile in KINDS.iter().filter(|&tile| hand.has_room_for(tile)) {
            let (copies, drawn) = (u64::from(self.sight.unseen(tile)), hand.with(tile));
            if copies == 0 {
                continue;
            }
            let worth = if drawn.wins(Some(WILD)) { WIN } else { self.after_discard(drawn).0 };
            chances.push((worth, 100 * copies));
            if tile != WILD && hand.count(tile) >= 2 {
                let worth = self.after_discard(hand.without(tile, 2)).0;
                chances.push((worth, DISCARD_PERCENT * u64::from(self.sight.rivals) * copies));
            }
        }
        // It holds its hand until a tile comes that is worth more than waiting is.
        chances.sort_unstable();
        let (mut sum, mut weight) = (0, self.threat);
        for &(worth, chance) in chances.iter().rev() {
            if worth * weight > sum {
                (sum, weight) = (sum + worth * chance, weight + chance);
            }
        }
        sum / weight
    }

    /// The best that a discard leaves of a hand, and roughly its worth.
    fn after_discard(&mut self, hand: Hand) -> (u64, Hand) {
        let (distance, discards) = sound_discards(hand, &mut self.gauge);
        let kept = discards.iter().map(|tile| hand.without(tile, 1));
        let best = kept.map(|kept| (self.estimate(kept, distance), kept)).max_by_key(|it| it.0);
        best.unwrap_or((0, hand.without(WILD, 1)))
    }

    fn estimate(&mut self, hand: Hand, distance: u32) -> u64 {
        let chance_of = |tile: Tile| {
            let may_pung = distance > 1 && tile != WILD && hand.count(tile) == 2;
            let discards =
                if may_pung { DISCARD_PERCENT * u64::from(self.sight.rivals) } else { 0 };
            (100 + discards) * u64::from(self.sight.unseen(tile))
        };
        let chance: u64 = self.gauge.improvements(hand, KINDS).iter().map(chance_of).sum();
        (1..distance)
            .fold(WIN * chance / (chance + self.threat), |worth, _| worth * STEP_PERCENT / 100)
    }
}
