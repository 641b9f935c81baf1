use super::ranks;
use crate::plays::{Play, may_pass, plays_in};
use crate::rules::deck;
use tablesink::cards::climbing::Ranks;
use tablesink::cards::{Seed, Shuffler};

fn play(text: &str) -> Play {
    Play::of(ranks(text)).expect(text)
}

#[test]
fn each_shape_is_known_by_its_body() {
    for (text, width, length, wing, lowest) in [
        ("2", 1, 1, 0, "2"),
        ("AA", 2, 1, 0, "A"),
        ("AAA", 3, 1, 0, "A"),
        ("TJQKA", 1, 5, 0, "T"),
        ("3344", 2, 2, 0, "3"),
        ("3999", 3, 1, 1, "9"),
        ("33999", 3, 1, 2, "9"),
        ("KKKAAA", 3, 2, 0, "K"),
        ("33344455", 3, 2, 1, "3"),
        ("3334446688", 3, 2, 2, "3"),
        ("3333777888", 3, 2, 2, "7"),
        ("333444555666", 3, 4, 0, "3"),
        ("3334445556668888", 3, 4, 1, "3"),
        ("5555", 4, 1, 0, "5"),
    ] {
        let rank = ranks(lowest).at_least(1).lowest();
        assert_eq!(play(text), Play { width, length, wing, rank }, "{text}");
    }
}

#[test]
fn near_misses_are_no_play() {
    let chains = ["", "34", "3456", "JQKA2", "3355", "33445", "333555", "33334444"];
    let wings = ["33345", "3334445", "33334445", "333444555777", "3334445567", "33334", "333344"];
    for text in chains.into_iter().chain(wings) {
        assert_eq!(Play::of(ranks(text)), None, "{text}");
    }
}

#[test]
fn a_play_is_beaten_by_its_own_shape_or_a_bomb() {
    for (higher, lower) in [("2", "A"), ("4443", "333A"), ("3333", "AAA"), ("4444", "3333")] {
        assert!(play(higher).beats(play(lower)) && !play(lower).beats(play(higher)), "{higher}");
    }
    for (one, other) in [("456789", "34567"), ("444", "3335"), ("44455", "3335"), ("55", "55")] {
        assert!(!play(one).beats(play(other)) && !play(other).beats(play(one)), "{one}");
    }
}

#[test]
fn a_hand_passes_only_if_it_has_no_answer_that_the_client_finds() {
    for (hand, to_beat, is_open) in [
        ("3456", "7", true),
        ("3458", "7", false),
        ("33334", "56789", false),
        ("3333", "56789", true),
        ("3QQKKAA", "445566", true),
        ("JJQQKKAA", "445566", false),
        ("3KKAA", "4455", false),
        ("49999TTT", "33344455", false),
    ] {
        assert_eq!(may_pass(ranks(hand), play(to_beat)), is_open, "{hand} on {to_beat}");
    }
}

#[test]
fn the_plays_in_a_hand_are_all_its_parts_that_make_one() {
    let mut shuffler = Shuffler::new(Seed([1; 32]));
    for _ in 0..100 {
        // From six ranks, so that triples and bombs are common.
        let (mut cards, lowest) = (deck(), shuffler.below(13) as u8);
        cards.retain(|card| (card.rank() + 13 - lowest) % 13 < 6);
        shuffler.shuffle(&mut cards);
        let (hand, mut parts) = (Ranks::from_cards(&cards[..16]), Vec::new());
        for size in 1..=16 {
            let mut add = |part| parts.extend(Play::of(part).map(|play| (part, play)));
            hand.for_each_choice(size, Ranks::default(), &mut add);
        }
        let mut listed = plays_in(hand, None);
        listed.sort_by_key(|&(cards, _)| cards);
        parts.sort_by_key(|&(cards, _)| cards);
        assert_eq!(listed, parts, "{hand}");
    }
}
