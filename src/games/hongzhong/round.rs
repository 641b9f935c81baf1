//! The server's half of a round: the wall, the hands and the order of play.

use super::view::Own;
use super::{
    Action, Carry, DEALT_TILES, Event, Finish, KINDS, MeldKind, Offer, Phase, Rules, SEATS,
    Showdown, Totals, View, WILD,
};
use crate::cards::{CardFaces, Tile};
use crate::codec::{Ending, SeatScore};
use crate::game::wire::WireOf;
use crate::game::{Answer, Fine, Game, Ledger, Profile, Question, RuleBytes, Setup, Step, Terms};
use crate::majiang::{COPIES, Claim, Claims, Hand, Wall};
use crate::{Chair, ChairSet, Result, Viewer};
use serde_json::Value;

/// One round of 红中麻将.
#[derive(Clone)]
pub struct Hongzhong {
    /// What a spectator knows. It changes only by events that a spectator is told.
    pub(super) public: View,
    hands: [Hand; SEATS],
    wall: Wall,
    /// For each chair, a bit for each position of the shuffled deck that it was given.
    pub(super) given: [u128; SEATS],
    /// Of the seat that must discard.
    drawn: Tile,
    offer: Offer,
    claims: Claims,
    /// Every tile that has left a hand.
    shown: Hand,
    /// The banker before the deal, and then the seat that drew last.
    last_drawer: Option<Chair>,
    totals: Option<Box<Totals>>,
    rules: Rules,
    setup: Setup,
}

impl Game for Hongzhong {
    const NAME: &'static str = "hongzhong";
    const TITLE: &'static str = "红中麻将";
    const RULES_SCHEMA: Option<&str> = Some(include_str!("../../../schemas/hongzhong.json"));
    const CARD_FACES: CardFaces = CardFaces::Tiles;
    const STOCK_WIRES: &'static [WireOf<Self>] = &[super::rongyao::WIRE];

    type Rules = Rules;
    type Carry = Carry;
    type View = View;

    fn profile(rules: &Rules, _terms: &Terms) -> Result<Profile> {
        rules.check_ranges()?;
        Ok(Profile {
            chairs: rules.chairs,
            min_players: 2,
            entry_cells: rules.entry_cells.max(1).into(),
            ledger: Ledger::BetweenSeats,
        })
    }

    fn largest_score(rules: &Rules) -> i64 {
        // For each other player: a robbed kong with seven hits, and four kongs of one's discards.
        i64::from(rules.flee_cells.max(16 + 4 * 3)) * (rules.chairs as i64 - 1)
    }

    fn private_rules(bytes: &RuleBytes) -> Vec<(&'static str, Value)> {
        vec![("horses", bytes[2].into())]
    }

    fn has_opener(_rules: &Rules) -> bool {
        true
    }

    fn new(rules: &Rules, carry: &Carry, setup: &Setup) -> Self {
        let totals = setup.is_private.then(|| Box::new(carry.totals.clone().unwrap_or_default()));
        let tallies = totals.as_ref().map(|totals| totals.tallies).unwrap_or_default();
        let last_banker = carry.banker.filter(|&chair| setup.players.contains(chair));
        Self {
            public: View {
                horses: rules.horses,
                players: setup.players,
                tallies,
                ..View::default()
            },
            hands: Default::default(),
            wall: Wall::default(),
            given: [0; SEATS],
            drawn: Tile::HIDDEN,
            offer: Offer::default(),
            claims: Claims::default(),
            shown: Hand::default(),
            last_drawer: setup.opener.or(last_banker).or(setup.owner),
            totals,
            rules: *rules,
            setup: *setup,
        }
    }

    fn deal(&mut self, step: &mut Step<'_, Event>) {
        self.wall = Wall::shuffled(KINDS, step);
        let players = self.public.players;
        let banker = self.last_drawer.or_else(|| players.iter().nth(step.draw_lot(players.len())));
        let banker = banker.expect("a round has players");
        for chair in players.iter() {
            (0..DEALT_TILES).for_each(|_| _ = self.give(chair, false));
        }
        self.give(banker, false);
        self.offer = self.offer_after_draw(banker);
        self.offer.win |= self.hands[banker].count(WILD) == COPIES;
        let dealt_to = |view: &View| Event::Dealt { banker, hand: view.hand, offer: view.offer };
        self.record(&dealt_to(&self.public));
        step.tell_each(self, |view| Some(dealt_to(view)));
        step.begin_turn();
    }

    fn play(&mut self, chair: Chair, action: &Action, step: &mut Step<'_, Event>) -> Result<()> {
        self.public.check(chair, &self.own(chair), action)?;
        match (self.public.phase, *action) {
            (_, Action::Discard { tile }) => self.discard(chair, tile, step),
            (Phase::Discarding, Action::Kong { tile }) => self.make_own_kong(chair, tile, step),
            (Phase::Discarding, _) => self.end(Finish::OwnDraw, Some(chair), step),
            _ => return self.answer(chair, action, step),
        }
        Ok(())
    }

    fn is_turn_hidden(&self) -> bool {
        self.public.phase == Phase::Claiming
    }

    /// A pause hides nothing where everyone can see that no claim is possible.
    fn decoy_percent(&self) -> u8 {
        let open = self.public.open;
        let may_be_held = self.public.is_kong_open() || open != WILD && self.shown.count(open) <= 2;
        if may_be_held { self.rules.pause_percent } else { 0 }
    }

    fn resume(&mut self, step: &mut Step<'_, Event>) {
        let turn = self.public.turn.expect("an open tile is a seat's");
        match self.public.is_kong_open() {
            true => self.draw(turn, true, step),
            false => self.draw(self.public.players.after(turn).unwrap_or(turn), false, step),
        }
    }

    fn leave(&mut self, chair: Chair, step: &mut Step<'_, Event>) -> i64 {
        self.dismiss(step);
        let outcome = self.leavers_fine().paid_by(chair, self.public.players);
        step.finish(outcome);
        outcome.score(chair)
    }

    fn fine(&self, _chair: Chair) -> Option<Fine> {
        Some(self.leavers_fine())
    }

    fn dismiss(&mut self, step: &mut Step<'_, Event>) {
        self.last_drawer = None;
        let showdown =
            Showdown { hands: self.hands.map(|it| it.iter().collect()), ..Showdown::default() };
        self.announce(Event::Ended { showdown, tallies: self.public.tallies }, step);
    }

    fn awaited(&self) -> ChairSet {
        match (self.public.phase, self.public.turn) {
            (Phase::Discarding, Some(chair)) => ChairSet::only(chair),
            (Phase::Claiming, _) => self.claims.awaited(),
            _ => ChairSet::EMPTY,
        }
    }

    fn view(&self, viewer: Viewer) -> View {
        let Some(seat) = viewer.chair() else { return self.public };
        let Own { hand, drawn, offer } = self.own(seat);
        View { seat: Some(seat), hand: hand.iter().collect(), drawn, offer, ..self.public }
    }

    fn carry(&self) -> Carry {
        let tallies = self.public.tallies;
        Carry {
            banker: self.public.showdown.winner.or(self.last_drawer),
            totals: self.totals.as_deref().map(|totals| Totals { tallies, ..totals.clone() }),
        }
    }

    fn book(carry: &mut Carry, ending: Ending, scores: &[SeatScore]) {
        match &mut carry.totals {
            _ if ending == Ending::Dismissed => carry.banker = None,
            Some(totals) => totals.add_round(scores),
            None => {}
        }
    }

    fn reseat(carry: &mut Carry) {
        carry.banker = None;
    }

    fn judge(_rules: &Rules, question: &mut Question) -> Answer {
        super::judge::judge(question)
    }
}

impl Hongzhong {
    fn own(&self, chair: Chair) -> Own {
        let hand = self.hands[chair];
        match self.public.phase {
            Phase::Discarding if self.public.turn == Some(chair) => {
                Own { hand, drawn: self.drawn, offer: self.offer }
            }
            Phase::Claiming => Own { hand, drawn: Tile::HIDDEN, offer: self.claims_of(chair) },
            _ => Own { hand, ..Own::default() },
        }
    }

    fn claims_of(&self, chair: Chair) -> Offer {
        let [pung, kong, win] =
            [Claim::Pung, Claim::Kong, Claim::Win].map(|claim| self.claims.is_open(chair, claim));
        Offer { pung, kong, win }
    }

    fn leavers_fine(&self) -> Fine {
        let cells = i64::from(self.rules.flee_cells) * (self.public.players.len() as i64 - 1);
        let amount = cells * self.setup.cell_score;
        Fine { amount, shared: amount, ..Fine::default() }
    }

    #[inline(always)]
    fn record(&mut self, event: &Event) {
        self.public.record_public(event).expect("an event does not fit its own round");
    }

    #[inline(always)]
    fn announce(&mut self, event: Event, step: &mut Step<'_, Event>) {
        self.record(&event);
        step.tell_all(event);
    }

    fn give(&mut self, chair: Chair, from_far_end: bool) -> Tile {
        let left = self.wall.left();
        let (tile, position) = match from_far_end {
            true => (self.wall.draw_from_far_end(), left.end - 1),
            false => (self.wall.draw(), left.start),
        };
        let tile = tile.expect("the reserve is never drawn");
        self.hands[chair] = self.hands[chair].with(tile);
        self.given[chair] |= 1 << position;
        self.last_drawer = Some(chair);
        tile
    }

    fn show(&mut self, chair: Chair, tile: Tile, count: u8) {
        self.hands[chair] = self.hands[chair].without(tile, count);
        (0..count).for_each(|_| self.shown = self.shown.with(tile));
    }

    fn offer_after_draw(&self, chair: Chair) -> Offer {
        let own = Own { hand: self.hands[chair], drawn: self.drawn, ..Own::default() };
        let kong = self.public.kongs(chair, &own).next().is_some();
        Offer { pung: false, kong, win: own.hand.wins(Some(WILD)) }
    }

    fn draw(&mut self, chair: Chair, is_replacement: bool, step: &mut Step<'_, Event>) {
        if self.public.wall <= self.public.reserve() {
            return self.end(Finish::WallEmpty, None, step);
        }
        self.drawn = self.give(chair, is_replacement);
        self.offer = self.offer_after_draw(chair);
        let drew = |tile, offer| Event::Drew { chair, tile, offer, is_replacement };
        let public = drew(Tile::HIDDEN, Offer::default());
        self.record(&public);
        step.tell_apart(chair, drew(self.drawn, self.offer), public);
        step.begin_turn();
    }

    fn discard(&mut self, chair: Chair, tile: Tile, step: &mut Step<'_, Event>) {
        self.show(chair, tile, 1);
        self.announce(Event::Discarded { chair, tile }, step);
        self.open_claims(chair, step, |hand, claim| match claim {
            _ if tile == WILD => false,
            // Not where only wilds would be left to discard, which the stock client cannot do.
            Claim::Pung => hand.count(tile) >= 2 && hand.len() > 2 + usize::from(hand.count(WILD)),
            Claim::Kong => hand.count(tile) == 3,
            _ => false,
        });
    }

    #[inline(always)]
    fn open_claims(
        &mut self,
        giver: Chair,
        step: &mut Step<'_, Event>,
        may_claim: impl Fn(&Hand, Claim) -> bool,
    ) {
        self.claims = Claims::default();
        for chair in self.public.players.without(giver).iter() {
            for claim in [Claim::Pung, Claim::Kong, Claim::Win] {
                if may_claim(&self.hands[chair], claim) {
                    self.claims.offer(chair, claim);
                }
            }
        }
        self.claims.awaited().iter().for_each(|chair| self.tell_claims(chair, step));
        step.begin_turn_of(self.rules.claim_seconds * 1000);
    }

    fn tell_claims(&self, chair: Chair, step: &mut Step<'_, Event>) {
        step.tell_only(
            chair,
            Event::Offered { tile: self.public.open, offer: self.claims_of(chair) },
        );
    }

    /// No claim here waits for a stronger one: one seat at most holds two of a discard, and a kong
    /// can only be robbed.
    #[inline(never)]
    fn answer(&mut self, chair: Chair, action: &Action, step: &mut Step<'_, Event>) -> Result<()> {
        let claim = match action {
            Action::Pung { .. } => Some(Claim::Pung),
            Action::Kong { .. } => Some(Claim::Kong),
            Action::Win => Some(Claim::Win),
            _ => None,
        };
        self.claims.answer(chair, claim)?;
        let (tile, from) = (self.public.open, self.public.turn.unwrap_or(chair));
        match claim {
            Some(Claim::Pung) => {
                self.meld(chair, tile, MeldKind::Pung, from, step);
                (self.drawn, self.offer) = (Tile::HIDDEN, Offer::default());
                step.begin_turn();
            }
            Some(Claim::Kong) => {
                self.meld(chair, tile, MeldKind::ClaimedKong, from, step);
                self.draw(chair, true, step);
            }
            Some(_) => self.end(Finish::RobbedKong, Some(chair), step),
            None => self.tell_claims(chair, step),
        }
        Ok(())
    }

    #[inline(never)]
    fn make_own_kong(&mut self, chair: Chair, tile: Tile, step: &mut Step<'_, Event>) {
        if let Some(&pung) = self.public.seats[chair].meld_of(tile) {
            self.meld(chair, tile, MeldKind::AddedKong, pung.from, step);
            let robs = |hand: &Hand, claim| claim == Claim::Win && hand.with(tile).wins(Some(WILD));
            self.open_claims(chair, step, robs);
        } else {
            self.meld(chair, tile, MeldKind::ConcealedKong, chair, step);
            self.draw(chair, true, step);
        }
    }

    fn meld(
        &mut self,
        chair: Chair,
        tile: Tile,
        kind: MeldKind,
        from: Chair,
        step: &mut Step<'_, Event>,
    ) {
        self.show(chair, tile, kind.taken());
        self.announce(Event::Melded { chair, tile, kind, from }, step);
    }

    fn end(&mut self, finish: Finish, winner: Option<Chair>, step: &mut Step<'_, Event>) {
        let (mut hands, mut far_end) = (self.hands, self.wall.clone());
        let mut showdown = Showdown {
            finish,
            winner,
            reserve: (0..self.public.reserve())
                .filter_map(|_| far_end.draw_from_far_end())
                .collect(),
            kong_cells: self.public.kong_cells(),
            ..Showdown::default()
        };
        if let Some(winner) = winner {
            showdown.turn_horses(self.rules.horses, hands[winner].count(WILD) > 0);
            showdown.tile = self.public.open;
            if finish == Finish::OwnDraw {
                // A hand that was dealt whole has no tile just drawn.
                let last = hands[winner].iter().max_by_key(|&tile| (tile == self.drawn, tile));
                showdown.tile = last.unwrap_or_default();
                hands[winner] = hands[winner].without(showdown.tile, 1);
            }
        }
        showdown.hands = hands.map(|hand| hand.iter().collect());
        let tallies = self.totals.as_ref().map(|_| self.public.tallies_after(&showdown));
        self.announce(Event::Ended { showdown, tallies: tallies.unwrap_or_default() }, step);
        step.finish(self.public.debts(self.setup.cell_score).outcome(&self.setup));
    }
}
