//! Calling a library's functions, with the checks that hold for every call.

use std::ffi::{CStr, c_char};
use tablesink::ffi::*;

pub type Api = &'static TsApi;

/// Calls a function of the table with a `TsError` as its last argument, and gives its [`Answer`].
#[macro_export]
macro_rules! call {
    ($api:expr, $function:ident($($argument:expr),*)) => {
        $crate::common::Answer::of(|error| {
            #[allow(unsafe_code, reason = "a host calls the C interface")]
            // SAFETY: callers pass live handles, and pointers that are null or valid.
            unsafe { ($api.$function)($($argument,)* error) }
        })
    };
}

/// A status and its message.
#[derive(Debug, PartialEq)]
#[must_use]
pub struct Answer {
    pub status: i32,
    pub message: String,
}

impl Answer {
    pub fn of(call: impl FnOnce(*mut TsError) -> i32) -> Self {
        let mut error = TsError::default();
        let status = call(&mut error);
        let message = text(&error.message);
        assert_eq!((error.status, message.is_empty()), (status, status == TS_OK), "{message}");
        Self { status, message }
    }

    pub fn result(self) -> Result<(), Self> {
        if self.status == TS_OK { Ok(()) } else { Err(self) }
    }

    #[track_caller]
    pub fn ok(self) {
        self.is(TS_OK, "");
    }

    /// Asserts the status, and that the message has `cause` in it.
    #[track_caller]
    pub fn is(self, status: i32, cause: &str) {
        assert!(self.status == status && self.message.contains(cause), "{self:?}, not {cause:?}");
    }

    #[track_caller]
    pub fn among(self, statuses: &[i32]) {
        assert!(statuses.contains(&self.status), "{self:?}");
    }
}

pub const fn size<T>() -> u32 {
    size_of::<T>() as u32
}

pub fn text(terminated: &[c_char]) -> String {
    let bytes: Vec<u8> = terminated.iter().map(|&byte| byte as u8).collect();
    CStr::from_bytes_until_nul(&bytes).unwrap().to_str().unwrap().to_owned()
}

pub const fn player(user_id: u32, chair: u16) -> TsUser {
    TsUser { size: size::<TsUser>(), user_id, chair, lookon: 0 }
}

pub fn extension<T>(api: Api, name: &CStr) -> &'static T {
    // SAFETY: callers name the type that the header gives, and the library is never unloaded.
    unsafe { (api.GetExtension)(name.as_ptr()).cast::<T>().as_ref().unwrap() }
}

pub fn swap_functions(api: Api) -> &'static TsSwapExtension {
    extension(api, c"tablesink.swap/1")
}

pub fn record_functions(api: Api) -> &'static TsRecordExtension {
    extension(api, c"tablesink.record/1")
}

/// The text that a function writes. It is called again if the first buffer was too short.
pub fn written(write: impl Fn(*mut c_char, u32, *mut u32) -> Answer) -> Result<String, Answer> {
    let mut needed: u32 = 1 << 14;
    loop {
        let mut buffer = vec![0_u8; needed as usize];
        let answer = write(buffer.as_mut_ptr().cast(), needed, &mut needed);
        if answer.status == TS_ERR_BUFFER {
            assert!(needed as usize > buffer.len());
            continue;
        }
        answer.result()?;
        buffer.truncate(needed as usize);
        assert_eq!(buffer.pop(), Some(0));
        return Ok(String::from_utf8(buffer).expect("text is UTF-8"));
    }
}

/// Private room 1 of points, made by user 101 with no choices.
pub const PRIVATE: TsPrivateOptions = TsPrivateOptions {
    size: size::<TsPrivateOptions>(),
    room_id: 1,
    owner: 101,
    kind: TS_ROOM_SCORE,
    cell_score: 0,
    chair_count: 0,
    rule_bytes: [0; 100],
};

pub const NO_MOVE: TsMove = TsMove { size: size::<TsMove>(), sub: 0, length: 0, data: [0; 504] };

pub const NO_INFO: TsRoomInfo = TsRoomInfo {
    size: size::<TsRoomInfo>(),
    start_mode: 0,
    chair_count: 0,
    min_players: 0,
    min_enter_score: 0,
    game: [0; 32],
    wire: [0; 32],
};
