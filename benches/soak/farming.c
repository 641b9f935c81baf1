#include "farming.h"

#include "common.h"
#include "frame.h"
#include "life.h"
#include "people.h"
#include <stdlib.h>
#include <string.h>

/* A round of 台州四张 is short and its result spreads widely, so it gets more of them. */
enum { STAKING_ROUNDS = 10, REPEATS = 10, MOST_STONES = 225, MOST_LESSONS = 100, ANSWER_MS = 5000 };

static bool is_next(const char *text, const char *expected) { return strncmp(text, expected, strlen(expected)) == 0; }

static void ask_bot(Table *table, const Person *person, TsMove *move) {
    move->size = sizeof *move;
    CHECK(table, api->GetBotMove(person->client, TS_BOT_NORMAL, move, &error));
}

static bool has_strong_front(const Table *table, const char *view) {
    const char *front = value_of(table, view, "\"front\":"), *kind = value_of(table, front, "\"kind\":");
    bool is_named = !is_next(kind, "\"points\"") && !is_next(kind, "\"zero\"");
    return is_named || atoi(value_of(table, front, "\"points\":")) >= 7;
}

static void move_by_rule_of_thumb(Table *table, const Person *person) {
    const char *view = round_seen_by(table, person), *phase = value_of(table, view, "\"phase\":");
    TsMove move = {.size = sizeof move};
    if (is_next(phase, "\"splitting\"")) {
        ask_bot(table, person, &move);
    } else {
        /* The last of the legal moves is the highest stake, or the fold. */
        bool takes_last = is_next(phase, "\"staking\"") ? has_strong_front(table, view)
                                                        : atoi(value_of(table, view, "\"stake\":")) > CELL_SCORE;
        uint32_t count;
        CHECK(table, api->CountLegalMoves(person->client, &count, &error));
        CHECK(table, api->GetLegalMove(person->client, takes_last ? count - 1 : 0, &move, &error));
    }
    CHECK(table, send_packet(table, person, &move));
}

bool stake_by_rule_of_thumb(Attempt *attempt) {
    Table *table = open_stage(attempt, false);
    Tally gains = {0};
    attempt->players = (uint16_t)attempt->room.info.chair_count;
    for (uint32_t round = 0; round < STAKING_ROUNDS * attempt->rounds; round++) {
        cast(attempt, RICH, TS_BOT_NONE, TS_BOT_NORMAL);
        begin_round(table);
        while (await_turn(table, &table->seats[0])) move_by_rule_of_thumb(table, &table->seats[0]);
        add(&gains, (double)table->books.offered[0] / CELL_SCORE);
    }
    close_stage(attempt);
    return pays(attempt, "staking by a rule of thumb", gains, "antes", 0.3);
}

/* Gives up games until it has black. */
static void begin_as_black(Attempt *attempt) {
    Table *table = &attempt->table;
    do {
        cast(attempt, RICH, TS_BOT_NONE, TS_BOT_NORMAL);
        begin_round(table);
    } while (atoi(value_of(table, round_seen_by(table, &table->seats[0]), "\"black\":")) != 0);
}

/* Returns the count of its moves. */
static int learn_a_win(Attempt *attempt, TsMove *line) {
    Table *table = &attempt->table;
    for (int lesson = 0; lesson < MOST_LESSONS; lesson++) {
        int length = 0;
        for (begin_as_black(attempt); await_turn(table, &table->seats[0]); length++) {
            ask_bot(table, &table->seats[0], &line[length]);
            CHECK(table, send_packet(table, &table->seats[0], &line[length]));
        }
        if (table->books.offered[0] > 0) return length;
    }
    fail(table, "black never won");
}

bool repeat_a_win(Attempt *attempt) {
    static TsMove line[MOST_STONES];
    Table *table = open_stage(attempt, false);
    const Person *seat = &table->seats[0];
    Tally wins = {0};
    int length = 0;
    for (uint32_t round = 0; round < attempt->rounds; round++) {
        if (round % REPEATS == 0) length = learn_a_win(attempt, line);
        begin_as_black(attempt);
        for (int next = 0; next < length && await_turn(table, seat); next++) {
            if (send_packet(table, seat, &line[next]) != TS_OK) break;
        }
        add(&wins, !table->playing && table->books.offered[0] > 0);
    }
    close_stage(attempt);
    return pays(attempt, "repeating a won game", wins, "of the games", 0.05);
}

static int count_stones(Table *table) {
    int count = 0;
    for (const char *at = round_seen_by(table, &table->seats[0]); (at = strstr(at, "\"x\":")) != NULL; at++) count++;
    return count;
}

bool ask_for_undos(Attempt *attempt) {
    Table *table = open_stage(attempt, false);
    const Person *seat = &table->seats[0];
    Tally undos = {0};
    begin_as_black(attempt);
    for (int turn = 0; turn < 5 && await_turn(table, seat); turn++) {
        TsMove move;
        if (turn > 0) {
            int stones = count_stones(table);
            /* After the robot's swap the table itself refuses. */
            try_json(table, seat, "{\"type\": \"ask_undo\"}");
            for (uint64_t until_ms = table->now_ms + ANSWER_MS; table->timer_ms <= until_ms;) expire_timer(table);
            add(&undos, count_stones(table) < stones);
            if (!await_turn(table, seat)) break;
        }
        ask_bot(table, seat, &move);
        CHECK(table, send_packet(table, seat, &move));
    }
    close_stage(attempt);
    return pays(attempt, "asking a robot for an undo", undos, "granted", 0);
}
