// Compile a module with `-include frame/virtual_clock.hpp`, and its deadlines follow this frame's
// clock, so that a round takes no real time. A module for a real frame leaves it out.
#ifndef EXAMPLE_VIRTUAL_CLOCK_HPP
#define EXAMPLE_VIRTUAL_CLOCK_HPP

static const unsigned *frame_clock_ms;
#define TABLESINK_TICKS_MS() (*frame_clock_ms)
#define TABLESINK_WAITS_FOR_ROBOTS true

#ifdef _WIN32
extern "C" __declspec(dllexport)
#else
extern "C" __attribute__((visibility("default")))
#endif
void UseFrameClock(const unsigned *clock_ms) { frame_clock_ms = clock_ms; }

#endif
