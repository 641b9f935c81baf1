//! Trees as they really are: GBK, stale copies, several frames, broken paths.

use super::*;

const SDK_COPY: &str = "开发库/Include/GameServiceHead.h";

#[test]
fn the_module_has_the_old_ones_identity() {
    let tree = Tree::modern();
    tree.report("");
    let printed = tree.run_module(
        r#"manager->GetServiceAttrib(attrib);
        printf("%d %d %s %s %s %s %x %x %d", attrib.wKindID, attrib.wChairCount, attrib.szGameName,
            attrib.szDataBaseName, attrib.szServerDLLName, attrib.szClientEXEName,
            attrib.dwServerVersion, attrib.dwClientVersion, attrib.wSupporType);"#,
    );
    assert_eq!(printed, "207 3 斗地主 ShopTreasureDB LandServer.DLL Land.EXE 6070001 6070003 15");
}

#[test]
fn windows_text_gives_the_clean_trees_module() {
    let clean = Tree::modern();
    clean.report("--system windows");
    let gbk = |text: &str| encoding_rs::GBK.encode(text).0.into_owned();
    let utf16 =
        |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let damaged = |text: &str| [gbk(text), b"// \xb6\r\n".into()].concat();
    let marked = |text: &str| format!("\u{feff}{text}").into_bytes();
    let bare_returns = |text: &str| text.replace('\n', "").into_bytes();
    for encode in [&gbk as &dyn Fn(&str) -> Vec<u8>, &utf16, &damaged, &marked, &bare_returns] {
        let tree = Tree::modern();
        for path in [PLATFORM, MODERN, TABLE, MANAGER, MESSAGES] {
            let windows_line = |line: &str| match line.strip_prefix("#include") {
                Some(path) => format!("#include{}\r\n", path.replace('/', "\\").to_uppercase()),
                None => format!("{}\r\n", line.replace(") = 0;", ")=NULL;")),
            };
            // In GBK the last letter's second byte is a backslash.
            let text = "// 昞\r\n".to_owned()
                + &tree.text(path).lines().map(windows_line).collect::<String>();
            tree.put(path, encode(&text));
        }
        tree.report("--system windows");
        assert_eq!(tree.written("module.cpp"), clean.written("module.cpp"));
    }
}

#[test]
fn a_stale_copy_of_the_header_is_passed_over() {
    let tree = Tree::modern();
    let stale = tree.text(MODERN).replace("// sink", "virtual void Forgotten() = 0;");
    tree.put("Common/Old/GameServiceHead.h", &stale).put(SDK_COPY, &stale);
    let report = tree.report("");
    assert!(report.contains(MODERN) && !report.contains("Forgotten"), "{report}");

    // The frame's own header counts, even against the one that the old module includes.
    tree.edit(MANAGER, MODERN, SDK_COPY);
    let report = tree.report("");
    assert_has(&report, &[MODERN, "differ from the frame's", &tree.place(SDK_COPY, "Forgotten")]);
    assert!(!tree.written("module.cpp").contains("Forgotten"));
}

#[test]
fn of_two_frames_the_old_modules_is_taken_or_the_operator_is_asked() {
    let tree = Tree::modern();
    let other = "俱乐部/游戏服务/GameServiceHead.h";
    tree.put(other, tree.text(MODERN).replace("// sink", "virtual void JoinClub() = 0;"));
    tree.put("俱乐部/服务器/TableFrame.cpp", tree.text(TABLE).replace(MODERN, other));
    assert_has(&tree.report(""), &[MODERN]);

    let new_game = "--game taizhou --kind 9 --database NewDB";
    tree.refuses(
        new_game,
        &[
            &tree.place(other, "JoinClub"),
            "--frame \"俱乐部/服务器\"",
            "--frame \"服务器组件/游戏服务器\"",
        ],
    );
    assert_has(&tree.report(&format!("{new_game} --frame 俱乐部\\服务器")), &[other, "JoinClub"]);
}

#[test]
fn an_sdk_without_the_frames_source_is_enough() {
    let tree = Tree::modern();
    fs::remove_file(tree.path(TABLE)).unwrap();
    assert_has(&tree.report(""), &["kind 207", "source is not here"]);
}

#[test]
fn a_variant_of_the_game_is_replaced_only_by_name() {
    let tree = Tree::modern();
    tree.put("游戏组件/疯狂/服务器/Manager.cpp", tree.text(MANAGER));
    tree.put("游戏组件/疯狂/消息定义/CMD_Game.h", tree.text(MESSAGES).replace("207", "208"));
    tree.refuses("", &["several modules", "--replace \"游戏组件/疯狂/服务器\""]);
    assert_has(&tree.report("--replace 游戏组件/疯狂"), &["kind 208"]);

    tree.edit("游戏组件/疯狂/消息定义/CMD_Game.h", "斗地主", "疯狂斗地主");
    assert_has(&tree.report(""), &["kind 207"]);
    fs::remove_file(tree.path(MANAGER)).unwrap();
    tree.refuses("", &["no module", "疯狂斗地主", "--kind and --database"]);
}

#[test]
fn a_new_game_takes_the_frames_version_and_its_own_chairs() {
    let tree = Tree::modern();
    let options = "--game blackjack --kind 21 --database NewDB";
    assert_has(
        &tree.report(&format!("{options} --chairs 1")),
        &["kind 21, 1 chairs", "server 6.9.0.2", "native"],
    );
    assert_has(&tree.written("module.cpp"), &[r#"\"chairs\":1"#]);
    tree.refuses("--chairs 4", &["4 chairs", "--chairs 3"]);
}

#[test]
fn a_value_that_is_not_one_constant_is_asked_for() {
    let tree = Tree::modern();
    tree.edit(MANAGER, "szTreasureDB", "ReadIni()");
    tree.refuses("", &[&tree.place(MANAGER, "ReadIni"), "--database"]);
    tree.edit(MANAGER, "// attrib.wKindID", "if (is_video) attrib.wKindID");
    tree.refuses("--database OwnDB", &[&tree.place(MANAGER, "is_video"), "--kind"]);
    assert_has(&tree.report("--database OwnDB --kind 7"), &["OwnDB", "kind 7,"]);
}

#[test]
fn a_define_chooses_the_branch_that_is_read_and_built() {
    let tree = Tree::classic();
    assert_has(&tree.report(""), &["kind 100"]);
    assert_has(&tree.report("--define VIDEO_GAME"), &["kind 502"]);
    assert_has(&tree.written("CMakeLists.txt"), &[" VIDEO_GAME"]);
}

#[test]
fn includes_of_renamed_folders_and_miscased_files_compile_unedited() {
    let tree = Tree::modern();
    fs::rename(tree.path("全局定义"), tree.path("GlobalDefine")).unwrap();
    tree.put("服务器组件/游戏服务/useritem.h", "").edit(
        MODERN,
        "#define SCORE ",
        "#include \"UserItem.h\"\n#define SCORE ",
    );
    assert_has(&tree.report("--system linux"), &["so GlobalDefine/Platform.h is used"]);
    assert_eq!(tree.compile_errors(), "");
}

#[test]
fn a_missing_header_is_not_borrowed_from_another_sdk() {
    let tree = Tree::modern();
    tree.put(SDK_COPY, tree.text(MODERN));
    fs::rename(tree.path(PLATFORM), tree.path("开发库/Include/Platform.h")).unwrap();
    tree.refuses("", &[&tree.place(MODERN, "Platform.h"), "--frame \"开发库/Include\""]);
}

#[test]
fn a_frame_that_no_adapter_fits_is_refused_at_its_line() {
    for (path, old, new, cause) in [
        (
            PLATFORM,
            "virtual void Release",
            "virtual bool IsValid() = 0; virtual bool Release",
            "before 6.6",
        ),
        (MODERN, "OnActionUserSitDown(WORD chair, ", "OnActionUserSitDown(", "another signature"),
        (
            MODERN,
            "RepositionSink() = 0;\n    virtual bool Initialization(IUnknownEx *frame",
            "RepositionSink(int, int) = 0; virtual bool Initialization(IUnknownEx *frame",
            "another signature",
        ),
        (MODERN, "tagScoreInfo &info)", "tagScoreInfo &info, SCORE fee)", "unknown arguments"),
    ] {
        let tree = Tree::modern();
        tree.edit(path, old, new)
            .refuses("", &[&tree.place(path, new), cause, "no option settles"]);
    }
}

#[test]
fn a_frame_without_a_call_that_the_adapter_needs_is_refused() {
    let tree = Tree::modern();
    tree.edit(MODERN, "CalculateRevenue", "ReckonTax");
    tree.refuses("", &[MODERN, "ITableFrame has no CalculateRevenue"]);
}

#[test]
fn endless_or_absent_source_gets_a_cause() {
    let tree = Tree::modern();
    tree.append(TABLE, "#include \"TableFrame.cpp\"").refuses("", &["included without end"]);

    let tree = Tree::modern();
    let nested = format!("#define SAME(x) x\n{}1{}", "SAME(".repeat(100), ")".repeat(100));
    tree.append(TABLE, &nested).refuses("", &[&tree.place(TABLE, "SAME(SAME"), "without end"]);

    let tree = Tree::modern();
    fs::remove_file(tree.path(MODERN)).unwrap();
    tree.refuses("", &["defines ITableFrameSink"]);
    Tree::modern().refuses("--replace 别处", &["别处 is not in the source folder"]);
}

#[test]
fn a_file_cut_anywhere_never_panics() {
    for (make, path) in [
        (Tree::modern as fn() -> Tree, MODERN),
        (Tree::modern, MESSAGES),
        (Tree::classic, MANAGER),
        (Tree::classic, SINK),
    ] {
        let tree = make();
        let text = tree.text(path);
        for part in 1..12 {
            let ran =
                tree.put(path, &text.as_bytes()[..text.len() * part / 12]).fork("--overwrite");
            assert!(ran.status <= 1, "{path} cut at {part}/12: {ran:?}");
        }
    }
}
