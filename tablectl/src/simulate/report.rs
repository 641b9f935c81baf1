//! A simulation's results, for people and for scripts.

use super::books::{Account, Books};
use super::edge::Edge;
use crate::columns::columns;
use crate::module::Level;
use crate::setup::Setup;
use clap::ValueEnum;
use serde::Serialize;
use serde_json::Value;
use std::fmt;

#[derive(Serialize)]
pub struct Report<'a> {
    game: &'a str,
    rounds: u64,
    seed: u64,
    gold: bool,
    cell_score: i64,
    balance: i64,
    revenue_per_mille: u32,
    rules: &'a Value,
    seats: Vec<SeatReport<'a>>,
    revenue: i128,
    house: i128,
    edge: Option<Edge>,
    zero_sum: bool,
}

#[derive(Serialize)]
struct SeatReport<'a> {
    seat: usize,
    level: Level,
    #[serde(flatten)]
    account: &'a Account,
}

impl<'a> Report<'a> {
    pub fn new(setup: &'a Setup, rounds: u64, seed: u64, books: &'a Books) -> Self {
        let seats = setup.bots.iter().flatten().zip(&books.seats).enumerate();
        Self {
            game: &setup.info.game,
            rounds,
            seed,
            gold: setup.terms.gold,
            cell_score: setup.terms.cell_score,
            balance: setup.balance,
            revenue_per_mille: setup.terms.revenue_per_mille,
            rules: &setup.rules,
            seats: seats
                .map(|(seat, (&level, account))| SeatReport { seat, level, account })
                .collect(),
            revenue: books.seats.iter().map(|seat| seat.revenue).sum(),
            house: books.house.sum,
            edge: Edge::new(books.house, rounds, books.seats.len(), setup.first_bet()),
            zero_sum: books.zero_sum,
        }
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { game, rounds, seed, revenue, house, .. } = self;
        let row = |SeatReport { seat, level, account }: &SeatReport<'_>| {
            vec![
                seat.to_string(),
                level.to_possible_value().map(|it| it.get_name().to_owned()).unwrap_or_default(),
                account.wins.to_string(),
                account.losses.to_string(),
                account.draws.to_string(),
                account.score.to_string(),
                format!("{:.4}", account.score as f64 / *rounds as f64),
                account.revenue.to_string(),
            ]
        };
        let heads = ["Seat", "Bot", "Wins", "Losses", "Draws", "Score", "Per round", "Revenue"];
        let mut rows = vec![heads.map(String::from).to_vec()];
        rows.extend(self.seats.iter().map(row));
        let verdict = match self.zero_sum {
            true => "The books balance.",
            false => "These points are awarded, and need not sum to zero.",
        };
        let noun = if *rounds == 1 { "round" } else { "rounds" };
        writeln!(out, "{game}: {rounds} {noun}, seed {seed}\n\n{}\n", columns(&rows, 2))?;
        write!(out, "Revenue {revenue}, house {house}. {verdict}")?;
        self.edge.iter().try_for_each(|edge| write!(out, "\n\n{edge}"))
    }
}
