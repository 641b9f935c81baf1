#include "table.h"

#include "view.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static uint64_t TS_CALL get_clock_ms(void *context) {
    Table *table = context;
    table->told_ms = timers_now(&table->timers);
    return table->told_ms;
}

static void TS_CALL get_seat_info(void *context, uint16_t chair, TsSeatInfo *info) {
    Table *table = context;
    const Seat *seat = &table->seats.by_chair[chair];
    info->state = TS_SEAT_PLAYING;
    info->user_id = seat->user.user_id;
    info->bot_level = seat->bot_level;
    info->score = seat->balance;
}

bool table_show_view(Table *table) {
    return table->printer ||
           view_print(table->api, table->client, name_of(&table->audience, CLIENT_CHAIR));
}

static bool tell_client(Table *table, const Message *message) {
    int32_t status = table->api->OnClientMessage(table->client, message->sub, message->data,
                                                 message->length, &table->error);
    return table_succeeded(table, status) &&
           (message->sub != SUB_S_TABLE_SETTLED || table_show_view(table));
}

static void TS_CALL send_table_data(void *context, uint16_t chair, uint16_t sub,
                                    const uint8_t *data, uint32_t length) {
    Table *table = context;
    Message message = {sub, data, length};
    Connection connection = table->connections[chair];
    if (chair == CLIENT_CHAIR && !tell_client(table, &message)) table->failed = true;
    print_message(table->printer, &table->audience, chair, &message);
    if (connection.receive) connection.receive(connection.receiver, &message);
}

static void TS_CALL send_user_data(void *context, const TsUser *user, uint16_t sub,
                                   const uint8_t *data, uint32_t length) {
    if (!user->lookon) send_table_data(context, user->chair, sub, data, length);
}

static void TS_CALL send_game_message(void *context, const TsUser *user, const char *text) {
    Table *table = context;
    if (!user || has_chair(table->audience.shown, user->chair)) say("  [table] %s\n", text);
}

static void TS_CALL set_game_timer(void *context, uint32_t id, uint32_t delay_ms, uint32_t param) {
    Table *table = context;
    timers_set(&table->timers, id, delay_ms, param);
}

static void TS_CALL kill_game_timer(void *context, uint32_t id) {
    Table *table = context;
    timers_kill(&table->timers, id);
}

static void TS_CALL write_settlement(void *context, const TsSettlement *settlement) {
    Table *table = context;
    seats_settle(&table->seats, settlement);
}

static void TS_CALL write_record(void *context, const char *text, uint32_t length) {
    Table *table = context;
    records_append(&table->records, text, length);
}

static void TS_CALL conclude_game(void *context) {
    Table *table = context;
    table->playing = false;
}

static void TS_CALL log_line(void *context, uint32_t level, const char *text) {
    (void)context;
    if (level >= TS_LOG_WARNING) say("  [log] %s\n", text);
}

bool table_succeeded(Table *table, int32_t status) {
    if (table->failed) return false;
    return status == TS_OK || status == TS_IGNORED || fail("%s", table->error.message);
}

static bool open_room(Table *table, const Options *options) {
    const TsApi *api = table->api;
    TsRoomOptions room = {.size = sizeof room,
                          .kind = options->gold ? TS_ROOM_GOLD : TS_ROOM_SCORE,
                          .cell_score = options->cell_score,
                          .revenue_per_mille = (uint32_t)options->revenue_per_mille,
                          .flags = options->seed ? TS_ROOM_ALLOW_SEEDS : 0};
    uint32_t length;
    char *rules = options_read_rules(options, &length);
    if (!rules) return false;
    int32_t status = api->OpenRoom(rules, length, &room, &table->room, &table->error);
    free(rules);
    if (status == TS_OK) status = api->GetRoomInfo(table->room, &table->info, &table->error);
    if (!table_succeeded(table, status)) return false;
    if (strcmp(table->info.wire, "native") != 0) {
        return fail("this frame reads only the native wire, not %s", table->info.wire);
    }
    table->printer = printer_for(table->info.game);
    return true;
}

bool table_open(Table *table, const TsApi *api, const Options *options) {
    TsHost host = {.size = sizeof host,
                   .context = table,
                   .GetClockMs = get_clock_ms,
                   .GetSeatInfo = get_seat_info,
                   .SendTableData = send_table_data,
                   .SendUserData = send_user_data,
                   .SendGameMessage = send_game_message,
                   .SetGameTimer = set_game_timer,
                   .KillGameTimer = kill_game_timer,
                   .WriteSettlement = write_settlement,
                   .ConcludeGame = conclude_game,
                   .Log = log_line,
                   .WriteRecord = options->record_path ? write_record : NULL};
    *table = (Table){.api = api,
                     .info.size = sizeof table->info,
                     .error.size = sizeof table->error,
                     .audience = {.seats = &table->seats, .shown = TS_CHAIR_ALL}};
    if (options->record_path && !records_open(&table->records, api, options->record_path)) {
        return false;
    }
    if (!open_room(table, options)) return false;
    Seats *seats = &table->seats;
    seats_fill_with_bots(seats, (uint16_t)table->info.chair_count, options->bot_level,
                         options->balance);
    int32_t status = api->CreateClient(table->room, &seats->by_chair[CLIENT_CHAIR].user,
                                       &table->client, &table->error);
    if (status == TS_OK) status = api->CreateTableFrameSink(table->room, &table->sink, &table->error);
    if (status == TS_OK) status = api->InitTableFrameSink(table->sink, &host, &table->error);
    for (uint16_t chair = 0; status == TS_OK && chair < seats->count; chair++) {
        status = api->OnActionUserSitDown(table->sink, &seats->by_chair[chair].user, &table->error);
    }
    return table_succeeded(table, status);
}

void table_close(Table *table) {
    if (table->playing) table->api->OnEventGameEnd(table->sink, NULL, TS_END_DISMISS, NULL);
    table->api->ReleaseTableFrameSink(table->sink);
    table->api->ReleaseClient(table->client);
    table->api->ReleaseRoom(table->room);
}

static int32_t choose_seed(Table *table, int64_t number, int64_t round) {
    uint8_t seed[32] = {0};
    for (int byte = 0; byte < 8; byte++) {
        seed[byte] = (uint8_t)(number >> 8 * byte);
        seed[8 + byte] = (uint8_t)(round >> 8 * byte);
    }
    return table->api->SetNextSeed(table->sink, seed, &table->error);
}

bool table_start_round(Table *table, const Options *options, int64_t round) {
    if (options->gold) seats_top_up(&table->seats, table->info.min_enter_score, options->balance);
    int32_t status = table->api->RepositTableFrameSink(table->sink, &table->error);
    if (status == TS_OK && options->seed) status = choose_seed(table, options->seed, round);
    if (!table_succeeded(table, status)) return false;
    say("\nRound %" PRId64 "\n", round);
    /* Before the call, since ConcludeGame can come inside it. */
    table->playing = true;
    return table_succeeded(table, table->api->OnEventGameStart(table->sink, &table->error));
}

bool table_next_delay(Table *table, uint32_t *delay_ms) {
    return timers_next_delay(&table->timers, delay_ms) || fail("the round stalled with no timer");
}

bool table_fire_timer(Table *table) {
    Timer timer;
    if (!timers_take_expired(&table->timers, &timer)) return true;
    return table_succeeded(
        table, table->api->OnTimerMessage(table->sink, timer.id, timer.param, &table->error));
}

bool table_play_out(Table *table) {
    timers_go_virtual(&table->timers);
    while (table->playing) {
        uint32_t delay_ms;
        if (!table_next_delay(table, &delay_ms)) return false;
        timers_wait(&table->timers, delay_ms);
        if (!table_fire_timer(table)) return false;
    }
    return true;
}
