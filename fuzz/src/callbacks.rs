//! The frame's callbacks. Each checks what it is given, and may then call the table again.

use crate::client::Packet;
use crate::frame::{Frame, Timer};
use std::ffi::{CStr, c_char, c_void};
use std::slice;
use tablesink::ffi::*;

/// Declares the callbacks, and `host`, which gathers them. The number is each one's bit in
/// `Frame::reentry`. It re-enters after an order, or before it answers a question.
macro_rules! callbacks {
    ($frame:ident; $($bit:literal $name:ident($($arg:ident: $type:ty),*) $(-> $out:ty)? $body:block)*) => {
        pub fn host(frame: &Frame<'_>) -> TsHost {
            TsHost {
                size: size_of::<TsHost>() as u32,
                reserved: 0,
                context: std::ptr::from_ref(frame).cast_mut().cast(),
                RenewScene: None,
                $($name: Some($name)),*
            }
        }

        $(#[allow(non_snake_case, unused_unsafe)]
        unsafe extern "C" fn $name(context: *mut c_void, $($arg: $type),*) $(-> $out)? {
            // SAFETY: the context is the frame, which outlives its table.
            let $frame = unsafe { &*context.cast::<Frame<'_>>() };
            let is_question = [0, 1, 2, 3].contains(&$bit);
            if is_question {
                $frame.reenter($bit);
            }
            // SAFETY: the table lends each pointer for the callback, with its true length.
            let answer = unsafe { $body };
            if !is_question {
                $frame.reenter($bit);
            }
            answer
        })*
    };
}

callbacks! { frame;
    0 GetClockMs() -> u64 { frame.clock_ms.get() }
    1 GetSeatInfo(chair: u16, info: *mut TsSeatInfo) {
        let seat = &mut frame.seats.borrow_mut()[usize::from(chair)];
        seat.reported = seat.info;
        *info = TsSeatInfo { size: (*info).size, ..seat.info };
    }
    1 GetClientKind(_chair: u16) -> u32 { TS_CLIENT_OBJECT }
    2 GetCellScore() -> i64 { frame.cell_score.get() }
    3 CalculateRevenue(_chair: u16, win: i64) -> i64 {
        assert!(win > 0);
        frame.revenue.get()
    }
    4 SendTableData(chair: u16, sub: u16, data: *const u8, length: u32) {
        frame.receive(chair, packet(false, sub, data, length));
    }
    5 SendLookonData(chair: u16, sub: u16, data: *const u8, length: u32) {
        assert_eq!(chair, TS_CHAIR_ALL);
        packet(false, sub, data, length);
        frame.note_effect();
    }
    6 SendUserData(user: *const TsUser, sub: u16, data: *const u8, length: u32) {
        frame.receive_as(*user, packet(false, sub, data, length));
    }
    7 SendGameScene(user: *const TsUser, status: u8, data: *const u8, length: u32) {
        frame.receive_as(*user, packet(true, status.into(), data, length));
    }
    8 SendGameMessage(_user: *const TsUser, text: *const c_char) {
        CStr::from_ptr(text).to_str().expect("text is UTF-8");
    }
    8 Log(_level: u32, text: *const c_char) {
        let line = CStr::from_ptr(text).to_str().expect("text is UTF-8");
        let faults = ["void, because", "after its end", "the bot's move", "in a search"];
        assert!(!faults.iter().any(|fault| line.contains(fault)), "{line}");
    }
    9 SetGameTimer(id: u32, delay_ms: u32, param: u32) {
        assert!((1..=19).contains(&id) && delay_ms > 0);
        let due_ms = frame.clock_ms.get() + u64::from(delay_ms);
        let before = frame.timer.replace(Some(Timer { id, param, due_ms }));
        // Even a refused call sets an overdue timer again.
        if before.is_none_or(|timer| timer.param != param) {
            frame.note_effect();
        }
    }
    10 KillGameTimer(_id: u32) {
        frame.timer.set(None);
        frame.note_effect();
    }
    11 SetGameStatus(status: u8) { frame.note_status(status) }
    12 WriteSettlement(whole: *const TsSettlement) {
        let pointers = slice::from_raw_parts((*whole).scores, (*whole).score_count as usize);
        let lines: Vec<TsScore> = pointers.iter().map(|&line| *line).collect();
        frame.settle(&*whole, &lines);
    }
    13 WriteUserScore(line: *const TsScore) { frame.books.borrow_mut().repeat(&*line) }
    15 WriteRecord(text: *const c_char, length: u32) {
        let record = CStr::from_ptr(text).to_bytes();
        assert_eq!(record.len(), length as usize);
        frame.keep_record(record);
    }
    14 ConcludeGame() { frame.books.borrow().assert_closed() }
}

/// # Safety
/// `data` has `length` readable bytes.
unsafe fn packet(is_scene: bool, sub: u16, data: *const u8, length: u32) -> Packet {
    assert!(length <= 8176, "a packet of {length} bytes");
    // SAFETY: the caller's promise.
    Packet { is_scene, sub, data: unsafe { slice::from_raw_parts(data, length as usize) }.to_vec() }
}
