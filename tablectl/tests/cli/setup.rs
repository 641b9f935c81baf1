use crate::{TOOL, feed, library, run, with_rules};
use std::fs;
use std::process::{Command, Stdio};

#[test]
fn rules_are_printed_with_their_defaults() {
    let rules = with_rules("rules", r#"{"game":"taizhou","chairs":3}"#, "").json();
    assert_eq!((rules["chairs"].as_u64(), rules["turn_seconds"].as_u64()), (Some(3), Some(30)));
    assert_eq!(with_rules("rules", &rules.to_string(), "").json(), rules);
}

#[test]
fn a_schema_is_printed_for_a_game_by_either_name() {
    let schema = run("rules --schema 斗地主").json();
    assert_eq!(schema["properties"]["flee_multiplier"]["maximum"], 512);
    assert_eq!(run("rules --schema doudizhu").json(), schema);
    run("rules --schema chess").fails(1, "taizhou");
    run("rules").fails(2, "FILE");
}

#[test]
fn bad_rules_are_refused_with_the_cause() {
    with_rules("rules", r#"{"game":"taizhou","chiars":3}"#, "").fails(1, "chiars");
    with_rules("rules", &" ".repeat((1 << 20) + 1), "").fails(1, "1 MiB");
    run("rules missing.json").fails(1, "missing.json");
    run("simulate --game chess --rounds 1").fails(1, "taizhou");
    let twice = r#"{"chairs":3,"chairs":2}"#;
    with_rules("simulate --game taizhou --rounds 1 --rules", twice, "").fails(1, "chairs");
}

#[test]
fn bad_usage_exits_with_2() {
    run("simulate --rounds 1").fails(2, "--game");
    run("simulate --game taizhou --rounds 0").fails(2, "--rounds");
    run("simulate --game taizhou --rounds 1 --players 5").fails(2, "2 to 4 players");
    run("simulate --game taizhou --rounds 1 --players 3 --levels easy,hard").fails(2, "--levels");
    run("play --game taizhou --people 5").fails(2, "5 people");
}

#[test]
fn an_installed_tool_finds_its_library_or_says_where_it_looked() {
    let prefix = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let [bin, lib] = ["bin", "lib"].map(|name| prefix.path().join(name));
    [&bin, &lib].into_iter().try_for_each(fs::create_dir).unwrap();
    let tool = bin.join(std::path::Path::new(TOOL).file_name().unwrap());
    fs::hard_link(TOOL, &tool).unwrap();
    let judge = || {
        let mut command = Command::new(&tool);
        command.arg("judge").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        feed(&mut command, "")
    };
    let [beside, in_lib] = [bin, lib].map(|folder| folder.join(library().file_name().unwrap()));
    judge().fails(1, &format!("{} or {}", beside.display(), in_lib.display()));
    fs::hard_link(library(), in_lib).unwrap();
    judge().ok();
    fs::write(beside, "no library").unwrap();
    judge().fails(1, "cannot load the module");
}

#[test]
fn a_commented_file_that_names_no_game_takes_the_one_given() {
    let command = "simulate --game taizhou --rounds 1 --json --rules";
    let report = with_rules(command, "// {\n{\"Chairs\": \"3\",}", "").json();
    assert_eq!(report["rules"]["chairs"], 3);
}

#[test]
fn every_shipped_rules_file_opens() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let files =
        ["presets", "modules/classic"].map(|folder| std::fs::read_dir(root.join(folder)).unwrap());
    let mut opened = 0;
    for path in files.into_iter().flatten().map(|entry| entry.unwrap().path()) {
        if path.extension().is_some_and(|extension| extension == "json") {
            let rules = with_rules("rules", &std::fs::read_to_string(&path).unwrap(), "").json();
            let name = path.file_name().unwrap().to_str().unwrap();
            assert!(name.starts_with(rules["game"].as_str().unwrap()), "{name}");
            opened += 1;
        }
    }
    assert!(opened > 5);
}

#[test]
fn an_option_is_refused_without_a_place_in_a_file() {
    run("simulate --game dodizhu --rounds 1").fails(1, "tablectl: \"game\" is \"dodizhu\"");
}
