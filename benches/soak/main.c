/* Many tables, for a long time, with all that goes wrong at them. docs/testing.md has the method. */
#define _POSIX_C_SOURCE 200809L
#include "common.h"
#include "life.h"
#include "memory.h"
#include "rooms.h"
#include "tricks.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct Options {
    uint32_t tables, rounds, seed, first, tricks;
    const char *trick_rules;
} Options;

static double kind_seconds[MAX_KINDS];

static void usage(void) {
    fprintf(stderr,
            "Usage: soak [--tables N] [--rounds N] [--seed N] [--first N] [--tricks N] [--trick-rules KEYS]\n"
            "  --tables  how many, from 1 to 1000000 (10000)\n"
            "  --rounds  at each table, from %d (1000)\n"
            "  --seed    of every choice, and of the deals at half of the tables (1)\n"
            "  --first   the first table's number (0); with --tables 1 it repeats that table alone\n"
            "  --tricks  rounds in which to try each trick, or 0 for none (as --rounds)\n"
            "  --trick-rules  keys for the tricks' rooms, such as '\"cap_wins\": false' (none)\n",
            MEMORY_SAMPLES);
    exit(2);
}

static Options read_options(char **words) {
    Options options = {.tables = 10000, .rounds = 1000, .seed = 1, .tricks = UINT32_MAX, .trick_rules = ""};
    for (; *words; words += 2) {
        if (!strcmp(*words, "--trick-rules") && words[1]) {
            options.trick_rules = words[1];
            continue;
        }
        uint32_t *option = !strcmp(*words, "--tables")   ? &options.tables
                           : !strcmp(*words, "--rounds") ? &options.rounds
                           : !strcmp(*words, "--seed")   ? &options.seed
                           : !strcmp(*words, "--first")  ? &options.first
                           : !strcmp(*words, "--tricks") ? &options.tricks
                                                         : NULL;
        char *end;
        if (!option || !words[1]) usage();
        unsigned long long value = strtoull(words[1], &end, 10);
        if (end == words[1] || *end || value > INT32_MAX) usage();
        *option = (uint32_t)value;
    }
    if (options.tables < 1 || options.tables > 1000000 || options.rounds < MEMORY_SAMPLES) usage();
    if (options.tricks == UINT32_MAX) options.tricks = options.rounds;
    return options;
}

static double cpu_seconds(void) { return (double)clock() / CLOCKS_PER_SEC; }

/* Every table plays one more round. Tables of a kind are neighbours, so the clock is read seldom. */
static void play_lap(Table *tables, const Options *options, uint32_t lap) {
    double since = cpu_seconds();
    for (Table *table = tables, *end = tables + options->tables; table < end; table++) {
        play_until(table, lap, lap == options->rounds);
        if (table + 1 < end && table[1].room->kind == table->room->kind) continue;
        double now = cpu_seconds();
        kind_seconds[table->room->kind - kinds] += now - since;
        since = now;
    }
}

static void print_mix(const Table *tables, uint32_t count) {
    puts("game       wire      tables    rounds  CPU s        revenue          house");
    for (const Kind *kind = kinds; kind < kinds + kind_count; kind++) {
        int64_t seen = 0, rounds = 0, revenue = 0, house = 0;
        for (const Table *table = tables; table < tables + count; table++) {
            if (table->room->kind != kind) continue;
            seen++;
            rounds += table->rounds;
            revenue += table->books.revenue;
            house += table->books.house;
        }
        printf("%-10s %-8s %7" PRId64 " %9" PRId64 " %6.1f %14" PRId64 " %14" PRId64 "\n", kind->game,
               kind->wire, seen, rounds, kind_seconds[kind - kinds], revenue, house);
    }
}

#define AS_TEXT(name, text) text,
static void print_counters(bool all_expected) {
    static const char *const names[] = {COUNTERS(AS_TEXT)};
    putchar('\n');
    for (int index = 0; index < COUNTER_COUNT; index++) {
        printf("%12" PRIu64 " %s\n", counters[index], names[index]);
        REQUIRE(NULL, counters[index] > 0 || !all_expected, "the run had no %s", names[index]);
    }
}

int main(int argc, char **argv) {
    Options options = read_options(argv + (argc > 0));
    uint64_t rounds = (uint64_t)options.tables * options.rounds;
    int64_t samples[MEMORY_SAMPLES];
    int sampled = 0;
    Table *tables = calloc(options.tables, sizeof *tables);
    api = TsGetApi(TS_API_VERSION);
    REQUIRE(NULL, tables, "out of memory");
    REQUIRE(NULL, api, "the library does not offer this version of the interface");
    printf("%" PRIu64 " rounds at %u tables, with seed %u\n\n", rounds, options.tables, options.seed);

    /* The C library keeps the time zone, once anyone has asked for it. */
    localtime(&(time_t){0});
    int64_t before = heap_bytes();
    open_rooms();
    for (uint32_t index = 0; index < options.tables; index++) {
        open_table(&tables[index], options.first + index, options.seed);
    }
    for (uint32_t lap = 1; lap <= options.rounds; lap++) {
        if ((uint64_t)lap * MEMORY_SAMPLES / options.rounds > (uint64_t)sampled) {
            samples[sampled++] = heap_bytes() - before;
            if (rounds >= 1000000) {
                fprintf(stderr, "round %u of %u, %.0f s of CPU\n", lap, options.rounds, cpu_seconds());
            }
        }
        play_lap(tables, &options, lap);
    }
    for (uint32_t index = 0; index < options.tables; index++) close_table(&tables[index]);
    close_rooms();

    print_mix(tables, options.tables);
    print_counters(options.tables >= 400);
    check_memory(samples, before, heap_bytes());
    if (options.tricks) try_tricks(options.tricks, options.seed, options.trick_rules);
    printf("\nPassed in %.0f s of CPU: no table stalled, no round was void, and every point is accounted for.\n",
           cpu_seconds());
    free(tables);
    return 0;
}
