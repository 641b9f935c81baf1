/*
 * Carries records and saves from one build of the library to another, in the working folder.
 *
 *   crossing LIBRARY write NAME   for each game: records rounds, and saves one in the middle
 *   crossing LIBRARY finish NAME  restores each save, finishes it as its writer did, appends its
 *                                 record to the writer's file, and audits that
 *   crossing LIBRARY audit NAME   audits the finished files
 */
#include "../../examples/c/frame/module.h"
#include "../../examples/c/frame/terminal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 3, MAX_TEXT = 1 << 20 };

static const TsApi *api;
static const TsRecordExtension *recorder;
static TsError error = {.size = sizeof error};
static const char *name, *game;
static TsTable *table;
static uint64_t now_ms, timer_ms;
static uint32_t timer_id, timer_param;
/* Of the round that has just ended; empty in a round. */
static char record[MAX_TEXT];
static char text[MAX_TEXT];

static void require(bool holds, const char *cause) {
    if (!holds) exit(!fail("%s of %s: %s", game, name, cause));
}

static void check(int32_t status) { require(status == TS_OK, error.message); }
static Text path(const char *kind) { return text_of("%s-%s.%s", name, game, kind); }

static void store(const char *kind, const char *contents) {
    FILE *file = fopen(path(kind).chars, "wb");
    require(file && fputs(contents, file) >= 0 && fclose(file) == 0, "a file cannot be written");
}

static uint32_t load(const char *kind) {
    FILE *file = fopen(path(kind).chars, "rb");
    require(file != NULL, "a file is missing");
    size_t length = fread(text, 1, sizeof text - 1, file);
    text[length] = '\0';
    fclose(file);
    return (uint32_t)length;
}

static uint64_t TS_CALL get_clock(void *context) { return (void)context, now_ms; }
static void TS_CALL conclude(void *context) { (void)context; }
static void TS_CALL write_score(void *context, const TsScore *score) { (void)context, (void)score; }

static void TS_CALL get_seat(void *context, uint16_t chair, TsSeatInfo *seat) {
    (void)context;
    seat->state = TS_SEAT_PLAYING;
    seat->user_id = 4000000000u + chair;
    seat->bot_level = TS_BOT_NORMAL;
    seat->score = INT64_C(1) << 50;
}

static void TS_CALL send_data(void *context, uint16_t chair, uint16_t sub, const uint8_t *data,
                              uint32_t length) {
    (void)context, (void)chair, (void)sub, (void)data, (void)length;
}

static void TS_CALL set_timer(void *context, uint32_t id, uint32_t delay_ms, uint32_t param) {
    (void)context;
    timer_id = id, timer_ms = now_ms + delay_ms, timer_param = param;
}

static void TS_CALL write_record(void *context, const char *line, uint32_t length) {
    (void)context;
    require(length < sizeof record, "the record is too long for this test");
    memcpy(record, line, length + 1);
}

/* Its amounts do not fit 32 bits. Its bots have no secret, so they repeat their moves. */
static void open_table(void) {
    TsRoomOptions options = {.size = sizeof options, .kind = TS_ROOM_GOLD, .flags = TS_ROOM_ALLOW_SEEDS,
                             .cell_score = INT64_C(5000000000), .revenue_per_mille = 50};
    TsHost host = {.size = sizeof host, .GetClockMs = get_clock, .GetSeatInfo = get_seat,
                   .SendTableData = send_data, .SetGameTimer = set_timer, .WriteUserScore = write_score,
                   .ConcludeGame = conclude, .WriteRecord = write_record};
    Text rules = text_of("{\"game\": \"%s\"}", game);
    TsRoom *room;
    check(api->OpenRoom(rules.chars, (uint32_t)strlen(rules.chars), &options, &room, &error));
    check(api->CreateTableFrameSink(room, &table, &error));
    check(api->InitTableFrameSink(table, &host, &error));
    api->ReleaseRoom(room);
    record[0] = '\0';
}

static void step(void) {
    now_ms = timer_ms;
    check(api->OnTimerMessage(table, timer_id, timer_param, &error));
}

static void play_out(void) {
    while (!record[0]) step();
}

static void start(void) {
    record[0] = '\0';
    check(api->OnEventGameStart(table, &error));
}

static void append(void) {
    check(recorder->AppendRecord(path("jsonl").chars, record, (uint32_t)strlen(record), &error));
}

/* The record's draws, inputs and settlements. What follows them is drawn afresh. */
static const char *course_of_round(void) {
    char *first = strstr(record, "\"draws\":"), *last = strstr(record, "\"settlements\":");
    char *end = last ? strstr(last, "\"next\":") : NULL;
    require(first && end && first < last, "the record's fields are not in the order expected");
    *end = '\0';
    return first;
}

static void write_files(void) {
    remove(path("jsonl").chars);
    open_table();
    for (int round = 1; round < ROUNDS; round++) start(), play_out(), append();
    start();
    for (int steps = 0; steps < 2; steps++) step();
    require(!record[0], "the round ended before it could be saved");
    check(recorder->SaveTable(table, text, sizeof text, NULL, &error));
    store("save", text);
    play_out();
    store("expected", course_of_round());
    api->ReleaseTableFrameSink(table);
}

static void audit(void) {
    TsAuditor *auditor;
    int rounds = 0;
    check(recorder->CreateAuditor(&auditor, &error));
    load("jsonl");
    for (char *line = text, *end; (end = strchr(line, '\n')) != NULL; line = end + 1, rounds++) {
        check(recorder->AuditRecord(auditor, line, (uint32_t)(end - line), &error));
    }
    recorder->ReleaseAuditor(auditor);
    require(rounds == ROUNDS, "a round is missing from the file");
}

static void finish(void) {
    open_table();
    check(recorder->RestoreTable(table, text, load("save"), &error));
    play_out();
    append();
    load("expected");
    require(strcmp(text, course_of_round()) == 0, "the restored round took another course");
    api->ReleaseTableFrameSink(table);
    audit();
}

int main(int argc, char **argv) {
    Module module;
    Games games;
    const char *verb = argc == 4 ? argv[2] : "";
    void (*act)(void) = strcmp(verb, "write") == 0    ? write_files
                        : strcmp(verb, "finish") == 0 ? finish
                        : strcmp(verb, "audit") == 0  ? audit
                                                      : NULL;
    if (!act) return !fail("usage: crossing LIBRARY write|finish|audit NAME");
    if (!module_load(&module, argv[1]) || !module_list_games(&module, &games)) return 1;
    api = module.api;
    recorder = api->GetExtension("tablesink.record/1");
    name = argv[3];
    for (int index = 0; index < games.count; index++) game = games.names[index], act();
    printf("%s: done for %d games\n", verb, games.count);
    return 0;
}
