// crowd robots|autoplay [TABLES]: how long a person waits in a room whose every seat is a `hard`
// 斗地主 bot. It runs in real time.
// Waits are worked out from the frame's batches of timers, for packets that arrive evenly and are
// served when a batch ends.
#define ROOM_TABLES 1000
#define ROOM_ROBOTS 1
#define ROOM_TICK_MS 25

#include "../tests/frames/bench.hpp"
#include "../tests/frames/builds.hpp"
#include "tablesink_table.h"
#include <algorithm>
#include <vector>

// A robot's timer adds a second to the delay, and may expire up to one early, so both kinds
// move about every 6 seconds.
enum { PACE_MS = 6000, LEAD_IN_MS = 2 * PACE_MS, MEASURED_MS = 2 * PACE_MS };
const char RULES[] = "{\"game\": \"doudizhu\", \"robot_level\": \"hard\", \"autoplay_level\": \"hard\", \"bot_delay_ms\": 5000}";
const char AUTOPLAY_RULES[] = "{\"bot_delay_ms\": 6000}";

static const TsApi *api;
static bool has_robots;

static void require(bool holds, const char *otherwise) {
    if (holds) return;
    printf("FAILED %s\n", otherwise);
    exit(1);
}

static double now_ms(clockid_t clock) {
    timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

// The spans for which the frame's thread was held, on one clock.
class Spans {
public:
    explicit Spans(clockid_t clock) : clock_(clock), began_ms_(0) {}

    void begin() { began_ms_ = now_ms(clock_); }
    void end() { spans_ms_.push_back(now_ms(clock_) - began_ms_); }
    void clear() { spans_ms_.clear(); }
    double longest() const { return spans_ms_.empty() ? 0 : *std::max_element(spans_ms_.begin(), spans_ms_.end()); }

    // The wait that 1% of packets exceed, if they arrive evenly and wait for the span's end.
    double p99_wait(double elapsed_ms) const {
        double low = 0, high = longest();
        for (int step = 0; step < 40; step++) {
            const double wait = (low + high) / 2;
            double exceeding_ms = 0;
            for (size_t index = 0; index < spans_ms_.size(); index++) exceeding_ms += std::max(0.0, spans_ms_[index] - wait);
            (exceeding_ms > elapsed_ms / 100 ? low : high) = wait;
        }
        return high;
    }

private:
    clockid_t clock_;
    double began_ms_;
    std::vector<double> spans_ms_;
};

struct Stopwatch {
    Spans cpu, wall;

    Stopwatch() : cpu(CLOCK_THREAD_CPUTIME_ID), wall(CLOCK_MONOTONIC) {}
    void begin() { cpu.begin(), wall.begin(); }
    void end() { wall.end(), cpu.end(); }
    void clear() { cpu.clear(), wall.clear(); }
};

// A person until the bots take over, so that the tables can be brought to all stages of a round quickly.
class Seat : public Robot {
public:
    TsClient *client;
    bool was_told;

    Seat() : client(0), was_told(false) {}

    void on_message(WORD sub, void *data, WORD length) {
        was_told = true;
        if (sink) Robot::on_message(sub, data, length);
        else api->OnClientMessage(client, sub, static_cast<uint8_t *>(data), length, 0);
    }

    void on_scene(BYTE game_status, void *data, WORD length) {
        if (sink) Robot::on_scene(game_status, data, length);
        else api->OnClientScene(client, game_status, static_cast<uint8_t *>(data), length, 0);
    }

    void move_if_due() {
        TsMove move;
        move.size = sizeof move;
        if (api->GetBotMove(client, TS_BOT_NORMAL, &move, 0) == TS_OK) table->game_message(user, move.sub, move.data, move.length);
    }

    void turn_on_autoplay() {
        BYTE on = 1;
        require(table->game_message(user, SUB_C_TABLE_SET_AUTOPLAY, &on, 1), "autoplay was refused");
    }
};

class Hall : public Bench {
public:
    Stopwatch calls, ticks;
    int moves;

    explicit Hall(int count) : Bench(RULES), moves(0), count_(count), handed_over_(0), seats_(new Seat[count][3]) {
        module.is_real_time = true;
        if (!has_robots) write_file(RULES_FILE, AUTOPLAY_RULES);
        require(opens(), "the room did not open");
        TsRoomOptions options;
        tablesink::prepare(options);
        options.kind = TS_ROOM_GOLD;
        options.cell_score = 100;
        TsRoom *room = 0;
        require(api->OpenRoom(RULES, sizeof RULES - 1, &options, &room, 0) == TS_OK, "the clients' room did not open");
        for (int id = 0; id < count; id++) fill(id, room);
    }

    // One pulse of the frame's timers, `step_ms` after the last.
    void step(int at_ms, int step_ms) {
        clock_ms += step_ms;
        while (handed_over_ < count_ && handed_over_ * PACE_MS / count_ <= at_ms) hand_over(handed_over_++);
        ticks.begin();
        for (int id = 0; id < handed_over_; id++) {
            Seat *seats = seats_[id];
            seats[0].was_told = false;
            advance_timers(tables[id], step_ms);
            for (int chair = 0; has_robots && at_ms / 1000 != (at_ms - step_ms) / 1000 && chair < 3; chair++) pulse(seats[chair]);
            moves += seats[0].was_told;
            if (!has_robots && !tables[id].is_in_round) begin_round(id), hand_over(id);
            require(!tables[id].fault, tables[id].fault);
        }
        ticks.end();
    }

private:
    int count_, handed_over_;
    Seat (*seats_)[3];

    void fill(int id, TsRoom *room) {
        for (WORD chair = 0; chair < 3; chair++) {
            Seat &seat = seats_[id][chair];
            seat.user.id = 1 + id * 3 + chair;
            seat.user.score = 10000000;
            seat.table = &tables[id];
            const TsUser user = {sizeof(TsUser), seat.user.id, chair, 0};
            require(api->CreateClient(room, &user, &seat.client, 0) == TS_OK, "a client was refused");
            tables[id].sit(seat.user, chair);
            tables[id].hello(seat.user);
        }
        for (int turn = 0; turn < id * 7 % 40 || !tables[id].is_in_round; turn++) {
            if (tables[id].is_in_round) seats_[id][turn % 3].move_if_due();
            else begin_round(id);
        }
    }

    void begin_round(int id) {
        for (int chair = 0; chair < 3; chair++) tables[id].ready(seats_[id][chair].user);
    }

    void hand_over(int id) {
        for (Seat *seat = seats_[id]; seat < seats_[id] + 3; seat++) {
            if (!has_robots) {
                seat->turn_on_autoplay();
                continue;
            }
            void *sink = manager->CreateAndroidUserItemSink(IID_IAndroidUserItemSink, VER_IAndroidUserItemSink);
            seat->sink = static_cast<IAndroidUserItemSink *>(sink);
            require(seat->sink && seat->sink->INIT_ROBOT_SINK(seat), "a robot was refused");
            tables[id].hello(seat->user);
        }
    }

    // Reading the CPU clock takes longer than passing over a table with nothing due.
    void advance_timers(Table &at, DWORD step_ms) {
        bool is_due = false;
        for (DWORD id = FIRST_TIMER; id <= LAST_TIMER; id++) is_due |= at.timers.by_id[id].is_set && at.timers.by_id[id].left_ms <= step_ms;
        if (is_due) calls.begin();
        at.timers.advance(step_ms, *at.sink);
        if (is_due) calls.end();
    }

    void pulse(Seat &seat) {
        if (!seat.is_about_to_expire()) return seat.pulse();
        calls.begin();
        seat.pulse();
        seat.flush();
        calls.end();
    }
};

int main(int count, char **arguments) {
    const int tables = count > 2 ? atoi(arguments[2]) : 1000;
    has_robots = count > 1 && strcmp(arguments[1], "robots") == 0;
    require(count <= 3 && (has_robots || (count > 1 && strcmp(arguments[1], "autoplay") == 0)) && tables >= 1 && tables <= 1000,
            "usage: crowd robots|autoplay [TABLES], with 1 to 1000 tables");
    void *library = load_file("./libtablesink.so");
    require(library != 0, "libtablesink.so cannot be loaded");
    api = tablesink::system::find_entry(library)(TS_API_VERSION);
    Hall &hall = *new Hall(tables);
    const double began_ms = now_ms(CLOCK_MONOTONIC);
    double frame_ms = 0, all_ms = 0;
    int at_ms = 0, measured_from_ms = 0;
    while (at_ms < LEAD_IN_MS + MEASURED_MS) {
        const int elapsed_ms = static_cast<int>(now_ms(CLOCK_MONOTONIC) - began_ms), step_ms = elapsed_ms - at_ms;
        if (step_ms < Room::TICK_MS) {
            usleep((Room::TICK_MS - step_ms) * 1000);
            continue;
        }
        if (!measured_from_ms && elapsed_ms >= LEAD_IN_MS) {
            measured_from_ms = elapsed_ms;
            hall.calls.clear(), hall.ticks.clear(), hall.moves = 0;
            frame_ms = now_ms(CLOCK_THREAD_CPUTIME_ID), all_ms = now_ms(CLOCK_PROCESS_CPUTIME_ID);
        }
        hall.step(at_ms = elapsed_ms, step_ms);
    }
    const double span_ms = now_ms(CLOCK_MONOTONIC) - began_ms - measured_from_ms;
    frame_ms = now_ms(CLOCK_THREAD_CPUTIME_ID) - frame_ms, all_ms = now_ms(CLOCK_PROCESS_CPUTIME_ID) - all_ms;
    printf("%s at %d tables: %.0f moves a second; the frame's thread %.0f%% busy, the worker %.0f%%\n", arguments[1], tables,
           hall.moves * 1000 / span_ms, 100 * frame_ms / span_ms, 100 * std::max(0.0, all_ms - frame_ms) / span_ms);
    printf("  longest call       %7.2f ms CPU %7.2f ms wall\n", hall.calls.cpu.longest(), hall.calls.wall.longest());
    printf("  a person's p99 wait%7.2f ms CPU %7.2f ms wall\n", hall.ticks.cpu.p99_wait(span_ms), hall.ticks.wall.p99_wait(span_ms));
    printf("  longest wait       %7.2f ms CPU %7.2f ms wall\n", hall.ticks.cpu.longest(), hall.ticks.wall.longest());
    const int warnings = count_logged("a late move");
    if (warnings) printf("  %d to %d late moves were made at a lower level\n", 1 << (warnings - 1), (1 << warnings) - 1);
    require(hall.moves > 0, "no bot moved");
    hall.close();
}
