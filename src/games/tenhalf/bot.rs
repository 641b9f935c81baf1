//! The bot. `easy` draws below six points. The others draw if that has the better expected value
//! over the cards that they have not seen.

use super::odds::{CERTAIN, Unseen};
use super::{Action, Hand, HandKind, MOST_CHAIRS, Mode, TARGET_HALVES, Value, View};
use crate::game::{Bot, Level};
use std::num::NonZeroU64;

/// Where a beginner stands, and where the bot expects a rival without a banker to.
const USUAL_STAND: u8 = 12;
/// Past any total that a hand can reach: ten and a half, and a ten.
const TOTALS: usize = 2 * TARGET_HALVES as usize + 1;
/// Above the 679 sets of cards that a hand can draw without going bust.
const MEMO_SLOTS: usize = 1024;
/// The secret decides between results that are this near.
const WHIM_PER_MILLE: u16 = 5;

/// Hit or stand, for the hand that is drawing.
pub(super) fn choose(view: &View, bot: Bot) -> Action {
    let hits = view.current_hand().is_some_and(|hand| {
        if bot.level == Level::Easy {
            return hand.value.halves < USUAL_STAND;
        }
        let [hitting, standing] = prospects(view, hand);
        hitting + CERTAIN / 1000 * i64::from(bot.whim(0, WHIM_PER_MILLE)) > standing
    });
    if hits { Action::Hit } else { Action::Stand }
}

/// The expected results of a hit and of a stand: in bets under the banker rule, and otherwise as
/// a share of all the stakes.
pub(super) fn prospects(view: &View, hand: &Hand) -> [i64; 2] {
    let (unseen, mode) = (Unseen::in_view(view), view.variant.mode);
    let weigh = |standing: &mut dyn FnMut(Value, Unseen) -> i64| {
        let mut draws = Draws { mode, standing, memo: [None; MEMO_SLOTS] };
        [draws.hit(hand.value, unseen), (draws.standing)(hand.value, unseen)]
    };
    match view.banker() {
        Some(banker) if banker.chair == hand.chair => weigh(&mut |own, _| takings(view, own)),
        Some(_) => weigh(&mut |own, unseen| unseen.against_banker(own)),
        None => {
            let is_rival = |other: &&Hand| other.chair != hand.chair && !other.has_left;
            let (mut rivals, mut count) = ([[0; TOTALS]; MOST_CHAIRS], 0);
            for (totals, rival) in rivals.iter_mut().zip(view.hands.iter().filter(is_rival)) {
                (*totals, count) = (totals_of(rival, unseen), count + 1);
            }
            let mut shares = [None; TOTALS];
            weigh(&mut |own, _| {
                let total = usize::from(own.halves).min(TOTALS - 1);
                *shares[total].get_or_insert_with(|| share_won(total, &rivals[..count], mode))
            })
        }
    }
}

/// Every way that one hand can go on, each card being taken from those still unseen.
struct Draws<'a> {
    mode: Mode,
    standing: &'a mut dyn FnMut(Value, Unseen) -> i64,
    /// By the cards left, which also tell what was drawn. A clash only costs time.
    memo: [Option<(NonZeroU64, i64)>; MEMO_SLOTS],
}

impl Draws<'_> {
    fn hit(&mut self, own: Value, unseen: Unseen) -> i64 {
        unseen.mean(|worth, rest| self.best(own.with(worth, self.mode), rest))
    }

    /// What a hand is worth if it goes on choosing well.
    fn best(&mut self, own: Value, unseen: Unseen) -> i64 {
        let Some(key) = NonZeroU64::new(unseen.key()).filter(|_| own.kind == HandKind::Plain)
        else {
            return (self.standing)(own, unseen);
        };
        let slot = key.get().wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - MEMO_SLOTS.ilog2());
        match self.memo[slot as usize] {
            Some((known, result)) if known == key => result,
            _ => {
                let result = self.hit(own, unseen).max((self.standing)(own, unseen));
                self.memo[slot as usize] = Some((key, result));
                result
            }
        }
    }
}

/// A banker's winnings from the open hands, as a share of their bets.
fn takings(view: &View, own: Value) -> i64 {
    let (mut won, mut bets) = (0, 0);
    for hand in view.players().iter().filter(|hand| hand.is_undecided()) {
        let bet = i128::from(hand.bet.max(1));
        won -= i128::from(hand.value.against(own)) * bet;
        bets += bet;
    }
    (won * i128::from(CERTAIN) / bets.max(1)) as i64
}

/// The chance of each final total.
type Totals = [i64; TOTALS];

fn totals_of(rival: &Hand, unseen: Unseen) -> Totals {
    let (mut totals, seen) = ([0; TOTALS], usize::from(rival.value.halves).min(TOTALS - 1));
    let chances = unseen.chances();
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

/// The share of the stakes that a total wins, on average.
fn share_won(own: usize, rivals: &[Totals], mode: Mode) -> i64 {
    let first_bust = usize::from(TARGET_HALVES) + 1;
    let sum = |totals: &[i64]| totals.iter().sum::<i64>();
    // Each rival must either be beaten, with this chance, or tie and share.
    let share = |beaten: &dyn Fn(&Totals) -> i64| -> i64 {
        let mut by_ties = [0; MOST_CHAIRS + 1];
        by_ties[0] = CERTAIN;
        for totals in rivals {
            let (beaten, mut with_one_fewer) = (beaten(totals), 0);
            for chance in &mut by_ties {
                let next = (*chance * beaten + with_one_fewer * totals[own]) / CERTAIN;
                with_one_fewer = std::mem::replace(chance, next);
            }
        }
        (1..).zip(by_ties).map(|(winners, chance)| chance / winners).sum()
    };
    match mode {
        _ if own >= first_bust => share(&|totals| sum(&totals[first_bust..own])),
        Mode::BankerlessLowest => {
            let all_higher_and_some_bust = share(&|totals| sum(&totals[own + 1..]))
                - share(&|totals| sum(&totals[own + 1..first_bust]));
            share(&|totals| sum(&totals[..own])) + all_higher_and_some_bust
        }
        _ => share(&|totals| sum(&totals[..own]) + sum(&totals[first_bust..])),
    }
}
