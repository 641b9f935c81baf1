// What the classic adapter adds to a message.
// One seeded 斗地主 round at each table is replayed through the C interface and through the adapter,
// in turn. The figure is the difference between the best runs; quote the median of five invocations.
#include "../modules/sdk/classic.hpp"
#include <algorithm>
#include <tablesink_classic.hpp>
#include <vector>

enum { TABLES = 500, CHAIRS = 3, RUNS = 60, BALANCE = 100000 };
static const TsApi *api;
static const TsRoom *room;
static tablesink::Failure error;
static TsTable *last_created;
static int playing;

static void require(bool holds, const char *cause) {
    if (!holds) fprintf(stderr, "adapter: %s\n", cause), exit(1);
}
static void check(int32_t status) { require(status == TS_OK, error.message); }
static double cpu_ns() {
    timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1e9 + now.tv_nsec;
}

struct User : IServerUserItem {
    TsUser plain;
    tagUserScore score;
    void Release() {}
    void *QueryInterface(REFGUID, DWORD) { return this; }
    const tagUserScore *GetUserScore() { return &score; }
    const tagUserRule *GetUserRule() { return 0; }
    tagServerUserData *GetUserData() { return 0; }
    WORD GetTableID() { return 0; }
    LPCTSTR GetAccounts() { return ""; }
    DWORD GetUserID() { return plain.user_id; }
    WORD GetChairID() { return plain.chair; }
    BYTE GetUserStatus() { return US_PLAY; }
} users[CHAIRS];

struct Frame : ITableFrame {
    void Release() {}
    void *QueryInterface(REFGUID, DWORD) { return this; }
    WORD GetTableID() { return 0; }
    WORD GetChairCount() { return CHAIRS; }
    IServerUserItem *EnumLookonUserItem(WORD) { return 0; }
    IServerUserItem *GetServerUserItem(WORD chair) { return &users[chair]; }
    BYTE GetGameStatus() { return GS_PLAYING; }
    void SetGameStatus(BYTE) {}
    const tagGameServiceOption *GetGameServiceOption() { return 0; }
    bool SetGameTimer(DWORD, DWORD, DWORD, WPARAM) { return true; }
    bool KillGameTimer(DWORD) { return true; }
    bool SendUserData(IServerUserItem *, WORD) { return true; }
    bool SendUserData(IServerUserItem *, WORD, void *, WORD) { return true; }
    bool SendTableData(WORD, WORD) { return true; }
    bool SendTableData(WORD, WORD, void *, WORD) { return true; }
    bool SendLookonData(WORD, WORD) { return true; }
    bool SendLookonData(WORD, WORD, void *, WORD) { return true; }
    bool SendGameMessage(IServerUserItem *, LPCTSTR, WORD) { return true; }
    bool DismissGame() { return true; }
    bool ConcludeGame() { return playing--; }
    bool SendGameScene(IServerUserItem *, void *, WORD) { return true; }
    bool WriteUserScore(WORD, LONG, LONG, enScoreKind, LONG) { return true; }
    bool WriteUserScore(IServerUserItem *, LONG, LONG, enScoreKind, LONG) { return true; }
} frame;

struct Move { uint16_t table, chair, sub, length; uint32_t offset; };
static std::vector<Move> moves;
static std::vector<uint8_t> bytes;
static TsTable *tables[TABLES];
static ITableFrameSink *sinks[TABLES];
static TsClient *clients[TABLES][CHAIRS];

static uint64_t get_clock(void *) { return 0; }
static void conclude(void *) { playing--; }
static void write_score(void *, const TsScore *) {}
static void set_timer(void *, uint32_t, uint32_t, uint32_t) {}
static void kill_timer(void *, uint32_t) {}
static void ignore_data(void *, uint16_t, uint16_t, const uint8_t *, uint32_t) {}
static void get_seat(void *, uint16_t chair, TsSeatInfo *seat) {
    seat->state = TS_SEAT_PLAYING, seat->user_id = 1 + chair, seat->score = BALANCE;
}
static void tell_client(void *context, uint16_t chair, uint16_t sub, const uint8_t *data, uint32_t length) {
    check(api->OnClientMessage(static_cast<TsClient **>(context)[chair], sub, data, length, &error));
}
// The adapter keeps its table private, and seeding needs it.
static int32_t create_and_note(const TsRoom *room, TsTable **table, TsError *failure) {
    const int32_t status = api->CreateTableFrameSink(room, table, failure);
    last_created = *table;
    return status;
}

enum Route { RECORDING, DIRECT, ADAPTER };

static void start_tables(tablesink::Service &service, Route route) {
    for (int index = 0; index < TABLES; index++) {
        TsTable *&table = tables[index];
        if (route == ADAPTER) {
            sinks[index] = new tablesink::ClassicTableSink<tablesink::ClassicFork>(service);
            require(sinks[index]->InitTableFrameSink(&frame), "the adapter refused the frame");
            table = last_created;
        } else {
            TsHost host;
            tablesink::prepare(host);
            host.context = clients[index], host.GetClockMs = get_clock, host.GetSeatInfo = get_seat;
            host.SendTableData = route == RECORDING ? tell_client : ignore_data;
            host.SendLookonData = ignore_data, host.SetGameTimer = set_timer, host.KillGameTimer = kill_timer;
            host.WriteUserScore = write_score, host.ConcludeGame = conclude;
            check(api->CreateTableFrameSink(room, &table, &error));
            check(api->InitTableFrameSink(table, &host, &error));
        }
        for (int chair = 0; chair < CHAIRS; chair++) {
            if (route == RECORDING) check(api->CreateClient(room, &users[chair].plain, &clients[index][chair], &error));
            check(api->OnActionUserSitDown(table, &users[chair].plain, &error));
        }
        const uint8_t seed[32] = {uint8_t(index), uint8_t(index >> 8)};
        check(api->SetNextSeed(table, seed, &error));
        check(api->OnEventGameStart(table, &error));
        playing++;
    }
}

static void close_tables(Route route) {
    require(playing == 0, "a round did not end");
    for (int index = 0; index < TABLES; index++) {
        if (route == ADAPTER) sinks[index]->Release();
        else api->ReleaseTableFrameSink(tables[index]);
        for (int chair = 0; route == RECORDING && chair < CHAIRS; chair++) api->ReleaseClient(clients[index][chair]);
    }
}

static void send_direct(const Move &move) {
    check(api->OnGameMessage(tables[move.table], move.sub, &bytes[0] + move.offset, move.length, &users[move.chair].plain, &error));
}

static void record_move(uint16_t table) {
    for (uint16_t chair = 0; chair < CHAIRS; chair++) {
        uint32_t due = 0, count = 0;
        check(api->IsClientDue(clients[table][chair], &due, &error));
        if (due) check(api->CountLegalMoves(clients[table][chair], &count, &error));
        if (count == 0) continue;
        TsMove legal;
        tablesink::prepare(legal);
        check(api->GetLegalMove(clients[table][chair], rand() % count, &legal, &error));
        const Move move = {table, chair, legal.sub, legal.length, uint32_t(bytes.size())};
        bytes.insert(bytes.end(), legal.data, legal.data + legal.length);
        moves.push_back(move);
        return send_direct(move);
    }
}

static double replay(tablesink::Service &service, Route route) {
    start_tables(service, route);
    const double began_ns = cpu_ns();
    for (size_t index = 0; index < moves.size(); index++) {
        const Move &move = moves[index];
        if (route == DIRECT) send_direct(move);
        else require(sinks[move.table]->OnGameMessage(move.sub, &bytes[0] + move.offset, move.length, &users[move.chair]), "a move was malformed");
    }
    const double took_ns = cpu_ns() - began_ns;
    close_tables(route);
    return took_ns / moves.size();
}

int main() {
    tablesink::Identity identity;
    identity.chairs = CHAIRS, identity.rules = "{\"game\": \"doudizhu\", \"wire\": \"classic\"}";
    tablesink::Service &service = *new tablesink::Service(identity, *tablesink::Worker::create(), *tablesink::RoomStatus::create());
    TsRoomOptions options;
    tablesink::prepare(options);
    options.kind = TS_ROOM_SCORE, options.cell_score = 10, options.flags = TS_ROOM_ALLOW_SEEDS;
    require(service.open_room(1, options), "the room did not open: see adapter.log");
    tablesink::Generation &generation = *service.hold_current();
    room = generation.room;
    TsApi noting = *(api = generation.api);
    noting.CreateTableFrameSink = create_and_note;
    generation.api = &noting;
    for (uint16_t chair = 0; chair < CHAIRS; chair++) {
        const TsUser user = {sizeof user, 1u + chair, chair, 0};
        users[chair].plain = user, users[chair].score.lScore = BALANCE;
    }
    start_tables(service, RECORDING);
    for (size_t before = 1; before != moves.size();) {
        before = moves.size();
        for (uint16_t table = 0; table < TABLES; table++) record_move(table);
    }
    close_tables(RECORDING);
    double direct = 1e9, adapted = 1e9;
    for (int run = 0; run < RUNS; run++) {
        direct = std::min(direct, replay(service, DIRECT));
        adapted = std::min(adapted, replay(service, ADAPTER));
    }
    printf("%zu messages, ns each: C interface %.1f, classic adapter %.1f, added %.1f\n", moves.size(), direct, adapted, adapted - direct);
    generation.api = api;
    generation.let_go();
    service.let_go();
}
