//! The C boundary: pointers, the panic guard and status codes. All `unsafe` code is here.
//!
//! Every function in this module trusts only what the header asks of a caller: a pointer is
//! null or valid for its stated size, and a handle is live.

#[allow(non_snake_case, reason = "the names that a 网狐 programmer knows")]
mod api;
mod boundary;
mod client;
#[allow(non_snake_case, reason = "the names that a 网狐 programmer knows")]
mod extensions;
mod gate;
#[cfg(feature = "entry")]
mod helpers;
mod host;
mod module;
mod panics;
mod pointers;
mod swap;
mod table;
#[allow(non_snake_case, reason = "the names that a 网狐 programmer knows")]
mod types;

pub use api::{TsApi, TsClient, TsRoom, TsSearch, TsTable};
pub use extensions::*;
pub use module::entry;
pub(crate) use panics::take_panic_place;
pub use types::*;

/// Exports `TsGetApi` for a slice of [`GameEntry`](crate::room::GameEntry), under the name and
/// version of the crate that calls it.
#[macro_export]
macro_rules! export_module {
    ($games:expr) => {
        /// The module's one entry: its table of functions, or null for an unknown version.
        #[allow(unsafe_code, reason = "the C entry needs a fixed name")]
        #[unsafe(no_mangle)]
        pub extern "C" fn TsGetApi(version: u32) -> *const $crate::ffi::TsApi {
            struct Exported;
            impl $crate::room::Module for Exported {
                const NAME: &'static str = env!("CARGO_PKG_NAME");
                const VERSION: &'static str = env!("CARGO_PKG_VERSION");
                const GAMES: &'static [$crate::room::GameEntry] = $games;
            }
            static API: $crate::ffi::TsApi = $crate::ffi::TsApi::of::<Exported>();
            $crate::ffi::entry(&API, version)
        }
    };
}
