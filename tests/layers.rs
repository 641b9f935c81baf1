//! Each module of the library imports only those below it. Tests may import any.

use std::fs;
use std::path::Path;

/// Lowest first.
const ORDER: [&str; 21] = [
    "error", "chair", "cards", "hex", "text", "panics", "codec", "game", "majiang", "wire",
    "round", "record", "status", "client", "table", "room", "suite", "games", "ffi", "schema",
    "headers",
];

/// The modules that `source`, which lies `depth` modules below the root, names outside its tests.
fn imports(source: &str, depth: usize) -> Vec<&'static str> {
    let code = source.split("\nmod tests {").next().unwrap();
    let lines = code.lines().map(|line| line.split("//").next().unwrap());
    let code = lines.collect::<String>().replace(&"super::".repeat(depth), "crate::");
    let paths = code.split("crate::").skip(1).flat_map(|path| match path.strip_prefix('{') {
        Some(list) => list.split(';').next().unwrap().split(',').collect(),
        None => vec![path],
    });
    let module_of = |path: &str| {
        let name = path.trim_start().split(|it: char| !it.is_alphanumeric() && it != '_').next();
        let name = name.map(|name| if name == "List" { "codec" } else { name });
        ORDER.into_iter().find(|&module| Some(module) == name)
    };
    paths.filter_map(module_of).collect()
}

fn check(path: &Path, rank: usize, depth: usize, faults: &mut Vec<String>) {
    let name = path.file_stem().unwrap();
    if name == "tests" {
        return;
    }
    if path.is_dir() {
        let entries = fs::read_dir(path).unwrap();
        entries.for_each(|entry| check(&entry.unwrap().path(), rank, depth + 1, faults));
    } else if path.extension().is_some_and(|it| it == "rs") {
        let named = imports(&fs::read_to_string(path).unwrap(), depth - usize::from(name == "mod"));
        let above = named.iter().filter(|module| ORDER[rank + 1..].contains(module));
        faults.extend(above.map(|module| format!("{} imports {module}", path.display())));
    }
}

#[test]
fn no_module_imports_one_above_it() {
    let mut faults = Vec::new();
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap();
        match ORDER.iter().position(|&module| name == module) {
            Some(rank) => check(&path, rank, 1, &mut faults),
            None => assert_eq!(name, "lib", "a new module needs its place in ORDER"),
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn every_way_to_name_a_module_is_seen() {
    let source = "use crate::{Error,\n table::Table, List};\nuse super::super::room::Module;\n\
        use super::wire;\n/// [`crate::games`]\nfn f() { crate::ffi::entry() }\n\
        #[cfg(test)]\nmod tests {\n use crate::suite;\n}";
    assert_eq!(imports(source, 2), ["table", "codec", "room", "ffi"]);
}
