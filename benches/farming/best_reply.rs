//! What the best of all strategies wins from a 台州四张 robot, summed exactly over every deal.
//! It knows the robot's move with every hand, so no rule of thumb can do better.

use super::secrets::Secrets;
use std::collections::{BTreeMap, BTreeSet};
use tablesink::cards::Card;
use tablesink::game::{Level, View as _};
use tablesink::games::taizhou::{Action, DECK, Phase, Ranking, Split, Tile, View};
use tablesink::{Chair, ChairSet};

/// Stakes are in these parts of an ante, so that small raises can be tried.
pub const ANTE: i64 = 100;
const BANKER: Chair = Chair::new(0);
const PLAYER: Chair = Chair::new(1);
/// The ways to deal four cards, and then four more.
const DEALS: f64 = 35_960.0 * OTHER_HANDS;
const OTHER_HANDS: f64 = 20_475.0;

/// Four tiles, which stand for all the sets of cards that are those tiles.
struct Holding {
    cards: [Card; 4],
    splits: [Split; 3],
    sets: u32,
    /// A bit for each tile that it has a card of, and every card of.
    has: u32,
    has_all: u32,
}

impl Holding {
    fn deals(&self) -> f64 {
        f64::from(self.sets) * OTHER_HANDS
    }

    /// The ways to deal both.
    fn deals_with(&self, other: &Self) -> u32 {
        let clashes = self.has_all & other.has | other.has_all & self.has;
        // Of a tile that both have once, the first one's card leaves the other no choice.
        if clashes == 0 {
            (self.sets * other.sets) >> (self.has & other.has).count_ones()
        } else {
            0
        }
    }
}

/// Deals, counted by the strength of the robot's front and of its back.
struct Showdowns {
    /// Those in which it is weaker than each strength.
    weaker: [[u32; 257]; 2],
    deals: f64,
}

impl Showdowns {
    fn of<'a>(own: &Holding, robots: impl Iterator<Item = (&'a Holding, &'a Split)>) -> Self {
        let mut weaker = [[0; 257]; 2];
        for (holding, split) in robots {
            let deals = own.deals_with(holding);
            weaker[0][usize::from(split.front.strength) + 1] += deals;
            weaker[1][usize::from(split.back.strength) + 1] += deals;
        }
        for counts in &mut weaker {
            (1..counts.len()).for_each(|strength| counts[strength] += counts[strength - 1]);
        }
        Self { weaker, deals: weaker[0][256].into() }
    }

    /// The deals that a split wins, less those that it loses.
    fn won_by(&self, split: &Split, seat: Chair) -> f64 {
        let beaten = |hand: usize, strength: u8| {
            f64::from(self.weaker[hand][usize::from(strength) + usize::from(seat == BANKER)])
        };
        beaten(0, split.front.strength) + beaten(1, split.back.strength) - self.deals
    }
}

/// Every hand under one ranking.
pub struct Deals {
    ranking: Ranking,
    holdings: Vec<Holding>,
}

/// A robot's split of every hand, in each seat.
pub struct Robot<'a> {
    deals: &'a Deals,
    level: Level,
    secrets: Secrets,
    splits: [Vec<Option<Split>>; 2],
}

impl Deals {
    pub fn new(ranking: Ranking) -> Self {
        let tile = |card| Tile::of(card, ranking.long_colour).expect("a card of the deck") as u32;
        let copies = |of: u32| DECK.into_iter().filter(|&card| tile(card) == of).count();
        let mut holdings = BTreeMap::new();
        for a in 0..DECK.len() {
            for (b, c) in (0..a).flat_map(|b| (0..b).map(move |c| (b, c))) {
                for d in 0..c {
                    let cards = [a, b, c, d].map(|at| DECK[at]);
                    let mut tiles = cards.map(tile);
                    tiles.sort_unstable();
                    let bits = |wanted: &dyn Fn(&[u32]) -> bool| -> u32 {
                        tiles.chunk_by(u32::eq).filter(|it| wanted(it)).map(|it| 1 << it[0]).sum()
                    };
                    let new = || Holding {
                        cards,
                        splits: ranking.splits(cards).expect("four cards of the deck"),
                        sets: 0,
                        has: bits(&|_| true),
                        has_all: bits(&|same| same.len() == copies(same[0])),
                    };
                    holdings.entry(tiles).or_insert_with(new).sets += 1;
                }
            }
        }
        Self { ranking, holdings: holdings.into_values().collect() }
    }

    pub fn robot(&self, level: Level, seed: u64) -> Robot<'_> {
        let mut robot =
            Robot { deals: self, level, secrets: Secrets::new(seed), splits: Default::default() };
        for seat in [BANKER, PLAYER] {
            let view = View { seat: Some(seat), phase: Phase::Splitting, ..self.view() };
            let split = |(action, holding): (Action, &Holding)| {
                holding.splits.into_iter().find(|&split| Action::from(split) == action)
            };
            robot.splits[seat] =
                robot.moves(view).into_iter().zip(&self.holdings).map(split).collect();
        }
        robot
    }

    fn view(&self) -> View {
        let (ranking, players) = (self.ranking, ChairSet::first(2));
        View { ranking, players, banker: BANKER, ante: ANTE, stake: ANTE, ..View::default() }
    }
}

impl Robot<'_> {
    /// Its move with each hand. One that it folded at the split stays folded.
    fn moves(&mut self, view: View) -> Vec<Action> {
        let splits = &self.splits[view.seat.expect("a robot has a seat")];
        let choose = |(index, holding): (usize, &Holding)| match splits.get(index).copied() {
            Some(None) => Action::Fold,
            split => View { cards: holding.cards, split: split.flatten(), ..view }
                .search(self.secrets.robot(self.level))
                .finish(),
        };
        self.deals.holdings.iter().enumerate().map(choose).collect()
    }

    fn stakes(&mut self, max_stake: i64) -> Vec<Action> {
        self.moves(View {
            seat: Some(BANKER),
            phase: Phase::Staking,
            max_stake,
            ..self.deals.view()
        })
    }

    fn calls(&mut self, stake: i64) -> Vec<Action> {
        let view = View { seat: Some(PLAYER), phase: Phase::Calling, ..self.deals.view() };
        self.moves(View { stake, max_stake: stake, ..view })
    }

    /// The deals in which the robot in `seat`, having made these `moves`, made that one.
    fn showdowns(&self, own: &Holding, seat: Chair, moves: &[Action], made: Action) -> Showdowns {
        let hands = self.deals.holdings.iter().zip(&self.splits[seat]).zip(moves);
        let hands = hands.filter(|(_, action)| **action == made);
        Showdowns::of(
            own,
            hands.filter_map(|((holding, split), _)| Some((holding, split.as_ref()?))),
        )
    }

    /// The most antes a round that a banker can win from it, choosing among `stakes`.
    pub fn loses_as_player(&mut self, stakes: &[i64]) -> f64 {
        let calls: Vec<_> = stakes.iter().map(|&stake| (stake, self.calls(stake))).collect();
        let best = |own: &Holding| {
            let gains = calls.iter().flat_map(|(stake, calls)| {
                let called = self.showdowns(own, PLAYER, calls, Action::Call);
                let folds = own.deals() - called.deals;
                own.splits.map(|split| folds + antes(*stake) * called.won_by(&split, BANKER))
            });
            gains.fold(f64::MIN, f64::max)
        };
        self.deals.holdings.iter().map(best).sum::<f64>() / DEALS
    }

    /// The most antes a round that a player can win from it.
    pub fn loses_as_banker(&mut self, max_stake: i64) -> f64 {
        let moves = self.stakes(max_stake);
        let stakes = distinct_stakes(&moves);
        let best = |own: &Holding| {
            let (mut gains, mut folds) = ([0.0; 3], own.deals());
            for &stake in &stakes {
                let staked = self.showdowns(own, BANKER, &moves, Action::Stake { stake });
                folds -= staked.deals;
                for (gain, split) in gains.iter_mut().zip(&own.splits) {
                    *gain += (antes(stake) * staked.won_by(split, PLAYER)).max(-staked.deals);
                }
            }
            folds + gains.into_iter().fold(f64::MIN, f64::max)
        };
        self.deals.holdings.iter().map(best).sum::<f64>() / DEALS
    }

    /// The antes a round that it wins as the banker from another robot.
    pub fn wins_from(&mut self, player: &mut Self, max_stake: i64) -> f64 {
        let moves = self.stakes(max_stake);
        let calls: BTreeMap<_, _> =
            distinct_stakes(&moves).into_iter().map(|stake| (stake, player.calls(stake))).collect();
        let gain = |((own, split), action): ((&Holding, &Option<Split>), &Action)| {
            let all = own.deals();
            let (Some(split), Action::Stake { stake }) = (split, action) else { return -all };
            let called = player.showdowns(own, PLAYER, &calls[stake], Action::Call);
            all - called.deals + antes(*stake) * called.won_by(split, BANKER)
        };
        self.deals.holdings.iter().zip(&self.splits[BANKER]).zip(&moves).map(gain).sum::<f64>()
            / DEALS
    }
}

fn antes(stake: i64) -> f64 {
    stake as f64 / ANTE as f64
}

fn distinct_stakes(moves: &[Action]) -> BTreeSet<i64> {
    let stake = |action: &Action| match *action {
        Action::Stake { stake } => Some(stake),
        _ => None,
    };
    moves.iter().filter_map(stake).collect()
}

/// The gain a round at a full table, where each seat banks one round in four, against three.
pub fn at_a_full_table(as_banker: f64, as_player: f64) -> f64 {
    (3.0 * as_banker + 3.0 * as_player) / 4.0
}
