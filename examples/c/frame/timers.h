/* A table's clock and its timers. */
#ifndef FRAME_TIMERS_H
#define FRAME_TIMERS_H

#include <stdbool.h>
#include <stdint.h>

#define TIMER_IDS 20

typedef struct Timer {
    bool set;
    uint32_t id, param;
    uint64_t due_ms;
} Timer;

/* Zeroed, it runs on the real clock. */
typedef struct Timers {
    /* A virtual clock stands still until timers_wait moves it. */
    bool is_virtual;
    uint64_t virtual_ms;
    Timer by_id[TIMER_IDS];
} Timers;

uint64_t timers_now(const Timers *timers);
/* Leaves the real clock for good, from the time that it shows. */
void timers_go_virtual(Timers *timers);
void timers_set(Timers *timers, uint32_t id, uint32_t delay_ms, uint32_t param);
void timers_kill(Timers *timers, uint32_t id);
/* Finds how long it is until the next expiry. False if no timer is set. */
bool timers_next_delay(const Timers *timers, uint32_t *delay_ms);
void timers_wait(Timers *timers, uint32_t delay_ms);
/* Takes out the earliest timer, if it has expired. */
bool timers_take_expired(Timers *timers, Timer *expired);

#endif
