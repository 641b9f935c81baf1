//! The 斗地主 bots against each other: their strength, their bidding and their time.
//! `cargo bench --bench doudizhu_bots -- DEALS` plays that many deals with `hard`, and 5 times as
//! many without it. A deal is played from both sides, and is one sample. For bidding, one of three
//! `normal` bots replays the deals with a pass, with the highest bid, and with the bids of `hard`.

mod measuring;

use measuring::{Timing, report};
use std::ops::Range;
use std::process::ExitCode;
use tablesink::game::{Level, RoomKind, Setup, View as _};
use tablesink::games::doudizhu::{Action, Auction, Doudizhu, Phase, Rules, View};
use tablesink::suite::play_bare_round_with;
use tablesink::{Chair, ChairSet};

const TOP_BID: u8 = 3;
const DEFAULT_DEALS: u64 = 2000;
const QUICK_DEALS_PER_DEAL: u64 = 5;

fn scores(rules: &Rules, seed: u64, choose: impl FnMut(&View) -> Action) -> [i64; 3] {
    let setup = Setup::new(ChairSet::first(3), RoomKind::Score, 1, 0);
    let outcome = play_bare_round_with::<Doudizhu>(rules, &setup, seed, choose);
    [0, 1, 2].map(|chair| outcome.score(Chair::new(chair)))
}

/// Plays each deal from both sides, with a landlord drawn by lot. False if `level` is the weaker.
fn compare_play(level: Level, other: Level, deals: u64) -> bool {
    let mut timing = Timing::default();
    let mut stakes_won = |seed, as_landlord: bool| {
        let mut landlord = 0;
        let scores = scores(&Rules::default(), seed, |view| {
            if view.phase == Phase::Bidding {
                landlord = view.seat.map_or(0, Chair::index);
                return Action::Bid { bid: TOP_BID };
            }
            // That bid says nothing of the cards.
            let view = &View { bids: [0; 3], ..*view };
            match (view.seat == view.landlord) == as_landlord {
                true => timing.choose(view, level),
                false => view.bot(other).finish(),
            }
        });
        scores[landlord] as f64 / f64::from(TOP_BID) * if as_landlord { 1.0 } else { -1.0 }
    };
    let pairs: Vec<_> =
        (0..deals).map(|seed| [true, false].map(|side| stakes_won(seed, side))).collect();
    let mean_of =
        |value: fn(f64) -> f64| pairs.iter().map(move |it| (value(it[0]) + value(it[1])) / 2.0);
    let name = format!("{level:?} against {other:?}");
    let share = report(&format!("{name}, share won"), mean_of(|score| f64::from(score > 0.0)));
    let points = report(&format!("{name}, cells a round at a bid of 1"), mean_of(|score| score));
    timing.print(level);
    share.end > 0.5 && points.end > 0.0
}

/// What one `normal` bot among three scores by saying `word` in the auction, over what its own bids
/// score on the same deals.
fn gain_by_bidding(
    name: &str,
    auction: Auction,
    deals: u64,
    word: impl Fn(&View) -> Action,
) -> Range<f64> {
    let mut rules = Rules::default();
    rules.auction = auction;
    let score = |seed: u64, is_own: bool| {
        let chair = seed as usize % 3;
        scores(&rules, seed, |view| {
            let speaks = view.phase == Phase::Bidding && view.seat == Some(Chair::new(chair));
            if speaks && !is_own { word(view) } else { view.bot(Level::Normal).finish() }
        })[chair] as f64
    };
    let gains = (0..deals).map(|seed| score(seed, false) - score(seed, true));
    report(&format!("{auction:?} auction, cells a round by {name}"), gains)
}

/// False if a fixed answer beats the bids of `normal`, or those beat the bids of `hard`.
fn compare_bids(auction: Auction, deals: u64) -> bool {
    let highest = Action::Bid { bid: if auction == Auction::Bid { TOP_BID } else { 1 } };
    let as_hard = |view: &View| view.bot(Level::Hard).finish();
    (gain_by_bidding("always passing", auction, deals, |_| Action::Decline).start < 0.0)
        & (gain_by_bidding("always bidding", auction, deals, |_| highest).start < 0.0)
        & (gain_by_bidding("bidding as hard", auction, deals, as_hard).end > 0.0)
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
