/* The library, failing, dice and counters. */
#ifndef SOAK_COMMON_H
#define SOAK_COMMON_H

#include "table.h"

#define COUNTERS(X) \
    X(MOVES, "moves") X(EXPIRIES, "timer expiries") X(TIMEOUTS, "turns left to run out") \
    X(AUTOPLAYS, "autoplay switches") X(DROPS, "drops") X(RETURNS, "reconnections") \
    X(LEAVERS, "leavers") X(NEWCOMERS, "newcomers in a round") X(SPECTATORS, "spectators") \
    X(DISMISSALS, "dismissals") X(DESERTIONS, "rounds left to the timers") \
    X(STRAY_TIMERS, "early or stale expiries") X(BAD_PACKETS, "bad packets") \
    X(ENTROPY, "entropy added") X(RECORDS, "records") X(AUDITS, "records audited") \
    X(RESTORES, "saves restored")

#define AS_CONSTANT(name, text) name,
enum { COUNTERS(AS_CONSTANT) COUNTER_COUNT };

extern uint64_t counters[COUNTER_COUNT];
extern const TsApi *api;
extern TsError error;

/* Ends the run. The table may be null. */
void fail(const Table *table, const char *format, ...) __attribute__((noreturn, format(printf, 2, 3)));

#define REQUIRE(table, holds, ...) ((holds) ? (void)0 : fail(table, __VA_ARGS__))

/* Fails on any status but TS_OK. */
#define CHECK(table, call) check_status(table, call, #call)
void check_status(const Table *table, int32_t status, const char *call);

/* From the table's own stream. */
uint32_t below(Table *table, uint32_t bound);
bool one_in(Table *table, uint32_t odds);
void fill_random(Table *table, uint8_t *bytes, size_t length);

#endif
