//! A room's wire as its module describes it, and packets read through it.

use super::{Failure, Result, Room, Underlay, json, length_of, whole};
use serde::Deserialize;
use serde_json::{Map, Value};
use std::collections::BTreeMap;
use std::fmt;
use tablesink::ffi::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PacketKind {
    Message,
    Request,
    Scene,
}

impl PacketKind {
    pub const ALL: [Self; 3] = [Self::Message, Self::Request, Self::Scene];

    /// What a layout file calls the number of such a packet.
    pub fn number_key(self) -> &'static str {
        if self == Self::Scene { "status" } else { "sub" }
    }
}

impl fmt::Display for PacketKind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Message => "message",
            Self::Request => "request",
            Self::Scene => "scene",
        })
    }
}

#[derive(Clone, Deserialize)]
pub struct Wire {
    #[serde(rename = "wire")]
    pub name: String,
    pub score_limit: i64,
    pub cell_score_limit: i64,
    /// The facts about its client.
    pub client: Map<String, Value>,
    /// What every message and scene may name.
    pub sources: Vec<Source>,
    messages: Vec<Packet>,
    requests: Vec<Packet>,
    scenes: Vec<Packet>,
    /// Each with its fields, as a layout file has them.
    pub structs: BTreeMap<String, Vec<String>>,
    /// The requests that it passes over.
    pub ignored: BTreeMap<String, u16>,
    /// Whether it reads the frame's custom rule.
    pub custom_rule: bool,
    /// Of its numbers, sizes, offsets and types.
    pub fingerprint: String,
}

#[derive(Clone, Deserialize)]
pub struct Source {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: String,
}

#[derive(Clone, Deserialize)]
pub struct Packet {
    pub name: String,
    #[serde(rename = "sub", alias = "status")]
    pub number: u16,
    /// What the stock header calls its struct and its number. Empty where it has no name.
    #[serde(default, rename = "struct")]
    pub struct_name: String,
    #[serde(default, rename = "macro")]
    pub macro_name: String,
    pub pack: usize,
    pub size: usize,
    pub least_size: usize,
    pub fields: Vec<Field>,
    /// What it alone may name.
    #[serde(default)]
    pub sources: Vec<Source>,
}

#[derive(Clone, Default, Deserialize)]
pub struct Field {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: String,
    #[serde(rename = "dims")]
    pub dimensions: Vec<usize>,
    /// Whether only the items in use are sent.
    #[serde(default)]
    pub is_tail: bool,
    pub offset: usize,
    pub size: usize,
    #[serde(default)]
    pub source: String,
    /// All of it, as a layout file has it.
    pub text: String,
    /// Those of a struct, with offsets within it.
    #[serde(default)]
    pub fields: Vec<Field>,
}

impl Wire {
    pub fn packets(&self, kind: PacketKind) -> &[Packet] {
        match kind {
            PacketKind::Message => &self.messages,
            PacketKind::Request => &self.requests,
            PacketKind::Scene => &self.scenes,
        }
    }

    pub fn all_packets(&self) -> impl Iterator<Item = (PacketKind, &Packet)> {
        let of_kind = |kind| self.packets(kind).iter().map(move |packet| (kind, packet));
        PacketKind::ALL.into_iter().flat_map(of_kind)
    }
}

impl Field {
    pub fn count(&self) -> usize {
        self.dimensions.iter().product()
    }

    pub fn element_size(&self) -> usize {
        self.size / self.count().max(1)
    }

    pub fn is_real(&self) -> bool {
        matches!(&*self.kind, "f32" | "f64")
    }
}

/// An array's lengths as a layout file has them, such as `[3][20]` or `[..20]`.
pub fn brackets(dimensions: &[usize], is_tail: bool) -> String {
    let mark = |index| if is_tail && index == 0 { ".." } else { "" };
    dimensions.iter().enumerate().map(|(index, it)| format!("[{}{it}]", mark(index))).collect()
}

impl Room {
    fn wire_extension(&self) -> Result<TsWireExtension> {
        // SAFETY: the name is terminated, and stands for this struct.
        let found = unsafe { whole((self.api.GetExtension)(c"tablesink.wire/1".as_ptr()).cast()) };
        let cause = "the module lacks the extension tablesink.wire/1; rebuild it on this release \
                     of tablesink";
        found.ok_or_else(|| Failure::new(TS_ERR_STATE, cause))
    }

    /// Refuses a module that has passed over a layout file in silence.
    pub fn check_has_read(&self, underlay: &Underlay) -> Result<()> {
        if underlay.has_layout() { self.wire_extension().map(drop) } else { Ok(()) }
    }

    pub fn describe_wire(&self) -> Result<Value> {
        let extension = self.wire_extension()?;
        // SAFETY: the room is live, and `json` lends the rest.
        json(|buffer, capacity, needed, error| unsafe {
            (extension.DescribeWire)(self.handle, buffer, capacity, needed, error)
        })
    }

    pub fn wire(&self) -> Result<Wire> {
        serde_json::from_value(self.describe_wire()?).map_err(|cause| {
            Failure::new(TS_ERR_FAULT, format!("the module described its wire badly: {cause}"))
        })
    }

    /// The packet's `name`, and its `fields`, each with its `value`.
    pub fn decode(&self, kind: PacketKind, number: u16, data: &[u8]) -> Result<Value> {
        let (extension, length) = (self.wire_extension()?, length_of(data)?);
        let kind = match kind {
            PacketKind::Message => TS_PACKET_MESSAGE,
            PacketKind::Request => TS_PACKET_REQUEST,
            PacketKind::Scene => TS_PACKET_SCENE,
        };
        let (room, number, data) = (self.handle, number.into(), data.as_ptr());
        // SAFETY: the room is live, the data has that length, and `json` lends the rest.
        json(|buffer, capacity, needed, error| unsafe {
            (extension.DecodePacket)(
                room, kind, number, data, length, buffer, capacity, needed, error,
            )
        })
    }
}
