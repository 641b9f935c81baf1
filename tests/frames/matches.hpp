// Match rooms, whose service sets the cell score, keeps leavers' seats and ends rounds.
#include "bench.hpp"

#ifndef EXAMPLE_CLASSIC
namespace {

class MatchBench : public Bench {
public:
    explicit MatchBench(const char *rules) : Bench(rules) {
        option.wServerType = ROOM_MATCH;
        table.keeps_leavers = true;
    }
};

} // namespace

static void each_round_of_a_match_has_the_cell_score_of_its_start() {
    MatchBench bench("{\"game\": \"doudizhu\"}");
    bench.table.keeps_leavers = false;
    for (LONG cell = 100; cell <= 300; cell += 100) {
        bench.table.match_cell_score = cell;
        if (cell > 100) bench.seat(bench.people[0], 0);
        CHECK(cell > 100 ? bench.restart() : bench.start());
        bench.table.leave(bench.people[0]);
        CHECK(bench.wrote(0, KIND_FLEE, -4 * cell));
    }
}

static void a_seat_that_left_a_match_is_played_to_the_end_of_each_round() {
    const char *const wires[] = {"{\"game\": \"doudizhu\", \"turn_seconds\": 10, \"autoplay_after_timeouts\": 0}", RONGYAO_WIRE};
    for (int wire = 0; wire < 2; wire++) {
        MatchBench bench(wires[wire]);
        CHECK(bench.start());
        for (WORD chair = 0; chair < 3; chair++) bench.table.leave(bench.people[chair]);
        for (int round = 0; round < 2; round++) {
            const unsigned began_ms = bench.clock_ms;
            CHECK((round == 0 || bench.restart()) && bench.finish_round(bench.table) && !audit(bench.table, false));
            // Only marrow says who has left. Elsewhere, a later round is played by timeouts.
            if (round == 0 || FORK == MARROW) CHECK(bench.clock_ms - began_ms < 300000);
        }
    }
}

static void a_match_may_dismiss_at_any_point_of_a_round() {
    MatchBench bench(RONGYAO_WIRE);
    CHECK(bench.opens());
    for (WORD chair = 0; chair < 3; chair++) bench.seat(bench.people[chair], chair);
    // The first comes before the deal that was put off.
    for (int moves = 0; moves < 12; moves++) {
        for (int move = 0; move < moves; move++) CHECK(bench.wait_for_message() > 0);
        CHECK(bench.table.is_in_round && bench.table.DismissGame() && !bench.table.is_in_round);
        CHECK(bench.table.written[0].count + bench.table.written[1].count + bench.table.written[2].count == 0);
        CHECK(bench.table.rounds_concluded == moves + 1 && bench.restart());
    }
}

static void a_match_refuses_a_table_that_waits() {
    MatchBench bench("{\"game\": \"doudizhu\", \"turn_seconds\": 0}");
    CHECK(bench.refuses_with("a match would wait for ever"));
}
#endif

const Test MATCH_TESTS[] = {
#ifndef EXAMPLE_CLASSIC
    TEST(each_round_of_a_match_has_the_cell_score_of_its_start),
    TEST(a_seat_that_left_a_match_is_played_to_the_end_of_each_round),
    TEST(a_match_may_dismiss_at_any_point_of_a_round),
    TEST(a_match_refuses_a_table_that_waits),
#endif
    {0, 0}};
