//! A change to a game that exists, made without copying it.

use super::wire::WireOf;
use super::{
    ActionOf, Answer, EventOf, Fine, Game, Outcome, Profile, Question, RuleBytes, Setup, Step,
    Terms,
};
use crate::cards::CardFaces;
use crate::codec::{Ending, SeatScore};
use crate::{Chair, ChairSet, Result, Viewer};
use serde_json::Value;

type RulesOf<A> = <<A as Amendment>::Base as Game>::Rules;
type CarryOf<A> = <<A as Amendment>::Base as Game>::Carry;

/// What to change in a game: its scores, the cost of leaving, or what a round hands on.
/// [`Amended`] is the game that results. It keeps the base's name, rules file, moves, bots, wires
/// and header, so its clients need no change.
///
/// Scores still pass the table's settlement, which voids a round between seats that pays out
/// more than was lost. Like a game, each method must be a pure function of its arguments.
pub trait Amendment: 'static {
    /// The game to change.
    type Base: Game;

    /// Wires beside `native` and `json`. Override it to add one, or to change one of the base's.
    const STOCK_WIRES: &'static [WireOf<Self::Base>] = Self::Base::STOCK_WIRES;

    /// Checks the rules and describes the room. Override it to ask for a higher entry balance.
    fn profile(rules: &RulesOf<Self>, terms: &Terms) -> Result<Profile> {
        Self::Base::profile(rules, terms)
    }

    /// Changes the gross scores of a round that has finished. `setup.players` are those who have
    /// not left it.
    fn outcome(_round: &Self::Base, _setup: &Setup, _outcome: &mut Outcome) {}

    /// The score of a player who leaves, in place of the base's `score`. The house keeps what is
    /// charged beyond that, unless [`outcome`](Self::outcome) hands it out. Where bots finish the
    /// round, `score` is the [fine](Game::fine), and `outcome` amends their result for all seats.
    fn leaver_score(_round: &Self::Base, _setup: &Setup, _chair: Chair, score: i64) -> i64 {
        score
    }

    /// What a finished round hands to the next, such as who banks.
    fn carry(round: &Self::Base) -> CarryOf<Self> {
        round.carry()
    }
}

/// One round of a game under an [`Amendment`].
pub struct Amended<A: Amendment> {
    pub(crate) base: A::Base,
    setup: Setup,
}

impl<A: Amendment> Clone for Amended<A> {
    fn clone(&self) -> Self {
        Self { base: self.base.clone(), setup: self.setup }
    }
}

impl<A: Amendment> Amended<A> {
    fn amend_outcome(&self, step: &mut Step<'_, EventOf<Self>>) {
        if let Some(outcome) = &mut step.end.outcome {
            A::outcome(&self.base, &self.setup, outcome);
        }
    }
}

#[deny(clippy::missing_trait_methods, reason = "a default would hide the base's own")]
impl<A: Amendment> Game for Amended<A> {
    const NAME: &'static str = A::Base::NAME;
    const TITLE: &'static str = A::Base::TITLE;
    const RULES_SCHEMA: Option<&'static str> = A::Base::RULES_SCHEMA;
    const CARD_FACES: CardFaces = A::Base::CARD_FACES;
    const STOCK_WIRES: &'static [WireOf<Self>] = A::STOCK_WIRES;
    const ADDED_RULES: &'static str = A::Base::ADDED_RULES;

    type Rules = RulesOf<A>;
    type Carry = CarryOf<A>;
    type View = <A::Base as Game>::View;

    fn profile(rules: &Self::Rules, terms: &Terms) -> Result<Profile> {
        A::profile(rules, terms)
    }

    fn largest_score(rules: &Self::Rules) -> i64 {
        A::Base::largest_score(rules)
    }

    fn private_rules(bytes: &RuleBytes) -> Vec<(&'static str, Value)> {
        A::Base::private_rules(bytes)
    }

    fn has_opener(rules: &Self::Rules) -> bool {
        A::Base::has_opener(rules)
    }

    fn new(rules: &Self::Rules, carry: &Self::Carry, setup: &Setup) -> Self {
        Self { base: A::Base::new(rules, carry, setup), setup: *setup }
    }

    fn deal(&mut self, step: &mut Step<'_, EventOf<Self>>) {
        self.base.deal(step);
        self.amend_outcome(step);
    }

    fn play(
        &mut self,
        chair: Chair,
        action: &ActionOf<Self>,
        step: &mut Step<'_, EventOf<Self>>,
    ) -> Result<()> {
        self.base.play(chair, action, step)?;
        self.amend_outcome(step);
        Ok(())
    }

    fn leave(&mut self, chair: Chair, step: &mut Step<'_, EventOf<Self>>) -> i64 {
        let score = self.base.leave(chair, step);
        self.setup.players.remove(chair);
        self.amend_outcome(step);
        A::leaver_score(&self.base, &self.setup, chair, score)
    }

    fn fine(&self, chair: Chair) -> Option<Fine> {
        let fine = self.base.fine(chair)?;
        let setup = Setup { players: self.setup.players.without(chair), ..self.setup };
        Some(Fine { amount: -A::leaver_score(&self.base, &setup, chair, -fine.amount), ..fine })
    }

    fn dismiss(&mut self, step: &mut Step<'_, EventOf<Self>>) {
        self.base.dismiss(step);
    }

    fn awaited(&self) -> ChairSet {
        self.base.awaited()
    }

    fn is_turn_hidden(&self) -> bool {
        self.base.is_turn_hidden()
    }

    fn resume(&mut self, step: &mut Step<'_, EventOf<Self>>) {
        self.base.resume(step);
        self.amend_outcome(step);
    }

    fn decoy_percent(&self) -> u8 {
        self.base.decoy_percent()
    }

    fn asked(&self) -> ChairSet {
        self.base.asked()
    }

    fn view(&self, viewer: Viewer) -> Self::View {
        self.base.view(viewer)
    }

    fn carry(&self) -> Self::Carry {
        A::carry(&self.base)
    }

    fn book(carry: &mut Self::Carry, ending: Ending, scores: &[SeatScore]) {
        A::Base::book(carry, ending, scores);
    }

    fn reseat(carry: &mut Self::Carry) {
        A::Base::reseat(carry);
    }

    fn admit(rules: &Self::Rules, action: ActionOf<Self>) -> Result<ActionOf<Self>> {
        A::Base::admit(rules, action)
    }

    /// The base's answers may hold scores, which the amendment would make wrong.
    fn judge(_rules: &Self::Rules, _question: &mut Question) -> Answer {
        Err(crate::Error::refused(format!("an amended {} answers no questions", Self::NAME)).into())
    }
}
