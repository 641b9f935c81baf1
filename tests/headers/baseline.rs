//! What has been released may only be added to. `baseline.txt` has one line for each fact that a
//! compiled host or client relies on.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

fn without_comments(header: &str) -> String {
    let mut parts = header.split("/*");
    let first = parts.next().into_iter();
    first.chain(parts.map(|part| part.split_once("*/").map_or("", |(_, code)| code))).collect()
}

/// Constants, functions, type names, and each field with its position. A struct of the C
/// interface may grow at its end. One on a wire may not, so its size is a fact too.
fn facts_of(header: &str, is_wire: bool) -> Vec<String> {
    let squeezed =
        |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ").replace("( ", "(");
    let code = without_comments(header).replace("\\\n", " ");
    let (directives, statements): (Vec<_>, Vec<_>) =
        code.lines().partition(|line| line.starts_with('#'));
    let mut facts: Vec<_> =
        directives.into_iter().filter(|line| line.starts_with("#define")).map(squeezed).collect();
    let mut open: Option<(String, usize)> = None;
    for statement in statements.join(" ").replace("extern \"C\" {", "").split_inclusive([';', '{'])
    {
        let statement = squeezed(statement);
        match &mut open {
            Some(_) if statement.starts_with('}') => open = None,
            Some((name, fields)) => {
                facts.push(format!("{name} field {fields}: {statement}"));
                *fields += 1;
            }
            None if statement.ends_with('{') => {
                open = statement.rsplit(' ').nth(1).map(|name| (name.into(), 0))
            }
            None if statement.starts_with("TS_ASSERT_SIZE(Ts") && !is_wire => {}
            None if statement.ends_with(';') => facts.push(statement),
            None => {}
        }
    }
    facts
}

fn broken_by(before: &str, after: &str, is_wire: bool) -> bool {
    let now = facts_of(after, is_wire);
    facts_of(before, is_wire).iter().any(|fact| !now.contains(fact))
}

#[test]
fn the_headers_keep_all_that_was_released() {
    let mut current = BTreeSet::new();
    for name in super::file_names(&super::generated()) {
        let header = fs::read_to_string(super::generated().join(&name)).unwrap();
        current.extend(facts_of(&header, name != "tablesink.h"));
    }
    let path = Path::new(super::ROOT).join("tests/headers/baseline.txt");
    let released: BTreeSet<String> =
        fs::read_to_string(&path).unwrap().lines().map(String::from).collect();
    let lost: Vec<_> = released.difference(&current).collect();
    assert!(lost.is_empty(), "programs built on an earlier release rely on {lost:#?}");

    let added: Vec<_> = current.difference(&released).collect();
    if std::env::var("TABLESINK_BLESS").is_ok_and(|value| value == "1") {
        fs::write(path, current.iter().map(|fact| format!("{fact}\n")).collect::<String>())
            .unwrap();
    } else {
        assert!(
            added.is_empty(),
            "not in the baseline: {added:#?}. Run TABLESINK_BLESS=1 cargo test --test headers"
        );
    }
}

#[test]
fn only_an_addition_passes() {
    let header = "#define TS_A 1\ntypedef struct TsB {\n /** old */ int32_t x;\n int32_t y;\n} TsB;\n\
                  TS_ASSERT_SIZE(TsB, 8);\nint32_t TsF(uint16_t chair);\n";
    let grown = header.replace("y;", "y;\n int32_t z;").replace("TsB, 8", "TsB, 12");
    assert!(!broken_by(header, &grown, false) && broken_by(header, &grown, true));
    assert!(!broken_by(header, &format!("#define TS_C 2\n{}", header.replace("old", "new")), true));
    for (from, to) in [
        ("TS_A 1", "TS_A 2"),
        ("int32_t x;", "int32_t w;\n int32_t x;"),
        ("int32_t y", "int64_t y"),
        ("int32_t y;", ""),
        ("uint16_t chair", "uint32_t chair"),
    ] {
        assert!(broken_by(header, &header.replace(from, to), false), "{to}");
    }
}
