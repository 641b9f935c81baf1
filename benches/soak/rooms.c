#include "rooms.h"

#include "common.h"
#include <stdio.h>
#include <string.h>

const Kind kinds[KIND_COUNT] = {
    {"taizhou", "native", 70, "\"ranking\": \"classic\", \"bank\": \"lowest_chair\""},
    {"taizhou", "json", 1, "\"chairs\": 3, \"reveal_seed\": true"},
    {"tenhalf", "native", 12, "\"mode\": \"bankerless\""},
    {"tenhalf", "json", 1, "\"mode\": \"bankerless_lowest\""},
    {"blackjack", "native", 8, "\"decks\": 1, \"surrender\": true, \"resplit_aces\": true"},
    {"blackjack", "json", 1, "\"hit_soft_17\": true, \"natural_pays\": \"6:5\""},
    {"doudizhu", "native", 1, "\"auction\": \"grab\", \"max_multiplier\": 64"},
    {"doudizhu", "json", 1, "\"first_bidder\": \"last_winner\", \"flee_shared\": false"},
    {"doudizhu", "classic", 1, "\"flee_shared\": true"},
    {"doudizhu", "rongyao", 1, "\"turn_seconds\": 5"},
    {"gomoku", "native", 1, "\"rule\": \"renju\", \"opening\": \"swap2\""},
    {"gomoku", "json", 1, "\"rule\": \"standard\", \"opening\": \"swap\""},
    {"gomoku", "classic", 1, "\"opening\": \"none\""},
};

/* By kind, then gold or not, then other rules or not. */
static Room rooms[KIND_COUNT][2][2];

void open_room(Room *room, const Kind *kind, const char *more_rules, TsRoomOptions options) {
    char rules[256];
    int length = snprintf(rules, sizeof rules, "{\"game\": \"%s\", \"wire\": \"%s\", %s}", kind->game, kind->wire,
                          more_rules);
    options.size = sizeof options;
    options.cell_score = CELL_SCORE;
    options.score_limit = INT32_MAX;
    *room = (Room){.info.size = sizeof room->info, .kind = kind, .gold = options.kind == TS_ROOM_GOLD,
                   .revenue_per_mille = options.revenue_per_mille,
                   .stock_wire = strcmp(kind->wire, "native") && strcmp(kind->wire, "json")};
    CHECK(NULL, api->OpenRoom(rules, (uint32_t)length, &options, &room->handle, &error));
    CHECK(NULL, api->GetRoomInfo(room->handle, &room->info, &error));
}

/* DescribeModule gives default rules for each wire of each game. */
static int count_wires(void) {
    static char module[1 << 17];
    int count = 0;
    CHECK(NULL, api->DescribeModule(module, sizeof module, NULL, &error));
    for (const char *at = module; (at = strstr(at, "\"default_rules\"")) != NULL; at++) count++;
    return count;
}

void open_rooms(void) {
    REQUIRE(NULL, count_wires() == KIND_COUNT, "the mix does not list every game and wire");
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        for (int sort = 0; sort < 4; sort++) {
            char rules[192];
            snprintf(rules, sizeof rules, "\"autoplay_level\": \"easy\", %s", sort % 2 ? kinds[kind].other_rules : "");
            open_room(&rooms[kind][sort / 2][sort % 2], &kinds[kind], rules,
                      (TsRoomOptions){.kind = sort / 2 ? TS_ROOM_GOLD : TS_ROOM_SCORE,
                                      .revenue_per_mille = REVENUE_PER_MILLE, .flags = TS_ROOM_ALLOW_SEEDS});
        }
    }
}

void close_rooms(void) {
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        for (int sort = 0; sort < 4; sort++) api->ReleaseRoom(rooms[kind][sort / 2][sort % 2].handle);
    }
}

const Room *choose_room(Table *table) {
    uint32_t place = table->number % 100, kind = 0;
    while (place >= kinds[kind].percent) place -= kinds[kind++].percent;
    return &rooms[kind][table->number / 100 % 2][one_in(table, 4)];
}
