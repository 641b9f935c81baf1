// A frame that throws. An exception that reached Rust would abort this program.
#include "bench.hpp"

static const char *throwing_method;

static void throw_once(const char *method) {
    if (!throwing_method || strcmp(method, throwing_method) != 0) return;
    throwing_method = 0;
    throw 1;
}

static void an_exception_in_any_callback_is_logged_and_the_table_plays_on() {
    // The frame's method, and the callback that the log names.
    const char *const cases[][2] = {{"GetSitter", "GetSeatInfo"},
                                    {"SetGameStatus", "SetGameStatus"},
                                    {"SendTableData", "SendTableData"},
                                    {"SendUserData", "SendUserData"},
                                    {"SendGameScene", "SendGameScene"},
                                    {"SendGameMessage", "SendGameMessage"},
                                    {"SetGameTimer", "SetGameTimer"},
                                    {"KillGameTimer", "KillGameTimer"},
                                    {"WriteUserScore", "WriteUserScore"},
                                    {"ConcludeGame", "ConcludeGame"},
#ifdef EXAMPLE_CLASSIC
                                    {"SendLookonData", "SendLookonData"}};
#else
                                    {"GetCellScore", "GetCellScore"},
                                    {"CalculateRevenue", "CalculateRevenue"}};
#endif
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        Bench bench;
        CHECK(bench.start() && bench.table.DismissGame());
        bench.table.on_call = throw_once;
        throwing_method = cases[index][0];
        bench.watch(3, 0);
        bench.table.permit(bench.people[0], 0, true);
        bench.restart();
        bench.table.hello(bench.people[3]);
        bench.wait_for_message();
        bench.table.leave(bench.people[1]);
        check(!throwing_method && count_logged("the frame threw an exception in ") == 1 && logged(cases[index][1]),
              cases[index][0], __FILE__, __LINE__);
        // A frame whose ConcludeGame failed still counts the table as playing.
        if (bench.table.is_in_round) bench.table.conclude(0);
        bench.seat(bench.people[1], 1);
        CHECK(bench.restart() && bench.finish_round(bench.table) && !audit(bench.table, false));
    }
}

static void throw_from_trace(unsigned, const char *) { throw 1; }

static void an_exception_in_the_trace_function_is_logged() {
    Bench bench("{\"game\": \"doudizhu\", \"flee_shared\": false}");
    bench.module.trace = throw_from_trace;
    CHECK(bench.start_and_leave() && logged("the house's share") && logged("the trace function threw"));
}

const Test EXCEPTION_TESTS[] = {
    TEST(an_exception_in_any_callback_is_logged_and_the_table_plays_on),
    TEST(an_exception_in_the_trace_function_is_logged),
    {0, 0}};
