//! A round as a pure function of its inputs: no host, wire or clock reaches it.

use crate::codec::Ending;
use crate::game::{ActionOf, Dealer, EventOf, Fine, Game, Outcome, Setup, Step, StepEnd, Told};
use crate::round::{Pause, Pauses, Ruleset};
use crate::{Chair, ChairSet, Error, Result};

/// No game here comes near it; it bounds a round that players could otherwise drag out.
const MAX_INPUTS: u32 = 4096;

/// Who chose a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mover {
    Player,
    Bot,
    Timeout,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Input<A> {
    Deal,
    Move(Chair, Mover, A),
    Leave(Chair),
    Dismiss,
    /// The end of a hidden turn's pause.
    Resume,
}

/// What an input led to.
#[derive(Default)]
pub(crate) struct Progress {
    pub(crate) end: StepEnd,
    leaver_score: i64,
}

/// What there is to settle after an input.
pub(crate) struct Close<'a> {
    pub(crate) ending: Ending,
    pub(crate) leaver: Option<(Chair, i64)>,
    /// The least that the leaver pays.
    pub(super) fine: Fine,
    pub(super) outcome: Option<&'a Outcome>,
}

/// A leave after which bots finish the round.
#[derive(Clone)]
struct Flight<G> {
    leaver: Chair,
    fine: Fine,
    /// For clients that were not told the bots' moves: the game as the leave alone ended it.
    shown: Option<G>,
}

#[derive(Clone)]
pub(crate) struct Round<G: Game> {
    pub(crate) game: G,
    pub(crate) dealer: Dealer,
    pub(crate) pauses: Pauses,
    players: ChairSet,
    inputs: u32,
    /// In a hidden turn, the chairs up to that of the move which opened it.
    answer_last: ChairSet,
    plays_out_leaves: bool,
    flight: Option<Box<Flight<G>>>,
    events: Vec<Told<EventOf<G>>>,
}

impl<G: Game> Round<G> {
    const EVENT_BYTES: usize = size_of::<Told<EventOf<G>>>();
    /// Enough for one move, so that it allocates nothing. A game with large events tells few.
    const USUAL_EVENTS: usize = if Self::EVENT_BYTES > 64 { 8 } else { 16 };
    /// What it keeps on the heap.
    pub(crate) const USUAL_BYTES: usize = Self::USUAL_EVENTS * Self::EVENT_BYTES;

    pub(crate) fn new(
        ruleset: &Ruleset<G>,
        carry: &G::Carry,
        setup: &Setup,
        mut dealer: Dealer,
    ) -> Self {
        let players = setup.players;
        let is_drawn = ruleset.draws_opener() && players.len() > 1;
        let lot = is_drawn.then(|| dealer.draw_lot(players.len() as u32));
        let opener = lot.and_then(|lot| players.iter().nth(lot as usize));
        let game = G::new(&ruleset.rules.game, carry, &Setup { opener, ..*setup });
        let plays_out_leaves = ruleset.plays_out_leaves();
        let events = Vec::with_capacity(Self::USUAL_EVENTS);
        let pauses = Pauses::new(setup.turn_ms > 0);
        Self {
            game,
            dealer,
            pauses,
            players,
            inputs: 0,
            answer_last: ChairSet::EMPTY,
            plays_out_leaves,
            flight: None,
            events,
        }
    }

    /// What the last step told.
    pub(crate) fn events(&self) -> &[Told<EventOf<G>>] {
        &self.events
    }

    /// In a hidden turn, those who are awaited.
    pub(crate) fn awaited_in_secret(&self) -> Option<ChairSet> {
        self.game.is_turn_hidden().then(|| self.game.awaited())
    }

    /// Those whom everyone knows to be awaited.
    pub(crate) fn awaited_openly(&self) -> ChairSet {
        if self.game.is_turn_hidden() { ChairSet::EMPTY } else { self.game.awaited() }
    }

    /// The order in which the server moves for `chairs`. The first answer to a hidden turn may
    /// win, so there it goes round from the last mover, which favours no chair.
    pub(crate) fn in_order(&self, chairs: ChairSet) -> impl Iterator<Item = Chair> + use<G> {
        let last = if self.game.is_turn_hidden() { self.answer_last } else { ChairSet::EMPTY };
        (chairs - last).iter().chain((chairs & last).iter())
    }

    /// The pause of a hidden turn, which only [`Input::Resume`] or a claim ends.
    pub(crate) fn pause(&self) -> Option<Pause> {
        self.game.is_turn_hidden().then(|| self.pauses.latest(self.game.decoy_percent()))?
    }

    /// The fine, if bots would finish the round after a leave by `chair`.
    pub(crate) fn fine(&self, chair: Chair) -> Option<Fine> {
        self.plays_out_leaves.then(|| self.game.fine(chair))?
    }

    /// Whether such a leave has come, so that only the server moves.
    pub(crate) fn is_left_to_bots(&self) -> bool {
        self.flight.is_some()
    }

    /// After such a leave, tells the round's end as if no bot were to finish it.
    pub(crate) fn show_as_left(&mut self, now_ms: u32) {
        let Some(flight) = &mut self.flight else { return };
        let (dealer, end) = (&mut self.dealer.clone(), &mut StepEnd::default());
        let step =
            &mut Step { now_ms, players: self.players, dealer, events: &mut self.events, end };
        flight.shown.insert(self.game.clone()).leave(flight.leaver, step);
    }

    /// Whether bots have taken it over, after a leave.
    pub(crate) fn is_played_out(&self) -> bool {
        self.flight.is_some()
    }

    /// The game as its clients know it.
    pub(crate) fn shown(&self) -> &G {
        self.flight.as_ref().and_then(|flight| flight.shown.as_ref()).unwrap_or(&self.game)
    }

    #[inline(always)]
    pub(crate) fn advance(
        &mut self,
        input: &Input<ActionOf<G>>,
        now_ms: u32,
        progress: &mut Progress,
    ) -> Result<()> {
        self.events.clear();
        if self.inputs >= MAX_INPUTS {
            return Err(too_long());
        }
        if let Input::Leave(leaver) = *input
            && let Some(fine) = self.fine(leaver)
        {
            self.flight = Some(Box::new(Flight { leaver, fine, shown: None }));
            return Ok(());
        }
        let (dealer, end) = (&mut self.dealer, &mut progress.end);
        let was_hidden = self.game.is_turn_hidden();
        let step =
            &mut Step { now_ms, players: self.players, dealer, events: &mut self.events, end };
        match *input {
            Input::Deal => self.game.deal(step),
            Input::Move(chair, _, ref action) => match self.game.play(chair, action, step) {
                // Its clients would miss the event, and never match the table again.
                Err(_) if !step.events.is_empty() => {
                    return Err(Error::fault("the game refused a move that it had begun to make"));
                }
                played => played?,
            },
            Input::Leave(chair) => progress.leaver_score = self.game.leave(chair, step),
            Input::Dismiss => {
                self.game.dismiss(step);
                step.finish(Outcome::default());
            }
            Input::Resume if was_hidden && self.game.awaited().is_empty() => {
                step.begin_turn();
                self.game.resume(step);
            }
            Input::Resume => return Err(Error::malformed("no pause can end here")),
        }
        self.inputs += 1;
        while self.game.is_turn_hidden() && step.end.outcome.is_none() {
            step.end.new_turn |= !was_hidden;
            if step.end.new_turn {
                self.pauses.begin_turn(step.dealer);
                if let Input::Move(mover, ..) = *input {
                    self.answer_last = ChairSet::first(mover.index() + 1);
                }
            }
            let percent = self.game.decoy_percent();
            let is_made = |pause: Pause| !step.end.new_turn || pause.is_decoy(percent);
            if !self.game.awaited().is_empty() || self.pauses.latest(percent).is_some_and(is_made) {
                break;
            } else if self.inputs >= MAX_INPUTS {
                return Err(too_long());
            }
            self.inputs += 1;
            step.begin_turn();
            self.game.resume(step);
        }
        Ok(())
    }

    /// What there is to settle after `input`, which led to `progress`.
    #[inline(always)]
    pub(crate) fn close<'a>(
        &self,
        input: &Input<ActionOf<G>>,
        progress: &'a Progress,
    ) -> Option<Close<'a>> {
        let outcome = progress.end.outcome.as_ref();
        if let Some(&Flight { leaver, fine, .. }) = self.flight.as_deref() {
            let leaver = Some((leaver, outcome?.score(leaver)));
            return Some(Close { ending: Ending::Finished, leaver, fine, outcome });
        }
        let (ending, leaver) = match (input, outcome) {
            (&Input::Leave(chair), None) => (Ending::Leaver, Some(chair)),
            (&Input::Leave(chair), Some(_)) => (Ending::Finished, Some(chair)),
            (_, None) => return None,
            (Input::Dismiss, Some(_)) => (Ending::Dismissed, None),
            (_, Some(_)) => (Ending::Finished, None),
        };
        let leaver = leaver.map(|chair| (chair, progress.leaver_score));
        Some(Close { ending, leaver, fine: Fine::default(), outcome })
    }
}

fn too_long() -> Error {
    Error::fault("the round is over the limit of 4096 moves")
}
