// Where a room's rules come from, and the log.
#include "bench.hpp"

static void the_file_beside_the_module_sets_the_rules() {
    Bench bench;
    write_file(RULES_FILE, "{\"flee_multiplier\": 10}");
    CHECK(bench.start_and_leave() && bench.wrote(0, KIND_FLEE, -1000));
    CHECK(logged(" info room 7 open: ") && logged("Module.json: doudizhu on the native wire"));
}

static void a_rooms_own_file_wins_in_that_room_alone() {
    for (WORD room_id = 7; room_id <= 8; room_id++) {
        Bench bench;
        bench.option.wServerID = room_id;
        write_file(RULES_FILE, "{\"flee_multiplier\": 10}");
        write_file(ROOM_RULES_FILE, "{\"flee_multiplier\": 20}");
        CHECK(bench.start_and_leave() && bench.wrote(0, KIND_FLEE, room_id == 7 ? -2000 : -1000));
    }
}

static void a_file_saved_by_notepad_is_read() {
    Bench bench;
    write_file(RULES_FILE, "\xEF\xBB\xBF{\r\n\"flee_multiplier\": 10\r\n}\r\n");
    CHECK(bench.start_and_leave() && bench.wrote(0, KIND_FLEE, -1000));
}

static void a_file_that_notepad_has_misnamed_keeps_the_room_shut() {
    Bench bench;
    write_file("Module.json.txt", "{\"flee_multiplier\": 10}");
    const bool is_refused = bench.refuses_with("Module.json.txt: ");
    remove("Module.json.txt");
    CHECK(is_refused && logged("rename it to Module.json,"));
}

static void wrong_rules_keep_the_room_shut_and_are_logged() {
    const char *const cases[][2] = {{"{\"flee_multiplyer\": 10}", "flee_multiplyer"},
                                    {"{\"turn_seconds\": 3601}", "turn_seconds"},
                                    {"{\"game\": \"taizhou\"}", "this module plays doudizhu"},
                                    {"{\n\"turn_seconds\": }", "line 2"},
                                    {"", "Module.json: "}};
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        Bench bench;
        write_file(RULES_FILE, cases[index][0]);
        CHECK(bench.refuses_with(cases[index][1]) && logged("room 7 cannot open: ") && logged("Module.json: "));
    }
}

// A file of so many mebibytes of spaces, and one more byte.
static void write_large_file(const char *path, int mebibytes) {
    static char spaces[1 << 20];
    for (size_t index = 0; index < sizeof spaces; index++) spaces[index] = ' ';
    FILE *file = fopen(path, "wb");
    while (mebibytes-- > 0) fwrite(spaces, 1, sizeof spaces, file);
    fwrite(spaces, 1, 1, file);
    fclose(file);
}

static void a_rules_file_past_the_limit_is_logged() {
    Bench bench;
    write_large_file(RULES_FILE, 1);
    CHECK(bench.refuses_with("limit"));
}

static void a_full_log_is_set_aside() {
    Bench bench("{\"game\": \"doudizhu\", \"flee_shared\": false}");
    write_large_file(LOG_FILE, 16);
    CHECK(bench.start_and_leave() && remove("Module.old.log") == 0 && logged("the house's share"));
}

static void a_module_with_no_rules_at_all_says_so() {
    Bench bench(0);
    CHECK(bench.refuses_with("no rules file: ") && logged("\"game\""));
}

#ifndef EXAMPLE_CLASSIC
// 荣耀 keeps the cost of a leave, in cell scores, in the third and fourth bytes.
static void the_custom_rule_bytes_are_honoured_under_the_file() {
    for (int has_file = 0; has_file < 2; has_file++) {
        Bench bench(RONGYAO_WIRE);
        bench.option.cbCustomRule[2] = 25;
        if (has_file) write_file(RULES_FILE, "{\"flee_multiplier\": 30}");
        CHECK(bench.start_and_leave() && bench.wrote(0, KIND_FLEE, has_file ? -3000 : -2500));
    }
}

static void a_custom_rule_out_of_range_is_logged() {
    Bench bench(RONGYAO_WIRE);
    bench.option.cbCustomRule[5] = 200;
    CHECK(bench.refuses_with("in the frame's custom rule") && logged("turn_seconds"));
}
#endif

static int errors_traced;

static void count_error(unsigned level, const char *text) { errors_traced += level == 3 && strstr(text, "turn_seconds"); }

static void the_frames_window_gets_the_log_too() {
    Bench bench("{\"game\": \"doudizhu\", \"turn_seconds\": 3601}");
    bench.module.trace = count_error;
    CHECK(!bench.opens() && errors_traced == 1);
}

static void bad_packets_cost_the_connection_and_a_line_a_second() {
    Bench bench(CLASSIC_WIRE);
    CHECK(bench.start());
    for (int packet = 0; packet < 100; packet++) {
        CHECK(!bench.table.game_message(bench.people[1], 999, 0, 0));
        bench.tick();
    }
    CHECK(count_logged(" warning room 7 table 0: user 1002: ") == 3);
}

const Test RULES_TESTS[] = {
    TEST(the_file_beside_the_module_sets_the_rules),
    TEST(a_rooms_own_file_wins_in_that_room_alone),
    TEST(a_file_saved_by_notepad_is_read),
    TEST(a_file_that_notepad_has_misnamed_keeps_the_room_shut),
    TEST(wrong_rules_keep_the_room_shut_and_are_logged),
    TEST(a_rules_file_past_the_limit_is_logged),
    TEST(a_full_log_is_set_aside),
    TEST(a_module_with_no_rules_at_all_says_so),
#ifndef EXAMPLE_CLASSIC
    TEST(the_custom_rule_bytes_are_honoured_under_the_file),
    TEST(a_custom_rule_out_of_range_is_logged),
#endif
    TEST(the_frames_window_gets_the_log_too),
    TEST(bad_packets_cost_the_connection_and_a_line_a_second),
    {0, 0}};
