//! Structs from hosts of other versions, and a careless host's arguments.

use crate::check::bench::Frame;
use crate::check::sitting::{Plan, Subject};
use crate::module::User;
use crate::module::probe::trace::trying;
use crate::module::probe::{Callbacks, Misuse, Presence, Shape, Stakes, Struct};
use anyhow::{Context, Result};
use tablesink::ffi::*;

const REFUSAL: &str = "TS_ERR_ARGUMENT was due";

pub fn check(subject: Subject<'_>) -> Result<()> {
    let (room, profile) = subject.open(Stakes::USUAL)?;
    let frame = || Frame::new(profile.chairs, Stakes::USUAL, Callbacks::Usual);
    for which in [Struct::TsRoomOptions, Struct::TsRoomInfo, Struct::TsHost, Struct::TsUser] {
        let pass = |shape| room.pass(which, shape, (subject.underlay, subject.rules), frame());
        trying(&format!("a long {which:?}"), || Ok(pass(Shape::Long)?.ok()?))?;
        for (shape, word) in [(Shape::Short, "short"), (Shape::Null, "null")] {
            trying(&format!("a {word} {which:?}"), || {
                pass(shape)?.among(&[TS_ERR_ARGUMENT]).context(REFUSAL)
            })?;
        }
    }
    for (misuse, what) in [
        (Misuse::NoError, "a failing call with a null TsError"),
        (Misuse::ShortError, "a failing call with a short TsError"),
        (Misuse::NullTable, "a null table"),
        (Misuse::NullData, "a packet with a length and null data"),
        (Misuse::MissingCallback, "a TsHost without ConcludeGame"),
    ] {
        trying(what, || room.misuse(misuse, frame())?.among(&[TS_ERR_ARGUMENT]).context(REFUSAL))?;
    }
    trying("releasing null", || {
        room.release_nulls();
        Ok(())
    })?;
    for chair in [profile.chairs as u16, TS_CHAIR_ALL] {
        trying(&format!("a TsUser in chair {chair}"), || {
            let sitting = subject.sit(Plan::USUAL, 0)?;
            let reply =
                sitting.bench.tell(Presence::SitDown, User { id: 99, chair, lookon: false });
            reply.among(&[TS_ERR_ARGUMENT]).context(REFUSAL)
        })?;
    }
    trying("a TsHost with no optional callback", || {
        subject.sit(Plan { callbacks: Callbacks::Required, ..Plan::USUAL }, 0)?.play_round()
    })?;
    Ok(())
}
