#include "life.h"

#include "books.h"
#include "common.h"
#include "frame.h"
#include "packets.h"
#include "people.h"
#include "records.h"
#include "rooms.h"

enum { MAX_ROUND_STEPS = 5000, MAX_ROUND_MS = 2 * 3600 * 1000, MAX_THINKING_MS = 3000 };

void open_table(Table *table, uint32_t number, uint32_t seed) {
    *table = (Table){.number = number, .random = (uint64_t)seed << 32 | number};
    table->room = choose_room(table);
    const TsRoomInfo *info = &table->room->info;
    bool full = info->start_mode == TS_START_FULL_READY || one_in(table, 16);
    table->crowd = full ? info->chair_count : info->min_players;
    while (table->crowd < info->chair_count && one_in(table, 3)) table->crowd++;
    table->unseeded = one_in(table, 2);
    table->names_revenue = one_in(table, 4);
    open_records(table);
    attach_sink(table);
}

void close_table(Table *table) {
    send_everyone_home(table);
    close_records(table);
    api->ReleaseTableFrameSink(table->sink);
}

void begin_round(Table *table) {
    open_round_books(table);
    table->playing = true;
    table->deserted = table->has_commitment = false;
    table->began_ms = table->now_ms;
    table->steps = 0;
    CHECK(table, api->OnEventGameStart(table->sink, &error));
}

static void start_round(Table *table) {
    table->now_ms += 5000;
    change_seats(table);
    if (!table->unseeded) {
        uint8_t seed[32];
        fill_random(table, seed, sizeof seed);
        CHECK(table, api->SetNextSeed(table->sink, seed, &error));
    } else if (one_in(table, 2)) {
        add_entropy(table);
    }
    if (one_in(table, 1000)) save_and_restore(table);
    begin_round(table);
}

static void dismiss(Table *table) {
    counters[DISMISSALS]++;
    table->dismissing = true;
    CHECK(table, api->OnEventGameEnd(table->sink, NULL, TS_END_DISMISS, &error));
    table->dismissing = false;
    REQUIRE(table, !table->playing, "stalled: the round outlived its dismissal");
}

static void desert(Table *table) {
    counters[DESERTIONS]++;
    table->deserted = true;
}

/* An expiry may only be a timer that was set too early, or a bot's pause, so wait for a deadline. */
static void let_turn_run_out(Table *table) {
    uint64_t until_ms = table->now_ms + 30000;
    counters[TIMEOUTS]++;
    for (int tries = 0; tries < 4 && table->timer_set && table->now_ms < until_ms; tries++) expire_timer(table);
}

static void send_stray_expiry(Table *table) {
    bool stale = one_in(table, 2);
    counters[STRAY_TIMERS]++;
    if (!stale) table->timer_set = false;
    int32_t status = api->OnTimerMessage(table->sink, table->timer_id, table->timer_param - stale, &error);
    REQUIRE(table, status == (stale ? TS_IGNORED : TS_OK), "a stray expiry gave %d", status);
}

static void play_on(Table *table) {
    const Person *due = find_due(table);
    uint64_t moves_ms = table->now_ms + below(table, MAX_THINKING_MS);
    if (!due || moves_ms >= table->timer_ms) {
        expire_timer(table);
    } else {
        table->now_ms = moves_ms;
        send_move(table, due);
    }
}

/* The chance of each, in ten thousand steps. */
static const struct Incident {
    uint32_t chance;
    void (*happen)(Table *);
} incidents[] = {
    {200, send_bad_packet},    {100, drop_or_return},    {80, leave_or_arrive},  {60, let_turn_run_out},
    {60, come_to_watch_or_go}, {50, switch_autoplay},    {40, send_stray_expiry}, {20, show_or_hide_hand},
    {8, dismiss},              {4, desert},              {4, save_and_restore},
};

static void have_incident_or_play_on(Table *table) {
    uint32_t roll = below(table, 10000);
    for (size_t index = 0; index < sizeof incidents / sizeof *incidents; index++) {
        if (roll < incidents[index].chance) {
            incidents[index].happen(table);
            return;
        }
        roll -= incidents[index].chance;
    }
    play_on(table);
}

static void step(Table *table) {
    if (!table->playing) {
        start_round(table);
    } else if (table->deserted) {
        expire_timer(table);
    } else {
        have_incident_or_play_on(table);
    }
    if (!table->playing) return;
    REQUIRE(table, table->timer_set, "stalled: a round is in play with no timer");
    REQUIRE(table, ++table->steps < MAX_ROUND_STEPS && table->now_ms - table->began_ms < MAX_ROUND_MS,
            "stalled: the round has taken %u steps and %u s", table->steps,
            (unsigned)((table->now_ms - table->began_ms) / 1000));
}

void play_until(Table *table, uint32_t rounds, bool last) {
    while (table->rounds < rounds) step(table);
    for (uint32_t more = last ? 0 : 1 + below(table, 4); more > 0 && table->rounds == rounds; more--) step(table);
}
