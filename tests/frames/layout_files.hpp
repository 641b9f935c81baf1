// A layout file beside the module.
#ifndef FRAMES_LAYOUT_FILES_HPP
#define FRAMES_LAYOUT_FILES_HPP

#include "swapping.hpp"

// The deal has the cell score as a double, and a bid has another number.
const char FORKS_LAYOUT[] = "{\"wire\": \"classic\", \"requests\": {\"bid\": {\"sub\": 21}},\n"
                            "\"messages\": {\"deal\": {\"size\": 40, \"fields\": [\n"
                            "\"WORD first_bidder\", \"double cell = table.cell_score\", \"BYTE hand[17]\"]}}}";

static void a_layout_file_changes_what_people_get_and_robots_play_on() {
    Bench bench(CLASSIC_WIRE);
    write_file(LAYOUT_FILE, FORKS_LAYOUT);
    CHECK(bench.start() && logged("the layout file is ") && logged(LAYOUT_FILE));
    double cell_score;
    memcpy(&cell_score, bench.people[0].deal + 8, sizeof cell_score);
    CHECK(cell_score == 100 && bench.people[0].deal[16 + HAND - 1] != 0);

    Table &robots = bench.tables[1];
    for (WORD chair = 0; chair < 3; chair++) CHECK(bench.seat_robot(robots, chair, 1000000));
    CHECK(bench.finish_round(robots) && !audit(robots, false));
    CHECK(bench.robots[0].moves > 0 && !logged(" warning ") && !logged(" error "));
}

static void a_wrong_layout_file_keeps_the_room_shut() {
    Bench bench(CLASSIC_WIRE);
    write_file(LAYOUT_FILE, "{\"wire\": \"classic\",\n\"messages\": {\"end\": {\"fields\": [\"WORD scores[3]\"]}}}");
    CHECK(bench.refuses_with("in Module.layout.json, line 2") && logged("a loss needs a type with a sign"));
}

static void a_swap_to_a_layout_with_other_structs_is_refused() {
    SwapBench bench(CLASSIC_WIRE);
    CHECK(bench.start());
    write_file(LAYOUT_FILE, FORKS_LAYOUT);
    CHECK(bench.refused_once("a swap cannot change the layout of the message \"deal\""));
    write_file(LAYOUT_FILE, "{\"wire\": \"classic\", \"client\": {\"deal_ms\": 5000}}");
    bench.pass();
    CHECK(count_logged(SWAPPED) == 1);
}

const Test LAYOUT_FILE_TESTS[] = {TEST(a_layout_file_changes_what_people_get_and_robots_play_on),
                                  TEST(a_wrong_layout_file_keeps_the_room_shut),
                                  TEST(a_swap_to_a_layout_with_other_structs_is_refused),
                                  {0, 0}};

#endif
