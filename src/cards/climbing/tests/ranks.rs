use crate::cards::climbing::{Ranks, sort_cards};
use crate::cards::{Card, DECK_54};

fn ranks(text: &str) -> Ranks {
    text.parse().unwrap()
}

#[test]
fn text_is_read_in_any_order_and_written_in_one() {
    assert_eq!(ranks("R2T3BA3").to_string(), "33TA2BR");
    let deck = Ranks::from_cards(&DECK_54);
    assert_eq!((ranks(&deck.to_string()), deck.len()), (deck, 54));
}

#[test]
fn bad_text_is_refused_with_its_cause() {
    let endless = "3".repeat(1 << 20);
    for (text, cause) in [
        ("34x", "'x' is not"),
        ("10", "'1' is not"),
        ("3 4", "' ' is not"),
        ("王", "'王' is not"),
        ("BB", "only 1 of 'B'"),
        (&endless, "only 4 of '3'"),
    ] {
        let error = text.parse::<Ranks>().unwrap_err();
        assert!(error.message().contains(cause), "{error}");
    }
}

#[test]
fn ranks_add_subtract_and_contain_by_count() {
    assert_eq!(ranks("334") + ranks("3R") - ranks("34"), ranks("33R"));
    assert!(ranks("334R").contains(ranks("33R")) && ranks("").contains(ranks("")));
    assert!(!ranks("344").contains(ranks("33")) && !ranks("2222B").contains(ranks("R")));
    assert_eq!(ranks("3R22").strongest_first().collect::<Vec<_>>(), [(14, 1), (12, 2), (0, 1)]);
}

#[test]
fn picking_takes_what_is_there_and_sorts_it() {
    let hand = Card::parse_hex("03 13 23 01 4F").unwrap();
    assert_eq!(Card::to_hex(&ranks("33AAK").pick_from(&hand)), "01 13 03");
    assert_eq!(Ranks::from_cards(&DECK_54).pick_from(&DECK_54).len(), 20);
}

#[test]
fn cards_sort_strongest_first_and_any_byte_is_kept() {
    let mut cards = Card::parse_hex("03 0D 4E 31 02 33 4F 01").unwrap();
    sort_cards(&mut cards);
    assert_eq!(Card::to_hex(&cards), "4F 4E 02 31 01 0D 33 03");

    let mut bytes: Vec<Card> = (0..=255).map(Card).collect();
    sort_cards(&mut bytes);
    bytes.sort();
    assert!(bytes.into_iter().eq((0..=255).map(Card)));
}
