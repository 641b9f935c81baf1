//! A game's only contact with the world during one step.

use super::{Dealer, Game, Outcome};
use crate::cards::{Card, Seed};
use crate::{Chair, ChairSet, Viewer};

/// An event, with those who are told it.
pub(crate) type Told<E> = (Hearers, E);

#[derive(Clone, Copy)]
pub(crate) enum Hearers {
    All,
    Only(Viewer),
    /// Every viewer but that of this seat.
    AllBut(Chair),
}

impl Hearers {
    pub(crate) fn include(self, viewer: Viewer) -> bool {
        match self {
            Self::All => true,
            Self::Only(only) => only == viewer,
            Self::AllBut(chair) => !viewer.is(chair),
        }
    }
}

/// What a game asked of the runtime in one step.
#[derive(Default)]
pub(crate) struct StepEnd {
    pub(crate) new_turn: bool,
    pub(crate) has_shuffled: bool,
    pub(crate) turn_ms: Option<u32>,
    pub(crate) outcome: Option<Outcome>,
}

/// Tells the time, shuffles, carries events to their viewers, and takes the outcome.
pub struct Step<'a, E> {
    pub(crate) now_ms: u32,
    pub(crate) players: ChairSet,
    pub(crate) dealer: &'a mut Dealer,
    pub(crate) events: &'a mut Vec<Told<E>>,
    pub(crate) end: &'a mut StepEnd,
}

impl<E> Step<'_, E> {
    /// Runs a step that nobody hears of, at time 0 and with a fixed deal: for a judge that
    /// follows a list of moves.
    pub fn unobserved<R>(run: impl FnOnce(&mut Step<'_, E>) -> R) -> R {
        let (dealer, end) = (&mut Dealer::new(Seed([0; 32]), false), &mut StepEnd::default());
        run(&mut Step { now_ms: 0, players: ChairSet::EMPTY, dealer, events: &mut Vec::new(), end })
    }

    /// Milliseconds since the round began.
    pub fn now_ms(&self) -> u32 {
        self.now_ms
    }

    /// Shuffles `deck`. A game may call it again for a redeal.
    pub fn shuffle(&mut self, deck: &mut [Card]) {
        self.end.has_shuffled = true;
        self.dealer.shuffle(deck);
    }

    /// Draws a lot from 0 to `count - 1`, such as who starts.
    pub fn draw_lot(&mut self, count: usize) -> usize {
        let count = u32::try_from(count).expect("too many lots");
        self.dealer.draw_lot(count) as usize
    }

    /// Tells every player and spectator something that is public.
    pub fn tell_all(&mut self, event: E) {
        self.events.push((Hearers::All, event));
    }

    /// Tells each viewer what `word` makes of their own view of `game`, if anything.
    /// This is the way to send cards that are not public.
    pub fn tell_each<G: Game>(&mut self, game: &G, word: impl Fn(&G::View) -> Option<E>) {
        for viewer in self.players.iter().map(Viewer::Seat).chain([Viewer::Public]) {
            if let Some(event) = word(&game.view(viewer)) {
                self.events.push((Hearers::Only(viewer), event));
            }
        }
    }

    /// Tells one seat, and the spectators who are shown its hand.
    pub fn tell_only(&mut self, chair: Chair, event: E) {
        self.events.push((Hearers::Only(Viewer::Seat(chair)), event));
    }

    /// Tells one seat `own`, and every other viewer `public`. It builds no view, so it is quicker
    /// than [`tell_each`](Self::tell_each), and the game must keep secrets out of `public` itself.
    pub fn tell_apart(&mut self, chair: Chair, own: E, public: E) {
        self.tell_only(chair, own);
        self.events.push((Hearers::AllBut(chair), public));
    }

    /// Restarts the clock with the room's turn length. The clock also restarts by itself when a
    /// chair that was not awaited becomes so, but not when the same chairs must act again.
    pub fn begin_turn(&mut self) {
        self.end.new_turn = true;
        self.end.turn_ms = None;
    }

    /// Restarts the clock with a length of the game's own.
    pub fn begin_turn_of(&mut self, turn_ms: u32) {
        self.end.new_turn = true;
        self.end.turn_ms = Some(turn_ms);
    }

    /// Ends the round with these gross scores.
    pub fn finish(&mut self, outcome: Outcome) {
        self.end.outcome = Some(outcome);
    }
}
