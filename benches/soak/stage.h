/* A gold table of its own for one trick, under the default rules and with no revenue. */
#ifndef SOAK_STAGE_H
#define SOAK_STAGE_H

#include "table.h"

enum { RICH = 100000 * CELL_SCORE };

typedef struct Attempt {
    const Kind *kind;
    /* Keys beside the defaults, to show what a trick gains without its guard. */
    const char *rules;
    uint32_t rounds, seed;
    /* Filled in by open_stage. */
    Room room;
    Table table;
    uint16_t players;
} Attempt;

/* In a room that allows seeds the bots have no secret, and a round can be played twice. */
Table *open_stage(Attempt *attempt, bool allows_seeds);
void close_stage(Attempt *attempt);

/* Sends everyone home, and seats the trickster in chair 0 and rich bots of this level beside it. */
void cast(Attempt *attempt, int64_t balance, uint8_t own_level, uint8_t others_level);
/* The same number gives the same deal. */
void deal(Attempt *attempt, uint32_t number);
/* Lets the timer expire until the round ends, or this often. Returns how often it did. */
uint32_t run_timers(Table *table, uint32_t most);
/* Lets the timer expire until this person is due. False if the round ends first. */
bool await_turn(Table *table, const Person *person);
int32_t send_packet(Table *table, const Person *person, const TsMove *move);
int32_t try_json(Table *table, const Person *person, const char *json);

/* The person's view of the round as JSON, until the next call. */
const char *round_seen_by(Table *table, const Person *person);
/* What follows a key, given with its quotes and colon. */
const char *value_of(const Table *table, const char *json, const char *key);

bool is_game(const Attempt *attempt, const char *game);

/* A mean, and how far luck may have taken it. */
typedef struct Tally {
    double count, sum, squares;
} Tally;

void add(Tally *tally, double gain);
/* Prints the mean gain, and says whether it is above `allowed` by over four standard errors. */
bool pays(const Attempt *attempt, const char *trick, Tally tally, const char *unit, double allowed);

#endif
