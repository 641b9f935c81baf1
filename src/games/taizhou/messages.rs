//! Everything of 台州四张 that travels. The game's C header is generated from this file.

use crate::cards::Card;
use crate::{Chair, ChairSet, List, wire_enum, wire_messages, wire_struct};

wire_enum! {
    /// Where a round stands.
    pub enum Phase {
        /// The cards are about to be dealt.
        Dealing = 0,
        /// Each seat splits its cards or folds.
        Splitting = 1,
        /// The banker names the stake.
        Staking = 2,
        /// Each player calls or folds.
        Calling = 3,
        /// The round has ended.
        Over = 4,
    }

    /// A table of two-card hands.
    #[cfg_attr(test, derive(schemars::JsonSchema))]
    pub enum RankingTable {
        /// Tiles of one class are equal, and the ace is always 6 and the three 3.
        Zhejiang = 0,
        /// Every tile has its own rank, 地王 counts, and the ace and the three are 3 or 6.
        Classic = 1,
    }

    /// The colour of a suit.
    #[cfg_attr(test, derive(schemars::JsonSchema))]
    pub enum Colour {
        /// Clubs and spades.
        Black = 0,
        /// Diamonds and hearts.
        Red = 1,
    }

    /// Where 至尊 ranks.
    #[cfg_attr(test, derive(schemars::JsonSchema))]
    pub enum SupremePlace {
        /// Above every other hand.
        Top = 0,
        /// Just below the 地 pair.
        BelowEarthPair = 1,
    }

    /// Where 天王 ranks.
    #[cfg_attr(test, derive(schemars::JsonSchema))]
    pub enum HeavenKingPlace {
        /// Just below the lowest pair.
        BelowPairs = 0,
        /// Just below the 天 pair.
        BelowHeavenPair = 1,
        /// Nowhere: a queen and a nine are 1 point.
        Off = 2,
    }

    /// The domino that a card stands for, best first.
    pub enum Tile {
        /// 天: a red queen.
        Heaven = 0,
        /// 地: a red 2.
        Earth = 1,
        /// 人: a red 8.
        Man = 2,
        /// 和: a red 4.
        Goose = 3,
        /// 梅花: a 10 of the long colour.
        LongTen = 4,
        /// 长三: a 6 of the long colour.
        LongSix = 5,
        /// 板凳: a black 4.
        LongFour = 6,
        /// 斧头: a red jack.
        ShortEleven = 7,
        /// 红头: a 10 of the other colour.
        ShortTen = 8,
        /// 高脚: a red 7.
        ShortSeven = 9,
        /// 铜锤: a 6 of the other colour.
        ShortSix = 10,
        /// 杂九: a red 9.
        MixedNine = 11,
        /// 杂八: a black 8.
        MixedEight = 12,
        /// 杂七: a black 7.
        MixedSeven = 13,
        /// 杂五: a red 5.
        MixedFive = 14,
        /// 二四: the ace of spades.
        MixedSix = 15,
        /// 丁三: the 3 of spades.
        MixedThree = 16,
    }

    /// What two cards make, weakest first under the default rules.
    pub enum HandKind {
        /// 瘪十: no points.
        Zero = 0,
        /// 点: 1 to 9 points.
        Points = 1,
        /// 地高九: a 2 and a 7.
        EarthHighNine = 2,
        /// 天高九: a queen and a 7.
        HeavenHighNine = 3,
        /// 地杠: a 2 and an 8.
        EarthGong = 4,
        /// 天杠: a queen and an 8.
        HeavenGong = 5,
        /// 地王: a 2 and a 9.
        EarthKing = 6,
        /// 天王: a queen and a 9.
        HeavenKing = 7,
        /// 对子: both cards of one tile.
        Pair = 8,
        /// 至尊: the ace and the 3 of spades.
        Supreme = 9,
    }

    /// How a seat came out of the showdown.
    pub enum Verdict {
        /// It is the banker, whom the others meet.
        Banker = 0,
        /// Both its hands beat the banker's.
        Win = 1,
        /// One did, and nothing is paid.
        Push = 2,
        /// Neither did.
        Lose = 3,
    }
}

wire_struct! {
    /// The room's rules for ranking hands.
    pub struct Ranking {
        /// The table of hands.
        pub table: RankingTable,
        /// The colour of the 10s and 6s that are long (长); the others are short (短).
        pub long_colour: Colour,
        /// Where 至尊 ranks.
        pub supreme: SupremePlace,
        /// Where 天王 ranks.
        pub heaven_king: HeavenKingPlace,
        /// Whether 天高九 and 地高九 are hands of their own.
        pub high_nines: bool,
    }

    /// Two cards, judged.
    pub struct Hand {
        /// The cards, the better one first.
        pub cards: [Card; 2],
        /// What they make.
        pub kind: HandKind,
        /// The better card's tile, which names a pair and parts equal points.
        pub tile: Tile,
        /// The last digit of their pips.
        pub points: u8,
        /// Higher wins and equal ties, between hands under one ranking.
        pub strength: u8,
    }

    /// Four cards as two hands.
    pub struct Split {
        /// 头: never the stronger hand.
        pub front: Hand,
        /// 尾: never the weaker hand.
        pub back: Hand,
    }

    /// One seat's cards at the showdown.
    pub struct Shown {
        /// The seat.
        pub chair: Chair,
        /// Its hands.
        pub split: Split,
        /// How they did against the banker's.
        pub verdict: Verdict,
    }

    /// What one viewer knows of a round.
    pub struct View {
        /// The seat whose cards this viewer sees, if any.
        pub seat: Option<Chair>,
        /// Where the round stands.
        pub phase: Phase,
        /// How hands rank.
        pub ranking: Ranking,
        /// The seats that were dealt in, the banker among them.
        pub players: ChairSet,
        /// The banker (庄).
        pub banker: Chair,
        /// What a fold costs, and the lowest stake.
        pub ante: i64,
        /// The poorest player's balance, but at least the ante.
        pub table_limit: i64,
        /// The highest stake: a quarter of the table limit, but at least the ante.
        pub max_stake: i64,
        /// The stake: the ante until the banker names it.
        pub stake: i64,
        /// The seats that have split.
        pub has_split: ChairSet,
        /// The seats that have called.
        pub called: ChairSet,
        /// The seats that have folded.
        pub folded: ChairSet,
        /// The seats whose player has left.
        pub left: ChairSet,
        /// The seat's own cards; zero before the deal, and without a seat.
        pub cards: [Card; 4],
        /// The seat's own split, once made.
        pub split: Option<Split>,
        /// The showdown, once there has been one.
        pub shown: List<Shown, 4>,
    }
}

wire_messages! {
    /// What a player sends.
    pub enum Action {
        /// 分牌: makes two hands of the four cards held. The server puts the weaker in front.
        Split {
            /// One hand.
            front: [Card; 2],
            /// The other.
            back: [Card; 2],
        } = 1,
        /// Gives up for the ante, in place of a split or a call.
        Fold = 2,
        /// The banker names the stake.
        Stake {
            /// From the ante to the highest stake.
            stake: i64,
        } = 3,
        /// Meets the banker for the stake.
        Call = 4,
    }

    /// What viewers are told.
    pub enum Event {
        /// The deal. The amounts stop at 2^31 - 1; the scene before it has them in full.
        GameStart {
            /// The table limit.
            #[doc(alias = "lMaxGold")]
            max_gold: i32,
            /// The highest stake.
            #[doc(alias = "lTurnMaxGold")]
            turn_max_gold: i32,
            /// The lowest stake, which is the ante.
            #[doc(alias = "lTurnBasicGold")]
            turn_basic_gold: i32,
            /// A row for each chair. Only the receiver's is filled.
            #[doc(alias = "bCardData")]
            card_data: [[Card; 4]; 4],
        } = 100,
        /// To one seat: its split, sorted and judged.
        OwnSplit {
            /// The hands.
            split: Split,
        } = 101,
        /// A seat has split.
        SplitMade {
            /// The seat.
            chair: Chair,
        } = 102,
        /// A seat has folded. Its cards are never shown.
        Folded {
            /// The seat.
            chair: Chair,
        } = 103,
        /// A player has left. Their cards are never shown.
        Left {
            /// The seat.
            chair: Chair,
        } = 104,
        /// Every seat still in has split, and the banker is to name the stake.
        StakeAsked = 105,
        /// The banker named the stake, and each player is to call or fold.
        StakeNamed {
            /// The stake.
            stake: i64,
        } = 106,
        /// A player has called.
        Called {
            /// The seat.
            chair: Chair,
        } = 107,
        /// 比牌: the round ends with the callers' hands against the banker's.
        Showdown {
            /// The banker, then each caller from the lowest chair.
            shown: List<Shown, 4>,
        } = 108,
        /// The round ends with no cards shown: the banker is out, or everyone else is.
        Walkover {
            /// The seats that were still in.
            winners: ChairSet,
        } = 109,
    }
}
