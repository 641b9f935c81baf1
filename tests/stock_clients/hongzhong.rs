//! When the 红中麻将 Lua client is renewed. It follows the server's moves for its seat, unless it
//! reads them while it shows a deal, and it takes a touched tile out of its hand at once.

use crate::common::{Heard, OPTIONS, Room, Table, library, regular};
use std::mem::take;
use std::sync::Arc;
use tablesink::ffi::*;

const RULES: &str =
    r#"{"game":"hongzhong","wire":"rongyao","chairs":2,"autoplay_after_timeouts":0}"#;
/// The turn, and the backstop.
const TIMEOUT_MS: u64 = 30_000;
/// How long the client takes to show a deal.
const DEAL_MS: u64 = 3_100;

struct Banker {
    table: Box<Table>,
    user: TsUser,
    hand: Vec<u8>,
}

impl Banker {
    fn dealt(kind: u32) -> Self {
        let room = Room::open(library(), RULES, &OPTIONS);
        let table = Table::seated(&Arc::new(room.unwrap()), &[0; 2]);
        table.frame().clients.clear();
        table.frame().own_clients = Some(kind);
        table.seed(1).ok();
        table.start().ok();
        let of_banker = |heard| match heard {
            Heard::Message { sub: 100, data, .. } if data[33] != 0 => Some(data),
            _ => None,
        };
        let deal = take(&mut table.frame().heard).into_iter().find_map(of_banker).unwrap();
        Self { table, user: regular(deal[0].into()), hand: deal[20..34].to_vec() }
    }

    fn send(&self, sub: u16, data: &[u8]) -> i32 {
        self.table.message(self.user, sub, data).status
    }

    /// The renewals and the scenes that it was sent since this was last asked.
    fn mail(&self) -> (usize, usize) {
        let (heard, me) = (take(&mut self.table.frame().heard), self.user.user_id);
        let renewals = heard
            .iter()
            .filter(|it| matches!(it, Heard::Renewal { user_id, .. } if *user_id == me));
        (renewals.count(), heard.iter().filter(|it| matches!(it, Heard::Scene { .. })).count())
    }

    fn say_hello(&self) {
        self.table.scene(self.user, false).ok();
    }
}

#[test]
fn a_refused_discard_brings_one_scene_and_a_pass_in_ones_own_turn_none() {
    let banker = Banker::dealt(TS_CLIENT_RENEWABLE);
    banker.say_hello();
    assert_eq!((banker.send(2, &[0; 4]), banker.mail()), (TS_REFUSED, (0, 1)));
    let lacked = (1..).find(|tile| !banker.hand.contains(tile)).unwrap();
    assert_eq!((banker.send(1, &[lacked]), banker.mail()), (TS_REFUSED, (1, 0)));
    banker.say_hello();
    assert_eq!(banker.mail(), (0, 0), "it would take the moves that follow a scene twice");
    assert_eq!(banker.send(1, &banker.hand[..1]), TS_OK);
}

#[test]
fn without_renewals_a_refused_discard_does_not_cost_the_seat() {
    let banker = Banker::dealt(TS_CLIENT_STOCK);
    assert_eq!([0, banker.hand[0]].map(|tile| banker.send(1, &[tile])), [TS_REFUSED, TS_OK]);
}

#[test]
fn a_phone_that_slept_through_the_deal_is_renewed_again_once_it_has_shown_that() {
    let banker = Banker::dealt(TS_CLIENT_RENEWABLE);
    banker.table.wait(3 * TIMEOUT_MS);
    assert_eq!(banker.mail(), (1, 0));
    banker.say_hello();
    banker.table.wait(DEAL_MS);
    assert_eq!(banker.mail(), (0, 0));
    banker.table.wait(3_000);
    assert_eq!(banker.mail(), (1, 0));
}

#[test]
fn autoplay_and_later_timeouts_need_no_renewal() {
    for (sub, is_autoplay) in [(4, true), (1, false)] {
        let banker = Banker::dealt(TS_CLIENT_RENEWABLE);
        assert_eq!(banker.send(sub, &[if is_autoplay { 1 } else { banker.hand[0] }]), TS_OK);
        banker.table.wait(4 * TIMEOUT_MS);
        let is_own_discard = |heard: &&Heard| {
            matches!(heard, Heard::Message { user_id, sub: 101, data }
                if *user_id == banker.user.user_id && u16::from(data[0]) == banker.user.chair)
        };
        assert!(banker.table.frame().heard.iter().filter(is_own_discard).count() > 1);
        assert_eq!(banker.mail(), (0, 0));
    }
}
