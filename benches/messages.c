/*
 * Time per message, the cost of records, and heap per table, through the C interface.
 * Usage: messages [GAME [WIRE] | RULES]. docs/performance.md explains the method.
 */
#define _POSIX_C_SOURCE 200809L
#include <float.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tablesink.h>
#include <time.h>
#include <unistd.h>

#if defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 33)
#include <malloc.h>
static double heap_bytes(void) {
    struct mallinfo2 heap = mallinfo2();
    return (double)heap.uordblks + (double)heap.hblkhd;
}
#else
#include <math.h>
static double heap_bytes(void) { return NAN; }
#endif

enum { TABLES = 500, ROUNDS = 8, RUNS = 25, APPEND_RUNS = 5, HEAP_COPIES = 20 };
enum { CELL_SCORE = 10, BALANCE = 100000 };

typedef struct Move {
    uint32_t table, step, offset;
    uint16_t chair, sub, length;
} Move;

/* One round at each of the tables, which take turns to move as they would in a frame. */
typedef struct Script {
    Move *moves;
    uint8_t *bytes;
    uint32_t move_count, byte_count;
    uint32_t steps[TABLES];
} Script;

typedef struct Table {
    TsTable *sink;
    /* Only while the script is made. */
    TsClient *clients[TS_MAX_CHAIRS];
    bool playing;
} Table;

static const TsApi *api;
static const TsRecordExtension *recorder;
static TsError error = {.size = sizeof error};
static TsUser users[TS_MAX_CHAIRS];
static Table tables[HEAP_COPIES * TABLES];
/* What new tables are given as WriteRecord. */
static void(TS_CALL *record_writer)(void *context, const char *text, uint32_t length);
static char record_path[4096];
static double append_ns, record_bytes;

static void require(bool holds, const char *cause) {
    if (holds) return;
    fprintf(stderr, "messages: %s\n", cause);
    exit(1);
}

static void check(int32_t status) { require(status == TS_OK, error.message); }

static void *resized(void *block, size_t size) {
    block = realloc(block, size + 1);
    require(block != NULL, "out of memory");
    return block;
}

static double read_ns(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static double cpu_ns(void) { return read_ns(CLOCK_THREAD_CPUTIME_ID); }

static uint64_t TS_CALL get_clock(void *context) { return (void)context, 0; }
static void TS_CALL conclude(void *context) { ((Table *)context)->playing = false; }
static void TS_CALL write_score(void *context, const TsScore *score) { (void)context, (void)score; }

static void TS_CALL set_timer(void *context, uint32_t id, uint32_t delay_ms, uint32_t param) {
    (void)context, (void)id, (void)delay_ms, (void)param;
}

static void TS_CALL get_seat(void *context, uint16_t chair, TsSeatInfo *seat) {
    (void)context;
    seat->state = TS_SEAT_PLAYING;
    seat->user_id = users[chair].user_id;
    seat->score = BALANCE;
}

static void TS_CALL send_data(void *context, uint16_t chair, uint16_t sub, const uint8_t *data,
                              uint32_t length) {
    TsClient *client = ((Table *)context)->clients[chair];
    if (client) check(api->OnClientMessage(client, sub, data, length, &error));
}

static void TS_CALL drop_record(void *context, const char *text, uint32_t length) {
    (void)context, (void)text, (void)length;
}

static void TS_CALL append_record(void *context, const char *text, uint32_t length) {
    (void)context;
    double began_ns = read_ns(CLOCK_MONOTONIC);
    check(recorder->AppendRecord(record_path, text, length, &error));
    append_ns += read_ns(CLOCK_MONOTONIC) - began_ns;
    record_bytes += length + 1;
}

static void open_tables(const TsRoom *room, uint32_t chairs, uint32_t count) {
    for (Table *table = tables; table < tables + count; table++) {
        TsHost host = {.size = sizeof host, .context = table, .GetClockMs = get_clock,
                       .GetSeatInfo = get_seat, .SendTableData = send_data,
                       .SetGameTimer = set_timer, .WriteUserScore = write_score,
                       .ConcludeGame = conclude, .WriteRecord = record_writer};
        check(api->CreateTableFrameSink(room, &table->sink, &error));
        check(api->InitTableFrameSink(table->sink, &host, &error));
        for (uint32_t chair = 0; chair < chairs; chair++) {
            check(api->OnActionUserSitDown(table->sink, &users[chair], &error));
        }
    }
}

static void close_tables(uint32_t count) {
    for (Table *table = tables; table < tables + count; table++) {
        require(!table->playing, "a round did not end");
        api->ReleaseTableFrameSink(table->sink);
        for (int chair = 0; chair < TS_MAX_CHAIRS; chair++) {
            api->ReleaseClient(table->clients[chair]);
        }
        *table = (Table){0};
    }
}

/* Returns the time that the starts took. */
static double start_round(Table *group, uint32_t round) {
    for (uint32_t index = 0; index < TABLES; index++) {
        uint8_t seed[32] = {(uint8_t)index, (uint8_t)(index >> 8), (uint8_t)round};
        check(api->SetNextSeed(group[index].sink, seed, &error));
        group[index].playing = true;
    }
    double began_ns = cpu_ns();
    for (uint32_t index = 0; index < TABLES; index++) {
        check(api->OnEventGameStart(group[index].sink, &error));
    }
    return cpu_ns() - began_ns;
}

static void send_move(Table *group, const Script *script, const Move *move) {
    check(api->OnGameMessage(group[move->table].sink, move->sub, script->bytes + move->offset,
                             move->length, &users[move->chair], &error));
}

/* Makes a random legal move for the lowest chair that is due, and adds it to the script. */
static void script_move(Script *script, uint32_t table, uint32_t chairs, uint64_t *random) {
    TsClient **clients = tables[table].clients;
    TsMove move = {.size = sizeof move};
    uint32_t count = 0, due = 0;
    uint16_t chair = 0;
    for (; chair < chairs; chair++) {
        check(api->IsClientDue(clients[chair], &due, &error));
        if (due) break;
    }
    if (due) check(api->CountLegalMoves(clients[chair], &count, &error));
    require(count > 0, "a round is in play, but nobody has a move");
    *random = *random * UINT64_C(6364136223846793005) + 1;
    check(api->GetLegalMove(clients[chair], (uint32_t)(*random >> 33) % count, &move, &error));

    script->moves = resized(script->moves, (script->move_count + 1) * sizeof(Move));
    script->bytes = resized(script->bytes, script->byte_count + move.length);
    Move *entry = &script->moves[script->move_count++];
    *entry = (Move){.table = table, .step = script->steps[table]++, .offset = script->byte_count,
                    .chair = chair, .sub = move.sub, .length = move.length};
    memcpy(script->bytes + script->byte_count, move.data, move.length);
    script->byte_count += move.length;
    send_move(tables, script, entry);
}

static void make_scripts(const TsRoom *room, uint32_t chairs, Script *scripts) {
    uint64_t random = 1;
    open_tables(room, chairs, TABLES);
    for (Table *table = tables; table < tables + TABLES; table++) {
        for (uint32_t chair = 0; chair < chairs; chair++) {
            check(api->CreateClient(room, &users[chair], &table->clients[chair], &error));
        }
    }
    for (uint32_t round = 0; round < ROUNDS; round++) {
        Script *script = &scripts[round];
        uint32_t before;
        start_round(tables, round);
        do {
            before = script->move_count;
            for (uint32_t table = 0; table < TABLES; table++) {
                if (tables[table].playing) script_move(script, table, chairs, &random);
            }
        } while (script->move_count > before);
    }
    close_tables(TABLES);
}

typedef struct Times {
    double starts_ns, moves_ns;
} Times;

static double least(double left, double right) { return left < right ? left : right; }

/* Plays every script on fresh tables, and lowers the best times. */
static void replay(const TsRoom *room, uint32_t chairs, const Script *scripts, Times *best) {
    double starts_ns = 0, moves_ns = 0;
    open_tables(room, chairs, TABLES);
    for (uint32_t round = 0; round < ROUNDS; round++) {
        const Script *script = &scripts[round];
        starts_ns += start_round(tables, round);
        double began_ns = cpu_ns();
        for (uint32_t index = 0; index < script->move_count; index++) {
            send_move(tables, script, &script->moves[index]);
        }
        moves_ns += cpu_ns() - began_ns;
    }
    close_tables(TABLES);
    *best = (Times){least(best->starts_ns, starts_ns), least(best->moves_ns, moves_ns)};
}

static void print_times(const TsRoom *room, uint32_t chairs, const Script *scripts) {
    Times plain = {DBL_MAX, DBL_MAX}, recorded = plain;
    double moves = 0;
    for (uint32_t round = 0; round < ROUNDS; round++) moves += scripts[round].move_count;
    for (int run = 0; run < RUNS; run++) {
        replay(room, chairs, scripts, &plain);
        record_writer = drop_record;
        replay(room, chairs, scripts, &recorded);
        record_writer = NULL;
    }
    /* Whatever recording adds to a start is charged to the round's messages. */
    double added_ns = recorded.moves_ns + recorded.starts_ns - plain.moves_ns - plain.starts_ns;
    printf(" %9.0f %11.0f %+9.0f %9.0f", moves, plain.moves_ns / moves, added_ns / moves,
           plain.starts_ns / (TABLES * ROUNDS));
}

static void print_appends(const TsRoom *room, uint32_t chairs, const Script *scripts) {
    const char *folder = getenv("TMPDIR");
    Times unused = {0, 0};
    double best_ns = DBL_MAX;
    record_writer = append_record;
    for (int run = 0; run < APPEND_RUNS; run++) {
        snprintf(record_path, sizeof record_path, "%s/messages-XXXXXX", folder && *folder ? folder : "/tmp");
        int file = mkstemp(record_path);
        require(file >= 0 && close(file) == 0, "no file can be made in the temporary folder");
        append_ns = record_bytes = 0;
        replay(room, chairs, scripts, &unused);
        remove(record_path);
        best_ns = least(best_ns, append_ns);
    }
    record_writer = NULL;
    printf(" %10.0f %13.0f", best_ns / (TABLES * ROUNDS), record_bytes / (TABLES * ROUNDS));
}

static void send_half(Table *group, const Script *script, bool second) {
    for (const Move *move = script->moves; move < script->moves + script->move_count; move++) {
        bool in_second_half = move->step >= script->steps[move->table] / 2;
        if (in_second_half == second) send_move(group, script, move);
    }
}

static void print_heap(const TsRoom *room, uint32_t chairs, const Script *first_round) {
    enum { COUNT = HEAP_COPIES * TABLES };
    double before = heap_bytes();
    open_tables(room, chairs, COUNT);
    for (Table *group = tables; group < tables + COUNT; group += TABLES) {
        start_round(group, 0);
        send_half(group, first_round, false);
    }
    double mid_round = heap_bytes() - before;
    for (Table *group = tables; group < tables + COUNT; group += TABLES) {
        send_half(group, first_round, true);
    }
    printf(" %16.0f %14.0f", mid_round / COUNT, (heap_bytes() - before) / COUNT);
    close_tables(COUNT);
}

static void measure(const TsRoom *room, const TsRoomInfo *info) {
    Script scripts[ROUNDS] = {{0}};
    make_scripts(room, info->chair_count, scripts);
    printf("%-10s %-8s", info->game, info->wire);
    print_times(room, info->chair_count, scripts);
    print_heap(room, info->chair_count, &scripts[0]);
    print_appends(room, info->chair_count, scripts);
    printf("\n");
    for (uint32_t round = 0; round < ROUNDS; round++) {
        free(scripts[round].moves);
        free(scripts[round].bytes);
    }
}

/* Finds the next wire's default rules in DescribeModule's JSON. They are one flat object. */
static const char *next_rules(const char *json, uint32_t *length) {
    const char *key = strstr(json, "\"default_rules\"");
    const char *begin = key ? strchr(key, '{') : NULL;
    const char *end = begin ? strchr(begin, '}') : NULL;
    if (!end) return NULL;
    *length = (uint32_t)(end + 1 - begin);
    return begin;
}

int main(int argc, char **argv) {
    const char *game = argc > 1 ? argv[1] : NULL, *wire = argc > 2 ? argv[2] : NULL;
    TsRoomOptions options = {.size = sizeof options, .kind = TS_ROOM_SCORE,
                             .cell_score = CELL_SCORE, .flags = TS_ROOM_ALLOW_SEEDS};
    static char module[1 << 16];
    uint32_t length, measured = 0;
    if (argc > 3 || (game && game[0] == '-')) {
        fputs("Usage: messages [GAME [WIRE] | RULES], where RULES is a JSON object\n", stderr);
        return 2;
    }
    api = TsGetApi(TS_API_VERSION);
    require(api != NULL, "the library does not offer this version of the interface");
    recorder = api->GetExtension("tablesink.record/1");
    require(recorder != NULL, "the library lacks the extension tablesink.record/1");
    if (game && game[0] == '{') {
        snprintf(module, sizeof module, "\"default_rules\": %s", game);
        game = NULL;
    } else {
        check(api->DescribeModule(module, sizeof module, NULL, &error));
    }
    for (uint16_t chair = 0; chair < TS_MAX_CHAIRS; chair++) {
        users[chair] = (TsUser){.size = sizeof(TsUser), .user_id = 1u + chair, .chair = chair};
    }
    for (const char *rules = module; (rules = next_rules(rules, &length)) != NULL;) {
        TsRoom *room;
        TsRoomInfo info = {.size = sizeof info};
        check(api->OpenRoom(rules, length, &options, &room, &error));
        check(api->GetRoomInfo(room, &info, &error));
        bool wire_wanted = wire ? strcmp(wire, info.wire) == 0 : strcmp(info.wire, "json") != 0;
        if (wire_wanted && (!game || strcmp(game, info.game) == 0)) {
            if (measured++ == 0) {
                puts("game       wire      messages  ns/message  recorded  ns/start  bytes mid-round"
                     "  bytes at rest  ns/append  bytes/record");
            }
            measure(room, &info);
        }
        api->ReleaseRoom(room);
    }
    require(measured > 0, "the library has no such game or wire");
    return 0;
}
