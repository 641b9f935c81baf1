use super::cards;
use crate::cards::Card;
use crate::game::{Level, View as _};
use crate::games::taizhou::odds::{Field, Holding, Role, WHOLE_STAKE};
use crate::games::taizhou::{Action, DECK, Phase, Ranking, Split, Verdict, View};
use crate::{Chair, ChairSet};

pub(super) const BANKER: Chair = Chair::new(0);
pub(super) const PLAYER: Chair = Chair::new(1);
const ANTE: i64 = 10;
const MAX_STAKE: i64 = 50;
const STRONG: &str = "0C 2C 02 22";
const WEAK: &str = "27 24 06 37";
const MIDDLING: &str = "09 08 24 36";

pub(super) fn dealt(seat: Chair, cards: [Card; 4]) -> View {
    View {
        seat: Some(seat),
        phase: Phase::Splitting,
        players: ChairSet::first(2),
        ante: ANTE,
        stake: ANTE,
        max_stake: MAX_STAKE,
        cards,
        ..View::default()
    }
}

pub(super) fn split_by(view: View, level: Level) -> Option<Split> {
    match view.bot(level).finish() {
        Action::Split { front, back } => Some(view.split_of(front, back).unwrap()),
        _ => None,
    }
}

fn stake_by(cards: [Card; 4], split: Option<Split>, level: Level) -> i64 {
    match (View { phase: Phase::Staking, split, ..dealt(BANKER, cards) }).bot(level).finish() {
        Action::Stake { stake } => stake,
        other => panic!("{other:?} is no stake"),
    }
}

fn calls(cards: [Card; 4], split: Option<Split>, stake: i64, level: Level) -> bool {
    let view = View { phase: Phase::Calling, split, stake, ..dealt(PLAYER, cards) };
    view.bot(level).finish() == Action::Call
}

#[test]
fn counting_tiles_gives_the_odds_of_dealing_every_hand() {
    let (ranking, held) = (Ranking::default(), cards("0C 09 31 16"));
    let own = ranking.best_split(held).unwrap();
    let unseen: Vec<_> = DECK.into_iter().filter(|card| !held.contains(card)).collect();
    let (mut deals, mut won) = (0, 0);
    for a in 0..28 {
        for (b, c) in (0..a).flat_map(|b| (0..b).map(move |c| (b, c))) {
            for d in 0..c {
                let banker = ranking.best_split([a, b, c, d].map(|at| unseen[at])).unwrap();
                let verdict = own.against(&banker);
                won += i32::from(verdict == Verdict::Win) - i32::from(verdict == Verdict::Lose);
                deals += 1;
            }
        }
    }
    let holdings = Holding::all(&ranking, held);
    assert_eq!(holdings.iter().map(|holding| holding.deals).sum::<i32>(), deals);
    let field = Field::new(holdings.iter().map(|held| (held.strongest_back(), held.deals)));
    assert_eq!((field.edge(own.into(), Role::Player), WHOLE_STAKE), (won, deals));
}

#[test]
fn good_bots_weaken_the_back_to_save_the_front() {
    let points = |level| {
        let split = split_by(dealt(PLAYER, cards("09 08 24 36")), level).unwrap();
        [split.front.points, split.back.points]
    };
    assert_eq!([Level::Easy, Level::Normal, Level::Hard].map(points), [[0, 7], [3, 4], [3, 4]]);
}

#[test]
fn good_bots_bet_strong_hands_and_give_up_weak_ones() {
    for level in [Level::Normal, Level::Hard] {
        assert_eq!(stake_by(cards(STRONG), None, level), MAX_STAKE);
        assert_eq!(stake_by(cards(MIDDLING), None, level), ANTE);
        assert!(stake_by(cards(WEAK), None, level) > ANTE, "the worst hands bluff");
        assert!(calls(cards(STRONG), None, MAX_STAKE, level));
        assert!(!calls(cards(WEAK), None, MAX_STAKE, level));
        assert!(calls(cards(WEAK), None, ANTE, level), "a call for the ante risks nothing more");
    }
}
