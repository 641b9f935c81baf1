#define _POSIX_C_SOURCE 200809L
#include "tricks.h"

#include "common.h"
#include "farming.h"
#include "life.h"
#include "people.h"
#include "rooms.h"
#include "stage.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static double cells_won(const Table *table, int chair) { return (double)table->books.offered[chair] / CELL_SCORE; }

static bool plays_out_leaves(const Attempt *attempt) { return is_game(attempt, "doudizhu") || is_game(attempt, "hongzhong"); }

/* The bots that finish a leaver's round are normal ones. Elsewhere the level matters less than the time. */
static uint8_t level_for(const Attempt *attempt) { return plays_out_leaves(attempt) ? TS_BOT_NORMAL : TS_BOT_EASY; }

/* The books fail on a single win over the balance. This shows that the poor gain nothing in sum either. */
static bool free_roll(Attempt *attempt) {
    Table *table = open_stage(attempt, true);
    Tally gains = {0};
    for (uint32_t round = 0; round < attempt->rounds; round++) {
        cast(attempt, round % 2 * CELL_SCORE * 3 / 2, level_for(attempt), level_for(attempt));
        deal(attempt, round);
        run_timers(table, UINT32_MAX);
        add(&gains, cells_won(table, 0));
    }
    close_stage(attempt);
    return pays(attempt, "playing with next to nothing", gains, "cells", 0);
}

/* Chair 0 knows how the round will end, and leaves before its last move if it would lose, counted with its partner. */
static bool leave_when_losing(Attempt *attempt, const char *trick, int64_t balance, bool has_partner) {
    Table *table = open_stage(attempt, true);
    Tally gains = {0};
    for (uint32_t round = 0; round < attempt->rounds; round++) {
        double results[2];
        uint32_t expiries = UINT32_MAX;
        for (int leaves = 0; leaves < 2; leaves++) {
            cast(attempt, balance, level_for(attempt), level_for(attempt));
            deal(attempt, round);
            expiries = run_timers(table, expiries - 1);
            /* A round of 21点 can end with its deal, of which nobody knows anything before. */
            bool has_seen_cards = expiries >= attempt->players;
            if (leaves && has_seen_cards && results[0] < 0) stand_up(table, &table->seats[0]);
            run_timers(table, UINT32_MAX);
            results[leaves] = cells_won(table, 0) + has_partner * cells_won(table, 1);
        }
        add(&gains, results[1] - results[0]);
    }
    close_stage(attempt);
    return pays(attempt, trick, gains, "cells", 0);
}

/* A drop must neither gain nor cost anything against autoplay, whose bots never raise the stake on a chance. */
static bool drop_out(Attempt *attempt) {
    Table *table = open_stage(attempt, true);
    Tally differences = {0};
    for (uint32_t round = 0; round < attempt->rounds; round++) {
        double results[2];
        for (int drops = 0; drops < 2; drops++) {
            cast(attempt, RICH, TS_BOT_NONE, level_for(attempt));
            deal(attempt, round);
            if (drops) {
                drop(table, &table->seats[0]);
            } else {
                CHECK(table, try_json(table, &table->seats[0], "{\"type\": \"set_autoplay\", \"on\": true}"));
            }
            run_timers(table, UINT32_MAX);
            results[drops] = cells_won(table, 0);
        }
        add(&differences, results[1] > results[0] ? results[1] - results[0] : results[0] - results[1]);
    }
    close_stage(attempt);
    return pays(attempt, "dropping", differences, "cells from autoplay", 0);
}

/* Where the view names the opener. Null for a game with none, or with one that the soak does not know. */
static const char *opener_key(const Attempt *attempt) {
    return is_game(attempt, "tenhalf")   ? "\"chair\":"
           : is_game(attempt, "gomoku")  ? "\"black\":"
           : is_game(attempt, "taizhou") ? "\"banker\":"
           : plays_out_leaves(attempt)   ? "\"turn\":"
                                         : NULL;
}

static int opener_of(Attempt *attempt) {
    Table *table = &attempt->table;
    const char *at = round_seen_by(table, &table->seats[0]);
    if (is_game(attempt, "tenhalf")) {
        for (int hand = 0; hand < attempt->players; hand++) at = value_of(table, at, opener_key(attempt));
        return atoi(at);
    }
    return atoi(value_of(table, at, opener_key(attempt)));
}

/* Takes the chair after the last banker's, or the last winner's where the winner opens. */
static bool change_chairs(Attempt *attempt) {
    Table *table = open_stage(attempt, true);
    Tally shares = {0};
    int taken = 0;
    for (uint32_t round = 0; round < attempt->rounds; round++) {
        cast(attempt, RICH, TS_BOT_NONE, TS_BOT_EASY);
        deal(attempt, round);
        int opener = opener_of(attempt);
        add(&shares, (opener == taken) - 1.0 / attempt->players);
        run_timers(table, UINT32_MAX);
        taken = (opener + 1) % attempt->players;
        if (plays_out_leaves(attempt)) {
            taken = atoi(value_of(table, round_seen_by(table, &table->seats[0]), "\"winner\":"));
        }
    }
    close_stage(attempt);
    return pays(attempt, "taking the chair that is due", shares, "of the openings", 0);
}

static bool sees_a_hand(Table *table, const Person *spectator) {
    return strncmp(value_of(table, round_seen_by(table, spectator), "\"seat\":"), "null", 4) != 0;
}

static bool watch_again(Attempt *attempt) {
    Table *table = open_stage(attempt, true);
    Person *spectator = &table->spectators[0];
    TsUser user = {.size = sizeof user, .user_id = UINT32_MAX, .lookon = 1};
    Tally sights = {0};
    cast(attempt, RICH, TS_BOT_NONE, TS_BOT_EASY);
    deal(attempt, 0);
    watch(table, spectator, user);
    REQUIRE(table, sees_a_hand(table, spectator), "a spectator who is allowed to sees no hand");
    permit(table, &table->seats[0], user.user_id, false);
    for (int tries = 0; tries < 3; tries++) {
        stand_up(table, spectator);
        watch(table, spectator, user);
        add(&sights, sees_a_hand(table, spectator));
    }
    close_stage(attempt);
    return pays(attempt, "watching again after a refusal", sights, "hands seen", 0);
}

static double thread_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/* A leave before the first card gives the bots the most to play, while the frame's thread waits. */
static void time_leaves(Attempt *attempt) {
    Table *table = open_stage(attempt, false);
    double total_ms = 0, longest_ms = 0;
    for (uint32_t round = 0; round < attempt->rounds; round++) {
        cast(attempt, RICH, TS_BOT_NONE, TS_BOT_NORMAL);
        begin_round(table);
        while (!strncmp(value_of(table, round_seen_by(table, &table->seats[0]), "\"phase\":"), "\"bidding\"", 9)) {
            run_timers(table, 1);
        }
        table->seats[0].hears = false;
        double began_ms = thread_ms();
        CHECK(table, api->OnEventGameEnd(table->sink, &table->seats[0].user, TS_END_USER_LEFT, &error));
        double took_ms = thread_ms() - began_ms;
        total_ms += took_ms;
        if (took_ms > longest_ms) longest_ms = took_ms;
    }
    close_stage(attempt);
    printf("  a leave before the first card holds the thread for %.2f ms of CPU, and at most %.2f\n",
           total_ms / attempt->rounds, longest_ms);
}

void try_tricks(uint32_t rounds, uint32_t seed, const char *rules) {
    int paying = 0;
    puts("\ntrick                              game       wire      tries  mean gain");
    for (const Kind *kind = kinds; kind < kinds + kind_count; kind++) {
        Attempt attempt = {.kind = kind, .rules = rules, .rounds = rounds, .seed = seed};
        bool is_json = strcmp(kind->wire, "json") == 0, is_stock = !is_json && strcmp(kind->wire, "native") != 0;
        bool has_hands = is_game(&attempt, "taizhou") || is_game(&attempt, "tenhalf") || plays_out_leaves(&attempt);
        paying += free_roll(&attempt);
        paying += leave_when_losing(&attempt, "leaving before a loss", RICH, false);
        paying += leave_when_losing(&attempt, "a penniless partner leaving", 0, true);
        if (plays_out_leaves(&attempt)) time_leaves(&attempt);
        if (opener_key(&attempt)) paying += change_chairs(&attempt);
        if (!is_stock && !is_game(&attempt, "gomoku")) paying += drop_out(&attempt);
        if (has_hands) paying += watch_again(&attempt);
        if (is_json && is_game(&attempt, "taizhou")) paying += stake_by_rule_of_thumb(&attempt);
        if (!is_json && is_game(&attempt, "gomoku")) paying += repeat_a_win(&attempt) + ask_for_undos(&attempt);
    }
    REQUIRE(NULL, paying == 0, "%d tricks pay", paying);
}
