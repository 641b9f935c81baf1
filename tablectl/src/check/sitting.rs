//! People at a table, who play seeded rounds through the module's own clients.

use super::bench::{Bench, Frame};
use crate::module::probe::trace::within;
use crate::module::probe::{Callbacks, Event, Line, Profile, Stakes};
use crate::module::{Client, Level, Module, Move, Room, Underlay, User};
use anyhow::{Context, Result, bail, ensure};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::rc::Rc;
use tablesink::ffi::*;

/// Random players may never finish, so after this many moves they let their time run out, or at
/// a table that waits, do as a bot would.
pub const MOVES_PER_ROUND: u32 = 300;
pub const NO_PLAYER: &str = "every score is written, and the round has not been concluded";
const MAX_STEPS: u32 = 50_000;
/// How many deals may end before anybody moves, as a dealt 黑杰克 does.
const MOST_DEALS: u32 = 20;
const BALANCE_CELLS: i64 = 10_000;

/// One game and wire of a module.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub module: Module,
    pub underlay: &'a Underlay,
    pub rules: &'a [u8],
    pub seed: u64,
}

/// How a table is set.
#[derive(Clone, Copy)]
pub struct Plan {
    pub stakes: Stakes,
    pub callbacks: Callbacks,
    /// Every chair is taken, or else the fewest that can play.
    pub is_full: bool,
    /// A chair's balance, from the least that the room lets in.
    pub balance: fn(chair: usize, least: i64) -> i64,
}

impl Plan {
    pub const USUAL: Self = Self {
        stakes: Stakes::USUAL,
        callbacks: Callbacks::Usual,
        is_full: true,
        balance: |_, least| least.max(BALANCE_CELLS * Stakes::USUAL.cell_score),
    };
}

/// How a round ended. Two rounds with the same seed and inputs must agree on it.
#[derive(PartialEq, Eq)]
pub struct Ending {
    lines: Vec<Line>,
    now_ms: u64,
    moves: u32,
}

pub struct Sitting {
    pub bench: Rc<Bench>,
    /// By chair. None where the module makes no client.
    clients: Vec<Option<Client>>,
    _room: Room,
    /// Whether `turn_seconds` is 0, so that no timer moves for a silent player.
    pub waits: bool,
    pub rng: ChaCha8Rng,
    /// The moves that the table has taken this round.
    pub moves: u32,
    steps: u32,
}

impl Subject<'_> {
    /// A room whose profile is known to be usable.
    pub fn open(self, stakes: Stakes) -> Result<(Room, Profile)> {
        let room = Room::probe(self.module, self.underlay, self.rules, stakes)?;
        let profile = room.profile()?;
        let Profile { chairs, min_players, .. } = profile;
        ensure!((1..=TS_MAX_CHAIRS as usize).contains(&chairs), "chair_count is {chairs}");
        ensure!((1..=chairs).contains(&min_players), "min_players is {min_players} of {chairs}");
        Ok((room, profile))
    }

    /// The same `number` gives the same deals and choices.
    pub fn sit(self, plan: Plan, number: u64) -> Result<Sitting> {
        let (room, profile) = self.open(plan.stakes)?;
        let frame = Frame::new(profile.chairs, plan.stakes, plan.callbacks);
        let bench = Bench::new(&room, frame, plan.callbacks)?;
        let is_full = plan.is_full || profile.start_mode == TS_START_FULL_READY;
        // A layout may drop what a client object needs, if it says so.
        let lacks_robots = self.underlay.has_layout()
            && within("DescribeWire", || room.describe_wire())
                .is_ok_and(|it| it["robots"] == false);
        let mut clients = Vec::new();
        for chair in 0..if is_full { profile.chairs } else { profile.min_players } {
            let user = User::player(chair);
            bench.sit(user, (plan.balance)(chair, profile.min_enter_score))?;
            if plan.callbacks == Callbacks::Usual {
                bench.ask_scene(user)?;
            }
            clients.push(match within("CreateClient", || Client::new(&room, user)) {
                _ if lacks_robots => None,
                // This is how a module says that it has none.
                Err(cause) if cause.status == TS_ERR_STATE => None,
                made => Some(made.with_context(|| format!("CreateClient for chair {chair}"))?),
            });
        }
        let made = clients.iter().flatten().count();
        ensure!(
            made == 0 || made == clients.len(),
            "CreateClient serves only {made} of the chairs"
        );
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(number);
        let waits = within("GetRoomRules", || room.rules()).is_ok_and(|it| it["turn_seconds"] == 0);
        ensure!(made > 0 || !waits, "the table waits, and there is no client to make a move with");
        Ok(Sitting { bench, clients, _room: room, waits, rng, moves: 0, steps: 0 })
    }

    /// A table whose round is still in play after `steps` steps, or after as many as it lasts.
    pub fn sit_in_round(self, plan: Plan, number: u64, steps: u32) -> Result<Sitting> {
        for steps in (0..=steps).rev() {
            let mut sitting = self.sit(plan, number)?;
            sitting.deal_to_play()?;
            sitting.play(steps)?;
            if sitting.bench.in_round() {
                return Ok(sitting);
            }
        }
        bail!("a round that has just been dealt is not in play")
    }
}

impl Sitting {
    pub fn deal(&mut self) -> Result<()> {
        (self.moves, self.steps) = (0, 0);
        self.bench.deal(&self.rng.random())
    }

    /// Deals until a round outlasts its deal.
    pub fn deal_to_play(&mut self) -> Result<()> {
        for _ in 0..MOST_DEALS {
            self.deal()?;
            if self.bench.in_round() {
                return Ok(());
            }
            self.finish()?;
        }
        bail!("{MOST_DEALS} rounds in a row ended as they were dealt")
    }

    pub fn clients(&self) -> impl Iterator<Item = (User, &Client)> {
        let clients = self.clients.iter().enumerate();
        clients.filter_map(|(chair, client)| Some((User::player(chair), client.as_ref()?)))
    }

    /// Whether the round goes on. It is a fault if it has gone on for too long.
    pub fn goes_on(&mut self) -> Result<bool> {
        self.steps += 1;
        ensure!(self.steps < MAX_STEPS, "the round has not ended after {MAX_STEPS} steps");
        Ok(self.bench.in_round())
    }

    /// Has the clients read what they have been sent.
    pub fn deliver(&mut self) -> Result<()> {
        let inbox = std::mem::take(&mut self.bench.state().inbox);
        for event in &inbox {
            for (own, client) in (0..).zip(&mut self.clients) {
                match (event, client) {
                    (&Event::Message { chair: Some(chair), sub, ref data }, Some(client))
                        if chair == own || chair == TS_CHAIR_ALL =>
                    {
                        within("OnClientMessage", || client.receive(sub, data)).with_context(
                            || format!("chair {own}'s client refused its table's message {sub}"),
                        )?;
                    }
                    (Event::Scene { user, status, data }, Some(client))
                        if user.chair == own && !user.lookon =>
                    {
                        within("OnClientScene", || client.take_scene(*status, data))
                            .with_context(|| format!("chair {own}'s client refused its scene"))?;
                    }
                    _ => {}
                }
            }
        }
        Ok(())
    }

    /// A random move of a player who is due, if there is one.
    pub fn choose(&mut self) -> Result<Option<(User, Move)>> {
        self.deliver()?;
        for user in self.bench.players() {
            let Some(Some(client)) = self.clients.get(usize::from(user.chair)) else { continue };
            if within("IsClientDue", || client.is_due())? {
                let count = within("CountLegalMoves", || client.count_moves())?;
                if self.waits && self.moves >= MOVES_PER_ROUND {
                    return Ok(Some((
                        user,
                        within("GetBotMove", || client.bot_move(Level::Easy))?,
                    )));
                }
                if count > 0 {
                    let index = self.rng.random_range(0..count);
                    return Ok(Some((user, within("GetLegalMove", || client.legal_move(index))?)));
                }
            }
        }
        Ok(None)
    }

    /// Makes the move, or lets time pass if there is none or it comes too soon.
    pub fn make(&mut self, chosen: Option<(User, Move)>) -> Result<()> {
        if let Some((user, packet)) = chosen.filter(|_| self.waits || self.moves < MOVES_PER_ROUND)
        {
            let reply = self.bench.send(user, &packet).among(&[TS_OK, TS_REFUSED, TS_IGNORED]);
            let listed = || format!("chair {}'s move with the sub {}", user.chair, packet.sub);
            if self.bench.judge(reply.with_context(listed))? == TS_OK {
                self.moves += 1;
                return Ok(());
            }
        }
        // The move may be out of date, and a table that waits has no timer while another is open.
        if self.waits && self.choose()?.is_some() {
            return Ok(());
        }
        if self.bench.in_round() { self.bench.wait().map(drop) } else { Ok(()) }
    }

    /// Plays until the round ends, or for this many steps.
    pub fn play(&mut self, steps: u32) -> Result<()> {
        for _ in 0..steps {
            if !self.goes_on()? {
                break;
            }
            let chosen = self.choose()?;
            self.make(chosen)?;
        }
        Ok(())
    }

    pub fn finish(&mut self) -> Result<Ending> {
        self.play(u32::MAX)?;
        self.deliver()?;
        self.bench.judge(self.bench.reposit().ok_or_ignored())?;
        let state = self.bench.state();
        Ok(Ending { lines: state.ledger.lines(), now_ms: state.now_ms, moves: self.moves })
    }

    pub fn play_round(&mut self) -> Result<Ending> {
        self.deal()?;
        self.finish()
    }

    /// Gives a chair to a new person, who has no client and so never moves.
    pub fn replace(&mut self, user: User) -> Result<()> {
        let balance = self.bench.state().seats[usize::from(user.chair)].map_or(0, |seat| seat.1);
        self.bench.stand(user)?;
        self.clients[usize::from(user.chair)] = None;
        self.bench.sit(User { id: user.id + 100, ..user }, balance)
    }
}
