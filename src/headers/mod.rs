//! Makes a game's C header from the Rust file that declares its messages.
//!
//! That file declares the enums `Action` and `Event`, the struct `View`, and every type and length
//! that they use. Its doc comments and public integer constants go into the header, which suits
//! C89 and C++98 and includes `tablesink_table.h`.

#[allow(dead_code, reason = "only the build script makes the interface's own headers")]
mod generator;

pub use generator::{Error, Header};

use generator::{Generator, Source};
use std::path::Path;
use std::{env, fs};

/// `tablesink_<name>.h`, for the game with this [`NAME`](crate::game::Game::NAME).
///
/// # Errors
/// If the file cannot be read, or C cannot express one of its declarations, which is then named.
pub fn generate(name: &str, messages: impl AsRef<Path>) -> Result<Header, Error> {
    let table = Source::parse("the table's messages", include_str!("../codec/messages.rs"))?;
    let messages = Source::read(messages.as_ref())?;
    let scratch = tempfile::tempdir().map_err(Error::new)?;
    Generator::new(scratch.path()).game(name, &table, &messages, &[])
}

/// For a test: holds the header in `folder` to what [`generate`] makes. With `TABLESINK_BLESS=1`
/// in the environment, it writes the header instead.
///
/// # Panics
/// If the header is missing or stale, or cannot be made.
#[track_caller]
pub fn assert_current(name: &str, messages: impl AsRef<Path>, folder: impl AsRef<Path>) {
    let header = generate(name, messages).unwrap_or_else(|cause| panic!("{cause}"));
    let path = folder.as_ref().join(header.file_name);
    // A Windows checkout may have given the file other line ends.
    if fs::read_to_string(&path).is_ok_and(|text| text.replace('\r', "") == header.text) {
        return;
    }
    assert!(
        env::var("TABLESINK_BLESS").is_ok_and(|value| value == "1"),
        "{} is missing or stale. Run the test with TABLESINK_BLESS=1",
        path.display()
    );
    fs::create_dir_all(folder)
        .and_then(|()| fs::write(&path, header.text))
        .unwrap_or_else(|cause| panic!("{}: {cause}", path.display()));
}
