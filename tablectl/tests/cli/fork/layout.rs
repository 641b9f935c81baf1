//! The layout file that is drafted for a forked client.

use super::*;
use serde_json::Value;

const LAYOUT: &str = "LandServer.layout.json";
const LAND: &str = "游戏组件/斗地主/消息定义/CMD_Land.h";

impl Tree {
    /// Why a run into an empty folder leaves only a draft.
    fn drafts(&self, options: &str) -> String {
        _ = fs::remove_dir_all(self.out());
        let ran = self.fork(options);
        assert_eq!((ran.status, fs::read_dir(self.out()).unwrap().count()), (1, 1), "{ran:?}");
        ran.err
    }

    fn amend(&self, old: &str, new: &str) -> &Self {
        assert_has(&self.written(LAYOUT), &[old]);
        fs::write(self.out().join(LAYOUT), self.written(LAYOUT).replace(old, new)).unwrap();
        self
    }

    fn on_layout(&self, command: &str) -> Ran {
        feed(tablectl(command).arg("--layout").arg(self.out().join(LAYOUT)), "")
    }

    fn packet(&self, which: &str) -> Value {
        self.on_layout(&format!("wire --json {which}")).json()
    }
}

#[test]
fn known_fields_in_new_places_give_a_module_at_once() {
    let tree = Tree::modern();
    tree.edit(MESSAGES, "SCORE lGameScore", "double lGameScore")
        .edit(MESSAGES, "cbHandCardData[54]", "cbHandCardData[3][20]")
        .edit(MESSAGES, "wCurrentUser, wPassCardUser", "wPassCardUser, wBankerUser, wCurrentUser")
        .edit(MESSAGES, "cbBankerCard[3]; }", "bBackCardData[3]; int nCellScore; }")
        .edit(MESSAGES, "SUB_C_OUT_CARD 2", "SUB_C_OUT_CARD 5")
        .edit(MESSAGES, "CMD_C_TRUSTEE", "CMD_C_Trustee")
        .edit(MESSAGES, "pack(1)", "pack(2)");
    assert_has(&tree.report(""), &["rongyao with LandServer.layout.json, checked"]);
    assert_has(
        &tree.written(LAYOUT),
        &[
            "double lGameScore[3] = scores",
            "BYTE cbHandCardData[3][20] = view.leftovers",
            "WORD wBankerUser = view.landlord",
            "BYTE bBackCardData[3] = bottom",
            "BYTE cbCardData[..20] = cards",
            r#""play": { "sub": 5 }"#,
            r#""struct": "CMD_C_Trustee""#,
        ],
    );
    assert_eq!(tree.packet("--message play")["fields"][1]["offset"], 2);
    assert_eq!(tree.compile_errors(), "");
    assert_has(&tree.on_layout("check --only robots").ok(), &["passed   robots"]);
}

#[test]
fn the_operator_finishes_a_draft_and_the_compiler_holds_them_to_it() {
    let tree = Tree::modern();
    tree.edit(
        MESSAGES,
        "struct CMD_S_StatusFree {",
        "struct tagPast { int nLast; WORD wWins; };\nstruct CMD_S_StatusFree { tagPast Past[3];",
    )
    .edit(MESSAGES, "cbBankerCard[3]; }", "cbBankerCard[3], cbLeft; }")
    .append(MESSAGES, "#define SUB_C_ADD_DOUBLE 9\n#define SUB_S_LEAD 120");
    let why = tree.drafts("");
    assert_has(
        &why,
        &[
            "CMD_S_BankerInfo: cbLeft",
            "tagPast: nLast, wWins",
            "doubling (加倍), which no layout can add: SUB_C_ADD_DOUBLE",
        ],
    );
    tree.amend("cbLeft = ?", "cbLeft = view.counts[chair]")
        .amend("nLast = ?", "nLast = last_score")
        .amend("wWins = ?", "wWins = 0")
        .amend("Past[3] = ?", "Past[3] = table.tallies");
    let line = tree.written(LAYOUT).lines().position(|it| it.contains(r#"DOUBLE": "?""#)).unwrap();
    tree.fork("").fails(1, &format!("line {}", line + 1));
    tree.amend(r#"DOUBLE": "?""#, r#"DOUBLE": 90"#).amend(
        r#""messages": {"#,
        r#""messages": { "lead": { "after": "landlord", "sub": 121, "macro": "SUB_S_LEAD" },
            "news": { "after": "deal", "sub": 130 },"#,
    );
    tree.amend("BYTE cbBankerScore = bid\"", "WORD cbBankerScore = bid\"");
    tree.amend(r#""size": 9,"#, "")
        .amend("WORD wWins", "short wWins")
        .amend("int nLast", "float nLast");
    tree.fork("")
        .fails(1, "CMD_S_BankerInfo::cbBankerScore is 1 x u8 at byte 4, and the wire has 1 x u16");
    assert_has(&tree.fork("--wire rongyao").ok(), &["The build will stop"]);
    assert_eq!(
        tree.complaints("layout_file"),
        ["CMD_S_BankerInfo", "CMD_S_StatusFree", "SUB_C_ADD_DOUBLE", "SUB_S_LEAD"]
    );

    tree.amend("WORD cbBankerScore", "BYTE cbBankerScore")
        .amend("float", "int")
        .amend("121", "120");
    tree.amend(": 90", ": 9");
    let finished = tree.written(LAYOUT);
    assert_has(
        &tree.fork("--overwrite").ok(),
        &["doubling", "ignores SUB_C_ADD_DOUBLE", "To have the message news checked"],
    );
    assert_eq!((tree.written(LAYOUT), tree.compile_errors()), (finished, "".into()));
}

#[test]
fn a_module_opens_its_room_only_under_the_structs_that_were_compiled() {
    let tree = Tree::modern();
    tree.edit(MESSAGES, "SCORE lGameScore", "LONG lGameScore").report("");
    let module = tree.written("module.cpp");
    let rules = module.lines().find_map(|it| it.trim().strip_prefix("module.rules = ")).unwrap();
    let rules: String = serde_json::from_str(rules.trim_end_matches(';')).unwrap();
    let open = |layout: Option<&str>| crate::wire::open(&rules, layout, &[]).map(drop);
    let layout = tree.written(LAYOUT);
    assert_eq!(open(Some(&layout)), Ok(()));
    assert_eq!(open(Some(&layout.replace("cbBombCount = bombs", "cbBombCount = 0"))), Ok(()));
    let moved = layout.replace(r#""end": {"#, r#""end": { "sub": 106,"#);
    assert_has(&open(Some(&moved)).unwrap_err(), &["run `tablectl fork` on it again"]);
    assert_has(&open(None).unwrap_err(), &["there is none beside it"]);
}

#[test]
fn the_old_module_shows_what_no_header_does() {
    let tree = Tree::classic();
    tree.append(
        LAND,
        "struct CMD_S_Deal { WORD wCurrentUser; BYTE bCardData[17]; };\n#define SUB_C_UNUSED 9",
    );
    tree.append(
        SINK,
        "void Sink::Deal() { CMD_S_Deal deal; frame->SendTableData(0, SUB_S_SEND_CARD, &deal, sizeof(deal)); }
        void Sink::Play() { CMD_S_OutCard play; WORD size = sizeof(play) - sizeof(play.bCardData); }
        bool Sink::OnGameMessage() { switch (sub) {
            case SUB_C_OUT_CART: { CMD_C_OutCard *play = data; return size == sizeof(*play); }
        } }",
    );
    tree.report("");
    assert_eq!(tree.packet("--message deal")["struct"], "CMD_S_Deal");
    assert_eq!(tree.packet("--message play")["least_size"], 6);
    assert_eq!(tree.packet("--request play")["least_size"], 21);
    assert!(!tree.written(LAYOUT).contains("UNUSED"));
    assert_eq!(tree.compile_errors(), "");
}

#[test]
fn what_may_mean_other_rules_is_left_to_the_operator() {
    let tree = Tree::classic();
    // The first lies where the compiler padded, so that no size or offset changes.
    tree.edit(LAND, "BYTE bNewTurn;", "BYTE bNewTurn, bWild;").edit(
        LAND,
        "bBackCard[3]; }",
        "bBackCard[4]; }",
    );
    assert_has(&tree.drafts(""), &["CMD_S_PassCard: bWild", "CMD_S_GameStart: bBackCard"]);
    assert_has(&tree.written(LAYOUT), &["//   BYTE bBackCard[3] = bottom"]);

    let tree = Tree::classic();
    tree.edit(LAND, "CMD_C_LandScore", "CMD_C_Call").edit(
        LAND,
        "SUB_C_LAND_SCORE",
        "SUB_C_CALL_BANKER",
    );
    assert_has(&tree.drafts(""), &["grabbing the bank", "The client lacks the request bid."]);
}

#[test]
fn a_custom_rule_that_the_wire_would_misread_is_left_unread() {
    let tree = Tree::modern();
    let rule = "struct tagCustomRule { WORD wMaxScoreTimes, wFleeScoreTimes;
        BYTE cbFleeScorePatch, cbTimeOutCard, cbTimeCallScore, cbTimeStartGame, cbTimeHeadOutCard; LONG lMore; };";
    tree.append(MANAGER, rule).report("");
    tree.edit(MANAGER, "{ WORD wMax", "{ LONG lStock; WORD wMax");
    assert_has(&tree.drafts(""), &[&tree.place(MANAGER, "tagCustomRule"), "misread"]);
    tree.amend(r#""?""#, "true").fork("").fails(1, r#""custom_rule": false"#);
    let open = || {
        crate::wire::open(r#"{"game":"doudizhu"}"#, Some(&tree.written(LAYOUT)), &[255; 9])
            .map(drop)
    };
    assert_has(&open().unwrap_err(), &["in the frame's custom rule"]);
    tree.amend("true", "false").fork("").ok();
    assert_eq!(open(), Ok(()));
}
