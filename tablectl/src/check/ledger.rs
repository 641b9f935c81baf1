//! What every round must do with its scores, checked as they are written.

use crate::module::probe::{Callbacks, Line, Sheet, Stakes};
use anyhow::{Context, Result, ensure};
use tablesink::ffi::*;

struct Player {
    user_id: u32,
    balance: i64,
    /// Their line in `WriteSettlement`.
    offered: Option<Line>,
    /// Their line in `WriteUserScore`.
    written: Option<Line>,
}

pub struct Ledger {
    stakes: Stakes,
    has_settlements: bool,
    /// By chair, in the round in play or the last one.
    players: Vec<Option<Player>>,
    round_ids: Vec<[u8; 16]>,
    sheets: u32,
    is_settled: bool,
    pub in_round: bool,
}

impl Ledger {
    pub fn new(stakes: Stakes, callbacks: Callbacks) -> Self {
        Self {
            stakes,
            has_settlements: callbacks == Callbacks::Usual,
            players: Vec::new(),
            round_ids: Vec::new(),
            sheets: 0,
            is_settled: false,
            in_round: false,
        }
    }

    /// Starts a round with each chair's user id and balance.
    pub fn open(&mut self, seats: impl Iterator<Item = Option<(u32, i64)>>) {
        let player = |(user_id, balance)| Player { user_id, balance, offered: None, written: None };
        self.players = seats.map(|seat| seat.map(player)).collect();
        (self.sheets, self.is_settled, self.in_round) = (0, false, true);
    }

    pub fn written(&self, chair: u16) -> Option<Line> {
        self.players.get(usize::from(chair))?.as_ref()?.written
    }

    pub fn lines(&self) -> Vec<Line> {
        self.players.iter().flatten().filter_map(|player| player.written).collect()
    }

    /// The chairs that were dealt in, and have no score yet.
    pub fn unwritten(&self) -> Vec<u16> {
        let chairs = (0..).zip(&self.players);
        let waits =
            |player: &Option<Player>| player.as_ref().is_some_and(|it| it.written.is_none());
        chairs.filter(|(_, player)| waits(player)).map(|(chair, _)| chair).collect()
    }

    pub fn settle(&mut self, sheet: &Sheet) -> Result<()> {
        let &Sheet { round_id, sequence, flags, revenue, house, .. } = sheet;
        ensure!(self.in_round, "WriteSettlement was called outside a round");
        ensure!(!self.is_settled, "a settlement followed the final one");
        ensure!(sequence == self.sheets, "settlement {} has the sequence {sequence}", self.sheets);
        if sequence == 0 {
            ensure!(!self.round_ids.contains(&round_id), "two rounds have the same round_id");
            self.round_ids.push(round_id);
        }
        ensure!(self.round_ids.last() == Some(&round_id), "the round_id changed within a round");
        (self.sheets, self.is_settled) = (sequence + 1, flags & TS_SETTLEMENT_FINAL != 0);
        for line in &sheet.lines {
            let earlier = self.player_of(line)?.offered.replace(*line);
            ensure!(earlier.is_none(), "chair {} was settled twice", line.chair);
        }
        let sum = |part: fn(&Line) -> i64| sheet.lines.iter().map(part).map(i128::from).sum();
        let (scores, paid): (i128, i128) = (sum(|line| line.score), sum(|line| line.revenue));
        ensure!(paid == revenue.into(), "the seats paid {paid} in revenue, not {revenue}");
        if flags & TS_SETTLEMENT_NOT_ZERO_SUM != 0 {
            ensure!(!self.stakes.gold, "a gold room awarded points that are not zero-sum");
        } else {
            ensure!(
                scores + paid + i128::from(house) == 0,
                "the settlement does not sum to zero: scores {scores}, revenue {paid}, house {house}"
            );
        }
        Ok(())
    }

    pub fn write(&mut self, line: Line) -> Result<()> {
        ensure!(self.in_round, "WriteUserScore was called outside a round");
        let (chair, has_settlements) = (line.chair, self.has_settlements);
        let player = self.player_of(&line)?;
        ensure!(player.written.replace(line).is_none(), "chair {chair} was written twice");
        if has_settlements {
            let offered =
                player.offered.with_context(|| format!("chair {chair} is in no settlement"))?;
            ensure!(offered == line, "chair {chair} was settled as {offered:?}, not {line:?}");
        }
        Ok(())
    }

    pub fn conclude(&mut self) -> Result<()> {
        ensure!(std::mem::take(&mut self.in_round), "ConcludeGame was called outside a round");
        let unwritten = self.unwritten();
        ensure!(unwritten.is_empty(), "ConcludeGame came with no score for chairs {unwritten:?}");
        ensure!(self.is_settled || !self.has_settlements, "no settlement was flagged as final");
        Ok(())
    }

    /// The player that a line is for, if the line is one that they can be written.
    fn player_of(&mut self, line: &Line) -> Result<&mut Player> {
        let &Line { user_id, chair, kind, score, revenue } = line;
        let player = self.players.get_mut(usize::from(chair)).and_then(Option::as_mut);
        let player = player.with_context(|| format!("chair {chair} has a score, and no player"))?;
        let (played, balance, limit) = (player.user_id, player.balance, self.stakes.score_limit);
        ensure!(user_id == played, "user {played}'s score was written to user {user_id}");
        ensure!(kind <= TS_SCORE_FLEE, "chair {chair}'s score has the unknown kind {kind}");
        ensure!(revenue >= 0, "chair {chair} paid a revenue of {revenue}");
        ensure!(kind != TS_SCORE_VOID || score == 0, "chair {chair}'s void score is {score}");
        let after = i128::from(balance) + i128::from(score);
        ensure!(
            !self.stakes.gold || after >= 0,
            "chair {chair} lost more than it had: a score of {score} on a balance of {balance}"
        );
        ensure!(
            after.abs().max(i128::from(score).abs()) <= limit.into(),
            "chair {chair} passed the score_limit: a score of {score} on a balance of {balance}"
        );
        Ok(player)
    }
}
