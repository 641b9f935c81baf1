//! The library's functions, with the checks that hold for every call.

use serde_json::Value;
use std::ffi::{CStr, c_char};
use std::sync::LazyLock;
use tablesink::ffi::*;

pub static API: LazyLock<&TsApi> = LazyLock::new(|| {
    // The library silences panics and catches them. libFuzzer's hook aborts before it can.
    let aborting_hook = std::panic::take_hook();
    let api = tablesink::TsGetApi(TS_API_VERSION);
    std::panic::set_hook(aborting_hook);
    // SAFETY: it points to a static.
    unsafe { api.as_ref() }.expect("the version is the library's own")
});

pub static JUDGE: LazyLock<&TsJudgeExtension> = LazyLock::new(|| extension(c"tablesink.judge/1"));
pub static RECORD: LazyLock<&TsRecordExtension> =
    LazyLock::new(|| extension(c"tablesink.record/1"));
pub static SWAP: LazyLock<&TsSwapExtension> = LazyLock::new(|| extension(c"tablesink.swap/1"));

fn extension<T>(name: &CStr) -> &'static T {
    // SAFETY: each name above is paired with the type of its table, which is a static.
    unsafe { (API.GetExtension)(name.as_ptr()).cast::<T>().as_ref() }.expect("it is offered")
}

/// Any status but `TS_OK`, with its cause.
#[derive(Debug, PartialEq)]
pub struct Refusal {
    pub status: i32,
    pub cause: String,
}

pub type Outcome<T = ()> = Result<T, Refusal>;

/// Calls a function whose last argument is a `TsError`.
macro_rules! call {
    ($functions:ident.$name:ident($($argument:expr),*)) => {
        $crate::module::checked(|error| {
            // SAFETY: handles are null or live, and each pointer outlives the call and has the
            // length that is passed with it.
            unsafe { ($crate::module::$functions.$name)($($argument,)* error) }
        })
    };
}

/// Calls a function that ends by writing text.
macro_rules! text {
    ($functions:ident.$name:ident($($argument:expr),*)) => {
        $crate::module::read_text(|buffer, capacity, needed| {
            $crate::module::call!($functions.$name($($argument,)* buffer, capacity, needed))
        })
    };
}

pub(crate) use {call, text};

pub fn checked(call: impl FnOnce(*mut TsError) -> i32) -> Outcome {
    let mut error = TsError::default();
    let status = call(&mut error);
    assert_eq!(status, error.status);
    if status == TS_OK {
        return Ok(());
    }
    let bytes = error.message.map(|byte| byte as u8);
    let line = CStr::from_bytes_until_nul(&bytes).expect("a cause is terminated");
    let cause = line.to_str().expect("a cause is UTF-8").to_owned();
    assert!(!cause.is_empty(), "status {status} has no cause");
    assert_ne!(status, TS_ERR_FAULT, "{cause}");
    Err(Refusal { status, cause })
}

pub fn read_text(write: impl Fn(*mut c_char, u32, *mut u32) -> Outcome) -> Outcome<String> {
    let mut needed: u32 = 1 << 14;
    loop {
        let mut buffer = vec![0_u8; needed as usize];
        match write(buffer.as_mut_ptr().cast(), needed, &mut needed) {
            Ok(()) => {
                buffer.truncate(needed as usize);
                assert_eq!(buffer.pop(), Some(0));
                return Ok(String::from_utf8(buffer).expect("text is UTF-8"));
            }
            Err(refusal) if refusal.status == TS_ERR_BUFFER => {
                assert!(needed as usize > buffer.len());
            }
            Err(refusal) => return Err(refusal),
        }
    }
}

pub fn json(text: &str) -> Value {
    serde_json::from_str(text).expect("the library writes JSON")
}

pub fn user(user_id: u32, chair: u16, lookon: bool) -> TsUser {
    TsUser { size: size_of::<TsUser>() as u32, user_id, chair, lookon: lookon.into() }
}
