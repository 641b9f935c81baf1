// Runs the tests for one fork, or those whose names contain the argument.
//
// The working folder holds Module (module.cpp), the tablesink library, other_library, and
// other_width: any library for the other bitness.
#include "differences.hpp"
#include "exceptions.hpp"
#include "layout.hpp"
#include "layout_files.hpp"
#include "loading.hpp"
#include "matches.hpp"
#include "private_rooms.hpp"
#include "records.hpp"
#include "rounds.hpp"
#include "rules.hpp"
#include "scores.hpp"
#include "spectators.hpp"
#include "status.hpp"
#include "swapping.hpp"
#include "thinking.hpp"
#include "threads.hpp"
#include "timing.hpp"
#include "worker.hpp"

int main(int count, char **arguments) {
    const Test *const groups[] = {DIFFERENCE_TESTS, LAYOUT_TESTS, LOADING_TESTS, RULES_TESTS,     SCORE_TESTS,
                                  ROUND_TESTS,      TIMING_TESTS, THREAD_TESTS,  SPECTATOR_TESTS, EXCEPTION_TESTS,
                                  SWAP_TESTS,       RECORD_TESTS, WORKER_TESTS,  THINKING_TESTS,  PRIVATE_TESTS,
                                  MATCH_TESTS,      LAYOUT_FILE_TESTS, STATUS_TESTS};
    return run_tests(groups, sizeof groups / sizeof *groups, count > 1 ? arguments[1] : "");
}
