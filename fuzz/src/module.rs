//! The library's functions, of which none may fault.

use crate::common::{Answer, extension, player, record_functions, swap_functions};
use serde_json::Value;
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

pub static JUDGE: LazyLock<&TsJudgeExtension> =
    LazyLock::new(|| extension(*API, c"tablesink.judge/1"));
pub static WIRE: LazyLock<&TsWireExtension> =
    LazyLock::new(|| extension(*API, c"tablesink.wire/1"));
pub static RECORD: LazyLock<&TsRecordExtension> = LazyLock::new(|| record_functions(*API));
pub static SWAP: LazyLock<&TsSwapExtension> = LazyLock::new(|| swap_functions(*API));

/// The error is any status but `TS_OK`.
pub type Outcome<T = ()> = Result<T, Answer>;

/// Calls a function whose last argument is a `TsError`.
macro_rules! call {
    ($functions:ident.$name:ident($($argument:expr),*)) => {
        $crate::module::faultless($crate::call!($crate::module::$functions, $name($($argument),*)).result())
    };
}

/// Calls a function that ends by writing text.
macro_rules! text {
    ($functions:ident.$name:ident($($argument:expr),*)) => {
        $crate::module::faultless($crate::common::written(|buffer, capacity, needed| {
            $crate::call!($crate::module::$functions, $name($($argument,)* buffer, capacity, needed))
        }))
    };
}

pub(crate) use {call, text};

pub fn faultless<T>(outcome: Outcome<T>) -> Outcome<T> {
    outcome.inspect_err(|refusal| assert_ne!(refusal.status, TS_ERR_FAULT, "{}", refusal.message))
}

pub fn json(text: &str) -> Value {
    serde_json::from_str(text).expect("the library writes JSON")
}

pub fn user(user_id: u32, chair: u16, lookon: bool) -> TsUser {
    TsUser { lookon: lookon.into(), ..player(user_id, chair) }
}
