//! What the messages say, and what a client makes of them.

use super::cards::{Cards, ROCKET};

pub const NOBODY: u16 = 0xFFFF;
pub const NO_BID: u8 = 255;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    Bid(u8),
    Play(Cards),
    Pass,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Message {
    Deal { first_bidder: u16, hand: Cards },
    Bid { chair: u16, next: u16, bid: u8, highest: u8 },
    Landlord { chair: u16, bid: u8, kitty: Cards },
    Play { chair: u16, next: u16, cards: Cards },
    Pass { chair: u16, next: u16, ends_trick: bool },
    Autoplay { chair: u16, on: bool },
    CellScore(i64),
    End(Ending),
}

impl Message {
    pub fn as_move(self) -> Option<(u16, Move)> {
        match self {
            Self::Bid { chair, bid, .. } => Some((chair, Move::Bid(bid))),
            Self::Play { chair, cards, .. } => Some((chair, Move::Play(cards))),
            Self::Pass { chair, .. } => Some((chair, Move::Pass)),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ending {
    pub scores: [i64; 3],
    pub hands: [Cards; 3],
    pub details: Details,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Details {
    Classic { tax: i64 },
    Rongyao { cell: i64, spring: bool, counter_spring: bool, bombs: [u8; 3], bid: u8 },
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct History {
    pub last: [i64; 3],
    pub totals: [i64; 3],
}

pub struct Scene {
    pub public: Public,
    pub hand: Cards,
    pub cell: i64,
    pub history: History,
    /// To play, to bid, to start and to lead.
    pub seconds: [u8; 4],
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Phase {
    #[default]
    Free,
    Bidding,
    Playing,
}

/// What everyone at the table knows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Public {
    pub phase: Phase,
    pub turn: Option<u16>,
    /// By chair, while the bidding lasts.
    pub bids: [u8; 3],
    pub highest_bid: u8,
    pub landlord: Option<u16>,
    pub kitty: Cards,
    pub counts: [u8; 3],
    /// The play to beat, and whose it is.
    pub trick: Option<(u16, Cards)>,
    /// Bombs and rockets, as far as the wire counts them.
    pub doublings: u8,
    pub autoplay: [bool; 3],
}

impl Public {
    pub fn bidding(turn: u16) -> Self {
        assert!(turn < 3, "chair {turn} is to bid");
        Self { phase: Phase::Bidding, turn: Some(turn), counts: [17; 3], ..Self::default() }
    }

    pub fn to_beat(self) -> Cards {
        self.trick.unwrap_or_default().1
    }

    /// The message that must follow this move.
    pub fn announce(&self, chair: u16, made: Move) -> Message {
        let after = (chair + 1) % 3;
        match made {
            Move::Bid(bid) => {
                let closes = bid == 3 || self.bids[usize::from(after)] != 0;
                let highest = if bid == NO_BID { self.highest_bid } else { bid };
                Message::Bid { chair, next: if closes { NOBODY } else { after }, bid, highest }
            }
            Move::Play(cards) => {
                let is_out = cards.len() as u8 == self.counts[usize::from(chair)];
                let next = if cards == ROCKET { chair } else { after };
                Message::Play { chair, next: if is_out { NOBODY } else { next }, cards }
            }
            Move::Pass => {
                let ends_trick = self.trick.is_some_and(|(owner, _)| owner == after);
                Message::Pass { chair, next: after, ends_trick }
            }
        }
    }
}

/// The table as seen from one chair.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub public: Public,
    pub chair: u16,
    /// Empty for a spectator who sees backs.
    pub hand: Cards,
}

impl View {
    /// Takes a message at its word.
    pub fn apply(&mut self, message: Message, max_doublings: u8) {
        let public = &mut self.public;
        let turn = |next| Some(next).filter(|&next| next != NOBODY);
        match message {
            Message::Deal { first_bidder, hand } => {
                *public = Public { autoplay: public.autoplay, ..Public::bidding(first_bidder) };
                self.hand = hand;
            }
            Message::Bid { chair, next, bid, highest } => {
                public.bids[usize::from(chair)] = bid;
                (public.turn, public.highest_bid) = (turn(next), highest);
            }
            Message::Landlord { chair, bid, kitty } => {
                (public.phase, public.bids, public.highest_bid) = (Phase::Playing, [0; 3], bid);
                (public.turn, public.landlord, public.kitty) = (Some(chair), Some(chair), kitty);
                public.counts[usize::from(chair)] = 20;
                if chair == self.chair && !self.hand.is_empty() {
                    self.hand = self.hand.with(kitty);
                }
            }
            Message::Play { chair, next, cards } => {
                public.counts[usize::from(chair)] -= cards.len() as u8;
                public.turn = turn(next);
                public.trick = Some((chair, cards)).filter(|_| cards != ROCKET);
                public.doublings = max_doublings.min(public.doublings + u8::from(cards.is_bomb()));
                self.hand = self.hand.without(cards);
            }
            Message::Pass { next, ends_trick, .. } => {
                public.turn = turn(next);
                public.trick = public.trick.filter(|_| !ends_trick);
            }
            Message::Autoplay { chair, on } => public.autoplay[usize::from(chair)] = on,
            Message::CellScore(_) => {}
            Message::End(_) => (*public, self.hand) = Default::default(),
        }
    }
}
