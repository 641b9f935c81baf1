//! Which of this package's files make which header. Only `build.rs` uses it.

use crate::headers::{self, Generator, Header, Source};
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

type Result<T, E = Box<dyn Error>> = std::result::Result<T, E>;

/// Reads the package in the working directory, and writes its headers to `OUT_DIR/include`.
pub fn generate() -> Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    let include = out.join("include");
    let headers = headers(&Generator::new(&out))?;
    if include.exists() {
        fs::remove_dir_all(&include)?;
    }
    fs::create_dir(&include)?;
    for header in headers {
        fs::write(include.join(header.file_name), header.text)?;
    }
    // The tests run this program on sources of their own.
    println!("cargo::rustc-env=TABLESINK_HEADER_GENERATOR={}", env::current_exe()?.display());
    Ok(())
}

fn headers(generator: &Generator) -> Result<Vec<Header>> {
    let mut interface = vec![read("src/ffi/types.rs")?, read("src/ffi/api.rs")?];
    interface.extend(read_optional("src/ffi/extensions.rs")?);
    interface.extend(read_optional("src/ffi/helpers/cards.rs")?);
    let table = read("src/codec/messages.rs")?;
    let mut headers = vec![generator.interface(&interface)?, generator.table(&table)?];
    for game in games()? {
        let messages = read(&format!("src/games/{game}/messages.rs"))?;
        let helpers = read_optional(&format!("src/ffi/helpers/{game}.rs"))?;
        headers.push(generator.game(&game, &table, &messages, helpers.as_slice())?);
    }
    Ok(headers)
}

/// The folders under `src/games` that have a `messages.rs`.
fn games() -> Result<Vec<String>> {
    let folder = Path::new("src/games");
    watch(&folder.join("mod.rs"));
    let mut games = Vec::new();
    if folder.exists() {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            if entry.path().join("messages.rs").exists() {
                games.push(entry.file_name().to_string_lossy().into_owned());
            } else if entry.path().is_dir() {
                watch(&entry.path());
            }
        }
    }
    Ok(games)
}

fn read(path: &str) -> Result<Source, headers::Error> {
    watch(Path::new(path));
    Source::read(Path::new(path))
}

/// Cargo reruns the script every time if a watched file is missing, so until the file exists
/// this watches the `mod.rs` that will have to name it.
fn read_optional(path: &str) -> Result<Option<Source>> {
    if Path::new(path).exists() {
        return Ok(Some(read(path)?));
    }
    watch(&Path::new(path).with_file_name("mod.rs"));
    Ok(None)
}

fn watch(path: &Path) {
    if path.exists() {
        println!("cargo::rerun-if-changed={}", path.display());
    }
}
