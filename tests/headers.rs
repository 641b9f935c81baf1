//! The committed headers are current, suit old compilers, and agree with the Rust side.
//!
//! `TABLESINK_BLESS=1 cargo test --test headers` rewrites them.

#[path = "headers/baseline.rs"]
mod baseline;
#[path = "headers/compiler.rs"]
mod compiler;
#[path = "headers/generator.rs"]
mod generator;
#[path = "headers/sampler.rs"]
mod sampler;

use compiler::{Language, compiles, diagnose, equal};
use std::fs;
use std::path::{Path, PathBuf};
use tablesink::codec::{
    MessageInfo, Messages, Notice, Packed, SUB_S_SCENE, TableRequest, TableView,
};
use tablesink::games::GAMES;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The headers as this build made them. The checks read these, so that none races a rewrite.
fn generated() -> PathBuf {
    Path::new(env!("OUT_DIR")).join("include")
}

fn file_names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn include_all() -> String {
    file_names(&generated()).iter().map(|name| format!("#include \"{name}\"\n")).collect()
}

fn camel_case(name: &str) -> String {
    name.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

/// Checks each message's sub-command and size. With an empty owner it checks the short names.
fn check_catalog(letter: char, owner: &str, catalog: &[MessageInfo]) -> String {
    let (camel, upper) = match owner {
        "" => Default::default(),
        _ => (format!("_{}", camel_case(owner)), format!("_{}", owner.to_uppercase())),
    };
    let mut checks = String::new();
    for MessageInfo { sub, name, size } in catalog {
        let words = name.chars().map(|c| if c.is_uppercase() { format!("_{c}") } else { c.into() });
        let words = words.collect::<String>().to_uppercase();
        checks += &equal(&format!("SUB_{letter}{upper}{words}"), sub);
        let command = format!("CMD_{letter}{camel}_{name}");
        checks += &match size {
            0 => format!("typedef int {command}; /* The name is free. */\n"),
            _ => equal(&format!("sizeof({command})"), size),
        };
    }
    checks
}

#[test]
fn the_committed_headers_are_current() {
    let committed = Path::new(ROOT).join("include");
    let bless = std::env::var("TABLESINK_BLESS").is_ok_and(|value| value == "1");
    let read = |path: PathBuf| fs::read_to_string(path).unwrap_or_default().replace('\r', "");
    let mut names = file_names(&generated());
    let was_generated =
        |name: &String| read(committed.join(name)).contains("Generated from the Rust");
    names.extend(file_names(&committed).into_iter().filter(was_generated));
    names.sort();
    names.dedup();
    names.retain(|name| read(generated().join(name)) != read(committed.join(name)));
    assert!(
        bless || names.is_empty(),
        "stale in include/: {names:?}. Run TABLESINK_BLESS=1 cargo test --test headers"
    );
    for name in names {
        match fs::read(generated().join(&name)) {
            Ok(text) => fs::write(committed.join(name), text).unwrap(),
            Err(_) => fs::remove_file(committed.join(name)).unwrap(),
        }
    }
}

#[test]
fn each_header_stands_alone_in_ascii() {
    for name in file_names(&generated()) {
        let text = fs::read_to_string(generated().join(&name)).unwrap();
        assert!(text.is_ascii() && !text.contains("//"), "{name}");
        compiles(&generated(), &format!("#include \"{name}\"\n#include \"{name}\"\n"));
    }
}

#[test]
fn the_interface_is_laid_out_as_in_rust_under_any_packing() {
    macro_rules! layouts {
        ($($name:ident)*) => {[$((
            stringify!($name),
            size_of::<tablesink::ffi::$name>(),
            align_of::<tablesink::ffi::$name>(),
        )),*]};
    }
    let layouts = layouts!(
        TsError TsUser TsRoomOptions TsRoomInfo TsSeatInfo TsScore TsSettlement TsMove TsHost TsApi
    );
    for packing in [1, 2, 16] {
        let mut source = format!("#include <stddef.h>\n#pragma pack({packing})\n{}", include_all());
        source += "struct Mine { char first; short second; };\n#pragma pack()\n";
        source += &equal("sizeof(struct Mine)", if packing == 1 { 3 } else { 4 });
        for (name, size, alignment) in layouts {
            source += &format!("struct After{name} {{ char first; {name} second; }};\n");
            source += &equal(&format!("sizeof({name})"), size);
            source += &equal(&format!("offsetof(struct After{name}, second)"), alignment);
        }
        compiles(&generated(), &source);
    }
}

#[test]
fn every_message_and_scene_has_its_rust_size() {
    let mut checks = check_catalog('S', "table", Notice::CATALOG);
    checks += &check_catalog('C', "table", TableRequest::CATALOG);
    checks += &equal("SUB_S_TABLE_SCENE", SUB_S_SCENE);
    checks += &equal("sizeof(TsTable_TableView)", TableView::SIZE);
    for game in GAMES {
        checks += &check_catalog('S', game.name, game.events);
        checks += &check_catalog('C', game.name, game.actions);
        checks +=
            &equal(&format!("sizeof(CMD_S_{}_Scene)", camel_case(game.name)), game.scene_size);
    }
    // Without the opt-in, the short names are the includer's to use.
    checks += "typedef int CMD_S_Scene, CMD_S_GameStart, SUB_S_GAME_START;\n";
    for packing in ["", "#pragma pack(1)\n"] {
        compiles(&generated(), &format!("{packing}{}{checks}", include_all()));
    }
}

#[test]
fn each_game_has_short_names() {
    for game in GAMES {
        let mut source = format!("#define TS_{}_SHORT_NAMES\n", game.name.to_uppercase());
        source += &include_all();
        source += &check_catalog('S', "", game.events);
        source += &check_catalog('C', "", game.actions);
        source += &equal("sizeof(CMD_S_Scene)", game.scene_size);
        for packing in ["", "#pragma pack(1)\n"] {
            compiles(&generated(), &format!("{packing}{source}"));
        }
    }
}

#[cfg(feature = "taizhou")]
#[test]
fn the_taizhou_start_keeps_the_layout_that_clients_read() {
    let mut source = "#include <stddef.h>\n#define TS_TAIZHOU_SHORT_NAMES\n".to_owned();
    source += "#include \"tablesink_taizhou.h\"\n";
    source += &equal("sizeof(CMD_S_GameStart)", 28);
    let fields = ["lMaxGold", "lTurnMaxGold", "lTurnBasicGold", "bCardData", "bCardData[1][0]"];
    for (index, field) in fields.iter().enumerate() {
        source += &equal(&format!("offsetof(CMD_S_GameStart, {field})"), 4 * index);
    }
    compiles(&generated(), &source);
}

#[test]
fn every_function_spells_out_its_calling_convention() {
    for name in file_names(&generated()) {
        let text = fs::read_to_string(generated().join(&name)).unwrap();
        let code = text.lines().map(str::trim_start).filter(|line| {
            !["/*", "*", "#", "&&", "TS_ASSERT_SIZE"].iter().any(|start| line.starts_with(start))
        });
        for line in code.filter(|line| line.contains('(')) {
            assert!(line.contains("TS_CALL"), "{name}: {line}");
        }
    }
    let source = "#include \"tablesink.h\"\nTsGetApiFn entry = TsGetApi;\n\
        int32_t (TS_CALL *shuffle)(const uint8_t *, uint32_t, uint8_t *, uint32_t) = TsRandCard;\n";
    compiles(&generated(), source);
}

/// This takes the branch for Visual C++ 7.1 with the compiler at hand, which is not that one.
#[test]
fn old_visual_cpp_gets_fixed_width_types_unless_it_has_its_own() {
    let old = "#define _MSC_VER 1310\n\
        #define __int64 int __attribute__((mode(DI)))\n";
    let all = include_all();
    compiles(&generated(), &format!("{old}{all}#ifdef UINT32_MAX\n#error stdint.h\n#endif\n"));
    let shim = "typedef char int8_t; typedef unsigned char uint8_t; typedef short int16_t;\n\
        typedef unsigned short uint16_t; typedef int int32_t; typedef unsigned uint32_t;\n\
        typedef __int64 int64_t; typedef unsigned __int64 uint64_t;\n";
    for mark in ["_MSC_STDINT_H_", "UINT32_MAX", "TS_HAVE_STDINT"] {
        compiles(&generated(), &format!("{old}#define {mark}\n{shim}{all}"));
    }
}

#[test]
fn a_wrong_layout_stops_the_compiler() {
    let widened = format!("#include <stdint.h>\n#define uint16_t uint32_t\n{}", include_all());
    for language in Language::BOTH {
        let errors = diagnose(language, &generated(), &widened).expect("it compiled");
        assert!(errors.contains("TsUser") && errors.contains("CMD_S_Table_Turn"), "{errors}");
    }
}
