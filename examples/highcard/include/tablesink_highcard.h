/*
 * The messages and the scene of highcard on the native wire.
 *
 * Generated from the Rust source: edit that, not this file.
 */

#ifndef TABLESINK_HIGHCARD_H
#define TABLESINK_HIGHCARD_H

#include "tablesink_table.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Messages are little-endian, and have no padding. */
#pragma pack(push, 1)

/** The most chairs at a table. */
#define TS_HIGHCARD_MOST_CHAIRS 6

/** What one viewer knows of a round. */
typedef struct TsHighcard_View {
    /** The seat whose card this viewer sees, if any. */
    TsOptionalChair seat;
    /** That card; 0 if there is none. */
    TsCard card;
    /** What staying costs, in cell scores. */
    uint8_t stay_cells;
    /** The seat that speaks last. */
    TsChair dealer;
    /** The seats that have not folded. */
    TsChairSet contenders;
    /** The seats that are yet to speak. */
    TsChairSet undecided;
    /** The cards shown at the end, by chair; otherwise 0. */
    TsCard shown[6];
} TsHighcard_View;
TS_ASSERT_SIZE(TsHighcard_View, 16);

/*
 * What viewers are told.
 */

/** Each player has one card. It is 0 for a spectator who is shown no hand. */
#define SUB_S_HIGHCARD_DEALT 100

/** The payload of SUB_S_HIGHCARD_DEALT. */
typedef struct CMD_S_Highcard_Dealt {
    TsCard card;
} CMD_S_Highcard_Dealt;
TS_ASSERT_SIZE(CMD_S_Highcard_Dealt, 1);

/** A player stays. */
#define SUB_S_HIGHCARD_STAYED 101

/** The payload of SUB_S_HIGHCARD_STAYED. */
typedef struct CMD_S_Highcard_Stayed {
    TsChair chair;
} CMD_S_Highcard_Stayed;
TS_ASSERT_SIZE(CMD_S_Highcard_Stayed, 2);

/** A player folds, or leaves. */
#define SUB_S_HIGHCARD_FOLDED 102

/** The payload of SUB_S_HIGHCARD_FOLDED. */
typedef struct CMD_S_Highcard_Folded {
    TsChair chair;
} CMD_S_Highcard_Folded;
TS_ASSERT_SIZE(CMD_S_Highcard_Folded, 2);

/** Those who stayed show their cards. */
#define SUB_S_HIGHCARD_SHOWN 103

/** The payload of SUB_S_HIGHCARD_SHOWN. */
typedef struct CMD_S_Highcard_Shown {
    TsCard cards[6];
} CMD_S_Highcard_Shown;
TS_ASSERT_SIZE(CMD_S_Highcard_Shown, 6);

/*
 * What a player sends.
 */

/**
 * Pays to stay for the showdown.
 * It has no payload.
 */
#define SUB_C_HIGHCARD_STAY 1

/**
 * Gives up the ante.
 * It has no payload.
 */
#define SUB_C_HIGHCARD_FOLD 2

/** The scene, and the payload of SUB_S_TABLE_SCENE. */
typedef struct CMD_S_Highcard_Scene {
    /** What everyone knows of the table. */
    TsTable_TableView table;
    /** 1 if round is filled in; if 0, round is all zero. */
    uint8_t has_round;
    /** What the receiver may know of the round. */
    TsHighcard_View round;
} CMD_S_Highcard_Scene;
TS_ASSERT_SIZE(CMD_S_Highcard_Scene, 220);

#pragma pack(pop)

/* Define this before the include for names without the game's: one game to a file. */
#ifdef TS_HIGHCARD_SHORT_NAMES
#define SUB_S_DEALT SUB_S_HIGHCARD_DEALT
typedef CMD_S_Highcard_Dealt CMD_S_Dealt;
#define SUB_S_STAYED SUB_S_HIGHCARD_STAYED
typedef CMD_S_Highcard_Stayed CMD_S_Stayed;
#define SUB_S_FOLDED SUB_S_HIGHCARD_FOLDED
typedef CMD_S_Highcard_Folded CMD_S_Folded;
#define SUB_S_SHOWN SUB_S_HIGHCARD_SHOWN
typedef CMD_S_Highcard_Shown CMD_S_Shown;
#define SUB_C_STAY SUB_C_HIGHCARD_STAY
#define SUB_C_FOLD SUB_C_HIGHCARD_FOLD
typedef CMD_S_Highcard_Scene CMD_S_Scene;
#endif

#ifdef __cplusplus
}
#endif

#endif /* TABLESINK_HIGHCARD_H */
