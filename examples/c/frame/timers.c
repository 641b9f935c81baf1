#define _POSIX_C_SOURCE 200809L
#include "timers.h"

#ifdef _WIN32
#include <windows.h>

static uint64_t real_ms(void) {
    LARGE_INTEGER ticks, per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    return (uint64_t)(ticks.QuadPart / (per_second.QuadPart / 1000));
}

static void sleep_ms(uint32_t delay_ms) { Sleep(delay_ms); }

#else
#include <time.h>

static uint64_t real_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

static void sleep_ms(uint32_t delay_ms) {
    struct timespec delay = {.tv_sec = delay_ms / 1000, .tv_nsec = delay_ms % 1000 * 1000000L};
    nanosleep(&delay, NULL);
}
#endif

uint64_t timers_now(const Timers *timers) {
    return timers->is_virtual ? timers->virtual_ms : real_ms();
}

void timers_go_virtual(Timers *timers) {
    timers->virtual_ms = timers_now(timers);
    timers->is_virtual = true;
}

void timers_set(Timers *timers, uint32_t id, uint32_t delay_ms, uint32_t param) {
    if (id >= TIMER_IDS) return;
    timers->by_id[id] =
        (Timer){.set = true, .id = id, .param = param, .due_ms = timers_now(timers) + delay_ms};
}

void timers_kill(Timers *timers, uint32_t id) {
    if (id < TIMER_IDS) timers->by_id[id].set = false;
}

static const Timer *earliest(const Timers *timers) {
    const Timer *first = NULL;
    for (const Timer *timer = timers->by_id; timer < timers->by_id + TIMER_IDS; timer++) {
        if (timer->set && (!first || timer->due_ms < first->due_ms)) first = timer;
    }
    return first;
}

bool timers_next_delay(const Timers *timers, uint32_t *delay_ms) {
    const Timer *first = earliest(timers);
    uint64_t now_ms = timers_now(timers);
    if (!first) return false;
    *delay_ms = first->due_ms > now_ms ? (uint32_t)(first->due_ms - now_ms) : 0;
    return true;
}

void timers_wait(Timers *timers, uint32_t delay_ms) {
    if (timers->is_virtual) {
        timers->virtual_ms += delay_ms;
    } else {
        sleep_ms(delay_ms);
    }
}

bool timers_take_expired(Timers *timers, Timer *expired) {
    const Timer *first = earliest(timers);
    if (!first || first->due_ms > timers_now(timers)) return false;
    *expired = *first;
    timers_kill(timers, first->id);
    return true;
}
