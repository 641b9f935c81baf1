/*
 * Many tables, and two threads, at 斗地主 on the classic wire.
 * Threads play separate tables of one room, and are timed by the best wall time.
 * Usage: scale TABLES [sample] | scale threads
 */
#define _POSIX_C_SOURCE 200809L
#include <float.h>
#include <pthread.h>

#include "script.h"

enum { RUNS = 40, THREADS = 2, SAMPLES = 2 };

static Script scripts[ROUNDS];

/* Not inlined, so that callgrind can count it alone. */
__attribute__((noinline)) void send_halves(uint32_t count, uint32_t stride, bool second) {
    for (uint32_t first = 0; first < count; first += stride) {
        send_half(tables + first, &scripts[0], second);
    }
}

/* Every table starts a round. One group in each `stride` tables plays it, and the rest are dismissed. */
static void measure_tables(const TsRoom *room, uint32_t count, uint32_t stride) {
    double before = heap_bytes(), messages = (double)scripts[0].move_count * (count / stride);
    open_tables(room, 3, count);
    for (Table *group = tables; group < tables + count; group += TABLES) start_round(group, 0);
    double began_ns = cpu_ns();
    send_halves(count, stride, false);
    double bytes = heap_bytes() - before;
    send_halves(count, stride, true);
    printf("%u tables: %.0f bytes a table in mid-round, %.0f messages at %.0f ns\n", count,
           bytes / count, messages, (cpu_ns() - began_ns) / messages);
    for (Table *table = tables; table < tables + count; table++) {
        if (table->playing) check(api->OnEventGameEnd(table->sink, NULL, TS_END_DISMISS, &error));
    }
    close_tables(count);
}

static void *play_rounds(void *group) {
    for (uint32_t round = 0; round < ROUNDS; round++) {
        start_round(group, round);
        for (uint32_t index = 0; index < scripts[round].move_count; index++) {
            send_move(group, &scripts[round], &scripts[round].moves[index]);
        }
    }
    return NULL;
}

/* The wall time that `count` threads take, each with its own tables in one room. */
static double time_threads(uint32_t count) {
    pthread_t threads[THREADS];
    double began_ns = read_ns(CLOCK_MONOTONIC);
    for (uint32_t index = 0; index < count; index++) {
        int failure = pthread_create(&threads[index], NULL, play_rounds, tables + index * TABLES);
        require(!failure, "a thread cannot be started");
    }
    for (uint32_t index = 0; index < count; index++) pthread_join(threads[index], NULL);
    return read_ns(CLOCK_MONOTONIC) - began_ns;
}

static void measure_threads(const TsRoom *room) {
    double alone_ns = DBL_MAX, together_ns = DBL_MAX;
    open_tables(room, 3, THREADS * TABLES);
    for (int run = 0; run < RUNS; run++) {
        alone_ns = least(alone_ns, time_threads(1));
        together_ns = least(together_ns, time_threads(THREADS));
    }
    close_tables(THREADS * TABLES);
    printf("%d threads do %.2f times the work of one\n", THREADS, THREADS * alone_ns / together_ns);
}

int main(int argc, char **argv) {
    static const char rules[] = "{\"game\": \"doudizhu\", \"wire\": \"classic\"}";
    TsRoomOptions options = {.size = sizeof options, .kind = TS_ROOM_SCORE,
                             .cell_score = CELL_SCORE, .flags = TS_ROOM_ALLOW_SEEDS};
    TsRoom *room;
    bool wants_threads = argc == 2 && strcmp(argv[1], "threads") == 0;
    bool wants_sample = argc == 3 && strcmp(argv[2], "sample") == 0;
    long count = argc == 2 || wants_sample ? strtol(argv[1], NULL, 10) : 0;
    if (!wants_threads && (count <= 0 || count > MOST_TABLES || count % (SAMPLES * TABLES) != 0)) {
        fputs("Usage: scale TABLES [sample] | scale threads\n"
              "TABLES is a multiple of 1000, up to 100000\n", stderr);
        return 2;
    }
    api = TsGetApi(TS_API_VERSION);
    require(api != NULL, "the library does not offer this version of the interface");
    check(api->OpenRoom(rules, sizeof rules - 1, &options, &room, &error));
    name_users();
    make_scripts(room, 3, scripts);
    if (wants_threads) {
        measure_threads(room);
    } else {
        measure_tables(room, (uint32_t)count, wants_sample ? (uint32_t)count / SAMPLES : TABLES);
    }
    api->ReleaseRoom(room);
    return 0;
}
