/* The mix of games, wires and rooms. */
#ifndef SOAK_ROOMS_H
#define SOAK_ROOMS_H

#include "table.h"

enum { KIND_COUNT = 13 };
extern const Kind kinds[KIND_COUNT];

/* The options need only the kind of room, the revenue and the flags. */
void open_room(Room *room, const Kind *kind, const char *more_rules, TsRoomOptions options);

void open_rooms(void);
void close_rooms(void);

/* Each hundred tables hold the whole mix. */
const Room *choose_room(Table *table);

#endif
