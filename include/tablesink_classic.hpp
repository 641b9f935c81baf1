// The adapter for the classic 6.6 frame: header-only C++98. Include it in one source file, after
// your SDK's GameServiceExport.h:
//
//     #include "tablesink_classic.hpp"
//
//     TABLESINK_MODULE(module) {
//         module.kind_id = 100;
//         module.chairs = 3;
//         module.name = "Doudizhu";
//         module.rules = "{\"game\": \"doudizhu\", \"wire\": \"classic\"}";
//         module.database = "QPLandDB";
//         module.client_program = "Land.EXE";
//     }
//
// tablesink_adapter/identity.hpp has every field. The adapter only translates; the library decides.
#ifndef TABLESINK_CLASSIC_HPP
#define TABLESINK_CLASSIC_HPP

#include "tablesink_adapter/objects.hpp"
#include "tablesink_adapter/robot.hpp"
#include "tablesink_adapter/table.hpp"

namespace tablesink {
namespace {

struct ClassicFork {
    static uint32_t timer_step_ms() { return 200; }
    static uint32_t timer_lead_ms() { return 0; }
    static bool reaches_all_spectators() { return true; }
    // This frame leaves revenue to the game, and has one cell score for the room.
    static bool reckons_revenue() { return false; }
    static int64_t revenue(ITableFrame *, WORD, int64_t, int) { return 0; }
    static int64_t cell_score(ITableFrame *, int) { return 0; }

    static bool open_room(Service &service, const tagGameServiceOption &option) {
        // The frame moves no gold in a room whose type has a second bit.
        const bool is_gold = option.wServerType == GAME_GENRE_GOLD;
        TsRoomOptions options;
        prepare(options);
        options.kind = is_gold ? TS_ROOM_GOLD : TS_ROOM_SCORE;
        options.cell_score = option.lCellScore > 1 ? option.lCellScore : 1;
        options.score_limit = 0x7FFFFFFF;
        options.revenue_min_win = service.identity.revenue_min_win;
        const uint32_t unit = service.identity.revenue_per_mille ? 1 : 10;
        options.revenue_per_mille = is_gold ? option.wRevenue * unit : 0;
        return service.open_room(option.wServerID, options);
    }

    static IServerUserItem *sitter(ITableFrame *frame, WORD chair) { return frame->GetServerUserItem(chair); }
    static int64_t balance(IServerUserItem *item, int) { return item->GetUserScore()->lScore; }
    static void conclude(ITableFrame *frame) { frame->ConcludeGame(); }

    static void send_to_user(ITableFrame *frame, IServerUserItem *item, WORD sub, void *data, WORD length) {
        frame->SendUserData(item, sub, data, length);
    }

    static void tell_user(ITableFrame *frame, IServerUserItem *item, const TCHAR *text) {
        frame->SendGameMessage(item, text, SMT_INFO);
    }

    static void tell_table(ITableFrame *frame, const TCHAR *text) {
        for (WORD chair = 0; chair < frame->GetChairCount(); chair++) {
            if (IServerUserItem *item = sitter(frame, chair)) tell_user(frame, item, text);
        }
        for (WORD index = 0; IServerUserItem *item = frame->EnumLookonUserItem(index); index++) {
            tell_user(frame, item, text);
        }
    }

    // The room's score_limit has made both figures fit.
    static bool write_score(ITableFrame *frame, const TsScore &score, int) {
        const enScoreKind kind = score.kind == TS_SCORE_WIN    ? enScoreKind_Win
                                 : score.kind == TS_SCORE_LOSE ? enScoreKind_Lost
                                 : score.kind == TS_SCORE_FLEE ? enScoreKind_Flee
                                                               : enScoreKind_Draw;
        return frame->WriteUserScore(static_cast<WORD>(score.chair), static_cast<LONG>(score.score),
                                     static_cast<LONG>(score.revenue), kind);
    }
};

class ClassicTableSink : public ITableFrameSink, public ITableUserAction, public OwnHeap {
public:
    explicit ClassicTableSink(Service &service) : table_(service) {}
    virtual ~ClassicTableSink() {}

    void TS_CALL Release() { delete this; }

    void *TS_CALL QueryInterface(REFGUID id, DWORD version) {
        QUERYINTERFACE(ITableFrameSink, id, version);
        QUERYINTERFACE(ITableUserAction, id, version);
        QUERYINTERFACE_IUNKNOWNEX(ITableFrameSink, id, version);
        return 0;
    }

    bool TS_CALL InitTableFrameSink(IUnknownEx *frame) {
        return table_.attach(QUERY_OBJECT_PTR_INTERFACE(frame, ITableFrame));
    }

    enStartMode TS_CALL GetGameStartMode() {
        const bool needs_all = table_.service().info.start_mode == TS_START_FULL_READY;
        return needs_all ? enStartMode_FullReady : enStartMode_AllReady;
    }

    void TS_CALL RepositTableFrameSink() { table_.reset(); }
    bool TS_CALL IsUserPlaying(WORD chair) { return table_.is_playing(chair); }
    bool TS_CALL OnEventGameStart() { return table_.start(); }
    bool TS_CALL OnTimerMessage(WORD timer_id, WPARAM param) { return table_.on_timer(timer_id, param); }

    bool TS_CALL OnEventGameEnd(WORD chair, IServerUserItem *item, BYTE reason) {
        return table_.end(chair, item, reason);
    }

    bool TS_CALL SendGameScene(WORD chair, IServerUserItem *item, BYTE, bool secret) {
        return table_.send_scene(chair, item, secret);
    }

    bool TS_CALL OnGameMessage(WORD sub, const void *data, WORD length, IServerUserItem *item) {
        return table_.on_game_message(sub, data, length, item);
    }

    bool TS_CALL OnFrameMessage(WORD sub, const void *data, WORD length, IServerUserItem *item) {
        return table_.on_frame_message(sub, data, length, item);
    }

    bool TS_CALL OnActionUserOffLine(WORD chair, IServerUserItem *item) {
        return table_.on_user(&TsApi::OnActionUserOffLine, chair, item, table_.is_lookon(item));
    }

    // It comes before the client can take messages. Its request for the scene follows.
    bool TS_CALL OnActionUserReConnect(WORD, IServerUserItem *) { return true; }

    bool TS_CALL OnActionUserSitDown(WORD chair, IServerUserItem *item, bool lookon) {
        return table_.on_user(&TsApi::OnActionUserSitDown, chair, item, lookon);
    }

    bool TS_CALL OnActionUserStandUp(WORD chair, IServerUserItem *item, bool lookon) {
        return table_.on_user(&TsApi::OnActionUserStandUp, chair, item, lookon);
    }

    bool TS_CALL OnActionUserReady(WORD, IServerUserItem *, void *, WORD) { return true; }

private:
    Table<ClassicFork> table_;
};

class ClassicRobotSink : public IAndroidUserItemSink, public OwnHeap {
public:
    explicit ClassicRobotSink(Service &service) : robot_(service) {}
    virtual ~ClassicRobotSink() {}

    void TS_CALL Release() { delete this; }

    void *TS_CALL QueryInterface(REFGUID id, DWORD version) {
        QUERYINTERFACE(IAndroidUserItemSink, id, version);
        QUERYINTERFACE_IUNKNOWNEX(IAndroidUserItemSink, id, version);
        return 0;
    }

    bool TS_CALL InitUserItemSink(IUnknownEx *item) {
        return robot_.attach(QUERY_OBJECT_PTR_INTERFACE(item, IAndroidUserItem));
    }

    bool TS_CALL RepositUserItemSink() { return robot_.reset(); }
    bool TS_CALL OnEventTimer(UINT timer_id) { return robot_.on_timer(timer_id); }
    bool TS_CALL OnEventFrameMessage(WORD, void *, WORD) { return true; }

    bool TS_CALL OnEventGameMessage(WORD sub, void *data, WORD length) {
        return robot_.on_message(sub, data, length);
    }

    bool TS_CALL OnEventGameScene(BYTE game_status, bool, void *data, WORD length) {
        return robot_.on_scene(game_status, data, length);
    }

    // No frame calls these.
    void TS_CALL OnEventUserEnter(IAndroidUserItem *, bool) {}
    void TS_CALL OnEventUserLeave(IAndroidUserItem *, bool) {}
    void TS_CALL OnEventUserScore(IAndroidUserItem *, bool) {}
    void TS_CALL OnEventUserStatus(IAndroidUserItem *, bool) {}
    void TS_CALL OnEventUserSegment(IAndroidUserItem *, bool) {}

private:
    Robot robot_;
};

class ClassicManager : public IGameServiceManager, public OwnHeap {
public:
    explicit ClassicManager(Service &service) : service_(service.hold()) {}
    virtual ~ClassicManager() { service_->close(); }

    void TS_CALL Release() { delete this; }

    void *TS_CALL QueryInterface(REFGUID id, DWORD version) {
        QUERYINTERFACE(IGameServiceManager, id, version);
        QUERYINTERFACE_IUNKNOWNEX(IGameServiceManager, id, version);
        return 0;
    }

    void TS_CALL GetGameServiceAttrib(tagGameServiceAttrib &attrib) { describe(attrib); }

    bool TS_CALL RectifyServiceOption(tagGameServiceOption *option) {
        tagGameServiceAttrib attrib;
        if (!option || !check_names_fit(*service_, describe(attrib))) return false;
        if (!ClassicFork::open_room(*service_, *option)) return false;
        const LONG least = static_cast<LONG>(service_->info.min_enter_score);
        if (option->lCellScore < 1) option->lCellScore = 1;
        if (least > 0 && option->lLessScore < least) option->lLessScore = least;
        return true;
    }

    void *TS_CALL CreateTableFrameSink(REFGUID id, DWORD version) {
        return create<ClassicTableSink>(*service_, id, version);
    }

    void *TS_CALL CreateAndroidUserItemSink(REFGUID id, DWORD version) {
        return create<ClassicRobotSink>(*service_, id, version);
    }

private:
    Service *service_;

    // False if a name does not fit.
    bool describe(tagGameServiceAttrib &attrib) const {
        const Identity &identity = service_->identity;
        zero(attrib);
        attrib.wKindID = identity.kind_id;
        attrib.wChairCount = identity.chairs;
        attrib.cbJoinInGame = identity.join_in_game;
        return copy_text(attrib.szServerModuleName, service_->module_name())
               && copy_text(attrib.szClientModuleName, identity.client_program)
               && copy_text(attrib.szDataBaseName, identity.database)
               && copy_text(attrib.szKindName, identity.name)
               && copy_text(attrib.szDescription, identity.name);
    }
};

} // namespace
} // namespace tablesink

// Defines the module's entry. The block that follows fills in `identity`.
#define TABLESINK_MODULE(identity)                                                                 \
    static void tablesink_describe(tablesink::Identity &);                                         \
    TABLESINK_EXPORT void *TS_CALL CreateGameServiceManager(REFGUID id, DWORD version) {           \
        return tablesink::create_manager<tablesink::ClassicManager>(tablesink_describe, id, version); \
    }                                                                                              \
    static void tablesink_describe(tablesink::Identity &identity)

#endif
