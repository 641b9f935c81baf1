// A table's timers, with the fork's rounding, haste and losses.
#ifndef EXAMPLE_TIMERS_HPP
#define EXAMPLE_TIMERS_HPP

#include "fork.hpp"

struct Timer {
    bool is_set;
    DWORD left_ms;
    WPARAM param;
};

class Timers {
public:
    Timer by_id[LAST_TIMER + 1];
    int expired, lost;

    Timers() : by_id(), expired(0), lost(0) {}

    void set(DWORD id, DWORD ms, WPARAM param) {
        const DWORD rounded_ms = (ms + TIMER_STEP_MS - 1) / TIMER_STEP_MS * TIMER_STEP_MS;
        const Timer timer = {!loses_timer(ms), rounded_ms > TIMER_EARLY_MS ? rounded_ms - TIMER_EARLY_MS : 0, param};
        by_id[id] = timer;
        lost += !timer.is_set;
    }

    void advance(DWORD ms, ITableFrameSink &sink) {
        for (DWORD id = FIRST_TIMER; id <= LAST_TIMER; id++) by_id[id].left_ms -= by_id[id].left_ms < ms ? by_id[id].left_ms : ms;
        for (WORD id = FIRST_TIMER; id <= LAST_TIMER; id++) {
            if (!by_id[id].is_set || by_id[id].left_ms > 0) continue;
            by_id[id].is_set = false;
            expired++;
            sink.OnTimerMessage(id, by_id[id].param);
        }
    }
};

#endif
