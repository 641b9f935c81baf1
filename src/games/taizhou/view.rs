//! One viewer's half of a round: which moves are open, and what each event changes.
//! The server asks the same questions of the same type, so each rule is written once.

use super::{Action, Event, Phase, Split, View, bot};
use crate::cards::Card;
use crate::game::{self, Bot, Level, Search};
use crate::{Chair, ChairSet, Error, Result};

impl View {
    /// The seats that have neither folded nor left.
    pub fn still_in(&self) -> ChairSet {
        self.players - self.folded - self.left
    }

    /// The seats still in, but for the banker.
    pub fn challengers(&self) -> ChairSet {
        self.still_in().without(self.banker)
    }

    /// The seats that have a move to make.
    pub fn awaited(&self) -> ChairSet {
        match self.phase {
            Phase::Dealing | Phase::Over => ChairSet::EMPTY,
            Phase::Splitting => self.still_in() - self.has_split,
            Phase::Staking => ChairSet::only(self.banker),
            Phase::Calling => self.challengers() - self.called,
        }
    }

    /// Refuses a move that this seat may not make, and says why.
    pub fn check(&self, action: &Action) -> Result<()> {
        self.check_turn(action)?;
        match *action {
            Action::Split { front, back } => self.split_of(front, back).map(drop),
            Action::Stake { stake } if !self.allows_stake(stake) => Err(Error::refusal(
                "bad_amount",
                format!("the stake must be from {} to {}, not {stake}", self.ante, self.max_stake),
            )),
            _ => Ok(()),
        }
    }

    fn check_turn(&self, action: &Action) -> Result<()> {
        let seat =
            self.seat.ok_or_else(|| Error::refusal("spectator", "a spectator cannot move"))?;
        let is_banker = seat == self.banker;
        let (code, cause) = match (self.phase, action) {
            (Phase::Dealing, _) => ("wrong_phase", "the cards have not been dealt"),
            (Phase::Over, _) => ("wrong_phase", "the round is over"),
            _ if self.folded.contains(seat) => ("not_in_round", "this seat has folded"),
            _ if !self.still_in().contains(seat) => {
                ("not_in_round", "this seat is not in the round")
            }
            (_, Action::Split { .. }) if self.has_split.contains(seat) => {
                ("already_done", "this seat has already split")
            }
            (_, Action::Stake { .. }) if !is_banker => {
                ("not_banker", "only the banker names the stake")
            }
            (Phase::Splitting, Action::Stake { .. }) => {
                ("wrong_phase", "not every seat has split yet")
            }
            (Phase::Calling, Action::Stake { .. }) => {
                ("already_done", "the stake has already been named")
            }
            (_, Action::Call) if is_banker => ("banker_cannot", "the banker does not call"),
            (Phase::Splitting | Phase::Staking, Action::Call) => {
                ("no_stake_yet", "the stake has not been named yet")
            }
            _ if self.called.contains(seat) => ("already_done", "this seat has already called"),
            (_, Action::Fold) if is_banker && self.has_split.contains(seat) => {
                ("banker_cannot", "the banker cannot fold after splitting")
            }
            _ if !self.awaited().contains(seat) => {
                ("no_stake_yet", "a seat that has split may fold only once the stake is named")
            }
            _ => return Ok(()),
        };
        Err(Error::refusal(code, cause))
    }

    fn allows_stake(&self, stake: i64) -> bool {
        (self.ante..=self.max_stake).contains(&stake)
    }

    /// Judges and sorts two hands, which must be this seat's four cards.
    pub(super) fn split_of(&self, one: [Card; 2], other: [Card; 2]) -> Result<Split> {
        let named = [one[0], one[1], other[0], other[1]];
        for (position, card) in named.iter().enumerate() {
            if !self.cards.contains(card) {
                return Err(Error::refusal("not_held", format!("this seat does not hold {card}")));
            }
            if named[..position].contains(card) {
                return Err(Error::refusal("not_held", format!("{card} is named twice")));
            }
        }
        Ok(Split::sorted(self.ranking.hand(one)?, self.ranking.hand(other)?))
    }

    /// A choice of stakes, lowest first.
    pub(super) fn hinted_stakes(&self) -> impl Iterator<Item = i64> {
        game::hinted_amounts(self.ante, self.max_stake)
    }

    /// Takes in an event that is known to follow.
    pub(super) fn record(&mut self, event: &Event) {
        match *event {
            Event::GameStart { card_data, .. } => {
                self.phase = Phase::Splitting;
                self.cards = self.own_row(&card_data).unwrap_or_default();
            }
            Event::OwnSplit { split } => self.split = Some(split),
            Event::SplitMade { chair } => self.has_split.insert(chair),
            Event::Folded { chair } => self.folded.insert(chair),
            Event::Left { chair } => self.left.insert(chair),
            Event::StakeAsked => self.phase = Phase::Staking,
            Event::StakeNamed { stake } => (self.phase, self.stake) = (Phase::Calling, stake),
            Event::Called { chair } => self.called.insert(chair),
            Event::Showdown { shown } => (self.phase, self.shown) = (Phase::Over, shown),
            Event::Walkover { .. } => self.phase = Phase::Over,
        }
    }

    fn can_follow(&self, event: &Event) -> bool {
        let awaits = |chair: Chair| self.awaited().contains(chair);
        match (self.phase, *event) {
            (Phase::Dealing, Event::GameStart { card_data, .. }) => {
                let is_a_hand = |cards: [Card; 4]| self.ranking.splits(cards).is_ok();
                self.seat.is_none() || self.own_row(&card_data).is_some_and(is_a_hand)
            }
            (Phase::Dealing | Phase::Over, _) => false,
            (Phase::Splitting, Event::OwnSplit { split }) => {
                self.seat.is_some_and(awaits)
                    && self.split_of(split.front.cards, split.back.cards) == Ok(split)
            }
            (Phase::Splitting, Event::SplitMade { chair } | Event::Folded { chair })
            | (Phase::Calling, Event::Called { chair } | Event::Folded { chair }) => awaits(chair),
            (Phase::Splitting, Event::StakeAsked) | (Phase::Calling, Event::Showdown { .. }) => {
                self.awaited().is_empty()
            }
            (Phase::Staking, Event::StakeNamed { stake }) => self.allows_stake(stake),
            (_, Event::Left { chair }) => (self.players - self.left).contains(chair),
            (_, Event::Walkover { .. }) => self.is_uncontested(),
            _ => false,
        }
    }

    /// Whether the banker is out, or everyone else is.
    pub(super) fn is_uncontested(&self) -> bool {
        !self.still_in().contains(self.banker) || self.challengers().is_empty()
    }

    fn own_row(&self, rows: &[[Card; 4]]) -> Option<[Card; 4]> {
        rows.get(self.seat?.index()).copied()
    }
}

impl From<Split> for Action {
    fn from(split: Split) -> Self {
        Self::Split { front: split.front.cards, back: split.back.cards }
    }
}

impl game::View for View {
    type Action = Action;
    type Event = Event;

    fn apply(&mut self, event: &Event) -> Result<()> {
        game::check_follows(self.can_follow(event), event, self.phase)?;
        self.record(event);
        Ok(())
    }

    fn is_due(&self) -> bool {
        self.seat.is_some_and(|seat| self.awaited().contains(seat))
    }

    fn legal_moves(&self, moves: &mut Vec<Action>) {
        match self.phase {
            _ if !self.is_due() => {}
            Phase::Splitting => {
                let splits = self.ranking.splits(self.cards).into_iter().flatten();
                moves.extend(splits.map(Action::from).chain([Action::Fold]));
            }
            Phase::Staking => {
                moves.extend(self.hinted_stakes().map(|stake| Action::Stake { stake }));
            }
            _ => moves.extend([Action::Call, Action::Fold]),
        }
    }

    fn allows(&self, action: &Action) -> bool {
        self.check(action).is_ok()
    }

    /// An absent player never risks more than the ante.
    fn timeout_move(&self) -> Action {
        match self.phase {
            Phase::Splitting => {
                self.ranking.best_split(self.cards).map_or(Action::Fold, Action::from)
            }
            Phase::Staking => Action::Stake { stake: self.ante },
            Phase::Calling if self.stake == self.ante => Action::Call,
            _ => Action::Fold,
        }
    }

    fn bot(&self, level: Level) -> Search<Action> {
        self.search(Bot::repeatable(level))
    }

    fn autoplay(&self, level: Level) -> Search<Action> {
        self.search(Bot::repeatable(level).standing_in())
    }

    /// A stand-in only splits, and risks no more than a timeout.
    fn search(&self, bot: Bot) -> Search<Action> {
        let view = *self;
        Search::at_once(move || match view.phase {
            Phase::Staking | Phase::Calling if bot.is_stand_in => view.timeout_move(),
            _ => bot::choose(&view, bot),
        })
    }
}
