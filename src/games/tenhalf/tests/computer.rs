use super::super::{Action, Tenhalf, View};
use super::{BANKERLESS, LOWEST, Table, action, after, scores};
use crate::Status;
use crate::game::{Level, View as _};
use crate::games::stacked::{GOLD, SCORE, assert_bad_rules, due, follow, settled};

const PEEKING: &str = r#"{"mode": "bankerless", "computer_sees_next_card": true}"#;

#[test]
fn against_a_lone_player_the_computer_banks_and_draws_until_ahead() {
    assert_eq!(scores("{}", "82 349", "10 stand"), [-10]);
    assert_eq!(scores("{}", "88 9", "10 stand"), [-10]);
    assert_eq!(scores("{}", "TT K", "10 hit"), [20]);
    assert_eq!(scores("{}", "87", "10 L0"), [-50]);
    let table = after("{}", 1, "87 9", "10 stand");
    assert_eq!((settled(&table), table.house()), ([10], -10));
    assert!(table.log().iter().any(|line| line.ends_with("the house's share is -10")));
}

#[test]
fn the_computer_sees_the_next_card_only_by_the_preset() {
    assert_eq!(scores(BANKERLESS, "T9 AK9", "stand"), [1]);
    assert_eq!(scores(PEEKING, "T9 AK9", "stand"), [-1]);
    assert_eq!(scores(PEEKING, "23 T", "stand"), [-1]);
    // Once the player is over, it also takes a card that reaches the player's total.
    let drawn = |deck| after(PEEKING, 1, deck, "hit").view(0).hands[1].cards.len();
    assert_eq!([drawn("99 34"), drawn("99 32")], [2, 1]);
}

#[test]
fn the_preset_is_announced_and_refused_for_gold() {
    for (rules, is_told) in [("{}", false), (PEEKING, true)] {
        let mut table = after(rules, 1, "", "");
        for user in [table.player(0), table.watch(0, false)] {
            assert_eq!(
                table.client(user).scene().round.unwrap().variant.computer_sees_next_card,
                is_told
            );
        }
    }
    assert_bad_rules::<Tenhalf>(PEEKING, GOLD, "gold room");
}

#[test]
fn the_houses_loss_limit_stops_only_rounds_against_the_computer() {
    let mut table = after(r#"{"house_loss_limit": 20}"#, 1, "TT K", "10 hit");
    assert_eq!(table.start().unwrap_err().status(), Status::Limit);
    table.sit(1, 0);
    table.start().unwrap();
    follow(&mut table, "1 stand stand", action);
    assert_eq!((settled::<2>(&table).map(i64::abs), table.house()), ([1, 1], 0));
}

/// What chair 0 wins over the same seeded rounds, while any others play as `easy`.
fn winnings(rules: &str, players: usize, choose: impl Fn(&View) -> Action) -> i64 {
    let mut table = Table::open(rules, SCORE).unwrap();
    (0..players).for_each(|chair| _ = table.sit(chair, 0));
    let round = |_| {
        table.start().unwrap();
        while table.is_playing() {
            let chair = due(&table);
            let view = table.view(chair);
            let chosen = if chair == 0 { choose(&view) } else { view.bot(Level::Easy).finish() };
            table.play(chair, chosen).unwrap();
        }
        table.scores()[0]
    };
    (0..300).map(round).sum()
}

#[test]
fn the_bot_beats_the_timeout_move() {
    for (rules, players) in [("{}", 1), ("{}", 3), (BANKERLESS, 1), (BANKERLESS, 3), (LOWEST, 3)] {
        let idle = winnings(rules, players, View::timeout_move);
        let bot = winnings(rules, players, |view| view.bot(Level::Normal).finish());
        assert!(bot > idle, "{rules}, {players} players: {bot} against {idle}");
    }
}
