//! What the `native` and `json` wires share: the same messages under the same sub-commands,
//! differing only in their [`Format`].

use crate::codec::{Messages, Notice, SUB_S_SCENE, TableRequest, User};
use crate::game::wire::{
    ClientFacts, Form, Label, Packets, Request, RobotSide, RoomFacts, Scene, Seen, ServerSide,
    Sides, Wire, WireOf,
};
use crate::game::{Game, Rules, View};
use crate::{Chair, Result};
use std::marker::PhantomData;

/// How one message is spelled.
pub(super) trait Format: Send + Sync + 'static {
    const NAME: &'static str;

    fn write<M: Messages>(message: &M, out: &mut Packets);
    fn read<M: Messages>(sub: u16, data: &[u8]) -> Result<M>;
    fn write_whole<V: View>(label: Label, scene: &Scene<V>, out: &mut Packets);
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
        TableRequest::AskTurnNames => Request::TurnNames,
        TableRequest::NameTurn { turn } => Request::InTurn(turn),
    })
}

pub(super) const fn wire<F: Format, G: Game>() -> WireOf<G> {
    let client = ClientFacts { takes_proof: true, ..ClientFacts::PLAIN };
    Wire { name: F::NAME, form: &Spelled::<F>(PhantomData), client }
}

struct Spelled<F>(PhantomData<F>);

impl<F: Format, V: View, R, C> Form<V, R, C> for Spelled<F> {
    fn open(
        &self,
        _: &RoomFacts<'_>,
        _: &mut ClientFacts<V, R>,
    ) -> Result<Box<dyn Sides<V, R, C>>> {
        Ok(Box::new(Self(PhantomData)))
    }
}

impl<F: Format, V: View, R, C> Sides<V, R, C> for Spelled<F> {}

impl<F: Format, V: View, R, C> ServerSide<V, R, C> for Spelled<F> {
    fn read_request(
        &self,
        _: Chair,
        sub: u16,
        data: &[u8],
        _: &Seen<'_, V, R, C>,
    ) -> Result<Request<V::Action>> {
        F::read_either(sub, data)
    }

    fn write_event(&self, event: &V::Event, _: &Seen<'_, V, R, C>, out: &mut Packets) {
        F::write(event, out);
    }

    fn write_notice(&self, notice: &Notice, _: &Seen<'_, V, R, C>, out: &mut Packets) {
        F::write(notice, out);
    }

    fn write_refusal(
        &self,
        sub: u16,
        _: &Request<V::Action>,
        _: &Seen<'_, V, R, C>,
        out: &mut Packets,
    ) {
        F::write(&Notice::Refused { sub }, out);
    }

    fn write_scene(&self, seen: &Seen<'_, V, R, C>, out: &mut Packets) {
        F::write_whole(Label::Scene(seen.status()), &seen.scene(), out);
    }

    fn write_refresh(&self, seen: &Seen<'_, V, R, C>, out: &mut Packets) {
        F::write_whole(Label::Message(SUB_S_SCENE), &seen.scene(), out);
    }
}

impl<F: Format, V: View, R> RobotSide<V, R> for Spelled<F> {
    fn write_request(
        &self,
        _: Chair,
        request: &Request<V::Action>,
        out: &mut Packets,
    ) -> Result<()> {
        match *request {
            Request::Move(ref action) => F::write(action, out),
            Request::Autoplay(on) => F::write(&TableRequest::SetAutoplay { on }, out),
            Request::Entropy { round_id, entropy } => {
                F::write(&TableRequest::AddEntropy { round_id, entropy }, out)
            }
            Request::TurnNames => F::write(&TableRequest::AskTurnNames, out),
            Request::InTurn(turn) => F::write(&TableRequest::NameTurn { turn }, out),
        }
        Ok(())
    }

    fn read_message(
        &self,
        _: &Rules<R>,
        _: User,
        sub: u16,
        data: &[u8],
        scene: &mut Scene<V>,
    ) -> Result<()> {
        match sub {
            SUB_S_SCENE => *scene = F::read_whole(data)?,
            ..SUB_S_SCENE => scene.apply_event(&F::read(sub, data)?)?,
            _ => scene.apply_notice(&F::read(sub, data)?),
        }
        Ok(())
    }

    fn read_scene(
        &self,
        _: &Rules<R>,
        _: User,
        _: u8,
        data: &[u8],
        scene: &mut Scene<V>,
    ) -> Result<()> {
        *scene = F::read_whole(data)?;
        Ok(())
    }
}
