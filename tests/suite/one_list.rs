//! A new game must not need an edit in every test and script. They ask the module for its games.

use std::fs;
use std::path::Path;
use tablesink::games::GAMES;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The features, the games, their shared checks, and the soak's optional notes on each.
const LISTS: [&str; 4] =
    ["Cargo.toml", "benches/soak/rooms.c", "src/games/mod.rs", "tests/suite.rs"];

const EXEMPT: &[&str] = &[
    // Docs and stored files.
    "docs",
    "tests/headers/baseline.txt",
    "tests/stored",
    // The games' screens, and their tests.
    "tablectl/browser-tests/fit.test.js",
    "tablectl/browser-tests/leaving.test.js",
    "tablectl/src/play/games",
    "tablectl/web/games",
    // The verifiers that share no code with the library, and their tests.
    "examples/python",
    "tablectl/browser-tests/proof.test.js",
    "tablectl/browser-tests/verifiers.test.js",
    "tablectl/web/deal",
];

const NOT_SOURCE: &[&str] =
    &[".git", "artifacts", "build", "corpus", "dist", "node_modules", "target"];

fn find_lists(path: &Path, found: &mut Vec<String>) {
    let name = path.strip_prefix(ROOT).unwrap().to_string_lossy().replace('\\', "/");
    let is_built = NOT_SOURCE.contains(&name.rsplit('/').next().unwrap())
        || path.join("CACHEDIR.TAG").exists();
    let is_prose = [".md", ".log", ".orig"].iter().any(|end| name.ends_with(end));
    if is_built || is_prose || EXEMPT.contains(&&*name) {
        return;
    }
    if path.is_dir() {
        let entries = fs::read_dir(path).unwrap().map(Result::unwrap);
        for entry in entries.filter(|entry| !entry.file_type().unwrap().is_symlink()) {
            find_lists(&entry.path(), found);
        }
    } else if let Ok(text) = fs::read_to_string(path).map(|text| text.to_ascii_lowercase())
        && GAMES.iter().all(|game| text.contains(game.name))
    {
        found.push(name);
    }
}

#[test]
fn only_four_files_name_all_the_games() {
    let mut found = Vec::new();
    find_lists(Path::new(ROOT), &mut found);
    assert!(found.iter().any(|name| name == "src/games/mod.rs"), "{found:?}");
    found.retain(|name| !LISTS.contains(&name.as_str()));
    assert!(found.is_empty(), "{found:?} should ask the module which games it has");
}
