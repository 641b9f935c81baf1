//! A round as a pure function of its inputs: no host, wire or clock reaches it.

use super::Ending;
use crate::game::{ActionOf, Dealer, EventOf, Game, Outcome, Setup, Step, StepEnd};
use crate::{Chair, ChairSet, Error, Result, Viewer};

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
}

/// What an input led to.
#[derive(Default)]
pub(crate) struct Progress {
    pub(super) end: StepEnd,
    leaver_score: i64,
}

/// What there is to settle after an input.
pub(crate) struct Close<'a> {
    pub(crate) ending: Ending,
    pub(crate) leaver: Option<(Chair, i64)>,
    pub(super) outcome: Option<&'a Outcome>,
}

impl Progress {
    #[inline]
    pub(crate) fn close<A>(&self, input: &Input<A>) -> Option<Close<'_>> {
        let outcome = self.end.outcome.as_ref();
        let (ending, leaver) = match (input, outcome) {
            (&Input::Leave(chair), None) => (Ending::Leaver, Some(chair)),
            (&Input::Leave(chair), Some(_)) => (Ending::Finished, Some(chair)),
            (_, None) => return None,
            (Input::Dismiss, Some(_)) => (Ending::Dismissed, None),
            (_, Some(_)) => (Ending::Finished, None),
        };
        Some(Close { ending, leaver: leaver.map(|chair| (chair, self.leaver_score)), outcome })
    }
}

#[derive(Clone)]
pub(crate) struct Round<G: Game> {
    pub(crate) game: G,
    pub(crate) dealer: Dealer,
    players: ChairSet,
    inputs: u32,
}

impl<G: Game> Round<G> {
    pub(crate) fn new(rules: &G::Rules, carry: &G::Carry, setup: &Setup, dealer: Dealer) -> Self {
        Self { game: G::new(rules, carry, setup), dealer, players: setup.players, inputs: 0 }
    }

    #[inline(always)]
    pub(crate) fn advance(
        &mut self,
        input: &Input<ActionOf<G>>,
        now_ms: u32,
        tell: &mut dyn FnMut(Option<Viewer>, &EventOf<G>),
        progress: &mut Progress,
    ) -> Result<()> {
        if self.inputs == MAX_INPUTS {
            return Err(Error::fault("the round is over the limit of 4096 moves"));
        }
        let (dealer, end) = (&mut self.dealer, &mut progress.end);
        let step = &mut Step { now_ms, players: self.players, dealer, tell, end };
        match *input {
            Input::Deal => self.game.deal(step),
            Input::Move(chair, _, ref action) => self.game.play(chair, action, step)?,
            Input::Leave(chair) => progress.leaver_score = self.game.leave(chair, step),
            Input::Dismiss => {
                self.game.dismiss(step);
                step.finish(Outcome::default());
            }
        }
        self.inputs += 1;
        Ok(())
    }
}
