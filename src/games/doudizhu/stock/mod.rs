//! The wires of clients that operators already have. They say the same things in different
//! structs, so they share all but those. `docs/stock-clients.md` describes them.

mod classic;
mod following;
mod rongyao;
mod sending;

pub use classic::layout as classic_layout;
pub use rongyao::layout as rongyao_layout;

use super::{Action, Auction, Doudizhu, Kickers, Phase, Rules, View};
use crate::game::wire::{ClientFacts, WireOf};
use crate::game::{self, RulesOf};
use crate::wire::LayoutOf;
use crate::{Error, Result};

pub(super) const WIRES: &[WireOf<Doudizhu>] = &[classic::WIRE, rongyao::WIRE];

/// What both clients have in common.
const CLIENT: ClientFacts<View, Rules> = ClientFacts {
    adjustable_rules: &[
        "kickers",
        "rocket_ends_trick",
        "turn_seconds",
        "bid_seconds",
        "lead_seconds",
    ],
    // The clocks are only in the scene. One sent unasked would be read by the game status of
    // the client's last hello, which may have been in a round.
    told_once: |rules| clocks(rules).to_vec(),
    // A client's clock starts up to 4 s late, after a deal or a rocket. The rest is for the network.
    backstop_ms: Some(10_000),
    plays_own_autoplay: true,
    moves_first: true,
    is_stranded_by: |action| matches!(action, Action::Play { .. }),
    // When a deal has been shown, the client starts the first bidder's clock, whatever came since.
    is_just_dealt: |view| view.phase == Phase::Bidding && view.bids == [0; 3],
    ..ClientFacts::PLAIN
};

/// The client's clocks, each with the rule that sets it.
fn clocks(game::Rules { table, game, .. }: &RulesOf<Doudizhu>) -> [(&'static str, u32); 4] {
    // The client hides a clock of 0, which every clock is at a table that waits.
    let or_turn =
        |seconds| if seconds == 0 || table.waits() { table.turn_seconds } else { seconds };
    [
        ("turn_seconds", table.turn_seconds),
        ("bid_seconds", or_turn(game.bid_seconds)),
        ("ready_seconds", or_turn(game.ready_seconds)),
        ("lead_seconds", or_turn(game.lead_seconds)),
    ]
}

/// Refuses a setting that is built into the client.
fn require(is_met: bool, key: &str, value: &str) -> Result<()> {
    let cause = || format!("\"{key}\" must be {value}; this wire's client can follow no other");
    if is_met { Ok(()) } else { Err(Error::bad_rule("not_on_wire", key, cause())) }
}

fn check_play(rules: &Rules, kickers: Kickers, name: &str) -> Result<()> {
    require(rules.auction == Auction::Bid, "auction", "\"bid\"")?;
    require(rules.kickers == kickers, "kickers", name)?;
    require(rules.rocket_ends_trick, "rocket_ends_trick", "true")
}

/// Gives either client's packets their hooks.
fn shared(layout: LayoutOf<Doudizhu>) -> LayoutOf<Doudizhu> {
    following::hooks(sending::hooks(layout))
}
