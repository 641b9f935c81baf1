//! The extension "tablesink.private/1". `TsPrivateExtension` documents it.

use super::api::TsRoom;
use super::boundary::{c_line, guard};
use super::extensions::{TsLogLine, TsPrivateExtension, TsPrivateOptions};
use super::module::room_kind;
use super::pointers::{Out, SizedOut, handle, read_sized};
use super::types::{TS_LOG_WARNING, TsError};
use crate::game::PrivateRoom;
use crate::room::PrivateOrder;
use crate::{Error, Result};

pub(super) static EXTENSION: TsPrivateExtension = TsPrivateExtension {
    size: size_of::<TsPrivateExtension>() as u32,
    reserved: 0,
    OpenPrivateRoom: open,
    GetRoomCellScore: get_cell_score,
};

unsafe extern "C" fn open(
    server: *const TsRoom,
    options: *const TsPrivateOptions,
    room: *mut *mut TsRoom,
    note: *mut TsLogLine,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a live room, options, a writable `room`, and null or a `TsLogLine`.
    unsafe {
        guard(error, || {
            let (server, out) = (handle(server, "server")?, Out::new(room, "room")?);
            let note = (!note.is_null()).then(|| SizedOut::new(note, "note")).transpose()?;
            let order = order_of(&read_sized(options, "options")?)?;
            let (room, refusals) = server.room.open_private(&order)?;
            if let Some(note) = note {
                let text = c_line(&word(order.room, &refusals));
                note.set(TsLogLine { size: 0, level: TS_LOG_WARNING, text });
            }
            out.set(Box::into_raw(Box::new(TsRoom { room })));
            Ok(())
        })
    }
}

unsafe extern "C" fn get_cell_score(
    room: *const TsRoom,
    cell_score: *mut i64,
    error: *mut TsError,
) -> i32 {
    // SAFETY: the header asks for a live room and a writable `cell_score`.
    unsafe {
        guard(error, || {
            let terms = handle(room, "room")?.room.info().terms;
            Out::new(cell_score, "cell_score")?.set(terms.cell_score);
            Ok(())
        })
    }
}

fn order_of(options: &TsPrivateOptions) -> Result<PrivateOrder> {
    Ok(PrivateOrder {
        room: PrivateRoom::new(options.room_id, options.owner),
        kind: room_kind(options.kind)?,
        cell_score: Some(options.cell_score).filter(|&cell_score| cell_score != 0),
        chairs: Some(options.chair_count).filter(|&chairs| chairs != 0),
        bytes: options.rule_bytes,
    })
}

fn word(PrivateRoom { id, owner }: PrivateRoom, refusals: &[Error]) -> String {
    if refusals.is_empty() {
        return String::new();
    }
    let causes = refusals.iter().map(Error::message).collect::<Vec<_>>().join(". ");
    format!(
        "private room {id} of user {owner} takes the default where its choice is wrong: {causes}"
    )
}
