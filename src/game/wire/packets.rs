//! Where a wire puts what it has encoded.

use crate::ChairSet;
use crate::codec::{MAX_MESSAGE_BYTES, Writer};
use serde::Serialize;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Label {
    /// With its sub-command.
    Message(u16),
    /// With the game status by which a client reads it.
    Scene(u8),
    /// No packet, but a line for the log.
    Warning,
}

pub(crate) struct Packet {
    pub(crate) label: Label,
    /// The only chairs that may get it, if the wire named any.
    pub(crate) only: Option<ChairSet>,
    pub(crate) bytes: Range<u32>,
}

/// Takes a wire's packets. The table has already chosen who may get them.
#[derive(Default)]
pub struct Packets {
    pub(crate) bytes: Vec<u8>,
    pub(crate) written: Vec<Packet>,
    only: Option<ChairSet>,
    pub(crate) status: Option<u8>,
}

impl Packets {
    pub(crate) fn with_capacity(bytes: usize, packets: usize) -> Self {
        let (bytes, written) = (Vec::with_capacity(bytes), Vec::with_capacity(packets));
        Self { bytes, written, ..Self::default() }
    }

    /// The packets that `write` makes, away from any table.
    pub(crate) fn collect(write: impl FnOnce(&mut Packets)) -> Vec<(Label, Vec<u8>)> {
        let mut out = Self::default();
        write(&mut out);
        let data = |it: &Packet| out.bytes[it.bytes.start as usize..it.bytes.end as usize].to_vec();
        out.written.iter().map(|packet| (packet.label, data(packet))).collect()
    }

    /// Makes ready for a wire's next call. The bytes so far stay.
    pub(crate) fn begin(&mut self) {
        self.written.clear();
        self.only = None;
    }

    /// Keeps the next packet from spectators and from all chairs but these.
    pub fn only_to(&mut self, chairs: ChairSet) -> &mut Self {
        self.only = Some(chairs);
        self
    }

    /// For an event after which the round's scenes have another game status.
    pub fn set_status(&mut self, game_status: u8) {
        self.status = Some(game_status);
    }

    /// Adds a message of `size` zero bytes, to be filled in.
    pub fn message(&mut self, sub: u16, size: usize) -> Writer<'_> {
        Writer::new(self.zeroed(Label::Message(sub), size))
    }

    /// Adds a scene of `size` zero bytes, to be filled in.
    pub fn scene(&mut self, game_status: u8, size: usize) -> Writer<'_> {
        Writer::new(self.zeroed(Label::Scene(game_status), size))
    }

    #[inline(always)]
    pub(crate) fn zeroed(&mut self, label: Label, size: usize) -> &mut [u8] {
        let start = self.bytes.len();
        self.open(label, size).extend(std::iter::repeat_n(0, size));
        // Cut to the size, so that the compiler can drop the checks on each field.
        &mut self.bytes[start..][..size]
    }

    /// Begins a packet. The caller adds its `size` bytes, and may add more.
    #[inline(always)]
    pub(crate) fn open(&mut self, label: Label, size: usize) -> &mut Vec<u8> {
        self.note(label, self.bytes.len(), size);
        &mut self.bytes
    }

    pub(crate) fn json(&mut self, label: Label, value: &impl Serialize) {
        let start = self.bytes.len();
        serde_json::to_writer(&mut self.bytes, value).expect("a message has no JSON form");
        self.note(label, start, self.bytes.len() - start);
    }

    #[inline(always)]
    fn note(&mut self, label: Label, start: usize, size: usize) {
        assert!(size <= MAX_MESSAGE_BYTES, "a packet is too long for a frame to carry");
        let bytes = start as u32..(start as u32).wrapping_add(size as u32);
        self.written.push(Packet { label, only: self.only.take(), bytes });
    }
}
