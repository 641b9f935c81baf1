//! Simple players, who make a robot's move except where their rule says otherwise.

use super::secrets::Secrets;
use tablesink::game::{ActionOf, Game, Level, RoomKind, Setup, View};
use tablesink::games::doudizhu::{self, Doudizhu, Ranks};
use tablesink::games::taizhou::{self, HandKind, Taizhou};
use tablesink::games::tenhalf::{self, Tenhalf};
use tablesink::suite::play_bare_round_with;
use tablesink::{Chair, ChairSet};

/// Turns a robot's move into the player's.
type Thumb<G> = Box<dyn Fn(&<G as Game>::View, ActionOf<G>) -> ActionOf<G>>;

pub struct Player<G: Game> {
    pub name: String,
    thumb: Thumb<G>,
}

fn player<G: Game>(
    name: String,
    thumb: impl Fn(&G::View, ActionOf<G>) -> ActionOf<G> + 'static,
) -> Player<G> {
    Player { name, thumb: Box::new(thumb) }
}

/// What it gains is what variety costs the robots.
fn without_a_secret<G: Game>() -> Player<G> {
    player::<G>("is the robot with no secret".into(), |view, _| view.bot(Level::Normal).finish())
}

/// A gold table of `normal` robots, with one chair for a player.
pub struct Table<G: Game> {
    pub rules: G::Rules,
    pub seats: usize,
    /// In cell scores.
    pub balance: i64,
    pub seat_of: fn(&G::View) -> Option<Chair>,
}

impl<G: Game> Table<G> {
    /// The cell scores that `player` wins on a deal, or with None, a robot in the same chair.
    /// Robots break even, so the difference is the player's gain with less of the deal's luck.
    pub fn score(&self, seed: u64, player: Option<&Player<G>>) -> f64 {
        const CELL_SCORE: i64 = 100;
        let (players, chair) =
            (ChairSet::first(self.seats), Chair::new(seed as usize % self.seats));
        let setup = Setup::new(players, RoomKind::Gold, CELL_SCORE, self.balance * CELL_SCORE);
        let mut secrets = Secrets::new(seed);
        let outcome = play_bare_round_with::<G>(&self.rules, &setup, seed, |view| {
            let usual = view.search(secrets.robot(Level::Normal)).finish();
            match player.filter(|_| (self.seat_of)(view) == Some(chair)) {
                Some(player) => (player.thumb)(view, usual),
                None => usual,
            }
        });
        outcome.score(chair) as f64 / CELL_SCORE as f64
    }
}

/// A check of `best_reply` through whole rounds: each stakes the most with a good front, or with
/// any, and calls only the ante, or any stake.
pub fn taizhou() -> Vec<Player<Taizhou>> {
    use taizhou::{Action, Phase};
    let of = |(points, calls_all): (u8, bool)| {
        let calls = if calls_all { "all" } else { "the ante" };
        let name = format!("stakes the most on a front of {points}, calls {calls}");
        player::<Taizhou>(name, move |view, usual| match (view.phase, view.split) {
            (Phase::Staking, Some(split))
                if split.front.kind > HandKind::Points || split.front.points >= points =>
            {
                Action::Stake { stake: view.max_stake }
            }
            (Phase::Calling, _) if calls_all => Action::Call,
            (Phase::Staking | Phase::Calling, _) => view.timeout_move(),
            _ => usual,
        })
    };
    [(7, false), (0, true)].map(of).into()
}

pub fn tenhalf() -> Vec<Player<Tenhalf>> {
    use tenhalf::{Action, Phase, View};
    let most = |view: &View, usual| match (view.phase, view.seat) {
        (Phase::Betting, Some(seat)) if view.banker().is_some() => {
            Action::Bet { amount: view.max_bets[seat] }
        }
        _ => usual,
    };
    let mut players = vec![player::<Tenhalf>("bets the most".into(), most), without_a_secret()];
    for points in [4, 5, 6, 7, 8] {
        let draws = move |view: &View, usual| match view.current_hand() {
            Some(hand) if hand.value.halves < 2 * points => Action::Hit,
            Some(_) => Action::Stand,
            None => usual,
        };
        players.push(player::<Tenhalf>(format!("draws below {points}"), draws));
    }
    players
}

pub fn doudizhu() -> Vec<Player<Doudizhu>> {
    use doudizhu::{Action, Phase, Play, View};
    let highest = |view: &View| {
        let mut moves = Vec::new();
        view.legal_moves(&mut moves);
        moves.into_iter().rfind(|it| *it != Action::Decline).unwrap_or(Action::Decline)
    };
    let takes_free_bombs = |view: &View, usual| {
        let has_bombed = view.seat.is_some_and(|seat| view.bombs[seat] > 0);
        let is_bomb = |action: &Action| match action {
            Action::Play { cards } => {
                view.variant.kickers.classify(Ranks::from_cards(cards)).is_some_and(Play::is_bomb)
            }
            _ => false,
        };
        let careful = view.autoplay(Level::Normal).finish();
        if is_bomb(&careful) || has_bombed && !is_bomb(&usual) { careful } else { usual }
    };
    let mut players = vec![
        without_a_secret(),
        player::<Doudizhu>("also bombs for every sure win".into(), takes_free_bombs),
        player::<Doudizhu>("bids the most when it bids".into(), move |view, usual| match usual {
            Action::Bid { .. } => highest(view),
            _ => usual,
        }),
        player::<Doudizhu>("bombs only for a sure win".into(), |view, usual| match view.phase {
            Phase::Playing => view.autoplay(Level::Normal).finish(),
            _ => usual,
        }),
    ];
    // A two counts 2, and the jokers 3 and 4.
    for least in [0, 5, 7, 9, 99] {
        let bids = move |view: &View, usual| {
            let hand = Ranks::from_cards(&view.hand);
            match view.phase {
                Phase::Playing => usual,
                _ if 2 * hand.count(12) + 3 * hand.count(13) + 4 * hand.count(14) >= least => {
                    highest(view)
                }
                _ => Action::Decline,
            }
        };
        players.push(player::<Doudizhu>(format!("bids the most from {least} points"), bids));
    }
    players
}
