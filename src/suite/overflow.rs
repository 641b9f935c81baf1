//! A sum that overflows must void its round, and not wrap into a wrong score.

use std::hint::black_box;
use std::panic::catch_unwind;

/// Shows that this build has `overflow-checks`, in the library and in the crate that `add` is
/// written in. `cargo test --release` so checks the profile that is shipped.
///
/// # Panics
/// If a sum wraps.
pub fn check_overflow(add: fn(i64, i64) -> i64) {
    for add in [add, |one, other| one + other] {
        assert!(
            catch_unwind(|| add(black_box(i64::MAX), 1)).is_err(),
            "a score could wrap: set overflow-checks = true in this profile of Cargo.toml"
        );
    }
}
