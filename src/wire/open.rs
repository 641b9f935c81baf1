//! A wire as one room uses it.

use crate::codec::Messages;
use crate::game::Game;
use crate::game::wire::{ClientFacts, Line, RoomFacts, Sides, Tailoring, Way, WireOf};
use crate::{Error, Result};
use serde_json::Value;

type SidesOf<G> = dyn Sides<<G as Game>::View, <G as Game>::Rules, <G as Game>::Carry>;

pub(crate) struct OpenWire<G: Game> {
    pub(crate) name: &'static str,
    /// With a layout's limits, and a layout file's changes.
    pub(crate) client: ClientFacts<G::View, G::Rules>,
    pub(crate) sides: Box<SidesOf<G>>,
    /// [`Sides::first_status`].
    pub(crate) first_status: u8,
    /// By sub-command: whether it is one of [`Sides::personal_events`].
    personal: Vec<bool>,
    pub(crate) built_in: &'static WireOf<G>,
    pub(crate) tailoring: Tailoring,
}

impl<G: Game> OpenWire<G> {
    pub(crate) fn new(wire: &'static WireOf<G>, room: &RoomFacts<'_>) -> Result<Self> {
        let mut client = wire.client;
        let sides = wire.form.open(room, &mut client)?;
        if let Some(file) = room.tailoring.file.as_ref().filter(|_| sides.outline().is_none()) {
            return Err(file.blame(no_layout(wire.name, file.wire.1)));
        }
        let mut personal = Vec::new();
        for sub in sides.personal_events().into_iter().map(usize::from) {
            personal.resize(personal.len().max(sub + 1), false);
            personal[sub] = true;
        }
        let (name, first_status, tailoring) =
            (wire.name, sides.first_status(), room.tailoring.clone());
        Ok(Self { name, client, sides, first_status, personal, built_in: wire, tailoring })
    }

    /// Whether an event or a notice is written for each viewer, even when it is told to all.
    pub(crate) fn is_personal(&self, message: &impl Messages) -> bool {
        self.personal.get(usize::from(message.info().sub)) == Some(&true)
    }

    /// For a replay, which needs only the limits that a round was played under, and writes nothing.
    pub(crate) fn unseen(
        wire: &'static WireOf<G>,
        room: &RoomFacts<'_>,
        [score_limit, cell_score_limit]: [i64; 2],
    ) -> Result<Self> {
        let native = super::wires_of::<G>().next().expect("every game has the native wire");
        let client = ClientFacts { score_limit, cell_score_limit, ..wire.client };
        Ok(Self { name: wire.name, client, built_in: wire, ..Self::new(native, room)? })
    }

    pub(crate) fn limits(&self) -> [i64; 2] {
        [self.client.score_limit, self.client.cell_score_limit]
    }

    /// As `DescribeWire` reports it.
    pub(crate) fn describe(&self, room: &RoomFacts<'_>) -> Result<Value> {
        let mut whole =
            self.sides.describe(room).ok_or_else(|| no_layout(self.name, Line::default()))?;
        let mut client = self.client;
        (whole["wire"], whole["has_file"]) =
            (self.name.into(), self.tailoring.file.is_some().into());
        [whole["score_limit"], whole["cell_score_limit"]] = self.limits().map(Value::from);
        let facts = &mut whole["client"];
        facts["backstop_ms"] = client.backstop_ms.map_or(false.into(), Value::from);
        facts["deal_ms"] = client.deal_ms.into();
        client.flags().into_iter().for_each(|(name, flag)| facts[name] = (*flag).into());
        Ok(whole)
    }

    /// As `DecodePacket` reports it.
    pub(crate) fn decode(&self, way: Way, number: u16, data: &[u8]) -> Result<Value> {
        self.sides
            .decode(way, number, data)
            .unwrap_or_else(|| Err(no_layout(self.name, Line::default())))
    }
}

fn no_layout(wire: &str, line: Line) -> Error {
    line.fault("no_layout", format!("the {wire} wire is not declared as a layout"))
}
