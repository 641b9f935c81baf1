// The status files beside the module, and the limit on the robots' loss.
#ifndef FRAMES_STATUS_HPP
#define FRAMES_STATUS_HPP

#include "records.hpp"

namespace {

bool status_has(const char *text) { return Build("Module.7.status.json").count(text) > 0; }

// Lets this many seconds pass in the whole room.
void run_for(Bench &bench, int seconds) {
    for (int ms = 0; ms < seconds * 1000; ms += Bench::TICK_MS) bench.tick();
}

} // namespace

static void the_counts_survive_new_rules_and_a_new_library() {
    SwapBench bench;
    remove("Module.7.status.json");
    CHECK(bench.leave_costs(4) && status_has("\"closed\": false"));
    bench.save(LEAVE_COSTS_10);
    CHECK(bench.leave_costs(10) && bench.restart() && Build().change("house's share", "HOUSE'S SHARE").install());
    bench.pass();
    // The old library finishes its round.
    CHECK(libraries_loaded() == 2 && bench.leave_costs(10) && bench.leave_costs(10));
    bench.save("{\"flee_multiplyer\": 10}");
    bench.close();
    CHECK(count_logged(" info room 7 closed: rounds 4 (left 4, ") == 1 && logged("refused swaps 1,"));
    CHECK(status_has("\"closed\": true") && status_has("\"tables_playing\": 0") && status_has("\"swap_refused\""));
}

static void a_refused_swap_is_no_problem_once_the_file_is_put_back() {
    SwapBench bench;
    CHECK(bench.opens());
    bench.save("{\"flee_multiplyer\": 10}");
    remove(RULES_FILE);
    bench.pass();
    bench.close();
    CHECK(status_has("\"refused_swaps\": 1") && status_has("\"problems\": []"));
}

static void a_status_that_cannot_be_written_holds_up_no_table() {
    SwapBench bench;
    remove("Module.7.status.json");
    make_folder("Module.7.status.json");
    const bool has_played = bench.leave_costs(4) && bench.leave_costs(4);
    bench.close();
    remove_folder("Module.7.status.json");
    CHECK(has_played && logged("closed: rounds 2 "));
}

// That fork's gold is counted in hundredths.
#ifdef TABLESINK_FORK_WH6603
#define GOLD(amount) #amount "00"
#else
#define GOLD(amount) #amount
#endif

static void robots_that_have_lost_the_days_limit_rest_until_it_is_raised() {
    const Folder ledger(LEDGER_FOLDER);
    for (int is_restart = 0; is_restart < 2; is_restart++) {
        SwapBench bench("{\"game\": \"doudizhu\", \"robot_level\": \"easy\", \"robot_loss_limit\": " GOLD(400) "}");
        CHECK(bench.opens());
        Robot *first = bench.seat_robot(bench.table, 0, 1000000);
        CHECK(first && bench.seat_robot(bench.table, 1, 1000000));
        bench.seat(bench.people[2], 2);
        if (!is_restart) {
            // It pays 400, of which the other robot gets 200.
            for (int round = 0; round < 2; round++) {
                for (int second = 0; second < 60 && !bench.table.is_in_round; second++) run_for(bench, 1);
                CHECK(bench.table.is_in_round);
                bench.table.leave(first->user);
                bench.table.sit(first->user, 0);
                bench.table.hello(first->user);
                bench.table.ready(bench.people[2]);
            }
        }
        const int rounds = bench.table.rounds_started;
        run_for(bench, 70);
        bench.save("{\"robot_loss_limit\": " GOLD(399) "}");
        run_for(bench, 70);
        CHECK(logged(SWAPPED) && bench.table.rounds_started == rounds);
        if (is_restart) {
            write_file(RULES_FILE, "{\"robot_loss_limit\": " GOLD(401) "}");
            run_for(bench, 70);
            CHECK(bench.table.rounds_started == 1);
        }
        bench.close();
        CHECK(is_restart || (status_has("\"robots_resting\": true") && status_has("\"robots_today\": -" GOLD(400))));
    }
}

static const Test STATUS_TESTS[] = {TEST(the_counts_survive_new_rules_and_a_new_library),
                                    TEST(a_refused_swap_is_no_problem_once_the_file_is_put_back),
                                    TEST(a_status_that_cannot_be_written_holds_up_no_table),
                                    TEST(robots_that_have_lost_the_days_limit_rest_until_it_is_raised),
                                    {0, 0}};

#endif
