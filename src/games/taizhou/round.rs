//! The server's half of a round: the secrets, the order of play, and who pays whom.

use super::rules::{FEWEST_PLAYERS, MOST_CHAIRS};
use super::{Action, Bank, DECK, Event, Phase, Rules, Shown, Split, Verdict, View};
use crate::cards::Card;
use crate::game::{Answer, Game, Ledger, Outcome, Profile, Question, RoomKind, Setup, Step, Terms};
use crate::{Chair, ChairSet, List, Result, Viewer};
use serde::{Deserialize, Serialize};

/// What one round hands to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Carry {
    /// Who held the bank; nobody before a table's first round.
    pub last_banker: Option<Chair>,
}

/// One round of 台州四张.
#[derive(Clone)]
pub struct Taizhou {
    /// What a spectator knows. It changes only by events that a spectator is told.
    pub(super) public: View,
    cards: [[Card; 4]; MOST_CHAIRS],
    splits: [Option<Split>; MOST_CHAIRS],
    /// The most that can pass between each chair and the banker.
    covers: [i64; MOST_CHAIRS],
}

impl Game for Taizhou {
    const NAME: &'static str = "taizhou";
    const TITLE: &'static str = "台州四张";
    const RULES_SCHEMA: Option<&str> = Some(include_str!("../../../schemas/taizhou.json"));
    const ADDED_RULES: &str = r#"{"max_stake_antes": 0}"#;

    type Rules = Rules;
    type Carry = Carry;
    type View = View;

    fn profile(rules: &Rules, _terms: &Terms) -> Result<Profile> {
        rules.check()?;
        Ok(Profile {
            chairs: rules.chairs,
            min_players: FEWEST_PLAYERS,
            // A banker must be able to pay the ante to every other chair.
            entry_cells: rules.chairs as i64 - 1,
            ledger: Ledger::BetweenSeats,
        })
    }

    fn has_opener(_rules: &Rules) -> bool {
        true
    }

    fn new(rules: &Rules, carry: &Carry, setup: &Setup) -> Self {
        let (players, ante) = (setup.players, setup.cell_score);
        let due = match (rules.bank, carry.last_banker) {
            (Bank::Rotate, Some(last_banker)) => players.after(last_banker),
            _ => players.lowest(),
        };
        let banker = setup.opener.or(due).expect("a round has players");
        let bankers_cover = setup.cover(banker, players.len() - 1);
        let covers =
            std::array::from_fn(|index| setup.cover(Chair::new(index), 1).min(bankers_cover));
        let poorest = players.iter().map(|chair| setup.balances[chair]).min();
        let table_limit = poorest.unwrap_or(ante).max(ante);
        let ceiling = match (setup.kind, rules.max_stake_antes) {
            (RoomKind::Gold, antes @ 1..) => ante.saturating_mul(antes.into()),
            _ => i64::MAX,
        };
        let public = View {
            ranking: rules.hand_ranking(),
            players,
            banker,
            ante,
            table_limit,
            max_stake: (table_limit / 4).clamp(ante, ceiling),
            stake: ante,
            ..View::default()
        };
        Self { public, cards: Default::default(), splits: Default::default(), covers }
    }

    fn deal(&mut self, step: &mut Step<'_, Event>) {
        let mut deck = DECK;
        step.shuffle(&mut deck);
        self.cards.as_flattened_mut().copy_from_slice(&deck[..4 * MOST_CHAIRS]);
        self.public.record(&game_start(&self.public));
        step.tell_each(self, |view| Some(game_start(view)));
        step.begin_turn();
    }

    fn play(&mut self, chair: Chair, action: &Action, step: &mut Step<'_, Event>) -> Result<()> {
        let view = self.view(Viewer::Seat(chair));
        view.check(action)?;
        match *action {
            Action::Split { front, back } => {
                self.splits[chair] = Some(view.split_of(front, back)?);
                step.tell_each(self, |view| {
                    let own = view.split.filter(|_| view.seat == Some(chair));
                    own.map(|split| Event::OwnSplit { split })
                });
                self.announce(Event::SplitMade { chair }, step);
            }
            Action::Fold => self.announce(Event::Folded { chair }, step),
            Action::Stake { stake } => {
                self.announce(Event::StakeNamed { stake }, step);
                step.begin_turn();
            }
            Action::Call => self.announce(Event::Called { chair }, step),
        }
        self.advance(step);
        Ok(())
    }

    fn leave(&mut self, chair: Chair, step: &mut Step<'_, Event>) -> i64 {
        self.announce(Event::Left { chair }, step);
        self.advance(step);
        self.outcome().score(chair)
    }

    fn awaited(&self) -> ChairSet {
        self.public.awaited()
    }

    fn view(&self, viewer: Viewer) -> View {
        match viewer.chair().filter(|&chair| self.public.players.contains(chair)) {
            Some(seat) => View {
                seat: Some(seat),
                cards: self.cards[seat],
                split: self.splits[seat],
                ..self.public
            },
            None => self.public,
        }
    }

    fn carry(&self) -> Carry {
        Carry { last_banker: Some(self.public.banker) }
    }

    fn judge(rules: &Rules, question: &mut Question) -> Answer {
        super::judge::judge(rules, question)
    }
}

impl Taizhou {
    fn announce(&mut self, event: Event, step: &mut Step<'_, Event>) {
        self.public.record(&event);
        step.tell_all(event);
    }

    /// Opens the next phase or ends the round, if this one needs no more moves.
    fn advance(&mut self, step: &mut Step<'_, Event>) {
        if self.public.is_uncontested() {
            self.announce(Event::Walkover { winners: self.public.still_in() }, step);
            step.finish(self.outcome());
        } else if self.awaited().is_empty() && self.public.phase == Phase::Splitting {
            self.announce(Event::StakeAsked, step);
            step.begin_turn();
        } else if self.awaited().is_empty() {
            self.announce(Event::Showdown { shown: self.showdown() }, step);
            step.finish(self.outcome());
        }
    }

    fn showdown(&self) -> List<Shown, MOST_CHAIRS> {
        let split_of = |chair: Chair| self.splits[chair].expect("every seat still in has split");
        let chair = self.public.banker;
        let banker = Shown { chair, split: split_of(chair), verdict: Verdict::Banker };
        let callers = self.public.challengers().iter().map(|chair| {
            let split = split_of(chair);
            Shown { chair, split, verdict: split.against(&banker.split) }
        });
        [banker].into_iter().chain(callers).collect()
    }

    /// The payments decided so far. Whoever gives up pays the most that they stood to lose,
    /// so neither folding nor leaving can take back a stake.
    fn outcome(&self) -> Outcome {
        let View { players, banker, ante, stake, called, shown, .. } = self.public;
        let still_in = self.public.still_in();
        let mut outcome = Outcome::default();
        let mut win = |chair: Chair, score: i64| {
            outcome.pay(banker, chair, score.clamp(-self.covers[chair], self.covers[chair]));
        };
        for chair in (players - still_in).without(banker).iter() {
            win(chair, if called.contains(chair) { -stake } else { -ante });
        }
        if !still_in.contains(banker) {
            still_in.iter().for_each(|chair| win(chair, stake));
        }
        for Shown { chair, verdict, .. } in shown {
            match verdict {
                Verdict::Win => win(chair, stake),
                Verdict::Lose => win(chair, -stake),
                Verdict::Push | Verdict::Banker => {}
            }
        }
        outcome
    }
}

fn game_start(view: &View) -> Event {
    let capped = |amount: i64| i32::try_from(amount).unwrap_or(i32::MAX);
    let mut card_data = [[Card::HIDDEN; 4]; MOST_CHAIRS];
    if let Some(seat) = view.seat {
        card_data[seat] = view.cards;
    }
    Event::GameStart {
        max_gold: capped(view.table_limit),
        turn_max_gold: capped(view.max_stake),
        turn_basic_gold: capped(view.ante),
        card_data,
    }
}
