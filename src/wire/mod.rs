//! How a table's messages become bytes, and bytes become messages, on both sides.

mod format;
mod json;
mod native;
mod packets;
mod scene;

pub use json::Json;
pub(crate) use json::read_json_request;
pub use native::Native;
pub use packets::Packets;
pub(crate) use packets::{Label, OnePacket, Tray};
pub use scene::{Scene, Seen};

use crate::codec::{Notice, User};
use crate::game::{ActionOf, EventOf, Game, RulesOf, Terms};
use crate::{Chair, Result};

/// The game status between rounds.
pub const STATUS_FREE: u8 = 0;
/// The game status in a round. Stock wires also use higher values.
pub const STATUS_PLAYING: u8 = 100;

/// What a player's packet asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Request<A> {
    /// A move of the game.
    Move(A),
    /// Their autoplay, on or off.
    Autoplay(bool),
    /// Random bytes for the next deal.
    Entropy {
        /// The round that the table's commitment named.
        round_id: [u8; 16],
        /// The bytes.
        entropy: [u8; 16],
    },
}

/// One encoding of a game's messages. It is given events and views, never the game itself.
pub trait Wire<G: Game>: Sync {
    /// The value of `"wire"` in a rules file.
    fn name(&self) -> &'static str;

    /// A JSON object of the defaults that this wire's client brings.
    fn default_rules(&self) -> &'static str {
        "{}"
    }

    /// The rules that the stock server's custom rule stands for. The bytes are not all zero.
    fn custom_rules(&self, _bytes: &[u8]) -> Result<serde_json::Map<String, serde_json::Value>> {
        Ok(serde_json::Map::new())
    }

    /// Refuses settings that this wire's client cannot follow.
    fn check(&self, _rules: &RulesOf<G>, _terms: &Terms) -> Result<()> {
        Ok(())
    }

    /// The settings that a client is told only when it sits down, so that no swap may change them.
    fn told_once(&self, _rules: &RulesOf<G>) -> Vec<(&'static str, u32)> {
        Vec::new()
    }

    /// Whether it has messages for commitments, entropy and seeds. If not, the proof of a deal is
    /// in the record alone.
    fn carries_proof(&self) -> bool {
        false
    }

    /// The largest score that this wire's messages can hold.
    fn score_limit(&self) -> i64 {
        i64::MAX
    }

    /// The largest cell score that they can hold, where that is less.
    fn cell_score_limit(&self) -> i64 {
        self.score_limit()
    }

    /// Set for a client that runs its own clock and autoplay. The server's deadline is then a
    /// backstop this much later, the autoplay flag is only relayed, and there is no `Turn` notice.
    fn backstop_ms(&self) -> Option<u32> {
        None
    }

    /// Whether a connected client is left with a wrong table when the server makes this move for
    /// it. The server then plays that seat until its next scene or the round's end.
    fn strands_client(&self, _action: &ActionOf<G>) -> bool {
        false
    }

    /// Whether [`Wire::write_renewal`] can put such a client right, where the host can deliver it.
    fn has_renewal(&self) -> bool {
        false
    }

    /// The least time that the server lets pass before a bot moves, where clients are showing
    /// something that a move would disturb.
    fn pause_ms(&self, _view: &G::View) -> u32 {
        0
    }

    /// The move that this wire's client expects in place of one that it sent, if any.
    fn substitute(&self, _action: &ActionOf<G>, _seen: &Seen<'_, G>) -> Option<ActionOf<G>> {
        None
    }

    /// The game status while a round is in play.
    fn game_status(&self, _seen: &Seen<'_, G>) -> u8 {
        STATUS_PLAYING
    }

    /// Server: reads a packet from `chair`.
    fn read_request(&self, chair: Chair, sub: u16, data: &[u8]) -> Result<Request<ActionOf<G>>>;

    /// Server: writes a game's event as any number of packets.
    fn write_event(&self, rules: &RulesOf<G>, event: &EventOf<G>, out: &mut Packets<'_>);

    /// Server: writes a notice for all, from the public view with the notice already applied.
    fn write_notice(&self, notice: &Notice, seen: &Seen<'_, G>, out: &mut Packets<'_>);

    /// Server: tells one player that their request was refused, if the wire can.
    fn write_refusal(
        &self,
        _sub: u16,
        _request: &Request<ActionOf<G>>,
        _seen: &Seen<'_, G>,
        _out: &mut Packets<'_>,
    ) {
    }

    /// Server: writes one viewer's scene, after any messages that must come before it.
    fn write_scene(&self, seen: &Seen<'_, G>, out: &mut Packets<'_>);

    /// Server: writes a scene that nobody asked for as a message, if the wire can. It opens each
    /// round, and follows when a spectator loses sight of a hand.
    fn write_refresh(&self, _seen: &Seen<'_, G>, _out: &mut Packets<'_>) {}

    /// Server: writes a scene for a client that is made to drop its table, and any messages that
    /// must follow. The round may be over, with its result still to be sent.
    fn write_renewal(&self, _seen: &Seen<'_, G>, _out: &mut Packets<'_>) {}

    /// Client: writes a request as one packet.
    fn write_request(
        &self,
        chair: Chair,
        request: &Request<ActionOf<G>>,
        out: &mut Packets<'_>,
    ) -> Result<()>;

    /// Client: takes in a message sent to `me`. After an error, `scene` is thrown away.
    fn read_message(
        &self,
        rules: &RulesOf<G>,
        me: User,
        sub: u16,
        data: &[u8],
        scene: &mut Scene<G::View>,
    ) -> Result<()>;

    /// Client: takes in a scene sent to `me`. After an error, `scene` is thrown away.
    fn read_scene(
        &self,
        rules: &RulesOf<G>,
        me: User,
        game_status: u8,
        data: &[u8],
        scene: &mut Scene<G::View>,
    ) -> Result<()>;
}

/// Every wire of a game: `native`, `json`, then its stock wires.
pub fn wires_of<G: Game>() -> impl Iterator<Item = &'static dyn Wire<G>> {
    let common: [&'static dyn Wire<G>; 2] = [&Native, &Json];
    common.into_iter().chain(G::STOCK_WIRES.iter().copied())
}
