/* People coming, going and losing their connections. */
#ifndef SOAK_PEOPLE_H
#define SOAK_PEOPLE_H

#include "table.h"

/* Between rounds: some go, and others come until the table has its crowd. */
void change_seats(Table *table);
void send_everyone_home(Table *table);

void sit_down(Table *table, Person *seat, int64_t balance, uint8_t bot);
void stand_up(Table *table, Person *person);
void drop(Table *table, Person *seat);
/* The frame says that the watched player shows their hand to all. */
void watch(Table *table, Person *spectator, TsUser user);
/* An id of 0 stands for everyone. */
void permit(Table *table, const Person *seat, uint32_t spectator_id, bool allowed);

/* Each of these picks someone at random, and does nothing if they do not fit. */
void drop_or_return(Table *table);
void leave_or_arrive(Table *table);
void come_to_watch_or_go(Table *table);
void show_or_hide_hand(Table *table);

Person *any_seat(Table *table);

#endif
