//! What `hard` reads into plays, bids and passes.

use super::super::super::BID_PASS;
use super::super::guess::Guesser;
use super::super::habits::{self, HABITS, Habits};
use super::*;

const DEALS: usize = 600;

/// In how many guesses the hand of the seat after the viewer passes `test`.
fn guesses(habits: Habits, view: &View, test: impl Fn(Ranks) -> bool) -> usize {
    let (mut guesser, rng) =
        (Guesser::new(habits, view).unwrap(), &mut ChaCha8Rng::seed_from_u64(3));
    let deals = (0..DEALS).map(|_| guesser.deal(rng)).inspect(|&[next, last, rest]| {
        assert_eq!([next.len(), last.len()], [view.counts[1], view.counts[2]].map(usize::from));
        assert_eq!(next + last + rest, unseen_by(view));
    });
    deals.filter(|hands| test(hands[0])).count()
}

#[test]
fn a_seat_that_played_a_single_has_no_more_of_it() {
    // Each peasant holds two of 5, 5, 6 and 6. The first has played the other fives.
    let mut view = view_of(["3", "66", "55"], 0, None);
    let mut gone = view.played.map(|cards| cards.to_vec()).concat();
    gone.sort_by_key(|&card| match Ranks::from_cards(&[card]).to_string().as_str() {
        "5" => 0,
        "6" => 2,
        _ => 1,
    });
    view.played = [&gone[15..34], &gone[..15], &gone[34..]].map(|it| it.iter().copied().collect());
    let has_sixes = |hand| hand == ranks("66");
    let blank = guesses(Habits(&[[0; 2]; habits::WEIGHTS]), &view, has_sixes);
    assert!((70..130).contains(&blank), "one deal in six, not {blank}");
    assert!(guesses(HABITS, &view, has_sixes) > DEALS / 2);
}

#[test]
fn a_high_bid_shows_high_cards_and_a_pass_denies_them() {
    let [after_bid, after_pass] = [2, BID_PASS].map(|said| {
        let mut view =
            dealt(0, Variant::default(), &ranks("3456789TJQKA34567").pick_from(&DECK_54));
        view.record_bid(Chair::new(1), said);
        guesses(HABITS, &view, |hand| hand.count(BIG_JOKER) == 1)
    });
    assert!(after_bid > DEALS * 6 / 10 && after_pass < DEALS * 4 / 10, "{after_bid}, {after_pass}");
}

#[test]
fn a_seat_that_lets_a_landlords_last_pair_but_one_go_by_cannot_top_it() {
    let mut view = view_of(["34", "AA57", "689T"], 0, None);
    let nines = Ranks::of(6, 2).pick_from(&view.played.map(|cards| cards.to_vec()).concat());
    let has_aces = |view: &View| guesses(HABITS, view, |hand| hand.contains(ranks("AA")));
    let before = has_aces(&view);
    view.on_table[0] = nines;
    view.passed.insert(Chair::new(1));
    assert!(has_aces(&view) < before / 2, "{} against {before}", has_aces(&view));
}

#[test]
fn hard_bids_less_against_a_seat_that_has_shown_strength() {
    let rng = &mut ChaCha8Rng::seed_from_u64(6);
    let mut grabs = [0, 0];
    for _ in 0..12 {
        let mut deck = DECK_54;
        deck[..52].shuffle(rng);
        deck.swap(0, 53);
        for (others, grabs) in [[1, BID_PASS], [1, 1]].into_iter().zip(&mut grabs) {
            let mut view =
                dealt(0, Variant { auction: Auction::Grab, ..Variant::default() }, &deck[..17]);
            (1..).zip(others).for_each(|(chair, said)| view.record_bid(Chair::new(chair), said));
            *grabs +=
                u32::from(search(&view, Bot::repeatable(Level::Hard)).finish() != Action::Decline);
        }
    }
    assert!(grabs[0] > grabs[1], "{grabs:?}");
}
