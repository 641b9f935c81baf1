//! χ² tests on whole deals. The cells of one deal depend on each other, so Pearson's plain sum
//! would not follow χ². Each statistic is scaled by the true variances, as `docs/dealing.md` gives.

use anyhow::{Result, ensure};
use statrs::distribution::{ChiSquared, ContinuousCDF};

pub struct Finding {
    pub test: &'static str,
    pub chi_square: f64,
    pub freedom: usize,
    /// The chance that a fair shuffle gives a larger statistic.
    pub p: f64,
}

impl Finding {
    fn new(test: &'static str, chi_square: f64, freedom: usize) -> Self {
        let law = ChiSquared::new(freedom as f64).expect("a deck has three cards or more");
        Self { test, chi_square, freedom, p: law.sf(chi_square) }
    }

    /// Counts that are too even fail as well.
    pub fn passes(&self, alpha: f64) -> bool {
        (alpha / 2.0..=1.0 - alpha / 2.0).contains(&self.p)
    }
}

/// A square table, to which each sample adds one in every row and every column.
struct Square {
    side: usize,
    cells: Vec<u64>,
}

impl Square {
    fn new(side: usize) -> Self {
        Self { side, cells: vec![0; side * side] }
    }

    fn mark(&mut self, row: impl Into<usize>, column: impl Into<usize>) {
        self.cells[row.into() * self.side + column.into()] += 1;
    }

    fn add(&mut self, other: &Self) {
        self.cells.iter_mut().zip(&other.cells).for_each(|(cell, more)| *cell += more);
    }

    fn samples(&self) -> f64 {
        self.cells[..self.side].iter().sum::<u64>() as f64
    }

    /// For samples that should be uniform permutations.
    fn test_permutations(&self, test: &'static str) -> Finding {
        let (side, samples) = (self.side as f64, self.samples());
        let squares: f64 = self.cells.iter().map(|&it| (it as f64 - samples / side).powi(2)).sum();
        Finding::new(test, squares * (side - 1.0) / samples, (self.side - 1).pow(2))
    }

    /// For samples that should be uniform rings, marked from each member to the next. A ring never
    /// has both "a, b" and "b, a", so their sum and their difference have different variances.
    fn test_rings(&self, test: &'static str) -> Finding {
        let (side, m) = (self.side, self.side as f64);
        let expected = self.samples() / (m - 1.0);
        let excess = |row: usize, column: usize| self.cells[row * side + column] as f64 - expected;
        let term = |(a, b): (usize, usize)| {
            let (sum, difference) = (excess(a, b) + excess(b, a), excess(a, b) - excess(b, a));
            (sum.powi(2) + difference.powi(2) * (m - 2.0) / m) / (2.0 * expected)
        };
        let pairs = (0..side).flat_map(|a| (0..a).map(move |b| (a, b)));
        Finding::new(test, pairs.map(term).sum(), side * side + 1 - 3 * side)
    }
}

/// What the tests need to know of a run of deals, whose cards are numbered from 0.
pub struct Counts {
    positions: Square,
    /// Its last row and column stand for the deck's two ends, which close the ring.
    pairs: Square,
    serial_cards: Square,
    serial_places: Square,
    /// The deal before, and where each card was in it. Both are empty at first.
    last_deal: Vec<u8>,
    last_places: Vec<usize>,
    places: Vec<usize>,
}

impl Counts {
    pub fn new(cards: usize) -> Self {
        Self {
            positions: Square::new(cards),
            pairs: Square::new(cards + 1),
            serial_cards: Square::new(cards),
            serial_places: Square::new(cards),
            last_deal: Vec::new(),
            last_places: Vec::new(),
            places: Vec::new(),
        }
    }

    pub fn enter(&mut self, deal: &[u8]) -> Result<()> {
        let cards = self.positions.side;
        self.places.clear();
        self.places.resize(cards, cards);
        for (place, &card) in deal.iter().enumerate() {
            if let Some(slot) = self.places.get_mut(usize::from(card)) {
                *slot = place;
            }
        }
        ensure!(!self.places.contains(&cards), "a deal lacks a card of the deck: {deal:?}");

        let mut before = cards;
        for (place, &card) in deal.iter().enumerate() {
            self.positions.mark(card, place);
            self.pairs.mark(before, card);
            before = card.into();
        }
        self.pairs.mark(before, cards);
        for (&old, &new) in self.last_deal.iter().zip(deal) {
            self.serial_cards.mark(old, new);
        }
        for (&old, &new) in self.last_places.iter().zip(&self.places) {
            self.serial_places.mark(old, new);
        }
        deal.clone_into(&mut self.last_deal);
        std::mem::swap(&mut self.last_places, &mut self.places);
        Ok(())
    }

    pub fn add(&mut self, other: &Self) {
        self.positions.add(&other.positions);
        self.pairs.add(&other.pairs);
        self.serial_cards.add(&other.serial_cards);
        self.serial_places.add(&other.serial_places);
    }

    pub fn findings(&self) -> [Finding; 4] {
        [
            self.positions.test_permutations("position"),
            self.pairs.test_rings("pair"),
            self.serial_cards.test_permutations("serial-card"),
            self.serial_places.test_permutations("serial-place"),
        ]
    }
}
