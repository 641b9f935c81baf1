//! Everything of 十点半 that travels. The game's C header is generated from this file.

use crate::cards::Card;
use crate::{Chair, ChairSet, List, wire_enum, wire_messages, wire_struct};

wire_enum! {
    /// Where a round stands.
    pub enum Phase {
        /// It is about to start.
        Starting = 0,
        /// Each player bets against the banker.
        Betting = 1,
        /// The hands draw in turn.
        Drawing = 2,
        /// The round has ended.
        Over = 3,
    }

    /// How hands meet.
    #[cfg_attr(test, derive(schemars::JsonSchema))]
    pub enum Mode {
        /// Each player bets against a banker, and special hands pay multiples.
        Banker = 0,
        /// No banker: the best total that is not over wins.
        Bankerless = 1,
        /// The same, except that if only some are over, the lowest total wins.
        BankerlessLowest = 2,
    }

    /// What a hand makes.
    pub enum HandKind {
        /// A plain total.
        Plain = 0,
        /// Ten and a half in fewer than five cards.
        TenHalf = 1,
        /// Five cards under ten and a half.
        FiveSmall = 2,
        /// Five cards that make ten and a half.
        HeavenKing = 3,
        /// Five court cards.
        FiveCourts = 4,
        /// Over ten and a half.
        Bust = 5,
    }
}

wire_struct! {
    /// The rules in force, which every viewer is sent.
    pub struct Variant {
        /// How hands meet.
        pub mode: Mode,
        /// Whether the computer, against a lone player, sees the next card.
        pub computer_sees_next_card: bool,
    }

    /// What some cards count.
    pub struct Value {
        /// Their total, in halves.
        pub halves: u8,
        /// How many they are.
        pub count: u8,
        /// What they make. Without a banker it is only plain or bust.
        pub kind: HandKind,
    }

    /// One hand.
    pub struct Hand {
        /// Whose it is; none for the computer.
        pub chair: Option<Chair>,
        /// Its bet; 0 for the banker, and until it is made.
        pub bet: i64,
        /// Its cards. The first is 0 to all but its owner, until it is shown.
        pub cards: List<Card, 17>,
        /// What the cards that this viewer sees count.
        pub value: Value,
        /// Whether it takes no more cards.
        pub is_closed: bool,
        /// Whether its first card is face up.
        pub is_shown: bool,
        /// Whether its player has left.
        pub has_left: bool,
    }

    /// What one viewer knows of a round.
    pub struct View {
        /// The seat whose first card this viewer sees, if any.
        pub seat: Option<Chair>,
        /// Where the round stands.
        pub phase: Phase,
        /// The rules in force.
        pub variant: Variant,
        /// The lowest bet, which without a banker is everyone's stake.
        pub min_bet: i64,
        /// The highest bet for each seat.
        pub max_bets: [i64; 8],
        /// The seats that are yet to bet.
        pub undecided: ChairSet,
        /// The index of the hand that is drawing.
        pub current: Option<u8>,
        /// The hands, in the order of play. A banker's comes last.
        pub hands: List<Hand, 8>,
    }
}

wire_messages! {
    /// What a player sends.
    pub enum Action {
        /// Bets against the banker.
        Bet {
            /// From the lowest bet to the seat's highest.
            amount: i64,
        } = 1,
        /// Takes a card.
        Hit = 2,
        /// Takes no more.
        Stand = 3,
    }

    /// What viewers are told. A hand is named by its index.
    pub enum Event {
        /// Bets are open.
        BettingOpened {
            /// To whom.
            chairs: ChairSet,
        } = 100,
        /// A hand's bet is made.
        BetMade {
            /// The hand.
            hand: u8,
            /// The bet.
            amount: i64,
        } = 101,
        /// Every hand gets one card, face down.
        Dealt {
            /// The receiver's own; 0 for a spectator who is shown no hand.
            card: Card,
        } = 102,
        /// A hand's turn begins.
        HandTurn {
            /// The hand.
            hand: u8,
        } = 103,
        /// That hand gets a card, face up.
        CardDealt {
            /// The card.
            card: Card,
        } = 104,
        /// That hand takes no more.
        HandClosed = 105,
        /// A hand's first card is turned up.
        Shown {
            /// The hand.
            hand: u8,
            /// The card.
            card: Card,
            /// What the whole hand counts.
            value: Value,
        } = 106,
        /// A hand's player has left.
        Left {
            /// The hand.
            hand: u8,
        } = 107,
        /// The round is over. The scores follow.
        Ended = 108,
    }
}
