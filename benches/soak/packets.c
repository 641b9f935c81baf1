#include "packets.h"

#include "books.h"
#include "common.h"
#include "people.h"
#include <string.h>

enum { MAX_PACKET = 1024 };

Person *find_due(Table *table) {
    uint32_t chairs = table->room->info.chair_count, chair = below(table, chairs), due;
    for (uint32_t tried = 0; tried < chairs; tried++, chair = chair + 1 == chairs ? 0 : chair + 1) {
        Person *seat = &table->seats[chair];
        if (!seat->hears || !seat->client || !is_in_round(table, (uint16_t)chair)) continue;
        CHECK(table, api->IsClientDue(seat->client, &due, &error));
        if (due) return seat;
    }
    return NULL;
}

static void choose_move(Table *table, const Person *person, TsMove *move) {
    uint32_t count;
    CHECK(table, api->CountLegalMoves(person->client, &count, &error));
    CHECK(table, api->GetLegalMove(person->client, below(table, count), move, &error));
}

static void send_honestly(Table *table, const Person *person, const TsMove *move) {
    int32_t status = api->OnGameMessage(table->sink, move->sub, move->data, move->length, &person->user, &error);
    if (status == TS_REFUSED && strcmp(error.code, "stale_turn") == 0) {
        /* An earlier bad packet happened to name a turn, which counts for one move. */
        status = api->OnGameMessage(table->sink, move->sub, move->data, move->length, &person->user, &error);
    }
    if (status == TS_REFUSED && table->room->stock_wire) {
        /* A stock client that the server has played for needs a scene before it may move again. */
        CHECK(table, api->SendGameScene(table->sink, &person->user, 0, &error));
    } else {
        check_status(table, status, "a legal move");
    }
}

void send_move(Table *table, const Person *person) {
    TsMove move = {.size = sizeof move};
    if (one_in(table, 32)) {
        CHECK(table, api->GetBotMove(person->client, TS_BOT_EASY, &move, &error));
    } else {
        choose_move(table, person, &move);
    }
    counters[MOVES]++;
    send_honestly(table, person, &move);
}

void switch_autoplay(Table *table) {
    const Person *seat = any_seat(table);
    const char *json = one_in(table, 4) ? "{\"type\": \"set_autoplay\", \"on\": false}"
                                        : "{\"type\": \"set_autoplay\", \"on\": true}";
    TsMove move = {.size = sizeof move};
    bool wire_has_none = table->room->stock_wire && strcmp(table->room->info.game, "gomoku") == 0;
    if (wire_has_none || !seat->hears || !seat->client || !is_in_round(table, seat->user.chair)) return;
    CHECK(table, api->EncodeMove(seat->client, json, (uint32_t)strlen(json), &move, &error));
    counters[AUTOPLAYS]++;
    send_honestly(table, seat, &move);
}

/* A legal move is damaged, or sent by the wrong person. Some come out legal after all. */
void send_bad_packet(Table *table) {
    uint8_t data[2 * MAX_PACKET] = {0};
    const Person *due = find_due(table), *other = any_seat(table);
    TsMove move = {.size = sizeof move};
    bool may_pass = true;
    if (!due) return;
    choose_move(table, due, &move);
    TsUser sender = due->user;
    uint32_t length = move.length;
    memcpy(data, move.data, length);
    switch (below(table, 8)) {
    case 0: fill_random(table, data, length); break;
    case 1: fill_random(table, data + below(table, length), 1); break;
    case 2: length = below(table, 2 * length + 4); break;
    case 3: move.sub = (uint16_t)(below(table, 12) + (one_in(table, 4) ? 899 : 0)); break;
    case 4: sender = other->hears ? other->user : sender; break;
    case 5: length = MAX_PACKET + 1 + below(table, MAX_PACKET), may_pass = false; break;
    case 6: sender.user_id = UINT32_MAX, may_pass = false; break;
    default: sender.lookon = 1, may_pass = false; break;
    }
    counters[BAD_PACKETS]++;
    uint32_t settlements = table->books.next_sequence;
    int32_t status = api->OnGameMessage(table->sink, move.sub, data, length, &sender, &error);
    if (status == TS_OK) {
        REQUIRE(table, may_pass, "an oversized packet, a stranger's or a spectator's was taken");
        return;
    }
    REQUIRE(table, status == TS_REFUSED || status == TS_ERR_MALFORMED, "a bad packet gave %d: %s", status,
            error.message);
    REQUIRE(table, table->books.next_sequence == settlements, "a refused packet moved a score");
}
