//! What the `native` and `json` wires share: the same messages under the same sub-commands,
//! differing only in their [`Format`].

use super::{Json, Native, Packets, Request, Scene, Seen, Wire};
use crate::codec::{Messages, Notice, SUB_S_SCENE, TableRequest, User};
use crate::game::{ActionOf, EventOf, Game, RulesOf, View};
use crate::{Chair, Result};

/// How one message is spelled.
pub(super) trait Format: Sync {
    const NAME: &'static str;

    fn write<M: Messages>(message: &M, out: &mut Packets<'_>);
    fn read<M: Messages>(sub: u16, data: &[u8]) -> Result<M>;
    fn write_whole<V: View>(sub: Option<u16>, scene: &Scene<V>, out: &mut Packets<'_>);
    fn read_whole<V: View>(data: &[u8]) -> Result<Scene<V>>;

    fn read_either<A: Messages>(sub: u16, data: &[u8]) -> Result<Request<A>> {
        read_by_sub::<Self, A>(sub, data)
    }
}

pub(super) fn read_by_sub<F: Format + ?Sized, A: Messages>(
    sub: u16,
    data: &[u8],
) -> Result<Request<A>> {
    if sub < SUB_S_SCENE {
        return F::read(sub, data).map(Request::Move);
    }
    Ok(match F::read(sub, data)? {
        TableRequest::SetAutoplay { on } => Request::Autoplay(on),
        TableRequest::AddEntropy { round_id, entropy } => Request::Entropy { round_id, entropy },
    })
}

// A macro, since a blanket impl over `Format` would collide with studios' own wires.
macro_rules! wire_from_format {
    ($($format:ty),*) => {$(
        impl<G: Game> Wire<G> for $format {
            fn name(&self) -> &'static str {
                Self::NAME
            }

            fn carries_proof(&self) -> bool {
                true
            }

            fn read_request(&self, _: Chair, sub: u16, data: &[u8]) -> Result<Request<ActionOf<G>>> {
                Self::read_either(sub, data)
            }

            fn write_event(&self, _: &RulesOf<G>, event: &EventOf<G>, out: &mut Packets<'_>) {
                Self::write(event, out);
            }

            fn write_notice(&self, notice: &Notice, _: &Seen<'_, G>, out: &mut Packets<'_>) {
                Self::write(notice, out);
            }

            fn write_refusal(
                &self,
                sub: u16,
                _: &Request<ActionOf<G>>,
                _: &Seen<'_, G>,
                out: &mut Packets<'_>,
            ) {
                Self::write(&Notice::Refused { sub }, out);
            }

            fn write_scene(&self, seen: &Seen<'_, G>, out: &mut Packets<'_>) {
                Self::write_whole(None, &seen.scene(), out);
            }

            fn write_refresh(&self, seen: &Seen<'_, G>, out: &mut Packets<'_>) {
                Self::write_whole(Some(SUB_S_SCENE), &seen.scene(), out);
            }

            fn write_request(
                &self,
                _: Chair,
                request: &Request<ActionOf<G>>,
                out: &mut Packets<'_>,
            ) -> Result<()> {
                match *request {
                    Request::Move(ref action) => Self::write(action, out),
                    Request::Autoplay(on) => Self::write(&TableRequest::SetAutoplay { on }, out),
                    Request::Entropy { round_id, entropy } => {
                        Self::write(&TableRequest::AddEntropy { round_id, entropy }, out)
                    }
                }
                Ok(())
            }

            fn read_message(
                &self,
                _: &RulesOf<G>,
                _: User,
                sub: u16,
                data: &[u8],
                scene: &mut Scene<G::View>,
            ) -> Result<()> {
                match sub {
                    SUB_S_SCENE => *scene = Self::read_whole(data)?,
                    ..SUB_S_SCENE => scene.apply_event(&Self::read(sub, data)?)?,
                    _ => scene.apply_notice(&Self::read(sub, data)?),
                }
                Ok(())
            }

            fn read_scene(
                &self,
                _: &RulesOf<G>,
                _: User,
                _: u8,
                data: &[u8],
                scene: &mut Scene<G::View>,
            ) -> Result<()> {
                *scene = Self::read_whole(data)?;
                Ok(())
            }
        }
    )*};
}

wire_from_format!(Native, Json);
