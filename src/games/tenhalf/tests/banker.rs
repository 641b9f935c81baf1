use super::super::Tenhalf;
use super::{Table, action, after, scores};
use crate::cards::Card;
use crate::games::stacked::{GOLD, assert_refused, follow, settled, started};
use crate::round::Ruleset;

const UNDRAWN: &str = r#"{"draw_opener": false}"#;

/// A first card, the draws that make a special hand of it, and its multiple.
const SPECIALS: [(&str, &str, i64); 6] = [
    ("T", "K", 2),
    ("5", "32K", 2),
    ("A", "2KQ3", 3),
    ("K", "QJKA", 3),
    ("A", "234K", 4),
    ("K", "QJKQ", 5),
];

#[test]
fn a_players_special_wins_its_multiple_at_once() {
    for (first, draws, multiple) in SPECIALS {
        let script = format!("10 {}", "hit ".repeat(draws.len()));
        assert_eq!(
            scores("{}", &format!("{first}9 {draws}"), &script),
            [-10 * multiple, 10 * multiple]
        );
    }
}

#[test]
fn the_banker_collects_its_own_multiple_from_plain_hands_alone() {
    for (first, draws, multiple) in SPECIALS {
        // Chair 1 stands, chair 2 busts, and chair 3 makes ten and a half.
        let script = format!("10 10 10 stand hit hit {}", "hit ".repeat(draws.len()));
        let paid = scores("{}", &format!("98T{first} 7J {draws}"), &script);
        assert_eq!(paid, [10 * multiple - 10, -10 * multiple, -10, 20]);
    }
}

#[test]
fn plain_hands_go_by_total_then_by_cards_then_to_the_banker() {
    for (deck, script, won) in [
        ("98", "10 stand stand", 10),
        ("88 K", "10 stand hit stand", -10),
        ("88", "10 stand stand", -10),
        ("58 3", "10 hit stand stand", 10),
        ("85 3", "10 stand hit stand", -10),
        ("28 9", "10 stand hit", 10),
        ("88 3", "10 hit", -10),
        ("A8 2349", "10 hit hit hit hit", -10),
    ] {
        assert_eq!(scores("{}", deck, script), [-won, won], "{deck}");
    }
}

#[test]
fn a_first_card_is_hidden_until_the_banker_draws() {
    let first_cards = |table: &Table, chair| {
        let view = table.client(table.player(chair)).scene().round.unwrap();
        view.hands.iter().map(|hand| hand.cards[0]).map(Card::rank).collect::<Vec<_>>()
    };
    let mut table = after("{}", 3, "789", "1 1 stand");
    assert_eq!(
        [1, 2, 0].map(|chair| first_cards(&table, chair)),
        [[7, 0, 0], [0, 8, 0], [0, 0, 9]]
    );
    follow(&mut table, "stand", action);
    assert_eq!(first_cards(&table, 0), [7, 8, 9]);
}

fn banker(table: &Table) -> usize {
    table.view(1).banker().unwrap().chair.unwrap().index()
}

#[test]
fn the_bank_goes_round_the_occupied_chairs() {
    let mut table = after("{}", 2, "", "");
    table.sit(5, 0);
    let mut bankers = Vec::new();
    for _ in 0..5 {
        bankers.push(banker(&table));
        while table.is_playing() {
            table.expire_timer();
        }
        table.start().unwrap();
    }
    assert_eq!(bankers, [0, 1, 5, 0, 1]);
    table.dismiss().unwrap();
    table.start().unwrap();
    assert_eq!(banker(&table), 5, "a dismissed round does not move the bank");
}

#[test]
fn in_a_gold_room_both_sides_can_pay_the_top_multiple() {
    let mut table: Table = started(UNDRAWN, GOLD, &[79, 24, 1000], "KQ2 JJJJ KKQQ");
    assert_refused(&mut table, 1, action("5"), "from 1 to 4");
    assert_refused(&mut table, 2, action("8"), "from 1 to 7");
    follow(&mut table, &format!("4 7 {}", "hit ".repeat(8)), action);
    assert_eq!(settled(&table), [-55, 20, 35]);
}

#[test]
fn without_a_lot_a_gold_room_gives_the_bank_only_to_a_seat_that_covers_it() {
    assert_eq!(banker(&started(UNDRAWN, GOLD, &[9, 9, 10], "")), 2);
    assert_eq!(banker(&started(UNDRAWN, GOLD, &[10, 9, 10], "")), 0);
    let entry = |rules| Ruleset::<Tenhalf>::open(rules, GOLD).unwrap().min_enter_score();
    assert_eq!(["{}", r#"{"chairs": 1}"#, super::BANKERLESS].map(entry), [35, 5, 7]);
}

#[test]
fn a_penniless_seats_debt_cancels_nobodys_win() {
    // Chair 2's ten beats the banker's five.
    for script in ["1 1 L1 stand stand", "1 1 stand stand stand"] {
        let mut table: Table = started(UNDRAWN, GOLD, &[100, 0, 100], "2T5");
        follow(&mut table, script, action);
        assert_eq!(settled(&table), [-1, 0, 1], "{script}");
    }
}

#[test]
fn a_leaver_pays_the_most_that_the_dealt_cards_could_cost() {
    for (deck, script, paid) in [
        ("987", "L1 10 stand stand", [-9, -1, 10]),
        ("987", "10 L1 10 stand stand", [0, -10, 10]),
        ("987", "10 10 L1 stand stand", [40, -50, 10]),
        ("987", "10 10 stand stand L1 stand", [40, -50, 10]),
        ("987 9", "10 10 hit L1 stand stand", [0, -10, 10]),
        ("T87 K", "10 10 hit L1 stand stand", [-10, 0, 10]),
        ("987", "10 10 L1 L2", [100, -50, -50]),
        // The banker.
        ("987", "10 L0", [-11, 10, 1]),
        ("987", "10 10 L0", [-100, 50, 50]),
        ("987", "10 10 stand L0", [-60, 10, 50]),
        ("239", "10 10 stand stand L0", [-20, 10, 10]),
        ("T97 K9", "10 10 hit L0", [-70, 20, 50]),
        ("987 9", "10 10 hit L0", [-40, -10, 50]),
    ] {
        assert_eq!(scores("{}", deck, script), paid, "{script}");
    }
}
