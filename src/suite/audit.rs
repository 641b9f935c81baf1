//! What the shared checks need to be told about a game.

use crate::Viewer;
use crate::cards::Card;
use crate::game::{ActionOf, Amended, Amendment, Game};

/// A game's own statement of what is secret. Write it from the rules and not from
/// [`Game::view`], since the view is what it checks.
pub trait Audited: Game {
    /// Whether the game hides anything. If not, the secrecy check only shows that it never
    /// shuffles.
    const HAS_SECRETS: bool = true;

    /// The positions in `deck`, the round's latest shuffle, of every card that `viewer` has had
    /// no right to see so far. Cards that were not dealt count too. Of a card with several copies,
    /// leave out the very copy that was shown, or else all that it may have been.
    fn hidden_positions(&self, deck: &[Card], viewer: Viewer) -> Vec<usize>;

    /// The same move after hidden cards were exchanged. Needed where a move names cards that
    /// stay hidden.
    fn with_cards(action: &ActionOf<Self>, _exchange: &dyn Fn(Card) -> Card) -> ActionOf<Self> {
        action.clone()
    }

    /// False once the rules themselves have let `viewer` tell two rounds apart that differ in
    /// hidden cards: by a pass that "must beat" allows in only one, say, or by an early end. It is
    /// asked after each input, which `other` may have refused, and a trial stops when it is false.
    /// Any difference that it does not declare is a leak.
    fn look_alike(&self, _other: &Self, _viewer: Viewer) -> bool {
        true
    }

    /// False while the round has yet to decide what each seat plays for, and a leave costs a flat
    /// sum. [`check_leaving`](super::check_leaving) then weighs it over many deals, not in each.
    fn is_staked(&self) -> bool {
        true
    }

    /// A view with all that a stock wire cannot carry set to a fixed value.
    fn as_carried_by(_wire: &str, view: Self::View) -> Self::View {
        view
    }
}

#[deny(clippy::missing_trait_methods, reason = "a default would hide the base's own")]
impl<A: Amendment<Base: Audited>> Audited for Amended<A> {
    const HAS_SECRETS: bool = A::Base::HAS_SECRETS;

    fn hidden_positions(&self, deck: &[Card], viewer: Viewer) -> Vec<usize> {
        self.base.hidden_positions(deck, viewer)
    }

    fn with_cards(action: &ActionOf<Self>, exchange: &dyn Fn(Card) -> Card) -> ActionOf<Self> {
        A::Base::with_cards(action, exchange)
    }

    fn look_alike(&self, other: &Self, viewer: Viewer) -> bool {
        self.base.look_alike(&other.base, viewer)
    }

    fn is_staked(&self) -> bool {
        self.base.is_staked()
    }

    fn as_carried_by(wire: &str, view: Self::View) -> Self::View {
        A::Base::as_carried_by(wire, view)
    }
}
