//! A person at a table.

use crate::{Chair, Error, Result};

/// A person at a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct User {
    /// The platform's id for them.
    pub id: u32,
    /// Their chair; for a spectator, the chair that they watch.
    pub chair: Chair,
    /// Whether they are a spectator.
    pub lookon: bool,
}

impl User {
    pub(crate) fn check_chair(self, chairs: usize) -> Result<()> {
        if self.chair.index() < chairs { Ok(()) } else { Err(no_chair(self.chair, chairs)) }
    }
}

#[cold]
fn no_chair(chair: Chair, chairs: usize) -> Error {
    Error::argument(format!("there is no chair {chair}; a table has {chairs}"))
}
