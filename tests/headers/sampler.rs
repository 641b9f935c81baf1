//! A game's messages with every kind of field. It is both compiled and given to the generator.

use tablesink::cards::Card;
use tablesink::codec::ScoreKind;
use tablesink::{Chair, ChairSet, List, wire_enum, wire_messages, wire_struct};

/// Cards in a row.
pub const ROW: usize = 3;

type Row = [Card; ROW];

wire_messages! {
    pub enum Action {
        Pass = 1,
    }

    pub enum Event {
        /// Autoplay (托管) ends */ a /* comment // badly??/
        Everything {
            flag: bool,
            #[doc(alias = "lSigned")]
            signed: i64,
            chair: Chair,
            nobody: Option<Chair>,
            twice: Option<Option<Chair>>,
            chairs: ChairSet,
            rows: [Row; 2],
            row: Option<Row>,
            card: Option<Card>,
            lists: List<List<i16, 2>, { ROW - 1 }>,
            view: View,
        } = 7,
    }
}

wire_struct! {
    pub struct View {
        pub mood: Mood,
        pub kinds: List<ScoreKind, ROW>,
    }
}

wire_enum! {
    pub enum Mood {
        Calm = 0,
        VeryBold = 200,
    }
}
