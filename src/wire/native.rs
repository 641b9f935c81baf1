//! The `native` wire.

use super::format::Format;
use crate::Result;
use crate::codec::{Messages, Packed};
use crate::game::View;
use crate::game::wire::{Label, Packets, Scene};

/// Little-endian structs without padding, as the generated headers declare them.
pub(super) struct Native;

impl Format for Native {
    const NAME: &'static str = "native";

    fn write<M: Messages>(message: &M, out: &mut Packets) {
        let info = message.info();
        message.pack(out.zeroed(Label::Message(info.sub), info.size));
    }

    fn read<M: Messages>(sub: u16, data: &[u8]) -> Result<M> {
        M::unpack(sub, data)
    }

    fn write_whole<V: View>(label: Label, scene: &Scene<V>, out: &mut Packets) {
        scene.pack(out.zeroed(label, Scene::<V>::SIZE));
    }

    fn read_whole<V: View>(data: &[u8]) -> Result<Scene<V>> {
        Scene::unpack(data)
    }
}
