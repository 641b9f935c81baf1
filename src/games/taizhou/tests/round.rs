use super::cards;
use crate::cards::Card;
use crate::codec::User;
use crate::game::{RoomKind, Terms, View as _};
use crate::games::taizhou::{Action, Event, HandKind, Phase, Taizhou, Verdict};
use crate::suite::{Received, Rehearsal};
use crate::{Chair, ChairSet, Status};

type Table = Rehearsal<Taizhou>;

const ANTE: i64 = 10;
const STAKE: i64 = 70;
/// Each chair's front and back. Against chair 0, chair 1 wins, chair 2 pushes,
/// and chair 3 loses by two ties.
const HANDS: [&str; 4] = ["0A 1A 16 36", "02 22 0C 2C", "04 06 31 33", "2A 3A 14 34"];

fn seated(rules: &str, kind: RoomKind, balances: &[i64]) -> Table {
    let mut rules: serde_json::Value = serde_json::from_str(rules).unwrap();
    // The scripts have chair 0 bank first.
    rules["draw_opener"] = false.into();
    let mut table = Table::open(&rules.to_string(), Terms::new(kind, ANTE)).unwrap();
    for (chair, &balance) in balances.iter().enumerate() {
        table.sit(chair, balance);
    }
    table
}

fn deal(mut table: Table) -> Table {
    table.start_with(0, vec![cards::<16>(&HANDS.join(" ")).to_vec()]).unwrap();
    table
}

fn split(hex: &str) -> Action {
    let [a, b, c, d] = cards(hex);
    Action::Split { front: [a, b], back: [c, d] }
}

/// Plays moves such as `1s 2f 0b 3c 1x`: a chair, then split, fold, bet, call or exit.
fn run(table: &mut Table, script: &str) {
    for word in script.split_whitespace() {
        let chair: usize = word[..1].parse().unwrap();
        let action = match &word[1..] {
            "s" => split(HANDS[chair]),
            "f" => Action::Fold,
            "b" => Action::Stake { stake: STAKE },
            "c" => Action::Call,
            "x" => {
                table.leave(chair);
                continue;
            }
            other => panic!("{other} is no move"),
        };
        table.play(chair, action).unwrap_or_else(|cause| panic!("{word} of {script}: {cause}"));
    }
}

fn after(script: &str) -> Table {
    let mut table = deal(seated("{}", RoomKind::Gold, &[1000; 4]));
    run(&mut table, script);
    table
}

fn last_message(table: &Table, user: User, wanted: u16) -> Vec<u8> {
    let found = table.received(user).iter().rev().find_map(|received| match received {
        Received::Message(sub, data) if *sub == wanted => Some(data.clone()),
        _ => None,
    });
    found.expect("no such message was sent")
}

#[test]
fn the_start_message_is_28_bytes_with_only_the_receivers_row() {
    let mut table = seated("{}", RoomKind::Gold, &[5000, 1003, 2000]);
    let spectator = table.watch(1, false);
    let table = deal(table);
    let mut expected = [[0xEB, 0x03, 0, 0], [100, 0, 0, 0], [10, 0, 0, 0]].concat();
    expected.resize(28, 0);
    assert_eq!(last_message(&table, spectator, 100), expected);
    expected[16..20].copy_from_slice(&[0x02, 0x22, 0x0C, 0x2C]);
    assert_eq!(last_message(&table, table.player(1), 100), expected);
}

#[test]
fn a_gold_rooms_stake_has_a_ceiling_in_antes() {
    for (rules, kind, balance, most) in [
        ("{}", RoomKind::Gold, 1_000_000, 10 * ANTE),
        ("{}", RoomKind::Gold, 200, 50),
        ("{}", RoomKind::Score, 1_000_000, 250_000),
        (r#"{"max_stake_antes": 1}"#, RoomKind::Gold, 1_000_000, ANTE),
    ] {
        let view = deal(seated(rules, kind, &[balance; 2])).view(0);
        assert_eq!(view.max_stake, most, "{rules} {kind:?} {balance}");
    }
}

#[test]
fn limits_are_capped_in_the_start_message_and_whole_in_the_view() {
    let mut table = deal(seated(r#"{"max_stake_antes": 0}"#, RoomKind::Gold, &[1 << 40; 2]));
    let start = last_message(&table, table.player(0), 100);
    assert_eq!(start[..8], [i32::MAX.to_le_bytes(); 2].concat());
    assert_eq!([table.view(0).table_limit, table.view(0).max_stake], [1 << 40, 1 << 38]);
    run(&mut table, "0s 1s");
    table.play(0, Action::Stake { stake: 1 << 38 }).unwrap();
    run(&mut table, "1c");
    assert_eq!(table.scores(), [-1 << 38, 1 << 38, 0, 0]);
}

#[test]
fn poor_tables_play_for_the_ante() {
    for (poorest, table_limit) in [(39, 39), (0, ANTE), (-500, ANTE)] {
        let mut table = deal(seated("{}", RoomKind::Score, &[poorest, 1000]));
        assert_eq!([table.view(1).table_limit, table.view(1).max_stake], [table_limit, ANTE]);
        run(&mut table, "0s 1s");
        table.play(0, Action::Stake { stake: ANTE }).unwrap();
        run(&mut table, "1c");
        assert_eq!(table.scores(), [-ANTE, ANTE, 0, 0]);
    }
}

#[test]
fn the_showdown_names_each_hand_and_verdict() {
    let table = after("0s 1s 2s 3s 0b 3c 2c 1c");
    let told = table.view(2).shown.into_iter().map(|shown| {
        (shown.chair.index(), shown.split.front.kind, shown.split.back.kind, shown.verdict)
    });
    assert_eq!(
        told.collect::<Vec<_>>(),
        [
            (0, HandKind::Zero, HandKind::Pair, Verdict::Banker),
            (1, HandKind::Pair, HandKind::Pair, Verdict::Win),
            (2, HandKind::Zero, HandKind::Supreme, Verdict::Push),
            (3, HandKind::Zero, HandKind::Pair, Verdict::Lose),
        ]
    );
}

#[test]
fn the_rooms_ranking_decides_the_showdown() {
    // With red 10s and 6s long, the banker's 6s drop below chair 3's 4s.
    for (rules, score) in [("{}", -STAKE), (r#"{"long_colour": "red"}"#, 0)] {
        let mut table = deal(seated(rules, RoomKind::Gold, &[1000; 4]));
        run(&mut table, "1f 2f 0s 3s 0b 3c");
        assert_eq!(table.scores()[3], score);
    }
}

#[test]
fn rounds_pay_as_the_rules_say() {
    for (script, scores, shown) in [
        ("0s 1s 2s 3s 0b 1c 2c 3c", [0, 70, 0, -70], 0b1111),
        // Folds.
        ("2f 0s 1s 3s 0b 1c 3f", [-50, 70, -10, -10], 0b0011),
        ("1f 2f 3f", [30, -10, -10, -10], 0),
        ("0s 1s 2s 3s 0b 1f 2f 3f", [30, -10, -10, -10], 0),
        ("1s 3f 0f", [-10, 10, 10, -10], 0),
        // A player leaves: in each phase, after a fold, after a call, and last.
        ("0s 2s 3s 1x 0b 2c 3c", [80, -10, 0, -70], 0b1101),
        ("1s 1x 0s 2s 3s 0b 2c 3c", [80, -10, 0, -70], 0b1101),
        ("0s 1s 2s 3s 1x 0b 2c 3c", [80, -10, 0, -70], 0b1101),
        ("0s 1s 2s 3s 0b 2c 3c 1x", [80, -10, 0, -70], 0b1101),
        ("1f 1x 0s 2s 3s 0b 2c 3c", [80, -10, 0, -70], 0b1101),
        ("0s 1s 2s 3s 0b 1c 1x 2c 3c", [140, -70, 0, -70], 0b1101),
        ("0s 1s 2f 3f 1x", [30, -10, -10, -10], 0),
        ("0s 1s 2s 3s 0b 1c 1x 2x 3f", [90, -70, -10, -10], 0),
        // The banker leaves.
        ("0x", [-30, 10, 10, 10], 0),
        ("1s 3f 0x", [-10, 10, 10, -10], 0),
        ("0s 1s 2s 3s 0x", [-30, 10, 10, 10], 0),
        ("0s 1s 2s 3s 0b 3c 1f 0x", [-130, -10, 70, 70], 0),
        ("3x 0x", [-10, 10, 10, -10], 0),
    ] {
        let table = after(script);
        assert!(!table.is_playing(), "{script}");
        assert_eq!((table.scores(), table.house()), (scores.to_vec(), 0), "{script}");
        let chairs: ChairSet = table.view(0).shown.iter().map(|shown| shown.chair).collect();
        assert_eq!(chairs.bits(), shown, "{script}");
    }
}

#[test]
fn a_penniless_seats_debt_cancels_nobodys_win() {
    for (balances, script, scores) in [
        ([1000, 1000, 1000, 0], "2f 3x 0s 1s", [0, 10, -10, 0]),
        ([1000, 1000, 0, 0], "2f 3f 0s 1s", [-10, 10, 0, 0]),
        // A poor banker passes on no more than its share of what it has.
        ([6, 1000, 1000, 1000], "2f 3f 0s 1s", [2, 2, -2, -2]),
    ] {
        let mut table = deal(seated("{}", RoomKind::Gold, &balances));
        run(&mut table, script);
        table.play(0, Action::Stake { stake: ANTE }).unwrap();
        run(&mut table, "1c");
        assert_eq!(table.scores(), scores, "{balances:?}");
    }
}

#[test]
fn a_banker_who_leaves_a_gold_room_wins_nothing() {
    assert_eq!(after("2f 3f 0x").scores(), [0, 10, -5, -5]);
}

#[test]
fn a_leaver_pays_at_once() {
    let table = after("0s 1s 2s 3s 0b 1c 1x");
    assert!(table.is_playing());
    assert_eq!(table.scores(), [0, -STAKE, 0, 0]);
}

#[test]
fn a_split_is_sorted_by_the_server_and_told_to_its_seat_alone() {
    let mut table = after("");
    table.play(1, split("2C 0C 22 02")).unwrap();
    let own = table.view(1).split.unwrap();
    assert_eq!([own.front.cards, own.back.cards], [cards("02 22"), cards("0C 2C")]);
    for chair in 0..4 {
        let received = table.received(table.player(chair));
        let is_told = received.iter().any(|it| matches!(it, Received::Message(101, _)));
        assert_eq!(is_told, chair == 1);
    }
}

#[test]
fn each_phase_has_a_whole_turn_and_a_timeout_risks_only_the_ante() {
    let mut table = after("1s 2s 3s");
    table.wait(29_000);
    run(&mut table, "0s");
    table.wait(29_000);
    assert_eq!(table.view(0).phase, Phase::Staking);
    run(&mut table, "0b");
    table.wait(29_000);
    assert!(table.is_playing());
    table.wait(5_000);
    assert_eq!(table.scores(), [30, -10, -10, -10]);

    let mut table = after("");
    table.wait(100_000);
    assert_eq!((table.view(0).stake, table.scores()), (ANTE, vec![0, 10, 0, -10]));
}

fn bankers(table: &mut Table, rounds: usize) -> Vec<usize> {
    let play_round = |_| {
        table.start().unwrap();
        let banker = table.game().public.banker.index();
        table.play(banker, Action::Fold).unwrap();
        banker
    };
    (0..rounds).map(play_round).collect()
}

#[test]
fn the_bank_passes_over_empty_chairs() {
    let mut table = seated("{}", RoomKind::Score, &[]);
    table.sit(1, 0);
    table.sit(3, 0);
    assert_eq!(bankers(&mut table, 3), [1, 3, 1]);
    table.leave(1);
    table.sit(0, 0);
    table.sit(2, 0);
    assert_eq!(bankers(&mut table, 4), [2, 3, 0, 2]);
}

#[test]
fn the_bank_can_stay_with_the_lowest_chair() {
    let mut table = seated(r#"{"bank": "lowest_chair", "chairs": 3}"#, RoomKind::Score, &[0; 3]);
    assert_eq!(bankers(&mut table, 2), [0, 0]);
    table.leave(0);
    assert_eq!(bankers(&mut table, 2), [1, 1]);
    assert_eq!(table.scores().len(), 3);
}

#[test]
fn bad_moves_are_refused_with_their_cause_and_change_nothing() {
    const STAKING: &str = "0s 1s 2s 3s";
    const CALLING: &str = "0s 1s 2s 3s 0b 1c";
    let stake = |stake| Action::Stake { stake };
    let unseen = Action::Split { front: [Card::HIDDEN; 2], back: cards("0C 2C") };
    for (script, chair, action, cause) in [
        ("", 1, split("02 22 0C 31"), "this seat does not hold ♠A"),
        ("", 1, unseen, "this seat does not hold byte 0x00"),
        ("", 1, split("02 22 0C 02"), "♦2 is named twice"),
        ("1s", 1, split(HANDS[1]), "this seat has already split"),
        ("1f", 1, split(HANDS[1]), "this seat has folded"),
        ("1s", 1, Action::Fold, "a seat that has split may fold only once the stake is named"),
        ("0s", 0, Action::Fold, "the banker cannot fold after splitting"),
        ("0s", 0, stake(STAKE), "not every seat has split yet"),
        ("", 1, Action::Call, "the stake has not been named yet"),
        (STAKING, 1, Action::Call, "the stake has not been named yet"),
        (STAKING, 1, stake(STAKE), "only the banker names the stake"),
        (STAKING, 0, stake(9), "the stake must be from 10 to 100, not 9"),
        (STAKING, 0, stake(101), "the stake must be from 10 to 100, not 101"),
        (STAKING, 0, stake(-70), "the stake must be from 10 to 100, not -70"),
        (CALLING, 0, stake(STAKE), "the stake has already been named"),
        (CALLING, 0, Action::Call, "the banker does not call"),
        (CALLING, 0, Action::Fold, "the banker cannot fold after splitting"),
        (CALLING, 1, Action::Call, "this seat has already called"),
        (CALLING, 1, Action::Fold, "this seat has already called"),
    ] {
        let mut table = after(script);
        let before = table.view(chair);
        let refusal = table.play(chair, action).unwrap_err();
        assert_eq!((refusal.status(), refusal.message()), (Status::Refused, cause));
        assert_eq!(table.view(chair), before, "{cause}");
    }
}

#[test]
fn a_view_refuses_events_that_cannot_follow() {
    let before = after("1s").view(2);
    for event in [
        Event::SplitMade { chair: Chair::new(1) },
        Event::Folded { chair: Chair::new(9) },
        Event::Left { chair: Chair::new(4) },
        Event::OwnSplit { split: after("1s").view(1).split.unwrap() },
        Event::StakeAsked,
        Event::StakeNamed { stake: STAKE },
        Event::Called { chair: Chair::new(1) },
        Event::Walkover { winners: ChairSet::EMPTY },
    ] {
        let mut view = before;
        assert_eq!(view.apply(&event).unwrap_err().status(), Status::Malformed, "{event:?}");
        assert_eq!(view, before);
    }
}

#[test]
fn autoplay_risks_only_the_ante_where_a_bot_would_raise() {
    use crate::game::Level;
    let stake_named = |by_bot: bool| {
        let mut table = seated("{}", RoomKind::Gold, &[]);
        let banker =
            if by_bot { table.sit_bot(0, 4000, Level::Normal) } else { table.sit(0, 4000) };
        table.sit_bot(1, 4000, Level::Normal);
        table.start_with(0, vec![cards::<4>("31 33 0C 2C").into()]).unwrap();
        if !by_bot {
            table.request(banker, &crate::game::wire::Request::Autoplay(true)).unwrap();
        }
        table.wait(10_000);
        assert!(!table.is_playing());
        table.view(0).stake
    };
    assert!(stake_named(true) > 10);
    assert_eq!(stake_named(false), 10);
}
