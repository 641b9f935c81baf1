/* Who sits where, and the books: what a platform keeps in its database. */
#ifndef FRAME_SEATS_H
#define FRAME_SEATS_H

#include <stdbool.h>
#include <tablesink.h>

typedef struct Seat {
    const char *name;
    TsUser user;
    /* TS_BOT_NONE for the person at the terminal. */
    uint32_t bot_level;
    int64_t balance;
    /* All that they have brought to the table. */
    int64_t bought;
} Seat;

typedef struct Seats {
    uint16_t count;
    Seat by_chair[TS_MAX_CHAIRS];
    int64_t revenue, house;
    /* Points such as ratings, which come from nobody. */
    int64_t awarded;
} Seats;

void seats_fill_with_bots(Seats *seats, uint16_t count, uint32_t bot_level, int64_t balance);
/* Adds to each balance that is below the room's entry score. */
void seats_top_up(Seats *seats, int64_t entry_score, int64_t amount);
void seats_settle(Seats *seats, const TsSettlement *settlement);
void seats_print_balances(const Seats *seats);
/* Prints the totals. False if a point was lost or made. */
bool seats_close_books(const Seats *seats);

#endif
