#include "common.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

uint64_t counters[COUNTER_COUNT];
const TsApi *api;
TsError error = {.size = sizeof error};

void fail(const Table *table, const char *format, ...) {
    va_list arguments;
    fflush(stdout);
    fputs("soak: ", stderr);
    if (table) {
        fprintf(stderr, "table %u (%s, %s, %s%s), round %u: ", table->number, table->room->info.game,
                table->room->info.wire, table->room->gold ? "gold" : "score",
                table->unseeded ? ", unseeded" : "", table->rounds + 1);
    }
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(1);
}

void check_status(const Table *table, int32_t status, const char *call) {
    REQUIRE(table, status == TS_OK, "%s gave %d: %s", call, status, error.message);
}

/* SplitMix64. */
static uint64_t next_random(Table *table) {
    uint64_t mixed = table->random += UINT64_C(0x9E3779B97F4A7C15);
    mixed = (mixed ^ mixed >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94D049BB133111EB);
    return mixed ^ mixed >> 31;
}

uint32_t below(Table *table, uint32_t bound) {
    return (uint32_t)((next_random(table) >> 32) * bound >> 32);
}

bool one_in(Table *table, uint32_t odds) { return below(table, odds) == 0; }

void fill_random(Table *table, uint8_t *bytes, size_t length) {
    for (size_t index = 0; index < length; index++) bytes[index] = (uint8_t)next_random(table);
}
