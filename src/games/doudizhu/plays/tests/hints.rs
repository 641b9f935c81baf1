use super::{ALL_KICKERS, listed, play, random_hand, ranks};
use crate::cards::{Seed, Shuffler};
use crate::games::doudizhu::Kickers;

#[test]
fn hints_start_with_what_a_player_would_choose() {
    for (hand, to_beat, start, why) in [
        ("3559K", "4", "9 K 5", "lone cards before a pair is split"),
        ("44466K", "3", "K 6 4", "a pair is split before a trio"),
        ("45678K", "3", "K", "a straight is kept"),
        ("456678K", "3", "6 K", "a straight's spare card is free"),
        ("5555KKBR", "4", "K B R 5 5555 BR", "the rocket is split before a bomb"),
        ("5555999KK", "44", "KK 99", "pairs"),
        ("4477788J2", "3335", "777J 7772 4777 7778", "the lowest lone kicker"),
        ("344447777BR", "22", "4444 7777 BR", "the lowest bomb first, the rocket last"),
        ("BR", "3", "BR B R", "emptying the hand comes first"),
        ("333345", "", "333345", "also on the lead"),
        ("3456789K", "", "3456789", "the lowest and longest lead"),
        ("33369K", "", "3336 3339", "a trio takes a kicker along"),
    ] {
        let hints =
            Kickers::Standard.hints(ranks(hand), (!to_beat.is_empty()).then(|| play(to_beat)));
        let hints: Vec<String> = hints.iter().map(ToString::to_string).collect();
        let start: Vec<&str> = start.split(' ').collect();
        assert_eq!(hints[..start.len()], start, "{why}: {hints:?}");
    }
}

#[test]
fn hints_are_every_legal_play_once() {
    let mut random = Shuffler::new(Seed([4; 32]));
    for kickers in ALL_KICKERS.into_iter().cycle().take(600) {
        let hand = random_hand(&mut random);
        for to_beat in [None, Some(play("55")), Some(play("3334")), Some(play("BR"))] {
            let mut hints = kickers.hints(hand, to_beat);
            assert!(!hints.contains(&hand) || hints[0] == hand, "{hand}");
            hints.sort();
            let legal = listed(kickers, hand, to_beat).into_iter().map(|(cards, _)| cards);
            assert_eq!(hints, legal.collect::<Vec<_>>(), "{hand}");
        }
    }
}
