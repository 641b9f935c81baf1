//! Settlement as the frame hears it. The frame itself checks every sum and sequence number.

use crate::common::*;
use crate::relay;
use serde_json::json;
use tablesink::ffi::*;

const GOLD: TsRoomOptions = TsRoomOptions { kind: TS_ROOM_GOLD, cell_score: 100, ..OPTIONS };

/// Each seat's score and revenue after a round in which all pay chair 0.
fn settled(options: TsRoomOptions, balances: &[i64]) -> Vec<(i64, i64)> {
    let table = Table::seated(&relay::room(json!({}), &options), balances);
    table.start().ok();
    table.finish();
    table.frame().settlements[0].scores.iter().map(|it| (it.score, it.revenue)).collect()
}

#[test]
fn revenue_by_rate_is_taken_from_wins_that_are_large_enough() {
    let taxed = TsRoomOptions { revenue_per_mille: 55, revenue_min_win: 101, ..GOLD };
    assert_eq!(settled(taxed, &[500; 3]), [(189, 11), (-100, 0), (-100, 0)]);
    assert_eq!(settled(taxed, &[500; 2]), [(100, 0), (-100, 0)]);
}

#[test]
fn revenue_by_callback_replaces_the_rate_and_stays_within_the_win() {
    let options = TsRoomOptions { revenue_per_mille: 500, ..GOLD };
    let room = relay::room(json!({"two_winners": true}), &options);
    for (answer, kept) in [(7, 93), (0, 100), (i64::MIN, 100), (i64::MAX, 0)] {
        let table = Table::seated_with(&room, &[500; 3], |_| {});
        table.frame().revenue = answer;
        table.start().ok();
        table.finish();
        assert_eq!(table.last_scores(), [kept, kept, -200]);
    }
}

#[test]
fn gold_caps_a_loss_and_a_win_and_a_score_room_does_not() {
    assert_eq!(settled(GOLD, &[500, 30, -4, 500]), [(130, 0), (-30, 0), (0, 0), (-100, 0)]);
    assert_eq!(settled(GOLD, &[50, 500, 500]), [(50, 0), (-25, 0), (-25, 0)]);
    assert_eq!(settled(OPTIONS, &[0, 3]), [(10, 0), (-10, 0)]);
}

#[test]
fn a_32_bit_frame_never_overflows() {
    let top = i64::from(i32::MAX);
    let narrow = TsRoomOptions { cell_score: top, score_limit: top, ..OPTIONS };
    assert_eq!(settled(narrow, &[top - 10, 0, 0]), [(10, 0), (-5, 0), (-5, 0)]);
    assert_eq!(settled(narrow, &[0, 7 - top]), [(7, 0), (-7, 0)]);
    assert_eq!(settled(narrow, &[-top, top, top]), [(top - 1, 0), (-top / 2, 0), (-top / 2, 0)]);
    assert_eq!(settled(OPTIONS, &[i64::MAX, i64::MIN]), [(0, 0), (0, 0)]);
}

#[test]
fn the_house_holds_a_forfeit_until_the_final_settlement() {
    let table = Table::seated(&relay::room(json!({}), &GOLD), &[500, 500, 40, 500]);
    table.start().ok();
    table.wait(2500);
    table.leave(regular(2));
    table.leave(regular(3));
    table.finish();
    table.start().ok();
    table.leave(regular(1));
    table.dismiss().ok();

    let frame = table.frame();
    let brief = |whole: &Settled| {
        let lines = whole.scores.iter().map(|it| (it.user_id, it.kind, it.score)).collect();
        (whole.sequence, whole.flags, whole.house, lines)
    };
    let last = TS_SETTLEMENT_FINAL;
    let expected = [
        (0, 0, 40, vec![(102, TS_SCORE_FLEE, -40)]),
        (1, 0, 100, vec![(103, TS_SCORE_FLEE, -100)]),
        (2, last, -140, vec![(100, TS_SCORE_WIN, 240), (101, TS_SCORE_LOSE, -100)]),
        (0, 0, 100, vec![(101, TS_SCORE_FLEE, -100)]),
        (1, last, 0, vec![(100, TS_SCORE_VOID, 0)]),
    ];
    assert_eq!(frame.settlements.iter().map(brief).collect::<Vec<_>>(), expected);
    assert_eq!((frame.settlements[0].scores[0].play_seconds, frame.concluded), (2, 2));
}

#[test]
fn a_start_that_fails_still_concludes() {
    let cases = [
        ((|it| it.seats[1].state = TS_SEAT_WAITING) as fn(&mut Frame), TS_ERR_STATE, "2 players"),
        (|it| it.seats[1].state = 9, TS_ERR_ARGUMENT, "chair 1 has the unknown state 9"),
        (|it| it.seats[1].bot_level = 4, TS_ERR_ARGUMENT, "4 is no bot level"),
        (|it| it.seats[1].user_id = 100, TS_ERR_ARGUMENT, "user 100 has two chairs"),
        (|it| it.cell_score = -1, TS_ERR_ARGUMENT, "\"cell_score\" is -1"),
    ];
    for (spoil, status, cause) in cases {
        let table = Table::seated(&relay::room(json!({}), &OPTIONS), &[500; 2]);
        let seats = table.frame().seats;
        spoil(&mut table.frame());
        table.start().is(status, cause);
        let mut frame = table.frame();
        assert!(frame.logs(TS_LOG_ERROR)[0].contains(cause));
        assert_eq!((frame.concluded, frame.settlements.len()), (1, 0));
        (frame.seats, frame.cell_score) = (seats, 0);
        drop(frame);
        table.start().ok();
        table.finish();
        assert_eq!(table.last_scores(), [10, -10]);
    }
}
