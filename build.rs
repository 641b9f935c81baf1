//! Generates the C headers into `OUT_DIR/include`, where `tests/headers.rs` compares them with the
//! committed ones.

#[cfg(feature = "headers")]
#[path = "src/headers/generator/mod.rs"]
mod headers;

#[cfg(feature = "headers")]
#[path = "src/headers/project.rs"]
mod project;

use std::process::ExitCode;

fn main() -> ExitCode {
    // Without this line Cargo would rerun the script after every edit in the package.
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "headers")]
    if let Err(error) = project::generate() {
        eprintln!("cannot generate the C headers: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
