//! What a room knows of its client objects, so that its tables can log why a robot does not move.
//! A fault in a wire strikes every robot in every round, so each kind is logged once a room.

use crate::codec::User;
use crate::{Error, Status};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[derive(Default)]
pub(crate) struct Watch {
    state: Mutex<State>,
    /// Spares each of a table's steps the lock.
    has_lines: AtomicBool,
}

#[derive(Default)]
struct State {
    clients: BTreeMap<Key, Arc<Mutex<Progress>>>,
    made: u64,
    logged: Vec<Fault>,
    lines: Vec<String>,
}

/// A player's id and chair, and how many clients the room had made before.
type Key = (u32, usize, u64);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fault {
    CannotRead,
    NotDue,
    NoMove,
    TurnedDown,
    Unsent,
}

#[derive(Default)]
struct Progress {
    /// What the host has been told since the client's last packet.
    is_due: Option<bool>,
    /// A person's client may be due and rightly let the time run out.
    is_robot: bool,
    /// Since its last scene.
    has_missed_a_packet: bool,
    /// What became of the bot's move in this turn.
    attempt: Option<Attempt>,
}

enum Attempt {
    Made,
    Failed(Error),
    /// With the code alone, since the sentence may name a card.
    TurnedDown(&'static str),
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Watch {
    pub(crate) fn follow(self: &Arc<Self>, user: User) -> Watched {
        let (mut state, progress) = (lock(&self.state), Arc::default());
        let key = (user.id, user.chair.index(), state.made);
        state.made += 1;
        if !user.lookon {
            state.clients.insert(key, Arc::clone(&progress));
        }
        Watched { watch: Arc::clone(self), user, key, progress }
    }

    /// The time has run out for a player who is online.
    pub(crate) fn note_timeout(&self, user: User) {
        let Some(progress) = self.progress_of(user) else { return };
        let (fault, cause) = match &*lock(&progress) {
            Progress { has_missed_a_packet: true, .. } => return,
            Progress { is_due: Some(false), .. } => {
                (Fault::NotDue, "no message that it read told it of its turn".into())
            }
            Progress { attempt: Some(Attempt::Failed(cause)), .. } => {
                (Fault::NoMove, format!("it could make no move: {cause}"))
            }
            Progress { attempt: Some(Attempt::TurnedDown(code)), .. } => {
                (Fault::TurnedDown, format!("the table turned its move down as {code:?}"))
            }
            Progress { is_robot: true, .. } => {
                (Fault::Unsent, "it knew of its turn, but the frame sent no move in time".into())
            }
            _ => return,
        };
        self.log(fault, user, &format!("was awaited and did not move: {cause}"));
    }

    /// A table has turned a player's packet down.
    #[cold]
    pub(crate) fn note_refusal(&self, user: User, cause: &Error) {
        let Some(progress) = self.progress_of(user) else { return };
        if !matches!(lock(&progress).attempt, Some(Attempt::Made)) {
            return;
        }
        lock(&progress).attempt = Some(Attempt::TurnedDown(cause.code()));
        // A frame drops whoever sends such a packet, so no timeout follows.
        if cause.status() == Status::Malformed {
            self.log(Fault::TurnedDown, user, "wrote a move that its table cannot read");
        }
    }

    /// A line for the log, which any of the room's tables may write.
    pub(crate) fn take_line(&self) -> Option<String> {
        if self.has_lines.load(Ordering::Relaxed) { self.pop_line() } else { None }
    }

    #[cold]
    fn pop_line(&self) -> Option<String> {
        let mut state = lock(&self.state);
        let line = state.lines.pop();
        self.has_lines.store(!state.lines.is_empty(), Ordering::Relaxed);
        line
    }

    /// None if the player has no client here, or several, of which any might be the one that plays.
    fn progress_of(&self, user: User) -> Option<Arc<Mutex<Progress>>> {
        let (state, chair) = (lock(&self.state), user.chair.index());
        let mut own = state.clients.range((user.id, chair, 0)..=(user.id, chair, u64::MAX));
        let (_, only) = own.next().filter(|_| !user.lookon && own.next().is_none())?;
        Some(Arc::clone(only))
    }

    fn log(&self, fault: Fault, User { id, chair, .. }: User, what: &str) {
        let mut state = lock(&self.state);
        if !state.logged.contains(&fault) {
            state.logged.push(fault);
            state.lines.push(format!("robot {id} in chair {chair} {what} (logged once a room)"));
            self.has_lines.store(true, Ordering::Relaxed);
        }
    }
}

/// One client's end of a [`Watch`].
pub(crate) struct Watched {
    watch: Arc<Watch>,
    user: User,
    key: Key,
    progress: Arc<Mutex<Progress>>,
}

impl Watched {
    pub(super) fn note_read(&self, is_scene: bool) {
        let mut progress = lock(&self.progress);
        progress.is_due = None;
        progress.has_missed_a_packet &= !is_scene;
        // The table has gone on, so a later refusal is not of that move.
        progress.attempt.take_if(|attempt| matches!(attempt, Attempt::Made));
    }

    #[cold]
    pub(super) fn note_unread(&self, packet: &str, cause: &Error) {
        if cause.status() != Status::Ignored {
            lock(&self.progress).has_missed_a_packet = true;
            self.watch.log(Fault::CannotRead, self.user, &format!("cannot read {packet}: {cause}"));
        }
    }

    /// The host has asked whether a move is due.
    pub(super) fn note_due(&self, is_due: bool, is_robot: bool) {
        let mut progress = lock(&self.progress);
        progress.is_due = Some(is_due);
        progress.is_robot |= is_robot;
        if !is_due {
            progress.attempt = None;
        }
    }

    pub(super) fn note_move(&self, failure: Option<&Error>) {
        lock(&self.progress).attempt =
            Some(failure.cloned().map_or(Attempt::Made, Attempt::Failed));
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        lock(&self.watch.state).clients.remove(&self.key);
    }
}
