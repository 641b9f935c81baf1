//! Everything that travels. The C header is generated from this file.

use tablesink::cards::Card;
use tablesink::{Chair, ChairSet, List, wire_messages, wire_struct};

/// How many cards each seat is dealt.
pub const HAND_CARDS: usize = 16;

wire_struct! {
    /// What one viewer knows of a round. Cards are always sorted, strongest first.
    pub struct View {
        /// The seat whose cards this viewer sees, if any.
        pub seat: Option<Chair>,
        /// The seat that was dealt the ♠3; none before the deal.
        pub opener: Option<Chair>,
        /// The seat to move.
        pub turn: Option<Chair>,
        /// The seat's own cards.
        pub hand: List<Card, HAND_CARDS>,
        /// How many cards each seat holds.
        pub counts: [u8; 3],
        /// The play to beat; empty when the seat to move leads.
        pub to_beat: List<Card, HAND_CARDS>,
        /// The seat that made that play.
        pub last_player: Option<Chair>,
        /// Each seat's last play, until its turn comes again.
        pub on_table: [List<Card, HAND_CARDS>; 3],
        /// The seats that have passed, likewise.
        pub passed: ChairSet,
        /// How many of each seat's bombs both others have passed.
        pub bombs: [u8; 3],
        /// All the cards that each seat has played.
        pub played: [List<Card, HAND_CARDS>; 3],
        /// The seat that emptied its hand, or was dealt four 3s.
        pub winner: Option<Chair>,
        /// The seat that let the winner out, and pays for both losers' cards.
        pub liable: Option<Chair>,
        /// The cards left in each hand, shown when the round is over.
        pub leftovers: [List<Card, HAND_CARDS>; 3],
    }
}

wire_messages! {
    /// What a player sends.
    pub enum Action {
        /// Plays cards.
        Play {
            /// The cards, in any order.
            cards: List<Card, HAND_CARDS>,
        } = 2,
        /// Passes on a play that the hand cannot beat.
        Pass = 3,
    }

    /// What viewers are told.
    pub enum Event {
        /// The deal.
        Dealt {
            /// The holder of the ♠3.
            opener: Chair,
            /// The same seat; none if it has laid down four 3s and won.
            turn: Option<Chair>,
            /// The receiver's own seat; none for a spectator who is shown no hand.
            seat: Option<Chair>,
            /// That seat's cards.
            hand: List<Card, HAND_CARDS>,
        } = 101,
        /// A seat has played.
        Played {
            /// The seat.
            chair: Chair,
            /// The cards.
            cards: List<Card, HAND_CARDS>,
            /// The seat to move next; none if the hand is empty.
            next: Option<Chair>,
        } = 102,
        /// A seat has passed.
        Passed {
            /// The seat.
            chair: Chair,
            /// The seat to move next.
            next: Chair,
            /// Whether that seat leads a new trick.
            trick_over: bool,
        } = 103,
        /// The round is over, by a win, a leaver or a dismissal. The scores follow.
        Ended {
            /// The seat that won, if one did.
            winner: Option<Chair>,
            /// The seat that let it out, if one did.
            liable: Option<Chair>,
            /// The cards left in each hand.
            leftovers: [List<Card, HAND_CARDS>; 3],
        } = 104,
    }
}
