//! The 斗地主 bots against each other: their strength, their bidding and their time.
//! `cargo bench --bench doudizhu_bots -- DEALS` plays that many deals with `hard`, and 20 times as
//! many without it. A deal is played from both sides, and is one sample. For bidding, one of three
//! `normal` bots replays the deals with a fixed answer: a pass, or the highest bid.

mod measuring;

use measuring::{Timing, report};
use std::process::ExitCode;
use tablesink::game::{Level, RoomKind, Setup, View as _};
use tablesink::games::doudizhu::{Action, Auction, Doudizhu, Phase, Rules, View};
use tablesink::suite::play_bare_round_with;
use tablesink::{Chair, ChairSet};

const DEFAULT_DEALS: u64 = 500;
const QUICK_DEALS_PER_DEAL: u64 = 20;

fn scores(rules: &Rules, seed: u64, choose: impl FnMut(&View) -> Action) -> [i64; 3] {
    let setup = Setup::new(ChairSet::first(3), RoomKind::Score, 1, 0);
    let outcome = play_bare_round_with::<Doudizhu>(rules, &setup, seed, choose);
    [0, 1, 2].map(|chair| outcome.score(Chair::new(chair)))
}

/// Plays each deal from both sides, with a landlord drawn by lot. False if `level` is the weaker.
fn compare_play(level: Level, other: Level, deals: u64) -> bool {
    let mut timing = Timing::default();
    let mut is_won = |seed, as_landlord: bool| {
        let mut landlord = 0;
        let scores = scores(&Rules::default(), seed, |view| match view.phase {
            Phase::Bidding => {
                landlord = view.seat.map_or(0, Chair::index);
                Action::Bid { bid: 3 }
            }
            _ if (view.seat == view.landlord) == as_landlord => timing.choose(view, level),
            _ => view.bot(other).finish(),
        });
        f64::from((scores[landlord] > 0) == as_landlord)
    };
    let shares = (0..deals).map(|seed| (is_won(seed, true) + is_won(seed, false)) / 2.0);
    let at_most = report(&format!("{level:?} against {other:?}"), shares).end;
    timing.print(level);
    at_most > 0.5
}

/// What one `normal` bot among three scores by its own bids, over what fixed ones would score on
/// the same deals. False if it is less.
fn compare_bids(auction: Auction, deals: u64) -> bool {
    let mut rules = Rules::default();
    rules.auction = auction;
    let score = |seed: u64, fixed: Option<Action>| {
        let chair = seed as usize % 3;
        scores(&rules, seed, |view| match fixed {
            Some(action)
                if view.phase == Phase::Bidding && view.seat == Some(Chair::new(chair)) =>
            {
                action
            }
            _ => view.bot(Level::Normal).finish(),
        })[chair] as f64
    };
    let own: Vec<_> = (0..deals).map(|seed| score(seed, None)).collect();
    let highest = Action::Bid { bid: if auction == Auction::Bid { 3 } else { 1 } };
    let gains = [("passing", Action::Decline), ("bidding", highest)].map(|(name, fixed)| {
        let gains = own.iter().zip(0..).map(|(own, seed)| own - score(seed, Some(fixed)));
        report(&format!("{auction:?} auction, cells a round over always {name}"), gains).end
    });
    gains.iter().all(|&at_most| at_most > 0.0)
}

fn main() -> ExitCode {
    let deals = match measuring::deals(DEFAULT_DEALS) {
        Ok(deals) => deals,
        Err(code) => return code,
    };
    let quick_deals = deals * QUICK_DEALS_PER_DEAL;
    let results = [
        compare_play(Level::Normal, Level::Easy, quick_deals),
        compare_bids(Auction::Bid, quick_deals),
        compare_bids(Auction::Grab, quick_deals),
        compare_play(Level::Hard, Level::Normal, deals),
    ];
    if results.contains(&false) {
        eprintln!("a bot lost to what it should beat");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
