use super::{cards, rules};
use crate::cards::{Card, DECK_54};
use crate::games::taizhou::{Colour, DECK, Hand, Ranking, Split, Tile, Verdict};
use std::collections::BTreeSet;

const CLASSIC: &str = r#"{"ranking": "classic"}"#;

fn hand(json: &str, hex: &str) -> Hand {
    rules(json).hand_ranking().hand(cards(hex)).unwrap()
}

fn all_hands(json: &str) -> Vec<Hand> {
    let ranking = rules(json).hand_ranking();
    let pairs = (0..32).flat_map(|one| (0..one).map(move |other| [DECK[one], DECK[other]]));
    pairs.map(|cards| ranking.hand(cards).unwrap()).collect()
}

/// Checks a chain of hands such as `31 33 > 1A 3A = 16 36`.
#[track_caller]
fn assert_order(json: &str, chain: &str) {
    let mut above = None;
    for equals in chain.split('>') {
        let strengths: BTreeSet<_> =
            equals.split('=').map(|hex| hand(json, hex).strength).collect();
        assert_eq!(strengths.len(), 1, "{equals} differ");
        let strength = strengths.first().copied();
        assert!(above.is_none() || strength < above, "{equals} is too strong");
        above = strength;
    }
}

#[test]
fn the_deck_is_the_cards_that_have_tiles() {
    for colour in [Colour::Black, Colour::Red] {
        let with_tiles = (0..=255).map(Card).filter(|&card| Tile::of(card, colour).is_some());
        assert_eq!(with_tiles.collect::<Vec<_>>(), DECK);
    }
    for card in DECK {
        let pips = if card.rank() == 1 { 6 } else { card.rank() };
        assert_eq!(Tile::of(card, Colour::Black).unwrap().pips(), pips, "{card}");
    }
}

#[test]
fn the_496_hands_have_71_or_102_strengths() {
    for (json, count) in [("{}", 71), (CLASSIC, 102)] {
        let hands = all_hands(json);
        assert_eq!(hands.len(), 496);
        assert_eq!(hands.iter().map(|hand| hand.strength).collect::<BTreeSet<_>>().len(), count);
    }
}

#[test]
fn zhejiang_ranks_by_class() {
    assert_order(
        "{}",
        "31 33 > 0C 2C > 02 22 > 08 28 > 04 24 > 1A 3A = 16 36 = 14 34
         > 0B 2B = 0A 2A = 07 27 = 06 26 > 09 29 = 18 38 = 17 37 = 05 25
         > 0C 09 > 0C 08 = 2C 38 > 02 08 = 22 18
         > 0C 07 = 0C 17 > 02 07 > 08 0B > 04 05 > 1A 09 = 16 33 = 14 05 > 0A 09 = 06 33
         > 0C 31 > 08 38 > 0C 33 > 02 09 > 05 31 > 0A 1A = 04 06 = 17 33",
    );
}

#[test]
fn classic_ranks_every_tile_and_has_wild_cards() {
    assert_order(
        CLASSIC,
        "31 33 > 0C 2C > 02 22 > 08 28 > 04 24 > 1A 3A > 16 36 > 14 34 > 0B 2B > 0A 2A > 07 27
         > 06 26 > 09 29 > 18 38 > 17 37 > 05 25 > 0C 09 > 02 09 > 0C 18 > 02 18
         > 0C 07 > 1A 09 > 16 33 = 16 31 > 14 05 > 0C 33 = 0C 31 > 05 31 > 0A 1A = 04 06",
    );
    assert_eq!([hand(CLASSIC, "17 33").points, hand("{}", "17 33").points], [3, 0]);
}

#[test]
fn the_long_colour_swaps_tens_and_sixes() {
    assert_order(r#"{"long_colour": "red"}"#, "0A 2A = 06 26 = 14 34 > 1A 3A = 16 36 = 0B 2B");
    let classic = r#"{"long_colour": "red", "ranking": "classic"}"#;
    assert_order(classic, "0A 2A > 06 26 > 14 34 > 0B 2B > 1A 3A > 07 27 > 16 36 > 09 29");
}

#[test]
fn supreme_and_heaven_king_take_their_places() {
    assert_order(r#"{"supreme": "below_earth_pair"}"#, "0C 2C > 02 22 > 31 33 > 08 28");
    assert_order(r#"{"heaven_king": "below_heaven_pair"}"#, "31 33 > 0C 2C > 0C 09 > 02 22");
    assert_order(r#"{"heaven_king": "off"}"#, "0C 08 > 0C 0A > 0C 09 > 02 09");
    let both = r#"{"supreme": "below_earth_pair", "heaven_king": "below_heaven_pair",
                   "ranking": "classic"}"#;
    assert_order(both, "0C 2C > 0C 09 > 02 22 > 31 33 > 08 28 > 05 25 > 02 09 > 0C 08");
}

#[test]
fn high_nines_change_names_and_no_result() {
    let high_nines = r#"{"high_nines": true}"#;
    assert_order(high_nines, "02 08 > 0C 07 = 0C 17 > 02 07 > 08 0B");
    assert_eq!(hand(high_nines, "0C 17").chinese_name(), "天高九");
    assert_eq!(hand(high_nines, "07 02").chinese_name(), "地高九");
    let order = |json| {
        let mut hands = all_hands(json);
        hands.sort_by_key(|hand| hand.strength);
        hands.iter().map(|hand| hand.cards).collect::<Vec<_>>()
    };
    assert_eq!(order(high_nines), order("{}"));
}

#[test]
fn hands_have_names() {
    for (json, hex, chinese, english) in [
        ("{}", "33 31", "至尊", "supreme"),
        ("{}", "0C 2C", "天对", "heaven pair"),
        ("{}", "1A 3A", "梅花对", "long ten pair"),
        ("{}", "09 2C", "天王", "heaven king"),
        (CLASSIC, "02 29", "地王", "earth king"),
        ("{}", "02 29", "1点（地）", "1 point, earth high"),
        ("{}", "0C 38", "天杠", "heaven gong"),
        ("{}", "02 08", "地杠", "earth gong"),
        ("{}", "38 08", "6点（人）", "6 points, man high"),
        ("{}", "0A 1A", "瘪十", "zero"),
    ] {
        let hand = hand(json, hex);
        assert_eq!([hand.chinese_name(), hand.english_name()], [chinese, english]);
    }
}

#[test]
fn only_different_cards_of_the_deck_are_judged() {
    let ranking = Ranking::default();
    for card in DECK_54.into_iter().filter(|card| !DECK.contains(card)) {
        assert!(ranking.hand([DECK[0], card]).unwrap_err().message().contains("32 cards"));
    }
    for hex in ["0C 0C 02 04", "0C 02 0C 04", "02 0C 04 0C"] {
        assert_eq!(ranking.best_split(cards(hex)).unwrap_err().message(), "♦Q is named twice");
    }
}

#[test]
fn the_best_split_has_the_strongest_back_then_front() {
    let best = |hex| Ranking::default().best_split(cards(hex)).unwrap();
    let split = best("09 05 0C 25");
    assert_eq!([split.front.cards, split.back.cards], [cards("0C 09"), cards("05 25")]);
    // Either eight makes 天杠; the red one gives the front the better tile.
    let split = best("0C 08 18 06");
    assert_eq!([split.front.cards, split.back.cards], [cards("08 06"), cards("0C 18")]);
    assert_eq!(best("06 18 08 0C"), split);
}

#[test]
fn equal_hands_go_to_the_banker() {
    let split = |front, back| Split::sorted(hand("{}", front), hand("{}", back));
    let banker = split("0A 1A", "16 36");
    assert_eq!(split("04 06", "14 34").against(&banker), Verdict::Lose);
    assert_eq!(split("04 06", "0C 2C").against(&banker), Verdict::Push);
    assert_eq!(split("05 31", "14 34").against(&banker), Verdict::Push);
    assert_eq!(split("0C 2C", "05 31").against(&banker), Verdict::Win);
}

#[test]
fn wrong_rules_are_refused_by_name() {
    for (json, cause) in [
        (r#"{"chairs": 1}"#, r#""chairs" is 1; it must be from 2 to 4"#),
        (r#"{"chairs": 5}"#, r#""chairs" is 5; it must be from 2 to 4"#),
        (r#"{"ranking": "classic", "heaven_king": "off"}"#, r#""heaven_king": "off" contradicts"#),
    ] {
        assert!(rules(json).check().unwrap_err().message().starts_with(cause), "{json}");
    }
    assert_eq!(rules("{}").check(), Ok(()));
    assert_eq!(rules("{}").hand_ranking(), Ranking::default());
}
