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
mod files;
mod gate;
mod growth;
#[cfg(feature = "entry")]
mod helpers;
mod host;
mod local_time;
mod module;
mod pointers;
mod private;
mod record;
mod status;
mod stopwatch;
mod swap;
mod table;
#[allow(non_snake_case, reason = "the names that a 网狐 programmer knows")]
mod types;
mod wire;

pub use api::{TsApi, TsAuditor, TsClient, TsFiles, TsRoom, TsSearch, TsTable};
pub use extensions::*;
pub use growth::Growing;
pub use module::entry;
pub use types::*;

/// Whether this build exports `TsGetApi` itself.
#[doc(hidden)]
pub const HAS_ENTRY: bool = cfg!(feature = "entry");

/// Exports `TsGetApi` for a slice of [`GameEntry`](crate::room::GameEntry), under the name and
/// version of the crate that calls it: `export_module!(&[GameEntry::of::<MyGame>()]);`
///
/// That crate is a `cdylib`, and may forbid `unsafe_code`. It does not compile with this crate's
/// `entry` feature, which exports the same name, or with `panic = "abort"`, under which a fault at
/// one table would end the host.
#[macro_export]
macro_rules! export_module {
    (@entry $games:expr) => {
        #[cfg(panic = "abort")]
        compile_error!("a module needs panic = \"unwind\", or a fault at one table ends the host");

        /// The module's one entry: its table of functions, or null for an unknown version.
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
    ($games:expr) => {
        const _: () = assert!(
            !$crate::ffi::HAS_ENTRY,
            "tablesink exports a TsGetApi of its own: depend on it with default-features = false"
        );
        $crate::export_module!(@entry $games);
    };
}
