/* Seeded rounds of random moves, to be replayed at many tables whose callbacks do nothing. */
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

enum { TABLES = 500, ROUNDS = 8, MOST_TABLES = 100000 };
enum { CELL_SCORE = 10, BALANCE = 100000 };

/* In place of a sub-command: nobody is due, and the table's timer expires. */
enum { PAUSE = 0 };

typedef struct Move {
    uint32_t table, step, offset;
    uint16_t chair, sub, length;
} Move;

/* One round at each of the tables, which take turns to move as they would in a frame. */
typedef struct Script {
    Move *moves;
    uint8_t *bytes;
    uint32_t move_count, pause_count, byte_count;
    uint32_t steps[TABLES];
} Script;

typedef struct Table {
    TsTable *sink;
    /* Only while the script is made. */
    TsClient *clients[TS_MAX_CHAIRS];
    bool playing;
    uint32_t timer_id, timer_param;
    uint64_t clock_ms, timer_ms;
} Table;

static const TsApi *api;
static TsError error = {.size = sizeof error};
static TsUser users[TS_MAX_CHAIRS];
static Table tables[MOST_TABLES];
/* What new tables are given as WriteRecord. */
static void(TS_CALL *record_writer)(void *context, const char *text, uint32_t length);

static void require(bool holds, const char *cause) {
    if (holds) return;
    fprintf(stderr, "benchmark: %s\n", cause);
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

static uint64_t TS_CALL get_clock(void *context) { return ((Table *)context)->clock_ms; }
static void TS_CALL conclude(void *context) { ((Table *)context)->playing = false; }
static void TS_CALL write_score(void *context, const TsScore *score) { (void)context, (void)score; }

static void TS_CALL set_timer(void *context, uint32_t id, uint32_t delay_ms, uint32_t param) {
    Table *table = context;
    table->timer_id = id, table->timer_param = param;
    table->timer_ms = table->clock_ms + delay_ms;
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
                       .ConcludeGame = conclude, .WriteRecord = record_writer};
        check(api->CreateTableFrameSink(room, &table->sink, &error));
        check(api->InitTableFrameSink(table->sink, &host, &error));
        for (uint32_t chair = 0; chair < chairs; chair++) {
            check(api->OnActionUserSitDown(table->sink, &users[chair], &error));
        }
    }
}

static void name_users(void) {
    for (uint16_t chair = 0; chair < TS_MAX_CHAIRS; chair++) {
        users[chair] = (TsUser){.size = sizeof(TsUser), .user_id = 1u + chair, .chair = chair};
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
    Table *table = &group[move->table];
    if (move->sub == PAUSE) {
        table->clock_ms = table->timer_ms;
        check(api->OnTimerMessage(table->sink, table->timer_id, table->timer_param, &error));
        return;
    }
    check(api->OnGameMessage(table->sink, move->sub, script->bytes + move->offset, move->length,
                             &users[move->chair], &error));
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
    if (due) {
        check(api->CountLegalMoves(clients[chair], &count, &error));
        require(count > 0, "a seat is due, but has no move");
        *random = *random * UINT64_C(6364136223846793005) + 1;
        check(api->GetLegalMove(clients[chair], (uint32_t)(*random >> 33) % count, &move, &error));
    } else {
        move.sub = PAUSE;
        script->pause_count++;
    }

    script->moves = resized(script->moves, (script->move_count + 1) * sizeof(Move));
    script->bytes = resized(script->bytes, script->byte_count + move.length);
    Move *entry = &script->moves[script->move_count++];
    *entry = (Move){.table = table, .step = script->steps[table]++, .offset = script->byte_count,
                    .chair = due ? chair : 0, .sub = move.sub, .length = move.length};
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

static double least(double left, double right) { return left < right ? left : right; }

static void send_half(Table *group, const Script *script, bool second) {
    for (const Move *move = script->moves; move < script->moves + script->move_count; move++) {
        bool in_second_half = move->step >= script->steps[move->table] / 2;
        if (in_second_half == second) send_move(group, script, move);
    }
}
