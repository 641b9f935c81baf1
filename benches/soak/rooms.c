#include "rooms.h"

#include "common.h"
#include <stdio.h>
#include <string.h>

/* A game or wire that is not here gets a share of 1, and only its default rules. */
static const Kind NOTES[] = {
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
    {"hongzhong", "native", 1, "\"chairs\": 2, \"horses\": 1, \"pause_percent\": 100"},
    {"hongzhong", "json", 1, "\"chairs\": 3, \"horses\": 6"},
    {"hongzhong", "rongyao", 1, "\"turn_seconds\": 5"},
};

Kind kinds[MAX_KINDS];
int kind_count;
static uint32_t total_share;

/* By kind, then gold or not, then other rules or not. */
static Room rooms[MAX_KINDS][2][2];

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

static void add_kind(Kind kind) {
    for (const Kind *known = kinds; known < kinds + kind_count; known++) {
        if (!strcmp(known->game, kind.game) && !strcmp(known->wire, kind.wire)) return;
    }
    REQUIRE(NULL, kind_count < MAX_KINDS, "the module has too many games and wires");
    kinds[kind_count++] = kind;
    total_share += kind.share;
}

/* DescribeModule gives default rules for each wire of each game, and they name both. */
static void list_kinds(void) {
    static char module[1 << 20];
    for (size_t index = 0; index < sizeof NOTES / sizeof *NOTES; index++) add_kind(NOTES[index]);
    CHECK(NULL, api->DescribeModule(module, sizeof module, NULL, &error));
    int described = 0;
    for (const char *at = module; (at = strstr(at, "\"default_rules\"")) != NULL; at++, described++) {
        Kind kind = {.share = 1, .other_rules = ""};
        const char *game = strstr(at, "\"game\":"), *wire = strstr(at, "\"wire\":");
        REQUIRE(NULL, game && wire && sscanf(game, "\"game\": \"%31[^\"]", kind.game) == 1 &&
                          sscanf(wire, "\"wire\": \"%31[^\"]", kind.wire) == 1,
                "default rules lack their game or wire");
        add_kind(kind);
    }
    REQUIRE(NULL, described == kind_count, "the mix is not the module's games and wires");
}

void open_rooms(void) {
    list_kinds();
    for (int kind = 0; kind < kind_count; kind++) {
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
    for (int kind = 0; kind < kind_count; kind++) {
        for (int sort = 0; sort < 4; sort++) api->ReleaseRoom(rooms[kind][sort / 2][sort % 2].handle);
    }
}

const Room *choose_room(Table *table) {
    uint32_t place = table->number % total_share, kind = 0;
    while (place >= kinds[kind].share) place -= kinds[kind++].share;
    return &rooms[kind][table->number / total_share % 2][one_in(table, 4)];
}
