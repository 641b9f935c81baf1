// Starting and ending rounds, and robots.
#include "bench.hpp"

static void a_game_for_three_waits_for_a_full_table() {
    Bench bench;
    CHECK(!bench.start(2) && bench.table.start_mode() == START_FULL && bench.table.rounds_started == 0);
    bench.seat(bench.people[2], 2);
    CHECK(bench.table.is_in_round);
}

static void a_game_for_any_number_starts_when_all_are_ready() {
    Bench bench(TAIZHOU, 4);
    CHECK(bench.start(2) && bench.table.start_mode() == START_ALL_READY);
}

static void a_double_start_deals_once() {
    Bench bench(CLASSIC_WIRE);
    CHECK(bench.start());
    bench.table.sink->OnEventGameStart();
    CHECK(bench.people[0].deals == 1 && bench.table.is_in_round);
}

// Standing up the last offline player, inside ConcludeGame, leaves only latecomers who are ready.
static void a_reset_after_the_next_start_spares_the_new_round() {
    Bench bench(TAIZHOU, 4);
    CHECK(bench.start(2));
    for (WORD chair = 0; chair < 2; chair++) {
        bench.seat(bench.people[chair + 2], chair + 2);
        bench.table.drop(bench.people[chair]);
    }
    CHECK(bench.finish_round(bench.table) && bench.table.rounds_started == 2);
    CHECK(bench.table.is_in_round && bench.table.game_status >= 100);
    CHECK(bench.finish_round(bench.table) && bench.table.written[2].count == 1 && bench.table.written[3].count == 1);
    CHECK(house_share(bench.table) == 0);
}

static void a_dropped_player_keeps_the_seat_and_gets_a_scene() {
    Bench bench;
    CHECK(bench.start());
    bench.table.drop(bench.people[1]);
    bench.table.hello(bench.people[1]);
    CHECK(bench.people[1].scenes == 2 && bench.finish_round(bench.table) && !audit(bench.table, false));
}

// The frame notes a move that arrives in the middle of a broadcast.
static void robots_act_from_a_timer_so_direct_sends_are_safe() {
    Bench bench(IS_CLASSIC ? CLASSIC_WIRE : RONGYAO_WIRE);
    CHECK(bench.opens());
    for (WORD chair = 0; chair < 3; chair++) CHECK(bench.seat_robot(bench.table, chair, 1000000));
    for (int round = 0; round < 3; round++) CHECK(bench.finish_round(bench.table) && !audit(bench.table, false));
    CHECK(bench.robots[0].moves >= 3 && !logged(" warning ") && !logged(" error "));
}

static void a_robot_that_cannot_read_its_wire_is_logged_once() {
    Bench bench(IS_CLASSIC ? CLASSIC_WIRE : RONGYAO_WIRE);
    CHECK(bench.opens());
    for (WORD chair = 0; chair < 3; chair++) CHECK(bench.seat_robot(bench.table, chair, 1000000));
    BYTE short_deal[3] = {0};
    for (WORD chair = 0; chair < 3; chair++) bench.robots[chair].on_message(SUB_DEAL, short_deal, sizeof short_deal);
    CHECK(bench.finish_round(bench.table) && count_logged(" warning ") == 1 && logged("cannot read message 100: "));
}

static void a_robot_whose_timer_is_lost_is_logged_once() {
    Bench bench;
    CHECK(bench.opens());
    for (WORD chair = 0; chair < 3; chair++) CHECK(bench.seat_robot(bench.table, chair, 1000000));
    while (!bench.table.is_in_round && bench.clock_ms != 600000) bench.tick();
    for (int ms = 0; ms < 120000; ms += Bench::TICK_MS) {
        for (WORD chair = 0; chair < 3; chair++) bench.robots[chair].KillGameTimer(0);
        bench.tick();
    }
    CHECK(count_logged(" warning ") == 1 && logged("the frame sent no move in time"));
}

static void a_robot_that_left_plays_on_from_another_chair() {
    Bench bench;
    CHECK(bench.opens());
    for (WORD chair = 0; chair < 3; chair++) CHECK(bench.seat_robot(bench.table, chair, 1000000));
    while (bench.robots[0].moves == 0 && bench.clock_ms != 600000) bench.tick();
    for (WORD chair = 0; chair < 2; chair++) bench.table.leave(bench.robots[chair].user);
    CHECK(bench.table.written[0].kind == KIND_FLEE);
    for (WORD chair = 0; chair < 2; chair++) {
        bench.table.sit(bench.robots[1 - chair].user, chair);
        bench.table.hello(bench.robots[1 - chair].user);
    }
    const int moves = bench.robots[0].moves;
    for (int round = 0; round < 2; round++) CHECK(bench.finish_round(bench.table) && !audit(bench.table, false));
    CHECK(bench.robots[0].moves > moves && !logged(" warning "));
}

static void a_robot_gets_ready_again_after_a_start_that_failed() {
    Bench bench(TAIZHOU, 4);
    CHECK(bench.opens() && bench.seat_robot(bench.table, 0, 1000000));
    Person &person = bench.people[1];
    person.id = bench.robots[0].user.id;
    bench.seat(person, 1);
    CHECK(bench.finish_round(bench.table) && logged("no round was started"));
    bench.table.leave(person);
    bench.seat(bench.people[2], 1);
    CHECK(bench.finish_round(bench.table) && bench.table.written[1].count == 1);
}

// The frame notes a timer that would expire twice in one pulse.
static void a_robot_without_a_delay_still_waits_for_the_next_pulse() {
    Bench bench("{\"game\": \"taizhou\", \"chairs\": 2, \"bot_delay_ms\": 0}", 2);
    CHECK(bench.opens() && bench.seat_robot(bench.table, 0, 1000000) && bench.seat_robot(bench.table, 1, 1000000));
    for (int round = 0; round < 3; round++) CHECK(bench.finish_round(bench.table) && !audit(bench.table, false));
}

const Test ROUND_TESTS[] = {
    TEST(a_game_for_three_waits_for_a_full_table),
    TEST(a_game_for_any_number_starts_when_all_are_ready),
    TEST(a_double_start_deals_once),
    TEST(a_reset_after_the_next_start_spares_the_new_round),
    TEST(a_dropped_player_keeps_the_seat_and_gets_a_scene),
    TEST(robots_act_from_a_timer_so_direct_sends_are_safe),
    TEST(a_robot_that_cannot_read_its_wire_is_logged_once),
    TEST(a_robot_whose_timer_is_lost_is_logged_once),
    TEST(a_robot_that_left_plays_on_from_another_chair),
    TEST(a_robot_gets_ready_again_after_a_start_that_failed),
    TEST(a_robot_without_a_delay_still_waits_for_the_next_pulse),
    {0, 0}};
