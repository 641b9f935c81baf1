/*
 * games LIBRARY: lists the tables at which robots play on each stand-in frame. A line has the game,
 * its chairs, and --house if the house takes part. A line with one chair stands
 * for the rule "chairs": 1.
 */
#include "../../examples/c/frame/module.h"
#include "../../examples/c/frame/terminal.h"

#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 20 };

static uint64_t now_ms, timer_ms;
static uint32_t timer_id, timer_param;
static bool playing, house_took_part;

static uint64_t TS_CALL get_clock(void *context) { return (void)context, now_ms; }
static void TS_CALL conclude(void *context) { (void)context, playing = false; }

static void TS_CALL get_seat(void *context, uint16_t chair, TsSeatInfo *seat) {
    (void)context;
    seat->state = TS_SEAT_PLAYING, seat->user_id = 1 + chair, seat->bot_level = TS_BOT_EASY, seat->score = 100000;
}

static void TS_CALL send_data(void *context, uint16_t chair, uint16_t sub, const uint8_t *data, uint32_t length) {
    (void)context, (void)chair, (void)sub, (void)data, (void)length;
}

static void TS_CALL set_timer(void *context, uint32_t id, uint32_t delay_ms, uint32_t param) {
    (void)context, timer_id = id, timer_ms = now_ms + delay_ms, timer_param = param;
}

static void TS_CALL settle(void *context, const TsSettlement *settlement) {
    (void)context, house_took_part |= settlement->house != 0;
}

/* No call says whether a full table plays against the house, so bots play some rounds. */
static bool has_house(const TsApi *api, const TsRoom *room) {
    TsHost host = {.size = sizeof host, .GetClockMs = get_clock, .GetSeatInfo = get_seat, .SendTableData = send_data,
                   .SetGameTimer = set_timer, .WriteSettlement = settle, .ConcludeGame = conclude};
    TsTable *table = NULL;
    int32_t status = api->CreateTableFrameSink(room, &table, NULL);
    if (status == TS_OK) status = api->InitTableFrameSink(table, &host, NULL);
    house_took_part = false;
    for (int round = 0; status == TS_OK && round < ROUNDS; round++) {
        playing = true;
        status = api->OnEventGameStart(table, NULL);
        while (status == TS_OK && playing) {
            now_ms = timer_ms;
            status = api->OnTimerMessage(table, timer_id, timer_param, NULL);
        }
    }
    api->ReleaseTableFrameSink(table);
    if (status != TS_OK) exit(!fail("bots cannot play: %s", api->GetStatusText(status)));
    return house_took_part;
}

static bool print_table(const TsApi *api, const char *game, const char *more_rules) {
    TsRoomOptions options = {.size = sizeof options, .kind = TS_ROOM_GOLD, .cell_score = 1};
    TsRoomInfo info = {.size = sizeof info};
    TsRoom *room = NULL;
    Text rules = text_of("{\"game\": \"%s\"%s}", game, more_rules);
    bool opened = api->OpenRoom(rules.chars, (uint32_t)strlen(rules.chars), &options, &room, NULL) == TS_OK &&
                  api->GetRoomInfo(room, &info, NULL) == TS_OK;
    if (opened) say("%s %d%s\n", game, (int)info.chair_count, has_house(api, room) ? " --house" : "");
    api->ReleaseRoom(room);
    return opened;
}

int main(int argc, char **argv) {
    Module module;
    Games games;
    if (argc != 2) return !fail("usage: games LIBRARY");
    if (!module_load(&module, argv[1]) || !module_list_games(&module, &games)) return 1;
    for (int index = 0; index < games.count; index++) {
        const char *game = games.names[index];
        if (!print_table(module.api, game, "")) return !fail("%s does not open by its default rules", game);
        /* Only some games take this rule. */
        print_table(module.api, game, ", \"chairs\": 1");
    }
    return 0;
}
