//! What the fuzz targets share. Each reaches the library as a host does, through its C interface,
//! and panics on a finding.

#![allow(clippy::macro_metavars_in_unsafe, reason = "`call!` stands for a C caller")]

mod books;
mod callbacks;
mod client;
mod common;
mod frame;
mod layout;
mod module;
pub mod mutator;
mod record;
mod room;
mod script;
pub mod seeds;
mod tape;
pub mod targets;

/// Declares a target that seeds its own corpus, and gives each input to `$run`.
#[macro_export]
macro_rules! target {
    (json: $run:expr) => {
        $crate::target!($run);
        libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
            $crate::mutator::mutate(data, size, max_size, seed)
        });
    };
    ($run:expr) => {
        libfuzzer_sys::fuzz_target!(
            init: $crate::seeds::sow(env!("CARGO_BIN_NAME")),
            |data: &[u8]| $run(data)
        );
    };
}
