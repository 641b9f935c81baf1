//! How a wire's client behaves, as data.

use crate::Result;
use crate::game::{Rules, Terms, View};
use serde_json::{Map, Value};

/// Rules, each by its key, with their values.
type Told = Vec<(&'static str, u32)>;

/// What a room and a table must know of a client. Start from [`PLAIN`](Self::PLAIN).
pub struct ClientFacts<V: View, R> {
    /// A JSON object of the defaults that it brings.
    pub default_rules: &'static str,
    /// The rules that its stock server's custom rule stands for. The bytes are not all zero.
    pub custom_rules: fn(&[u8]) -> Result<Map<String, Value>>,
    /// Refuses settings that it cannot follow.
    pub check: fn(&Rules<R>, &Terms) -> Result<()>,
    /// The rules that [`check`](Self::check) holds to only because the stock client does, so that a
    /// layout file may state others. The packets must be able to carry any value of each.
    pub adjustable_rules: &'static [&'static str],
    /// The settings that it is told only when it sits down, so that no swap may change them.
    pub told_once: fn(&Rules<R>) -> Told,
    /// Whether it has messages for commitments, entropy and seeds. If not, the proof of a deal is
    /// in the record alone.
    pub takes_proof: bool,
    /// The largest score that its messages hold. A layout lowers it to what its types hold.
    pub score_limit: i64,
    /// The same for the cell score.
    pub cell_score_limit: i64,
    /// Set if it runs its own clock. It then gets no `Turn` notice, and the server's deadline is a
    /// backstop this much later.
    pub backstop_ms: Option<u32>,
    /// Whether that clock does nothing in a private room, so that the table can wait there.
    pub waits_in_private_rooms: bool,
    /// Whether it plays its own autoplay, so that the server only relays the flag. Unless it
    /// [moves first](Self::moves_first), the server also sets the flag after its timeouts.
    pub plays_own_autoplay: bool,
    /// Whether it shows its own move at once, and ignores one that the server makes for its seat.
    pub moves_first: bool,
    /// Whether it is left with a wrong table when the server makes or refuses this move. The
    /// server then plays its seat until its next scene or the round's end. Unless it
    /// [moves first](Self::moves_first), only a refusal counts, and brings a renewal.
    pub is_stranded_by: fn(&V::Action) -> bool,
    /// Whether a frame can make it drop its table and take a new scene.
    pub is_renewable: bool,
    /// How long it takes to show a deal, which a bot's move would disturb.
    pub deal_ms: u32,
    /// Whether nothing has happened since a deal.
    pub is_just_dealt: fn(&V) -> bool,
}

impl<V: View, R> ClientFacts<V, R> {
    /// A client that follows any rules, and changes nothing until it is told to.
    pub const PLAIN: Self = Self {
        default_rules: "{}",
        custom_rules: |_| Ok(Map::new()),
        check: |_, _| Ok(()),
        adjustable_rules: &[],
        told_once: |_| Vec::new(),
        takes_proof: false,
        score_limit: i64::MAX,
        cell_score_limit: i64::MAX,
        backstop_ms: None,
        waits_in_private_rooms: false,
        plays_own_autoplay: false,
        moves_first: false,
        is_stranded_by: |_| false,
        is_renewable: false,
        deal_ms: 0,
        is_just_dealt: |_| false,
    };

    /// The flags that a layout file may change, by their keys.
    pub(crate) fn flags(&mut self) -> [(&'static str, &mut bool); 4] {
        [
            ("waits_in_private_rooms", &mut self.waits_in_private_rooms),
            ("plays_own_autoplay", &mut self.plays_own_autoplay),
            ("moves_first", &mut self.moves_first),
            ("is_renewable", &mut self.is_renewable),
        ]
    }

    /// Whether it would wait at a table that waits, rather than go on timing out.
    pub(crate) fn can_wait(&self, terms: &Terms) -> bool {
        self.backstop_ms.is_none() || self.waits_in_private_rooms && terms.private.is_some()
    }

    /// The least time that must pass before a bot moves.
    pub(crate) fn pause_ms(&self, view: &V) -> u32 {
        if (self.is_just_dealt)(view) { self.deal_ms } else { 0 }
    }
}

impl<V: View, R> Copy for ClientFacts<V, R> {}

impl<V: View, R> Clone for ClientFacts<V, R> {
    fn clone(&self) -> Self {
        *self
    }
}
