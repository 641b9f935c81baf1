// How long a swap holds the frame's thread.
// It changes a file under idle tables of robots, then times the empty calls that load it, move the
// tables and unload the old library. The file is in the page cache.
#include "../tests/frames/crowd.hpp"
#include <algorithm>

enum { SWAPS = 101, CALLS_A_SECOND = 30 };

static double now_ms(clockid_t clock) {
    timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

// A figure for each swap.
struct Series {
    double ms[SWAPS];

    void print() {
        std::sort(ms, ms + SWAPS);
        printf("  %6.2f %6.2f", ms[SWAPS / 2], ms[SWAPS - 1]);
    }
};

static void measure(Crowd &crowd, bool swaps_library) {
    Series longest_cpu = {}, longest_wall = {}, total_cpu = {};
    for (int swap = 0; swap < SWAPS; swap++) {
        // A scene gives each robot a client, which the swap must then take from it.
        for (int index = 0; index < crowd.robot_count; index++) crowd.robots[index].table->hello(crowd.robots[index].user);
        const int swaps = swaps_logged, unloads = unloads_logged;
        if (swaps_library) crowd.replace_library();
        else crowd.save_new_rules();
        for (int call = 0; call < 2 * CALLS_A_SECOND; call++) {
            if (call % CALLS_A_SECOND == 0) crowd.clock_ms += 1000;
            const double wall = now_ms(CLOCK_MONOTONIC), cpu = now_ms(CLOCK_THREAD_CPUTIME_ID);
            crowd.call();
            const double took_cpu = now_ms(CLOCK_THREAD_CPUTIME_ID) - cpu, took_wall = now_ms(CLOCK_MONOTONIC) - wall;
            longest_cpu.ms[swap] = std::max(longest_cpu.ms[swap], took_cpu);
            longest_wall.ms[swap] = std::max(longest_wall.ms[swap], took_wall);
            total_cpu.ms[swap] += took_cpu;
        }
        require(swaps_logged == swaps + 1 && unloads_logged == unloads + swaps_library, "a swap did not finish");
    }
    printf("%-8s", swaps_library ? "library" : "rules");
    longest_cpu.print();
    longest_wall.print();
    total_cpu.print();
    printf("\n");
}

int main() {
    Crowd &crowd = *new Crowd(Room::TABLES);
    printf("Median and worst of %d swaps, in ms: longest call (CPU), longest call (wall), all calls (CPU)\n", SWAPS);
    measure(crowd, false);
    measure(crowd, true);
    crowd.close();
}
