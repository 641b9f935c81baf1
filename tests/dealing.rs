//! The shuffle against `docs/dealing.md`. The vectors come from a separate implementation.

use tablesink::cards::{Card, DECK_52, DECK_54, Seed, Shuffler};

const ZERO_SEED: Seed = Seed([0; 32]);

fn cards(hex: &str) -> Vec<Card> {
    Card::parse_hex(hex).unwrap()
}

fn shuffled(shuffler: &mut Shuffler, deck: &[Card]) -> Vec<Card> {
    let mut deck = deck.to_vec();
    shuffler.shuffle(&mut deck);
    deck
}

#[test]
fn seeds_give_their_pinned_decks() {
    assert_eq!(shuffled(&mut Shuffler::new(ZERO_SEED), &DECK_52[..4]), cards("03 02 01 04"));
    assert_eq!(
        shuffled(&mut Shuffler::new(ZERO_SEED), &DECK_54),
        cards(
            "25 2A 38 33 39 1D 12 29 14 01 3B 0B 03 4F 04 34 06 24 08 02 26 4E 32 0A 31 1B 18
             11 15 17 13 09 35 22 2B 3C 1A 2D 2C 16 05 27 21 37 0C 19 28 0D 1C 3D 36 3A 23 07"
        )
    );
    assert_eq!(
        shuffled(&mut Shuffler::new(Seed([0xFF; 32])), &DECK_52),
        cards(
            "16 2D 32 17 12 23 28 2A 05 01 1C 07 3C 38 1D 39 3D 0A 08 09 21 37 3B 35 11 34
             14 1B 2C 26 29 04 15 27 13 31 3A 36 19 25 0D 24 03 02 1A 18 2B 0C 0B 22 33 06"
        )
    );
}

#[test]
fn lots_and_redeals_go_on_along_one_stream() {
    let mut shuffler = Shuffler::new(Seed(std::array::from_fn(|index| index as u8)));
    assert_eq!(
        shuffled(&mut shuffler, &DECK_54),
        cards(
            "2C 38 2A 36 0D 33 32 12 06 4F 09 1A 11 0B 07 19 27 3C 05 3A 14 0A 29 1D 2D 21 35
             37 01 0C 1B 16 4E 34 02 1C 2B 18 26 24 28 3B 15 22 03 13 17 04 25 3D 08 31 39 23"
        )
    );
    assert_eq!([shuffler.below(1), shuffler.below(3)], [0, 1]);
    assert_eq!(
        shuffled(&mut shuffler, &DECK_54),
        cards(
            "13 01 3A 32 21 0C 2C 26 14 1B 3B 34 0A 07 05 2D 4E 18 39 08 31 3D 19 37 24 25 23
             28 09 2A 1A 3C 4F 0B 04 2B 06 36 15 02 29 35 22 33 17 1D 38 0D 16 03 11 27 12 1C"
        )
    );
}

#[test]
fn unfair_words_are_skipped() {
    // Four of the first ten words are over this bound.
    let mut shuffler = Shuffler::new(ZERO_SEED);
    let drawn = [(); 6].map(|()| shuffler.below(3_000_000_000));
    assert_eq!(drawn, [2917185654, 2419978656, 683509331, 451775904, 2086224346, 2370328401]);
}

#[test]
fn a_deck_of_one_card_or_none_takes_no_word() {
    let mut shuffler = Shuffler::new(ZERO_SEED);
    assert_eq!(shuffled(&mut shuffler, &[]), []);
    assert_eq!(shuffled(&mut shuffler, &[Card(0x31)]), [Card(0x31)]);
    assert_eq!(shuffler.below(u32::MAX), 0xADE0_B876);
}

const CARDS: usize = 54;
const DEALS: u32 = 20_000;

/// Whether each card falls evenly on each position, by a chi-square test.
fn is_even(shuffle: impl Fn(Shuffler, &mut [usize; CARDS])) -> bool {
    let mut counts = [[0u32; CARDS]; CARDS];
    for deal in 0..DEALS {
        let mut seed = ZERO_SEED;
        seed.0[..4].copy_from_slice(&deal.to_le_bytes());
        let mut deck = std::array::from_fn(|card| card);
        shuffle(Shuffler::new(seed), &mut deck);
        deck.iter().enumerate().for_each(|(position, &card)| counts[card][position] += 1);
    }
    let size = CARDS as f64;
    let expected = f64::from(DEALS) / size;
    let deviation = |&count: &u32| (f64::from(count) - expected).powi(2) / expected;
    let pearson: f64 = counts.as_flattened().iter().map(deviation).sum();
    // Whole permutations, unlike independent draws, raise Pearson's sum by n / (n - 1).
    let statistic = pearson * (size - 1.0) / size;
    let freedom = (size - 1.0).powi(2);
    println!("chi-square {statistic:.0} with {freedom} degrees of freedom");
    (statistic - freedom).abs() < 4.0 * (2.0 * freedom).sqrt()
}

/// Swaps each position with the one that `pick` makes of it and a random word.
fn biased(pick: fn(usize, usize) -> usize) -> impl Fn(Shuffler, &mut [usize; CARDS]) {
    move |mut shuffler, deck| {
        for position in 0..CARDS {
            deck.swap(position, pick(position, shuffler.below(u32::MAX) as usize));
        }
    }
}

#[test]
fn every_card_falls_evenly_on_every_position() {
    assert!(is_even(|mut shuffler, deck| shuffler.shuffle(deck)));
}

#[test]
fn swapping_with_any_position_is_caught() {
    assert!(!is_even(biased(|_, word| word % CARDS)));
}

#[test]
fn never_leaving_a_card_in_place_is_caught() {
    assert!(!is_even(biased(|position, word| word % position.max(1))));
}
