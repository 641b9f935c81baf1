//! What every game's table sends and receives on the `native` and `json` wires.

use crate::{Chair, ChairSet, List, wire_enum, wire_messages, wire_struct};

wire_enum! {
    /// A seat's result.
    pub enum ScoreKind {
        /// The round was dismissed or void, and counts for nothing.
        Void = 0,
        /// A win.
        Win = 1,
        /// A loss.
        Lose = 2,
        /// A draw.
        Draw = 3,
        /// The player left the round.
        Flee = 4,
    }

    /// Why scores are written.
    pub enum Ending {
        /// A player left, and the round goes on.
        Leaver = 0,
        /// The round reached its end, by play or because a player left.
        Finished = 1,
        /// The host dismissed the round.
        Dismissed = 2,
        /// The game failed, and no score moves.
        Voided = 3,
    }
}

wire_struct! {
    /// One seat's line of a settlement.
    pub struct SeatScore {
        /// The seat.
        pub chair: Chair,
        /// Its result.
        pub kind: ScoreKind,
        /// The change to its balance, after revenue.
        pub score: i64,
        /// The revenue taken from its win.
        pub revenue: i64,
    }

    /// The history of the person in a chair.
    pub struct SeatTally {
        /// Their score in the last round that was settled for them.
        pub last_score: i64,
        /// Their total since they sat down.
        pub total_score: i64,
    }

    /// What everyone knows of a table, whatever the game. A scene begins with it.
    pub struct TableView {
        /// Whether a round is in play.
        pub playing: bool,
        /// The id of the round in play, or of the last one.
        pub round_id: [u8; 16],
        /// Whether the host chose that round's seed, as tests do.
        pub seed_chosen: bool,
        /// The unit of stakes.
        pub cell_score: i64,
        /// The chairs that were dealt in.
        pub players: ChairSet,
        /// Those that have left the round.
        pub left: ChairSet,
        /// Those whose connection is down.
        pub offline: ChairSet,
        /// Those on autoplay.
        pub autoplay: ChairSet,
        /// Those that the server's bots play.
        pub bots: ChairSet,
        /// Those whose clock is running.
        pub awaited: ChairSet,
        /// The time that they had left when this was last sent; 0 at a table that waits.
        pub turn_left_ms: u32,
        /// A tally for each chair.
        pub tallies: List<SeatTally, 10>,
    }
}

wire_messages! {
    /// What a table tells its viewers beside the game's events.
    #[non_exhaustive]
    pub enum Notice {
        /// The awaited chairs or their clock changed.
        Turn {
            /// The chairs whose clock is running.
            awaited: ChairSet,
            /// The time that they have left; 0 at a table that waits.
            left_ms: u32,
        } = 901,
        /// A seat's autoplay went on or off.
        Autoplay {
            /// The seat.
            chair: Chair,
            /// Whether it is now on.
            on: bool,
        } = 902,
        /// A player's connection dropped or came back.
        Connection {
            /// The player.
            chair: Chair,
            /// Whether it is now down.
            offline: bool,
        } = 903,
        /// A chair's tally starts again, because its person stood up.
        Vacated {
            /// The chair.
            chair: Chair,
        } = 904,
        /// Scores were written. Unless the ending is a leaver's, the round is over.
        Settled {
            /// Why.
            ending: Ending,
            /// The house's share.
            house: i64,
            /// The seats that were written.
            seats: List<SeatScore, 10>,
        } = 905,
        /// To one player: their last move was refused, and nothing changed.
        Refused {
            /// The move's sub-command.
            sub: u16,
        } = 906,
        /// Between rounds: the hash of the next round's seed. It replaces any earlier one, and
        /// the entropy that was added to that.
        Commitment {
            /// The id that the round will have.
            round_id: [u8; 16],
            /// The hash.
            commitment: [u8; 32],
        } = 907,
        /// A seat has added entropy to the next deal. It replaces any earlier of that chair.
        Entropy {
            /// The seat.
            chair: Chair,
            /// What it added.
            entropy: [u8; 16],
        } = 908,
        /// Where the room shows it: the seed of the round that has ended.
        Reveal {
            /// That round.
            round_id: [u8; 16],
            /// Its seed, before any entropy.
            seed: [u8; 32],
        } = 909,
        /// To a player who has asked: the name of their turn from now on. It follows the
        /// messages that open the turn.
        TurnName {
            /// It means nothing for another seat.
            turn: u32,
        } = 910,
    }

    /// What a player asks of a table beside the game's moves.
    #[non_exhaustive]
    pub enum TableRequest {
        /// Turns the sender's autoplay on or off.
        SetAutoplay {
            /// Whether it should be on.
            on: bool,
        } = 901,
        /// Between rounds, once for each commitment: random bytes that go into the next deal.
        AddEntropy {
            /// The round that the commitment named.
            round_id: [u8; 16],
            /// The bytes.
            entropy: [u8; 16],
        } = 902,
        /// After a scene: asks for a `TurnName` now, and at each change until the next scene.
        AskTurnNames = 903,
        /// Just before a move: has it refused unless the sender's turn still has this name.
        NameTurn {
            /// That of the last `TurnName` before the player chose the move.
            turn: u32,
        } = 904,
    }
}

/// A scene sent as a message, when a round starts or the viewer's rights change.
/// Lower sub-commands belong to the game, and higher ones to the table.
pub const SUB_S_SCENE: u16 = 900;
