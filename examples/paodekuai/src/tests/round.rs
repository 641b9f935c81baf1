use super::{SCORE, Table, action, deal, play};
use crate::messages::Action;
use crate::rules::{SPADE_THREE, deck};
use tablesink::cards::Card;
use tablesink::{Chair, ChairSet};

const HANDS: [&str; 2] = ["3344556789TJQKA2", "34566778899TTJJQ"];

fn code_for(table: &mut Table, chair: usize, hex: &[u8]) -> &'static str {
    let cards = hex.iter().copied().map(Card).collect();
    table.play(chair, Action::Play { cards }).unwrap_err().code()
}

#[test]
fn the_deck_has_three_aces_and_the_spade_two() {
    let high: Vec<Card> = deck().into_iter().filter(|card| card.rank() <= 2).collect();
    assert_eq!((deck().len(), Card::to_hex(&high).as_str()), (48, "11 21 31 32"));
}

#[test]
fn the_spade_three_leads_every_round_in_every_room() {
    for terms in [SCORE, super::gold()] {
        let (mut table, mut openers) = (Table::open("{}", terms).unwrap(), ChairSet::EMPTY);
        (0..3).for_each(|chair| _ = table.sit(chair, 100_000));
        for _ in 0..12 {
            table.start().unwrap();
            let Some(opener) = table.awaited().lowest() else { continue };
            assert!(table.view(opener.index()).hand.contains(&SPADE_THREE));
            openers.insert(opener);
            table.dismiss().unwrap();
        }
        assert_eq!(openers, crate::ALL_SEATS);
    }
}

#[test]
fn bad_moves_are_refused_with_their_cause() {
    let table = &mut deal(HANDS);
    assert_eq!(table.play(0, Action::Pass).unwrap_err().code(), "must_lead");
    assert_eq!(code_for(table, 1, &[0x13]), "not_your_turn");
    assert_eq!(code_for(table, 0, &[0x23]), "needs_spade_three");
    assert_eq!(code_for(table, 0, &[0x33, 0x34]), "not_a_play");
    assert_eq!(code_for(table, 0, &[]), "not_a_play");
    assert_eq!(code_for(table, 0, &[0x33, 0x33]), "not_held");
    assert_eq!(code_for(table, 0, &[0x33, 0x13]), "not_held");
    play(table, "3");
    assert_eq!(table.play(1, Action::Pass).unwrap_err().code(), "must_beat");
    assert_eq!(table.play(1, action(table, 1, "3")).unwrap_err().code(), "does_not_beat");
    play(table, "4 5");
    // The stock server takes a zero for the card that has just left the hand.
    assert_eq!(code_for(table, 0, &[0]), "not_held");
}

#[test]
fn cards_may_come_in_any_order_and_are_shown_sorted() {
    let mut table = deal(HANDS);
    let cards = Card::parse_hex("35 33 37 34 36").unwrap().into_iter().collect();
    table.play(0, Action::Play { cards }).unwrap();
    assert_eq!(Card::to_hex(&table.view(2).to_beat), "37 36 35 34 33");
}

#[test]
fn a_timeout_makes_the_smallest_legal_play() {
    let mut table = deal(HANDS);
    play(&mut table, "33");
    table.wait(30_000);
    assert_eq!(Card::to_hex(&table.view(0).to_beat), "26 16");
    assert_eq!(table.awaited(), ChairSet::only(Chair::new(2)));
}
