#include "stage.h"

#include "common.h"
#include "frame.h"
#include "life.h"
#include "people.h"
#include "rooms.h"
#include <stdio.h>
#include <string.h>

Table *open_stage(Attempt *attempt, bool allows_seeds) {
    open_room(&attempt->room, attempt->kind, attempt->rules,
              (TsRoomOptions){.kind = TS_ROOM_GOLD, .flags = allows_seeds ? TS_ROOM_ALLOW_SEEDS : 0});
    attempt->table = (Table){.room = &attempt->room, .random = attempt->seed};
    attempt->players = attempt->room.info.chair_count < 3 ? 2 : 3;
    attach_sink(&attempt->table);
    return &attempt->table;
}

void close_stage(Attempt *attempt) {
    close_table(&attempt->table);
    api->ReleaseRoom(attempt->room.handle);
}

void cast(Attempt *attempt, int64_t balance, uint8_t own_level, uint8_t others_level) {
    Table *table = &attempt->table;
    send_everyone_home(table);
    sit_down(table, &table->seats[0], balance, own_level);
    for (int chair = 1; chair < attempt->players; chair++) sit_down(table, &table->seats[chair], RICH, others_level);
}

void deal(Attempt *attempt, uint32_t number) {
    uint32_t seed[8] = {attempt->seed, number};
    CHECK(&attempt->table, api->SetNextSeed(attempt->table.sink, (const uint8_t *)seed, &error));
    begin_round(&attempt->table);
}

uint32_t run_timers(Table *table, uint32_t most) {
    uint32_t count = 0;
    for (; table->playing && count < most; count++) expire_timer(table);
    return count;
}

bool await_turn(Table *table, const Person *person) {
    for (uint32_t due; table->playing; expire_timer(table)) {
        CHECK(table, api->IsClientDue(person->client, &due, &error));
        if (due) return true;
    }
    return false;
}

int32_t send_packet(Table *table, const Person *person, const TsMove *move) {
    return api->OnGameMessage(table->sink, move->sub, move->data, move->length, &person->user, &error);
}

int32_t try_json(Table *table, const Person *person, const char *json) {
    TsMove move = {.size = sizeof move};
    CHECK(table, api->EncodeMove(person->client, json, (uint32_t)strlen(json), &move, &error));
    return send_packet(table, person, &move);
}

const char *round_seen_by(Table *table, const Person *person) {
    static char view[1 << 15];
    CHECK(table, api->GetClientView(person->client, view, sizeof view, NULL, &error));
    return value_of(table, view, "\"round\":");
}

const char *value_of(const Table *table, const char *json, const char *key) {
    const char *at = strstr(json, key);
    REQUIRE(table, at, "there is no %s in %s", key, json);
    return at + strlen(key);
}

bool is_game(const Attempt *attempt, const char *game) { return strcmp(attempt->kind->game, game) == 0; }

void add(Tally *tally, double gain) {
    tally->count++;
    tally->sum += gain;
    tally->squares += gain * gain;
}

bool pays(const Attempt *attempt, const char *trick, Tally tally, const char *unit, double allowed) {
    REQUIRE(NULL, tally.count > 0, "nobody could try: %s, in %s", trick, attempt->kind->game);
    double mean = tally.sum / tally.count, lead = mean - allowed;
    bool is_gain = lead > 0 && lead * lead > 16 * (tally.squares / tally.count - mean * mean) / tally.count;
    printf("%-34s %-10s %-8s %6.0f %+8.3f %s%s\n", trick, attempt->kind->game, attempt->kind->wire, tally.count, mean,
           unit, is_gain ? "  PAYS" : "");
    return is_gain;
}
