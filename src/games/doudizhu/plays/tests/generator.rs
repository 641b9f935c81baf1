use super::{ALL_KICKERS, every_play, listed, random_hand};
use crate::cards::{DECK_54, Seed, Shuffler};
use crate::games::doudizhu::{Play, Ranks};

/// Every choice of cards from a hand, in rising order.
fn subsets(hand: Ranks) -> Vec<Ranks> {
    (0..15).rev().fold(vec![Ranks::default()], |sets, rank| {
        let with_rank = |set: Ranks| (0..=hand.count(rank)).map(move |n| set + Ranks::of(rank, n));
        sets.into_iter().flat_map(with_rank).collect()
    })
}

#[test]
fn the_generator_lists_exactly_what_the_check_accepts() {
    let mut random = Shuffler::new(Seed([3; 32]));
    for kickers in ALL_KICKERS.into_iter().cycle().take(600) {
        let hand = random_hand(&mut random);
        let classified = |cards| Some((cards, kickers.classify(cards)?));
        let leads: Vec<_> = subsets(hand).into_iter().filter_map(classified).collect();
        assert_eq!(listed(kickers, hand, None), leads, "{kickers:?} {hand}");

        // Its own plays give the hand shapes that it can follow, and another hand's the rest.
        let others = listed(kickers, random_hand(&mut random), None);
        let mut to_beat: Vec<Play> = leads.iter().chain(&others).map(|&(_, play)| play).collect();
        to_beat.sort_by_key(|play| (play.kind as u8, play.length, play.rank));
        to_beat.dedup();
        for first in to_beat {
            let legal: Vec<_> = leads.iter().copied().filter(|(_, p)| p.beats(first)).collect();
            assert_eq!(listed(kickers, hand, Some(first)), legal, "{kickers:?} {hand} {first:?}");
        }
    }
}

#[test]
fn every_play_of_a_deck_is_listed_once_and_as_it_is_classified() {
    for kickers in ALL_KICKERS {
        let plays = every_play(kickers);
        assert!(plays.windows(2).all(|pair| pair[0].0 != pair[1].0));
        for (cards, play) in plays {
            assert_eq!(kickers.classify(cards), Some(play), "{kickers:?} {cards}");
        }
    }
}

#[test]
fn a_play_to_beat_that_no_cards_make_is_followed_only_by_what_beats_it() {
    let (kickers, deck) = (ALL_KICKERS[0], Ranks::from_cards(&DECK_54));
    let mut kinds: Vec<_> = every_play(kickers).iter().map(|(_, play)| play.kind).collect();
    kinds.sort_by_key(|&kind| kind as u8);
    kinds.dedup();
    for kind in kinds {
        for (length, rank) in [(0, 0), (1, 15), (1, 255), (2, 200), (7, 0), (13, 0), (255, 0)] {
            let first = Play { kind, length, rank };
            for (cards, play) in listed(kickers, deck, Some(first)) {
                assert!(kickers.classify(cards) == Some(play) && play.beats(first), "{first:?}");
            }
        }
    }
}
