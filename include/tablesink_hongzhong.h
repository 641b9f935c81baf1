/*
 * The messages and the scene of hongzhong on the native wire.
 *
 * Generated from the Rust source: edit that, not this file.
 */

#ifndef TABLESINK_HONGZHONG_H
#define TABLESINK_HONGZHONG_H

#include "tablesink_table.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Messages are little-endian, and have no padding. */
#pragma pack(push, 1)

/** Where a round stands. */
typedef uint8_t TsHongzhong_Phase;
/** The tiles are about to be dealt. */
#define TS_HONGZHONG_PHASE_DEALING 0
/** A seat must discard, unless it wins or makes a kong. */
#define TS_HONGZHONG_PHASE_DISCARDING 1
/** A discard or a kong lies open before the next draw. Whether anyone may claim it is secret. */
#define TS_HONGZHONG_PHASE_CLAIMING 2
/** The round has ended. */
#define TS_HONGZHONG_PHASE_OVER 3

/** How a meld was made. */
typedef uint8_t TsHongzhong_MeldKind;
/** Three alike, one of them a discard. */
#define TS_HONGZHONG_MELD_KIND_PUNG 0
/** A pung, and the fourth tile as it was drawn. */
#define TS_HONGZHONG_MELD_KIND_ADDED_KONG 1
/** Four alike, one of them a discard. */
#define TS_HONGZHONG_MELD_KIND_CLAIMED_KONG 2
/** Four alike from the hand. */
#define TS_HONGZHONG_MELD_KIND_CONCEALED_KONG 3

/** How a round ended. */
typedef uint8_t TsHongzhong_Finish;
/** It has not, or a leaver or a dismissal cut it short. */
#define TS_HONGZHONG_FINISH_NONE 0
/** A win by the winner's own draw. */
#define TS_HONGZHONG_FINISH_OWN_DRAW 1
/** A win by robbing the kong that the seat in turn added. */
#define TS_HONGZHONG_FINISH_ROBBED_KONG 2
/** A tile was needed, and only the reserve was left. */
#define TS_HONGZHONG_FINISH_WALL_EMPTY 3

/** Tiles that a seat has laid down. */
typedef struct TsHongzhong_Meld {
    /** Their kind. */
    TsTile tile;
    /** How it was made. */
    TsHongzhong_MeldKind kind;
    /** The seat whose discard it holds; for a concealed kong, its owner. */
    TsChair from;
    /** Whether it is a kong whose replacement tile was drawn, so that it is paid for. */
    TsFlag counts;
} TsHongzhong_Meld;
TS_ASSERT_SIZE(TsHongzhong_Meld, 5);

/** What a seat may do beside a discard or a pass. */
typedef struct TsHongzhong_Offer {
    /** Pung the open discard. */
    TsFlag pung;
    /** Kong the open discard, or in its own turn make a kong. */
    TsFlag kong;
    /** Rob the open kong, or in its own turn win. */
    TsFlag win;
} TsHongzhong_Offer;
TS_ASSERT_SIZE(TsHongzhong_Offer, 3);

/** A list of up to 4. */
typedef struct TsHongzhong_MeldList4 {
    /** How many items are in use. */
    uint8_t count;
    /** Those past the count are zero. */
    TsHongzhong_Meld items[4];
} TsHongzhong_MeldList4;
TS_ASSERT_SIZE(TsHongzhong_MeldList4, 21);

/** A list of up to 48. */
typedef struct TsHongzhong_TileList48 {
    /** How many items are in use. */
    uint8_t count;
    /** Those past the count are zero. */
    TsTile items[48];
} TsHongzhong_TileList48;
TS_ASSERT_SIZE(TsHongzhong_TileList48, 49);

/** What everyone sees of a seat. */
typedef struct TsHongzhong_Seat {
    /** How many tiles it conceals. */
    uint8_t count;
    /** Its melds, oldest first. */
    TsHongzhong_MeldList4 melds;
    /** Its discards that nobody has claimed, oldest first. */
    TsHongzhong_TileList48 discards;
} TsHongzhong_Seat;
TS_ASSERT_SIZE(TsHongzhong_Seat, 71);

/** A seat's figures in a private room. */
typedef struct TsHongzhong_Tally {
    /** Rounds won. */
    uint16_t wins;
    /** Horses that hit. */
    uint16_t hits;
    /** Concealed kongs that counted. */
    uint16_t concealed_kongs;
    /** Other kongs that counted. */
    uint16_t open_kongs;
} TsHongzhong_Tally;
TS_ASSERT_SIZE(TsHongzhong_Tally, 8);

/** A list of up to 14. */
typedef struct TsHongzhong_TileList14 {
    /** How many items are in use. */
    uint8_t count;
    /** Those past the count are zero. */
    TsTile items[14];
} TsHongzhong_TileList14;
TS_ASSERT_SIZE(TsHongzhong_TileList14, 15);

/** A list of up to 7. */
typedef struct TsHongzhong_TileList7 {
    /** How many items are in use. */
    uint8_t count;
    /** Those past the count are zero. */
    TsTile items[7];
} TsHongzhong_TileList7;
TS_ASSERT_SIZE(TsHongzhong_TileList7, 8);

/** What is shown when a round is over. */
typedef struct TsHongzhong_Showdown {
    /** How it ended. */
    TsHongzhong_Finish finish;
    /** The seat that won, if one did. */
    TsOptionalChair winner;
    /** The winning tile. */
    TsTile tile;
    /** Each chair's concealed tiles, without the winning one. */
    TsHongzhong_TileList14 hands[4];
    /** The reserve, from the far end of the wall. The horses are its first tiles. */
    TsHongzhong_TileList7 reserve;
    /** How many horses the winner turned. */
    uint8_t horses;
    /** How many of them hit. A single horse always does. */
    uint8_t hits;
    /** What the win is worth from each other player, in cell scores. */
    uint8_t multiplier;
    /** What each chair gains or loses by kongs, in cell scores. */
    int8_t kong_cells[4];
} TsHongzhong_Showdown;
TS_ASSERT_SIZE(TsHongzhong_Showdown, 79);

/** What one viewer knows of a round. */
typedef struct TsHongzhong_View {
    /** The seat whose tiles this viewer sees, if any. */
    TsOptionalChair seat;
    /** Where the round stands. */
    TsHongzhong_Phase phase;
    /** The room's number of horses. */
    uint8_t horses;
    /** The chairs that play. */
    TsChairSet players;
    /** The seat that was dealt 14 tiles. */
    TsOptionalChair banker;
    /** The seat that must discard, or whose tile lies open. */
    TsOptionalChair turn;
    /** That open tile: the seat's last discard, or that of its kong. Otherwise 0. */
    TsTile open;
    /** How many tiles the wall has, the reserve included. */
    uint8_t wall;
    /** The seat's own tiles, lowest first. */
    TsHongzhong_TileList14 hand;
    /** The one of them that it has just drawn, or 0. */
    TsTile drawn;
    /** What it is offered. */
    TsHongzhong_Offer offer;
    /** What everyone sees of each chair. */
    TsHongzhong_Seat seats[4];
    /** In a private room, each chair's figures over the rounds that have ended. */
    TsHongzhong_Tally tallies[4];
    /** All zero until the round is over. */
    TsHongzhong_Showdown showdown;
} TsHongzhong_View;
TS_ASSERT_SIZE(TsHongzhong_View, 426);

/*
 * What viewers are told.
 */

/** The deal. The banker must discard. */
#define SUB_S_HONGZHONG_DEALT 100

/** The payload of SUB_S_HONGZHONG_DEALT. */
typedef struct CMD_S_Hongzhong_Dealt {
    /** The seat that has 14 tiles. */
    TsChair banker;
    /** The receiver's tiles; none for a spectator who is shown no hand. */
    TsHongzhong_TileList14 hand;
    /** What the receiver is offered. */
    TsHongzhong_Offer offer;
} CMD_S_Hongzhong_Dealt;
TS_ASSERT_SIZE(CMD_S_Hongzhong_Dealt, 20);

/** A seat has discarded, and its tile lies open. */
#define SUB_S_HONGZHONG_DISCARDED 101

/** The payload of SUB_S_HONGZHONG_DISCARDED. */
typedef struct CMD_S_Hongzhong_Discarded {
    /** The seat. */
    TsChair chair;
    /** The tile. */
    TsTile tile;
} CMD_S_Hongzhong_Discarded;
TS_ASSERT_SIZE(CMD_S_Hongzhong_Discarded, 3);

/** A seat has drawn, and must discard. Any claim is closed. */
#define SUB_S_HONGZHONG_DREW 102

/** The payload of SUB_S_HONGZHONG_DREW. */
typedef struct CMD_S_Hongzhong_Drew {
    /** The seat. */
    TsChair chair;
    /** The tile; 0 for everyone else. */
    TsTile tile;
    /** What that seat is offered; nothing for everyone else. */
    TsHongzhong_Offer offer;
    /** Whether it came from the far end, after a kong. */
    TsFlag is_replacement;
} CMD_S_Hongzhong_Drew;
TS_ASSERT_SIZE(CMD_S_Hongzhong_Drew, 7);

/** To one seat alone: what it may claim. After its pass, it is offered nothing. */
#define SUB_S_HONGZHONG_OFFERED 103

/** The payload of SUB_S_HONGZHONG_OFFERED. */
typedef struct CMD_S_Hongzhong_Offered {
    /** The open tile. */
    TsTile tile;
    /** What it may do with it. */
    TsHongzhong_Offer offer;
} CMD_S_Hongzhong_Offered;
TS_ASSERT_SIZE(CMD_S_Hongzhong_Offered, 4);

/** A seat has made a meld. After a pung it must discard; a kong lies open until its draw. */
#define SUB_S_HONGZHONG_MELDED 104

/** The payload of SUB_S_HONGZHONG_MELDED. */
typedef struct CMD_S_Hongzhong_Melded {
    /** The seat. */
    TsChair chair;
    /** The meld's tile. */
    TsTile tile;
    /** How it was made. */
    TsHongzhong_MeldKind kind;
    /** The seat whose discard it holds; for a concealed kong, its owner. */
    TsChair from;
} CMD_S_Hongzhong_Melded;
TS_ASSERT_SIZE(CMD_S_Hongzhong_Melded, 6);

/** The round is over. A kong that was robbed is a pung again. The scores follow. */
#define SUB_S_HONGZHONG_ENDED 105

/** The payload of SUB_S_HONGZHONG_ENDED. */
typedef struct CMD_S_Hongzhong_Ended {
    /** The result, and every hand. */
    TsHongzhong_Showdown showdown;
    /** In a private room, each chair's figures with this round. */
    TsHongzhong_Tally tallies[4];
} CMD_S_Hongzhong_Ended;
TS_ASSERT_SIZE(CMD_S_Hongzhong_Ended, 111);

/*
 * What a player sends.
 */

/** Discards. */
#define SUB_C_HONGZHONG_DISCARD 1

/** The payload of SUB_C_HONGZHONG_DISCARD. */
typedef struct CMD_C_Hongzhong_Discard {
    /** A tile of the hand. */
    TsTile tile;
} CMD_C_Hongzhong_Discard;
TS_ASSERT_SIZE(CMD_C_Hongzhong_Discard, 1);

/** Pungs the open discard. */
#define SUB_C_HONGZHONG_PUNG 2

/** The payload of SUB_C_HONGZHONG_PUNG. */
typedef struct CMD_C_Hongzhong_Pung {
    /** That discard, so that a late answer claims no other. */
    TsTile tile;
} CMD_C_Hongzhong_Pung;
TS_ASSERT_SIZE(CMD_C_Hongzhong_Pung, 1);

/** Makes a kong: of the open discard, or in one's own turn a concealed or an added one. */
#define SUB_C_HONGZHONG_KONG 3

/** The payload of SUB_C_HONGZHONG_KONG. */
typedef struct CMD_C_Hongzhong_Kong {
    /** Its tile. */
    TsTile tile;
} CMD_C_Hongzhong_Kong;
TS_ASSERT_SIZE(CMD_C_Hongzhong_Kong, 1);

/**
 * Wins with one's own draw, or robs the open kong.
 * It has no payload.
 */
#define SUB_C_HONGZHONG_WIN 4

/**
 * Declines a claim.
 * It has no payload.
 */
#define SUB_C_HONGZHONG_PASS 5

/** The scene, and the payload of SUB_S_TABLE_SCENE. */
typedef struct CMD_S_Hongzhong_Scene {
    /** What everyone knows of the table. */
    TsTable_TableView table;
    /** 1 if round is filled in; if 0, round is all zero. */
    uint8_t has_round;
    /** What the receiver may know of the round. */
    TsHongzhong_View round;
} CMD_S_Hongzhong_Scene;
TS_ASSERT_SIZE(CMD_S_Hongzhong_Scene, 630);

#pragma pack(pop)

#pragma pack(push, 8)

/** The tiles that would complete a hand. */
typedef struct TsHongzhongWaits {
    /** How many kinds there are; 0 if the hand does not wait. */
    uint8_t count;
    /** The kinds, lowest first, then zeros. */
    uint8_t tiles[28];
} TsHongzhongWaits;

/**
 * Writes 1 to wins if 2, 5, 8, 11 or 14 concealed tiles, in any order, are sets and a pair, and
 * otherwise 0. 0x35 is wild.
 *
 * This and the function below keep no pointer, and may be called from any thread at any time.
 * A null pointer, another count, a byte that is no tile of this game or a fifth of a kind is
 * TS_ERR_ARGUMENT, and only error is written. error may be null.
 *
 * # Safety
 * tiles is readable for count bytes, and wins is writable.
 */
int32_t TS_CALL TsHongzhongAnalyseChiHuCard(
    const uint8_t *tiles, uint32_t count, uint32_t *wins, TsError *error);

/**
 * Writes the tiles that 1, 4, 7, 10 or 13 concealed tiles wait for. 0x35 is among them, and no
 * kind of which the hand holds four.
 *
 * # Safety
 * tiles is readable for count bytes, and out is writable.
 */
int32_t TS_CALL TsHongzhongGetHuCard(
    const uint8_t *tiles, uint32_t count, TsHongzhongWaits *out, TsError *error);

TS_ASSERT_SIZE(TsHongzhongWaits, 29);

#pragma pack(pop)

/* Define this before the include for names without the game's: one game to a file. */
#ifdef TS_HONGZHONG_SHORT_NAMES
#define SUB_S_DEALT SUB_S_HONGZHONG_DEALT
typedef CMD_S_Hongzhong_Dealt CMD_S_Dealt;
#define SUB_S_DISCARDED SUB_S_HONGZHONG_DISCARDED
typedef CMD_S_Hongzhong_Discarded CMD_S_Discarded;
#define SUB_S_DREW SUB_S_HONGZHONG_DREW
typedef CMD_S_Hongzhong_Drew CMD_S_Drew;
#define SUB_S_OFFERED SUB_S_HONGZHONG_OFFERED
typedef CMD_S_Hongzhong_Offered CMD_S_Offered;
#define SUB_S_MELDED SUB_S_HONGZHONG_MELDED
typedef CMD_S_Hongzhong_Melded CMD_S_Melded;
#define SUB_S_ENDED SUB_S_HONGZHONG_ENDED
typedef CMD_S_Hongzhong_Ended CMD_S_Ended;
#define SUB_C_DISCARD SUB_C_HONGZHONG_DISCARD
typedef CMD_C_Hongzhong_Discard CMD_C_Discard;
#define SUB_C_PUNG SUB_C_HONGZHONG_PUNG
typedef CMD_C_Hongzhong_Pung CMD_C_Pung;
#define SUB_C_KONG SUB_C_HONGZHONG_KONG
typedef CMD_C_Hongzhong_Kong CMD_C_Kong;
#define SUB_C_WIN SUB_C_HONGZHONG_WIN
#define SUB_C_PASS SUB_C_HONGZHONG_PASS
typedef CMD_S_Hongzhong_Scene CMD_S_Scene;
#endif

#ifdef __cplusplus
}
#endif

#endif /* TABLESINK_HONGZHONG_H */
