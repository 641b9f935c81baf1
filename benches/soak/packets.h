/* What clients send, honest or not. */
#ifndef SOAK_PACKETS_H
#define SOAK_PACKETS_H

#include "table.h"

/* Someone connected from whom a move is due, or null. */
Person *find_due(Table *table);

void send_move(Table *table, const Person *person);
void switch_autoplay(Table *table);
void send_bad_packet(Table *table);

#endif
