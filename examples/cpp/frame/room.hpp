// A room server: it loads a module as a real frame does, and keeps a virtual clock.
#ifndef EXAMPLE_ROOM_HPP
#define EXAMPLE_ROOM_HPP

#include "robot.hpp"

// A large room can do with a coarser clock.
#ifndef ROOM_TABLES
#define ROOM_TABLES 2
#define ROOM_ROBOTS MAX_CHAIRS
#define ROOM_TICK_MS 25
#endif

class Room {
public:
    typedef void *(*Factory)(REFGUID id, DWORD version);
    enum { TABLES = ROOM_TABLES, ROBOTS = ROOM_ROBOTS, TICK_MS = ROOM_TICK_MS };

    // Set these before open.
    tagGameServiceOption option;
    DWORD registered_version;
    // 0: as many as the module asks for.
    WORD chairs;

    void *file;
    Factory factory;
    IGameServiceManager *manager;
    tagGameServiceAttrib attrib;
    Table tables[TABLES];
    Robot robots[ROBOTS];
    int robot_count;
    // It wraps ten seconds after the start, as GetTickCount does every 49 days.
    unsigned clock_ms;

    Room()
        : option(), registered_version(0x06070001), chairs(0), file(0), factory(0), manager(0), attrib(), robot_count(0),
          clock_ms(0u - 10000), pulse_ms_(0), name_(0) {
        option.wServerID = 7;
        option.wServerType = ROOM_GOLD;
        option.lCellScore = 100;
    }

    ~Room() { close(); }

    // Each step gives null, or why it failed.
    const char *load(const char *path) {
        file = load_file(path);
        if (!file) return "the module cannot be loaded";
        for (name_ = path; *path; path++) {
            if (*path == '/' || *path == '\\') name_ = path + 1;
        }
        typedef void (*UseClock)(const unsigned *);
        if (const UseClock use_clock = find_export<UseClock>(file, "UseFrameClock")) use_clock(&clock_ms);
        factory = find_export<Factory>(file, "CreateGameServiceManager");
        return factory ? 0 : "the module has no CreateGameServiceManager";
    }

    const char *open() {
        manager = static_cast<IGameServiceManager *>(factory(IID_IGameServiceManager, VER_IGameServiceManager));
        if (!manager) return "the module refused this frame's interface id or version";
        manager->GET_ATTRIB(attrib);
        if (!manager->RECTIFY(option)) return "the module refused the room's options; its log says why";
        if (const char *cause = check_module(file, name_, attrib, option.wServerType, registered_version)) return cause;
        if (!chairs) chairs = attrib.wChairCount;
        if (chairs > MAX_CHAIRS) return "the module's tables have too many chairs";
        // Tables are given the manager as an IUnknownEx, and ask it for itself again.
        IUnknownEx *unknown = QUERY_OBJECT_PTR_INTERFACE(manager, IUnknownEx);
        if (QUERY_OBJECT_PTR_INTERFACE(unknown, IGameServiceManager) != manager) return "the manager is not its own IUnknownEx";
        for (WORD id = 0; id < TABLES; id++) {
            if (!open_table(tables[id], id)) return "the module refused a table; its log says why";
        }
        return 0;
    }

    // Null if the module has no robots.
    Robot *seat_robot(Table &table, WORD chair, Score balance) {
        if (robot_count == ROBOTS) return 0;
        Robot &robot = robots[robot_count++];
        robot.user.id = 9000 + robot_count;
        robot.user.score = balance;
        robot.table = &table;
        void *sink = manager->CreateAndroidUserItemSink(IID_IAndroidUserItemSink, VER_IAndroidUserItemSink);
        robot.sink = static_cast<IAndroidUserItemSink *>(sink);
        if (!robot.sink || !robot.sink->INIT_ROBOT_SINK(&robot)) return 0;
        table.sit(robot.user, chair);
        table.hello(robot.user);
        return &robot;
    }

    void tick() {
        clock_ms += TICK_MS;
        for (int id = 0; id < TABLES; id++) tables[id].timers.advance(TICK_MS, *tables[id].sink);
        pulse_ms_ = (pulse_ms_ + TICK_MS) % 1000;
        for (int index = 0; index < robot_count; index++) {
            robots[index].flush();
            if (pulse_ms_ == 0) robots[index].pulse();
        }
    }

    // Lets time pass until a round ends. False if the table has stalled for an hour.
    bool finish_round(Table &table) {
        const int before = table.rounds_concluded;
        for (int ms = 0; ms < 3600 * 1000 && table.rounds_concluded == before; ms += TICK_MS) tick();
        return table.rounds_concluded > before;
    }

    void close() {
        if (FORK == MARROW) unload();
        for (int id = 0; id < TABLES; id++) release(tables[id].sink);
        for (int index = 0; index < robot_count; index++) release(robots[index].sink);
        unload();
    }

private:
    int pulse_ms_;
    const char *name_;

    void unload() {
        release(manager);
        if (file) unload_file(file);
        file = 0;
    }

    template <class Interface> static void release(Interface *&object) {
        if (object) object->Release();
        object = 0;
    }

    bool open_table(Table &table, WORD id) {
        table.id = id;
        table.chairs = chairs;
        table.option = option;
        table.attrib = &attrib;
        table.sink = static_cast<ITableFrameSink *>(manager->CreateTableFrameSink(IID_ITableFrameSink, VER_ITableFrameSink));
        if (!table.sink || !table.sink->INIT_TABLE_SINK(&table)) return false;
        table.actions = QUERY_OBJECT_PTR_INTERFACE(table.sink, ITableUserAction);
        return table.actions != 0;
    }
};

#endif
