// Holds a ready module to its proof of the frame. The working folder has the tablesink library, and
// as Module the ready module for this frame's scores, or with --other the one for the other width.
#include "../../examples/cpp/frame/books.hpp"
#include "../../examples/cpp/frame/room.hpp"
#include "testing.hpp"

const bool IS_WIDE = sizeof(Score) == 8;
const Score RICH = static_cast<Score>(IS_WIDE ? 3000000000LL : 100000000);
const char NO_DEALS[] = "no round will be dealt", STOPPED[] = "no more rounds will be dealt";

class Player : public User, public Client {
public:
    int messages;

    Player() : messages(0) { client = this; }
    void on_message(WORD, void *, WORD) { messages++; }
    void on_scene(BYTE, void *, WORD) { messages++; }
};

class ProofRoom : public Room {
public:
    Table &table;
    Player players[3];

    ProofRoom() : table(tables[0]) {
        remove(LOG_FILE);
        check(!load("./Module" MODULE_SUFFIX), "the module cannot be loaded", __FILE__, __LINE__);
        for (int index = 0; index < 3; index++) {
            players[index].id = 1001 + index;
            players[index].score = RICH;
        }
    }

    void seat_all() {
        for (WORD chair = 0; chair < chairs; chair++) {
            if (!table.sitters[chair]) table.sit(players[chair], chair);
            table.hello(players[chair]);
        }
        for (WORD chair = 0; chair < chairs; chair++) table.ready(players[chair]);
    }

    // Not even when the frame starts a round by itself.
    bool never_deals() {
        const int started = table.rounds_started;
        seat_all();
        const int messages = players[0].messages;
        table.sink->OnEventGameStart();
        return table.rounds_started == started && table.game_status == 0 && players[0].messages == messages;
    }

    bool starts_and_is_left() {
        seat_all();
        if (table.game_status < 100) return false;
        table.leave(players[0]);
        return !table.is_in_round;
    }
};

static void it_logs_what_it_saw_and_writes_right_scores() {
    ProofRoom room;
    CHECK(!room.open());
    for (WORD chair = 0; chair < room.chairs; chair++) CHECK(room.seat_robot(room.table, chair, RICH));
    Score totals[3] = {0, 0, 0};
    int wins = 0;
    for (int round = 0; round < 4; round++) {
        CHECK(room.finish_round(room.table) && !audit(room.table, false));
        for (WORD chair = 0; chair < room.chairs; chair++) {
            const Score score = room.table.written[chair].score;
            CHECK(score > -100000 && score < 100000);
            totals[chair] += score;
            wins += score > 0;
        }
    }
    for (WORD chair = 0; chair < room.chairs; chair++) CHECK(room.robots[chair].user.score == RICH + totals[chair]);
    CHECK(wins > 0 && !logged(" error ") && count_logged(IS_WIDE ? "so scores have 64 bits" : "so scores have 32 bits") == 1);
}

static void it_never_deals_where_the_user_item_differs() {
    ProofRoom room;
    for (int index = 0; index < 3; index++) room.players[index].score_at += 16;
    CHECK(!room.open() && room.never_deals() && room.players[0].messages == 0);
    CHECK(count_logged(NO_DEALS) == 1 && logged("fits no ready module") && logged("tablectl fork"));
}

#ifdef TABLESINK_SDK_SCORE64
static void it_tells_a_larger_user_score_from_its_own() {
    ProofRoom room;
    for (int index = 0; index < 3; index++) room.players[index].data_at += 112;
    CHECK(!room.open() && room.never_deals() && logged("fits no ready module"));
}
#endif

static void it_leaves_options_of_another_layout_alone() {
    ProofRoom room;
    memcpy(room.option.szDataBaseName, "\x7F\0\0\1QPLandDB", 13);
    memcpy(room.option.szGameRoomName + 4, "Room", 5);
    const tagGameServiceOption before = room.option;
    CHECK(room.open() && logged("options are not laid out as in 6.6") && memcmp(&before, &room.option, sizeof before) == 0);
}

// A frame whose sink has one more method before InitTableFrameSink calls the slot after it.
static void it_stops_a_frame_whose_sink_has_other_slots() {
    ProofRoom room;
    CHECK(!room.open());
    for (size_t slot = 3; slot <= 6; slot++) {
        void *sink = room.manager->CreateTableFrameSink(IID_ITableFrameSink, VER_ITableFrameSink);
        typedef bool(METHOD * Init)(void *, IUnknownEx *);
        const bool has_opened = (*static_cast<Init **>(sink))[slot](sink, &room.table);
        static_cast<ITableFrameSink *>(sink)->Release();
        CHECK(!has_opened);
    }
    CHECK(logged("ITableFrameSink is not that of 6.6"));
}

static Score widened(Score score) { return score < 0 ? static_cast<Score>(IS_WIDE ? score + (1LL << 32) : -score) : score; }
static Score dropped(Score) { return 0; }
static Score with_items(Score score) { return score < 0 ? 0 : 4 * score; }

static void it_stops_dealing_after_an_absurd_write() {
    Score (*const frames[])(Score) = {widened, dropped};
    for (int index = 0; index < 2; index++) {
        ProofRoom room;
        room.table.on_write = frames[index];
        CHECK(!room.open() && room.starts_and_is_left() && logged(STOPPED) && logged("balance of user 1001"));
        CHECK(room.table.written[1].count == 0 && room.never_deals());
    }
}

static void items_in_a_score_room_are_not_absurd() {
    ProofRoom room;
    room.option.wServerType = ROOM_SCORE;
    room.table.on_write = with_items;
    CHECK(!room.open() && room.starts_and_is_left() && room.starts_and_is_left() && !logged(STOPPED));
}

static void it_names_the_module_for_this_width_and_never_deals() {
    ProofRoom room;
    CHECK(!room.open() && room.never_deals() && room.players[0].score == RICH && count_logged(NO_DEALS) == 1);
    CHECK(logged(IS_WIDE ? "64 bits. Use the module in ready/classic-6.6-score64" : "32 bits. Use the module in ready/classic-6.6"));
}

const Test OWN_TESTS[] = {
    TEST(it_logs_what_it_saw_and_writes_right_scores),
    TEST(it_never_deals_where_the_user_item_differs),
#ifdef TABLESINK_SDK_SCORE64
    TEST(it_tells_a_larger_user_score_from_its_own),
#endif
    TEST(it_leaves_options_of_another_layout_alone),
    TEST(it_stops_a_frame_whose_sink_has_other_slots),
    TEST(it_stops_dealing_after_an_absurd_write),
    TEST(items_in_a_score_room_are_not_absurd),
    {0, 0}};

const Test OTHER_TESTS[] = {TEST(it_names_the_module_for_this_width_and_never_deals), {0, 0}};

int main(int count, char **arguments) {
    const Test *const tests = count > 1 && strcmp(arguments[1], "--other") == 0 ? OTHER_TESTS : OWN_TESTS;
    return run_tests(&tests, 1, "");
}
