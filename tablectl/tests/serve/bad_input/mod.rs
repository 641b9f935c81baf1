//! The server, as a user with bad input meets it.

mod crash;
mod entry;
mod flood;
pub mod rig;
mod sharing;
mod startup;
