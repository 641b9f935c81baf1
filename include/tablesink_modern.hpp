// The adapter for the modern family of frames: header-only C++98. Include it in one source file,
// after your SDK's GameServiceHead.h, and name the fork that yours is closest to:
//
//     #define TABLESINK_FORK_MARROW  // or _WH6603, _FISH, _PTHILL
//     #include "tablesink_modern.hpp"
//
//     TABLESINK_MODULE(module) {
//         module.kind_id = 200;
//         module.chairs = 3;
//         module.name = "Doudizhu";
//         module.rules = "{\"game\": \"doudizhu\", \"wire\": \"rongyao\"}";
//         module.database = "WHTreasureDB";
//         module.server_version = module.client_version = 0x06070001;
//     }
//
// tablesink_adapter/identity.hpp has every field. The adapter only translates; the library decides.
#ifndef TABLESINK_MODERN_HPP
#define TABLESINK_MODERN_HPP

#if defined(TABLESINK_FORK_WH6603) + defined(TABLESINK_FORK_FISH) + defined(TABLESINK_FORK_PTHILL) \
        + defined(TABLESINK_FORK_MARROW) != 1
#error "Define one of TABLESINK_FORK_WH6603, TABLESINK_FORK_FISH, TABLESINK_FORK_PTHILL and TABLESINK_FORK_MARROW."
#endif

#include "tablesink_adapter/objects.hpp"
#include "tablesink_adapter/robot.hpp"
#include "tablesink_adapter/table.hpp"

namespace tablesink {
namespace {

// A frame's scores as the library's whole points, and back.
template <class Score> struct Points {
    static int scale(Score, bool) { return 1; }
    static int64_t limit() { return sizeof(Score) < sizeof(int64_t) ? 0x7FFFFFFF : 0; }
    static int64_t from(Score score, int) { return score; }
    static Score to(int64_t points, int) { return static_cast<Score>(points); }
};

// Fractional scores are counted in hundredths, except in a score room that has no fractions.
template <> struct Points<double> {
    static int scale(double cell_score, bool is_gold) { return is_gold || to(from(cell_score, 1), 1) < cell_score ? 100 : 1; }
    // Up to here a double tells hundredths apart, with room to spare.
    static int64_t limit() { return static_cast<int64_t>(1) << 44; }
    static double to(int64_t points, int scale) { return static_cast<double>(points) / scale; }

    // Rounds down, so that nobody seems to have more than they do, but forgives the error of
    // a binary fraction such as 0.29.
    static int64_t from(double score, int scale) {
        const double points = score * scale + 0.01, most = static_cast<double>(limit()) * 2;
        if (!(points > -most && points < most)) return points > 0 ? limit() * 2 : -limit() * 2;
        const int64_t whole = static_cast<int64_t>(points);
        return static_cast<double>(whole) > points ? whole - 1 : whole;
    }
};

struct ModernFork {
    typedef Points<SCORE> Scores;

#if defined(TABLESINK_FORK_FISH) || defined(TABLESINK_FORK_PTHILL)
    // Their timers expire 500 ms early. pthill loses one that is shorter, or off the step.
    static uint32_t timer_step_ms() { return 25; }
    static uint32_t timer_lead_ms() { return 500; }
#elif defined(TABLESINK_FORK_WH6603)
    static uint32_t timer_step_ms() { return 30; }
    static uint32_t timer_lead_ms() { return 0; }
#else
    static uint32_t timer_step_ms() { return 200; }
    static uint32_t timer_lead_ms() { return 0; }
#endif

    // SendLookonData stops at the first spectator who is not ready.
    static bool reaches_all_spectators() { return false; }
    static bool reckons_revenue() { return true; }

    static bool open_room(Service &service, const tagGameServiceOption &option) {
        const bool is_gold = (option.wServerType & GAME_GENRE_GOLD) != 0;
        service.scale = Scores::scale(option.lCellScore, is_gold);
        TsRoomOptions options;
        prepare(options);
        options.kind = is_gold ? TS_ROOM_GOLD : TS_ROOM_SCORE;
        options.cell_score = Scores::from(option.lCellScore > 0 ? option.lCellScore : 1, service.scale);
        options.score_limit = Scores::limit();
        options.custom_rule = option.cbCustomRule;
        options.custom_rule_length = sizeof option.cbCustomRule;
        return service.open_room(option.wServerID, options);
    }

    static IServerUserItem *sitter(ITableFrame *frame, WORD chair) { return frame->GetTableUserItem(chair); }
    static int64_t balance(IServerUserItem *item, int scale) { return Scores::from(item->GetUserScore(), scale); }
    static int64_t cell_score(ITableFrame *frame, int scale) { return Scores::from(frame->GetCellScore(), scale); }

    static int64_t revenue(ITableFrame *frame, WORD chair, int64_t win, int scale) {
        return Scores::from(frame->CalculateRevenue(chair, Scores::to(win, scale)), scale);
    }

    // Logging on from elsewhere makes a client unready, and the game is not told. The frame would
    // assert, then send all the same.
    static void send_to_user(ITableFrame *frame, IServerUserItem *item, WORD sub, void *data, WORD length) {
        if (item->IsClientReady()) frame->SendUserItemData(item, sub, data, length);
    }

    static void tell_user(ITableFrame *frame, IServerUserItem *item, const TCHAR *text) {
        if (item && item->IsClientReady()) frame->SendGameMessage(item, text, CHAT_MESSAGE);
    }

    // The frame's own broadcast asserts, and stops, at the first spectator who is not ready.
    static void tell_table(ITableFrame *frame, const TCHAR *text) {
        for (WORD chair = 0; chair < frame->GetChairCount(); chair++) tell_user(frame, sitter(frame, chair), text);
        for (WORD index = 0; IServerUserItem *item = frame->EnumLookonUserItem(index); index++) {
            tell_user(frame, item, text);
        }
    }

    static bool write_score(ITableFrame *frame, const TsScore &score, int scale) {
        tagScoreInfo info;
        zero(info);
        info.cbType = score.kind == TS_SCORE_WIN    ? SCORE_TYPE_WIN
                      : score.kind == TS_SCORE_LOSE ? SCORE_TYPE_LOSE
                      : score.kind == TS_SCORE_FLEE ? SCORE_TYPE_FLEE
                                                    : SCORE_TYPE_DRAW;
        info.lScore = Scores::to(score.score, scale);
        info.lRevenue = Scores::to(score.revenue, scale);
        return frame->WriteUserScore(score.chair, info);
    }

    static void conclude(ITableFrame *frame) {
#ifdef TABLESINK_FORK_WH6603
        // With any other number, this fork nulls its own pointers.
        const TCHAR no_details[1] = {0};
        frame->ConcludeGame(TS_GAME_FREE, no_details, 608);
#else
        frame->ConcludeGame(TS_GAME_FREE);
#endif
    }

private:
    // SMT_CHAT, which not every SDK's service header includes.
    enum { CHAT_MESSAGE = 1 };
};

// It has the methods of every fork. One that a fork's interface lacks is simply not virtual.
class ModernTableSink : public ITableFrameSink, public ITableUserAction, public OwnHeap {
public:
    explicit ModernTableSink(Service &service) : table_(service) {}
    virtual ~ModernTableSink() {}

    void Release() { delete this; }

    void *QueryInterface(REFGUID id, DWORD version) {
        QUERYINTERFACE(ITableFrameSink, id, version);
        QUERYINTERFACE(ITableUserAction, id, version);
        QUERYINTERFACE_IUNKNOWNEX(ITableFrameSink, id, version);
        return 0;
    }

    bool Initialization(IUnknownEx *unknown) {
        ITableFrame *frame = QUERY_OBJECT_PTR_INTERFACE(unknown, ITableFrame);
        if (!table_.attach(frame)) return false;
        const bool needs_all = table_.service().info.start_mode == TS_START_FULL_READY;
        frame->SetStartMode(needs_all ? START_MODE_FULL_READY : START_MODE_ALL_READY);
        return true;
    }

    // A player may spend nothing in a round: their balance at its start backs their stake.
    SCORE QueryConsumeQuota(IServerUserItem *) { return 0; }

    SCORE QueryLessEnterScore(WORD, IServerUserItem *) {
        return ModernFork::Scores::to(table_.service().min_enter_score(), table_.service().scale);
    }

    // The room's service fee, if it has one, is everyone's.
    bool QueryBuckleServiceCharge(WORD) { return true; }
    void RepositionSink() { table_.reset(); }
    bool OnEventGameStart() { return table_.start(); }
    bool OnTimerMessage(DWORD timer_id, WPARAM param) { return table_.on_timer(timer_id, param); }

    bool OnEventGameConclude(WORD chair, IServerUserItem *item, BYTE reason) {
        return table_.end(chair, item, reason);
    }

    bool OnEventSendGameScene(WORD chair, IServerUserItem *item, BYTE, bool secret) {
        return table_.send_scene(chair, item, secret);
    }

    bool OnGameMessage(WORD sub, void *data, WORD length, IServerUserItem *item) {
        return table_.on_game_message(sub, data, length, item);
    }

    bool OnFrameMessage(WORD sub, void *data, WORD length, IServerUserItem *item) {
        return table_.on_frame_message(sub, data, length, item);
    }

    bool OnActionUserOffLine(WORD chair, IServerUserItem *item) {
        return table_.on_user(&TsApi::OnActionUserOffLine, chair, item, table_.is_lookon(item));
    }

    bool OnActionUserSitDown(WORD chair, IServerUserItem *item, bool lookon) {
        return table_.on_user(&TsApi::OnActionUserSitDown, chair, item, lookon);
    }

    bool OnActionUserStandUp(WORD chair, IServerUserItem *item, bool lookon) {
        return table_.on_user(&TsApi::OnActionUserStandUp, chair, item, lookon);
    }

    // The request for the scene is the one sign of a return that every fork gives.
    bool OnActionUserConnect(WORD, IServerUserItem *) { return true; }
    bool OnActionUserOnReady(WORD, IServerUserItem *, void *, WORD) { return true; }
    bool OnDataBaseMessage(WORD, void *, WORD) { return false; }
    bool OnUserScroeNotify(WORD, IServerUserItem *, BYTE) { return true; }
    // The cell score is asked of the frame when a round starts.
    void SetGameBaseScore(LONG) {}
    void SetPrivateInfo(BYTE, DWORD) {}

private:
    Table<ModernFork> table_;
};

class ModernRobotSink : public IAndroidUserItemSink, public OwnHeap {
public:
    explicit ModernRobotSink(Service &service) : robot_(service) {}
    virtual ~ModernRobotSink() {}

    void Release() { delete this; }

    void *QueryInterface(REFGUID id, DWORD version) {
        QUERYINTERFACE(IAndroidUserItemSink, id, version);
        QUERYINTERFACE_IUNKNOWNEX(IAndroidUserItemSink, id, version);
        return 0;
    }

    bool Initialization(IUnknownEx *item) { return robot_.attach(QUERY_OBJECT_PTR_INTERFACE(item, IAndroidUserItem)); }
    bool RepositionSink() { return robot_.reset(); }
    bool OnEventTimer(UINT timer_id) { return robot_.on_timer(timer_id); }
    bool OnEventGameMessage(WORD sub, void *data, WORD length) { return robot_.on_message(sub, data, length); }
    bool OnEventFrameMessage(WORD, void *, WORD) { return true; }

    bool OnEventSceneMessage(BYTE game_status, bool, void *data, WORD length) {
        return robot_.on_scene(game_status, data, length);
    }

    // No frame calls these.
    void OnEventUserEnter(IAndroidUserItem *, bool) {}
    void OnEventUserLeave(IAndroidUserItem *, bool) {}
    void OnEventUserScore(IAndroidUserItem *, bool) {}
    void OnEventUserStatus(IAndroidUserItem *, bool) {}

private:
    Robot robot_;
};

class ModernManager : public IGameServiceManager, public OwnHeap {
public:
    explicit ModernManager(Service &service) : service_(service.hold()) {
#ifdef TABLESINK_FORK_MARROW
        // When a room stops, this fork unloads the module while another thread still releases sinks.
        char path[Line::CAPACITY];
        Line ignored;
        if (system::own_path(path, sizeof path)) system::open_library(path, ignored);
#endif
    }

    virtual ~ModernManager() { service_->close(); }

    void Release() { delete this; }

    void *QueryInterface(REFGUID id, DWORD version) {
        QUERYINTERFACE(IGameServiceManager, id, version);
        QUERYINTERFACE_IUNKNOWNEX(IGameServiceManager, id, version);
        return 0;
    }

    bool GetServiceAttrib(tagGameServiceAttrib &attrib) {
        const Identity &identity = service_->identity;
        zero(attrib);
        attrib.wKindID = identity.kind_id;
        attrib.wChairCount = identity.chairs;
        attrib.wSupporType = GAME_GENRE_GOLD | GAME_GENRE_SCORE | GAME_GENRE_MATCH | GAME_GENRE_EDUCATE;
        attrib.cbAndroidUser = 1;
        attrib.cbOffLineTrustee = 1;
        attrib.cbDynamicJoin = identity.join_in_game;
        attrib.dwServerVersion = identity.server_version;
        attrib.dwClientVersion = identity.client_version;
        return check_names_fit(*service_, copy_text(attrib.szServerDLLName, service_->module_name())
                                              && copy_text(attrib.szClientEXEName, identity.client_program)
                                              && copy_text(attrib.szDataBaseName, identity.database)
                                              && copy_text(attrib.szGameName, identity.name));
    }

    bool RectifyParameter(tagGameServiceOption &option) {
        tagGameServiceAttrib attrib;
        if (!GetServiceAttrib(attrib) || !ModernFork::open_room(*service_, option)) return false;
        const SCORE least = ModernFork::Scores::to(service_->info.min_enter_score, service_->scale);
        if (!(option.lCellScore > 0)) option.lCellScore = 1;
        if (least > 0 && option.lMinTableScore < least) option.lMinTableScore = least;
        return true;
    }

    void *CreateTableFrameSink(REFGUID id, DWORD version) { return create<ModernTableSink>(*service_, id, version); }
    void *CreateAndroidUserItemSink(REFGUID id, DWORD version) { return create<ModernRobotSink>(*service_, id, version); }
    void *CreateGameDataBaseEngineSink(REFGUID, DWORD) { return 0; }

private:
    Service *service_;
};

} // namespace
} // namespace tablesink

#ifdef TABLESINK_FORK_MARROW
// This fork reads the module's version from an export. The others read its VERSIONINFO.
#define TABLESINK_VERSION_EXPORT                                                                   \
    TABLESINK_EXPORT uint32_t TS_CALL GetFileVersion() {                                           \
        tablesink::Identity described;                                                             \
        tablesink_describe(described);                                                             \
        return described.server_version;                                                           \
    }
#else
#define TABLESINK_VERSION_EXPORT
#endif

// Defines the module's entry. The block that follows fills in `identity`.
#define TABLESINK_MODULE(identity)                                                                 \
    static void tablesink_describe(tablesink::Identity &);                                         \
    TABLESINK_VERSION_EXPORT                                                                       \
    TABLESINK_EXPORT void *TS_CALL CreateGameServiceManager(REFGUID id, DWORD version) {           \
        return tablesink::create_manager<tablesink::ModernManager>(tablesink_describe, id, version); \
    }                                                                                              \
    static void tablesink_describe(tablesink::Identity &identity)

#endif
