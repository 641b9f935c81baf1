//! The frame messages with which the C++ adapter renews a scene.

use std::path::Path;
use std::process::Command;

fn run(define: &str) -> String {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("resync_{define}"));
    let compiler = std::env::var("CXX").unwrap_or("c++".into());
    let mut words = compiler.split_whitespace();
    let compiled = Command::new(words.next().unwrap_or("c++"))
        .args(words)
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .args(["-std=c++98", "-Wall", "-Wextra", "-Werror", "-Iinclude", "-D", define])
        .args(["tests/stock_clients/resync.cpp", "-o"])
        .arg(&program)
        .output()
        .unwrap();
    assert!(compiled.status.success(), "{}", String::from_utf8_lossy(&compiled.stderr));
    String::from_utf8(Command::new(program).output().unwrap().stdout).unwrap()
}

#[test]
fn only_a_phone_is_stood_up_and_seated_again_and_the_room_s_rules_come_back() {
    let sent = "kind 1\n\
                to 2: 2/101 3c000300010040000100\n\
                to 2: 3/102 341200000700020001\n\
                to 2: 2/101 3c000300010000000100\n\
                to 2: 100/100 6500\n\
                to 2: 3/102 341200000700020005\n\
                to 2: 100/101 abcd\n\
                kind 2\nkind 0\nkind 1\n";
    assert_eq!(run("WITH_EVERYTHING"), sent);
}

#[test]
fn an_sdk_that_differs_offers_no_renewal_and_sends_nothing() {
    for define in [
        "WITHOUT_MESSAGES",
        "WITHOUT_MAIN_COMMAND",
        "WITHOUT_PHONES",
        "WITH_LONGER_CONFIG",
        "TABLESINK_NO_RESYNC",
    ] {
        assert_eq!(run(define), "kind 0\n".repeat(4), "{define}");
    }
}
