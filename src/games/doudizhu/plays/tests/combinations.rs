use super::{ALL_KICKERS, every_play, listed, play, ranks};
use crate::games::doudizhu::PlayKind::*;
use crate::games::doudizhu::{Kickers, Play, Ranks};

#[test]
fn each_type_has_the_known_number_of_plays() {
    let expected = [
        (Single, [15; 3]),
        (Pair, [13; 3]),
        (Trio, [13; 3]),
        (TrioSingle, [182; 3]),
        (TrioPair, [156; 3]),
        (Straight, [36; 3]),
        (PairChain, [52; 3]),
        (Plane, [45; 3]),
        (PlaneSingles, [21_822, 20_402, 20_402]),
        (PlanePairs, [2_939; 3]),
        (FourSingles, [1_326, 1_183, 1_339]),
        (FourPairs, [858; 3]),
        (Bomb, [13; 3]),
        (Rocket, [1; 3]),
    ];
    let sets = ALL_KICKERS.map(every_play);
    assert_eq!(sets.each_ref().map(Vec::len), [27_471, 25_908, 26_064]);
    for (kind, counts) in expected {
        let of_kind = sets.each_ref().map(|set| set.iter().filter(|(_, p)| p.kind == kind).count());
        assert_eq!(of_kind, counts, "{kind:?}");
    }
    let planes = |kind, length| {
        sets[0].iter().filter(|(_, play)| (play.kind, play.length) == (kind, length)).count()
    };
    assert_eq!([2, 3, 4, 5].map(|length| planes(PlaneSingles, length)), [968, 3282, 7184, 10388]);
    assert_eq!([2, 3, 4].map(|length| planes(PlanePairs, length)), [605, 1200, 1134]);
}

#[test]
fn the_kicker_sets_differ_only_where_their_clients_do() {
    let (wings, four) = (Some(PlaneSingles), Some(FourSingles));
    for (text, kinds) in [
        ("33344455", [wings; 3]),
        ("33344422", [wings; 3]),
        ("333344", [four, None, four]),
        ("333345", [four; 3]),
        ("3333BR", [None, four, four]),
        ("333444BR", [None, wings, wings]),
        ("33334455", [Some(FourPairs); 3]),
        ("333444555777", [wings, None, None]),
        ("QQQKKKAAA222", [wings, None, None]),
        ("333444555666", [Some(Plane); 3]),
        ("333444555666777888TJ", [None; 3]),
        ("3334445556667777", [None; 3]),
        ("3334445556669999", [None; 3]),
        ("33334444", [None; 3]),
        ("3334445555", [None; 3]),
        ("33334445", [None; 3]),
        ("333BR", [None; 3]),
        ("33344455BR", [None; 3]),
        ("333344BR", [None; 3]),
    ] {
        let found = ALL_KICKERS.map(|kickers| Some(kickers.classify(ranks(text))?.kind));
        assert_eq!(found, kinds, "{text}");
    }
}

#[test]
fn chains_stop_at_the_ace_and_plays_at_twenty_cards() {
    let too_long = ["3344556677889TTJJQQKK9", "333444555666777888999", "3334445556667778889TJQKA"];
    let broken = ["", "34", "2B", "3456", "3344", "JQKA2", "KKAA22", "AAA222", "34568", "333555"];
    for (text, kickers) in too_long.iter().chain(&broken).flat_map(|t| ALL_KICKERS.map(|k| (t, k)))
    {
        assert_eq!(kickers.classify(ranks(text)), None, "{text}");
    }
    assert_eq!(play("3456789TJQKA"), Play { kind: Straight, length: 12, rank: 0 });
}

#[test]
fn two_fours_are_never_a_play() {
    for (low, high) in (0..13).flat_map(|high| (0..high).map(move |low| (low, high))) {
        let cards = Ranks::of(low, 4) + Ranks::of(high, 4);
        assert_eq!(ALL_KICKERS.map(|kickers| kickers.classify(cards)), [None; 3], "{cards}");
    }
}

#[test]
fn trios_in_a_row_are_only_a_bare_plane() {
    assert!(!play("555666777888").beats(play("33344455579J")));
    for (length, rank) in (2..=6).flat_map(|length| (0..=12 - length).map(move |r| (length, r))) {
        let cards = (rank..rank + length).fold(Ranks::default(), |sum, r| sum + Ranks::of(r, 3));
        for kickers in ALL_KICKERS {
            assert_eq!(kickers.classify(cards), Some(Play { kind: Plane, length, rank }));
            let followers = listed(kickers, cards, Some(play("33344455579J")));
            assert!(followers.iter().all(|(_, play)| play.kind == PlaneSingles));
            assert!(length != 4 || followers.is_empty(), "{cards}");
        }
    }
}

#[test]
fn two_trios_in_a_row_take_any_two_other_cards_as_wings() {
    assert_eq!(play("33344456"), Play { kind: PlaneSingles, length: 2, rank: 0 });
    for rank in 0..11 {
        let others = || (0..15).filter(move |other| !(rank..=rank + 1).contains(other));
        let wings = others().flat_map(|low| others().map(move |high| (low, high)));
        for (low, high) in wings.filter(|&(low, high)| low <= high && low < 13) {
            let body = Ranks::of(rank, 3) + Ranks::of(rank + 1, 3);
            let found = Kickers::Standard.classify(body + Ranks::of(low, 1) + Ranks::of(high, 1));
            assert_eq!(found, Some(Play { kind: PlaneSingles, length: 2, rank }));
        }
    }
}

#[test]
fn a_bomb_beats_all_but_a_higher_bomb_and_the_rocket() {
    assert!(play("8888").beats(play("QQ")) && play("8888").beats(play("22")));
    for (cards, other) in every_play(Kickers::Standard) {
        for rank in 0..13 {
            let bomb = Play { kind: Bomb, length: 1, rank };
            let wins = other.kind != Rocket && (other.kind != Bomb || other.rank < rank);
            assert_eq!(bomb.beats(other), wins, "{rank} on {cards}");
        }
        assert_eq!(play("BR").beats(other), other.kind != Rocket, "{cards}");
    }
    assert!(!play("222234").beats(play("3")), "a four with kickers is no bomb");
}

#[test]
fn an_equal_play_never_beats_whatever_its_kickers() {
    assert!(!play("99").beats(play("99")) && !play("999R").beats(play("9993")));
    for (cards, play) in every_play(Kickers::Standard) {
        assert!(!play.beats(play), "{cards}");
    }
}

#[test]
fn only_the_same_type_and_length_compare() {
    assert!(play("45678").beats(play("34567")) && play("4443").beats(play("333R")));
    assert!(play("2").beats(play("A")) && play("R").beats(play("B")));
    for (next, first) in [("456789", "34567"), ("44", "3"), ("44455", "3335"), ("444555", "334455")]
    {
        assert!(!play(next).beats(play(first)), "{next} on {first}");
    }
}
