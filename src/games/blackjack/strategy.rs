//! The bot: basic strategy for four to eight decks, fitted to the moves that the rules allow.
//! It bets the least, never insures, and never tries a password.

use super::total::value;
use super::{Action, Hand, Phase, Preset, View};
use crate::game::{Level, View as _};

const ACE: u8 = 11;

pub(super) fn choose(view: &View, level: Level) -> Action {
    let Some(hand) = view.current_hand() else {
        let bet = Action::Bet { amount: view.min_bet };
        return if view.phase == Phase::Betting { bet } else { view.timeout_move() };
    };
    let up =
        view.dealer.first().map_or(0, |&card| if value(card) == 1 { ACE } else { value(card) });
    let wishes = match (level, view.variant.preset) {
        // A beginner copies the dealer. So does anyone against a dealer who cannot bust.
        (Level::Easy, _) | (_, Preset::OldHouse) => {
            [None, None, None, (hand.total.points < 17).then_some(Action::Hit)]
        }
        _ => [
            surrenders(view, hand, up).then_some(Action::Surrender),
            splits(view, hand, up).then_some(Action::Split),
            doubles(view, hand, up).then_some(Action::Double),
            hits(hand, up).then_some(Action::Hit),
        ],
    };
    wishes.into_iter().flatten().find(|action| view.allows(action)).unwrap_or(Action::Stand)
}

fn pair_value(hand: &Hand) -> Option<u8> {
    match hand.cards[..] {
        [one, other] if value(one) == value(other) => Some(value(one)),
        _ => None,
    }
}

fn surrenders(view: &View, hand: &Hand, up: u8) -> bool {
    let against_h17_ace = up == ACE && view.variant.hit_soft_17;
    match hand.total.points {
        _ if hand.total.soft => false,
        15 => up == 10 || against_h17_ace,
        16 if pair_value(hand).is_some() => against_h17_ace,
        16 => up >= 9,
        17 => against_h17_ace,
        _ => false,
    }
}

fn splits(view: &View, hand: &Hand, up: u8) -> bool {
    match (pair_value(hand), view.variant.double_after_split) {
        (Some(1 | 8), _) => true,
        (Some(2 | 3), true) | (Some(7), _) => up <= 7,
        (Some(2 | 3), false) => (4..=7).contains(&up),
        (Some(4), true) => (5..=6).contains(&up),
        (Some(6), true) => up <= 6,
        (Some(6), false) => (3..=6).contains(&up),
        (Some(9), _) => up <= 9 && up != 7,
        _ => false,
    }
}

fn doubles(view: &View, hand: &Hand, up: u8) -> bool {
    let h17 = view.variant.hit_soft_17;
    let against = match (hand.total.soft, hand.total.points) {
        (false, 9) | (true, 17) => 3..=6,
        (false, 10) => 2..=9,
        (false, 11) => 2..=if h17 { ACE } else { 10 },
        (true, 13 | 14) => 5..=6,
        (true, 15 | 16) => 4..=6,
        (true, 18) => (if h17 { 2 } else { 3 })..=6,
        (true, 19) if h17 => 6..=6,
        _ => return false,
    };
    against.contains(&up)
}

fn hits(hand: &Hand, up: u8) -> bool {
    match (hand.total.soft, hand.total.points) {
        (true, ..=17) | (false, ..=11) => true,
        (true, 18) => up >= 9,
        (false, 12) => !(4..=6).contains(&up),
        (false, 13..=16) => up >= 7,
        _ => false,
    }
}
