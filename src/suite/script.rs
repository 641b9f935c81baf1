//! What can happen at a table, chosen at random and kept so that it can happen again.

use super::Rehearsal;
use crate::cards::Card;
use crate::codec::User;
use crate::game::wire::Request;
use crate::game::{ActionOf, Game, Level, View};
use crate::{ChairSet, Result};
use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

/// Past this, a round is taken never to end.
pub(super) const MAX_ACTS: usize = 20_000;

#[derive(Clone, Debug)]
pub(super) enum Act<A> {
    Sit { chair: usize, balance: i64, bot: Option<Level> },
    Watch { chair: usize, secret: bool },
    StandUp(User),
    Disconnect(User),
    Scene(User),
    Permit { player: User, spectator: Option<User>, allowed: bool },
    Start { seed: u64, decks: Vec<Vec<Card>> },
    Request(User, Request<A>),
    Wait(u64),
    ExpireTimer,
    Dismiss,
}

/// Chooses acts for one table.
pub(super) struct Director {
    pub(super) rng: ChaCha8Rng,
    /// Those at the table now.
    pub(super) present: Vec<User>,
    /// In a calm round nobody leaves or dismisses, so that long games reach their end too.
    calm: bool,
}

impl Director {
    pub(super) fn new(seed: u64) -> Self {
        Self { rng: rand::SeedableRng::seed_from_u64(seed), present: Vec::new(), calm: false }
    }

    pub(super) fn perform<G: Game>(
        &mut self,
        table: &mut Rehearsal<G>,
        act: &Act<ActionOf<G>>,
    ) -> Result<()> {
        match *act {
            Act::Sit { chair, balance, bot: None } => self.present.push(table.sit(chair, balance)),
            Act::Sit { chair, balance, bot: Some(level) } => {
                self.present.push(table.sit_bot(chair, balance, level));
            }
            Act::Watch { chair, secret } => self.present.push(table.watch(chair, secret)),
            Act::StandUp(user) => {
                self.present.retain(|&other| other != user);
                table.stand_up(user);
            }
            Act::Disconnect(user) => table.disconnect(user),
            Act::Scene(user) => table.ask_for_scene(user, false),
            Act::Permit { player, spectator, allowed } => table.permit(player, spectator, allowed),
            Act::Start { seed, ref decks } => return table.start_with(seed, decks.clone()),
            Act::Request(user, ref request) => return table.request(user, request),
            Act::Wait(ms) => table.wait(ms),
            // As at a table that waits.
            Act::ExpireTimer if table.frame().timer.is_none() => {}
            Act::ExpireTimer => table.expire_timer(),
            Act::Dismiss => return table.dismiss(),
        }
        Ok(())
    }

    /// The next act between rounds, which in the end is a start.
    pub(super) fn between_rounds<G: Game>(&mut self, table: &Rehearsal<G>) -> Act<ActionOf<G>> {
        let profile = table.ruleset.profile;
        let empty = empty_chairs(table);
        let is_short = profile.chairs - empty.len() < profile.min_players;
        match (self.pick(empty), self.present.choose(&mut self.rng).copied()) {
            (Some(chair), _) if is_short || self.rng.random_ratio(2, 3) => {
                self.newcomer(table, chair)
            }
            (_, Some(user)) if self.rng.random_ratio(1, 5) => Act::StandUp(user),
            _ if self.rng.random_ratio(1, 4) => self.spectator(table),
            _ => {
                self.calm = self.rng.random_ratio(1, 2);
                Act::Start { seed: self.rng.random(), decks: Vec::new() }
            }
        }
    }

    /// The next act in a round. A request is one that the table should accept.
    pub(super) fn in_round<G: Game>(&mut self, table: &Rehearsal<G>) -> Act<ActionOf<G>> {
        let user = *self.present.choose(&mut self.rng).expect("a round has players");
        let can_ask = !user.lookon && can_ask(table).contains(user.chair);
        let has_autoplay = || table.client(user).encode(&Request::Autoplay(true)).is_ok();
        match (self.rng.random_range(0..100), self.pick(empty_chairs(table))) {
            (0, _) if !self.calm => Act::Dismiss,
            (1..=4, _) if !self.calm || user.lookon => Act::StandUp(user),
            (5..=6, _) => Act::Disconnect(user),
            (7..=12, _) => Act::Scene(user),
            (13..=14, _) => self.spectator(table),
            (15..=18, Some(chair)) => self.newcomer(table, chair),
            (19..=21, _) if !user.lookon => {
                let spectator = self.present.choose(&mut self.rng).copied().filter(|it| it.lookon);
                Act::Permit { player: user, spectator, allowed: self.rng.random() }
            }
            (22..=23, _) if can_ask && has_autoplay() => {
                Act::Request(user, Request::Autoplay(self.rng.random()))
            }
            (24..=28, _) => Act::Wait(self.rng.random_range(0..5000)),
            (29..=32, _) => Act::ExpireTimer,
            _ => self.any_move(table).unwrap_or(Act::ExpireTimer),
        }
    }

    fn any_move<G: Game>(&mut self, table: &Rehearsal<G>) -> Option<Act<ActionOf<G>>> {
        let any_seat = !self.calm && self.rng.random_ratio(1, 8);
        let due = table.awaited() | table.game().asked();
        let chair = self.pick(if any_seat { can_ask(table) } else { can_ask(table) & due })?;
        let user = table.player(chair);
        let view = table.client(user).playing_view().expect("a player's client has no view");
        // Random moves alone seldom reach the positions that sound play does.
        let action = if view.is_due() && self.rng.random_ratio(1, if self.calm { 2 } else { 5 }) {
            view.bot(*[Level::Easy, Level::Normal].choose(&mut self.rng)?).finish()
        } else {
            let mut moves = Vec::new();
            view.legal_moves(&mut moves);
            moves.choose(&mut self.rng)?.clone()
        };
        Some(Act::Request(user, Request::Move(action)))
    }

    fn newcomer<G: Game>(&mut self, table: &Rehearsal<G>, chair: usize) -> Act<ActionOf<G>> {
        let terms = table.ruleset.terms;
        let balance = match self.rng.random_range(0..10) {
            0 => self.rng.random_range(-5..5 * terms.cell_score),
            1 => terms.score_limit - self.rng.random_range(0..5 * terms.cell_score),
            _ => self.rng.random_range(20..2000) * terms.cell_score,
        };
        Act::Sit { chair, balance, bot: self.rng.random_ratio(1, 8).then_some(Level::Easy) }
    }

    fn spectator<G: Game>(&mut self, table: &Rehearsal<G>) -> Act<ActionOf<G>> {
        let spectators: Vec<User> = self.present.iter().copied().filter(|it| it.lookon).collect();
        if let [oldest, _, _, ..] = spectators[..] {
            return Act::StandUp(oldest);
        }
        let chair = self.rng.random_range(0..table.ruleset.profile.chairs);
        Act::Watch { chair, secret: self.rng.random_ratio(1, 4) }
    }

    pub(super) fn pick(&mut self, chairs: ChairSet) -> Option<usize> {
        let nth = self.rng.random_range(0..chairs.len().max(1));
        chairs.iter().nth(nth).map(|chair| chair.index())
    }
}

fn empty_chairs<G: Game>(table: &Rehearsal<G>) -> ChairSet {
    let chairs = ChairSet::first(table.ruleset.profile.chairs).iter();
    chairs.filter(|&chair| table.frame().sitters[chair].is_none()).collect()
}

/// The players whose own requests the table takes.
pub(super) fn can_ask<G: Game>(table: &Rehearsal<G>) -> ChairSet {
    let view = table.table_view();
    view.active() - view.offline - view.bots - table.table().stranded()
}
