/*
 * Time per message and heap per table, through the C interface.
 * Usage: messages [GAME [WIRE] | RULES]. docs/performance.md explains the method.
 */
#define _POSIX_C_SOURCE 200809L
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tablesink.h>
#include <time.h>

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

enum { TABLES = 500, ROUNDS = 8, RUNS = 25, HEAP_COPIES = 20, CELL_SCORE = 10, BALANCE = 100000 };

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
    /* Only while recording. */
    TsClient *clients[TS_MAX_CHAIRS];
    bool playing;
} Table;

static const TsApi *api;
static TsError error = {.size = sizeof error};
static TsUser users[TS_MAX_CHAIRS];
static Table tables[HEAP_COPIES * TABLES];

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

static double cpu_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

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

static void open_tables(const TsRoom *room, uint32_t chairs, uint32_t count) {
    for (Table *table = tables; table < tables + count; table++) {
        TsHost host = {.size = sizeof host, .context = table, .GetClockMs = get_clock,
                       .GetSeatInfo = get_seat, .SendTableData = send_data,
                       .SetGameTimer = set_timer, .WriteUserScore = write_score,
                       .ConcludeGame = conclude};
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
static void record_move(Script *script, uint32_t table, uint32_t chairs, uint64_t *random) {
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

static void record(const TsRoom *room, uint32_t chairs, Script *scripts) {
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
                if (tables[table].playing) record_move(script, table, chairs, &random);
            }
        } while (script->move_count > before);
    }
    close_tables(TABLES);
}

static void print_times(const TsRoom *room, uint32_t chairs, const Script *scripts) {
    double best_starts_ns = 0, best_moves_ns = 0, moves = 0;
    for (uint32_t round = 0; round < ROUNDS; round++) moves += scripts[round].move_count;
    for (int run = 0; run < RUNS; run++) {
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
        if (run == 0 || starts_ns < best_starts_ns) best_starts_ns = starts_ns;
        if (run == 0 || moves_ns < best_moves_ns) best_moves_ns = moves_ns;
    }
    printf(" %9.0f %11.0f %9.0f", moves, best_moves_ns / moves, best_starts_ns / (TABLES * ROUNDS));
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
    record(room, info->chair_count, scripts);
    printf("%-10s %-8s", info->game, info->wire);
    print_times(room, info->chair_count, scripts);
    print_heap(room, info->chair_count, &scripts[0]);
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
                puts("game       wire      messages  ns/message  ns/start  bytes mid-round"
                     "  bytes at rest");
            }
            measure(room, &info);
        }
        api->ReleaseRoom(room);
    }
    require(measured > 0, "the library has no such game or wire");
    return 0;
}
