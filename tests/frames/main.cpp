// Runs the tests for one fork, or those whose names contain the argument.
//
// The working folder holds Module (module.cpp), the tablesink library, other_library, and
// other_width: any library for the other bitness.
#include "exceptions.hpp"
#include "layout.hpp"
#include "loading.hpp"
#include "records.hpp"
#include "rounds.hpp"
#include "rules.hpp"
#include "scores.hpp"
#include "spectators.hpp"
#include "swapping.hpp"
#include "thinking.hpp"
#include "threads.hpp"
#include "worker.hpp"

int main(int count, char **arguments) {
    const Test *const groups[] = {LAYOUT_TESTS, LOADING_TESTS,   RULES_TESTS,    SCORE_TESTS,
                                  ROUND_TESTS,  SPECTATOR_TESTS, EXCEPTION_TESTS, THREAD_TESTS,
                                  SWAP_TESTS,   RECORD_TESTS,    WORKER_TESTS,   THINKING_TESTS};
    int passed = 0, failed = 0;
    for (size_t group = 0; group < sizeof groups / sizeof *groups; group++) {
        for (const Test *test = groups[group]; test->name; test++) {
            if (count > 1 && !strstr(test->name, arguments[1])) continue;
            failed_checks = 0;
            test->run();
            printf("%s %s\n", failed_checks ? "FAILED" : "ok", test->name);
            fflush(0);
            (failed_checks ? failed : passed)++;
        }
    }
    printf("%d passed, %d failed\n", passed, failed);
    return failed > 0 || passed == 0;
}
