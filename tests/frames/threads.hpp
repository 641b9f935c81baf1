// Frames that call from two threads. The second call is made while the first is held inside the frame.
#include "bench.hpp"
#include "builds.hpp"

#ifndef _WIN32
#include <pthread.h>
#include <unistd.h>

class SecondThread {
public:
    SecondThread() : is_running_(false), has_returned_(0) {}

    // True if the call got through while this thread stood still.
    bool overtakes(void (*call)(), int patience_ms = 30) {
        call_ = call;
        has_returned_ = 0;
        is_running_ = check(pthread_create(&thread_, 0, run, this) == 0, "no second thread", __FILE__, __LINE__);
        while (patience_ms-- > 0 && __sync_add_and_fetch(&has_returned_, 0) == 0) usleep(1000);
        return __sync_add_and_fetch(&has_returned_, 0) != 0;
    }

    bool join() {
        const bool ran = is_running_ && pthread_join(thread_, 0) == 0;
        is_running_ = false;
        return ran;
    }

private:
    pthread_t thread_;
    void (*call_)();
    bool is_running_;
    int has_returned_;

    static void *run(void *context) {
        SecondThread &self = *static_cast<SecondThread *>(context);
        self.call_();
        __sync_add_and_fetch(&self.has_returned_, 1);
        return 0;
    }
};

// Its timer fires on a second thread whenever the module calls the frame, as if that call needed
// a lock that the second thread holds.
class RacedRobot : public Robot {
public:
    static RacedRobot *current;
    int races, timers, stuck;

    RacedRobot() : races(0), timers(0), stuck(0), is_armed_(false) { current = this; }
    ~RacedRobot() { if (sink) sink->Release(); }

    WORD METHOD GetChairID() {
        race();
        return user.chair;
    }

    bool METHOD SetGameTimer(UINT, UINT) {
        timers += is_armed_;
        race();
        return true;
    }

    using Robot::SendSocketData;
    bool METHOD SendSocketData(WORD, void *, WORD) { return true; }
    bool METHOD SendUserReady(void *, WORD) { return true; }

    void on_message(WORD sub, void *data, WORD length) {
        is_armed_ = true;
        Robot::on_message(sub, data, length);
        is_armed_ = false;
        second_.join();
    }

private:
    SecondThread second_;
    bool is_armed_;

    void race() {
        if (!is_armed_) return;
        is_armed_ = false;
        races++;
        is_armed_ = second_.overtakes(fire_timer, 10000) && second_.join();
        stuck += !is_armed_;
    }

    static void fire_timer() { current->sink->OnEventTimer(501); }
};

RacedRobot *RacedRobot::current;

static void a_robot_holds_no_lock_while_it_calls_the_frame() {
    Bench bench(CLASSIC_WIRE);
    CHECK(bench.opens());
    remove(LOG_FILE);
    RacedRobot robot;
    robot.user.id = 9001;
    robot.user.score = 1000000;
    robot.table = &bench.table;
    void *sink = bench.manager->CreateAndroidUserItemSink(IID_IAndroidUserItemSink, VER_IAndroidUserItemSink);
    robot.sink = static_cast<IAndroidUserItemSink *>(sink);
    CHECK(robot.sink && robot.sink->INIT_ROBOT_SINK(&robot));
    bench.table.sit(robot.user, 2);
    bench.table.hello(robot.user);
    CHECK(bench.start(2));
    for (int turn = 0; turn < 3; turn++) {
        BYTE bid = static_cast<BYTE>(turn + 1);
        CHECK(bench.table.game_message(*bench.table.sitters[(bench.people[0].first_bidder() + turn) % 3], SUB_BID, &bid, 1));
    }
    CHECK(robot.races >= 4 && robot.timers >= 1 && robot.stuck == 0 && read_log()[0] == 0);
}

static Bench *raced_bench;
static SecondThread table_thread;
static int scenes_during_the_first_call;

static void ask_for_a_scene() {
    raced_bench->table.sink->ON_SEND_SCENE(0, &raced_bench->people[0], raced_bench->table.game_status, true);
}

static void race_the_table(const char *) {
    raced_bench->table.on_call = 0;
    const int before = raced_bench->people[0].scenes;
    table_thread.overtakes(ask_for_a_scene);
    scenes_during_the_first_call = raced_bench->people[0].scenes - before;
}

static void a_second_thread_in_a_table_is_served_after_the_first() {
    Bench bench(CLASSIC_WIRE);
    CHECK(bench.start());
    raced_bench = &bench;
    const int scenes = bench.people[0].scenes;
    bench.table.on_call = race_the_table;
    BYTE bid = 3;
    const bool was_taken = bench.table.game_message(bench.people[bench.people[0].first_bidder()], SUB_BID, &bid, 1);
    CHECK(table_thread.join() && was_taken);
    CHECK(scenes_during_the_first_call == 0 && bench.people[0].scenes == scenes + 1);
    CHECK(bench.finish_round(bench.table) && !audit(bench.table, false));
}

static void tend_from_another_table() { raced_bench->tables[1].sink->OnTimerMessage(LAST_TIMER, 0); }
static int unloads_during_the_call;

static void swap_inside_conclude(const char *method) {
    if (strcmp(method, "ConcludeGame") != 0) return;
    for (int second = 0; second < 4; second++) {
        raced_bench->clock_ms += 1000;
        table_thread.overtakes(tend_from_another_table);
        table_thread.join();
    }
    unloads_during_the_call = logged("swapped: ") ? count_logged("unloaded: ") : -1;
}

static void a_second_thread_swaps_around_a_table_that_is_in_a_call() {
    Bench bench;
    bench.module.library = SWAPPED_LIBRARY;
    CHECK(Build().install() && bench.start() && Build().install());
    raced_bench = &bench;
    bench.table.on_call = swap_inside_conclude;
    CHECK(bench.table.DismissGame() && unloads_during_the_call == 0);
    bench.clock_ms += 1000;
    tend_from_another_table();
    CHECK(count_logged("unloaded: ") == 1);
}
#endif

const Test THREAD_TESTS[] = {
#ifndef _WIN32
    TEST(a_robot_holds_no_lock_while_it_calls_the_frame),
    TEST(a_second_thread_in_a_table_is_served_after_the_first),
    TEST(a_second_thread_swaps_around_a_table_that_is_in_a_call),
#endif
    {0, 0}};
