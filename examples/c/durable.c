/*
 * A host that may be killed at any moment: it loses no finished round, and pays none twice.
 * Usage: durable FOLDER ROUNDS [GAME]. It resumes what is in FOLDER, starts ROUNDS more rounds of
 * bots, and prints what it sends to each chair. POSIX only.
 *
 * Three rules make it safe:
 *   1. A settlement, the table's save from inside WriteSettlement, and the record are committed
 *      together. A restored table then makes exactly the settlements that are still to come.
 *   2. The record file is written after that commit, and put right from the books at each start.
 *   3. Players are told nothing before the save that holds it is committed.
 *
 * One file stands in for a database. To survive a power cut as well, fsync it and its folder in
 * commit(), and the record file in file_record().
 */
#define _POSIX_C_SOURCE 200809L
#include <errno.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <tablesink.h>
#include <tablesink_table.h>
#include <unistd.h>

enum { TABLES = 3, FIRST_BALANCE = 1000000, STEPS_PER_LEAVER = 25 };

static const char BOOKS[] = "books", NEXT_BOOKS[] = "books.next", RECORDS[] = "records.jsonl";

/* What is committed. The file holds this struct, then the record, then each table's save. */
static struct {
    int64_t balances[TABLES][TS_MAX_CHAIRS], house_and_revenue;
    /* The record file's length, without the record that is still to be filed. */
    int64_t filed_bytes;
    uint32_t record_length, save_lengths[TABLES];
} books;
static char record[TS_MAX_RECORD_BYTES + 1], saves[TABLES][TS_MAX_RECORD_BYTES + 1];

typedef struct Table {
    int id;
    TsTable *sink;
    bool playing;
    uint64_t now_ms, timer_ms; /* A virtual clock, and one timer, as in minimal.c. */
    uint32_t timer_id, timer_param;
} Table;

static const TsApi *api;
static const TsRecordExtension *recorder;
static TsError error = {.size = sizeof error};
static TsRoomInfo info = {.size = sizeof info};
static Table tables[TABLES];
/* Messages that wait for the next commit. */
static FILE *outbox;
static char *outbox_text;
static size_t outbox_length;

/* A host that cannot commit must stop. Its next start goes on from the last commit. */
static void require(bool holds, const char *subject) {
    if (holds) return;
    fprintf(stderr, "durable: %s: %s\n", subject, errno ? strerror(errno) : "it is damaged");
    exit(1);
}

static void check(int32_t status) {
    if (status >= TS_OK) return;
    fprintf(stderr, "durable: %s\n", error.message);
    exit(1);
}

/* ---- The books ---- */

static void commit(void) {
    FILE *file = fopen(NEXT_BOOKS, "wb");
    require(file != NULL, NEXT_BOOKS);
    fwrite(&books, sizeof books, 1, file);
    fwrite(record, 1, books.record_length, file);
    for (int id = 0; id < TABLES; id++) fwrite(saves[id], 1, books.save_lengths[id], file);
    require(!ferror(file) && fclose(file) == 0 && rename(NEXT_BOOKS, BOOKS) == 0, NEXT_BOOKS);
}

static void read_part(FILE *file, void *part, size_t length, size_t capacity) {
    errno = 0;
    require(length <= capacity && fread(part, 1, length, file) == length, BOOKS);
}

static void open_books(void) {
    FILE *file = fopen(BOOKS, "rb");
    require(file || errno == ENOENT, BOOKS);
    if (!file) {
        for (int id = 0; id < TABLES; id++) {
            for (int chair = 0; chair < TS_MAX_CHAIRS; chair++) books.balances[id][chair] = FIRST_BALANCE;
        }
        return;
    }
    read_part(file, &books, sizeof books, sizeof books);
    read_part(file, record, books.record_length, sizeof record);
    for (int id = 0; id < TABLES; id++) read_part(file, saves[id], books.save_lengths[id], sizeof *saves);
    fclose(file);
}

static void save(const Table *table) {
    uint32_t needed;
    check(recorder->SaveTable(table->sink, saves[table->id], sizeof *saves, &needed, &error));
    books.save_lengths[table->id] = needed - 1;
}

static int64_t records_length(void) {
    struct stat file;
    if (stat(RECORDS, &file) == 0) return file.st_size;
    require(errno == ENOENT, RECORDS);
    return 0;
}

/* Rule 2. It is safe to repeat, since it first cuts off what an earlier attempt wrote. */
static void file_record(void) {
    int64_t excess = records_length() - books.filed_bytes;
    errno = 0;
    require(excess >= 0 && excess <= (books.record_length ? books.record_length + 1 : 0), RECORDS);
    if (books.record_length == 0) return;
    if (excess > 0) require(truncate(RECORDS, books.filed_bytes) == 0, RECORDS);
    check(recorder->AppendRecord(RECORDS, record, books.record_length, &error));
    books.filed_bytes = records_length();
    books.record_length = 0;
}

/* ---- The table's callbacks ---- */

static void TS_CALL write_record(void *context, const char *text, uint32_t length) {
    (void)context;
    memcpy(record, text, books.record_length = length); /* The final settlement follows. */
}

/* Rule 1. */
static void TS_CALL write_settlement(void *context, const TsSettlement *settlement) {
    const Table *table = context;
    for (uint32_t index = 0; index < settlement->score_count; index++) {
        const TsScore *line = settlement->scores[index];
        books.balances[table->id][line->chair] += line->score;
    }
    books.house_and_revenue += settlement->house + settlement->revenue;
    save(table);
    commit();
    file_record();
}

static TsUser user_at(const Table *table, uint32_t chair) {
    return (TsUser){sizeof(TsUser), 100u * (table->id + 1) + chair, (uint16_t)chair, 0};
}

static void TS_CALL get_seat(void *context, uint16_t chair, TsSeatInfo *seat) {
    const Table *table = context;
    seat->state = TS_SEAT_PLAYING;
    seat->user_id = user_at(table, chair).user_id;
    seat->bot_level = TS_BOT_EASY;
    seat->score = books.balances[table->id][chair];
}

static void TS_CALL send_data(void *context, uint16_t chair, uint16_t sub, const uint8_t *data,
                              uint32_t length) {
    fprintf(outbox, "to %" PRIu32 " %d %.*s\n", user_at(context, chair).user_id, sub, (int)length,
            (const char *)data);
}

static void TS_CALL send_user_data(void *context, const TsUser *user, uint16_t sub,
                                   const uint8_t *data, uint32_t length) {
    send_data(context, user->chair, sub, data, length);
}

static void TS_CALL send_scene(void *context, const TsUser *user, uint8_t status,
                               const uint8_t *data, uint32_t length) {
    (void)status;
    send_data(context, user->chair, SUB_S_TABLE_SCENE, data, length);
}

static void TS_CALL set_timer(void *context, uint32_t id, uint32_t delay_ms, uint32_t param) {
    Table *table = context;
    table->timer_id = id, table->timer_ms = table->now_ms + delay_ms, table->timer_param = param;
}

static uint64_t TS_CALL get_clock(void *context) { return ((Table *)context)->now_ms; }
static void TS_CALL conclude(void *context) { ((Table *)context)->playing = false; }

static void TS_CALL set_status(void *context, uint8_t status) {
    ((Table *)context)->playing = status != TS_GAME_FREE;
}

/* ---- The room ---- */

/* Rule 3, after each call to a table. */
static void commit_and_send(const Table *table) {
    save(table);
    commit();
    require(fflush(outbox) == 0, "the outbox");
    fwrite(outbox_text, 1, outbox_length, stdout);
    fflush(stdout);
    rewind(outbox);
}

static void open_table(Table *table, const TsRoom *room) {
    TsHost host = {.size = sizeof host, .context = table, .GetClockMs = get_clock,
                   .GetSeatInfo = get_seat, .SendTableData = send_data,
                   .SendUserData = send_user_data, .SendGameScene = send_scene,
                   .SetGameTimer = set_timer, .SetGameStatus = set_status,
                   .WriteSettlement = write_settlement, .WriteRecord = write_record,
                   .ConcludeGame = conclude};
    uint32_t length = books.save_lengths[table->id];
    check(api->CreateTableFrameSink(room, &table->sink, &error));
    check(api->InitTableFrameSink(table->sink, &host, &error));
    if (length > 0) check(recorder->RestoreTable(table->sink, saves[table->id], length, &error));
    for (uint32_t chair = 0; chair < info.chair_count; chair++) {
        TsUser user = user_at(table, chair);
        if (length == 0) check(api->OnActionUserSitDown(table->sink, &user, &error));
        check(api->SendGameScene(table->sink, &user, 0, &error)); /* Each client says hello. */
    }
    commit_and_send(table);
}

/* Now and then a player leaves the round, and is back for the next. */
static void step(Table *table) {
    if (!table->playing) {
        check(api->OnEventGameStart(table->sink, &error));
    } else if (rand() % STEPS_PER_LEAVER == 0) {
        TsUser user = user_at(table, (uint32_t)rand() % info.chair_count);
        check(api->OnEventGameEnd(table->sink, &user, TS_END_USER_LEFT, &error));
    } else {
        table->now_ms = table->timer_ms;
        check(api->OnTimerMessage(table->sink, table->timer_id, table->timer_param, &error));
    }
    commit_and_send(table);
}

static void play(long rounds) {
    for (bool busy = true; busy;) {
        busy = false;
        for (Table *table = tables; table < tables + TABLES; table++) {
            if (!table->playing && rounds-- <= 0) continue;
            step(table);
            busy = true;
        }
    }
}

int main(int argc, char **argv) {
    TsRoomOptions options = {.size = sizeof options, .kind = TS_ROOM_GOLD, .cell_score = 10,
                             .revenue_per_mille = 50};
    TsRoom *room;
    char rules[128], *end = NULL;
    long rounds = argc == 3 || argc == 4 ? strtol(argv[2], &end, 10) : -1;
    if (rounds < 0 || end == argv[2] || *end) {
        fputs("Usage: durable FOLDER ROUNDS [GAME]\n", stderr);
        return 2;
    }
    api = TsGetApi(TS_API_VERSION);
    recorder = api ? api->GetExtension("tablesink.record/1") : NULL;
    if (!recorder) return fputs("durable: the library lacks tablesink.record/1\n", stderr), 1;
    snprintf(rules, sizeof rules, "{\"game\": \"%.64s\", \"wire\": \"json\"}", argc > 3 ? argv[3] : "taizhou");
    check(api->OpenRoom(rules, (uint32_t)strlen(rules), &options, &room, &error));
    check(api->GetRoomInfo(room, &info, &error));

    umask(077); /* The saves show every hand. */
    require((mkdir(argv[1], 0700) == 0 || errno == EEXIST) && chdir(argv[1]) == 0, argv[1]);
    require((outbox = open_memstream(&outbox_text, &outbox_length)) != NULL, "the outbox");
    srand((unsigned)getpid());
    open_books();
    file_record();
    for (int id = 0; id < TABLES; id++) {
        tables[id].id = id;
        open_table(&tables[id], room);
    }
    play(rounds);

    for (Table *table = tables; table < tables + TABLES; table++) {
        for (uint32_t chair = 0; chair < info.chair_count; chair++) {
            printf("balance %" PRIu32 " %" PRId64 "\n", user_at(table, chair).user_id,
                   books.balances[table->id][chair]);
        }
        api->ReleaseTableFrameSink(table->sink);
    }
    printf("house and revenue %" PRId64 "\n", books.house_and_revenue);
    api->ReleaseRoom(room);
    fclose(outbox);
    free(outbox_text);
    return 0;
}
