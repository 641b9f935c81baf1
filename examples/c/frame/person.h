/* The person at the terminal. They know only what their chair is sent. */
#ifndef FRAME_PERSON_H
#define FRAME_PERSON_H

#include "table.h"

typedef struct Person {
    Table *table;
    Seat *seat;
    uint64_t deadline_ms;
    bool autoplay;
    /* Whether a prompt is open, and a digest of the moves last listed; 0 for none. */
    bool asked;
    uint32_t listed;
    /* They have quit, or their input has ended. */
    bool gone;
    bool failed;
} Person;

/* Takes the first chair from its bot. */
void person_sit(Person *person, Table *table);
void person_release(Person *person);
/* Plays a round that has started, on the real clock, to its end. */
bool person_play_round(Person *person);
bool person_wants_another_round(Person *person);

#endif
