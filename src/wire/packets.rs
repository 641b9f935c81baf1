//! Where a wire puts what it has encoded.

use super::{MAX_MESSAGE_BYTES, Writer};
use crate::ChairSet;
use serde::Serialize;
use std::ops::Range;

/// One encoded packet.
pub(crate) struct Packet {
    /// `None` for a scene.
    pub(crate) sub: Option<u16>,
    pub(crate) bytes: Range<u32>,
    /// The only chairs that may get it, if the wire named any.
    pub(crate) only: Option<ChairSet>,
}

/// Takes a wire's packets. The runtime has already chosen who may get them.
pub struct Packets<'a> {
    bytes: &'a mut Vec<u8>,
    route: &'a mut dyn FnMut(Packet),
    only: Option<ChairSet>,
}

impl<'a> Packets<'a> {
    pub(crate) fn new(bytes: &'a mut Vec<u8>, route: &'a mut dyn FnMut(Packet)) -> Self {
        Self { bytes, route, only: None }
    }

    /// Keeps the next packet from spectators and from all chairs but these.
    pub fn only_to(&mut self, chairs: ChairSet) -> &mut Self {
        self.only = Some(chairs);
        self
    }

    /// Adds a message of `size` zero bytes, to be filled in.
    #[inline]
    pub fn message(&mut self, sub: u16, size: usize) -> Writer<'_> {
        Writer::new(self.zeroed(Some(sub), size))
    }

    /// Adds a scene of `size` zero bytes, to be filled in.
    pub fn scene(&mut self, size: usize) -> Writer<'_> {
        Writer::new(self.zeroed(None, size))
    }

    #[inline]
    pub(super) fn zeroed(&mut self, sub: Option<u16>, size: usize) -> &mut [u8] {
        let start = self.bytes.len();
        self.bytes.resize(start + size, 0);
        self.close(sub, start);
        &mut self.bytes[start..]
    }

    pub(super) fn json(&mut self, sub: Option<u16>, value: &impl Serialize) {
        let start = self.bytes.len();
        serde_json::to_writer(&mut *self.bytes, value).expect("a message has no JSON form");
        self.close(sub, start);
    }

    #[inline]
    fn close(&mut self, sub: Option<u16>, start: usize) {
        let end = self.bytes.len();
        assert!(end - start <= MAX_MESSAGE_BYTES, "a packet is too long for a frame to carry");
        (self.route)(Packet { sub, bytes: start as u32..end as u32, only: self.only.take() });
    }
}
