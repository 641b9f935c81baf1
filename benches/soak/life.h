/* What happens next at a table, and the watch for one that has stalled. */
#ifndef SOAK_LIFE_H
#define SOAK_LIFE_H

#include "table.h"

void open_table(Table *table, uint32_t number, uint32_t seed);

/* With those who sit there. */
void begin_round(Table *table);

/* Plays until the table has finished this many rounds. Unless they are its last, it is left inside the next. */
void play_until(Table *table, uint32_t rounds, bool last);

void close_table(Table *table);

#endif
