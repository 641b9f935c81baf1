// A table's timers, with an engine's rounding, haste, slowness and losses.
#ifndef EXAMPLE_TIMERS_HPP
#define EXAMPLE_TIMERS_HPP

#include "fork.hpp"

struct TimerEngine {
    DWORD step_ms, early_ms;
    // Whether it loses a timer that is shorter than `early_ms`, or off the step.
    bool loses;
    // How long it takes to count 100 ms.
    DWORD percent;
};

// In the order of Fork. The last is fish's again, at the default tick of Windows.
const TimerEngine TIMER_ENGINES[] = {{200, 0, false, 100}, {30, 0, false, 100},  {25, 500, false, 100},
                                     {25, 500, true, 100}, {200, 0, false, 100}, {25, 500, false, 125}};

struct Timer {
    bool is_set;
    DWORD left_ms;
    WPARAM param;
};

class Timers {
public:
    Timer by_id[LAST_TIMER + 1];
    TimerEngine engine;
    int expired, lost;

    Timers() : by_id(), engine(TIMER_ENGINES[FORK]), expired(0), lost(0) {}

    void set(DWORD id, DWORD ms, WPARAM param) {
        const DWORD rounded_ms = (ms + engine.step_ms - 1) / engine.step_ms * engine.step_ms;
        const DWORD counted_ms = rounded_ms > engine.early_ms ? rounded_ms - engine.early_ms : 0;
        const bool is_lost = engine.loses && (ms < engine.early_ms || ms % engine.step_ms != 0);
        const Timer timer = {!is_lost, static_cast<DWORD>(counted_ms * 1ULL * engine.percent / 100), param};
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
