// New rules and new libraries while the room runs.
#ifndef FRAMES_SWAPPING_HPP
#define FRAMES_SWAPPING_HPP

#include "bench.hpp"
#include "builds.hpp"

const char SWAPPED[] = " info room 7 swapped: ", REFUSED[] = " error room 7 swap refused, and the room runs on: ";
const char LEAVE_COSTS_10[] = "{\"flee_multiplier\": 10}", LEAVE_COSTS_20[] = "{\"flee_multiplier\": 20}";

class SwapBench : public Bench {
public:
    explicit SwapBench(const char *rules = "{\"game\": \"doudizhu\"}", WORD chair_count = 3) : Bench(rules, chair_count) {
        module.library = SWAPPED_LIBRARY;
        check(Build().install(), "the library cannot be copied", __FILE__, __LINE__);
    }

    // Seconds in which the frame calls only the second table, with a timer that it never set.
    void pass(int seconds = 4) {
        while (seconds-- > 0) {
            clock_ms += 1000;
            tables[1].sink->OnTimerMessage(LAST_TIMER, 0);
        }
    }

    void save(const char *rules) {
        write_file(RULES_FILE, rules);
        pass();
    }

    // The first player leaves the round in play, or else the next one, and comes back.
    bool leave_costs(int cells) {
        if (!table.is_in_round && !(table.sitters[0] ? restart() : start())) return false;
        table.leave(people[0]);
        const bool has_paid = wrote(0, KIND_FLEE, -100 * cells);
        table.sit(people[0], 0);
        table.hello(people[0]);
        return has_paid;
    }

    bool refused_once(const char *cause) {
        pass();
        return count_logged(REFUSED) == 1 && logged(cause) && !logged(SWAPPED);
    }
};

static void swapped_rules_wait_for_the_next_round() {
    SwapBench bench;
    CHECK(bench.start());
    bench.save(LEAVE_COSTS_10);
    CHECK(count_logged(SWAPPED) == 1 && bench.leave_costs(4) && bench.leave_costs(10));
    bench.save(LEAVE_COSTS_10);
    CHECK(count_logged(SWAPPED) == 1 && libraries_loaded() == 1);
}

static void a_swap_is_noticed_by_the_start_that_ends_a_quiet_spell() {
    SwapBench bench;
    CHECK(bench.leave_costs(4));
    bench.table.ready(bench.people[1]);
    bench.table.ready(bench.people[2]);
    write_file(RULES_FILE, LEAVE_COSTS_10);
    bench.clock_ms += 60000;
    CHECK(bench.leave_costs(10));
}

static void a_swap_follows_the_rules_file_that_a_restart_would_read() {
    SwapBench bench;
    CHECK(bench.opens());
    bench.save(LEAVE_COSTS_10);
    write_file(ROOM_RULES_FILE, LEAVE_COSTS_20);
    bench.pass();
    CHECK(bench.leave_costs(20));
    remove(ROOM_RULES_FILE);
    bench.pass();
    CHECK(bench.leave_costs(10));
    remove(RULES_FILE);
    bench.pass();
    CHECK(bench.leave_costs(4));
}

static void a_save_that_is_caught_halfway_is_not_swapped_in_or_refused() {
    SwapBench bench;
    write_file(RULES_FILE, LEAVE_COSTS_10);
    CHECK(bench.opens());
    const char *const stages[] = {0, "", "{\"flee_multiplier\": 2"};
    for (int stage = 0; stage < 3; stage++) {
        if (stages[stage]) write_file(RULES_FILE, stages[stage]);
        else remove(RULES_FILE);
        bench.pass(1);
        CHECK(bench.leave_costs(10));
    }
    bench.save(LEAVE_COSTS_20);
    CHECK(bench.leave_costs(20) && count_logged(SWAPPED) == 1 && !logged(REFUSED));
}

static void a_swap_to_wrong_rules_is_refused_once() {
    const char *const cases[][2] = {{"{\"flee_multiplyer\": 10}", "flee_multiplyer"},
                                    {"{\"flee_multiplier\": 1", "line 1"},
                                    {"{\"game\": \"gomoku\"}", "this module plays doudizhu"},
                                    {"{\"wire\": \"json\"}", "cannot change the wire from \"native\" to \"json\""}};
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        SwapBench bench;
        CHECK(bench.start());
        bench.save(cases[index][0]);
        CHECK(bench.refused_once(cases[index][1]) && bench.leave_costs(4) && bench.leave_costs(4));
        bench.save(LEAVE_COSTS_10);
        CHECK(bench.leave_costs(10));
    }
}

static void a_swap_that_changes_the_chairs_is_refused() {
    SwapBench bench(TAIZHOU, 4);
    CHECK(bench.opens());
    bench.save("{\"chairs\": 3}");
    CHECK(bench.refused_once("the rules seat 3, and this module's tables have 4 chairs") && bench.start(4));
}

static void a_swap_that_changes_a_stock_clients_clocks_is_refused() {
    SwapBench bench(RONGYAO_WIRE);
    CHECK(bench.opens());
    bench.save("{\"bid_seconds\": 10}");
    CHECK(bench.refused_once("\"bid_seconds\", which seated clients cannot be told again, from 20 to 10"));
    bench.save("{\"bid_seconds\": 20, \"flee_multiplier\": 30}");
    CHECK(bench.leave_costs(30));
}

#ifndef EXAMPLE_CLASSIC
static void a_swap_keeps_the_frames_custom_rule() {
    SwapBench bench(RONGYAO_WIRE);
    bench.option.cbCustomRule[2] = 25;
    CHECK(bench.opens());
    bench.option.cbCustomRule[2] = 0;
    bench.save("{\"max_redeals\": 1}");
    CHECK(logged(SWAPPED) && bench.leave_costs(25));
}
#endif

static void a_swapped_library_plays_the_next_round_and_the_old_one_is_unloaded() {
    SwapBench bench("{\"game\": \"doudizhu\", \"flee_shared\": false}");
    CHECK(bench.start() && Build().change("house's share", "HOUSE'S SHARE").install());
    bench.pass();
    CHECK(count_logged(SWAPPED) == 1 && libraries_loaded() == 2 && !logged("unloaded: "));
    CHECK(bench.leave_costs(4) && logged("house's share") && !logged("HOUSE'S SHARE"));
    // Nothing calls the first table now.
    bench.pass();
    CHECK(libraries_loaded() == 1 && count_logged("unloaded: ") == 1);
    CHECK(bench.leave_costs(4) && logged("HOUSE'S SHARE"));
    bench.close();
    CHECK(libraries_loaded() == 0 && copies_on_disk() == 0);
}

static void a_swap_keeps_spectators_and_says_nothing_to_anyone() {
    SwapBench bench(CLASSIC_WIRE);
    CHECK(bench.start() && bench.table.DismissGame());
    const Person &allowed = bench.watch(3, 0), &other = bench.watch(4, 1);
    bench.table.permit(bench.people[0], allowed.id, true);
    const int heard = bench.people[0].messages + bench.people[0].scenes + allowed.messages + allowed.scenes;
    CHECK(Build().install());
    bench.pass();
    CHECK(logged("unloaded: ") && heard == bench.people[0].messages + bench.people[0].scenes + allowed.messages + allowed.scenes);
    CHECK(bench.restart() && allowed.cards_seen() == HAND && other.deals == 1 && other.cards_seen() == 0);
}

static void robots_follow_a_swap_and_idle_ones_let_the_old_library_go() {
    const char *const wires[] = {"{\"game\": \"doudizhu\"}", CLASSIC_WIRE, RONGYAO_WIRE};
    for (int wire = 0; wire < 3; wire++) {
        SwapBench bench(wires[wire]);
        CHECK(bench.opens() && bench.seat_robot(bench.tables[1], 0, 1000000));
        for (WORD chair = 0; chair < 3; chair++) CHECK(bench.seat_robot(bench.table, chair, 1000000));
        while (!bench.table.is_in_round) bench.tick();
        CHECK(Build().install());
        write_file(RULES_FILE, "{\"bot_delay_ms\": 8000, \"robot_level\": \"easy\"}");
        CHECK(bench.finish_round(bench.table) && !audit(bench.table, false) && logged(SWAPPED));
        const unsigned began_ms = bench.clock_ms;
        int moves = -bench.robots[1].moves - bench.robots[2].moves - bench.robots[3].moves;
        CHECK(bench.finish_round(bench.table) && !audit(bench.table, false));
        moves += bench.robots[1].moves + bench.robots[2].moves + bench.robots[3].moves;
        CHECK(moves > 3 && (bench.clock_ms - began_ms) / moves >= 8000);
        CHECK(libraries_loaded() == 1 && !logged(" warning ") && !logged(" error "));
    }
}

static void a_swap_to_a_bad_library_is_refused_once() {
    const char *const causes[] = {"cut short", "is zeroes", "cut short", "the file is missing", "it has no TsGetApi",
                                  "its version does not match", "it lacks the extension tablesink.files/1",
                                  MODULE_SUFFIX[1] == 'd' ? "-bit DLL" : "wrong ELF class"};
    for (int index = 0; index < 8; index++) {
        SwapBench bench;
        CHECK(bench.start());
        Build half;
        if (index == 0) half.length /= 2;
        // A copier that sets the length first.
        for (uint32_t at = half.length / 2; index == 1 && at < half.length; at++) half.data[at] = 0;
        if (index < 2) CHECK(half.install());
        if (index == 2) write_file(SWAPPED_LIBRARY, "");
        if (index == 3) remove(SWAPPED_LIBRARY);
        if (index == 4) CHECK(Build(MODULE_PATH).install());
        if (index == 5) CHECK(Build(OTHER_LIBRARY).install());
        if (index == 6) CHECK(Build(OTHER_LIBRARY).change("offer=none", "offer=full").install());
        if (index == 7) CHECK(Build("other_width" MODULE_SUFFIX).install());
        bench.pass();
        CHECK(bench.refused_once(causes[index]) && libraries_loaded() == 1 && copies_on_disk() <= 1);
        bench.save(LEAVE_COSTS_10);
        CHECK(bench.leave_costs(4) && bench.leave_costs(10) && Build().install());
        bench.pass();
        CHECK(logged("unloaded: ") && bench.leave_costs(10));
    }
}

static void a_swap_to_a_library_with_a_zeroed_middle_is_refused() {
    SwapBench bench;
    Build holed;
    CHECK(bench.start() && holed.zero(holed.length / 2, 4096).install());
    CHECK(bench.refused_once("part of the file is zeroes") && bench.leave_costs(4) && Build().install());
    bench.pass();
    CHECK(logged("unloaded: ") && bench.leave_costs(4));
}

static void a_misnamed_file_is_refused_in_a_running_room() {
    SwapBench bench;
    CHECK(bench.opens());
    write_file("Module.7.json.txt", LEAVE_COSTS_10);
    const bool is_refused = bench.refused_once("Module.7.json.txt: ");
    tablesink::system::replace_file("Module.7.json.txt", ROOM_RULES_FILE);
    CHECK(is_refused);
    bench.pass();
    CHECK(bench.leave_costs(10));
}

#ifdef _WIN32
static void a_swap_waits_for_the_copier_to_close_the_library() {
    SwapBench bench;
    CHECK(bench.opens() && Build().install());
    FILE *copier = fopen(SWAPPED_LIBRARY, "ab");
    bench.pass();
    const bool has_waited = bench.refused_once("still being written");
    fclose(copier);
    bench.pass();
    CHECK(has_waited && count_logged(SWAPPED) == 1);
}
#else
// Its folder is /proc/self/fd, where not even root can make a file.
static void a_library_in_a_read_only_folder_is_swapped_or_else_used_in_place() {
    for (int has_temporary = 1; has_temporary >= 0; has_temporary--) {
        SwapBench bench;
        const int file = open(SWAPPED_LIBRARY, O_RDONLY);
        remove("read_only");
        CHECK(symlink("/proc/self/fd", "read_only") == 0);
        tablesink::Line path;
        bench.module.library = (path << "read_only/" << static_cast<size_t>(file)).text();
        setenv("TMPDIR", has_temporary ? "." : "absent", 1);
        CHECK(bench.opens() && logged("do not replace the library") == !has_temporary);
        if (has_temporary) CHECK(Build().install());
        bench.save(LEAVE_COSTS_10);
        CHECK(bench.leave_costs(10) && logged("unloaded: ") == has_temporary && libraries_loaded() == has_temporary);
        unsetenv("TMPDIR");
        remove("read_only");
        close(file);
    }
}
#endif

static void copies_left_by_a_crash_are_removed_and_a_running_rooms_are_not() {
    SwapBench bench;
    // No process has this id.
    const char dead[] = "tablesink-live-2000000000-1" MODULE_SUFFIX;
    size_t running = 1;
    while (tablesink::system::has_ended(running) || running == tablesink::system::process_id()) running++;
    tablesink::Line alive;
    alive << "tablesink-live-" << running << "-1" MODULE_SUFFIX;
    write_file(dead, "left");
    write_file(alive.text(), "about to be loaded");
    CHECK(bench.opens() && remove(alive.text()) == 0 && remove(dead) != 0);
}

const Test SWAP_TESTS[] = {
    TEST(swapped_rules_wait_for_the_next_round),
    TEST(a_swap_is_noticed_by_the_start_that_ends_a_quiet_spell),
    TEST(a_swap_follows_the_rules_file_that_a_restart_would_read),
    TEST(a_save_that_is_caught_halfway_is_not_swapped_in_or_refused),
    TEST(a_swap_to_wrong_rules_is_refused_once),
    TEST(a_swap_that_changes_the_chairs_is_refused),
    TEST(a_swap_that_changes_a_stock_clients_clocks_is_refused),
#ifndef EXAMPLE_CLASSIC
    TEST(a_swap_keeps_the_frames_custom_rule),
#endif
    TEST(a_swapped_library_plays_the_next_round_and_the_old_one_is_unloaded),
    TEST(a_swap_keeps_spectators_and_says_nothing_to_anyone),
    TEST(robots_follow_a_swap_and_idle_ones_let_the_old_library_go),
    TEST(a_swap_to_a_bad_library_is_refused_once),
    TEST(a_swap_to_a_library_with_a_zeroed_middle_is_refused),
    TEST(a_misnamed_file_is_refused_in_a_running_room),
#ifdef _WIN32
    TEST(a_swap_waits_for_the_copier_to_close_the_library),
#else
    TEST(a_library_in_a_read_only_folder_is_swapped_or_else_used_in_place),
#endif
    TEST(copies_left_by_a_crash_are_removed_and_a_running_rooms_are_not),
    {0, 0}};

#endif
