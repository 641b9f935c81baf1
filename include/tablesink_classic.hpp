// The adapter for classic (6.6) frames: header-only C++98. Include it in one source file, after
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

#include "tablesink_adapter/fork_hooks.hpp"

#include "tablesink_adapter/classic_fork.hpp"
#include "tablesink_adapter/objects.hpp"
#include "tablesink_adapter/robot.hpp"
#include "tablesink_adapter/table.hpp"

namespace tablesink {
namespace {

template <class Fork> class ClassicTableSink : public ITableFrameSink, public ITableUserAction, public OwnHeap {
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

    bool TS_CALL OnActionUserOffLine(WORD chair, IServerUserItem *item) { return table_.on_offline(chair, item); }

    // It comes before the client can take messages. Its request for the scene follows.
    bool TS_CALL OnActionUserReConnect(WORD, IServerUserItem *) { return true; }

    bool TS_CALL OnActionUserSitDown(WORD chair, IServerUserItem *item, bool lookon) {
        return table_.on_sit_down(chair, item, lookon);
    }

    bool TS_CALL OnActionUserStandUp(WORD chair, IServerUserItem *item, bool lookon) {
        return table_.on_stand_up(chair, item, lookon);
    }

    bool TS_CALL OnActionUserReady(WORD, IServerUserItem *, void *, WORD) { return true; }

    TABLESINK_TABLE_METHODS

private:
    Table<Fork> table_;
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

    TABLESINK_ROBOT_METHODS

private:
    Robot robot_;
};

template <class Fork, class TableSink> class ClassicManager : public IGameServiceManager, public OwnHeap {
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
        if (!Fork::open_room(*service_, *option)) return false;
        if (!(option->lCellScore > 0)) option->lCellScore = 1;
        raise_to(option->lLessScore, service_->info.min_enter_score, service_->scale);
        return true;
    }

    void *TS_CALL CreateTableFrameSink(REFGUID id, DWORD version) {
        return create<TableSink>(*service_, id, version);
    }

    void *TS_CALL CreateAndroidUserItemSink(REFGUID id, DWORD version) {
        return create<ClassicRobotSink>(*service_, id, version);
    }

    TABLESINK_MANAGER_METHODS

private:
    Service *service_;

    // False if a name does not fit.
    bool describe(tagGameServiceAttrib &attrib) const {
        const Identity &identity = service_->identity;
        zero(attrib);
        attrib.wKindID = identity.kind_id;
        attrib.TABLESINK_CHAIRS_FIELD = identity.chairs;
        attrib.cbJoinInGame = identity.join_in_game;
        TABLESINK_MORE_ATTRIB(attrib);
        return copy_text(attrib.szServerModuleName, service_->module_name())
               && copy_text(attrib.szClientModuleName, identity.client_program)
               && copy_text(attrib.szDataBaseName, identity.database)
               && copy_text(attrib.szKindName, identity.name)
               && copy_text(attrib.szDescription, identity.name);
    }
};

typedef ClassicManager<ClassicFork, ClassicTableSink<ClassicFork> > ClassicModule;

} // namespace
} // namespace tablesink

// Defines the module's entry. The block that follows fills in `identity`.
#define TABLESINK_MODULE(identity) TABLESINK_ENTRY(tablesink::ClassicModule, identity)

#endif
