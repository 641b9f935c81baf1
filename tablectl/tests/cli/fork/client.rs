//! Clients are forked too.

use super::*;

#[test]
fn a_renamed_field_passes_and_a_later_change_does_not() {
    let tree = Tree::modern();
    tree.edit(MESSAGES, "bChunTian", "cbSpring");
    let report = tree.report("");
    assert_has(
        &report,
        &["rongyao, checked", "CMD_S_GameConclude::cbSpring is taken for bChunTian"],
    );
    assert!(!tree.out().join("LandServer.layout.json").exists());
    tree.edit(MESSAGES, "cbValidCardIndex, cbCardData[17]", "cbValidCardIndex, cbCardData[20]");
    // These keep their struct's size.
    tree.edit(MESSAGES, "SCORE lGameScore", "double lGameScore");
    tree.edit(MESSAGES, "wCurrentUser, wPassCardUser", "wPassCardUser, wCurrentUser");
    tree.edit(MESSAGES, "SUB_C_OUT_CARD 2", "SUB_C_OUT_CARD 5");
    assert_eq!(
        tree.complaints("rongyao_wire"),
        ["CMD_S_GameConclude", "CMD_S_GameStart", "CMD_S_PassCard", "SUB_C_OUT_CARD"]
    );
}

#[test]
fn a_forked_client_can_be_left_for_a_new_one() {
    let tree = Tree::modern();
    tree.edit(MESSAGES, "bChunTian", "cbUnknown, bChunTian");
    assert_has(&tree.report("--wire native"), &["Players need a new one"]);
    assert_eq!(tree.compile_errors(), "");
}

#[test]
fn the_wire_follows_the_client_and_not_the_frame() {
    let tree = Tree::modern();
    tree.put("旧版/CMD_Land.h", include_str!("source/CMD_Land.h").replace("GS_PLAYING", "100"));
    assert_has(&tree.report("--messages 旧版/CMD_Land.h"), &["modern", "classic, checked"]);
}

#[test]
fn a_stock_wire_goes_unchecked_only_on_the_operators_word() {
    let tree = Tree::modern();
    fs::remove_file(tree.path(MANAGER)).unwrap();
    let options = "--kind 200 --database NewDB --wire rongyao";
    tree.refuses(options, &["--messages", "--trust-client"]);
    assert_has(&tree.report(&format!("{options} --trust-client")), &["were not checked"]);
    tree.refuses("--kind 200 --database NewDB --wire old", &["has the wires"]);
}

#[test]
fn a_game_with_no_stock_wire_does_not_take_over_installed_clients_unasked() {
    let tree = Tree::modern();
    let options = "--game blackjack --replace 游戏组件/斗地主";
    tree.refuses(options, &["no wire for an installed client", "--wire native"]);
    assert_has(&tree.report(&format!("{options} --wire json")), &["kind 207", "json"]);
}
