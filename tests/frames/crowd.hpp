// A room of 1,000 斗地主 tables with robots at them, and its operator.
#ifndef FRAMES_CROWD_HPP
#define FRAMES_CROWD_HPP

#define ROOM_TABLES 1000
#define ROOM_ROBOTS 3000
#define ROOM_TICK_MS 500

#include "bench.hpp"
#include "builds.hpp"

inline void require(bool holds, const char *otherwise) {
    if (holds) return;
    printf("FAILED %s\n", otherwise);
    exit(1);
}

static int swaps_logged, unloads_logged;

inline void count_log_line(unsigned level, const char *text) {
    require(level == TS_LOG_INFO, text);
    swaps_logged += strstr(text, " swapped: ") != 0;
    unloads_logged += strstr(text, " unloaded: ") != 0;
}

namespace {

class Crowd : public Bench {
public:
    enum { BALANCE = 10000000 };

    // What a leave costs in the rules file, in cell scores.
    size_t saved_cost;

    // The other tables stay empty.
    explicit Crowd(int seated_tables)
        : Bench("{\"game\": \"doudizhu\", \"robot_level\": \"easy\", \"bot_delay_ms\": 1000}"), saved_cost(4) {
        module.library = SWAPPED_LIBRARY;
        module.trace = count_log_line;
        option.REVENUE_RATE = BY_FAMILY(5, 50);
        replace_library();
        require(opens(), "the room did not open");
        for (int index = 0; index < seated_tables * 3; index++) {
            require(seat_robot(tables[index / 3], index % 3, BALANCE) != 0, "a robot could not sit");
        }
    }

    void replace_library() { require(build_.install(), "the library's file cannot be replaced"); }

    void save_new_rules() {
        saved_cost = 4 + (saved_cost - 3) % 37;
        tablesink::Line rules;
        write_file(RULES_FILE, (rules << "{\"flee_multiplier\": " << saved_cost << "}").text());
    }

    // A call that does nothing, but for the adapter's upkeep.
    void call() { tables[TABLES - 1].sink->OnTimerMessage(LAST_TIMER, 0); }

private:
    const Build build_;
};

} // namespace

#endif
