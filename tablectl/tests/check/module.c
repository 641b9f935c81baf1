/*
 * A module in plain C, for testing `tablectl check`. Two players each pick 0, 1 or 2, and the
 * sum, with a byte of the seed, names the winner. It serves one thread, deals only from chosen
 * seeds, and its bot always picks 0.
 */

#include "faults.h"
#include "tablesink.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CHAIRS = 2, NOBODY = CHAIRS, PICKS = 3, SUB_PICK = 1, SUB_TURN = 100 };
enum { TIMER_ID = 1, TURN_MS = 20000, STAKE_CELLS = 5 };
#define RULES "{\"game\":\"parity\",\"wire\":\"native\"}"

struct TsRoom {
    TsRoomOptions options;
};

struct TsClient {
    uint16_t chair;
    uint8_t turn;
};

typedef struct Effect {
    enum { TURN, SCENE, TIMER, SETTLEMENT, SCORE, CONCLUDE } kind;
    TsUser user;
    uint32_t number;
} Effect;

struct TsTable {
    TsRoomOptions options;
    TsHost host;
    TsSeatInfo seats[CHAIRS];
    TsScore scores[CHAIRS];
    uint32_t unwritten[CHAIRS];
    uint8_t seed[32], next_seed[32], turn;
    uint32_t sum, rounds, generation, depth, released;
    uint64_t deadline_ms;
    /* Every call empties it first, so it holds one step's effects at most. */
    Effect outbox[16];
    unsigned first, last;
};

static int32_t fail(TsError *error, int32_t status, const char *cause) {
    if (error && (error->size >= sizeof *error || HAS(WRITES_SHORT_ERROR))) {
        error->status = status;
        snprintf(error->message, sizeof error->message, "%s", cause);
    }
    return status;
}

#define IS_WHOLE(pointer) ((pointer) && (pointer)->size >= sizeof *(pointer))
#define REQUIRE(condition) \
    if (!(condition)) return fail(error, TS_ERR_ARGUMENT, "required: " #condition)

static int32_t write_text(
    const char *text, char *buffer, uint32_t capacity, uint32_t *needed, TsError *error) {
    uint32_t length = (uint32_t)strlen(text) + 1;
    if (needed) *needed = length;
    if (capacity + HAS(OVERRUNS_BUFFER) < length) return fail(error, TS_ERR_BUFFER, "too small");
    memcpy(buffer, text, length);
    return TS_OK;
}

/* The module and its rooms. */

static const void *TS_CALL get_extension(const char *name) {
    (void)name;
    return NULL;
}

static const char *TS_CALL get_status_text(int32_t status) {
    return status == TS_OK ? "done" : "not done";
}

static int32_t TS_CALL describe(char *buffer, uint32_t capacity, uint32_t *needed, TsError *error) {
    const char *text = "{\"name\":\"parity\",\"version\":\"1\",\"games\":"
                       "[{\"name\":\"parity\",\"wires\":[{\"name\":\"native\"}]}]}";
    return write_text(text, buffer, capacity, needed, error);
}

static int32_t TS_CALL open_room(
    const char *rules, uint32_t length, const TsRoomOptions *options, TsRoom **room,
    TsError *error) {
    REQUIRE(rules && room && IS_WHOLE(options) && options->cell_score > 0);
    if (!HAS(OPENS_ANY_RULES) && (length != strlen(RULES) || memcmp(rules, RULES, length)))
        return fail(error, TS_ERR_RULES, "the only rules are " RULES);
    if (HAS(NO_GOLD_ROOM) && options->kind == TS_ROOM_GOLD)
        return fail(error, TS_ERR_RULES, "parity is played for points");
    if (HAS(THREAD_DESTRUCTOR)) {
        pthread_key_t key;
        pthread_key_create(&key, (void (*)(void *))(void (*)(void))get_extension);
        pthread_setspecific(key, room);
    }
    if (!(*room = malloc(sizeof **room))) return fail(error, TS_ERR_LIMIT, "out of memory");
    (*room)->options = *options;
    return TS_OK;
}

static void TS_CALL release_room(TsRoom *room) { free(room); }

static int32_t TS_CALL get_room_info(const TsRoom *room, TsRoomInfo *info, TsError *error) {
    REQUIRE(room && IS_WHOLE(info));
    *info = (TsRoomInfo){info->size, TS_START_FULL_READY, CHAIRS, CHAIRS, 0, "parity", "native"};
    return TS_OK;
}

static int32_t TS_CALL get_room_rules(
    const TsRoom *room, char *buffer, uint32_t capacity, uint32_t *needed, TsError *error) {
    REQUIRE(room);
    return write_text(RULES, buffer, capacity, needed, error);
}

/* The outbox. */

static void post(TsTable *table, Effect effect) { table->outbox[table->last++ % 16] = effect; }

static void write_settlement(TsTable *table) {
    /* Copies, since a callback may start the next round. */
    struct {
        TsSettlement known;
        char newer[24];
    } whole = {{.flags = TS_SETTLEMENT_FINAL, .score_count = CHAIRS}, "a later field"};
    TsScore scores[CHAIRS] = {table->scores[0], table->scores[1]};
    const TsScore *lines[CHAIRS] = {&scores[0], &scores[1]};
    whole.known.size = HAS(NEWER_AND_CHATTY) ? sizeof whole : sizeof whole.known;
    whole.known.revenue = scores[0].revenue + scores[1].revenue;
    whole.known.scores = lines;
    memcpy(whole.known.round_id, &table->rounds, sizeof table->rounds);
    table->host.WriteSettlement(table->host.context, &whole.known);
}

static void deliver(TsTable *table, Effect effect) {
    const TsHost *host = &table->host;
    uint16_t chair = effect.user.chair;
    uint8_t turn = (uint8_t)effect.number;
    TsScore score = table->scores[chair];
    switch (effect.kind) {
    case TURN:
        host->SendTableData(host->context, chair, SUB_TURN, &turn, 1);
        break;
    case SCENE:
        host->SendGameScene(
            host->context, &effect.user, turn == NOBODY ? TS_GAME_FREE : TS_GAME_PLAYING, &turn, 1);
        break;
    case TIMER:
        host->SetGameTimer(host->context, TIMER_ID, effect.number, table->generation);
        break;
    case SETTLEMENT:
        if (host->WriteSettlement || HAS(NEEDS_OPTIONAL_CALLBACK)) write_settlement(table);
        break;
    case SCORE:
        table->unwritten[chair] = 0;
        if (host->WriteUserScore) host->WriteUserScore(host->context, &score);
        break;
    case CONCLUDE:
        host->ConcludeGame(host->context);
        if (HAS(NEWER_AND_CHATTY)) {
            /* A notice between rounds, and output with no line ending. */
            const void *anything = &effect;
            host->SendTableData(host->context, 0, 950, (const uint8_t *)&anything, sizeof anything);
            printf("round over");
            fflush(stdout);
        }
    }
}

static void drain(TsTable *table) {
    if (HAS(NESTED_CALL_WAITS) && table->depth > 1) return;
    while (table->first != table->last) deliver(table, table->outbox[table->first++ % 16]);
}

/* Begins a call, and returns the time. */
static uint64_t enter(TsTable *table) {
    if (HAS(DEADLOCKS) && table->depth > 0) {
        static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
        for (;;) pthread_mutex_lock(&lock);
    }
    table->depth++;
    drain(table);
    return table->host.GetClockMs(table->host.context);
}

static int32_t finish(TsTable *table, int32_t status, TsError *error) {
    drain(table);
    if (--table->depth == 0 && table->released) free(table);
    return status == TS_OK ? TS_OK : fail(error, status, "not possible now");
}

/* The game. */

static void set_turn(TsTable *table, uint8_t turn, uint64_t now_ms) {
    table->turn = turn;
    table->generation++;
    table->deadline_ms = now_ms + TURN_MS;
    for (uint16_t chair = 0; chair < CHAIRS; chair++)
        post(table, (Effect){TURN, {.chair = chair}, turn});
    if (turn != NOBODY && !HAS(SETS_NO_TIMER)) post(table, (Effect){TIMER, {0}, TURN_MS});
}

static int64_t least(int64_t a, int64_t b) { return a < b ? a : b; }

/* With NOBODY as the loser, the round is void. */
static void settle(TsTable *table, unsigned loser, uint16_t kind_of_loss) {
    for (uint16_t chair = 0; chair < CHAIRS; chair++)
        table->scores[chair] = (TsScore){
            .size = sizeof(TsScore), .user_id = table->seats[chair].user_id, .chair = chair};
    if (loser != NOBODY) {
        const TsRoomOptions *options = &table->options;
        TsScore *loss = &table->scores[loser], *win = &table->scores[!loser];
        int64_t limit = options->score_limit ? options->score_limit : (1LL << 53) - 1;
        int overdraws = HAS(OVERDRAWS) || (HAS(LEAVER_OVERDRAWS) && kind_of_loss == TS_SCORE_FLEE);
        int64_t floor = options->kind == TS_ROOM_GOLD && !overdraws ? 0 : -limit;
        int64_t stake = least(STAKE_CELLS * options->cell_score, table->seats[loser].score - floor);
        if (!HAS(PASSES_LIMIT)) stake = least(stake, limit - table->seats[!loser].score);
        loss->kind = kind_of_loss;
        loss->score = -stake;
        win->kind = TS_SCORE_WIN;
        win->revenue = stake * options->revenue_per_mille / 1000;
        win->score = stake - win->revenue + (HAS(MINTS_POINTS) ? 1 + table->seed[1] : 0);
    }
    set_turn(table, NOBODY, 0);
    post(table, (Effect){SETTLEMENT, {0}, 0});
    for (uint16_t chair = 0; chair < CHAIRS; chair++)
        post(table, (Effect){SCORE, {.chair = HAS(WRITES_TWICE) ? 0 : chair}, 0});
    post(table, (Effect){CONCLUDE, {0}, 0});
}

static void pick(TsTable *table, uint8_t number, uint64_t now_ms) {
    table->sum += number;
    if (table->turn == 0)
        set_turn(table, 1, now_ms);
    else
        settle(table, table->sum % CHAIRS, TS_SCORE_LOSE);
}

static int plays(const TsTable *table, const TsUser *user) {
    int is_sitter = !user->lookon && table->seats[user->chair].user_id == user->user_id;
    return table->turn != NOBODY && (is_sitter || HAS(TRUSTS_THE_CHAIR));
}

/* The table's functions. */

#define REQUIRE_TABLE() REQUIRE(table && table->host.size)
#define REQUIRE_USER() REQUIRE(IS_WHOLE(user) && user->chair < CHAIRS)

static int32_t TS_CALL create_table(const TsRoom *room, TsTable **table, TsError *error) {
    REQUIRE(room && table);
    if (!(*table = calloc(1, sizeof **table))) return fail(error, TS_ERR_LIMIT, "out of memory");
    (*table)->options = room->options;
    (*table)->turn = NOBODY;
    return TS_OK;
}

static int32_t TS_CALL init_table(TsTable *table, const TsHost *host, TsError *error) {
    REQUIRE(table && host && (IS_WHOLE(host) || HAS(READS_SHORT_HOST)));
    REQUIRE(host->GetClockMs && host->GetSeatInfo && host->SendTableData && host->SetGameTimer);
    REQUIRE(host->ConcludeGame && (host->WriteUserScore || host->WriteSettlement));
    table->host = *host;
    return TS_OK;
}

static void TS_CALL release_table(TsTable *table) {
    if (table && table->depth > 0)
        table->released = 1;
    else
        free(table);
}

static int32_t TS_CALL reposit(TsTable *table, TsError *error) {
    REQUIRE_TABLE();
    enter(table);
    return finish(table, table->turn == NOBODY ? TS_OK : TS_IGNORED, error);
}

static int32_t TS_CALL start(TsTable *table, TsError *error) {
    REQUIRE_TABLE();
    uint64_t now_ms = enter(table);
    if (table->turn != NOBODY) return finish(table, TS_IGNORED, error);
    for (uint16_t chair = 0; chair < CHAIRS; chair++) {
        table->seats[chair] = (TsSeatInfo){.size = sizeof(TsSeatInfo)};
        table->host.GetSeatInfo(table->host.context, chair, &table->seats[chair]);
        if (table->seats[chair].state == TS_SEAT_EMPTY) {
            post(table, (Effect){CONCLUDE, {0}, 0});
            return finish(table, TS_ERR_STATE, error);
        }
    }
    memcpy(table->seed, table->next_seed, sizeof table->seed);
    table->unwritten[0] = table->unwritten[1] = 1;
    table->sum = table->seed[0];
    table->rounds++;
    set_turn(table, 0, now_ms);
    return finish(table, TS_OK, error);
}

static int32_t TS_CALL end(TsTable *table, const TsUser *user, uint32_t reason, TsError *error) {
    int is_leaver = reason >= TS_END_USER_LEFT;
    REQUIRE_TABLE();
    if (is_leaver) REQUIRE_USER();
    enter(table);
    if (is_leaver ? !plays(table, user) : table->turn == NOBODY)
        return finish(table, TS_IGNORED, error);
    if (!is_leaver)
        settle(table, HAS(DISMISSAL_PAYS) ? table->turn : NOBODY, TS_SCORE_LOSE);
    else if (!HAS(KEEPS_LEAVER))
        settle(table, user->chair, TS_SCORE_FLEE);
    return finish(table, TS_OK, error);
}

static int32_t TS_CALL scene(TsTable *table, const TsUser *user, uint32_t secret, TsError *error) {
    (void)secret;
    REQUIRE_TABLE();
    REQUIRE_USER();
    REQUIRE(table->host.SendGameScene);
    enter(table);
    TsUser viewer = {sizeof viewer, user->user_id, user->chair, user->lookon};
    post(table, (Effect){SCENE, viewer, table->turn});
    return finish(table, TS_OK, error);
}

static int32_t TS_CALL timer(TsTable *table, uint32_t id, uint32_t param, TsError *error) {
    REQUIRE_TABLE();
    uint64_t now_ms = enter(table);
    if (id != TIMER_ID || param != table->generation || table->turn == NOBODY)
        return finish(table, TS_IGNORED, error);
    if (now_ms < table->deadline_ms && !HAS(TRUSTS_THE_TIMER))
        post(table, (Effect){TIMER, {0}, (uint32_t)(table->deadline_ms - now_ms)});
    else
        pick(table, 0, now_ms);
    return finish(table, TS_OK, error);
}

static int32_t TS_CALL game_message(
    TsTable *table, uint16_t sub, const uint8_t *data, uint32_t length, const TsUser *user,
    TsError *error) {
    REQUIRE_TABLE();
    REQUIRE_USER();
    REQUIRE(data || length == 0);
    uint64_t now_ms = enter(table);
    if (HAS(READS_PAST_PACKET) && length == 1)
        table->sum += 2 * ((volatile const uint8_t *)data)[1];
    if (sub != SUB_PICK || length != 1 || data[0] >= PICKS) {
        if (HAS(EXITS_ON_BAD_PACKET)) exit(0);
        if (HAS(REFUSAL_CHANGES_TABLE)) table->sum += length;
        return finish(table, TS_ERR_MALFORMED, error);
    }
    if (!plays(table, user) || user->chair != table->turn) return finish(table, TS_REFUSED, error);
    pick(table, data[0], now_ms);
    return finish(table, TS_OK, error);
}

static int32_t TS_CALL frame_message(
    TsTable *table, uint16_t sub, const uint8_t *data, uint32_t length, const TsUser *user,
    TsError *error) {
    (void)sub, (void)data, (void)length;
    REQUIRE_TABLE();
    REQUIRE_USER();
    enter(table);
    return finish(table, TS_IGNORED, error);
}

static int32_t TS_CALL is_playing(TsTable *table, uint16_t chair, uint32_t *out, TsError *error) {
    REQUIRE(table && chair < CHAIRS && out);
    *out = table->unwritten[chair];
    return TS_OK;
}

/* Sitting down and the state of a connection change nothing in this game. */
static int32_t TS_CALL note_user(TsTable *table, const TsUser *user, TsError *error) {
    REQUIRE_TABLE();
    REQUIRE_USER();
    if (HAS(REFUSES_LONG_USER)) REQUIRE(user->size == sizeof *user);
    enter(table);
    return finish(table, TS_OK, error);
}

static int32_t TS_CALL stand_up(TsTable *table, const TsUser *user, TsError *error) {
    return end(table, user, TS_END_USER_LEFT, error);
}

static int32_t TS_CALL set_next_seed(TsTable *table, const uint8_t *seed, TsError *error) {
    REQUIRE(table && seed);
    memcpy(table->next_seed, seed, sizeof table->next_seed);
    return TS_OK;
}

/* The client. */

static int32_t TS_CALL create_client(
    const TsRoom *room, const TsUser *user, TsClient **client, TsError *error) {
    REQUIRE(room && client);
    REQUIRE_USER();
    if (HAS(NO_CLIENT)) return fail(error, TS_ERR_STATE, "this module has no client");
    if (HAS(CLIENT_FAULTS)) return fail(error, TS_ERR_FAULT, "the client panicked");
    if (HAS(ONE_CLIENT_ONLY) && user->chair > 0) return fail(error, TS_ERR_STATE, "one is enough");
    if (!(*client = malloc(sizeof **client))) return fail(error, TS_ERR_LIMIT, "out of memory");
    **client = (TsClient){user->chair, NOBODY};
    return TS_OK;
}

static void TS_CALL release_client(TsClient *client) { free(client); }

static int32_t TS_CALL client_message(
    TsClient *client, uint16_t sub, const uint8_t *data, uint32_t length, TsError *error) {
    if (sub != SUB_TURN) return fail(error, TS_IGNORED, "not the game's");
    REQUIRE(client && data && length == 1);
    client->turn = data[0];
    return TS_OK;
}

static int32_t TS_CALL client_scene(
    TsClient *client, uint8_t status, const uint8_t *data, uint32_t length, TsError *error) {
    (void)status;
    return client_message(client, SUB_TURN, data, length, error);
}

static int32_t TS_CALL is_due(TsClient *client, uint32_t *due, TsError *error) {
    REQUIRE(client && due);
    *due = client->turn == client->chair || HAS(LISTS_ILLEGAL_MOVES);
    if (HAS(NEVER_DUE) || (HAS(ONE_CHAIR_NEVER_DUE) && client->chair == 1)) *due = 0;
    return TS_OK;
}

static int32_t TS_CALL count_moves(TsClient *client, uint32_t *count, TsError *error) {
    int32_t status = is_due(client, count, error);
    if (status == TS_OK) *count *= HAS(LISTS_NO_MOVES) ? 0 : PICKS;
    return status;
}

static int32_t TS_CALL get_move(TsClient *client, uint32_t index, TsMove *out, TsError *error) {
    REQUIRE(client && index < PICKS && IS_WHOLE(out));
    *out = (TsMove){out->size, SUB_PICK, 1, {(uint8_t)index}};
    return TS_OK;
}

static int32_t TS_CALL plan_robot(TsClient *client, TsRobotPlan *plan, TsError *error) {
    if (HAS(NO_ROBOTS)) return fail(error, TS_ERR_STATE, "only people play parity");
    REQUIRE(client && IS_WHOLE(plan));
    plan->step = TS_ROBOT_WAIT;
    if (client->turn == client->chair && !HAS(ROBOT_WAITS)) plan->step = TS_ROBOT_MOVE;
    if (client->turn == NOBODY && !HAS(ROBOT_NEVER_READY)) plan->step = TS_ROBOT_READY;
    return TS_OK;
}

static int32_t TS_CALL bot_move(TsClient *client, uint32_t level, TsMove *out, TsError *error) {
    (void)level;
    if (HAS(BOT_FAILS)) return fail(error, TS_ERR_FAULT, "the bot panicked");
    return get_move(client, 0, out, error);
}

static void TS_CALL release_search(TsSearch *search) { (void)search; }

/* Stands in for every other function, which works because the caller removes the arguments. */
static int32_t TS_CALL not_offered(void) { return TS_ERR_STATE; }

const TsApi *TS_CALL TsGetApi(uint32_t version) {
    static struct {
        TsApi known;
        void *newer[4];
    } api = {
        {.version = TS_API_VERSION,
         .GetExtension = get_extension,
         .GetStatusText = get_status_text,
         .DescribeModule = describe,
         .OpenRoom = open_room,
         .ReleaseRoom = release_room,
         .GetRoomInfo = get_room_info,
         .GetRoomRules = get_room_rules,
         .CreateTableFrameSink = create_table,
         .InitTableFrameSink = init_table,
         .ReleaseTableFrameSink = release_table,
         .RepositTableFrameSink = reposit,
         .OnEventGameStart = start,
         .OnEventGameEnd = end,
         .SendGameScene = scene,
         .OnTimerMessage = timer,
         .OnGameMessage = game_message,
         .OnFrameMessage = frame_message,
         .IsUserPlaying = is_playing,
         .OnActionUserSitDown = note_user,
         .OnActionUserStandUp = stand_up,
         .OnActionUserOffLine = note_user,
         .OnActionUserReConnect = note_user,
         .SetNextSeed = set_next_seed,
         .CreateClient = create_client,
         .ReleaseClient = release_client,
         .OnClientScene = client_scene,
         .OnClientMessage = client_message,
         .IsClientDue = is_due,
         .CountLegalMoves = count_moves,
         .GetLegalMove = get_move,
         .GetBotMove = bot_move,
         .PlanRobot = plan_robot,
         .ReleaseSearch = release_search},
        {NULL}};
    int32_t(TS_CALL * function)(void);
    char *slot = (char *)&api.known.GetExtension;
    for (; slot < (char *)(&api.known + 1); slot += sizeof function) {
        memcpy(&function, slot, sizeof function);
        if (!function && !HAS(NULL_FUNCTION)) function = not_offered;
        memcpy(slot, &function, sizeof function);
    }
    api.known.size = HAS(NEWER_AND_CHATTY) ? sizeof api : sizeof api.known;
    if (HAS(ABORTS_AT_LOAD)) {
        fputs("no licence file\n", stderr);
        abort();
    }
    return version == TS_API_VERSION || HAS(ANY_VERSION) ? &api.known : NULL;
}
