// What single forks do that the others do not.
#include "swapping.hpp"

// It comes first, since a module that stays loaded does so for good.
static void a_module_stays_loaded_only_for_tables_that_outlive_its_manager() {
    for (int outlive = 0; outlive < 2; outlive++) {
        Bench bench;
        CHECK(bench.start());
        if (outlive) {
            bench.manager->Release();
            bench.manager = 0;
        }
        bench.close();
        CHECK(is_module_loaded() == (FORK == MARROW || (outlive && !IS_CLASSIC)));
    }
}

static void another_familys_frame_is_told_which_module_it_needs() {
    const DWORD ids[] = {0x1a17e988, 0x5843d536, 0x4b2b9d8f, 0xa975cceb, 0xda6b9efa, 0x12345678};
    const char *const frames[] = {"by a classic (6.6) frame with ANSI",          "by a classic (6.6) frame with Unicode",
                                  "by a modern (6603 or later) frame with ANSI", "by a modern (6603 or later) frame with Unicode",
                                  "by a frame older than 6.6",                   "by a frame with interface ids of its own"};
    for (int index = 0; index < 6; index++) {
        Bench bench;
        GUID id = IID_IGameServiceManager;
        id.Data1 = ids[index];
        CHECK(!bench.factory(id, 0x01020300) && logged(frames[index]) && logged("version 1.2.3.0") && logged("tablectl fork"));
        CHECK(logged(IS_CLASSIC ? "built for a classic" : "built for a modern"));
    }
}

// A modern frame charges its service fee for any write, and the classic one counts the round.
static void those_who_gain_nothing_by_a_leave_pay_no_fee() {
    Bench bench("{\"game\": \"doudizhu\", \"flee_shared\": false}");
    CHECK(bench.start_and_leave() && bench.wrote(0, KIND_FLEE, -400));
    CHECK(IS_CLASSIC ? bench.wrote(1, KIND_DRAW, 0) : bench.table.written[1].count + bench.table.written[2].count == 0);
}

static void gold_that_is_spent_during_a_round_is_logged() {
    Bench bench;
    CHECK(bench.start());
    bench.people[0].score = 150;
    bench.table.leave(bench.people[0]);
    CHECK(count_logged(" error ") == 1 && logged("user 1001 has spent gold during the round, and is short of their loss by 250"));
}

// However the fork reports it.
static void a_drop_reaches_the_table() {
    Bench bench;
    CHECK(bench.start());
    const int messages = bench.people[0].messages;
    bench.table.drop(bench.people[1]);
    CHECK(bench.people[0].messages > messages && bench.table.sitters[1] && bench.table.is_in_round);
}

static void a_frame_that_starts_rounds_inside_conclude_swaps() {
    SwapBench bench;
    bench.table.starts_inside_conclude = true;
    CHECK(bench.start());
    bench.save(LEAVE_COSTS_10);
    CHECK(bench.table.DismissGame() && bench.table.rounds_started == 2 && bench.table.game_status >= 100);
    bench.table.starts_inside_conclude = false;
    CHECK(bench.leave_costs(10));
}

#ifdef EXAMPLE_CLASSIC
static void gomoku_moves_the_stock_amounts_whatever_the_cell_score() {
    Bench bench("{\"game\": \"gomoku\", \"wire\": \"classic\"}", 2);
    bench.option.lCellScore = 10000;
    CHECK(bench.start(2));
    bench.table.leave(bench.people[0]);
    CHECK(bench.wrote(0, KIND_FLEE, -30) && bench.wrote(1, KIND_WIN, 10));
}
#else
// The frame goes on listing them, and tells the module of it as an end of the game, or not at all.
static void a_spectator_whom_the_frame_forgets_to_remove_is_sent_nothing_at_their_next_table() {
    for (int is_told = 0; is_told < 2; is_told++) {
        Bench bench(RONGYAO_WIRE);
        CHECK(bench.start());
        Person &ghost = bench.watch(3, 0);
        if (is_told) CHECK(bench.table.sink->OnEventGameConclude(0, &ghost, 2));
        bench.tables[1].watch(ghost, 0);
        bench.tables[1].hello(ghost);
        const int messages = ghost.messages;
        CHECK(bench.table.is_in_round && bench.table.DismissGame() && bench.restart());
        CHECK(ghost.messages == messages && ghost.text[0] == 0);
    }
}

static void a_matchs_first_round_is_played_at_the_matchs_cell_score() {
    Bench bench;
    bench.option.wServerType = ROOM_MATCH;
    bench.table.match_cell_score = 3000;
    CHECK(bench.start_and_leave() && bench.wrote(0, KIND_FLEE, -12000));
}

static void a_matchs_round_is_dealt_before_whatever_follows_its_start() {
    Bench bench;
    bench.option.wServerType = ROOM_MATCH;
    CHECK(bench.opens());
    for (WORD chair = 0; chair < 3; chair++) bench.seat(bench.people[chair], chair);
    bench.table.leave(bench.people[0]);
    CHECK(bench.wrote(0, KIND_FLEE, -400) && !bench.table.is_in_round);
    CHECK(bench.wait_for_message() == 0 && bench.table.game_status == 0);
}

static void only_fish_refuses_rooms_of_type_8_which_are_private_there() {
    Bench bench;
    bench.option.wServerType = ROOM_PRACTICE;
    CHECK(FORK == FISH ? bench.refuses_with("rooms of type 8") : bench.opens());
    CHECK(bench.attrib.wSupporType == (FORK == FISH ? 7 : FORK == MARROW ? 31 : 15));
}

static void a_withheld_kind_of_room_is_refused() {
    Bench bench;
    bench.module.withheld_room_kinds = ROOM_MATCH | ROOM_PRACTICE | ROOM_PRIVATE;
    bench.option.wServerType = ROOM_MATCH;
    CHECK(bench.refuses_with("rooms of type 4") && bench.attrib.wSupporType == 3);
}

static void a_new_room_with_an_empty_custom_rule_asks_the_stock_entry_score() {
    Bench bench(RONGYAO_WIRE);
    CHECK(bench.opens() && hundredths(bench.option.lMinTableScore) == 32 * hundredths(bench.option.lCellScore));
}

static void a_balance_past_32_bits_wins_on_a_wire_with_32_bit_fields() {
    Bench bench("{\"game\": \"doudizhu\", \"wire\": \"classic\", \"flee_shared\": true, \"flee_multiplier\": 4}");
    bench.people[1].score = 3000000000LL;
    CHECK(bench.start_and_leave() && bench.wrote(1, KIND_WIN, 200));
}
#endif

#ifdef TABLESINK_FORK_MARROW
namespace {

// It notes the frame's messages as main/sub:value, and its scenes.
class Phone : public Person {
public:
    tablesink::Line heard;

    Phone() { is_phone = true; }

    bool on_frames_own(WORD main, WORD sub, void *data) {
        const size_t value_at = main == 2 ? 6 : main == 3 ? 8 : 0;
        heard << main << "/" << sub << ":" << static_cast<BYTE *>(data)[value_at] << " ";
        return true;
    }

    void on_scene(BYTE, void *, WORD) { heard << "scene "; }
};

} // namespace

// The others are no phones, and the frame would note such a message to them as a fault.
static void only_a_phone_is_renewed_when_the_server_moves_for_it() {
    Phone phone;
    Bench bench(RONGYAO_WIRE);
    phone.id = 2001;
    phone.score = 1000000;
    bench.option.dwServerRule = 1;
    CHECK(bench.opens());
    for (WORD chair = 0; chair < 3; chair++) bench.seat(chair == 1 ? phone : bench.people[chair], chair);
    phone.heard = tablesink::Line();
    for (int turn = 0; turn < 10 && phone.heard.length() == 0; turn++) bench.wait_for_message();
    CHECK(strstr(phone.heard.text(), "2/101:65 3/102:1 2/101:1 100/100:10") == phone.heard.text());
    CHECK(strstr(phone.heard.text(), " 3/102:5 scene ") && phone.status == PLAYING && bench.finish_round(bench.table));
}
#endif

const Test DIFFERENCE_TESTS[] = {
    TEST(a_module_stays_loaded_only_for_tables_that_outlive_its_manager),
    TEST(another_familys_frame_is_told_which_module_it_needs),
    TEST(those_who_gain_nothing_by_a_leave_pay_no_fee),
    TEST(gold_that_is_spent_during_a_round_is_logged),
    TEST(a_drop_reaches_the_table),
    TEST(a_frame_that_starts_rounds_inside_conclude_swaps),
#ifdef EXAMPLE_CLASSIC
    TEST(gomoku_moves_the_stock_amounts_whatever_the_cell_score),
#else
    TEST(a_spectator_whom_the_frame_forgets_to_remove_is_sent_nothing_at_their_next_table),
    TEST(a_matchs_first_round_is_played_at_the_matchs_cell_score),
    TEST(a_matchs_round_is_dealt_before_whatever_follows_its_start),
    TEST(only_fish_refuses_rooms_of_type_8_which_are_private_there),
    TEST(a_withheld_kind_of_room_is_refused),
    TEST(a_new_room_with_an_empty_custom_rule_asks_the_stock_entry_score),
    TEST(a_balance_past_32_bits_wins_on_a_wire_with_32_bit_fields),
#endif
#ifdef TABLESINK_FORK_MARROW
    TEST(only_a_phone_is_renewed_when_the_server_moves_for_it),
#endif
    {0, 0}};
