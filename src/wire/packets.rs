//! Where a wire puts what it has encoded.

use crate::ChairSet;
use crate::codec::{MAX_MESSAGE_BYTES, Writer};
use serde::Serialize;

/// What a packet is, and whom the wire keeps it for.
#[derive(Clone, Copy)]
pub(crate) struct Label {
    /// `None` for a scene.
    pub(crate) sub: Option<u16>,
    /// The only chairs that may get it, if the wire named any.
    pub(crate) only: Option<ChairSet>,
}

/// Whoever sends the packets on.
pub(crate) trait Tray {
    /// Adds a packet of `size` zero bytes.
    fn zeroed(&mut self, label: Label, size: usize) -> &mut [u8];
    /// Adds a packet of whatever `write` appends.
    fn appended(&mut self, label: Label, write: &mut dyn FnMut(&mut Vec<u8>));
}

/// A tray that keeps the last packet.
#[derive(Default)]
pub(crate) struct OnePacket {
    pub(crate) sub: Option<u16>,
    pub(crate) data: Vec<u8>,
}

impl Tray for OnePacket {
    fn zeroed(&mut self, label: Label, size: usize) -> &mut [u8] {
        *self = Self { sub: label.sub, data: vec![0; size] };
        &mut self.data
    }

    fn appended(&mut self, label: Label, write: &mut dyn FnMut(&mut Vec<u8>)) {
        self.zeroed(label, 0);
        write(&mut self.data);
    }
}

/// Takes a wire's packets. The runtime has already chosen who may get them.
pub struct Packets<'a> {
    tray: &'a mut dyn Tray,
    only: Option<ChairSet>,
}

impl<'a> Packets<'a> {
    #[inline]
    pub(crate) fn new(tray: &'a mut dyn Tray) -> Self {
        Self { tray, only: None }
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
        check_size(size);
        // Cut to the size again, so that the compiler can drop the checks on each field.
        &mut self.tray.zeroed(Label { sub, only: self.only.take() }, size)[..size]
    }

    pub(super) fn json(&mut self, sub: Option<u16>, value: &impl Serialize) {
        self.tray.appended(Label { sub, only: self.only.take() }, &mut |bytes| {
            let start = bytes.len();
            serde_json::to_writer(&mut *bytes, value).expect("a message has no JSON form");
            check_size(bytes.len() - start);
        });
    }
}

#[inline]
fn check_size(size: usize) {
    assert!(size <= MAX_MESSAGE_BYTES, "a packet is too long for a frame to carry");
}
