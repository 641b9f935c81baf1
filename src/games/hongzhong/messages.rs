//! Everything of 红中麻将 that travels. The game's C header is generated from this file.

use crate::cards::Tile;
use crate::{Chair, ChairSet, List, wire_enum, wire_messages, wire_struct};

wire_enum! {
    /// Where a round stands.
    pub enum Phase {
        /// The tiles are about to be dealt.
        Dealing = 0,
        /// A seat must discard, unless it wins or makes a kong.
        Discarding = 1,
        /// A discard or a kong lies open before the next draw. Whether anyone may claim it is secret.
        Claiming = 2,
        /// The round has ended.
        Over = 3,
    }

    /// How a meld was made.
    pub enum MeldKind {
        /// Three alike, one of them a discard.
        Pung = 0,
        /// A pung, and the fourth tile as it was drawn.
        AddedKong = 1,
        /// Four alike, one of them a discard.
        ClaimedKong = 2,
        /// Four alike from the hand.
        ConcealedKong = 3,
    }

    /// How a round ended.
    pub enum Finish {
        /// It has not, or a leaver or a dismissal cut it short.
        None = 0,
        /// A win by the winner's own draw.
        OwnDraw = 1,
        /// A win by robbing the kong that the seat in turn added.
        RobbedKong = 2,
        /// A tile was needed, and only the reserve was left.
        WallEmpty = 3,
    }
}

wire_struct! {
    /// Tiles that a seat has laid down.
    pub struct Meld {
        /// Their kind.
        pub tile: Tile,
        /// How it was made.
        pub kind: MeldKind,
        /// The seat whose discard it holds; for a concealed kong, its owner.
        pub from: Chair,
        /// Whether it is a kong whose replacement tile was drawn, so that it is paid for.
        pub counts: bool,
    }

    /// What a seat may do beside a discard or a pass.
    pub struct Offer {
        /// Pung the open discard.
        pub pung: bool,
        /// Kong the open discard, or in its own turn make a kong.
        pub kong: bool,
        /// Rob the open kong, or in its own turn win.
        pub win: bool,
    }

    /// What everyone sees of a seat.
    pub struct Seat {
        /// How many tiles it conceals.
        pub count: u8,
        /// Its melds, oldest first.
        pub melds: List<Meld, 4>,
        /// Its discards that nobody has claimed, oldest first.
        pub discards: List<Tile, 48>,
    }

    /// A seat's figures in a private room.
    pub struct Tally {
        /// Rounds won.
        pub wins: u16,
        /// Horses that hit.
        pub hits: u16,
        /// Concealed kongs that counted.
        pub concealed_kongs: u16,
        /// Other kongs that counted.
        pub open_kongs: u16,
    }

    /// What is shown when a round is over.
    pub struct Showdown {
        /// How it ended.
        pub finish: Finish,
        /// The seat that won, if one did.
        pub winner: Option<Chair>,
        /// The winning tile.
        pub tile: Tile,
        /// Each chair's concealed tiles, without the winning one.
        pub hands: [List<Tile, 14>; 4],
        /// The reserve, from the far end of the wall. The horses are its first tiles.
        pub reserve: List<Tile, 7>,
        /// How many horses the winner turned.
        pub horses: u8,
        /// How many of them hit. A single horse always does.
        pub hits: u8,
        /// What the win is worth from each other player, in cell scores.
        pub multiplier: u8,
        /// What each chair gains or loses by kongs, in cell scores.
        pub kong_cells: [i8; 4],
    }

    /// What one viewer knows of a round.
    pub struct View {
        /// The seat whose tiles this viewer sees, if any.
        pub seat: Option<Chair>,
        /// Where the round stands.
        pub phase: Phase,
        /// The room's number of horses.
        pub horses: u8,
        /// The chairs that play.
        pub players: ChairSet,
        /// The seat that was dealt 14 tiles.
        pub banker: Option<Chair>,
        /// The seat that must discard, or whose tile lies open.
        pub turn: Option<Chair>,
        /// That open tile: the seat's last discard, or that of its kong. Otherwise 0.
        pub open: Tile,
        /// How many tiles the wall has, the reserve included.
        pub wall: u8,
        /// The seat's own tiles, lowest first.
        pub hand: List<Tile, 14>,
        /// The one of them that it has just drawn, or 0.
        pub drawn: Tile,
        /// What it is offered.
        pub offer: Offer,
        /// What everyone sees of each chair.
        pub seats: [Seat; 4],
        /// In a private room, each chair's figures over the rounds that have ended.
        pub tallies: [Tally; 4],
        /// All zero until the round is over.
        pub showdown: Showdown,
    }
}

wire_messages! {
    /// What a player sends.
    pub enum Action {
        /// Discards.
        Discard {
            /// A tile of the hand.
            tile: Tile,
        } = 1,
        /// Pungs the open discard.
        Pung {
            /// That discard, so that a late answer claims no other.
            tile: Tile,
        } = 2,
        /// Makes a kong: of the open discard, or in one's own turn a concealed or an added one.
        Kong {
            /// Its tile.
            tile: Tile,
        } = 3,
        /// Wins with one's own draw, or robs the open kong.
        Win = 4,
        /// Declines a claim.
        Pass = 5,
    }

    /// What viewers are told.
    pub enum Event {
        /// The deal. The banker must discard.
        Dealt {
            /// The seat that has 14 tiles.
            banker: Chair,
            /// The receiver's tiles; none for a spectator who is shown no hand.
            hand: List<Tile, 14>,
            /// What the receiver is offered.
            offer: Offer,
        } = 100,
        /// A seat has discarded, and its tile lies open.
        Discarded {
            /// The seat.
            chair: Chair,
            /// The tile.
            tile: Tile,
        } = 101,
        /// A seat has drawn, and must discard. Any claim is closed.
        Drew {
            /// The seat.
            chair: Chair,
            /// The tile; 0 for everyone else.
            tile: Tile,
            /// What that seat is offered; nothing for everyone else.
            offer: Offer,
            /// Whether it came from the far end, after a kong.
            is_replacement: bool,
        } = 102,
        /// To one seat alone: what it may claim. After its pass, it is offered nothing.
        Offered {
            /// The open tile.
            tile: Tile,
            /// What it may do with it.
            offer: Offer,
        } = 103,
        /// A seat has made a meld. After a pung it must discard; a kong lies open until its draw.
        Melded {
            /// The seat.
            chair: Chair,
            /// The meld's tile.
            tile: Tile,
            /// How it was made.
            kind: MeldKind,
            /// The seat whose discard it holds; for a concealed kong, its owner.
            from: Chair,
        } = 104,
        /// The round is over. A kong that was robbed is a pung again. The scores follow.
        Ended {
            /// The result, and every hand.
            showdown: Showdown,
            /// In a private room, each chair's figures with this round.
            tallies: [Tally; 4],
        } = 105,
    }
}
