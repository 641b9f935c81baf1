//! Everything of 斗地主 that travels. The game's C header is generated from this file.

use crate::cards::Card;
use crate::{Chair, ChairSet, List, wire_enum, wire_messages, wire_struct};

/// In a view's bids: the seat has passed. 0 means that it has not spoken.
pub const BID_PASS: u8 = 255;

wire_enum! {
    /// Where a round stands.
    pub enum Phase {
        /// The cards are about to be dealt.
        Dealing = 0,
        /// The seats compete to be landlord.
        Bidding = 1,
        /// Cards are played.
        Playing = 2,
        /// The round has ended.
        Over = 3,
    }

    /// How the landlord is chosen.
    #[cfg_attr(test, derive(schemars::JsonSchema))]
    pub enum Auction {
        /// Each seat has one turn to bid higher, up to 3.
        Bid = 0,
        /// The first seat to claim is landlord. Each winner gets a flat 10 points.
        Claim = 1,
        /// One seat calls, then each that has not declined may grab, which doubles the stake.
        Grab = 2,
    }

    /// Which kickers may go with trios and fours.
    #[cfg_attr(test, derive(schemars::JsonSchema))]
    pub enum Kickers {
        /// As in RLCard.
        Standard = 0,
        /// As in the classic 6.6 client.
        Classic = 1,
        /// As in the 荣耀 client.
        Rongyao = 2,
    }

    /// The type of a play.
    pub enum PlayKind {
        /// One card.
        Single = 0,
        /// Two of a rank.
        Pair = 1,
        /// Three of a rank.
        Trio = 2,
        /// A trio and one card.
        TrioSingle = 3,
        /// A trio and a pair.
        TrioPair = 4,
        /// Five or more ranks in a row.
        Straight = 5,
        /// Three or more pairs in a row.
        PairChain = 6,
        /// Two or more trios in a row.
        Plane = 7,
        /// A plane with one card for each trio.
        PlaneSingles = 8,
        /// A plane with a pair for each trio.
        PlanePairs = 9,
        /// Four of a rank and two cards.
        FourSingles = 10,
        /// Four of a rank and two pairs.
        FourPairs = 11,
        /// Four of a rank.
        Bomb = 12,
        /// Both jokers.
        Rocket = 13,
    }

    /// A win that doubles the stake.
    pub enum Sweep {
        /// Neither.
        None = 0,
        /// The landlord won, and the peasants never played.
        Spring = 1,
        /// The peasants won, and the landlord played once.
        AntiSpring = 2,
    }
}

wire_struct! {
    /// What some cards make.
    pub struct Play {
        /// Its type.
        pub kind: PlayKind,
        /// How many ranks its body spans: 1, or the length of its chain.
        pub length: u8,
        /// The lowest rank of its body: 0 for the 3 up to 12 for the 2, then 13 and 14 for the jokers.
        pub rank: u8,
    }

    /// The rules that a seat needs to follow a round.
    pub struct Variant {
        /// How the landlord is chosen.
        pub auction: Auction,
        /// Which kickers are allowed.
        pub kickers: Kickers,
        /// The most that the stake is multiplied by; 0 for no limit.
        pub max_multiplier: u32,
        /// Whether that limit counts the bid too.
        pub cap_includes_bid: bool,
        /// Whether a rocket wins its trick at once, with no passes.
        pub rocket_ends_trick: bool,
    }

    /// What one viewer knows of a round. Cards are always sorted, strongest first.
    pub struct View {
        /// The seat whose cards this viewer sees, if any.
        pub seat: Option<Chair>,
        /// Where the round stands.
        pub phase: Phase,
        /// The rules in force.
        pub variant: Variant,
        /// The seat to move.
        pub turn: Option<Chair>,
        /// What each seat last said in this deal's auction: 0, its bid, or 255 for a pass.
        /// A claim, a call and a grab are each 1.
        pub bids: [u8; 3],
        /// The highest bid so far.
        pub bid: u8,
        /// How many grabs there were.
        pub grabs: u8,
        /// The landlord; during the auction, the seat that leads it.
        pub landlord: Option<Chair>,
        /// The three bottom cards; zero until the auction ends.
        pub bottom: [Card; 3],
        /// The seat's own cards.
        pub hand: List<Card, 20>,
        /// How many cards each seat holds.
        pub counts: [u8; 3],
        /// The play to beat; none when the seat to move leads.
        pub to_beat: Option<Play>,
        /// The seat that played last.
        pub last_player: Option<Chair>,
        /// What each seat has in front of it: its last play of this trick, unless it passed since.
        pub on_table: [List<Card, 20>; 3],
        /// The seats whose last move of this trick was a pass.
        pub passed: ChairSet,
        /// All the cards that each seat has played.
        pub played: [List<Card, 20>; 3],
        /// How many plays each seat has made.
        pub play_counts: [u8; 3],
        /// How many bombs and rockets each seat has played.
        pub bombs: [u8; 3],
        /// The seat that emptied its hand.
        pub winner: Option<Chair>,
        /// Whether that win doubles.
        pub sweep: Sweep,
        /// The cards left in each hand, shown when the round is over.
        pub leftovers: [List<Card, 20>; 3],
        /// What the cell score is multiplied by so far: the bid, doubled for each grab, bomb,
        /// rocket and sweep, up to the room's limit.
        pub multiplier: i64,
    }
}

wire_messages! {
    /// What a player sends.
    pub enum Action {
        /// Bids, claims, calls or grabs.
        Bid {
            /// From 1 to 3 in an auction of bids, otherwise 1.
            bid: u8,
        } = 1,
        /// Plays cards.
        Play {
            /// The cards, in any order.
            cards: List<Card, 20>,
        } = 2,
        /// Passes on a trick.
        Pass = 3,
        /// Passes in the auction.
        Decline = 4,
    }

    /// What viewers are told.
    pub enum Event {
        /// A deal. It comes again if every seat declines.
        Dealt {
            /// The seat that speaks first.
            first_bidder: Chair,
            /// The receiver's own seat; none for a spectator who is shown no hand.
            seat: Option<Chair>,
            /// That seat's 17 cards.
            hand: List<Card, 20>,
        } = 100,
        /// A seat has spoken in the auction.
        BidMade {
            /// The seat.
            chair: Chair,
            /// Its bid, or 255 for a pass.
            bid: u8,
            /// The highest bid so far.
            highest: u8,
            /// The seat to speak next; none if the auction is over.
            next: Option<Chair>,
        } = 101,
        /// The landlord takes the bottom cards, and leads.
        Landlord {
            /// The seat.
            chair: Chair,
            /// The winning bid.
            bid: u8,
            /// The bottom cards.
            bottom: [Card; 3],
        } = 102,
        /// A seat has played.
        Played {
            /// The seat.
            chair: Chair,
            /// The cards.
            cards: List<Card, 20>,
            /// What they make.
            play: Play,
            /// The seat to move next: the same one after a rocket that ends its trick, and none
            /// if the hand is empty.
            next: Option<Chair>,
        } = 103,
        /// A seat has passed.
        Passed {
            /// The seat.
            chair: Chair,
            /// The seat to move next.
            next: Chair,
            /// Whether that seat leads a new trick.
            trick_over: bool,
        } = 104,
        /// The round is over, by play, a leaver or a dismissal. The scores follow.
        Ended {
            /// The seat that emptied its hand, if one did.
            winner: Option<Chair>,
            /// Whether that win doubles.
            sweep: Sweep,
            /// The cards left in each hand.
            leftovers: [List<Card, 20>; 3],
        } = 105,
    }
}
