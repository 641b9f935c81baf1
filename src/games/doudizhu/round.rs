//! The server's half of a round: the hands, the order of play and the end.

use super::{
    Action, Auction, BID_PASS, CardSet, Cards, DEALT_CARDS, Event, FirstBidder, Phase, Rules,
    SEATS, Sweep, View, sort_cards,
};
use crate::cards::{Card, DECK_54};
use crate::game::wire::WireOf;
use crate::game::{Answer, Fine, Game, Ledger, Profile, Question, Setup, Step, Terms};
use crate::{Chair, ChairSet, Result, Viewer};
use serde::{Deserialize, Serialize};
use std::cell::OnceCell;

/// What one round hands to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Carry {
    /// The seat that emptied its hand, if one did.
    pub last_winner: Option<Chair>,
}

/// One round of 斗地主.
#[derive(Clone)]
pub struct Doudizhu {
    /// What a spectator knows, but for `played`. It changes only by events that a spectator is told.
    pub(super) public: View,
    hands: [CardSet; SEATS],
    /// Each with its sorted list, once a view has needed that.
    played: [(CardSet, OnceCell<Cards>); SEATS],
    bottom: [Card; 3],
    rules: Rules,
    cell_score: i64,
    balances: [i64; SEATS],
    /// Chosen before the deal only where the last winner starts, or a seat drawn in their place.
    favoured_bidder: Option<Chair>,
    first_bidder: Chair,
    redeals: u8,
}

impl Game for Doudizhu {
    const NAME: &'static str = "doudizhu";
    const TITLE: &'static str = "斗地主";
    const RULES_SCHEMA: Option<&str> = Some(include_str!("../../../schemas/doudizhu.json"));
    const STOCK_WIRES: &'static [WireOf<Self>] = super::stock::WIRES;

    type Rules = Rules;
    type Carry = Carry;
    type View = View;

    fn profile(rules: &Rules, _terms: &Terms) -> Result<Profile> {
        rules.check()?;
        let is_flat = rules.auction == Auction::Claim;
        Ok(Profile {
            chairs: SEATS,
            min_players: SEATS,
            entry_cells: rules.entry_cells.max(1).into(),
            ledger: if is_flat { Ledger::Awarded } else { Ledger::BetweenSeats },
        })
    }

    fn largest_score(rules: &Rules) -> i64 {
        rules.largest_score()
    }

    fn has_opener(rules: &Rules) -> bool {
        rules.first_bidder == FirstBidder::LastWinner
    }

    fn new(rules: &Rules, carry: &Carry, setup: &Setup) -> Self {
        let starts = |&winner: &Chair| Self::has_opener(rules) && setup.players.contains(winner);
        Self {
            public: View { variant: rules.variant(), ..View::default() },
            hands: Default::default(),
            played: Default::default(),
            bottom: Default::default(),
            rules: *rules,
            cell_score: setup.cell_score,
            balances: std::array::from_fn(|index| setup.balances[index]),
            favoured_bidder: setup.opener.or(carry.last_winner.filter(starts)),
            first_bidder: Chair::default(),
            redeals: 0,
        }
    }

    fn deal(&mut self, step: &mut Step<'_, Event>) {
        let mut deck = DECK_54;
        step.shuffle(&mut deck);
        let (dealt, bottom) = deck.split_at(SEATS * DEALT_CARDS);
        for (hand, cards) in self.hands.iter_mut().zip(dealt.chunks(DEALT_CARDS)) {
            *hand = CardSet::of(cards);
        }
        self.bottom.copy_from_slice(bottom);
        sort_cards(&mut self.bottom);
        let first_bidder = self.favoured_bidder.unwrap_or_else(|| Chair::new(step.draw_lot(SEATS)));
        self.first_bidder = first_bidder;
        let dealt_to =
            |view: &View| Event::Dealt { first_bidder, seat: view.seat, hand: view.hand };
        self.public.record_turn(&dealt_to(&self.public));
        step.tell_each(self, |view| Some(dealt_to(view)));
        begin_turn(self.rules.bid_seconds, step);
    }

    fn play(&mut self, chair: Chair, action: &Action, step: &mut Step<'_, Event>) -> Result<()> {
        match (action, self.public.check(chair, self.hands[chair], action)?) {
            (_, Some((cards, play))) => {
                self.hands[chair] = self.hands[chair] - cards;
                self.played[chair] = (self.played[chair].0 | cards, OnceCell::new());
                self.announce(self.public.played_event(chair, cards.cards(), play), step);
                step.begin_turn();
                if self.hands[chair].is_empty() {
                    self.end(Some(chair), step);
                }
            }
            (&Action::Bid { bid }, _) => self.bid(chair, bid, step),
            (Action::Decline, _) => self.bid(chair, BID_PASS, step),
            _ => self.announce(self.public.passed_event(chair), step),
        }
        Ok(())
    }

    fn leave(&mut self, chair: Chair, step: &mut Step<'_, Event>) -> i64 {
        self.end(None, step);
        let outcome = self.public.flight(chair, &self.rules, self.cell_score);
        step.finish(outcome);
        outcome.score(chair)
    }

    /// In the auction the fine buys the round's end, so a seat that cannot pay it gets no such end.
    fn fine(&self, chair: Chair) -> Option<Fine> {
        let fine = self.public.fine(&self.rules, self.cell_score);
        (self.public.phase == Phase::Playing || self.balances[chair] < fine.amount).then_some(fine)
    }

    fn dismiss(&mut self, step: &mut Step<'_, Event>) {
        self.end(None, step);
    }

    fn awaited(&self) -> ChairSet {
        self.public.turn.map_or(ChairSet::EMPTY, ChairSet::only)
    }

    fn view(&self, viewer: Viewer) -> View {
        let seat = viewer.chair();
        let hand = seat.map(|seat| self.hands[seat].cards()).unwrap_or_default();
        let played = self.played.each_ref().map(|(set, list)| *list.get_or_init(|| set.cards()));
        View { seat, hand, played, ..self.public }
    }

    fn carry(&self) -> Carry {
        Carry { last_winner: self.public.winner }
    }

    fn judge(rules: &Rules, question: &mut Question) -> Answer {
        super::judge::judge(rules, question)
    }
}

impl Doudizhu {
    /// A round whose auction is over. The landlord's hand includes the bottom cards.
    pub(super) fn after_auction(
        rules: &Rules,
        hands: [Cards; SEATS],
        landlord: Chair,
        bid: u8,
        bottom: [Card; 3],
    ) -> Self {
        let setup = Setup::new(super::ALL_SEATS, crate::game::RoomKind::Score, 1, 0);
        let mut round = Self {
            hands: hands.map(|hand| CardSet::of(&hand)),
            bottom,
            ..Self::new(rules, &Carry::default(), &setup)
        };
        round.public.record_turn(&Event::Landlord { chair: landlord, bid, bottom });
        round.public.counts = hands.map(|hand| hand.len() as u8);
        round
    }

    #[inline(always)]
    fn announce(&mut self, event: Event, step: &mut Step<'_, Event>) {
        self.public.record_turn(&event);
        step.tell_all(event);
    }

    fn bid(&mut self, chair: Chair, bid: u8, step: &mut Step<'_, Event>) {
        let next = self.public.next_bidder(chair, bid);
        let highest = if bid == BID_PASS { self.public.bid } else { bid };
        self.announce(Event::BidMade { chair, bid, highest, next }, step);
        match (next, self.public.landlord) {
            (Some(_), _) => begin_turn(self.rules.bid_seconds, step),
            (None, Some(landlord)) => self.crown(landlord, step),
            (None, None) if self.redeals == self.rules.max_redeals => {
                self.crown(self.first_bidder, step)
            }
            (None, None) => {
                self.redeals += 1;
                self.deal(step);
            }
        }
    }

    fn crown(&mut self, chair: Chair, step: &mut Step<'_, Event>) {
        self.hands[chair] = self.hands[chair] | CardSet::of(&self.bottom);
        let bid = self.public.bid.max(1);
        self.announce(Event::Landlord { chair, bid, bottom: self.bottom }, step);
        begin_turn(self.rules.lead_seconds, step);
    }

    fn end(&mut self, winner: Option<Chair>, step: &mut Step<'_, Event>) {
        let landlord = self.public.landlord.filter(|_| self.public.phase == Phase::Playing);
        let sweep =
            winner.zip(landlord).map(|(winner, landlord)| self.public.sweep_by(winner, landlord));
        let sweep = sweep.unwrap_or(Sweep::None);
        self.announce(
            Event::Ended { winner, sweep, leftovers: self.hands.map(CardSet::cards) },
            step,
        );
        if let Some(outcome) = self.public.outcome(self.cell_score) {
            step.finish(outcome);
        }
    }
}

fn begin_turn(seconds: u32, step: &mut Step<'_, Event>) {
    match seconds {
        0 => step.begin_turn(),
        _ => step.begin_turn_of(seconds * 1000),
    }
}
