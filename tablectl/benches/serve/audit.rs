//! Whether the database holds every point, as the players were told.

use crate::player::Diary;
use anyhow::{Result, ensure};
use rusqlite::Connection;
use std::path::Path;

/// Returns how many rounds finished.
pub fn check(data: &Path, diaries: &[Diary]) -> Result<usize> {
    let database = Connection::open(data)?;
    let mut balance_of = database.prepare("SELECT balance FROM people WHERE id = ?")?;
    let mut scores_of =
        database.prepare("SELECT score FROM players WHERE person = ? ORDER BY round")?;
    for Diary { user, first_balance, last_balance, scores, .. } in diaries {
        let balance: i64 = balance_of.query_row([user], |row| row.get(0))?;
        let stored: Vec<i64> =
            scores_of.query_map([user], |row| row.get(0))?.collect::<Result<_, _>>()?;
        ensure!(stored == *scores, "user {user} was told {scores:?}, but {stored:?} is stored");
        let earned = first_balance + scores.iter().sum::<i64>();
        ensure!(
            balance == earned && *last_balance == earned,
            "user {user} should have {earned}, was told {last_balance}, and has {balance}"
        );
    }
    let sum: i64 = diaries.iter().map(|it| it.last_balance - it.first_balance).sum();
    ensure!(sum == 0, "the players' gains and losses sum to {sum}");
    let books = "SELECT (SELECT sum(balance) FROM people) + (SELECT sum(balance) FROM accounts)";
    let stray: i64 = database.query_row(books, [], |row| row.get(0))?;
    ensure!(stray == 0, "the database's balances and accounts sum to {stray}");
    let rounds: u32 = database.query_row("SELECT count(*) FROM rounds", [], |row| row.get(0))?;
    let results: usize = diaries.iter().map(|it| it.scores.len()).sum();
    ensure!(rounds > 0, "no round finished");
    ensure!(results == 3 * rounds as usize, "{rounds} records, but {results} results were told");
    Ok(rounds as usize)
}
