/* The mix of games, wires and rooms. */
#ifndef SOAK_ROOMS_H
#define SOAK_ROOMS_H

#include "table.h"

enum { MAX_KINDS = 64 };
/* Every game of the module on each of its wires, once the rooms are open. */
extern Kind kinds[MAX_KINDS];
extern int kind_count;

/* The options need only the kind of room, the revenue and the flags. */
void open_room(Room *room, const Kind *kind, const char *more_rules, TsRoomOptions options);

void open_rooms(void);
void close_rooms(void);

/* Tables take the kinds in turn, as many of each as its share. */
const Room *choose_room(Table *table);

#endif
