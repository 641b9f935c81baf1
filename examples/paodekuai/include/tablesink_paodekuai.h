/*
 * The messages and the scene of paodekuai on the native wire.
 *
 * Generated from the Rust source: edit that, not this file.
 */

#ifndef TABLESINK_PAODEKUAI_H
#define TABLESINK_PAODEKUAI_H

#include "tablesink_table.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Messages are little-endian, and have no padding. */
#pragma pack(push, 1)

/** How many cards each seat is dealt. */
#define TS_PAODEKUAI_HAND_CARDS 16

/** A list of up to 16. */
typedef struct TsPaodekuai_CardList16 {
    /** How many items are in use. */
    uint8_t count;
    /** Those past the count are zero. */
    TsCard items[16];
} TsPaodekuai_CardList16;
TS_ASSERT_SIZE(TsPaodekuai_CardList16, 17);

/** What one viewer knows of a round. Cards are always sorted, strongest first. */
typedef struct TsPaodekuai_View {
    /** The seat whose cards this viewer sees, if any. */
    TsOptionalChair seat;
    /** The seat that was dealt the spades 3; none before the deal. */
    TsOptionalChair opener;
    /** The seat to move. */
    TsOptionalChair turn;
    /** The seat's own cards. */
    TsPaodekuai_CardList16 hand;
    /** How many cards each seat holds. */
    uint8_t counts[3];
    /** The play to beat; empty when the seat to move leads. */
    TsPaodekuai_CardList16 to_beat;
    /** The seat that made that play. */
    TsOptionalChair last_player;
    /** Each seat's last play, until its turn comes again. */
    TsPaodekuai_CardList16 on_table[3];
    /** The seats that have passed, likewise. */
    TsChairSet passed;
    /** How many of each seat's bombs both others have passed. */
    uint8_t bombs[3];
    /** All the cards that each seat has played. */
    TsPaodekuai_CardList16 played[3];
    /** The seat that emptied its hand, or was dealt four 3s. */
    TsOptionalChair winner;
    /** The seat that let the winner out, and pays for both losers' cards. */
    TsOptionalChair liable;
    /** The cards left in each hand, shown when the round is over. */
    TsPaodekuai_CardList16 leftovers[3];
} TsPaodekuai_View;
TS_ASSERT_SIZE(TsPaodekuai_View, 207);

/*
 * What viewers are told.
 */

/** The deal. */
#define SUB_S_PAODEKUAI_DEALT 101

/** The payload of SUB_S_PAODEKUAI_DEALT. */
typedef struct CMD_S_Paodekuai_Dealt {
    /** The holder of the spades 3. */
    TsChair opener;
    /** The same seat; none if it has laid down four 3s and won. */
    TsOptionalChair turn;
    /** The receiver's own seat; none for a spectator who is shown no hand. */
    TsOptionalChair seat;
    /** That seat's cards. */
    TsPaodekuai_CardList16 hand;
} CMD_S_Paodekuai_Dealt;
TS_ASSERT_SIZE(CMD_S_Paodekuai_Dealt, 23);

/** A seat has played. */
#define SUB_S_PAODEKUAI_PLAYED 102

/** The payload of SUB_S_PAODEKUAI_PLAYED. */
typedef struct CMD_S_Paodekuai_Played {
    /** The seat. */
    TsChair chair;
    /** The cards. */
    TsPaodekuai_CardList16 cards;
    /** The seat to move next; none if the hand is empty. */
    TsOptionalChair next;
} CMD_S_Paodekuai_Played;
TS_ASSERT_SIZE(CMD_S_Paodekuai_Played, 21);

/** A seat has passed. */
#define SUB_S_PAODEKUAI_PASSED 103

/** The payload of SUB_S_PAODEKUAI_PASSED. */
typedef struct CMD_S_Paodekuai_Passed {
    /** The seat. */
    TsChair chair;
    /** The seat to move next. */
    TsChair next;
    /** Whether that seat leads a new trick. */
    TsFlag trick_over;
} CMD_S_Paodekuai_Passed;
TS_ASSERT_SIZE(CMD_S_Paodekuai_Passed, 5);

/** The round is over, by a win, a leaver or a dismissal. The scores follow. */
#define SUB_S_PAODEKUAI_ENDED 104

/** The payload of SUB_S_PAODEKUAI_ENDED. */
typedef struct CMD_S_Paodekuai_Ended {
    /** The seat that won, if one did. */
    TsOptionalChair winner;
    /** The seat that let it out, if one did. */
    TsOptionalChair liable;
    /** The cards left in each hand. */
    TsPaodekuai_CardList16 leftovers[3];
} CMD_S_Paodekuai_Ended;
TS_ASSERT_SIZE(CMD_S_Paodekuai_Ended, 55);

/*
 * What a player sends.
 */

/** Plays cards. */
#define SUB_C_PAODEKUAI_PLAY 2

/** The payload of SUB_C_PAODEKUAI_PLAY. */
typedef struct CMD_C_Paodekuai_Play {
    /** The cards, in any order. */
    TsPaodekuai_CardList16 cards;
} CMD_C_Paodekuai_Play;
TS_ASSERT_SIZE(CMD_C_Paodekuai_Play, 17);

/**
 * Passes on a play that the hand cannot beat.
 * It has no payload.
 */
#define SUB_C_PAODEKUAI_PASS 3

/** The scene, and the payload of SUB_S_TABLE_SCENE. */
typedef struct CMD_S_Paodekuai_Scene {
    /** What everyone knows of the table. */
    TsTable_TableView table;
    /** 1 if round is filled in; if 0, round is all zero. */
    uint8_t has_round;
    /** What the receiver may know of the round. */
    TsPaodekuai_View round;
} CMD_S_Paodekuai_Scene;
TS_ASSERT_SIZE(CMD_S_Paodekuai_Scene, 411);

#pragma pack(pop)

/* Define this before the include for names without the game's: one game to a file. */
#ifdef TS_PAODEKUAI_SHORT_NAMES
#define SUB_S_DEALT SUB_S_PAODEKUAI_DEALT
typedef CMD_S_Paodekuai_Dealt CMD_S_Dealt;
#define SUB_S_PLAYED SUB_S_PAODEKUAI_PLAYED
typedef CMD_S_Paodekuai_Played CMD_S_Played;
#define SUB_S_PASSED SUB_S_PAODEKUAI_PASSED
typedef CMD_S_Paodekuai_Passed CMD_S_Passed;
#define SUB_S_ENDED SUB_S_PAODEKUAI_ENDED
typedef CMD_S_Paodekuai_Ended CMD_S_Ended;
#define SUB_C_PLAY SUB_C_PAODEKUAI_PLAY
typedef CMD_C_Paodekuai_Play CMD_C_Play;
#define SUB_C_PASS SUB_C_PAODEKUAI_PASS
typedef CMD_S_Paodekuai_Scene CMD_S_Scene;
#endif

#ifdef __cplusplus
}
#endif

#endif /* TABLESINK_PAODEKUAI_H */
