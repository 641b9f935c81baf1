/* What the soak's frame knows of one table. Tables share nothing, so any one can be run alone. */
#ifndef SOAK_TABLE_H
#define SOAK_TABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <tablesink.h>

enum { MAX_SPECTATORS = 2, CELL_SCORE = 10, REVENUE_PER_MILLE = 50 };

/* One game on one wire. */
typedef struct Kind {
    char game[32], wire[32];
    /* Its share of the tables, and so of the rounds. */
    uint32_t share;
    /* Keys that one of its rooms in four adds to the defaults. */
    const char *other_rules;
} Kind;

typedef struct Room {
    TsRoom *handle;
    TsRoomInfo info;
    const Kind *kind;
    uint32_t revenue_per_mille;
    bool gold, stock_wire;
} Room;

typedef struct Person {
    /* A user id of 0 is an empty place. */
    TsUser user;
    int64_t balance;
    /* Null for a bot, and for a spectator who only listens. */
    TsClient *client;
    /* Its level, or TS_BOT_NONE. */
    uint8_t bot;
    /* Hears: is connected, and has said hello. */
    bool offline, hears;
} Person;

/* The masks have a bit for each chair, and are about the round in play. */
typedef struct Books {
    int64_t brought, taken_away, revenue, house, awarded, round_house;
    uint32_t dealt, settled, written, next_sequence;
    int64_t offered[TS_MAX_CHAIRS];
    uint8_t round_id[16];
    bool closed;
} Books;

typedef struct Records {
    bool wanted;
    uint32_t this_round;
    /* The rest is only for an audited table, and is about the file that it is filling. */
    TsAuditor *auditor;
    uint32_t lines, promises_broken;
    char *last;
    uint32_t last_length;
} Records;

typedef struct Table {
    TsTable *sink;
    const Room *room;
    uint64_t random, now_ms, began_ms, timer_ms;
    uint32_t number, rounds, steps, next_user_id, timer_id, timer_param;
    /* How many people it seats for a round. */
    uint32_t crowd;
    /* Deserted: nobody does anything more in this round, so timers alone must end it. */
    bool playing, timer_set, deserted, dismissing;
    /* Dealt from the system's randomness and the seats' entropy, where others get chosen seeds. */
    bool unseeded;
    bool names_revenue, has_commitment;
    uint8_t committed_round[16];
    Person seats[TS_MAX_CHAIRS], spectators[MAX_SPECTATORS];
    Books books;
    Records records;
} Table;

#endif
