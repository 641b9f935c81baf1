//! Layouts: an installed client's structs, declared once. A declaration gives the writer, the
//! reader, the size check and the robots' side, and a layout file changes it before it is compiled.
//!
//! A packet is made in two steps. What its fields name is packed into scratch bytes on the stack,
//! and a flat list of moves copies it from there. Reading runs the same moves the other way.

mod bound;
mod compiled;
mod declare;
mod describe;
mod fields;
mod robot;
mod roots;
mod sender;
mod tailor;
#[cfg(all(test, feature = "doudizhu"))]
mod tests;

pub use declare::{Layout, LayoutOf};
pub use robot::{Heard, HeardOf};
pub use sender::{Moment, MomentOf, Sender, SenderOf};

use crate::Result;
use crate::game::View;
use crate::game::wire::{ClientFacts, Form, RoomFacts, Sides};
use compiled::Compiled;

/// The form of a wire that is declared as a [`Layout`].
pub struct LaidOut<V: View, R, C>(pub fn() -> Layout<V, R, C>);

impl<V: View, R: 'static, C: 'static> Form<V, R, C> for LaidOut<V, R, C> {
    fn open(
        &self,
        room: &RoomFacts<'_>,
        client: &mut ClientFacts<V, R>,
    ) -> Result<Box<dyn Sides<V, R, C>>> {
        let in_wire = |cause: crate::Error| cause.prefixed("in the wire's own layout, ");
        let mut compiled = Compiled::new(self.0(), room, None).map_err(in_wire)?;
        if let Some(file) = &room.tailoring.file {
            let mut layout = self.0();
            let tailored = tailor::apply(file, &mut layout, client)
                .and_then(|()| Compiled::new(layout, room, Some(&compiled)));
            compiled = tailored.map_err(|cause| file.blame(cause))?;
        }
        compiled.lower_limits(client);
        Ok(Box::new(compiled))
    }
}
