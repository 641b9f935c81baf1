//! The bot. `easy` follows rules of thumb. `normal` and `hard` take the move with the best
//! expected value over the unseen cards; `hard` also expects its opponents to split well, and
//! takes a raised stake as a sign of a strong hand.

use super::odds::{Field, Holding, Role, Strengths, WHOLE_STAKE};
use super::{Action, HandKind, Phase, Split, View};
use crate::game::{Level, View as _};

/// The edge from which `hard` expects a banker to raise.
const RAISING_EDGE: i32 = WHOLE_STAKE * 2 / 5;
/// How much likelier it takes such a hand to raise than a weaker one.
const RAISES_PER_BLUFF: i32 = 8;

pub(super) fn choose(view: &View, level: Level) -> Action {
    let Ok(splits) = view.ranking.splits(view.cards) else {
        return view.timeout_move();
    };
    let split = view.split.unwrap_or(splits[0]);
    if level == Level::Easy {
        return by_rule_of_thumb(view, split);
    }
    match view.phase {
        // Folding now is never better: the ante is all that a split can be made to cost.
        Phase::Splitting => Opponent::of(view, level).best_split(splits).into(),
        Phase::Staking => {
            Action::Stake { stake: Opponent::of(view, level).best_stake(view, split) }
        }
        _ if view.stake == view.ante => Action::Call,
        _ => {
            let banker = Opponent::of(view, level);
            let field =
                if level == Level::Hard { banker.field_after_raise() } else { banker.field };
            let edge = field.edge(split.into(), Role::Player);
            if edge >= least_calling_edge(view.stake, view.ante) {
                Action::Call
            } else {
                Action::Fold
            }
        }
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

/// The edge at which a call loses as much as a fold.
fn least_calling_edge(stake: i64, ante: i64) -> i32 {
    let edge = -i128::from(WHOLE_STAKE) * i128::from(ante) / i128::from(stake.max(1));
    edge.try_into().unwrap_or(-WHOLE_STAKE)
}

/// The other side of a showdown, as the bot imagines it.
struct Opponent {
    role: Role,
    /// Each split that they may have made, and from how many deals.
    splits: Vec<(Strengths, i32)>,
    field: Field,
}

impl Opponent {
    fn of(view: &View, level: Level) -> Self {
        let role = if view.seat == Some(view.banker) { Role::Player } else { Role::Banker };
        let holdings = Holding::all(&view.ranking, view.cards);
        let mut splits: Vec<(Strengths, i32)> =
            holdings.iter().map(|holding| (holding.strongest_back(), holding.deals)).collect();
        let mut field = Field::new(splits.iter().copied());
        if level == Level::Hard {
            for ((split, _), holding) in splits.iter_mut().zip(&holdings) {
                *split = holding.best_against(&field, role);
            }
            field = Field::new(splits.iter().copied());
        }
        Self { role, splits, field }
    }

    /// What they would think of one of their splits, taking the bot's hand to be like any other.
    fn own_edge(&self, split: Strengths) -> i32 {
        self.field.edge(split, self.role)
    }

    fn best_split(&self, splits: [Split; 3]) -> Split {
        let edge = |split: &Split| self.field.edge((*split).into(), self.role.opposite());
        splits.into_iter().rev().max_by_key(edge).unwrap_or(splits[0])
    }

    /// The lowest stake that gains most from a player who calls whenever that is worth it.
    fn best_stake(&self, view: &View, own: Split) -> i64 {
        let own = Strengths::from(own);
        let gain = |stake: i64| {
            let least_edge = least_calling_edge(stake, view.ante);
            let (mut stakes_won, mut antes_won) = (0, 0);
            for &(split, deals) in &self.splits {
                let calls = i32::from(self.own_edge(split) >= least_edge);
                stakes_won += calls * deals * own.as_banker_against(split);
                antes_won += (1 - calls) * deals;
            }
            i128::from(stakes_won) * i128::from(stake)
                + i128::from(antes_won) * i128::from(view.ante)
        };
        view.hinted_stakes().min_by_key(|&stake| -gain(stake)).unwrap_or(view.ante)
    }

    fn field_after_raise(&self) -> Field {
        Field::new(self.splits.iter().map(|&(split, deals)| {
            let is_strong = self.own_edge(split) >= RAISING_EDGE;
            (split, if is_strong { deals * RAISES_PER_BLUFF } else { deals })
        }))
    }
}
