/* The callbacks, and the table's own virtual clock. */
#ifndef SOAK_FRAME_H
#define SOAK_FRAME_H

#include "table.h"

/* Makes the table's sink. */
void attach_sink(Table *table);

/* Moves the clock to the timer, and lets it expire. */
void expire_timer(Table *table);

#endif
