// Robots whose searches take many slices, in a frame that does not wait for them.
#include "swapping.hpp"
#include "worker.hpp"

const char HARD_GOMOKU[] = "{\"game\": \"gomoku\", \"robot_level\": \"hard\", \"bot_delay_ms\": 0, \"turn_seconds\": 60,"
                           " \"scoring\": \"cell\"}";

namespace {

// Beside the module's client it keeps one of its own, which thinks on this thread and counts its
// slices. Each has its own secret, so their moves may differ.
class TwinnedRobot : public Robot {
public:
    int searches, slices;

    TwinnedRobot() : searches(0), slices(0), file_(0), api_(0), room_(0), twin_(0) {}

    ~TwinnedRobot() {
        if (sink) sink->Release();
        if (!api_) return;
        api_->ReleaseClient(twin_);
        api_->ReleaseRoom(room_);
        unload_file(file_);
    }

    bool sit(Bench &bench, WORD chair) {
        tablesink::Line path;
        file_ = load_file((path << "./" << tablesink::system::LIBRARY_FILE).text());
        api_ = tablesink::system::find_entry(file_)(TS_API_VERSION);
        TsRoomOptions options;
        tablesink::prepare(options);
        options.kind = TS_ROOM_GOLD;
        options.cell_score = 100;
        user.id = 9100 + chair;
        user.score = 1000000;
        const TsUser who = {sizeof(TsUser), static_cast<uint32_t>(user.id), chair, 0};
        if (api_->OpenRoom(HARD_GOMOKU, sizeof HARD_GOMOKU - 1, &options, &room_, 0) != TS_OK) return false;
        table = &bench.table;
        sink = static_cast<IAndroidUserItemSink *>(
            bench.manager->CreateAndroidUserItemSink(IID_IAndroidUserItemSink, VER_IAndroidUserItemSink));
        if (api_->CreateClient(room_, &who, &twin_, 0) != TS_OK || !sink->INIT_ROBOT_SINK(this)) return false;
        table->sit(user, chair);
        table->hello(user);
        return true;
    }

    void on_message(WORD sub, void *data, WORD length) {
        api_->OnClientMessage(twin_, sub, static_cast<uint8_t *>(data), length, 0);
        Robot::on_message(sub, data, length);
    }

    void on_scene(BYTE game_status, void *data, WORD length) {
        api_->OnClientScene(twin_, game_status, static_cast<uint8_t *>(data), length, 0);
        Robot::on_scene(game_status, data, length);
    }

    using Robot::SendSocketData;

    bool METHOD SendSocketData(WORD sub, void *data, WORD length) {
        TsSearch *search = 0;
        api_->StartSearch(twin_, TS_BOT_ROOM, &search, 0);
        for (slices++; api_->ContinueSearch(search, 0) == TS_PENDING;) slices++;
        api_->ReleaseSearch(search);
        searches++;
        return Robot::SendSocketData(sub, data, length);
    }

private:
    void *file_;
    const TsApi *api_;
    TsRoom *room_;
    TsClient *twin_;
};

class ThinkingBench : public SwapBench {
public:
    ThinkingBench() : SwapBench(HARD_GOMOKU, 2) { module.is_real_time = true; }

    // Two robots play, until one of them has just been sent the stone of this number.
    bool plays_to(int stones) {
        if (!manager && !(opens() && seat_robot(table, 0, 1000000) && seat_robot(table, 1, 1000000))) return false;
        for (int ms = 0; ms < 120000 && robots[0].moves + robots[1].moves < stones; ms += TICK_MS) tick();
        return robots[0].moves + robots[1].moves >= stones;
    }
};

} // namespace

// The clock stands still, so nobody is hurried. A timer runs one slice at most, so the rest are the worker's.
static void a_thinking_robots_slices_run_on_the_worker() {
    ThinkingBench bench;
    TwinnedRobot pair[2];
    CHECK(bench.opens() && pair[0].sit(bench, 0) && pair[1].sit(bench, 1));
    for (WORD chair = 0; chair < 2; chair++) bench.table.ready(pair[chair].user);
    int pulses = 0;
    for (int stone = 1; stone <= 4; stone++) {
        for (int ms = 8; pair[0].searches + pair[1].searches < stone; ms *= 2, pulses++) {
            CHECK(ms < 30000);
            sleep_ms(ms);
            for (WORD chair = 0; chair < 2; chair++) {
                if (pair[0].searches + pair[1].searches < stone) pair[chair].sink->OnEventTimer(501);
            }
        }
        for (WORD chair = 0; chair < 2; chair++) pair[chair].flush();
    }
    CHECK(pair[0].slices + pair[1].slices > pulses && !logged(" warning "));
}

static void a_thinking_robot_drops_its_answer_when_the_round_ends() {
    ThinkingBench bench;
    CHECK(bench.plays_to(3) && bench.table.DismissGame());
    while (!bench.table.is_in_round && bench.clock_ms != 600000) {
        CHECK(bench.robots[0].moves + bench.robots[1].moves == 3);
        bench.tick();
    }
    CHECK(bench.plays_to(5) && bench.table.rounds_concluded == 1);
}

static void a_thinking_robot_may_be_released_in_any_order() {
    for (int first = 0; first < 2; first++) {
        ThinkingBench bench;
        CHECK(bench.plays_to(3));
        if (first == 1) {
            bench.manager->Release();
            bench.manager = 0;
        }
        bench.close();
        CHECK(libraries_loaded() == 0 && (!IS_CLASSIC || !is_module_loaded()));
    }
}

static void a_thinking_robot_keeps_a_replaced_library_only_until_it_leaves() {
    ThinkingBench bench;
    CHECK(bench.plays_to(1) && Build().install());
    bench.pass();
    CHECK(logged(SWAPPED) && bench.plays_to(3) && libraries_loaded() == 2);
    for (int index = 0; index < 2; index++) bench.table.leave(bench.robots[index].user);
    bench.pass();
    CHECK(libraries_loaded() == 1 && count_logged("unloaded: ") == 1);
}

#ifdef __GLIBC__
// While it lasts, no thread can be started: its stack would not fit.
class NoThreads {
public:
    NoThreads() {
        pthread_attr_t huge;
        pthread_getattr_default_np(&usual_);
        pthread_attr_init(&huge);
        pthread_attr_setstacksize(&huge, static_cast<size_t>(-1) / 8 * 7);
        pthread_setattr_default_np(&huge);
    }

    ~NoThreads() { pthread_setattr_default_np(&usual_); }

private:
    pthread_attr_t usual_;
};

static void a_thinking_robot_without_a_thread_still_moves_in_time() {
    ThinkingBench bench;
    const NoThreads no_threads;
    CHECK(bench.plays_to(1));
    const unsigned began_ms = bench.clock_ms;
    CHECK(bench.plays_to(5) && bench.clock_ms - began_ms <= 4 * 5000 && logged("robot: there is no worker thread"));
}
#endif

const Test THINKING_TESTS[] = {
    TEST(a_thinking_robots_slices_run_on_the_worker),
    TEST(a_thinking_robot_drops_its_answer_when_the_round_ends),
    TEST(a_thinking_robot_may_be_released_in_any_order),
    TEST(a_thinking_robot_keeps_a_replaced_library_only_until_it_leaves),
#ifdef __GLIBC__
    TEST(a_thinking_robot_without_a_thread_still_moves_in_time),
#endif
    {0, 0}};
