//! Everything that travels. The C header is generated from this file.

use tablesink::cards::Card;
use tablesink::{Chair, ChairSet, wire_messages, wire_struct};

/// The most chairs at a table.
pub const MOST_CHAIRS: usize = 6;

wire_struct! {
    /// What one viewer knows of a round.
    pub struct View {
        /// The seat whose card this viewer sees, if any.
        pub seat: Option<Chair>,
        /// That card; 0 if there is none.
        pub card: Card,
        /// What staying costs, in cell scores.
        pub stay_cells: u8,
        /// The seat that speaks last.
        pub dealer: Chair,
        /// The seats that have not folded.
        pub contenders: ChairSet,
        /// The seats that are yet to speak.
        pub undecided: ChairSet,
        /// The cards shown at the end, by chair; otherwise 0.
        pub shown: [Card; MOST_CHAIRS],
    }
}

wire_messages! {
    /// What a player sends.
    pub enum Action {
        /// Pays to stay for the showdown.
        Stay = 1,
        /// Gives up the ante.
        Fold = 2,
    }

    /// What viewers are told.
    pub enum Event {
        /// Each player has one card. It is 0 for a spectator who is shown no hand.
        Dealt { card: Card } = 100,
        /// A player stays.
        Stayed { chair: Chair } = 101,
        /// A player folds, or leaves.
        Folded { chair: Chair } = 102,
        /// Those who stayed show their cards.
        Shown { cards: [Card; MOST_CHAIRS] } = 103,
    }
}
