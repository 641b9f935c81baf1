//! The two wires' messages and scenes, by the offsets of the protocol tables.

use super::Wire;
use super::cards::Cards;
use super::view::{Details, Ending, History, Message, NOBODY, Phase, Public, Scene};
use crate::fields::Fields;
use std::array::from_fn;

impl Wire {
    /// `row` is the chair whose hand this client reads. Every other row must be zero.
    pub fn message(self, sub: u16, data: &[u8], row: u16) -> Message {
        match self {
            Self::Classic => classic_message(sub, data, row.into()),
            Self::Rongyao => rongyao_message(sub, data, row),
        }
    }

    pub fn scene(self, status: u8, data: &[u8], row: u16) -> Scene {
        match self {
            Self::Classic => classic_scene(status, data, row.into()),
            Self::Rongyao => rongyao_scene(status, data, row.into()),
        }
    }
}

fn classic_message(sub: u16, data: &[u8], row: usize) -> Message {
    let size = match sub {
        4 => 4,
        100 => 66,
        101 | 104 => 6,
        102 => 10,
        103 => 6 + usize::from(data[0]),
        105 => 76,
        _ => panic!("the client closes on sub-command {sub}"),
    };
    let it = &mut Fields::new(data, size);
    match sub {
        4 => Message::Autoplay { chair: it.u16(0), on: it.flag(2) },
        100 => {
            let hand = hand(it.bytes(2 + 20 * row, 17), Cards::of);
            Message::Deal { first_bidder: it.u16(0), hand }
        }
        101 => Message::Bid { chair: it.u16(0), next: it.u16(2), bid: it.u8(4), highest: it.u8(5) },
        102 => landlord(it.u16(0), it.u16(4), it.u8(2), it.array(6)),
        103 => {
            let cards = Cards::of_sorted(&counted(it, 0, 6));
            Message::Play { chair: it.u16(4), next: it.u16(2), cards }
        }
        104 => Message::Pass { ends_trick: it.flag(0), chair: it.u16(2), next: it.u16(4) },
        _ => Message::End(Ending {
            details: Details::Classic { tax: it.i32(0) },
            scores: from_fn(|chair| it.i32(4 + 4 * chair)),
            hands: hands_left(it, 16),
        }),
    }
}

fn rongyao_message(sub: u16, data: &[u8], row: u16) -> Message {
    let size = match sub {
        100 => 23,
        101 => 6,
        102 => 8,
        103 => 5 + usize::from(data[0]),
        104 => 5,
        105 => 92,
        106 => 4,
        108 => 3,
        _ => panic!("sub-command {sub} must never be sent"),
    };
    let it = &mut Fields::new(data, size);
    match sub {
        100 => {
            let (first_bidder, hand) = (it.u16(2), hand(it.bytes(6, 17), Cards::of));
            assert!(it.u16(0) < 3 && it.u8(5) < 51, "no such chair or position: {data:?}");
            let face_up = self::hand(it.bytes(4, 1), Cards::of);
            if !face_up.is_empty() && !hand.is_empty() {
                assert_eq!(hand.has(face_up), row == first_bidder, "the face-up card decides");
            }
            Message::Deal { first_bidder, hand }
        }
        101 => Message::Bid { next: it.u16(0), chair: it.u16(2), highest: it.u8(4), bid: it.u8(5) },
        102 => landlord(it.u16(0), it.u16(2), it.u8(4), it.array(5)),
        103 => {
            let cards = Cards::of(&counted(it, 0, 5));
            Message::Play { next: it.u16(1), chair: it.u16(3), cards }
        }
        104 => Message::Pass { ends_trick: it.flag(0), next: it.u16(1), chair: it.u16(3) },
        105 => {
            let (cell, spring, counter_spring) = (it.i32(0), it.flag(28), it.flag(29));
            let (bombs, bid) = (it.array(31), it.u8(34));
            assert_eq!(it.u8(30), bombs.iter().sum::<u8>(), "the bombs do not add up");
            let details = Details::Rongyao { cell, spring, counter_spring, bombs, bid };
            Message::End(Ending { details, scores: it.i64s(4), hands: hands_left(it, 35) })
        }
        106 => Message::CellScore(it.i32(0)),
        _ => Message::Autoplay { chair: it.u16(0), on: it.flag(2) },
    }
}

fn classic_scene(status: u8, data: &[u8], row: usize) -> Scene {
    let it = &mut Fields::new(data, by_status(status, [56, 128, 152]));
    let (public, hand) = match status {
        0 => Default::default(),
        100 => {
            let (highest_bid, bids, autoplay) = (it.u8(0), it.array(10), flags(it, 73));
            let public = Public { highest_bid, bids, autoplay, ..Public::bidding(it.u16(8)) };
            (public, hand(it.bytes(13 + 20 * row, 17), Cards::of_sorted))
        }
        _ => {
            let (multiplier, turn) = (it.u16(2), it.u16(12));
            assert!(multiplier.is_power_of_two(), "the bomb multiplier is {multiplier}");
            let public = Public {
                phase: Phase::Playing,
                landlord: Some(it.u16(0)),
                doublings: multiplier.ilog2() as u8,
                highest_bid: it.u8(8),
                turn: Some(turn),
                kitty: Cards::of(&it.bytes(14, 3)),
                counts: it.array(77),
                trick: trick(it.u16(10), turn, Cards::of_sorted(&counted(it, 80, 81))),
                autoplay: flags(it, 101),
                bids: [0; 3],
            };
            (public, hand(it.bytes(17 + 20 * row, public.counts[row].into()), Cards::of_sorted))
        }
    };
    let (cell, history) =
        (it.i32(by_status(status, [0, 4, 4])), history(it, by_status(status, [8, 80, 104])));
    Scene { public, hand, cell, history, seconds: [30; 4] }
}

fn rongyao_scene(status: u8, data: &[u8], row: usize) -> Scene {
    let it = &mut Fields::new(data, by_status(status, [56, 82, 114]));
    let (public, hand) = match status {
        0 => Default::default(),
        100 => {
            let (highest_bid, bids, autoplay) = (it.u8(10), it.array(11), flags(it, 31));
            let public = Public { highest_bid, bids, autoplay, ..Public::bidding(it.u16(8)) };
            (public, hand(it.bytes(14, 17), Cards::of))
        }
        _ => {
            let turn = it.u16(11);
            let public = Public {
                phase: Phase::Playing,
                doublings: it.u8(8),
                landlord: Some(it.u16(9)),
                turn: Some(turn),
                highest_bid: it.u8(13),
                trick: trick(it.u16(14), turn, Cards::of(&counted(it, 16, 17))),
                kitty: Cards::of(&it.bytes(37, 3)),
                counts: it.array(60),
                autoplay: flags(it, 111),
                bids: [0; 3],
            };
            (public, hand(it.bytes(40, public.counts[row].into()), Cards::of))
        }
    };
    let (cell, seconds) =
        (it.i32(by_status(status, [0, 4, 4])), it.array(by_status(status, [4, 0, 0])));
    assert_eq!(seconds, [20, 20, 30, 30], "not the stock clocks");
    Scene { public, hand, cell, history: history(it, by_status(status, [8, 34, 63])), seconds }
}

fn by_status(status: u8, [free, bidding, playing]: [usize; 3]) -> usize {
    match status {
        0 => free,
        100 => bidding,
        101 => playing,
        _ => panic!("no scene has status {status}"),
    }
}

/// A hand is all face up or all face down.
fn hand(bytes: Vec<u8>, read: fn(&[u8]) -> Cards) -> Cards {
    if bytes.iter().all(|&byte| byte == 0) { Cards::default() } else { read(&bytes) }
}

fn counted(it: &mut Fields, count_at: usize, at: usize) -> Vec<u8> {
    let count = it.u8(count_at);
    it.bytes(at, count.into())
}

fn flags(it: &mut Fields, at: usize) -> [bool; 3] {
    from_fn(|chair| it.flag(at + chair))
}

fn history(it: &mut Fields, at: usize) -> History {
    History { last: it.i64s(at), totals: it.i64s(at + 24) }
}

fn landlord(chair: u16, to_play: u16, bid: u8, kitty: [u8; 3]) -> Message {
    assert_eq!(chair, to_play, "the landlord leads");
    Message::Landlord { chair, bid, kitty: Cards::of(&kitty) }
}

fn trick(last_player: u16, turn: u16, cards: Cards) -> Option<(u16, Cards)> {
    assert!(!cards.is_empty() || [turn, NOBODY].contains(&last_player), "a lead out of turn");
    Some((last_player, cards)).filter(|_| !cards.is_empty())
}

/// Three counts, then those cards with no gaps.
fn hands_left(it: &mut Fields, counts_at: usize) -> [Cards; 3] {
    let mut at = counts_at + 3;
    from_fn(|chair| {
        let bytes = counted(it, counts_at + chair, at);
        at += bytes.len();
        Cards::of(&bytes)
    })
}
