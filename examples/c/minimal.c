/* The shortest host: bots play one round on a virtual clock. Usage: minimal [GAME] */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <tablesink.h>

static uint64_t now_ms, timer_ms;
static uint32_t timer_id, timer_param; /* One timer serves these games; frame/ keeps all 19. */
static int concluded;

static uint64_t TS_CALL get_clock(void *context) { (void)context; return now_ms; }
static void TS_CALL conclude(void *context) { (void)context; concluded = 1; }

static void TS_CALL get_seat(void *context, uint16_t chair, TsSeatInfo *seat) {
    (void)context;
    seat->state = TS_SEAT_PLAYING;
    seat->user_id = 1000 + chair;
    seat->bot_level = TS_BOT_NORMAL; /* With TS_BOT_NONE, moves come through OnGameMessage. */
    seat->score = 10000;
}

static void TS_CALL send_data(void *context, uint16_t chair, uint16_t sub, const uint8_t *data,
                              uint32_t length) {
    (void)context, (void)chair, (void)sub, (void)data, (void)length; /* To the chair's socket. */
}

static void TS_CALL set_timer(void *context, uint32_t id, uint32_t delay_ms, uint32_t param) {
    (void)context;
    timer_id = id, timer_ms = now_ms + delay_ms, timer_param = param;
}

static void TS_CALL write_score(void *context, const TsScore *score) {
    (void)context;
    printf("chair %d: %+" PRId64 "\n", score->chair, score->score);
}

int main(int argc, char **argv) {
    const TsApi *api = TsGetApi(TS_API_VERSION);
    TsRoomOptions options = {.size = sizeof options, .kind = TS_ROOM_SCORE, .cell_score = 10};
    TsHost host = {.size = sizeof host, .GetClockMs = get_clock, .GetSeatInfo = get_seat,
                   .SendTableData = send_data, .SetGameTimer = set_timer,
                   .WriteUserScore = write_score, .ConcludeGame = conclude};
    TsError error = {.size = sizeof error};
    TsRoom *room = NULL;
    TsTable *table = NULL;
    char rules[128];
    if (!api) return 1;

    snprintf(rules, sizeof rules, "{\"game\": \"%.64s\"}", argc > 1 ? argv[1] : "taizhou");
    int32_t status = api->OpenRoom(rules, (uint32_t)strlen(rules), &options, &room, &error);
    if (status == TS_OK) status = api->CreateTableFrameSink(room, &table, &error);
    if (status == TS_OK) status = api->InitTableFrameSink(table, &host, &error);
    if (status == TS_OK) status = api->OnEventGameStart(table, &error);
    while (status == TS_OK && !concluded) {
        now_ms = timer_ms;
        status = api->OnTimerMessage(table, timer_id, timer_param, &error);
    }
    if (status != TS_OK) fprintf(stderr, "minimal: %s\n", error.message);
    api->ReleaseTableFrameSink(table);
    api->ReleaseRoom(room);
    return status != TS_OK;
}
