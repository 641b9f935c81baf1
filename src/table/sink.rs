//! Runs steps and delivers their effects, in order, however the host re-enters.
//!
//! No borrow is held while the host runs. Each call first delivers what an outer call has not
//! yet, so every step starts with an empty outbox.

use super::bots::Thinking;
use super::host::{Host, Seating, Sitter};
use super::outbox::{Outbox, RevenueQuestion};
use super::{AnyTable, Call};
use crate::codec::User;
use crate::{Chair, ChairSet, Error, MAX_CHAIRS, Result, Status};
use std::cell::{Cell, RefCell};

/// How deep callbacks may nest, which keeps a host's endless echo off the end of its stack.
const MAX_DEPTH: u32 = 64;
/// A host that calls from every callback goes one deeper for each waiting effect, and gets the
/// rest of them at [`MAX_DEPTH`]. This keeps room for its leavers, and for what it does in the
/// last callback, which is `ConcludeGame` when a round ends.
const RESERVE_DEPTH: u32 = 32;
/// How often the seats are asked again because they changed while being asked.
const SEATING_TRIES: u32 = 4;

pub(crate) struct Sink<H, T: ?Sized> {
    pub(crate) host: H,
    pub(crate) table: RefCell<Box<T>>,
    outbox: RefCell<Outbox>,
    depth: Cell<u32>,
    /// The newest reading of the host's clock, which every step is given.
    clock_ms: Cell<u64>,
    /// The user id of whoever is leaving each chair, in a call that has not returned yet.
    leaving: [Cell<Option<u32>>; MAX_CHAIRS],
}

impl<H: Host, T: AnyTable + ?Sized> Sink<H, T> {
    pub(crate) fn new(host: H, table: Box<T>) -> Self {
        let chairs = table.roster().chairs;
        let outbox =
            RefCell::new(Outbox::new(chairs, host.reaches_spectators(), host.takes_records()));
        let table = RefCell::new(table);
        let (depth, clock_ms, leaving) = Default::default();
        Self { host, table, outbox, depth, clock_ms, leaving }
    }

    #[inline(always)]
    pub(crate) fn call(&self, call: Call<'_>) -> Result<()> {
        match call {
            Call::Leave(user) => self.while_leaving(user, || self.run(&call)),
            _ => self.nested(
                #[inline(always)]
                || self.run(&call),
            ),
        }
    }

    pub(crate) fn start(&self) -> Result<()> {
        self.nested(|| {
            let mut changed = Error::state("the seats kept changing while they were asked");
            for _ in 0..SEATING_TRIES {
                // The clock is read first, so that nothing can happen between the last answer
                // and the step.
                self.read_clock();
                let roster = self.table.borrow().roster();
                if !roster.active.is_empty() {
                    // The table ignores it, but like any call it sets an overdue timer again.
                    return self.run_now(&Call::Start(Err(&changed)));
                }
                match self.ask_seating(roster.chairs) {
                    _ if self.table.borrow().roster() != roster => continue,
                    Ok(seating) => return self.run_now(&Call::Start(Ok(&seating))),
                    Err(cause) => changed = cause,
                }
                break;
            }
            self.run(&Call::Start(Err(&changed)))
        })
    }

    /// Standing up in a round is leaving it, and the score must go out while the chair is theirs.
    pub(crate) fn stand_up(&self, user: User) -> Result<()> {
        self.while_leaving(user, || {
            let left = self.run(&Call::Leave(user));
            let stood = self.run(&Call::StandUp(user));
            match (&left, &stood) {
                (Err(cause), _) if cause.status() == Status::Ignored => stood,
                // The leave ended the round, and the frame stood them up inside `ConcludeGame`.
                (_, Err(cause)) if cause.status() == Status::Ignored => left,
                _ => left.and(stood),
            }
        })
    }

    /// Takes a timer's expiry. A bot's search that comes back is run with [`Thinking::think`],
    /// outside the table's lock, and handed in again.
    pub(crate) fn timer(&self, id: u32, generation: u32) -> Result<Option<Thinking>> {
        self.nested(|| {
            self.read_clock();
            let stepped = self.step(&Call::Timer { id, generation });
            let thinking = self.outbox.borrow().take_thinking();
            self.drain().and(stepped).map(|()| thinking)
        })
    }

    /// The new table would not know of a leaver who is still in their chair, and deal them in.
    pub(crate) fn hand_over(&self) -> Result<String> {
        self.nested(|| match self.leaving.iter().any(|user| user.get().is_some()) {
            true => Err(Error::state("a player is in the middle of leaving")),
            false => self.table.borrow().hand_over(),
        })
    }

    /// A save must never be ahead of the scores that the host has heard, so like any call it
    /// first delivers what waits. Inside `WriteSettlement` it does not, so that the host can
    /// commit the two together before anything else happens.
    pub(crate) fn save(&self) -> Result<String> {
        let save = || {
            let now_ms = self.read_clock();
            self.table.borrow().save(now_ms)
        };
        let is_at_settlement = self.outbox.borrow().is_at_settlement();
        if is_at_settlement { save() } else { self.nested(save) }
    }

    /// Delivers nothing, so any callback may ask. A chair plays until its score has gone out:
    /// a frame that is told otherwise frees the seat without calling the table first.
    pub(crate) fn is_playing(&self, chair: Chair) -> Result<bool> {
        let roster = self.table.borrow().roster();
        User { id: 0, chair, lookon: false }.check_chair(roster.chairs)?;
        Ok(roster.active.contains(chair) || self.outbox.borrow().holds_score(chair))
    }

    /// The frame still has a leaver in their chair, and a callback may start the next round.
    /// They must not be dealt into it, only to forfeit that one too.
    fn while_leaving(&self, user: User, body: impl FnOnce() -> Result<()>) -> Result<()> {
        let leaving = &self.leaving[user.chair];
        let outer = leaving.get();
        if !user.lookon {
            leaving.set(Some(user.id));
        }
        let left = self.descend(body);
        leaving.set(outer);
        left
    }

    #[inline(always)]
    fn nested<R>(&self, body: impl FnOnce() -> Result<R>) -> Result<R> {
        if self.depth.get() >= MAX_DEPTH && !self.outbox.borrow().is_empty() {
            return Err(too_deep());
        }
        self.descend(body)
    }

    #[inline(always)]
    fn descend<R>(&self, body: impl FnOnce() -> Result<R>) -> Result<R> {
        struct Leave<'a>(&'a Cell<u32>, u32);
        impl Drop for Leave<'_> {
            fn drop(&mut self) {
                self.0.set(self.1);
            }
        }

        let outer = self.depth.get();
        if outer >= MAX_DEPTH + RESERVE_DEPTH {
            return Err(too_deep());
        }
        self.depth.set(outer + 1);
        let _leave = Leave(&self.depth, outer);
        if outer > 0 {
            self.finish_outer_call();
        }
        body()
    }

    #[cold]
    fn finish_outer_call(&self) {
        // A fault here is the outer call's round, and has been logged.
        let _ = self.drain();
    }

    fn ask_seating(&self, chairs: usize) -> Result<Seating> {
        let mut seating = Seating { cell_score: self.host.cell_score(), ..Seating::default() };
        for chair in ChairSet::first(chairs).iter() {
            let stays = |sitter: &Sitter| self.leaving[chair].get() != Some(sitter.user_id);
            seating.sitters[chair] = self.host.sitter(chair)?.filter(stays);
        }
        Ok(seating)
    }

    /// A call nested in the clock's own callback has read it later, and the older reading must
    /// not pass for a step backwards.
    fn read_clock(&self) -> u64 {
        let (before_ms, read_ms) = (self.clock_ms.get(), self.host.clock_ms());
        if self.clock_ms.get() == before_ms {
            self.clock_ms.set(read_ms);
        }
        self.clock_ms.get()
    }

    fn run(&self, call: &Call<'_>) -> Result<()> {
        self.read_clock();
        self.run_now(call)
    }

    #[inline(always)]
    fn run_now(&self, call: &Call<'_>) -> Result<()> {
        let stepped = self.step(call);
        self.drain().and(stepped)
    }

    #[inline(always)]
    fn step(&self, call: &Call<'_>) -> Result<()> {
        self.table.borrow_mut().step(call, self.clock_ms.get(), self.outbox.borrow_mut().post())
    }

    /// Delivers all that waits. Fails if a settlement that waited for its revenue has voided the
    /// round.
    #[inline(always)]
    fn drain(&self) -> Result<()> {
        let mut settled = Ok(());
        loop {
            Outbox::deliver(&self.outbox, &self.host);
            let mut outbox = self.outbox.borrow_mut();
            let Some(question) = outbox.question() else {
                outbox.shrink();
                return settled;
            };
            drop(outbox);
            settled = settled.and(self.ask_revenue(question));
        }
    }

    #[cold]
    fn ask_revenue(&self, question: RevenueQuestion) -> Result<()> {
        let answer = self.host.revenue(question.chair, question.win);
        // A nested call cannot wait for this answer, so it may have asked for itself.
        let is_open = self.outbox.borrow().question() == Some(question);
        if is_open { self.step(&Call::Revenue(answer)) } else { Ok(()) }
    }
}

#[cold]
fn too_deep() -> Error {
    Error::new(Status::Limit, "callbacks are nested over 64 calls deep")
}
