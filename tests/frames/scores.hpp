// Scores: their types, kinds, rooms and revenue.
#include "bench.hpp"

// The most that the library lets a balance of this fork reach.
const Score TOP_SCORE = BY_FORK(static_cast<Score>(sizeof(Score) > 4 ? (1LL << 53) - 1 : 0x7FFFFFFF), 175921860444.16,
                                (1LL << 53) - 1, (1LL << 53) - 1, (1LL << 53) - 1);

// The frame itself checks the arguments of WriteUserScore and ConcludeGame.
static void a_round_is_written_and_concluded_with_the_forks_arguments() {
    Bench bench;
    CHECK(bench.start() && bench.finish_round(bench.table));
    CHECK(!audit(bench.table, false) && bench.table.written[0].score != 0);
    CHECK(bench.table.rounds_concluded == 1 && bench.table.game_status == 0);
}

static void flight_and_wins_have_the_forks_kinds() {
    Bench bench;
    CHECK(bench.start_and_leave());
    CHECK(bench.wrote(0, KIND_FLEE, -400) && bench.wrote(1, KIND_WIN, 200) && bench.wrote(2, KIND_WIN, 200));
}

static void a_draw_has_the_forks_kind() {
    Bench bench("{\"game\": \"gomoku\", \"wire\": \"json\"}", 2);
    char offer[] = "{\"type\": \"offer_draw\"}", answer[] = "{\"type\": \"answer_draw\", \"agree\": true}";
    CHECK(bench.start(2) && bench.table.game_message(bench.people[0], 4, offer, sizeof offer - 1));
    CHECK(bench.table.game_message(bench.people[1], 5, answer, sizeof answer - 1) && bench.wrote(1, KIND_DRAW, 0));
}

static void a_dismissed_round_writes_nothing() {
    Bench bench;
    CHECK(bench.start() && bench.table.DismissGame() && !bench.table.is_in_round);
    for (WORD chair = 0; chair < 3; chair++) CHECK(bench.table.written[chair].count == 0);
}

static void a_leavers_score_is_written_before_the_chair_is_freed() {
    Bench bench(TAIZHOU, 4);
    CHECK(bench.start(4));
    bench.table.leave(bench.people[1]);
    const Written line = bench.table.written[1];
    CHECK(line.count == 1 && line.kind == KIND_FLEE && line.user_id == 1002 && line.score < 0);
    bench.table.sit(bench.people[4], 1);
    CHECK(!bench.table.is_in_round || bench.finish_round(bench.table));
    CHECK(bench.table.written[1].count == 1 && hundredths(bench.people[4].score) == 100000000);
}

static void only_a_gold_room_stops_a_loss_at_the_balance() {
    const int types[] = {ROOM_GOLD, ROOM_SCORE, ROOM_MATCH, ROOM_PRACTICE};
    // In fish, the last is the private room.
    for (int index = 0; index < (FORK == FISH ? 3 : 4); index++) {
        Bench bench;
        bench.option.wServerType = static_cast<WORD>(types[index]);
        bench.people[0].score = 50;
        CHECK(bench.start_and_leave() && bench.wrote(0, KIND_FLEE, index == 0 ? -50 : -400));
        CHECK(hundredths(bench.option.LEAST_SCORE) == (index == 0 ? 320000 : 0));
    }
}

static void a_classic_room_with_a_second_type_is_not_gold() {
    Bench bench;
    bench.option.wServerType = ROOM_GOLD | ROOM_MATCH;
    bench.people[0].score = 50;
    CHECK(bench.start_and_leave() && bench.wrote(0, KIND_FLEE, IS_CLASSIC ? -400 : -50));
}

static void revenue_is_percent_in_classic_and_per_mille_in_modern() {
    Bench bench;
    bench.option.lCellScore = 1000;
    bench.option.REVENUE_RATE = 5;
    CHECK(bench.start_and_leave());
    CHECK(IS_CLASSIC ? bench.wrote(1, KIND_WIN, 1900, 100) : bench.wrote(1, KIND_WIN, 1990, 10));
}

static void a_classic_module_may_count_revenue_per_mille() {
    Bench bench;
    bench.module.revenue_per_mille = true;
    bench.option.lCellScore = 1000;
    bench.option.REVENUE_RATE = 5;
    CHECK(bench.start_and_leave() && bench.wrote(1, KIND_WIN, 1990, 10));
}

#ifdef TABLESINK_FORK_WH6603
static void double_scores_keep_their_hundredths() {
    Bench bench;
    bench.option.lCellScore = 0.29;
    bench.option.REVENUE_RATE = 50;
    CHECK(bench.start_and_leave() && bench.wrote(0, KIND_FLEE, -1.16) && bench.wrote(1, KIND_WIN, 0.56, 0.02));
}
#elif !defined(EXAMPLE_CLASSIC) || defined(TABLESINK_SDK_SCORE64)
static void i64_scores_pass_32_bits() {
    Bench bench;
    bench.option.lCellScore = 2000000000;
    for (int index = 0; index < 3; index++) bench.people[index].score = 50000000000LL;
    CHECK(bench.start_and_leave() && bench.wrote(0, KIND_FLEE, -8e9) && bench.wrote(1, KIND_WIN, 4e9));
}
#else
static void i32_scores_are_cut_and_never_wrap() {
    Bench bench;
    bench.option.wServerType = ROOM_SCORE;
    bench.option.lCellScore = 2000000000;
    for (int index = 0; index < 3; index++) bench.people[index].score = 0;
    CHECK(bench.start_and_leave() && bench.wrote(0, KIND_FLEE, -2147483647.0) && bench.wrote(1, KIND_WIN, 1073741823));
    CHECK(logged("user 1001") && logged("so their score is cut"));
}
#endif

static void a_win_that_the_balance_cannot_hold_is_cut_and_logged() {
    Bench bench;
    bench.people[1].score = TOP_SCORE - 5;
    CHECK(bench.start_and_leave() && bench.wrote(1, KIND_WIN, 5) && bench.wrote(2, KIND_WIN, 200));
    CHECK(bench.wrote(0, KIND_FLEE, -205));
    CHECK(count_logged("so their score is cut") == 1 && logged("user 1002"));
}

static void a_cell_score_past_the_limit_is_logged() {
    Bench bench;
    bench.option.lCellScore = BY_FORK(0x7FFFFFFF, 1e300, 0x7FFFFFFF, 0x7FFFFFFF, ~0UL >> 1);
    // The largest 32-bit cell score is within every limit.
    CHECK(sizeof bench.option.lCellScore == 4 ? bench.opens() : bench.refuses_with("cell_score"));
}

static void a_classic_gold_match_room_has_no_tax_and_keeps_its_least_score() {
    Bench bench;
    bench.option.wServerType = ROOM_GOLD | ROOM_MATCH;
    bench.option.REVENUE_RATE = 5;
    bench.option.LEAST_SCORE = 7;
    CHECK(bench.start_and_leave());
    CHECK(IS_CLASSIC ? bench.wrote(1, KIND_WIN, 200, 0) : bench.wrote(1, KIND_WIN, 199, 1));
    CHECK(hundredths(bench.option.LEAST_SCORE) == (IS_CLASSIC ? 700 : 320000));
}

const Test SCORE_TESTS[] = {
    TEST(a_round_is_written_and_concluded_with_the_forks_arguments),
    TEST(flight_and_wins_have_the_forks_kinds),
    TEST(a_draw_has_the_forks_kind),
    TEST(a_dismissed_round_writes_nothing),
    TEST(a_leavers_score_is_written_before_the_chair_is_freed),
    TEST(only_a_gold_room_stops_a_loss_at_the_balance),
    TEST(a_classic_room_with_a_second_type_is_not_gold),
    TEST(revenue_is_percent_in_classic_and_per_mille_in_modern),
    TEST(a_classic_module_may_count_revenue_per_mille),
#ifdef TABLESINK_FORK_WH6603
    TEST(double_scores_keep_their_hundredths),
#elif !defined(EXAMPLE_CLASSIC) || defined(TABLESINK_SDK_SCORE64)
    TEST(i64_scores_pass_32_bits),
#else
    TEST(i32_scores_are_cut_and_never_wrap),
#endif
    TEST(a_win_that_the_balance_cannot_hold_is_cut_and_logged),
    TEST(a_cell_score_past_the_limit_is_logged),
    TEST(a_classic_gold_match_room_has_no_tax_and_keeps_its_least_score),
    {0, 0}};
