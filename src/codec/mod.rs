//! Declaring a message once, and the messages that every table has.

mod declare;
mod messages;
mod packed;
mod shape;
mod table_view;
mod user;

pub use declare::{MessageInfo, Messages};
pub use messages::*;
pub use packed::{List, Packed, Reader, Writer};
pub use shape::Shape;
pub use user::User;

use crate::{Error, Result};

/// The longest packet that a client may send.
pub const MAX_REQUEST_BYTES: usize = 1024;
/// The longest packet that a table may send: what the classic frame carries.
pub const MAX_MESSAGE_BYTES: usize = 8176;
/// The error for a sub-command that a wire does not have.
#[cold]
pub fn unknown_sub(sub: u16) -> Error {
    Error::malformed(format!("unknown sub-command {sub}"))
}

pub(crate) fn check_length(data: &[u8], limit: usize) -> Result<()> {
    if data.len() <= limit { Ok(()) } else { Err(too_long(data.len(), limit)) }
}

#[cold]
fn too_long(length: usize, limit: usize) -> Error {
    Error::malformed(format!("a packet of {length} bytes is over the limit of {limit}"))
}
