//! All that one viewer knows of a table, on the client's side and on the server's.

use crate::codec::{Ending, Notice, Packed, Reader, TableView, Writer};
use crate::game::{Game, RulesOf, View};
use crate::{Error, Result, Viewer};
use serde::{Deserialize, Serialize};

/// A client's picture of its table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scene<V> {
    /// What is common to all games.
    pub table: TableView,
    /// The round in play, or else the last one, unless that was void.
    pub round: Option<V>,
}

impl<V: View> Scene<V> {
    /// Takes in a game's event.
    pub fn apply_event(&mut self, event: &V::Event) -> Result<()> {
        let no_round = || Error::state("a game message came before any scene or deal");
        self.round.as_mut().ok_or_else(no_round)?.apply(event)
    }

    /// Takes in a table's notice.
    pub fn apply_notice(&mut self, notice: &Notice) {
        self.table.apply(notice);
        if let Notice::Settled { ending: Ending::Voided, .. } = notice {
            self.round = None;
        }
    }
}

impl<V: Packed> Packed for Scene<V> {
    const SIZE: usize = TableView::SIZE + Option::<V>::SIZE;

    fn pack(&self, out: &mut [u8]) {
        Writer::new(out).put(&self.table).put(&self.round);
    }

    fn unpack(bytes: &[u8]) -> Result<Self> {
        let mut reader = Reader::exactly(bytes, Self::SIZE, "a scene")?;
        Ok(Self { table: reader.take()?, round: reader.take()? })
    }
}

/// What a wire may read of a table while it writes for one viewer.
pub struct Seen<'a, G: Game> {
    /// The rules in force.
    pub rules: &'a RulesOf<G>,
    /// What is common to all games.
    pub table: &'a TableView,
    /// What the last finished round handed on.
    pub carry: &'a G::Carry,
    /// Whom the wire writes for.
    pub viewer: Viewer,
    /// How long the round in play has lasted.
    pub round_ms: u32,
    pub(crate) game: Option<&'a G>,
}

impl<G: Game> Seen<'_, G> {
    /// The viewer's view of the round in play, or else of the last one, unless that was void.
    pub fn view(&self) -> Option<G::View> {
        self.game.map(|game| game.view(self.viewer))
    }

    /// The viewer's whole scene.
    pub fn scene(&self) -> Scene<G::View> {
        Scene { table: *self.table, round: self.view() }
    }
}
