// A table's timer, on any fork's timer engine. No header says how an engine behaves, and they differ:
// - Some take 500 ms off a timer, and lose one that is shorter, or is no multiple of 25 ms.
// - Some count their sleeps, and so run a quarter late.
// - The rest round up to a step of 25 to 200 ms.
// The library sets a timer again if it expires early, so only a late or lost one does harm.
#ifndef TABLESINK_ADAPTER_TIMER_HPP
#define TABLESINK_ADAPTER_TIMER_HPP

#include "base.hpp"

namespace tablesink {
namespace {

// What a room's tables have learnt of the engine.
struct TimerHabits {
    volatile bool is_early;
    volatile uint32_t times_punctual;

    TimerHabits() : is_early(false), times_punctual(0) {}
};

class FrameTimer {
public:
    explicit FrameTimer(TimerHabits &engine) : engine_(&engine), asked_ms_(0), set_at_ms_(0), param_(0) {}

    // What to ask the engine for, so that it expires no later than it must.
    uint32_t safe_delay(uint32_t delay_ms) const {
        if (delay_ms > DAY_MS) delay_ms = DAY_MS;
        if (delay_ms > SHORT_MS) delay_ms -= delay_ms / 4;
        const uint32_t stepped_ms = delay_ms < STEP_MS ? +STEP_MS : (delay_ms + STEP_MS - 1) / STEP_MS * STEP_MS;
        if (!engine_->is_early && engine_->times_punctual >= PROOFS) return stepped_ms;
        const uint32_t asked_ms = stepped_ms + (engine_->is_early ? +LEAD_MS : 0);
        return asked_ms < NEVER_LOST_MS ? +NEVER_LOST_MS : asked_ms;
    }

    void note_set(uint32_t asked_ms, uint32_t param) {
        asked_ms_ = asked_ms;
        set_at_ms_ = TABLESINK_TICKS_MS();
        param_ = param;
    }

    // Learns from a short timer whether the engine is one of the early ones. A long one cannot tell,
    // since an engine may be both early and slow.
    void note_expiry(uint32_t param) {
        const uint32_t asked_ms = asked_ms_;
        if (param != param_ || asked_ms < NEVER_LOST_MS || asked_ms > SHORT_MS) return;
        asked_ms_ = 0;
        const uint32_t took_ms = TABLESINK_TICKS_MS() - set_at_ms_;
        if (took_ms + LEAD_MS / 2 < asked_ms) engine_->is_early = true;
        // A later one may be an early timer that a busy frame has held up.
        else if (took_ms + STEP_MS >= asked_ms && took_ms <= asked_ms + LEAD_MS / 2) engine_->times_punctual = engine_->times_punctual + 1;
    }

private:
    enum { STEP_MS = 25, LEAD_MS = 500, NEVER_LOST_MS = 550, SHORT_MS = 1000, DAY_MS = 24 * 60 * 60 * 1000 };
    // Punctual expiries after which a timer under NEVER_LOST_MS is asked for.
    enum { PROOFS = 4 };

    TimerHabits *engine_;
    volatile uint32_t asked_ms_, set_at_ms_, param_;
};

} // namespace
} // namespace tablesink

#endif
