use super::super::{Action, Blackjack, Preset};
use super::{Table, action, after, score};
use crate::cards::Card;
use crate::games::stacked::{
    GOLD, SCORE, assert_bad_rules, assert_refused, cards, follow, started,
};
use crate::round::Ruleset;
use crate::suite::Received;

const OLD_HOUSE: &str = r#"{"preset": "old_house"}"#;
const PASSWORD: &str = "open-sesame";

fn with_password(wire: &str) -> String {
    format!(r#"{{"preset": "old_house", "peek_password": "{PASSWORD}", "wire": "{wire}"}}"#)
}

fn attempt(text: &str) -> Action {
    Action::TryPassword { password: text.bytes().collect() }
}

/// The next card, as the client of `chair` knows it.
fn next_card(table: &Table, chair: usize) -> Card {
    table.client(table.player(chair)).scene().round.unwrap().next_card
}

#[test]
fn the_old_house_dealer_never_busts_and_wins_ties() {
    assert_eq!(score(OLD_HOUSE, "T3 T2 K", "100 stand"), 100);
    assert_eq!(score(OLD_HOUSE, "TT T9 2K", "100 stand"), -100);
    assert_eq!(score(OLD_HOUSE, "T9 T9 K", "100 stand"), -100);
    assert_eq!(score(OLD_HOUSE, "AK T9 K", "100"), 100);
    assert_eq!(score(OLD_HOUSE, "A5 T2 9", "100 hit"), -100);
    for word in ["double", "split", "surrender", "insure"] {
        assert!(after(OLD_HOUSE, 1, "55 A7", "100").play(0, action(word)).is_err(), "{word}");
    }
}

#[test]
fn the_preset_is_off_by_default_and_announced_before_any_bet() {
    for (rules, told) in [
        ("{}", (Preset::Casino, false)),
        (OLD_HOUSE, (Preset::OldHouse, false)),
        (&with_password("json"), (Preset::OldHouse, true)),
    ] {
        let mut table: Table = started(rules, SCORE, &[0, 0], "");
        for user in [table.player(0), table.player(1), table.watch(0, false)] {
            let variant = table.client(user).scene().round.unwrap().variant;
            assert_eq!((variant.preset, variant.password_shows_next_card), told);
        }
    }
}

#[test]
fn the_preset_is_refused_for_gold_and_beside_casino_keys() {
    assert_bad_rules::<Blackjack>(OLD_HOUSE, GOLD, "gold room");
    assert_bad_rules::<Blackjack>(&with_password("native"), GOLD, "gold room");
    assert_bad_rules::<Blackjack>(r#"{"peek_password": "x"}"#, SCORE, "old_house");
    assert_bad_rules::<Blackjack>(
        r#"{"preset": "old_house", "surrender": true}"#,
        SCORE,
        "surrender",
    );
}

#[test]
fn the_password_shows_the_next_card_to_its_giver_on_their_turn() {
    let (deck, mut table) =
        (cards("23 T6 T8 45"), after(&with_password("native"), 2, "23 T6 T8 45", "9 9"));
    let spectator = table.watch(0, false);
    assert_refused(&mut table, 1, attempt(PASSWORD), "no hand to play");
    table.play(0, attempt(PASSWORD)).unwrap();
    assert_eq!([0, 1].map(|chair| next_card(&table, chair)), [deck[6], Card::HIDDEN]);
    assert_eq!(table.client(spectator).scene().round.unwrap().next_card, Card::HIDDEN);
    follow(&mut table, "hit", action);
    assert_eq!(next_card(&table, 0), deck[7]);
    follow(&mut table, "stand", action);
    assert_eq!([0, 1].map(|chair| next_card(&table, chair)), [Card::HIDDEN; 2]);
}

#[test]
fn a_seat_has_three_tries_and_they_win_no_time() {
    for wrong in [["", "open", "open-sesame!"], ["\u{1}", "********", "Open-sesame"]] {
        let mut table = after(&with_password("native"), 1, "T6 T8", "9");
        for text in wrong {
            table.wait(9000);
            table.play(0, attempt(text)).unwrap();
            assert_eq!(next_card(&table, 0), Card::HIDDEN);
        }
        assert_refused(&mut table, 0, attempt(PASSWORD), "no tries left");
        table.wait(4000);
        assert!(!table.is_playing());
    }
    assert_refused(&mut after(OLD_HOUSE, 1, "T6 T8", "9"), 0, attempt(""), "no password");
}

#[track_caller]
fn assert_no_password(bytes: &[u8]) {
    let listed = format!("{:?}", PASSWORD.as_bytes()).replace(['[', ']'], "");
    for form in [PASSWORD, &listed, &listed.replace(' ', "")] {
        assert!(
            !String::from_utf8_lossy(bytes).contains(form),
            "{}",
            String::from_utf8_lossy(bytes)
        );
    }
}

#[test]
fn the_password_is_never_sent_or_logged() {
    for wire in ["native", "json"] {
        let mut table = after(&with_password(wire), 2, "T6 T6 T8 K", "9 9");
        let users = [table.player(0), table.player(1), table.watch(0, true)];
        for chair in [1, 0, 0] {
            let outcome = table.play(chair, attempt(PASSWORD));
            assert_no_password(format!("{outcome:?}").as_bytes());
        }
        table.ask_for_scene(users[0], false);
        follow(&mut table, "stand stand", action);
        assert_no_password(table.log().concat().as_bytes());
        for received in users.iter().flat_map(|&user| table.received(user).to_vec()) {
            match received {
                Received::Message(_, data) | Received::Scene(_, data) => assert_no_password(&data),
                Received::Text(line) => assert_no_password(line.as_bytes()),
            }
        }
    }
}

#[test]
fn json_takes_the_password_as_text_and_no_error_quotes_it() {
    let mut table = after(&with_password("json"), 1, "T6 T8 K", "9");
    let mut send = |value: &str| {
        let request = format!(r#"{{"type": "try_password", "password": {value}}}"#);
        table.send(table.player(0), 9, request.as_bytes())
    };
    for value in [
        r#"["open-sesame"]"#,
        r#"{"open-sesame": 1}"#,
        "open-sesame",
        &format!("{:?}", PASSWORD.repeat(3)),
    ] {
        assert_no_password(send(value).unwrap_err().message().as_bytes());
    }
    send(r#""open-sesame""#).unwrap();
    assert_eq!(next_card(&table, 0).rank(), 13);
}

#[test]
fn rules_that_are_written_out_or_refused_do_not_quote_the_password() {
    let room = Ruleset::<Blackjack>::open(&with_password("native"), SCORE).unwrap();
    assert_eq!(room.settings()["peek_password"], "********");
    assert_no_password(format!("{:?}", room.rules().game).as_bytes());
    let mut copy = after(room.rules_text().get(), 1, "T6 T8", "9");
    copy.play(0, attempt("********")).unwrap();
    assert_eq!(next_card(&copy, 0), Card::HIDDEN);

    for value in
        [r#"["open-sesame"]"#, "open-sesame", "20240229", &format!("{:?}", PASSWORD.repeat(3))]
    {
        let rules = format!(r#"{{"preset": "old_house", "peek_password": {value}}}"#);
        let error = Table::open(&rules, SCORE).err().unwrap();
        assert_no_password(error.message().as_bytes());
        assert!(!error.message().contains("20240229"));
    }
}
