//! What a wire for a game implements. A wire depends on the game's view, rules and carry, and never
//! sees the game itself, so it cannot leak a card, and an amended game keeps its base's wires.

mod facts;
mod file;
mod packets;
mod scene;

pub use facts::ClientFacts;
#[doc(hidden)]
pub use file::Way;
pub(crate) use file::{FieldTexts, LAYOUT_KEY, LayoutFile, Line, PacketChange, Tailoring};
pub use packets::Packets;
pub(crate) use packets::{Label, Packet};
pub use scene::{Scene, Seen, SeenOf};
pub(crate) use scene::{Source, Viewed};

use super::{Game, Rules, Terms, View};
use crate::codec::{Notice, User};
use crate::{Chair, Result};
use serde_json::{Map, Value};
use std::collections::BTreeMap;

/// The game status between rounds.
pub const STATUS_FREE: u8 = 0;
/// The game status when a round starts. Stock wires go on to higher values.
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
    /// To be told the name of each of their turns.
    TurnNames,
    /// That their next move be refused unless their turn still has this name.
    InTurn(u32),
}

/// A wire of `G`.
pub type WireOf<G> = Wire<<G as Game>::View, <G as Game>::Rules, <G as Game>::Carry>;

/// One encoding of the messages of a game with the view `V`, the rules `R` and the carry `C`.
pub struct Wire<V: View, R: 'static, C: 'static> {
    /// The value of `"wire"` in a rules file.
    pub name: &'static str,
    /// Its packets: as a rule, a layout in [`LaidOut`](crate::wire::LaidOut).
    pub form: &'static dyn Form<V, R, C>,
    /// How the wire's client behaves.
    pub client: ClientFacts<V, R>,
}

impl<V: View, R, C> Copy for Wire<V, R, C> {}

impl<V: View, R, C> Clone for Wire<V, R, C> {
    fn clone(&self) -> Self {
        *self
    }
}

/// What makes a wire's two sides for a room. Only a wire that is not made of C structs needs its own.
pub trait Form<V: View, R, C>: Sync {
    /// Runs when a room opens, and may narrow what is known of the client.
    fn open(
        &self,
        room: &RoomFacts<'_>,
        client: &mut ClientFacts<V, R>,
    ) -> Result<Box<dyn Sides<V, R, C>>>;
}

/// The room that a wire is opened for.
#[derive(Clone, Copy)]
pub struct RoomFacts<'a> {
    /// The chairs at each table.
    pub chairs: usize,
    /// The frame's settings.
    pub terms: &'a Terms,
    /// The rules by their keys, as clients are [told](ClientFacts::told_once) them.
    pub settings: &'a Map<String, Value>,
    pub(crate) tailoring: &'a Tailoring,
}

/// Both sides of a wire.
pub trait Sides<V: View, R, C>: ServerSide<V, R, C> + RobotSide<V, R> + Send {
    /// The game status in which a round begins.
    fn first_status(&self) -> u8 {
        STATUS_PLAYING
    }

    /// The sub-commands, on `native`, of events and notices that are written for each viewer even
    /// when they are told to all.
    fn personal_events(&self) -> Vec<u16> {
        Vec::new()
    }

    /// For a layout: each packet, with all that a client has built in of it.
    #[doc(hidden)]
    fn outline(&self) -> Option<BTreeMap<String, String>> {
        None
    }

    #[doc(hidden)]
    fn describe(&self, _room: &RoomFacts<'_>) -> Option<Value> {
        None
    }

    #[doc(hidden)]
    fn decode(&self, _way: Way, _number: u16, _data: &[u8]) -> Option<Result<Value>> {
        None
    }
}

/// The server's side of a wire. Each `write` makes any number of packets.
pub trait ServerSide<V: View, R, C>: Sync {
    /// Reads a packet from `chair`, as its client means it.
    fn read_request(
        &self,
        chair: Chair,
        sub: u16,
        data: &[u8],
        seen: &Seen<'_, V, R, C>,
    ) -> Result<Request<V::Action>>;

    /// Writes a game's event, once the step that made it is over.
    fn write_event(&self, event: &V::Event, seen: &Seen<'_, V, R, C>, out: &mut Packets);

    /// Writes a notice, from the public view with the notice already applied.
    fn write_notice(&self, notice: &Notice, seen: &Seen<'_, V, R, C>, out: &mut Packets);

    /// Tells one player that their request was refused, if the wire can.
    fn write_refusal(
        &self,
        _sub: u16,
        _request: &Request<V::Action>,
        _seen: &Seen<'_, V, R, C>,
        _out: &mut Packets,
    ) {
    }

    /// Writes one viewer's scene, after any messages that must come before it.
    fn write_scene(&self, seen: &Seen<'_, V, R, C>, out: &mut Packets);

    /// Writes a scene that nobody asked for as a message, if the wire can. It opens each round,
    /// and follows when a spectator loses sight of a hand.
    fn write_refresh(&self, _seen: &Seen<'_, V, R, C>, _out: &mut Packets) {}

    /// Writes a scene for a [renewable](ClientFacts::is_renewable) client that is made to drop its
    /// table, and any messages that must follow. The round may be over, with its result still to
    /// be sent.
    fn write_renewal(&self, seen: &Seen<'_, V, R, C>, out: &mut Packets) {
        self.write_scene(seen, out);
    }
}

/// The client's side of a wire, as the module's own robots use it.
pub trait RobotSide<V: View, R>: Sync {
    /// Writes a request as one packet.
    fn write_request(
        &self,
        chair: Chair,
        request: &Request<V::Action>,
        out: &mut Packets,
    ) -> Result<()>;

    /// Takes in a message sent to `me`. After an error, `scene` is thrown away.
    fn read_message(
        &self,
        rules: &Rules<R>,
        me: User,
        sub: u16,
        data: &[u8],
        scene: &mut Scene<V>,
    ) -> Result<()>;

    /// Takes in a scene sent to `me`. After an error, `scene` is thrown away.
    fn read_scene(
        &self,
        rules: &Rules<R>,
        me: User,
        game_status: u8,
        data: &[u8],
        scene: &mut Scene<V>,
    ) -> Result<()>;
}
