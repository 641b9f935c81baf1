#include "frame.h"

#include "books.h"
#include "common.h"
#include "records.h"
#include <string.h>

static uint64_t TS_CALL get_clock(void *context) { return ((Table *)context)->now_ms; }

static void TS_CALL get_seat(void *context, uint16_t chair, TsSeatInfo *seat) {
    const Person *person = &((Table *)context)->seats[chair];
    if (!person->user.user_id) return;
    seat->state = person->offline ? TS_SEAT_OFFLINE : TS_SEAT_PLAYING;
    seat->user_id = person->user.user_id;
    seat->bot_level = person->bot;
    seat->score = person->balance;
}

static void deliver(Table *table, const Person *person, uint16_t sub, const uint8_t *data, uint32_t length) {
    if (!person->hears || !person->client) return;
    if (table->unseeded) note_commitment(table, sub, data, length);
    CHECK(table, api->OnClientMessage(person->client, sub, data, length, &error));
}

static Person *find_person(Table *table, const TsUser *user) {
    if (!user->lookon && table->seats[user->chair].user.user_id == user->user_id) {
        return &table->seats[user->chair];
    }
    for (Person *person = table->spectators; person < table->spectators + MAX_SPECTATORS; person++) {
        if (user->lookon && person->user.user_id == user->user_id) return person;
    }
    fail(table, "user %u was sent a message, but is not here", user->user_id);
}

static void TS_CALL send_to_chair(void *context, uint16_t chair, uint16_t sub, const uint8_t *data,
                                  uint32_t length) {
    deliver(context, &((Table *)context)->seats[chair], sub, data, length);
}

static void TS_CALL send_to_spectators(void *context, uint16_t chair, uint16_t sub, const uint8_t *data,
                                       uint32_t length) {
    Table *table = context;
    (void)chair;
    for (int index = 0; index < MAX_SPECTATORS; index++) {
        deliver(table, &table->spectators[index], sub, data, length);
    }
}

static void TS_CALL send_to_user(void *context, const TsUser *user, uint16_t sub, const uint8_t *data,
                                 uint32_t length) {
    deliver(context, find_person(context, user), sub, data, length);
}

static void TS_CALL send_scene(void *context, const TsUser *user, uint8_t status, const uint8_t *data,
                               uint32_t length) {
    Person *person = find_person(context, user);
    if (person->client) CHECK(context, api->OnClientScene(person->client, status, data, length, &error));
}

static void TS_CALL set_timer(void *context, uint32_t id, uint32_t delay_ms, uint32_t param) {
    Table *table = context;
    table->timer_set = true;
    table->timer_id = id;
    table->timer_param = param;
    table->timer_ms = table->now_ms + delay_ms;
}

static void TS_CALL kill_timer(void *context, uint32_t id) {
    Table *table = context;
    if (id == table->timer_id) table->timer_set = false;
}

static void TS_CALL write_settlement(void *context, const TsSettlement *settlement) {
    book_settlement(context, settlement);
    check_record_came(context, settlement->flags & TS_SETTLEMENT_FINAL);
}

static void TS_CALL write_score(void *context, const TsScore *score) { book_score(context, score); }

static void TS_CALL write_record(void *context, const char *text, uint32_t length) {
    take_record(context, text, length);
}

static void TS_CALL conclude(void *context) {
    Table *table = context;
    REQUIRE(table, table->playing, "a round was concluded twice");
    close_round_books(table);
    table->playing = false;
    table->rounds++;
    /* Frames reset the table from inside this callback. */
    CHECK(table, api->RepositTableFrameSink(table->sink, &error));
}

static int64_t TS_CALL calculate_revenue(void *context, uint16_t chair, int64_t win) {
    (void)chair;
    return revenue_on(context, win);
}

/* A void round, a failed start and a failed bot are all logged. So is a win that a full balance cannot hold. */
static void TS_CALL log_line(void *context, uint32_t level, const char *text) {
    REQUIRE(context, level == TS_LOG_INFO || strstr(text, "their score is cut to"), "the table logged: %s", text);
}

void attach_sink(Table *table) {
    TsHost host = {.size = sizeof host, .context = table, .GetClockMs = get_clock, .GetSeatInfo = get_seat,
                   .SendTableData = send_to_chair, .SendLookonData = send_to_spectators,
                   .SendUserData = send_to_user, .SendGameScene = send_scene, .SetGameTimer = set_timer,
                   .KillGameTimer = kill_timer, .WriteSettlement = write_settlement,
                   .WriteUserScore = write_score, .ConcludeGame = conclude, .Log = log_line,
                   .CalculateRevenue = table->names_revenue ? calculate_revenue : NULL,
                   .WriteRecord = table->records.wanted ? write_record : NULL};
    table->timer_set = false;
    CHECK(table, api->CreateTableFrameSink(table->room->handle, &table->sink, &error));
    CHECK(table, api->InitTableFrameSink(table->sink, &host, &error));
}

void expire_timer(Table *table) {
    if (table->now_ms < table->timer_ms) table->now_ms = table->timer_ms;
    table->timer_set = false;
    counters[EXPIRIES]++;
    CHECK(table, api->OnTimerMessage(table->sink, table->timer_id, table->timer_param, &error));
}
