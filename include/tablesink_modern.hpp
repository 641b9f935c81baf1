// The adapter for the modern family of frames: header-only C++98. Include it in one source file,
// after your SDK's GameServiceHead.h:
//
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

#include "tablesink_adapter/fork_hooks.hpp"

#include "tablesink_adapter/modern_fork.hpp"
#include "tablesink_adapter/objects.hpp"
#include "tablesink_adapter/robot.hpp"
#include "tablesink_adapter/seat_guard.hpp"
#include "tablesink_adapter/table.hpp"

namespace tablesink {
namespace {

#ifdef _MSC_VER
typedef __int64 LongLong;
#else
__extension__ typedef long long LongLong;
#endif

// The table sinks that the frame has not released yet.
inline system::Counter &live_tables() {
    static system::Counter count;
    return count;
}

// It has the methods of every known fork. One that a fork's interface lacks is simply not virtual.
class ModernTableSink : public ITableFrameSink, public ITableUserAction, public OwnHeap {
public:
    explicit ModernTableSink(Service &service) : table_(service), guard_(table_) { system::add(&live_tables(), 1); }
    virtual ~ModernTableSink() {}

    // Counted last, since the frame may unload the module as soon as the count is zero.
    void Release() {
        delete this;
        system::add(&live_tables(), -1);
    }

    void *QueryInterface(REFGUID id, DWORD version) {
        QUERYINTERFACE(ITableFrameSink, id, version);
        QUERYINTERFACE(ITableUserAction, id, version);
        QUERYINTERFACE_IUNKNOWNEX(ITableFrameSink, id, version);
        return guard_.QueryInterface(id, version);
    }

    bool Initialization(IUnknownEx *unknown) {
        ITableFrame *frame = QUERY_OBJECT_PTR_INTERFACE(unknown, ITableFrame);
        if (!table_.attach(frame)) return false;
        const bool needs_all = table_.service().info.start_mode == TS_START_FULL_READY;
        frame->SetStartMode(needs_all ? START_MODE_FULL_READY : START_MODE_ALL_READY);
        return true;
    }

    // A player may spend nothing in a round: their balance at its start backs their stake.
    // A frame that never asks could be stopped only by freezing the balance, which it would show as 0.
    SCORE QueryConsumeQuota(IServerUserItem *) { return 0; }

    SCORE QueryLessEnterScore(WORD, IServerUserItem *) {
        return ModernFork::Scores::to(table_.min_enter_score(), table_.service().scale);
    }

    // The room's service fee, if it has one, is everyone's.
    bool QueryBuckleServiceCharge(WORD) { return true; }
    void RepositionSink() { table_.reset(); }
    void RepositionSink(bool) { table_.reset(); }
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

    bool OnActionUserOffLine(WORD chair, IServerUserItem *item) { return table_.on_offline(chair, item); }

    // Some forks report a drop only here. False would make it a leave.
    bool OnActionUserPour(WORD chair, IServerUserItem *item) {
        table_.on_offline(chair, item);
        return true;
    }

    bool OnActionUserSitDown(WORD chair, IServerUserItem *item, bool lookon) {
        return table_.on_sit_down(chair, item, lookon);
    }

    bool OnActionUserStandUp(WORD chair, IServerUserItem *item, bool lookon) {
        return table_.on_stand_up(chair, item, lookon);
    }

    // The request for the scene is the one sign of a return that every fork gives.
    bool OnActionUserConnect(WORD, IServerUserItem *) { return true; }
    bool OnActionUserOnReady(WORD, IServerUserItem *, void *, WORD) { return true; }
    bool OnDataBaseMessage(WORD, void *, WORD) { return false; }
    bool OnUserScroeNotify(WORD, IServerUserItem *, BYTE) { return true; }
    void SetPrivateInfo(BYTE, DWORD) {}

    // The cell score is asked of the frame when a round is dealt. One of these is the fork's LONG or SCORE.
    void SetGameBaseScore(int) { table_.on_cell_score(); }
    void SetGameBaseScore(unsigned) { table_.on_cell_score(); }
    void SetGameBaseScore(long) { table_.on_cell_score(); }
    void SetGameBaseScore(unsigned long) { table_.on_cell_score(); }
    void SetGameBaseScore(LongLong) { table_.on_cell_score(); }
    void SetGameBaseScore(float) { table_.on_cell_score(); }
    void SetGameBaseScore(double) { table_.on_cell_score(); }

    TABLESINK_TABLE_METHODS

private:
    Table<ModernFork> table_;
    SeatGuard guard_;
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

    TABLESINK_ROBOT_METHODS

private:
    Robot robot_;
};

class ModernManager : public IGameServiceManager, public OwnHeap {
public:
    explicit ModernManager(Service &service) : service_(service.hold()), has_made_tables_(false) {}

    virtual ~ModernManager() {
        if (has_made_tables_ && system::add(&live_tables(), 0) > 0) stay_loaded();
        service_->close();
    }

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
        attrib.TABLESINK_CHAIRS_FIELD = identity.chairs;
        attrib.wSupporType = ModernFork::room_kinds(identity);
        attrib.cbAndroidUser = 1;
        attrib.cbOffLineTrustee = 1;
        attrib.cbDynamicJoin = identity.join_in_game;
        attrib.dwServerVersion = identity.server_version;
        attrib.dwClientVersion = identity.client_version;
        TABLESINK_MORE_ATTRIB(attrib);
        return check_names_fit(*service_, copy_text(attrib.szServerDLLName, service_->module_name())
                                              && copy_text(attrib.szClientEXEName, identity.client_program)
                                              && copy_text(attrib.szDataBaseName, identity.database)
                                              && copy_text(attrib.szGameName, identity.name));
    }

    bool RectifyParameter(tagGameServiceOption &option) {
        tagGameServiceAttrib attrib;
        if (!GetServiceAttrib(attrib) || !ModernFork::open_room(*service_, option)) return false;
        if (!(option.lCellScore > 0)) option.lCellScore = 1;
        raise_to(option.lMinTableScore, service_->info.min_enter_score, service_->scale);
        return true;
    }

    void *CreateTableFrameSink(REFGUID id, DWORD version) {
        has_made_tables_ = true;
        return create<ModernTableSink>(*service_, id, version);
    }

    void *CreateAndroidUserItemSink(REFGUID id, DWORD version) { return create<ModernRobotSink>(*service_, id, version); }
    void *CreateGameDataBaseEngineSink(REFGUID, DWORD) { return 0; }

    TABLESINK_MANAGER_METHODS

private:
    Service *service_;
    bool has_made_tables_;

    // One fork unloads the module right after its manager, while another thread still releases tables.
    static void stay_loaded() {
        char path[Line::CAPACITY];
        Line ignored;
        if (system::own_path(path, sizeof path)) system::open_library(path, ignored);
    }
};

} // namespace
} // namespace tablesink

// Defines the module's entry. The block that follows fills in `identity`. One fork reads the
// module's version from GetFileVersion, and the others from its VERSIONINFO.
#define TABLESINK_MODULE(identity)                         \
    static void tablesink_describe(tablesink::Identity &); \
    TABLESINK_EXPORT uint32_t TS_CALL GetFileVersion() {   \
        tablesink::Identity described;                     \
        tablesink_describe(described);                     \
        return described.server_version;                   \
    }                                                      \
    TABLESINK_ENTRY(tablesink::ModernManager, identity)

#endif
