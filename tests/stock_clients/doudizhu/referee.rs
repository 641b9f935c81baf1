//! Keeps the books of a table from its public messages, and scores it by the stock formulas.

use super::cards::{Cards, DECK, Shape, classify};
use super::client::Client;
use super::listener::Listener;
use super::view::{Details, Ending, History, Message, NO_BID, Phase, Public, View};
use super::{CELL, TAX_FROM, TAX_PERCENT, Wire, bad_input};
use crate::common::Settled;
use crate::stock::{Cause, Moment, Referee, Tally};
use std::array::from_fn;
use tablesink::ffi::*;

const RONGYAO_CAP: i64 = 32;
const RONGYAO_FLEE: i64 = 12;
/// The stock server's dismissal has only the cards filled in.
const BLANK_DETAILS: Details =
    Details::Rongyao { cell: 0, spring: false, counter_spring: false, bombs: [0; 3], bid: 0 };

#[derive(Default)]
struct Round {
    deals: u64,
    first_bidder: u16,
    played: [Cards; 3],
    plays: [u8; 3],
    bombs: [u8; 3],
}

pub struct Books {
    listener: Listener,
    is_gold: bool,
    max_redeals: u64,
    round: Round,
    history: History,
    last_winner: Option<u16>,
    /// The score, revenue and kind that each chair must be written, once the end was announced.
    owed: Option<[(i64, i64, u16); 3]>,
}

impl Books {
    pub fn new(wire: Wire, is_gold: bool, max_redeals: u64) -> Self {
        let view = View { public: Public::default(), chair: 0, hand: Cards::default() };
        let listener = Listener { wire, view, is_player: false };
        let (round, history, last_winner, owed) = Default::default();
        Self { listener, is_gold, max_redeals, round, history, last_winner, owed }
    }

    fn check_cards(&self, public: Public, ending: Ending) {
        let dealt: [Cards; 3] = from_fn(|chair| ending.hands[chair].with(self.round.played[chair]));
        let all = dealt.into_iter().fold(Cards::default(), Cards::with);
        match public.landlord {
            Some(chair) => assert!(all == DECK && dealt[usize::from(chair)].has(public.kitty)),
            None => assert_eq!(all.len(), 51),
        }
    }

    /// What each chair is written if each peasant owes the landlord `stake`.
    fn owed_at(
        &self,
        stake: i64,
        landlord: usize,
        cause: Cause,
        forfeit: i64,
    ) -> [(i64, i64, u16); 3] {
        let mut gross: [i64; 3] =
            from_fn(|chair| if chair == landlord { 2 * stake } else { -stake });
        if let Cause::Leaver(gone) = cause
            && gross[usize::from(gone)] > 0
        {
            // Nobody pays a leaver.
            gross = gross.map(|score| if score < 0 { score + stake.abs() } else { score });
        }
        from_fn(|chair| {
            let gross = gross[chair];
            let tax = if self.is_gold && gross >= TAX_FROM { gross * TAX_PERCENT / 100 } else { 0 };
            match cause {
                Cause::Dismissal => (0, 0, TS_SCORE_VOID),
                Cause::Leaver(gone) if usize::from(gone) == chair => {
                    (gross.min(-forfeit), 0, TS_SCORE_FLEE)
                }
                _ if gross == 0 => (0, 0, TS_SCORE_DRAW),
                _ => (gross - tax, tax, if gross > 0 { TS_SCORE_WIN } else { TS_SCORE_LOSE }),
            }
        })
    }

    fn settle(&mut self, public: Public, ending: Ending, cause: Cause, tally: &mut Tally) {
        let (wire, Round { plays, bombs, .. }) =
            (self.listener.wire, std::mem::take(&mut self.round));
        let winner = public.counts.iter().position(|&count| count == 0);
        let landlord = usize::from(public.landlord.unwrap_or_default());
        let spring = winner == Some(landlord) && plays.iter().sum::<u8>() == plays[landlord];
        let counter_spring = winner.is_some_and(|chair| chair != landlord) && plays[landlord] == 1;
        let doubled = 1i64 << (bombs.iter().sum::<u8>() + u8::from(spring || counter_spring));
        let bid = i64::from(public.highest_bid);
        let unit_at = |doubled: i64| match wire {
            Wire::Classic => bid * doubled.min(16),
            Wire::Rongyao => (bid * doubled).min(RONGYAO_CAP),
        };
        let (unit, forfeit) = match wire {
            Wire::Classic => (unit_at(doubled), 3 * bid.max(1) * doubled.min(16)),
            Wire::Rongyao => (unit_at(doubled), doubled.clamp(RONGYAO_FLEE, RONGYAO_CAP)),
        };
        let owed_at = |stake: i64| self.owed_at(stake, landlord, cause, CELL * forfeit);
        let owed = match cause {
            // Bots finish the round unseen, so it may have come to any stake from here on.
            Cause::Leaver(_) if self.is_gold && public.landlord.is_some() => {
                tally.count("round played out");
                let stakes = (0..6).map(|more| CELL * unit_at(doubled << more));
                let mut results = stakes.flat_map(|stake| [stake, -stake]).map(owed_at);
                let announced = results.find(|owed| owed.map(|line| line.0) == ending.scores);
                announced.unwrap_or_else(|| panic!("no play gives {ending:?}"))
            }
            Cause::Leaver(_) => owed_at(0),
            _ => owed_at(if winner == Some(landlord) { CELL * unit } else { -CELL * unit }),
        };
        let (scores, tax) = (owed.map(|line| line.0), owed.iter().map(|line| line.1).sum());
        let details = match wire {
            Wire::Classic => Details::Classic { tax },
            Wire::Rongyao if cause == Cause::Dismissal => BLANK_DETAILS,
            Wire::Rongyao => Details::Rongyao {
                cell: CELL,
                spring,
                counter_spring,
                bombs,
                bid: public.highest_bid,
            },
        };
        assert_eq!((ending.scores, ending.details), (scores, details), "{cause:?} {public:?}");
        let totals = from_fn(|chair| self.history.totals[chair] + scores[chair]);
        self.history = History { last: scores, totals };
        (self.owed, self.last_winner) = (Some(owed), winner.map(|chair| chair as u16));
        let cases = [(spring, "spring"), (counter_spring, "counter-spring"), (tax > 0, "tax")];
        cases.into_iter().filter(|case| case.0).for_each(|case| tally.count(case.1));
        if winner.is_some() && unit < bid * doubled {
            tally.count("capped multiplier");
        }
    }
}

impl Referee for Books {
    type Client = Client;
    const CHAIRS: u16 = 3;

    fn cases(&self) -> Vec<&'static str> {
        let mut cases = vec![
            "backstop",
            "move for a seat that was taken over",
            "move by the client's clock",
            "redeal",
            "spring",
            "counter-spring",
        ];
        cases.extend(Shape::NAMES.as_flattened());
        cases.extend(bad_input::cases(self.listener.wire).into_iter().map(|case| case.0));
        cases.extend((self.max_redeals <= 2).then_some("landlord by default"));
        cases.extend(["tax", "round played out"].into_iter().filter(|_| self.is_gold));
        cases
    }

    fn connect(&mut self, user: TsUser, status: u8, scene: &[u8], moment: Moment) -> Client {
        let wire = self.listener.wire;
        let scene = wire.scene(status, scene, user.chair);
        assert_eq!((scene.cell, scene.history), (CELL, self.history));
        let is_shown = moment.may_see_hand && scene.public.phase != Phase::Free;
        assert_eq!(!scene.hand.is_empty(), is_shown, "the hand in {user:?}'s scene");
        let view = View { public: scene.public, chair: user.chair, hand: scene.hand };
        let listener = Listener { wire, view, is_player: user.lookon == 0 };
        let mut client = Client::new(listener, scene.seconds, moment.now_ms);
        client.has_restarted_clock = true;
        client
    }

    fn on_message(&mut self, sub: u16, data: &[u8], moment: Moment, tally: &mut Tally) {
        let (wire, before) = (self.listener.wire, self.listener.view.public);
        let mut bids = before.bids;
        for message in self.listener.hear(sub, data, moment) {
            let round = &mut self.round;
            match message {
                Message::Deal { first_bidder, .. } => {
                    if round.deals > 0 {
                        tally.count("redeal");
                    } else if let Some(winner) =
                        self.last_winner.filter(|_| wire == Wire::Rongyao && !self.is_gold)
                    {
                        assert_eq!(first_bidder, winner, "the last winner starts");
                    }
                    assert!(round.deals <= self.max_redeals, "a redeal too many");
                    (round.deals, round.first_bidder) = (round.deals + 1, first_bidder);
                }
                Message::Bid { chair, bid, .. } => bids[usize::from(chair)] = bid,
                Message::Landlord { chair, .. } if bids == [NO_BID; 3] => {
                    tally.count("landlord by default");
                    assert_eq!((chair, round.deals), (round.first_bidder, self.max_redeals + 1));
                }
                Message::Play { chair, cards, .. } => {
                    let chair = usize::from(chair);
                    tally.count(classify(cards, wire).unwrap().0.name());
                    round.played[chair] = round.played[chair].with(cards);
                    round.plays[chair] += 1;
                    round.bombs[chair] += u8::from(cards.is_bomb());
                }
                Message::End(ending) => {
                    self.check_cards(before, ending);
                    self.settle(before, ending, moment.cause, tally);
                }
                _ => {}
            }
        }
    }

    fn check(&self, client: &mut Client) {
        assert_eq!(client.listener.view.public, self.listener.view.public, "{client:#?}");
        client.check_screen();
    }

    fn on_conclusion(&mut self, settlements: &[Settled]) {
        let mut lines: Vec<_> = settlements.iter().flat_map(|whole| &whole.scores).collect();
        lines.sort_by_key(|line| line.chair);
        let written: Vec<_> = lines.iter().map(|it| (it.score, it.revenue, it.kind)).collect();
        assert_eq!(written, self.owed.take().expect("the round concluded with no end message"));
    }

    fn on_chair_freed(&mut self, chair: u16) {
        self.history.last[usize::from(chair)] = 0;
        self.history.totals[usize::from(chair)] = 0;
        self.last_winner = self.last_winner.filter(|&winner| winner != chair);
    }
}
