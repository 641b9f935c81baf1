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
}

pub(crate) struct Packet {
    pub(crate) label: Label,
    /// The only chairs that may get it, if the wire named any.
    pub(crate) only: Option<ChairSet>,
    pub(crate) bytes: Range<u32>,
}

/// Takes a wire's packets. The table has already chosen who may get them.
pub struct Packets<'a> {
    bytes: &'a mut Vec<u8>,
    written: &'a mut Vec<Packet>,
    only: Option<ChairSet>,
    pub(crate) status: Option<u8>,
}

impl<'a> Packets<'a> {
    pub(crate) fn new(bytes: &'a mut Vec<u8>, written: &'a mut Vec<Packet>) -> Self {
        Self { bytes, written, only: None, status: None }
    }

    /// The packets that `write` makes, away from any table.
    pub(crate) fn collect(write: impl FnOnce(&mut Packets<'_>)) -> Vec<(Label, Vec<u8>)> {
        let (mut bytes, mut written) = Default::default();
        write(&mut Packets::new(&mut bytes, &mut written));
        let data = |it: &Packet| bytes[it.bytes.start as usize..it.bytes.end as usize].to_vec();
        written.iter().map(|packet| (packet.label, data(packet))).collect()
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
    #[inline]
    pub fn message(&mut self, sub: u16, size: usize) -> Writer<'_> {
        Writer::new(self.zeroed(Label::Message(sub), size))
    }

    /// Adds a scene of `size` zero bytes, to be filled in.
    pub fn scene(&mut self, game_status: u8, size: usize) -> Writer<'_> {
        Writer::new(self.zeroed(Label::Scene(game_status), size))
    }

    #[inline]
    pub(crate) fn zeroed(&mut self, label: Label, size: usize) -> &mut [u8] {
        let start = self.bytes.len();
        self.bytes.resize(start + size, 0);
        self.finish(label, start);
        // Cut to the size, so that the compiler can drop the checks on each field.
        &mut self.bytes[start..][..size]
    }

    pub(crate) fn json(&mut self, label: Label, value: &impl Serialize) {
        let start = self.bytes.len();
        serde_json::to_writer(&mut *self.bytes, value).expect("a message has no JSON form");
        self.finish(label, start);
    }

    fn finish(&mut self, label: Label, start: usize) {
        let end = self.bytes.len();
        assert!(end - start <= MAX_MESSAGE_BYTES, "a packet is too long for a frame to carry");
        self.written.push(Packet {
            label,
            only: self.only.take(),
            bytes: start as u32..end as u32,
        });
    }
}
