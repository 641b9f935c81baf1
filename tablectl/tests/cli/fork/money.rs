//! Scores, balances and revenue: read, or asked for, and never guessed.

use super::*;

const USERS: &str = "服务器组件/游戏服务/UserManager.cpp";

fn adds_scores_to(tree: &Tree, fields: &[&str]) {
    let additions: String =
        fields.iter().map(|it| format!("data.{it} += info.lScore;\n")).collect();
    tree.put(USERS, format!("bool User::WriteScore(tagScoreInfo &info) {{\n{additions}}}\n"));
}

#[test]
fn the_stock_classic_frame_compiles_with_its_client() {
    let tree = Tree::classic();
    adds_scores_to(&tree, &["lScore", "lGameGold"]);
    assert_has(
        &tree.report(""),
        &["32 bits", "balance   lScore", "percent", "wins of 100 or more", "classic, checked"],
    );
    assert_eq!(tree.compile_errors(), "");
}

#[test]
fn a_classic_fork_with_its_own_balance_and_chair_fields() {
    let tree = Tree::classic();
    tree.edit(CLASSIC, "LONG lScore, lGameGold;", "LONGLONG lMoney, lGold;");
    tree.edit(CLASSIC, "LONG score, LONG revenue", "LONGLONG score, LONGLONG revenue");
    tree.edit(CLASSIC, "WORD wChairCount;", "WORD wChairCountMin, wChairCountMax, wLevel;");
    tree.edit(MANAGER, "attrib.wChairCount =", "attrib.wLevel = 4; attrib.wChairCountMax =");
    tree.refuses(
        "",
        &[&tree.place(CLASSIC, "struct tagUserScore"), "--balance, from lMoney, lGold"],
    );
    adds_scores_to(&tree, &["lMoney", "lGold"]);
    tree.refuses("", &[&tree.place(USERS, "lMoney"), "--balance"]);
    tree.refuses("--balance lGem", &["no lGem"]);
    assert_has(&tree.report("--balance lMoney"), &["balance   lMoney"]);

    adds_scores_to(&tree, &["lGold"]);
    assert_has(&tree.report(""), &["64 bits", &format!("lGold ({})", tree.place(USERS, "lGold"))]);
    assert_has(&tree.written("module.cpp"), &["TABLESINK_BALANCE_FIELD lGold"]);
    let printed = tree.run_module(
        r#"manager->GetGameServiceAttrib(attrib);
        printf("%d %d %d", attrib.wChairCountMin, attrib.wChairCountMax, attrib.wLevel);"#,
    );
    assert_eq!(printed, "3 3 4");
}

#[test]
fn revenue_is_as_the_old_module_takes_it() {
    let tree = Tree::classic();
    for (code, per_mille, least) in [
        ("tax = score * option->wRevenue / 1000L;", true, 1),
        ("if (score >= 100) { if (score > 0) tax = score * option->wRevenue / 100; }", false, 100),
        ("if (win <= 199) return 0; return win * option->wRevenue / 100;", false, 200),
        ("if (score > 0) tax = LONG(score * (option->wRevenue / 100.0));", false, 1),
        (
            "if (score > 49 && is_gold) { log(); tax += score * (0.01 * option->wRevenue); }",
            false,
            50,
        ),
        (
            "WORD rate = (WORD)option->wRevenue; float part = float(rate / 1000.); tax = score * part;",
            true,
            1,
        ),
        ("if (score < 100) continue; tax = score * option->wRevenue / 100;", false, 100),
        (
            "if (score >= 500) { cheer(); } if (score >= 9) cheer(); tax = score * option->wRevenue / 100;",
            false,
            1,
        ),
        (
            "#if 0\ntax = score * option->wRevenue / 100;\n#endif\ntax = score * option->wRevenue / 1000;",
            true,
            1,
        ),
    ] {
        tree.charges(code).report("");
        let fields =
            [format!("revenue_per_mille = {per_mille};"), format!("revenue_min_win = {least};")];
        assert_has(&tree.written("module.cpp"), &[&fields[0], &fields[1]]);
    }
}

#[test]
fn unclear_revenue_is_asked_for() {
    let tree = Tree::classic();
    for (code, line, option) in [
        (
            "tax = score * option->wRevenue / 100;\nfee = score * option->wRevenue / 1000;",
            "fee",
            "--revenue percent",
        ),
        ("tax = score * option->wRevenue / divisor;", "tax", "--revenue percent"),
        ("if (100 <= score) tax = score * option->wRevenue / 100;", "tax", "--revenue-min-win"),
        ("if (n >= 100) tax = n * option->wRevenue / 100;", "tax", "--revenue-min-win"),
        ("tax = score >= 100 ? score * option->wRevenue / 100 : 0;", "tax", "--revenue-min-win"),
        ("tax = score * option->wRevenue / 100 / 2;", "tax", "--revenue percent"),
        ("if (score >= least) tax = score * option->wRevenue / 100;", "tax", "--revenue-min-win"),
    ] {
        tree.charges(code).refuses("", &[&tree.place(SINK, line), option]);
        assert_has(
            &tree.report("--revenue per-mille --revenue-min-win 7"),
            &["per mille", "wins of 7 or"],
        );
    }
    tree.charges("").refuses("", &[&tree.place(CLASSIC, "wRevenue"), "--revenue percent"]);
    tree.append(TABLE, "LONG CTableFrame::Tax(LONG win) { return win * option->wRevenue / 1000; }");
    assert_has(&tree.report(""), &[&format!("per mille ({})", tree.place(TABLE, "Tax"))]);
    Tree::modern().refuses("--revenue percent", &["for a classic frame"]);
}

#[test]
fn a_new_game_takes_revenue_as_all_the_others_do() {
    let (tree, new_game) = (Tree::classic(), "--game taizhou --kind 9 --database NewDB");
    assert_has(&tree.report(new_game), &["percent", "wins of 100 or more"]);
    tree.put("游戏组件/牛牛/服务器/Manager.cpp", tree.text(MANAGER));
    tree.put("游戏组件/牛牛/服务器/Sink.cpp", tree.text(SINK).replace("/ 100L", "/ 1000L"));
    tree.refuses(new_game, &["游戏组件/牛牛/服务器/Sink.cpp:3", "--revenue percent"]);
}

#[test]
fn a_score_type_that_would_lose_points_is_refused() {
    for kind in ["float", "DWORD", "short"] {
        let tree = Tree::modern();
        tree.edit(MODERN, "SCORE LONGLONG", &format!("SCORE {kind}"));
        tree.refuses("--wire native", &[&tree.place(MODERN, "SCORE lScore"), "No option settles"]);
    }
}
