//! What a stock server says, apart from its layout, and how views and events become that.

use super::Dialect;
use super::fields::{Fields, Layout};
use crate::cards::Card;
use crate::codec::{Ending, SeatScore, unknown_sub};
use crate::game::wire::{STATUS_FREE, STATUS_PLAYING, SeenOf};
use crate::game::{Rules, RulesOf};
use crate::games::doudizhu::{Doudizhu, MAX_CARDS, SEATS, Sweep, View, next_seat};
use crate::{Chair, Error, Result};

pub(super) const STATUS_BIDDING: u8 = STATUS_PLAYING;
pub(super) const STATUS_CARD_PLAY: u8 = STATUS_PLAYING + 1;

const SUB_DEAL: u16 = 100;
const SUB_BID: u16 = 101;
const SUB_LANDLORD: u16 = 102;
const SUB_PLAY: u16 = 103;
const SUB_PASS: u16 = 104;
const SUB_END: u16 = 105;

/// Cards as packets hold them: a count, and slots that are zero where unused.
#[derive(Clone, Copy, Default)]
pub(super) struct Row {
    pub(super) count: u8,
    pub(super) slots: [Card; MAX_CARDS],
}

impl Row {
    fn of(cards: &[Card]) -> Self {
        let mut row = Self { count: cards.len() as u8, ..Self::default() };
        row.slots[..cards.len()].copy_from_slice(cards);
        row
    }
}

/// The only hand that a packet has a value for, so that no layout can send another.
#[derive(Clone, Copy, Default)]
pub(super) struct OwnHand {
    pub(super) seat: Option<Chair>,
    pub(super) slots: [Card; MAX_CARDS],
}

impl OwnHand {
    pub(super) fn of(seat: Option<Chair>, cards: &[Card]) -> Self {
        Self { seat, slots: Row::of(cards).slots }
    }
}

pub(super) enum Message {
    Deal {
        first_bidder: Chair,
        hand: OwnHand,
    },
    Bid {
        chair: Chair,
        bid: u8,
        highest: u8,
        next: Option<Chair>,
    },
    Landlord {
        chair: Chair,
        bid: u8,
        bottom: [Card; 3],
    },
    /// Only the counted cards are laid out.
    Play {
        chair: Chair,
        cards: Row,
        next: Option<Chair>,
    },
    Pass {
        chair: Chair,
        next: Chair,
        trick_over: bool,
    },
    End(End),
    Autoplay {
        chair: Chair,
        on: bool,
    },
}

pub(super) struct End {
    pub(super) cell_score: i64,
    pub(super) revenue: i64,
    pub(super) scores: [i64; SEATS],
    pub(super) spring: bool,
    pub(super) anti_spring: bool,
    pub(super) bombs: [u8; SEATS],
    pub(super) bid: u8,
    pub(super) counts: [u8; SEATS],
    /// The cards left, chair after chair with no gaps.
    pub(super) leftovers: [Card; 54],
}

impl End {
    const BLANK: Self = Self {
        cell_score: 0,
        revenue: 0,
        scores: [0; SEATS],
        spring: false,
        anti_spring: false,
        bombs: [0; SEATS],
        bid: 0,
        counts: [0; SEATS],
        leftovers: [Card::HIDDEN; 54],
    };
}

impl Message {
    #[inline(never)]
    pub(super) fn end(ending: Ending, seats: &[SeatScore], seen: &SeenOf<'_, Doudizhu>) -> Self {
        let mut end = End::BLANK;
        for seat in seats {
            end.scores[seat.chair] = seat.score;
            end.revenue += seat.revenue;
        }
        // A void round has no view, and so shows no cards.
        let view = seen.view().unwrap_or_default();
        end.counts = view.leftovers.map(|hand| hand.len() as u8);
        for (slot, &card) in end.leftovers.iter_mut().zip(view.leftovers.iter().flatten()) {
            *slot = card;
        }
        if ending == Ending::Finished {
            (end.cell_score, end.bid, end.bombs) = (seen.table().cell_score, view.bid, view.bombs);
            end.spring = view.sweep == Sweep::Spring;
            end.anti_spring = view.sweep == Sweep::AntiSpring;
        }
        Self::End(end)
    }

    /// The message to read `sub` into, for a client at `chair`.
    pub(super) fn blank<D: Dialect>(sub: u16, chair: Chair) -> Result<Self> {
        Ok(match sub {
            SUB_DEAL => Self::Deal { first_bidder: chair, hand: OwnHand::of(Some(chair), &[]) },
            SUB_BID => Self::Bid { chair, bid: 0, highest: 0, next: None },
            SUB_LANDLORD => Self::Landlord { chair, bid: 0, bottom: Default::default() },
            SUB_PLAY => Self::Play { chair, cards: Row::default(), next: None },
            SUB_PASS => Self::Pass { chair, next: chair, trick_over: false },
            SUB_END => Self::End(End::BLANK),
            _ if sub == D::SUB_AUTOPLAY => Self::Autoplay { chair, on: false },
            _ => return Err(unknown_sub(sub)),
        })
    }

    #[inline(always)]
    pub(super) fn sub<D: Dialect>(&self) -> u16 {
        match self {
            Self::Deal { .. } => SUB_DEAL,
            Self::Bid { .. } => SUB_BID,
            Self::Landlord { .. } => SUB_LANDLORD,
            Self::Play { .. } => SUB_PLAY,
            Self::Pass { .. } => SUB_PASS,
            Self::End(_) => SUB_END,
            Self::Autoplay { .. } => D::SUB_AUTOPLAY,
        }
    }
}

impl<D: Dialect> Layout<D> for Message {
    #[inline(always)]
    fn lay(&mut self, fields: &mut impl Fields) {
        D::message(self, fields);
    }
}

/// The fields of all three scenes.
#[derive(Default)]
pub(super) struct Snapshot {
    pub(super) status: u8,
    pub(super) cell_score: i64,
    /// The time to play, to bid, to get ready and to make the first play.
    pub(super) seconds: [u8; 4],
    pub(super) last_scores: [i64; SEATS],
    pub(super) totals: [i64; SEATS],
    pub(super) autoplay: [bool; SEATS],
    pub(super) turn: Option<Chair>,
    pub(super) hand: OwnHand,
    pub(super) bid: u8,
    pub(super) bids: [u8; SEATS],
    pub(super) landlord: Chair,
    pub(super) bottom: [Card; 3],
    pub(super) bombs: u8,
    pub(super) counts: [u8; SEATS],
    /// The landlord, until someone has played.
    pub(super) last_player: Chair,
    pub(super) to_beat: Row,
}

/// The client's clocks in a scene's order, each with the rule that sets it.
pub(super) fn clocks(Rules { table, game, .. }: &RulesOf<Doudizhu>) -> [(&'static str, u32); 4] {
    // The client hides a clock of 0, which every clock is at a table that waits.
    let or_turn =
        |seconds| if seconds == 0 || table.waits() { table.turn_seconds } else { seconds };
    [
        ("turn_seconds", table.turn_seconds),
        ("bid_seconds", or_turn(game.bid_seconds)),
        ("ready_seconds", or_turn(game.ready_seconds)),
        ("lead_seconds", or_turn(game.lead_seconds)),
    ]
}

impl Snapshot {
    pub(super) fn of(seen: &SeenOf<'_, Doudizhu>) -> Self {
        let (view, table, rules) = (seen.view().unwrap_or_default(), seen.table(), seen.rules());
        // Not by the phase, since a renewal may show a round that is over.
        let status = match (table.playing, view.bottom[0]) {
            (false, _) => STATUS_FREE,
            (true, Card::HIDDEN) => STATUS_BIDDING,
            (true, _) => STATUS_CARD_PLAY,
        };
        let landlord = view.landlord.unwrap_or_default();
        let last_player = view.last_player.unwrap_or(landlord);
        Self {
            status,
            cell_score: table.cell_score,
            seconds: clocks(rules).map(|(_, seconds)| seconds as u8),
            last_scores: std::array::from_fn(|index| table.tallies[index].last_score),
            totals: std::array::from_fn(|index| table.tallies[index].total_score),
            autoplay: std::array::from_fn(|index| table.autoplay.contains(Chair::new(index))),
            turn: view.turn,
            hand: OwnHand::of(view.seat, &view.hand),
            bid: view.bid,
            bids: view.bids,
            landlord,
            bottom: view.bottom,
            bombs: view.bombs.iter().sum(),
            counts: view.counts,
            last_player,
            to_beat: view.to_beat.map(|_| Row::of(&view.on_table[last_player])).unwrap_or_default(),
        }
    }

    /// Goes back to before the last play where the Lua client needs that as a message, and gives
    /// the message. From a scene it cannot empty a hand, and finds its answers to a play only in
    /// its own turn, so that after one pass its Play button would stay locked.
    pub(super) fn take_back_play(&mut self, view: &View) -> Option<Message> {
        let (chair, me) = (view.last_player?, view.seat?);
        let is_before_pass = view.turn == Some(next_seat(chair)) && chair == next_seat(me);
        if view.counts[chair] > 0 && !is_before_pass {
            return None;
        }
        let cards = Row::of(&view.on_table[chair]);
        if chair == me {
            self.hand.slots = cards.slots;
        }
        self.counts[chair] += cards.count;
        (self.turn, self.to_beat) = (None, Row::default());
        Some(Message::Play { chair, cards, next: view.turn })
    }

    /// The snapshot to read a scene into, for a client at `chair`.
    pub(super) fn blank(status: u8, chair: Chair) -> Result<Self> {
        if ![STATUS_FREE, STATUS_BIDDING, STATUS_CARD_PLAY].contains(&status) {
            return Err(Error::malformed(format!("no scene has the game status {status}")));
        }
        Ok(Self { status, hand: OwnHand::of(Some(chair), &[]), ..Self::default() })
    }
}

impl<D: Dialect> Layout<D> for Snapshot {
    fn lay(&mut self, fields: &mut impl Fields) {
        D::scene(self, fields);
    }
}
