//! Everything of 21点 that travels. The game's C header is generated from this file.

use crate::cards::Card;
use crate::{Chair, ChairSet, List, wire_enum, wire_messages, wire_struct};

wire_enum! {
    /// Where a round stands.
    pub enum Phase {
        /// It is about to start.
        Starting = 0,
        /// Each seat bets or sits out.
        Betting = 1,
        /// The dealer shows an ace, and each seat may insure.
        Insuring = 2,
        /// The hands are played in turn.
        Playing = 3,
        /// The round has ended.
        Over = 4,
    }

    /// The family of rules.
    #[cfg_attr(test, derive(schemars::JsonSchema))]
    pub enum Preset {
        /// The usual casino game.
        Casino = 0,
        /// For practice: the dealer sees the next card, so never busts, and wins ties.
        OldHouse = 1,
    }

    /// What a natural wins for each unit bet.
    #[cfg_attr(test, derive(schemars::JsonSchema))]
    pub enum NaturalPays {
        /// 3 to 2.
        #[serde(rename = "3:2")]
        ThreeToTwo = 0,
        /// 6 to 5.
        #[serde(rename = "6:5")]
        SixToFive = 1,
        /// 1 to 1.
        #[serde(rename = "1:1")]
        Even = 2,
    }

    /// Which first two cards may be doubled.
    #[cfg_attr(test, derive(schemars::JsonSchema))]
    pub enum Doubling {
        /// Any.
        Any = 0,
        /// A hard 9, 10 or 11.
        NineToEleven = 1,
        /// A hard 10 or 11.
        TenOrEleven = 2,
        /// None.
        Off = 3,
    }

    /// Whether a hand is still to be played.
    pub enum HandState {
        /// It is.
        Open = 0,
        /// It takes no more cards.
        Stood = 1,
        /// It is over 21.
        Bust = 2,
        /// It was given up for half its bet.
        Surrendered = 3,
        /// Its player left, and lost its stake.
        Abandoned = 4,
    }

    /// How a hand came out.
    pub enum Verdict {
        /// It loses its stake.
        Lose = 0,
        /// Nothing is paid.
        Push = 1,
        /// It wins its stake.
        Win = 2,
        /// It wins as a natural.
        Natural = 3,
        /// It loses half.
        Surrender = 4,
    }
}

wire_struct! {
    /// The rules in force, which every viewer is sent.
    pub struct Variant {
        /// The family of rules. Under `OldHouse` the dealer sees the next card.
        pub preset: Preset,
        /// Whether a password lets a player see the next card.
        pub password_shows_next_card: bool,
        /// Decks in the shoe, which is shuffled for each round.
        pub decks: u8,
        /// Whether the dealer hits a soft 17.
        pub hit_soft_17: bool,
        /// What a natural wins.
        pub natural_pays: NaturalPays,
        /// Which hands may be doubled.
        pub doubling: Doubling,
        /// Whether a split hand may be doubled.
        pub double_after_split: bool,
        /// How many hands a seat may split into.
        pub max_hands: u8,
        /// Whether split aces may be split again.
        pub resplit_aces: bool,
        /// Whether split aces may take more than one card.
        pub hit_split_aces: bool,
        /// Whether insurance is offered.
        pub insurance: bool,
        /// Whether a first hand may be surrendered, once the dealer has no natural.
        pub surrender: bool,
    }

    /// What some cards count.
    pub struct Total {
        /// The points.
        pub points: u8,
        /// Whether an ace counts 11 and could count 1.
        pub soft: bool,
    }

    /// A player's hand. All its cards are face up.
    pub struct Hand {
        /// Whose it is.
        pub chair: Chair,
        /// Its cards.
        pub cards: List<Card, 21>,
        /// What they count.
        pub total: Total,
        /// Whether it is still to be played.
        pub state: HandState,
        /// Whether its stake is twice the bet.
        pub doubled: bool,
        /// Whether it came from a split.
        pub is_split: bool,
        /// How it came out, once the round is over.
        pub verdict: Option<Verdict>,
    }

    /// What one viewer knows of a round.
    pub struct View {
        /// The viewer's seat, if any.
        pub seat: Option<Chair>,
        /// Where the round stands.
        pub phase: Phase,
        /// The rules in force.
        pub variant: Variant,
        /// The lowest bet.
        pub min_bet: i64,
        /// The highest bet.
        pub max_bet: i64,
        /// The most that each seat may stake in all: in a gold room, its balance.
        pub funds: [i64; 7],
        /// Each seat's bet; 0 if it has made none.
        pub bets: [i64; 7],
        /// The seats that have insured, for half their bet.
        pub insured: ChairSet,
        /// The seats that are yet to bet, or to answer on insurance.
        pub undecided: ChairSet,
        /// The index of the hand being played.
        pub current: Option<u8>,
        /// The dealer's cards that are face up.
        pub dealer: List<Card, 21>,
        /// What those count.
        pub dealer_total: Total,
        /// How many passwords each seat has tried in this round.
        pub password_tries: [u8; 7],
        /// The seats that see the next card on their turn.
        pub peeking: ChairSet,
        /// The next card, for such a seat on its turn; otherwise 0.
        pub next_card: Card,
        /// The players' hands, in the order of play.
        pub hands: List<Hand, 28>,
    }
}

wire_messages! {
    /// What a player sends.
    pub enum Action {
        /// Bets.
        Bet {
            /// From the lowest bet to the highest, and within the seat's funds.
            amount: i64,
        } = 1,
        /// Makes no bet this round.
        SitOut = 2,
        /// Answers the offer of insurance.
        Insure {
            /// Whether to take it.
            take: bool,
        } = 3,
        /// Takes a card.
        Hit = 4,
        /// Takes no more.
        Stand = 5,
        /// Doubles the stake for exactly one card.
        Double = 6,
        /// Makes two hands of two cards of equal value.
        Split = 7,
        /// Gives up the hand for half its bet.
        Surrender = 8,
        /// Tries the password that shows the next card, in a room that has one.
        TryPassword {
            /// Its UTF-8 bytes.
            #[serde(deserialize_with = "super::password::read_attempt")]
            password: List<u8, 32>,
        } = 9,
    }

    /// What viewers are told.
    pub enum Event {
        /// Bets are open.
        BettingOpened {
            /// The seats that can cover the lowest bet.
            chairs: ChairSet,
        } = 100,
        /// A seat has bet.
        BetMade {
            /// The seat.
            chair: Chair,
            /// Its bet; 0 if it sits out.
            amount: i64,
        } = 101,
        /// A seat's first two cards, which make the next hand.
        HandDealt {
            /// The seat.
            chair: Chair,
            /// The cards.
            cards: [Card; 2],
            /// What they count.
            total: Total,
        } = 102,
        /// The dealer turns up a card: the first one, or after the players, the rest.
        DealerCard {
            /// The card.
            card: Card,
            /// What the dealer's open cards now count.
            total: Total,
        } = 103,
        /// Insurance is offered.
        InsuranceOffered {
            /// To whom.
            chairs: ChairSet,
        } = 104,
        /// A seat has answered.
        InsuranceAnswered {
            /// The seat.
            chair: Chair,
            /// Whether it took it.
            taken: bool,
        } = 105,
        /// A hand's turn begins.
        HandTurn {
            /// Its index.
            hand: u8,
        } = 106,
        /// That hand gets a card.
        CardDealt {
            /// The card.
            card: Card,
            /// What the hand now counts.
            total: Total,
        } = 107,
        /// That hand is doubled, and its one card follows.
        Doubled = 108,
        /// That hand's second card becomes a new hand, next in order.
        HandSplit = 109,
        /// That hand is finished.
        HandClosed {
            /// How.
            state: HandState,
        } = 110,
        /// A player has left, and lost what they had staked on dealt cards.
        Left {
            /// The seat.
            chair: Chair,
        } = 111,
        /// A seat has tried the password.
        PasswordTried {
            /// The seat.
            chair: Chair,
            /// Whether it now sees the next card on its turn.
            granted: bool,
        } = 112,
        /// To that seat alone: the next card.
        NextCard {
            /// The card.
            card: Card,
        } = 113,
        /// The round is over. The scores follow.
        Ended {
            /// How each hand came out.
            verdicts: List<Verdict, 28>,
        } = 114,
    }
}
