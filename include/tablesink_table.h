/*
 * What every game's table sends and receives on the native wire.
 *
 * Generated from the Rust source: edit that, not this file.
 */

#ifndef TABLESINK_TABLE_H
#define TABLESINK_TABLE_H

#include "tablesink.h"

#ifdef __cplusplus
extern "C" {
#endif

/** 0 or 1. */
typedef uint8_t TsFlag;

/** The suit in the high four bits and the rank in the low four: 0x31 is the ace of spades. */
typedef uint8_t TsCard;

/** 0x01 to 0x09 are characters, 0x11 bamboo, 0x21 dots and 0x31 honours: 0x35 is the red dragon. */
typedef uint8_t TsTile;

/** A chair, counted from 0. */
typedef uint16_t TsChair;

/** A chair, or 0xFFFF for none. */
typedef uint16_t TsOptionalChair;

/** A set of chairs: chair n is in it if the bit (1 << n) is set. */
typedef uint16_t TsChairSet;

/* Messages are little-endian, and have no padding. */
#pragma pack(push, 1)

/**
 * A scene sent as a message, when a round starts or the viewer's rights change.
 * Lower sub-commands belong to the game, and higher ones to the table.
 */
#define SUB_S_TABLE_SCENE 900

/** A seat's result. */
typedef uint8_t TsTable_ScoreKind;
/** The round was dismissed or void, and counts for nothing. */
#define TS_TABLE_SCORE_KIND_VOID 0
/** A win. */
#define TS_TABLE_SCORE_KIND_WIN 1
/** A loss. */
#define TS_TABLE_SCORE_KIND_LOSE 2
/** A draw. */
#define TS_TABLE_SCORE_KIND_DRAW 3
/** The player left the round. */
#define TS_TABLE_SCORE_KIND_FLEE 4

/** Why scores are written. */
typedef uint8_t TsTable_Ending;
/** A player left, and the round goes on. */
#define TS_TABLE_ENDING_LEAVER 0
/** The round reached its end, by play or because a player left. */
#define TS_TABLE_ENDING_FINISHED 1
/** The host dismissed the round. */
#define TS_TABLE_ENDING_DISMISSED 2
/** The game failed, and no score moves. */
#define TS_TABLE_ENDING_VOIDED 3

/** One seat's line of a settlement. */
typedef struct TsTable_SeatScore {
    /** The seat. */
    TsChair chair;
    /** Its result. */
    TsTable_ScoreKind kind;
    /** The change to its balance, after revenue. */
    int64_t score;
    /** The revenue taken from its win. */
    int64_t revenue;
} TsTable_SeatScore;
TS_ASSERT_SIZE(TsTable_SeatScore, 19);

/** The history of the person in a chair. */
typedef struct TsTable_SeatTally {
    /** Their score in the last round that was settled for them. */
    int64_t last_score;
    /** Their total since they sat down. */
    int64_t total_score;
} TsTable_SeatTally;
TS_ASSERT_SIZE(TsTable_SeatTally, 16);

/** A list of up to 10. */
typedef struct TsTable_SeatTallyList10 {
    /** How many items are in use. */
    uint8_t count;
    /** Those past the count are zero. */
    TsTable_SeatTally items[10];
} TsTable_SeatTallyList10;
TS_ASSERT_SIZE(TsTable_SeatTallyList10, 161);

/** What everyone knows of a table, whatever the game. A scene begins with it. */
typedef struct TsTable_TableView {
    /** Whether a round is in play. */
    TsFlag playing;
    /** The id of the round in play, or of the last one. */
    uint8_t round_id[16];
    /** Whether the host chose that round's seed, as tests do. */
    TsFlag seed_chosen;
    /** The unit of stakes. */
    int64_t cell_score;
    /** The chairs that were dealt in. */
    TsChairSet players;
    /** Those that have left the round. */
    TsChairSet left;
    /** Those whose connection is down. */
    TsChairSet offline;
    /** Those on autoplay. */
    TsChairSet autoplay;
    /** Those that the server's bots play. */
    TsChairSet bots;
    /** Those whose clock is running. */
    TsChairSet awaited;
    /** The time that they had left when this was last sent; 0 at a table that waits. */
    uint32_t turn_left_ms;
    /** A tally for each chair. */
    TsTable_SeatTallyList10 tallies;
} TsTable_TableView;
TS_ASSERT_SIZE(TsTable_TableView, 203);

/*
 * What a table tells its viewers beside the game's events.
 */

/** The awaited chairs or their clock changed. */
#define SUB_S_TABLE_TURN 901

/** The payload of SUB_S_TABLE_TURN. */
typedef struct CMD_S_Table_Turn {
    /** The chairs whose clock is running. */
    TsChairSet awaited;
    /** The time that they have left; 0 at a table that waits. */
    uint32_t left_ms;
} CMD_S_Table_Turn;
TS_ASSERT_SIZE(CMD_S_Table_Turn, 6);

/** A seat's autoplay went on or off. */
#define SUB_S_TABLE_AUTOPLAY 902

/** The payload of SUB_S_TABLE_AUTOPLAY. */
typedef struct CMD_S_Table_Autoplay {
    /** The seat. */
    TsChair chair;
    /** Whether it is now on. */
    TsFlag on;
} CMD_S_Table_Autoplay;
TS_ASSERT_SIZE(CMD_S_Table_Autoplay, 3);

/** A player's connection dropped or came back. */
#define SUB_S_TABLE_CONNECTION 903

/** The payload of SUB_S_TABLE_CONNECTION. */
typedef struct CMD_S_Table_Connection {
    /** The player. */
    TsChair chair;
    /** Whether it is now down. */
    TsFlag offline;
} CMD_S_Table_Connection;
TS_ASSERT_SIZE(CMD_S_Table_Connection, 3);

/** A chair's tally starts again, because its person stood up. */
#define SUB_S_TABLE_VACATED 904

/** The payload of SUB_S_TABLE_VACATED. */
typedef struct CMD_S_Table_Vacated {
    /** The chair. */
    TsChair chair;
} CMD_S_Table_Vacated;
TS_ASSERT_SIZE(CMD_S_Table_Vacated, 2);

/** A list of up to 10. */
typedef struct TsTable_SeatScoreList10 {
    /** How many items are in use. */
    uint8_t count;
    /** Those past the count are zero. */
    TsTable_SeatScore items[10];
} TsTable_SeatScoreList10;
TS_ASSERT_SIZE(TsTable_SeatScoreList10, 191);

/** Scores were written. Unless the ending is a leaver's, the round is over. */
#define SUB_S_TABLE_SETTLED 905

/** The payload of SUB_S_TABLE_SETTLED. */
typedef struct CMD_S_Table_Settled {
    /** Why. */
    TsTable_Ending ending;
    /** The house's share. */
    int64_t house;
    /** The seats that were written. */
    TsTable_SeatScoreList10 seats;
} CMD_S_Table_Settled;
TS_ASSERT_SIZE(CMD_S_Table_Settled, 200);

/** To one player: their last move was refused, and nothing changed. */
#define SUB_S_TABLE_REFUSED 906

/** The payload of SUB_S_TABLE_REFUSED. */
typedef struct CMD_S_Table_Refused {
    /** The move's sub-command. */
    uint16_t sub;
} CMD_S_Table_Refused;
TS_ASSERT_SIZE(CMD_S_Table_Refused, 2);

/**
 * Between rounds: the hash of the next round's seed. It replaces any earlier one, and
 * the entropy that was added to that.
 */
#define SUB_S_TABLE_COMMITMENT 907

/** The payload of SUB_S_TABLE_COMMITMENT. */
typedef struct CMD_S_Table_Commitment {
    /** The id that the round will have. */
    uint8_t round_id[16];
    /** The hash. */
    uint8_t commitment[32];
} CMD_S_Table_Commitment;
TS_ASSERT_SIZE(CMD_S_Table_Commitment, 48);

/** A seat has added entropy to the next deal. It replaces any earlier of that chair. */
#define SUB_S_TABLE_ENTROPY 908

/** The payload of SUB_S_TABLE_ENTROPY. */
typedef struct CMD_S_Table_Entropy {
    /** The seat. */
    TsChair chair;
    /** What it added. */
    uint8_t entropy[16];
} CMD_S_Table_Entropy;
TS_ASSERT_SIZE(CMD_S_Table_Entropy, 18);

/** Where the room shows it: the seed of the round that has ended. */
#define SUB_S_TABLE_REVEAL 909

/** The payload of SUB_S_TABLE_REVEAL. */
typedef struct CMD_S_Table_Reveal {
    /** That round. */
    uint8_t round_id[16];
    /** Its seed, before any entropy. */
    uint8_t seed[32];
} CMD_S_Table_Reveal;
TS_ASSERT_SIZE(CMD_S_Table_Reveal, 48);

/**
 * To a player who has asked: the name of their turn from now on. It follows the
 * messages that open the turn.
 */
#define SUB_S_TABLE_TURN_NAME 910

/** The payload of SUB_S_TABLE_TURN_NAME. */
typedef struct CMD_S_Table_TurnName {
    /** It means nothing for another seat. */
    uint32_t turn;
} CMD_S_Table_TurnName;
TS_ASSERT_SIZE(CMD_S_Table_TurnName, 4);

/*
 * What a player asks of a table beside the game's moves.
 */

/** Turns the sender's autoplay on or off. */
#define SUB_C_TABLE_SET_AUTOPLAY 901

/** The payload of SUB_C_TABLE_SET_AUTOPLAY. */
typedef struct CMD_C_Table_SetAutoplay {
    /** Whether it should be on. */
    TsFlag on;
} CMD_C_Table_SetAutoplay;
TS_ASSERT_SIZE(CMD_C_Table_SetAutoplay, 1);

/** Between rounds, once for each commitment: random bytes that go into the next deal. */
#define SUB_C_TABLE_ADD_ENTROPY 902

/** The payload of SUB_C_TABLE_ADD_ENTROPY. */
typedef struct CMD_C_Table_AddEntropy {
    /** The round that the commitment named. */
    uint8_t round_id[16];
    /** The bytes. */
    uint8_t entropy[16];
} CMD_C_Table_AddEntropy;
TS_ASSERT_SIZE(CMD_C_Table_AddEntropy, 32);

/**
 * After a scene: asks for a `TurnName` now, and at each change until the next scene.
 * It has no payload.
 */
#define SUB_C_TABLE_ASK_TURN_NAMES 903

/** Just before a move: has it refused unless the sender's turn still has this name. */
#define SUB_C_TABLE_NAME_TURN 904

/** The payload of SUB_C_TABLE_NAME_TURN. */
typedef struct CMD_C_Table_NameTurn {
    /** That of the last `TurnName` before the player chose the move. */
    uint32_t turn;
} CMD_C_Table_NameTurn;
TS_ASSERT_SIZE(CMD_C_Table_NameTurn, 4);

#pragma pack(pop)

#ifdef __cplusplus
}
#endif

#endif /* TABLESINK_TABLE_H */
