//! Methods that a fork has added.

use super::*;

const PRIVATE_ROOMS: &str = "服务器组件/私人场服务/Service.cpp";

#[test]
fn unknown_pure_methods_are_overridden_and_listed() {
    let tree = Tree::modern();
    let added = "virtual bool HasBet(WORD chair, IServerUserItem *user) = 0;
        virtual bool MaySit(unsigned short, const BYTE rule[], bool asks = true) const = 0;
        virtual void Fill(Pair<int, long> &) = 0; virtual WORD Streak(void) = 0;
        // virtual void InAComment() = 0;
        #if defined(NEVER) || GAME_STATUS_PLAY < 100
        virtual void NotBuilt() = 0;
        #endif
        virtual bool HasOwnBody() { return true; }";
    tree.edit(MODERN, "// sink", added).edit(MODERN, "// robot", "virtual void *Bank() = 0;");
    tree.edit(MODERN, "// manager", "virtual void Reload(LPCTSTR path) = 0;");
    tree.append(PLATFORM, "template <class One, class Other> struct Pair;");
    tree.append(TABLE, "bool CTableFrame::StandUp() { return sink->HasBet(chair, user); }");
    // A constant answer of the old module's is what the frame expects of this game.
    tree.put(
        SINK,
        "bool Sink::MaySit() const { return true; }\nbool Sink::HasBet() { return bets > 0; }",
    );
    let report = tree.report("");
    let call = format!("called at {}", tree.place(TABLE, "HasBet"));
    assert_has(
        &report,
        &[
            "HasBet returns false",
            &call,
            "MaySit returns true",
            "Fill does nothing",
            "Streak returns 0",
        ],
    );
    assert_has(
        &report,
        &[
            "IAndroidUserItemSink::Bank returns 0",
            "IGameServiceManager::Reload",
            "HasOwnBody is not pure",
        ],
    );
    assert!(!report.contains("InAComment") && !report.contains("NotBuilt"), "{report}");
    let printed = tree.run_module(
        r#"manager->GetServiceAttrib(attrib);
        printf("%d %d %d %d", sink->HasBet(0, 0), sink->MaySit(0, 0), sink->Streak(), sink->HasOwnBody());"#,
    );
    assert_eq!(printed, "0 1 0 1");

    assert_has(&tree.report("--returns HasBet=true"), &["HasBet returns true"]);
    tree.refuses("--returns Reload=1", &["--returns: Reload"]);
}

#[test]
fn a_drop_that_comes_through_an_unknown_method_reaches_the_table() {
    let tree = Tree::modern();
    tree.edit(
        MODERN,
        "// action",
        "virtual bool OnLinkLost(WORD, IServerUserItem *) { return true; }",
    );
    tree.append(
        TABLE,
        "bool CTableFrame::OnEventUserOffLine() { return action->OnLinkLost(chair, user); }",
    );
    assert_has(&tree.report(""), &["OnLinkLost is taken as a drop"]);
    let body =
        "{ OnActionUserOffLine(chair, user); return ITableUserAction::OnLinkLost(chair, user); }";
    assert_has(&tree.written("module.cpp"), &[body]);
    assert_eq!(tree.compile_errors(), "");

    tree.edit(MODERN, "IServerUserItem *) { return true; }", "IServerUserItem *) = 0;");
    tree.refuses("", &[&tree.place(MODERN, "OnLinkLost"), "--returns OnLinkLost="]);
}

#[test]
fn a_frame_that_reports_no_drop_is_pointed_out() {
    let tree = Tree::modern();
    assert!(!tree.report("").contains("no drop"));
    tree.edit(MODERN, "virtual bool OnActionUserOffLine", "// ");
    assert_has(&tree.report(""), &["no drop"]);
}

#[test]
fn a_kind_of_room_that_unknown_methods_serve_is_not_declared() {
    let tree = Tree::modern();
    tree.edit(MODERN, "// sink", "virtual SCORE Total(int chair) = 0;");
    tree.append(TABLE, "SCORE CTableFrame::Total(int chair) { return sink->Total(chair); }");
    tree.put(PRIVATE_ROOMS, "void Service::Close() { table->Total(0); }");
    tree.refuses("", &[&tree.place(MODERN, "Total"), "--withhold"]);
    assert_has(&tree.report("--withhold 2"), &["room types 0x2"]);

    // The practice room's bit has become the private room's.
    let loads = "bool Units::Start() { if (type & GAME_GENRE_EDUCATE) { private_service.CreateInstance(); } }";
    assert_has(
        &tree.append(TABLE, loads).report(""),
        &["Total returns 0; it serves private rooms"],
    );
    assert_eq!(
        tree.run_module(r#"manager->GetServiceAttrib(attrib); printf("%d", attrib.wSupporType);"#),
        "7"
    );

    tree.append(PLATFORM, "#define GAME_GENRE_PRIVATE 0x10");
    assert_has(&tree.report(""), &["room types 0x10"]);
    tree.edit(MODERN, "// action", "virtual void OnMatchRound() = 0;");
    assert_has(&tree.report(""), &["room types 0x14"]);
}

#[test]
fn private_rooms_are_declared_where_the_frame_has_their_calls_however_it_announces_them() {
    let tree = Tree::modern();
    let declared = || {
        tree.run_module(r#"manager->GetServiceAttrib(attrib); printf("%d", attrib.wSupporType);"#)
    };
    tree.append(PLATFORM, "#define GAME_GENRE_PERSONAL 0x10");
    let calls = "virtual DWORD GetTableOwner() = 0; virtual bool IsPersonalRoomDisumme() = 0;
        virtual void SetTableChairCount(WORD) = 0; virtual BYTE *GetGameRule() = 0; // mode
        virtual bool ConcludeGame(BYTE status, int closes_room = 0) = 0;";
    tree.edit(MODERN, "virtual bool ConcludeGame(BYTE status) = 0;", calls);
    let write = "virtual bool WriteUserScore(SCORE, SCORE, SCORE, SCORE, BYTE, DWORD, DWORD) = 0;";
    tree.edit(MODERN, "virtual bool IsMobileUser() = 0;", write);
    tree.edit(MODERN, "BYTE cbCustomRule", "TCHAR szDataBaseName[32]; BYTE cbCustomRule");
    assert_has(&tree.report(""), &["not declared: ITableFrame lacks the usual GetDataBaseMode"]);
    assert_eq!(declared(), "15");

    tree.edit(MODERN, "// mode", "virtual BYTE GetDataBaseMode() = 0;");
    let announcements =
        "virtual bool SetGameRule(BYTE *, int) = 0; virtual void SetPersonalGameRule() = 0;";
    tree.edit(MODERN, "// sink", announcements);
    tree.put(PRIVATE_ROOMS, "void Service::Create() { sink->SetGameRule(rule, 100); }");
    assert_has(&tree.report(""), &["rooms of type 0x10 are played"]);
    assert_eq!(declared(), "31");
}

#[test]
fn nothing_is_made_up_for_money_or_a_reference() {
    for method in
        ["SCORE Stake()", "int TableFee()", "SCORE PrivateTotal()", "tagScoreInfo &Last()"]
    {
        let tree = Tree::modern();
        let name = method.trim_end_matches("()").rsplit([' ', '&']).next().unwrap();
        tree.edit(MODERN, "// sink", &format!("virtual {method} = 0;"));
        // One caller in an ordinary room is enough.
        tree.put(PRIVATE_ROOMS, format!("void Service::Close() {{ table->{name}(); }}"));
        tree.append(PLATFORM, "#define GAME_GENRE_PRIVATE 0x10");
        tree.append(TABLE, &format!("void CTableFrame::SitDown() {{ sink->{name}(); }}"));
        tree.refuses("", &[&tree.place(MODERN, method), &format!("--returns {name}=")]);
        assert_has(&tree.report(&format!("--returns {name}=5")), &[&format!("{name} returns 5")]);
    }
}

#[test]
fn the_shapes_that_the_adapter_deduces_need_no_override() {
    let tree = Tree::modern();
    let added = "virtual void SetGameBaseScore(SCORE) = 0; virtual void SetPrivateInfo(BYTE, DWORD) = 0;
        virtual SCORE QueryConsumeQuota(IServerUserItem *) = 0; virtual bool QueryBuckleServiceCharge(WORD) = 0;
        virtual SCORE QueryLessEnterScore(WORD, IServerUserItem *) = 0;
        virtual bool OnDataBaseMessage(WORD, void *, WORD) = 0;
        virtual bool OnUserScroeNotify(WORD, IServerUserItem *, BYTE) = 0;";
    tree.edit(MODERN, "// sink", added).edit(MODERN, "SCORE LONGLONG", "SCORE double");
    tree.edit(
        MODERN,
        "// action",
        "virtual bool OnActionUserPour(WORD, IServerUserItem *) { return true; }",
    );
    tree.edit(MODERN, "void RepositionSink()", "void RepositionSink(bool all = false)");
    tree.edit(MODERN, "tagScoreInfo &info)", "SCORE score, BYTE kind)");
    let report = tree.report("--wire native");
    assert!(report.contains("doubles") && !report.contains("Methods"), "{report}");
    assert_eq!(tree.compile_errors(), "");
}
