/*
 * Time per message, the cost of records, and heap per table, through the C interface.
 * Usage: messages [GAME [WIRE] | RULES].
 * Moves are random legal ones, so folds are commoner than in real play. A round's last message
 * includes its settlement and the next seed. Bytes are means from mallinfo2, which needs glibc 2.33.
 * docs/performance.md explains the method.
 */
#define _POSIX_C_SOURCE 200809L
#include <float.h>
#include <unistd.h>

#include "script.h"

enum { RUNS = 25, APPEND_RUNS = 5, HEAP_COPIES = 20 };

static const TsRecordExtension *recorder;
static char record_path[4096];
static double append_ns, record_bytes;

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

typedef struct Times {
    double starts_ns, moves_ns;
} Times;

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
    /* The timers of pauses are charged to the messages. */
    for (const Script *it = scripts; it < scripts + ROUNDS; it++) moves += it->move_count - it->pause_count;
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
    name_users();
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
