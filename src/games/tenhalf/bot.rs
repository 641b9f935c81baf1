//! The bot. `easy` draws below six points. The others draw if that has the better expected value
//! over the cards that they have not seen.

use super::odds::{CERTAIN, Unseen};
use super::{Action, FULL_HAND, Hand, HandKind, Mode, TARGET_HALVES, Value, View};
use crate::game::Level;

/// Where a beginner stands, and where the bot expects a rival without a banker to.
const USUAL_STAND: u8 = 12;
/// Past any total that a hand can reach: ten and a half, and a ten.
const TOTALS: usize = 2 * TARGET_HALVES as usize + 1;

/// Results already worked out, by total and number of cards.
struct Memo([[Option<i64>; FULL_HAND as usize + 1]; TOTALS]);

impl Memo {
    fn new() -> Self {
        Self([[None; FULL_HAND as usize + 1]; TOTALS])
    }

    fn recall(&mut self, value: Value, work_out: impl FnOnce(&mut Self) -> i64) -> i64 {
        let (halves, count) =
            (usize::from(value.halves).min(TOTALS - 1), usize::from(value.count.min(FULL_HAND)));
        let result = self.0[halves][count].unwrap_or_else(|| work_out(self));
        *self.0[halves][count].insert(result)
    }
}

/// Hit or stand, for the hand that is drawing.
pub(super) fn choose(view: &View, level: Level) -> Action {
    let (Some(hand), unseen, mode) =
        (view.current_hand(), Unseen::in_view(view), view.variant.mode)
    else {
        return Action::Stand;
    };
    let draws = |standing: &mut dyn FnMut(Value) -> i64| {
        let memo = &mut Memo::new();
        unseen.mean(|worth| best(hand.value.with(worth, mode), mode, &unseen, standing, memo))
            > standing(hand.value)
    };
    let is_banker = view.banker().is_some_and(|banker| banker.chair == hand.chair);
    let hits = match mode {
        _ if level == Level::Easy => hand.value.halves < USUAL_STAND,
        Mode::Banker if is_banker => draws(&mut |own| takings(view, own)),
        Mode::Banker => {
            draws(&mut |own| against_banker(own, Value::default(), &unseen, &mut Memo::new()))
        }
        _ => {
            let is_rival = |other: &&Hand| other.chair != hand.chair && !other.has_left;
            let rivals: Vec<Totals> =
                view.hands.iter().filter(is_rival).map(|it| totals_of(it, &unseen)).collect();
            draws(&mut |own| chance_to_win(own.halves, &rivals, mode))
        }
    };
    if hits { Action::Hit } else { Action::Stand }
}

/// What a hand is worth if it goes on choosing well.
fn best(
    own: Value,
    mode: Mode,
    unseen: &Unseen,
    standing: &mut dyn FnMut(Value) -> i64,
    memo: &mut Memo,
) -> i64 {
    memo.recall(own, |memo| match own.kind {
        HandKind::Plain => {
            let drawing =
                unseen.mean(|worth| best(own.with(worth, mode), mode, unseen, standing, memo));
            drawing.max(standing(own))
        }
        _ => standing(own),
    })
}

/// A banker's winnings from the open hands, in thousandths of the lowest bet.
fn takings(view: &View, own: Value) -> i64 {
    let weight = |hand: &Hand| {
        (i128::from(hand.bet) * 1000 / i128::from(view.min_bet.max(1))).clamp(0, 1 << 32) as i64
    };
    let open = view.players().iter().filter(|hand| hand.is_undecided());
    open.map(|hand| -hand.value.against(own) * weight(hand)).sum()
}

/// A standing hand's result against a banker who draws until ahead of it.
fn against_banker(own: Value, banker: Value, unseen: &Unseen, memo: &mut Memo) -> i64 {
    let result = own.against(banker);
    if own.kind != HandKind::Plain || banker.kind != HandKind::Plain || result < 0 {
        return result * CERTAIN;
    }
    memo.recall(banker, |memo| {
        unseen.mean(|worth| against_banker(own, banker.with(worth, Mode::Banker), unseen, memo))
    })
}

/// The chance of each final total.
type Totals = [i64; TOTALS];

fn totals_of(rival: &Hand, unseen: &Unseen) -> Totals {
    let (mut totals, seen) = ([0; TOTALS], usize::from(rival.value.halves).min(TOTALS - 1));
    let chances: [i64; TARGET_HALVES as usize] = std::array::from_fn(|worth| {
        unseen.mean(|drawn| if usize::from(drawn) == worth { CERTAIN } else { 0 })
    });
    if rival.is_shown {
        totals[seen] = CERTAIN;
    } else if rival.is_closed {
        // It is not bust, and most likely stood on a total worth standing on.
        for (total, chance) in (seen..=TARGET_HALVES.into()).zip(chances) {
            totals[total] = if total < USUAL_STAND.into() { chance / 16 } else { chance };
        }
    } else {
        totals[0] = CERTAIN;
        for from in 0..usize::from(USUAL_STAND) {
            let reached = std::mem::take(&mut totals[from]);
            (from..)
                .zip(chances)
                .for_each(|(total, chance)| totals[total] += reached * chance / CERTAIN);
        }
    }
    let sum = totals.iter().sum::<i64>().max(1);
    totals.map(|chance| chance * CERTAIN / sum)
}

/// The chance that no rival does better, with a tie as half.
fn chance_to_win(own: u8, rivals: &[Totals], mode: Mode) -> i64 {
    let (own, first_bust) = (usize::from(own).min(TOTALS - 1), usize::from(TARGET_HALVES) + 1);
    let sum = |totals: &[i64]| totals.iter().sum::<i64>();
    let all = |chance: &dyn Fn(&Totals) -> i64| {
        rivals
            .iter()
            .fold(CERTAIN, |so_far, totals| so_far * (chance(totals) + totals[own] / 2) / CERTAIN)
    };
    match mode {
        _ if own >= first_bust => all(&|totals| sum(&totals[first_bust..own])),
        Mode::BankerlessLowest => {
            let all_higher_and_some_bust = all(&|totals| sum(&totals[own + 1..]))
                - all(&|totals| sum(&totals[own + 1..first_bust]));
            all(&|totals| sum(&totals[..own])) + all_higher_and_some_bust
        }
        _ => all(&|totals| sum(&totals[..own]) + sum(&totals[first_bust..])),
    }
}
