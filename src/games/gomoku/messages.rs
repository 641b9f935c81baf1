//! Everything of 五子棋 that travels. The game's C header is generated from this file.

use crate::{Chair, List, wire_enum, wire_messages, wire_struct};

wire_enum! {
    /// Where a game stands.
    pub enum Phase {
        /// It is about to start.
        Starting = 0,
        /// Each seat places stones of its own colour.
        Playing = 1,
        /// One seat places the opening stones, of both colours.
        Laying = 2,
        /// The second seat chooses: it places white's stone, swaps, or in swap2 defers.
        Choosing = 3,
        /// In swap2, the first seat chooses: it keeps black, or swaps.
        ChoosingBack = 4,
        /// The game has ended.
        Over = 5,
    }

    /// A stone's colour. Stones alternate, and the first is black.
    pub enum Colour {
        /// Black.
        Black = 0,
        /// White.
        White = 1,
    }

    /// What wins.
    #[cfg_attr(test, derive(schemars::JsonSchema))]
    pub enum Rule {
        /// Five or more.
        Freestyle = 0,
        /// Exactly five.
        Standard = 1,
        /// Exactly five for black, who has forbidden moves; five or more for white.
        Renju = 2,
    }

    /// What becomes of a forbidden move.
    #[cfg_attr(test, derive(schemars::JsonSchema))]
    pub enum ForbiddenMove {
        /// It is refused, and black moves again.
        Refuse = 0,
        /// It loses the game.
        Lose = 1,
        /// It is refused, in a room with `allow_pass`.
        #[cfg_attr(test, schemars(skip))]
        RefuseWithPasses = 2,
        /// It loses the game, in a room with `allow_pass`.
        #[cfg_attr(test, schemars(skip))]
        LoseWithPasses = 3,
    }

    /// How colours are settled.
    #[cfg_attr(test, derive(schemars::JsonSchema))]
    pub enum Opening {
        /// They are fixed from the start.
        None = 0,
        /// The first seat places three stones, and the second picks a colour.
        Swap = 1,
        /// The same, but the second may instead add two stones and hand the choice back.
        Swap2 = 2,
        /// The seats take turns from the start, and white may swap after the third stone.
        ThirdStone = 3,
    }

    /// What one seat has asked of the other.
    pub enum Offer {
        /// Nothing.
        None = 0,
        /// To agree a draw.
        Draw = 1,
        /// To let it take back its last stone.
        Undo = 2,
    }

    /// Why a game ended.
    pub enum Finish {
        /// It has not.
        None = 0,
        /// Five in a row.
        Five = 1,
        /// Black made a forbidden move.
        Forbidden = 2,
        /// A seat resigned.
        Resigned = 3,
        /// A seat's clock ran out.
        Time = 4,
        /// A draw was agreed.
        Agreed = 5,
        /// No stone can be placed, or 225 moves have been made.
        FullBoard = 6,
        /// A player left.
        Left = 7,
        /// The host dismissed it.
        Dismissed = 8,
        /// Both seats passed in a row.
        Passed = 9,
    }
}

wire_struct! {
    /// A point of the board.
    pub struct Point {
        /// The column, from 0 to 14, written a to o.
        pub x: u8,
        /// The row, from 0 to 14, written 1 to 15.
        pub y: u8,
    }

    /// The rules that a seat needs to follow a game.
    pub struct Variant {
        /// What wins.
        pub rule: Rule,
        /// What becomes of a forbidden move, and whether a seat may pass.
        pub forbidden_move: ForbiddenMove,
        /// How colours are settled.
        pub opening: Opening,
        /// Each seat's time for the whole game; 0 for no limit.
        pub game_ms: u32,
    }

    /// A game as anyone sees it. Nothing is hidden.
    pub struct View {
        /// The viewer's seat, if any.
        pub seat: Option<Chair>,
        /// Where the game stands.
        pub phase: Phase,
        /// The rules in force.
        pub variant: Variant,
        /// The seat that has black, until a swap changes it.
        pub black: Chair,
        /// The seat to move.
        pub turn: Option<Chair>,
        /// How many stones were on the board when colours were settled; 0 until then.
        pub settled_at: u8,
        /// Each seat's time left when this turn began.
        pub clocks_ms: [u32; 2],
        /// When this turn began, from the start of the game.
        pub turn_began_ms: u32,
        /// What each seat has asked, and has had no answer to.
        pub offers: [Offer; 2],
        /// How many more times each seat may ask to undo.
        pub undos_left: [u8; 2],
        /// How many more draws each seat may offer.
        pub draws_left: [u8; 2],
        /// Why the game ended.
        pub finish: Finish,
        /// Who won.
        pub winner: Option<Chair>,
        /// The moves, in order. A pass has 255 for both its column and its row.
        pub moves: List<Point, 225>,
    }
}

wire_messages! {
    /// What a player sends.
    pub enum Action {
        /// Places the next stone.
        Place {
            /// Where.
            point: Point,
        } = 1,
        /// Asks to take back the sender's last stone, and any after it.
        AskUndo = 2,
        /// Answers that request.
        AnswerUndo {
            /// Whether the sender agrees.
            agree: bool,
        } = 3,
        /// Offers a draw.
        OfferDraw = 4,
        /// Answers that offer.
        AnswerDraw {
            /// Whether the sender agrees.
            agree: bool,
        } = 5,
        /// Gives up the game.
        Resign = 6,
        /// Exchanges colours.
        Swap = 7,
        /// In swap2: will add two stones, and hand the choice back.
        Defer = 8,
        /// In swap2: the first seat keeps black.
        Keep = 9,
        /// Places no stone, in a room with `allow_pass`, after the opening.
        Pass = 10,
    }

    /// What viewers are told.
    pub enum Event {
        /// The game starts.
        Started {
            /// The seat that places the first stone.
            black: Chair,
        } = 100,
        /// A stone was placed. Every open offer lapses, except a draw that the mover offered.
        Placed {
            /// The seat that placed it.
            chair: Chair,
            /// Where.
            point: Point,
            /// Its colour.
            colour: Colour,
            /// The seat to move next; none if the game ends with it.
            next: Option<Chair>,
            /// Each seat's time left.
            clocks_ms: [u32; 2],
            /// When, from the start of the game.
            at_ms: u32,
        } = 101,
        /// A seat has asked something of the other.
        Offered {
            /// The seat that asks.
            chair: Chair,
            /// What.
            offer: Offer,
        } = 102,
        /// The other seat said no, or the request is about to lapse.
        Declined {
            /// The seat that asked.
            chair: Chair,
            /// What it asked.
            offer: Offer,
        } = 103,
        /// Stones were taken back, and every open offer lapses.
        Undone {
            /// The seat that asked, which moves next.
            chair: Chair,
            /// How many moves.
            count: u8,
            /// Each seat's time left.
            clocks_ms: [u32; 2],
            /// When, from the start of the game.
            at_ms: u32,
        } = 104,
        /// Colours are settled without a stone, and white is to move.
        ColoursChosen {
            /// Whether they were exchanged.
            swapped: bool,
            /// Each seat's time left.
            clocks_ms: [u32; 2],
            /// When, from the start of the game.
            at_ms: u32,
        } = 105,
        /// In swap2: the second seat will add two stones.
        Deferred = 106,
        /// The game is over. The scores follow.
        Ended {
            /// Why.
            finish: Finish,
            /// Who won; none for a draw or a dismissal.
            winner: Option<Chair>,
        } = 107,
        /// A seat passed. It counts as a move, and ends offers as a stone does.
        Passed {
            /// The seat that passed.
            chair: Chair,
            /// The seat to move next; none if the game ends with it.
            next: Option<Chair>,
            /// Each seat's time left.
            clocks_ms: [u32; 2],
            /// When, from the start of the game.
            at_ms: u32,
        } = 108,
    }
}
