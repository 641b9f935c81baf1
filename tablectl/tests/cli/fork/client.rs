//! Clients are forked too.

use super::*;

/// The names that the compiler complains of.
fn complaints(tree: &Tree) -> Vec<String> {
    let errors = tree.compile_errors();
    let words = errors.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    let mut names: Vec<_> = words
        .filter_map(|it| Some(it.strip_suffix("_differs_from_the_rongyao_wire")?.to_owned()))
        .collect();
    names.sort();
    names.dedup();
    names
}

#[test]
fn a_forked_client_is_refused_by_the_tool_and_by_the_compiler() {
    let tree = Tree::modern();
    // The first two keep their struct's size.
    tree.edit(MESSAGES, "SCORE lGameScore", "double lGameScore");
    tree.edit(MESSAGES, "wCurrentUser, wPassCardUser", "wPassCardUser, wCurrentUser");
    tree.edit(
        MESSAGES,
        "cbBankerScore, cbBankerCard[3];",
        "cbBankerScore, cbBankerCard[3], cbDoubled;",
    );
    tree.edit(MESSAGES, "SUB_C_OUT_CARD 2", "SUB_C_OUT_CARD 5").edit(
        MESSAGES,
        "CMD_C_TRUSTEE",
        "CMD_C_Other",
    );
    let names = [
        "CMD_C_TRUSTEE",
        "CMD_S_BankerInfo",
        "CMD_S_GameConclude",
        "CMD_S_PassCard",
        "SUB_C_OUT_CARD",
    ];
    tree.refuses(
        "",
        &[&names[..], &[&tree.place(MESSAGES, "double lGameScore"), "--wire native"]].concat(),
    );

    assert_has(&tree.report("--wire rongyao"), &["The build will stop"]);
    assert_eq!(complaints(&tree), names);
    assert_has(&tree.report("--wire native"), &["Players need a new one"]);
    assert_eq!(tree.compile_errors(), "");
}

#[test]
fn a_renamed_field_passes_and_a_later_change_does_not() {
    let tree = Tree::modern();
    tree.edit(MESSAGES, "bChunTian", "cbSpring").append(MESSAGES, "#define SUB_C_DOUBLE 9");
    assert_has(&tree.report(""), &["rongyao, checked", "does not read SUB_C_DOUBLE"]);
    tree.edit(MESSAGES, "cbValidCardIndex, cbCardData[17]", "cbValidCardIndex, cbCardData[20]");
    assert_eq!(complaints(&tree), ["CMD_S_GameStart"]);
}

#[test]
fn packing_counts() {
    let tree = Tree::modern();
    tree.edit(MESSAGES, "pack(1)", "pack(push, 2)")
        .refuses("", &["CMD_S_OutCard::wCurrentUser is 1 x u16 at byte 2"]);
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

#[test]
fn a_custom_rule_that_the_wire_would_misread_is_refused() {
    let tree = Tree::modern();
    let rule = "struct tagCustomRule { WORD wMaxScoreTimes, wFleeScoreTimes;
        BYTE cbFleeScorePatch, cbTimeOutCard, cbTimeCallScore, cbTimeStartGame, cbTimeHeadOutCard; LONG lMore; };";
    tree.append(MANAGER, rule).report("");
    tree.edit(MANAGER, "{ WORD wMax", "{ LONG lStock; WORD wMax");
    tree.refuses("", &[&tree.place(MANAGER, "tagCustomRule"), "misread"]);
    tree.report("--wire rongyao --trust-client");
}
