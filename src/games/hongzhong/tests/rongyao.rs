//! The stock wire's bytes, by offset, and the orders of messages that its Lua client needs.

use super::rooms::private_room;
use super::*;
use crate::Status;
use crate::game::PrivateRoom;
use crate::suite::Received;
use serde_json::{Value, json};

const RULES: &str = r#"{"wire": "rongyao", "pause_percent": 0}"#;
const TRIO: &str = "09 09 09 04 07 11 14 17 21 24 27 12 18";
/// Stands for a scene among sub-commands.
const SCENE: u16 = 0;

/// What `act` has sent to a chair.
fn sent(table: &mut Table, chair: usize, act: impl FnOnce(&mut Table)) -> Vec<(u16, Vec<u8>)> {
    let user = table.player(chair);
    let before = table.received(user).len();
    act(table);
    packets(&table.received(user)[before..])
}

fn packets(received: &[Received]) -> Vec<(u16, Vec<u8>)> {
    let packet_of = |it: &Received| match it.clone() {
        Received::Message(sub, data) => Some((sub, data)),
        Received::Scene(_, data) => Some((SCENE, data)),
        Received::Text(_) => None,
    };
    received.iter().filter_map(packet_of).collect()
}

/// The payloads of exactly these sub-commands.
#[track_caller]
fn payloads<const N: usize>(packets: Vec<(u16, Vec<u8>)>, subs: [u16; N]) -> [Vec<u8>; N] {
    assert_eq!(Vec::from_iter(packets.iter().map(|it| it.0)), subs);
    std::array::from_fn(|index| packets[index].1.clone())
}

fn since_seating(table: &Table, chair: usize) -> Vec<(u16, Vec<u8>)> {
    packets(&table.received(table.player(chair)))
}

fn scene_for(table: &mut Table, chair: usize) -> Vec<(u16, Vec<u8>)> {
    sent(table, chair, |table| table.ask_for_scene(table.player(chair), false))
}

fn amounts(bytes: &[u8]) -> Vec<i64> {
    bytes.as_chunks().0.iter().copied().map(i64::from_le_bytes).collect()
}

#[test]
fn a_seat_is_dealt_its_own_tiles_and_alone_sees_its_draw_and_its_claim() {
    let mut table = dealt(RULES, &[IDLE[0], WAITING, TRIO], "09 25", "");
    let [free, waits, deal] = payloads(since_seating(&table, 1), [SCENE, 110, 100]);
    assert_eq!((&free[..7], &free[71..]), (&[10, 0, 0, 0, 20, 10, 30][..], &[4, 2][..]));
    assert_eq!(waits, [0; 813], "the client still has those of its last round");
    assert_eq!(deal[20..34], [3, 3, 3, 6, 6, 6, 0x13, 0x13, 0x13, 0x16, 0x16, 0x16, 0x25, 0]);
    assert_eq!((deal[10], &deal[34..]), (31, &[0; 393][..]));

    play(&mut table, &[(0, discard(0x09)), (2, Action::Pass)]);
    let [.., discarded, offer, passed, other_draw] =
        payloads(since_seating(&table, 2), [SCENE, 110, 100, 101, 103, 103, 102]);
    assert_eq!([discarded, offer, passed], [vec![0, 0, 9, 0], vec![0x18, 9], vec![0, 9]]);
    assert_eq!(other_draw, [0, 0, 1, 0, 1, 0, 0, 0, 0]);
    let [.., waits, draw] = payloads(since_seating(&table, 1), [SCENE, 110, 100, 101, 110, 102]);
    assert_eq!(draw, [0x25, 0x40, 1, 0, 1, 0, 0, 0, 0]);
    assert_eq!(waits[..6], [5, 0x03, 0x06, 0x13, 0x16, 0x25]);
    let row = |at: usize| &waits[at + 4 * 28..][..3];
    assert_eq!((waits[19], row(29), row(421)), (2, &[0x25, 0x35, 0][..], &[2, 4, 0][..]));
}

#[test]
fn a_result_shows_the_win_the_horses_and_the_kongs() {
    let kong_hand = "03 03 03 03 06 06 06 13 13 13 16 16 16";
    let mut table = dealt(RULES, &[kong_hand, IDLE[0]], "25", "25 29 23 22");
    play(&mut table, &[(0, kong(0x03))]);
    let [end] = payloads(sent(&mut table, 1, |it| play(it, &[(0, Action::Win)])), [108]);
    assert_eq!(amounts(&end[4..100]), [60, -60, 0, 0, 0, 0, 0, 0, 20, -20, 0, 0]);
    assert_eq!((&end[100..103], end[104], end[108]), (&[0, 0, 0x25][..], 0x40, 0));
    assert_eq!((&end[120..124], &end[140..144]), (&[1, 0, 0, 8][..], &[10, 13, 0, 0][..]));
    assert_eq!(end[200..], [3, 0, 0, 0, 0x29, 0x23, 0x22, 0, 0, 0, 0]);
    assert_eq!(table.client(table.player(1)).scene().round, Some(table.view(1)));
}

#[test]
fn a_robot_knows_a_robbed_kong_from_the_result() {
    let mut table = before_added_kong(three_seats(RULES), "");
    play(&mut table, &[(0, kong(0x26)), (2, Action::Win)]);
    assert_eq!(table.client(table.player(1)).scene().round, Some(table.view(1)));
}

#[test]
fn the_back_doors_and_all_other_packets_are_malformed() {
    let mut table = dealt(RULES, &[IDLE[0], IDLE[1]], "09", "");
    let (banker, before) = (table.player(0), table.view(0));
    let wall = [&[1, 112, 0, 0][..], &[0x35; 112]].concat();
    let packets: [(u16, &[u8]); 9] = [
        (5, &[0x09]),
        (6, &wall),
        (3, &[1]),
        (2, &[0x01, 7, 8, 9]),
        (2, &[0x18, 9, 9, 9]),
        (2, &[0x40, 9, 0]),
        (1, &[]),
        (1, &[9, 9]),
        (4, &[]),
    ];
    for (sub, data) in packets {
        let heard = sent(&mut table, 1, |table| {
            let status = table.send(banker, sub, data).unwrap_err().status();
            assert_eq!(status, Status::Malformed, "{sub} {data:?}");
        });
        assert_eq!((heard, table.view(0)), (Vec::new(), before));
    }
}

#[test]
fn what_the_stock_server_takes_on_trust_is_refused() {
    let mut table = dealt(RULES, &[IDLE[0], IDLE[1], TRIO], "09", "");
    let refuses = |table: &mut Table, chair, sub, data: &[u8], expected| {
        let before = table.view(chair);
        assert_eq!(code(table.send(table.player(chair), sub, data)), expected, "{data:?}");
        assert_eq!(table.view(chair), before);
    };
    refuses(&mut table, 0, 2, &[0x40, 9, 0, 0], "not_a_win");
    refuses(&mut table, 0, 1, &[0x29], "not_held");
    refuses(&mut table, 1, 1, &[0x01], "not_your_turn");
    play(&mut table, &[(0, discard(0x09))]);
    refuses(&mut table, 2, 2, &[0x08, 4, 4, 4], "not_offered");
    refuses(&mut table, 1, 2, &[0x10, 9, 9, 9], "not_offered");
    let spectator = table.watch(2, false);
    assert_eq!(code(table.send(spectator, 4, &[1])), "spectator");
}

#[test]
fn a_kong_button_is_given_its_tile_where_the_deal_or_the_draw_names_none() {
    let hand = "03 03 03 03 35 35 35 01 07 11 14 17 21";
    let mut table = dealt(RULES, &[hand, "02 05 08 12 15 18 22 25 28 04 07 14 24"], "29 19 35", "");
    let [.., offer] = payloads(since_seating(&table, 0), [SCENE, 110, 100, 103]);
    assert_eq!(offer, [0x10, 0x03]);
    play(&mut table, &[(0, discard(0x29))]);
    let mut heard = sent(&mut table, 0, |it| play(it, &[(1, discard(0x19))]));
    assert_eq!((heard.pop(), heard.pop().unwrap().1[0]), (Some((103, vec![0x10, 0x03])), 0x35));
}

#[test]
fn hints_come_before_a_pung_and_again_after_a_pass_in_ones_own_turn() {
    let mut table = dealt(RULES, &[IDLE[0], "03 03 03 06 06 06 13 13 13 09 09 19 25"], "09", "");
    play(&mut table, &[(0, discard(0x09))]);
    let [waits, meld] =
        payloads(sent(&mut table, 1, |it| play(it, &[(1, pung(0x09))])), [110, 104]);
    assert_eq!((&waits[..3], &meld[..]), (&[2, 0x19, 0x25][..], &[1, 0, 0, 0, 0, 8, 9, 9, 9][..]));
    payloads(since_seating(&table, 0), [SCENE, 110, 100, 101, 104]);
    let again = sent(&mut table, 1, |it| assert_eq!(code(it.play(1, Action::Pass)), "not_offered"));
    assert_eq!(again, [(110, waits)]);
}

#[test]
fn a_tile_that_lies_open_follows_the_scene() {
    let mut table = dealt(RULES, &[IDLE[0], WAITING, TRIO], "09", "");
    play(&mut table, &[(0, discard(0x09))]);
    let [scene, discarded, offer] = payloads(scene_for(&mut table, 2), [SCENE, 101, 103]);
    assert_eq!((&scene[32..36], &scene[276..280]), (&[0; 4][..], &[14, 13, 13, 0][..]));
    assert_eq!(112 - scene[447..455].iter().sum::<u8>(), table.view(2).wall);
    assert_eq!((scene[19], discarded, offer), (0, vec![0, 0, 9, 0], vec![0x18, 9]));

    let [scene, _] = payloads(scene_for(&mut table, 1), [SCENE, 101]);
    let own_waits = (scene[861], scene[862], scene[455], &scene[469..471]);
    assert_eq!(own_waits, (1, 0, 2, &[0x25, 0x35][..]));
}

#[test]
fn an_added_kong_follows_the_scene_while_open_and_is_a_claimed_one_after() {
    let mut table = before_added_kong(three_seats(RULES), "");
    play(&mut table, &[(0, kong(0x26))]);
    let [scene, meld, offer] = payloads(scene_for(&mut table, 1), [SCENE, 104, 103]);
    assert_eq!(scene[299..308], [0x08, 0x26, 0, 1, 0, 0x26, 0x26, 0x26, 0]);
    assert_eq!((&meld[5..7], &offer[..]), (&[0x10, 0x26][..], &[0x40, 0x26][..]));
    play(&mut table, &[(1, Action::Pass), (2, Action::Pass)]);
    let [scene] = payloads(scene_for(&mut table, 1), [SCENE]);
    assert_eq!(scene[299..308], [0x10, 0x26, 2, 1, 0, 0x26, 0x26, 0x26, 0x26]);
    assert_eq!([scene[18], scene[19], scene[294]], [0; 3], "they would show the other's draw");
}

#[test]
fn a_round_that_bots_play_out_puts_up_no_buttons() {
    let make = || seated(RULES, Terms::new(RoomKind::Gold, 10), &[10_000; 2]);
    let mut table = dealt_at(make, deck(&[IDLE[0], WAITING], "19 25", ""));
    let heard = sent(&mut table, 1, |table| table.leave(0));
    let draw = heard.iter().find(|packet| packet.0 == 102).unwrap();
    assert_eq!((&draw.1[..2], heard.last().unwrap().1[108]), (&[0x25, 0][..], 0x40));
}

#[test]
fn a_private_rooms_totals_come_with_every_scene_and_before_every_result() {
    let mut table = private_room(r#"{"wire": "rongyao", "chairs": 2}"#);
    let subs = [111, SCENE, 110, 100, 104, 102, 111, 108];
    let [first, .., totals, _] = payloads(since_seating(&table, 0), subs);
    assert_eq!(first, [0; 1076]);
    assert_eq!(totals[..20], [1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0]);
    assert_eq!(amounts(&totals[20..52]), [-60, 54, 0, 0]);
    assert_eq!([52, 308].map(|at| amounts(&totals[at..at + 16])), [[-60, 0], [54, 0]]);

    table.start().unwrap();
    let [with_scene, _] = payloads(scene_for(&mut table, 0), [111, SCENE]);
    let [dismissed, _] = payloads(sent(&mut table, 0, |it| it.dismiss().unwrap()), [111, 108]);
    assert_eq!([&with_scene, &dismissed], [&totals; 2]);
}

#[test]
fn only_a_private_room_waits_and_its_clocks_show_zero() {
    let (rules, terms) =
        (r#"{"wire": "rongyao", "turn_seconds": 0}"#, Terms::new(RoomKind::Score, 1));
    assert_eq!(Table::open(rules, terms).err().unwrap().code(), "not_on_wire");
    let table = seated(rules, Terms { private: Some(PrivateRoom::new(1, 1)), ..terms }, &[0]);
    assert_eq!(payloads(since_seating(&table, 0), [111, SCENE])[1][4..7], [0; 3]);
}

#[test]
fn clocks_and_custom_rules_keep_to_the_stock_ranges() {
    for (key, value) in [("turn_seconds", 61), ("claim_seconds", 4), ("claim_seconds", 300)] {
        let rules = format!(r#"{{"wire": "rongyao", "{key}": {value}}}"#);
        let error = Table::open(&rules, Terms::new(RoomKind::Score, 1)).err().unwrap();
        assert!(error.status() == Status::Rules && error.message().contains(key), "{error:?}");
    }
    let read = |bytes| (super::super::rongyao::WIRE.client.custom_rules)(bytes).map(Value::Object);
    let set = json!({"horses": 6, "turn_seconds": 15, "ready_seconds": 60});
    assert_eq!(read(&[6, 3, 15, 0, 60]), Ok(set));
    assert!(read(&[7, 4, 20, 10, 30]).unwrap_err().message().contains("horses"));
    assert!(read(&[2, 4, 20, 10]).is_err());
}
