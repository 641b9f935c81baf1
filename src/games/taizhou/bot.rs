//! The bot. `easy` follows rules of thumb. `normal` and `hard` bet by where their hand stands among
//! all hands, in shares that leave an opponent almost nothing to gain by bluffing, by never
//! bluffing, or by reading their stakes. `benches/farming` works out how much that is.

use super::odds::{Field, Holding, Role, Strengths, WHOLE_STAKE};
use super::{Action, HandKind, Phase, Split, View};
use crate::game::{Bot, Level, View as _};

/// So many thousandths of the hands that an opponent may hold.
const fn hands(per_mille: i32) -> i32 {
    WHOLE_STAKE * per_mille / 1000
}

/// A banker stakes so many antes with its best hands, and as a bluff with its worst.
struct Raise {
    antes: i64,
    best: i32,
    worst: i32,
}

/// Highest first. Staking 10 less often would lose a little less to a best reply, but win far less
/// from those who call too much.
const RAISES: [Raise; 2] = [
    Raise { antes: 10, best: hands(180), worst: hands(20) },
    Raise { antes: 3, best: hands(330), worst: hands(40) },
];
/// A banker judges its hand against this many of the best, since only good hands call.
const CALLERS: i32 = hands(100);
/// However high the stake, a caller judges its hand against at least this many of the best.
const FEWEST_RAISERS: i32 = hands(30);
/// The secret moves a hand's standing by up to this many hundredths of it.
const STANDING_WHIM: u16 = 15;
/// It moves a split's edge by up to this much.
const EDGE_WHIM: u16 = (WHOLE_STAKE / 200) as u16;

pub(super) fn choose(view: &View, bot: Bot) -> Action {
    let Ok(splits) = view.ranking.splits(view.cards) else {
        return view.timeout_move();
    };
    let split = view.split.unwrap_or(splits[0]);
    let blurred = |standing: i32| standing * (100 + bot.whim(0, STANDING_WHIM)) / 100;
    match view.phase {
        _ if bot.level == Level::Easy => by_rule_of_thumb(view, split),
        // Folding now is never better: the ante is all that a split can be made to cost.
        Phase::Splitting => {
            Opponent::of(view, bot.level == Level::Hard).best_split(splits, bot).into()
        }
        Phase::Staking if view.max_stake > view.ante => {
            let player = Opponent::of(view, true);
            let above = blurred(player.hands_above(split.into(), CALLERS));
            let below = blurred(player.hands_below(split.into()));
            let raise = RAISES.iter().find(|raise| above < raise.best || below < raise.worst);
            let stake = view.ante.saturating_mul(raise.map_or(1, |raise| raise.antes));
            Action::Stake { stake: stake.min(view.max_stake) }
        }
        Phase::Calling if view.stake > view.ante => {
            let calling = calling_hands(view.stake, view.ante);
            let above =
                Opponent::of(view, true).hands_above(split.into(), calling.max(FEWEST_RAISERS));
            if blurred(above) <= calling { Action::Call } else { Action::Fold }
        }
        _ => view.timeout_move(),
    }
}

/// A beginner looks at the back hand alone.
fn by_rule_of_thumb(view: &View, split: Split) -> Action {
    let has_named_hand = split.back.kind > HandKind::Points;
    match view.phase {
        Phase::Splitting if !has_named_hand && split.back.points < 5 => Action::Fold,
        Phase::Staking if has_named_hand => {
            Action::Stake { stake: view.ante.saturating_mul(2).min(view.max_stake) }
        }
        Phase::Calling if has_named_hand || split.back.points == 9 => Action::Call,
        _ => view.timeout_move(),
    }
}

/// How many hands must call for a bluff to gain nothing. With no pushes, that would be a share of
/// 2 / (antes + 1); with them it is about 1.8 / (antes + 0.9).
fn calling_hands(stake: i64, ante: i64) -> i32 {
    let (stake, ante) = (i128::from(stake), i128::from(ante.max(1)));
    (i128::from(WHOLE_STAKE) * 18 * ante / (10 * stake.max(1) + 9 * ante)) as i32
}

/// The other side of a showdown, as the bot imagines it.
struct Opponent {
    role: Role,
    /// Each split that they may have made, and from how many deals.
    splits: Vec<(Strengths, i32)>,
    field: Field,
}

impl Opponent {
    /// One who does not split well makes the split of a timeout.
    fn of(view: &View, splits_well: bool) -> Self {
        let role = if view.seat == Some(view.banker) { Role::Player } else { Role::Banker };
        let holdings = Holding::all(&view.ranking, view.cards);
        let mut splits: Vec<(Strengths, i32)> =
            holdings.iter().map(|holding| (holding.strongest_back(), holding.deals)).collect();
        let mut field = Field::new(splits.iter().copied());
        if splits_well {
            for ((split, _), holding) in splits.iter_mut().zip(&holdings) {
                *split = holding.best_against(&field, role);
            }
            field = Field::new(splits.iter().copied());
        }
        Self { role, splits, field }
    }

    /// What a split would be worth in the bot's seat.
    fn edge(&self, split: Strengths) -> i32 {
        self.field.edge(split, self.role.opposite())
    }

    fn best_split(&self, splits: [Split; 3], bot: Bot) -> Split {
        let worth =
            |&(split, topic): &(Split, u64)| self.edge(split.into()) + bot.whim(topic, EDGE_WHIM);
        splits
            .into_iter()
            .zip([0, 1, 2])
            .rev()
            .max_by_key(worth)
            .map_or(splits[0], |(split, _)| split)
    }

    fn count(&self, is_counted: impl Fn(Strengths) -> bool) -> i32 {
        self.splits.iter().map(|&(split, deals)| deals * i32::from(is_counted(split))).sum()
    }

    /// How many hands would do better than `own` against the opponent's `rivals` best.
    fn hands_above(&self, own: Strengths, rivals: i32) -> i32 {
        let best = self.field_of_best(rivals);
        // The plain edge parts hands that do alike against the best, for when the stake is a bluff.
        let worth = |split| 10 * best.edge(split, self.role.opposite()) + self.edge(split);
        let own = worth(own);
        self.count(|split| worth(split) > own)
    }

    /// How many hands are no better than `own`.
    fn hands_below(&self, own: Strengths) -> i32 {
        let own = self.edge(own);
        self.count(|split| self.edge(split) <= own)
    }

    /// The field of their best hands, of which there are `wanted` or a few more.
    fn field_of_best(&self, wanted: i32) -> Field {
        const GRADES: usize = 256;
        let grade = |split| {
            let shortfall = WHOLE_STAKE - self.field.edge(split, self.role);
            shortfall as usize * GRADES / (2 * WHOLE_STAKE as usize + 1)
        };
        let mut by_grade = [0; GRADES];
        self.splits.iter().for_each(|&(split, deals)| by_grade[grade(split)] += deals);
        let mut so_far = 0;
        let last = by_grade.iter().position(|deals| {
            so_far += deals;
            so_far >= wanted
        });
        let last = last.unwrap_or(GRADES);
        Field::new(self.splits.iter().copied().filter(|&(split, _)| grade(split) <= last))
    }
}
