//! The `native` wire.

use super::format::Format;
use super::{Packets, Scene};
use crate::Result;
use crate::codec::{Messages, Packed};
use crate::game::View;

/// Little-endian structs without padding, as the generated headers declare them.
pub struct Native;

impl Format for Native {
    const NAME: &'static str = "native";

    #[inline]
    fn write<M: Messages>(message: &M, out: &mut Packets<'_>) {
        let info = message.info();
        message.pack(out.zeroed(Some(info.sub), info.size));
    }

    #[inline]
    fn read<M: Messages>(sub: u16, data: &[u8]) -> Result<M> {
        M::unpack(sub, data)
    }

    fn write_whole<V: View>(sub: Option<u16>, scene: &Scene<V>, out: &mut Packets<'_>) {
        scene.pack(out.zeroed(sub, Scene::<V>::SIZE));
    }

    fn read_whole<V: View>(data: &[u8]) -> Result<Scene<V>> {
        Scene::unpack(data)
    }
}
