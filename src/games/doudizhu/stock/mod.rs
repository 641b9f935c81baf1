//! The wires of clients that operators already have. They say the same things in different
//! layouts, so each is a [`Dialect`] of one [`Wire`]. `docs/stock-clients.md` describes them.

mod classic;
mod fields;
mod following;
mod messages;
mod requests;
mod rongyao;

use super::{Action, Auction, Carry, Doudizhu, Event, Kickers, Phase, Rules, View};
use crate::codec::{Ending, Notice, User};
use crate::game::wire::{
    ClientFacts, Packets, Request, RobotSide, Scene, SeenOf, ServerSide, Wire, WireOf,
};
use crate::game::{RulesOf, Terms};
use crate::{Chair, Error, Result};
use fields::{Fields, Layout};
use messages::{Message, OwnHand, Row, STATUS_CARD_PLAY, Snapshot};
use requests::AutoplayRequest;
use serde_json::{Map, Value};
use std::marker::PhantomData;

pub(super) const WIRES: &[WireOf<Doudizhu>] =
    &[wire::<classic::Classic>(), wire::<rongyao::Rongyao>()];

/// A client's clock starts up to 4 s late, after a deal or a rocket. The rest is for the network.
const BACKSTOP_MS: u32 = 10_000;

/// What sets one stock client apart. Each layout serves for writing and for reading.
trait Dialect: Sync + 'static {
    const NAME: &'static str;
    const DEFAULT_RULES: &'static str;
    const KICKERS: Kickers;
    const SCORE_LIMIT: i64;
    /// How long the client takes to show a deal.
    const DEALING_MS: u32;
    const SUB_AUTOPLAY: u16;
    const HEARS_CLOSING_BID: bool;
    const BAD_BID_IS_PASS: bool;
    /// Whether a frame can make the client take a second scene.
    const HAS_RENEWAL: bool;
    const WAITS_IN_PRIVATE_ROOMS: bool;

    fn custom_rules(_bytes: &[u8]) -> Result<Map<String, Value>> {
        Ok(Map::new())
    }

    fn check_clocks(rules: &RulesOf<Doudizhu>) -> Result<()>;
    fn message(message: &mut Message, fields: &mut impl Fields);
    fn scene(scene: &mut Snapshot, fields: &mut impl Fields);
    fn autoplay_request(request: &mut AutoplayRequest, fields: &mut impl Fields);
}

struct Stock<D>(PhantomData<D>);

/// Refuses a setting that is built into the client.
fn require(is_met: bool, key: &str, value: &str) -> Result<()> {
    let cause = || format!("\"{key}\" must be {value}; this wire's client can follow no other");
    if is_met { Ok(()) } else { Err(Error::bad_rule("not_on_wire", key, cause())) }
}

/// Inlined, so that each caller's layout is worked out when it is compiled.
#[inline(always)]
fn send<D: Dialect>(mut message: Message, out: &mut Packets) {
    let (sub, size) = (message.sub::<D>(), Layout::<D>::size(&mut message));
    Layout::<D>::lay(&mut message, &mut out.message(sub, size));
}

fn send_scene<D: Dialect>(mut scene: Snapshot, out: &mut Packets) {
    let (status, size) = (scene.status, Layout::<D>::size(&mut scene));
    Layout::<D>::lay(&mut scene, &mut out.scene(status, size));
}

const fn wire<D: Dialect>() -> WireOf<Doudizhu> {
    let client = ClientFacts {
        default_rules: D::DEFAULT_RULES,
        custom_rules: D::custom_rules,
        check: check::<D>,
        // The clocks are only in the scene. One sent unasked would be read by the game status of
        // the client's last hello, which may have been in a round.
        told_once: |rules| messages::clocks(rules).to_vec(),
        takes_proof: false,
        score_limit: D::SCORE_LIMIT,
        cell_score_limit: i32::MAX as i64,
        backstop_ms: Some(BACKSTOP_MS),
        waits_in_private_rooms: D::WAITS_IN_PRIVATE_ROOMS,
        plays_own_autoplay: true,
        moves_first: true,
        is_stranded_by: |action| matches!(action, Action::Play { .. }),
        is_renewable: D::HAS_RENEWAL,
        // When a deal has been shown, the client starts the first bidder's clock, whatever came since.
        deal_ms: D::DEALING_MS,
        is_just_dealt: |view: &View| view.phase == Phase::Bidding && view.bids == [0; 3],
    };
    let sides = &Stock::<D>(PhantomData);
    Wire { name: D::NAME, server: sides, robot: sides, client }
}

fn check<D: Dialect>(rules: &RulesOf<Doudizhu>, _: &Terms) -> Result<()> {
    require(rules.game.auction == Auction::Bid, "auction", "\"bid\"")?;
    require(rules.game.kickers == D::KICKERS, "kickers", &format!("{:?}", D::NAME))?;
    require(rules.game.rocket_ends_trick, "rocket_ends_trick", "true")?;
    D::check_clocks(rules)
}

impl<D: Dialect> ServerSide<View, Rules, Carry> for Stock<D> {
    fn read_request(
        &self,
        chair: Chair,
        sub: u16,
        data: &[u8],
        seen: &SeenOf<'_, Doudizhu>,
    ) -> Result<Request<Action>> {
        let is_bad = |bid| seen.view().is_some_and(|view| !view.open_bids().contains(&bid));
        match requests::read::<D>(chair, sub, data) {
            Ok(Request::Move(Action::Bid { bid })) if D::BAD_BID_IS_PASS && is_bad(bid) => {
                Ok(Request::Move(Action::Decline))
            }
            read => read,
        }
    }

    fn write_event(&self, event: &Event, _: &SeenOf<'_, Doudizhu>, out: &mut Packets) {
        match *event {
            Event::Played { chair, ref cards, next, .. } => {
                let cards = Row { count: cards.len() as u8, slots: cards.into_inner() };
                send::<D>(Message::Play { chair, cards, next }, out)
            }
            Event::Passed { chair, next, trick_over } => {
                send::<D>(Message::Pass { chair, next, trick_over }, out)
            }
            Event::Dealt { first_bidder, seat, ref hand } => {
                send::<D>(Message::Deal { first_bidder, hand: OwnHand::of(seat, hand) }, out)
            }
            Event::BidMade { next: None, .. } if !D::HEARS_CLOSING_BID => {}
            Event::BidMade { chair, bid, highest, next } => {
                send::<D>(Message::Bid { chair, bid, highest, next }, out)
            }
            Event::Landlord { chair, bid, bottom } => {
                out.set_status(STATUS_CARD_PLAY);
                send::<D>(Message::Landlord { chair, bid, bottom }, out)
            }
            // Its message waits for the scores.
            Event::Ended { .. } => {}
        }
    }

    fn write_notice(&self, notice: &Notice, seen: &SeenOf<'_, Doudizhu>, out: &mut Packets) {
        match *notice {
            Notice::Autoplay { chair, on } => send::<D>(Message::Autoplay { chair, on }, out),
            Notice::Settled { ending, ref seats, .. } if ending != Ending::Leaver => {
                send::<D>(Message::end(ending, seats, seen), out);
            }
            _ => {}
        }
    }

    fn write_scene(&self, seen: &SeenOf<'_, Doudizhu>, out: &mut Packets) {
        send_scene::<D>(Snapshot::of(seen), out);
    }

    fn write_renewal(&self, seen: &SeenOf<'_, Doudizhu>, out: &mut Packets) {
        let mut scene = Snapshot::of(seen);
        let last_play = seen.view().and_then(|view| scene.take_back_play(&view));
        send_scene::<D>(scene, out);
        last_play.into_iter().for_each(|play| send::<D>(play, out));
    }
}

impl<D: Dialect> RobotSide<View, Rules> for Stock<D> {
    fn write_request(
        &self,
        chair: Chair,
        request: &Request<Action>,
        out: &mut Packets,
    ) -> Result<()> {
        requests::write::<D>(chair, request, out)
    }

    fn read_message(
        &self,
        rules: &RulesOf<Doudizhu>,
        me: User,
        sub: u16,
        data: &[u8],
        scene: &mut Scene<View>,
    ) -> Result<()> {
        let mut message = Message::blank::<D>(sub, me.chair)?;
        Layout::<D>::read(&mut message, data, "this message")?;
        following::take_message(&message, rules.game.variant(), scene)
    }

    fn read_scene(
        &self,
        rules: &RulesOf<Doudizhu>,
        me: User,
        game_status: u8,
        data: &[u8],
        scene: &mut Scene<View>,
    ) -> Result<()> {
        let mut snapshot = Snapshot::blank(game_status, me.chair)?;
        Layout::<D>::read(&mut snapshot, data, "this scene")?;
        *scene = following::scene_of(&snapshot, rules.game.variant())?;
        Ok(())
    }
}
