// Timers, on every kind of engine.
#include "bench.hpp"

const char SEVEN_SECONDS[] = "{\"game\": \"doudizhu\", \"turn_seconds\": 7}";

const WORD SUB_AUTOPLAY = 901;

const size_t ENGINES = sizeof TIMER_ENGINES / sizeof *TIMER_ENGINES;

static bool is_within(DWORD ms, DWORD due_ms, DWORD slack_ms) { return ms >= due_ms && ms <= due_ms + slack_ms; }

// Until it knows the engine, the module asks for no timer so short that one might lose it.
const DWORD UNKNOWN_ENGINE_MS = 625, KNOWN_ENGINE_MS = 250;

// The frame checks each timer's id, and its clock wraps in the second turn.
static void a_turn_ends_on_time_on_every_engine() {
    for (size_t engine = 0; engine < ENGINES; engine++) {
        Bench bench("{\"game\": \"doudizhu\", \"turn_seconds\": 7, \"autoplay_after_timeouts\": 100}");
        bench.table.timers.engine = TIMER_ENGINES[engine];
        CHECK(bench.start());
        for (int turn = 1; turn <= 10; turn++) {
            CHECK(is_within(bench.wait_for_message(), 7000, turn <= 5 ? UNKNOWN_ENGINE_MS : KNOWN_ENGINE_MS));
        }
        CHECK(bench.table.timers.lost == 0 && bench.table.timers.expired <= 60);
    }
}

static void short_and_uneven_delays_are_lost_on_no_engine() {
    for (size_t engine = 0; engine < ENGINES; engine++) {
        Bench bench("{\"game\": \"doudizhu\", \"bot_delay_ms\": 13, \"autoplay_after_timeouts\": 1, \"turn_seconds\": 5}");
        bench.table.timers.engine = TIMER_ENGINES[engine];
        CHECK(bench.start());
        for (int turn = 1; turn <= 10; turn++) CHECK(bench.wait_for_message());
        CHECK(is_within(bench.wait_for_message(), 13, KNOWN_ENGINE_MS) && bench.finish_round(bench.table));
        CHECK(bench.table.timers.lost == 0);
    }
}

static void a_frame_that_hangs_is_not_taken_for_a_punctual_one() {
    Bench bench("{\"game\": \"doudizhu\", \"bot_delay_ms\": 13, \"autoplay_after_timeouts\": 1, \"turn_seconds\": 5}");
    bench.table.timers.engine = TIMER_ENGINES[PTHILL];
    CHECK(bench.start());
    for (int hang = 0; hang < 30; hang++) {
        bench.clock_ms += 2000;
        bench.table.timers.advance(2000, *bench.table.sink);
    }
    CHECK(bench.table.timers.expired > 10 && bench.table.timers.lost == 0);
}

static void an_early_or_stale_timer_moves_nobody() {
    Bench bench(SEVEN_SECONDS);
    CHECK(bench.start());
    const Timers before = bench.table.timers;
    const int messages = bench.people[0].messages;
    for (DWORD id = 0; id <= LAST_TIMER; id++) bench.table.timers.by_id[id].left_ms = 0;
    bench.table.timers.advance(0, *bench.table.sink);
    CHECK(bench.table.timers.expired == 1 && bench.people[0].messages == messages);
    CHECK(is_within(bench.wait_for_message(), 7000, UNKNOWN_ENGINE_MS));
    for (WORD id = 0; id <= LAST_TIMER; id++) bench.table.sink->OnTimerMessage(id, before.by_id[id].param);
    CHECK(is_within(bench.wait_for_message(), 7000, UNKNOWN_ENGINE_MS));
}

static void a_hard_bot_moves_within_its_delay_on_coarse_timers() {
    const char *const rules[] = {"{\"game\": \"doudizhu\", \"autoplay_level\": \"hard\"}",
                                 "{\"game\": \"gomoku\", \"autoplay_level\": \"hard\", \"scoring\": \"cell\"}",
                                 "{\"game\": \"hongzhong\", \"autoplay_level\": \"hard\", \"chairs\": 2, \"pause_percent\": 0}"};
    for (int game = 0; game < 3; game++) {
        for (DWORD step_ms = 200; step_ms <= 1000; step_ms += 800) {
            const WORD players = game == 0 ? 3 : 2;
            const TimerEngine engine = {step_ms, 0, false, 100};
            Bench bench(rules[game], players);
            bench.table.timers.engine = engine;
            CHECK(bench.start(players));
            BYTE on = 1;
            for (WORD chair = 0; chair < players; chair++) CHECK(bench.table.game_message(bench.people[chair], SUB_AUTOPLAY, &on, 1));
            const DWORD due_ms = step_ms == 200 ? 800 : 1000;
            // A round may be over after its first moves, by luck.
            for (int move = 1; move <= 6 && bench.table.is_in_round; move++) {
                CHECK(is_within(bench.wait_for_message(), due_ms, move <= 2 ? UNKNOWN_ENGINE_MS : 0));
            }
        }
    }
}

const Test TIMING_TESTS[] = {
    TEST(a_turn_ends_on_time_on_every_engine),
    TEST(short_and_uneven_delays_are_lost_on_no_engine),
    TEST(a_frame_that_hangs_is_not_taken_for_a_punctual_one),
    TEST(an_early_or_stale_timer_moves_nobody),
    TEST(a_hard_bot_moves_within_its_delay_on_coarse_timers),
    {0, 0}};
