//! A game's only contact with the world during one step.

use super::{Game, Outcome};
use crate::cards::{Card, Seed, Shuffler};
use crate::hex::HexCards;
use crate::record::Draw;
use crate::{ChairSet, Viewer};

/// The source of a round's deals.
#[derive(Clone)]
pub(crate) struct Dealer {
    shuffler: Shuffler,
    /// Decks that a test put in place of the next shuffles, the last one first.
    stacked: Option<Vec<Vec<Card>>>,
    /// Every deck and lot handed out, where a record or a test needs them.
    pub(crate) draws: Option<Vec<Draw>>,
}

impl Dealer {
    pub(crate) fn new(seed: Seed, keeps_draws: bool) -> Self {
        Self { shuffler: Shuffler::new(seed), stacked: None, draws: keeps_draws.then(Vec::new) }
    }

    pub(crate) fn stacked(seed: Seed, mut decks: Vec<Vec<Card>>) -> Self {
        decks.reverse();
        Self { stacked: Some(decks), ..Self::new(seed, true) }
    }

    /// Gives up the draws, unless a test may yet read them.
    pub(crate) fn take_draws(&mut self) -> Option<Vec<Draw>> {
        if self.stacked.is_some() { self.draws.clone() } else { self.draws.take() }
    }

    /// Every deck handed out.
    pub(crate) fn decks(&self) -> Vec<Vec<Card>> {
        self.draws.iter().flatten().filter_map(Draw::deck).map(Vec::from).collect()
    }

    fn shuffle(&mut self, deck: &mut [Card]) {
        let from = (self.draws.is_some() && !deck.is_sorted()).then(|| HexCards(deck.to_vec()));
        // Shuffled even when replaced, so that later draws do not depend on the stacking.
        self.shuffler.shuffle(deck);
        let stacked = self.stacked.as_mut().and_then(Vec::pop);
        for (position, card) in stacked.into_iter().flatten().enumerate() {
            let found = deck[position..].iter().position(|&other| other == card);
            deck.swap(position, position + found.expect("a stacked card is not in the deck"));
        }
        if let Some(draws) = &mut self.draws {
            draws.push(Draw::Deck { deck: HexCards(deck.to_vec()), from });
        }
    }

    pub(crate) fn draw_lot(&mut self, of: u32) -> u32 {
        let lot = self.shuffler.below(of);
        if let Some(draws) = &mut self.draws {
            draws.push(Draw::Lot { lot, of });
        }
        lot
    }
}

/// What a game asked of the runtime in one step.
#[derive(Default)]
pub(crate) struct StepEnd {
    pub(crate) new_turn: bool,
    pub(crate) turn_ms: Option<u32>,
    pub(crate) outcome: Option<Outcome>,
}

/// Tells the time, shuffles, carries events to their viewers, and takes the outcome.
pub struct Step<'a, E> {
    pub(crate) now_ms: u32,
    pub(crate) players: ChairSet,
    pub(crate) dealer: &'a mut Dealer,
    /// Sends an event to one viewer, or with `None` to all.
    pub(crate) tell: &'a mut dyn FnMut(Option<Viewer>, &E),
    pub(crate) end: &'a mut StepEnd,
}

impl<E> Step<'_, E> {
    /// Runs a step that nobody hears of, at time 0 and with a fixed deal: for a judge that
    /// follows a list of moves.
    pub fn unobserved<R>(run: impl FnOnce(&mut Step<'_, E>) -> R) -> R {
        let (dealer, end) = (&mut Dealer::new(Seed([0; 32]), false), &mut StepEnd::default());
        run(&mut Step { now_ms: 0, players: ChairSet::EMPTY, dealer, tell: &mut |_, _| {}, end })
    }

    /// Milliseconds since the round began.
    pub fn now_ms(&self) -> u32 {
        self.now_ms
    }

    /// Shuffles `deck`. A game may call it again for a redeal.
    pub fn shuffle(&mut self, deck: &mut [Card]) {
        self.dealer.shuffle(deck);
    }

    /// Draws a lot from 0 to `count - 1`, such as who starts.
    pub fn draw_lot(&mut self, count: usize) -> usize {
        let count = u32::try_from(count).expect("too many lots");
        self.dealer.draw_lot(count) as usize
    }

    /// Tells every player and spectator something that is public.
    pub fn tell_all(&mut self, event: E) {
        (self.tell)(None, &event);
    }

    /// Tells each viewer what `word` makes of their own view of `game`, if anything.
    /// This is the way to send cards that are not public.
    pub fn tell_each<G: Game>(&mut self, game: &G, word: impl Fn(&G::View) -> Option<E>) {
        for viewer in self.players.iter().map(Viewer::Seat).chain([Viewer::Public]) {
            if let Some(event) = word(&game.view(viewer)) {
                (self.tell)(Some(viewer), &event);
            }
        }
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
