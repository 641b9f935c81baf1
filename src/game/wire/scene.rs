//! All that one viewer knows of a table, on the client's side and on the server's.

use super::{STATUS_FREE, STATUS_PLAYING};
use crate::codec::{Ending, Notice, Packed, Reader, TableView, Writer};
use crate::game::{Game, Rules, Terms, View};
use crate::{ChairSet, Error, Result, Viewer};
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

/// What a wire of `G` may read.
pub type SeenOf<'a, G> = Seen<'a, <G as Game>::View, <G as Game>::Rules, <G as Game>::Carry>;

/// What a wire may read of a table while it works for one viewer. It fetches each thing when asked,
/// since most messages need none.
pub struct Seen<'a, V, R, C> {
    source: &'a dyn Source<V, R, C>,
    /// Whom the wire works for.
    pub viewer: Viewer,
    has_round: bool,
}

/// A table, as [`Seen`] reads it.
pub(crate) trait Source<V, R, C> {
    fn rules(&self) -> &Rules<R>;
    fn terms(&self) -> &Terms;
    fn table(&self) -> &TableView;
    fn carry(&self) -> &C;
    fn round_ms(&self) -> u32;
    fn is_played_out(&self) -> bool;
    fn game(&self) -> Option<&dyn Viewed<V>>;
}

/// A game, of which only its views can be had.
pub(crate) trait Viewed<V> {
    fn view_for(&self, viewer: Viewer) -> V;
    fn awaits_in_secret(&self, viewer: Viewer) -> bool;
}

impl<G: Game> Viewed<G::View> for G {
    fn view_for(&self, viewer: Viewer) -> G::View {
        self.view(viewer)
    }

    fn awaits_in_secret(&self, viewer: Viewer) -> bool {
        self.is_turn_hidden() && viewer.chair().is_some_and(|it| self.awaited().contains(it))
    }
}

impl<'a, V, R, C> Seen<'a, V, R, C> {
    pub(crate) fn new(source: &'a dyn Source<V, R, C>, viewer: Viewer) -> Self {
        Self { source, viewer, has_round: true }
    }

    /// The same, as if the round had been void.
    pub(crate) fn without_round(self) -> Self {
        Self { has_round: false, ..self }
    }

    fn game(&self) -> Option<&'a dyn Viewed<V>> {
        self.source.game().filter(|_| self.has_round)
    }

    /// The rules in force.
    pub fn rules(&self) -> &'a Rules<R> {
        self.source.rules()
    }

    /// The frame's settings, such as whether the room is private.
    pub fn terms(&self) -> &'a Terms {
        self.source.terms()
    }

    /// What is common to all games, as everyone knows it.
    pub fn table(&self) -> &'a TableView {
        self.source.table()
    }

    /// What the last finished round handed on.
    pub fn carry(&self) -> &'a C {
        self.source.carry()
    }

    /// How long the round in play has lasted.
    pub fn round_ms(&self) -> u32 {
        self.source.round_ms()
    }

    /// Whether a player has left, and bots make all the round's remaining moves at once.
    pub fn is_played_out(&self) -> bool {
        self.source.is_played_out()
    }

    /// The viewer's view of the round in play, or else of the last one, unless that was void.
    /// It is built only when it is asked for.
    pub fn view(&self) -> Option<V> {
        self.game().map(|game| game.view_for(self.viewer))
    }

    /// The chairs that the viewer knows to be awaited. In a hidden turn that is their own at most.
    pub fn awaited(&self) -> ChairSet {
        let is_own =
            self.table().playing && self.game().is_some_and(|it| it.awaits_in_secret(self.viewer));
        self.table().awaited | self.viewer.chair().filter(|_| is_own).into_iter().collect()
    }

    /// The viewer's whole scene.
    pub fn scene(&self) -> Scene<V> {
        Scene { table: TableView { awaited: self.awaited(), ..*self.table() }, round: self.view() }
    }

    /// The game status, for a client that tells no phases apart.
    pub fn status(&self) -> u8 {
        if self.table().playing { STATUS_PLAYING } else { STATUS_FREE }
    }
}
