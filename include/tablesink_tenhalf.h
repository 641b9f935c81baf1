/*
 * The messages and the scene of tenhalf on the native wire.
 *
 * Generated from the Rust source: edit that, not this file.
 */

#ifndef TABLESINK_TENHALF_H
#define TABLESINK_TENHALF_H

#include "tablesink_table.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Messages are little-endian, and have no padding. */
#pragma pack(push, 1)

/** Where a round stands. */
typedef uint8_t TsTenhalf_Phase;
/** It is about to start. */
#define TS_TENHALF_PHASE_STARTING 0
/** Each player bets against the banker. */
#define TS_TENHALF_PHASE_BETTING 1
/** The hands draw in turn. */
#define TS_TENHALF_PHASE_DRAWING 2
/** The round has ended. */
#define TS_TENHALF_PHASE_OVER 3

/** How hands meet. */
typedef uint8_t TsTenhalf_Mode;
/** Each player bets against a banker, and special hands pay multiples. */
#define TS_TENHALF_MODE_BANKER 0
/** No banker: the best total that is not over wins. */
#define TS_TENHALF_MODE_BANKERLESS 1
/** The same, except that if only some are over, the lowest total wins. */
#define TS_TENHALF_MODE_BANKERLESS_LOWEST 2

/** What a hand makes. */
typedef uint8_t TsTenhalf_HandKind;
/** A plain total. */
#define TS_TENHALF_HAND_KIND_PLAIN 0
/** Ten and a half in fewer than five cards. */
#define TS_TENHALF_HAND_KIND_TEN_HALF 1
/** Five cards under ten and a half. */
#define TS_TENHALF_HAND_KIND_FIVE_SMALL 2
/** Five cards that make ten and a half. */
#define TS_TENHALF_HAND_KIND_HEAVEN_KING 3
/** Five court cards. */
#define TS_TENHALF_HAND_KIND_FIVE_COURTS 4
/** Over ten and a half. */
#define TS_TENHALF_HAND_KIND_BUST 5

/** The rules in force, which every viewer is sent. */
typedef struct TsTenhalf_Variant {
    /** How hands meet. */
    TsTenhalf_Mode mode;
    /** Whether the computer, against a lone player, sees the next card. */
    TsFlag computer_sees_next_card;
} TsTenhalf_Variant;
TS_ASSERT_SIZE(TsTenhalf_Variant, 2);

/** What some cards count. */
typedef struct TsTenhalf_Value {
    /** Their total, in halves. */
    uint8_t halves;
    /** How many they are. */
    uint8_t count;
    /** What they make. Without a banker it is only plain or bust. */
    TsTenhalf_HandKind kind;
} TsTenhalf_Value;
TS_ASSERT_SIZE(TsTenhalf_Value, 3);

/** A list of up to 17. */
typedef struct TsTenhalf_CardList17 {
    /** How many items are in use. */
    uint8_t count;
    /** Those past the count are zero. */
    TsCard items[17];
} TsTenhalf_CardList17;
TS_ASSERT_SIZE(TsTenhalf_CardList17, 18);

/** One hand. */
typedef struct TsTenhalf_Hand {
    /** Whose it is; none for the computer. */
    TsOptionalChair chair;
    /** Its bet; 0 for the banker, and until it is made. */
    int64_t bet;
    /** Its cards. The first is 0 to all but its owner, until it is shown. */
    TsTenhalf_CardList17 cards;
    /** What the cards that this viewer sees count. */
    TsTenhalf_Value value;
    /** Whether it takes no more cards. */
    TsFlag is_closed;
    /** Whether its first card is face up. */
    TsFlag is_shown;
    /** Whether its player has left. */
    TsFlag has_left;
} TsTenhalf_Hand;
TS_ASSERT_SIZE(TsTenhalf_Hand, 34);

/** A value, or none. */
typedef struct TsTenhalf_U8Option {
    /** 1 if there is a value, otherwise 0. */
    uint8_t present;
    /** All zero if there is none. */
    uint8_t value;
} TsTenhalf_U8Option;
TS_ASSERT_SIZE(TsTenhalf_U8Option, 2);

/** A list of up to 8. */
typedef struct TsTenhalf_HandList8 {
    /** How many items are in use. */
    uint8_t count;
    /** Those past the count are zero. */
    TsTenhalf_Hand items[8];
} TsTenhalf_HandList8;
TS_ASSERT_SIZE(TsTenhalf_HandList8, 273);

/** What one viewer knows of a round. */
typedef struct TsTenhalf_View {
    /** The seat whose first card this viewer sees, if any. */
    TsOptionalChair seat;
    /** Where the round stands. */
    TsTenhalf_Phase phase;
    /** The rules in force. */
    TsTenhalf_Variant variant;
    /** The lowest bet, which without a banker is everyone's stake. */
    int64_t min_bet;
    /** The highest bet for each seat. */
    int64_t max_bets[8];
    /** The seats that are yet to bet. */
    TsChairSet undecided;
    /** The index of the hand that is drawing. */
    TsTenhalf_U8Option current;
    /** The hands, in the order of play. A banker's comes last. */
    TsTenhalf_HandList8 hands;
} TsTenhalf_View;
TS_ASSERT_SIZE(TsTenhalf_View, 354);

/*
 * What viewers are told. A hand is named by its index.
 */

/** Bets are open. */
#define SUB_S_TENHALF_BETTING_OPENED 100

/** The payload of SUB_S_TENHALF_BETTING_OPENED. */
typedef struct CMD_S_Tenhalf_BettingOpened {
    /** To whom. */
    TsChairSet chairs;
} CMD_S_Tenhalf_BettingOpened;
TS_ASSERT_SIZE(CMD_S_Tenhalf_BettingOpened, 2);

/** A hand's bet is made. */
#define SUB_S_TENHALF_BET_MADE 101

/** The payload of SUB_S_TENHALF_BET_MADE. */
typedef struct CMD_S_Tenhalf_BetMade {
    /** The hand. */
    uint8_t hand;
    /** The bet. */
    int64_t amount;
} CMD_S_Tenhalf_BetMade;
TS_ASSERT_SIZE(CMD_S_Tenhalf_BetMade, 9);

/** Every hand gets one card, face down. */
#define SUB_S_TENHALF_DEALT 102

/** The payload of SUB_S_TENHALF_DEALT. */
typedef struct CMD_S_Tenhalf_Dealt {
    /** The receiver's own; 0 for a spectator who is shown no hand. */
    TsCard card;
} CMD_S_Tenhalf_Dealt;
TS_ASSERT_SIZE(CMD_S_Tenhalf_Dealt, 1);

/** A hand's turn begins. */
#define SUB_S_TENHALF_HAND_TURN 103

/** The payload of SUB_S_TENHALF_HAND_TURN. */
typedef struct CMD_S_Tenhalf_HandTurn {
    /** The hand. */
    uint8_t hand;
} CMD_S_Tenhalf_HandTurn;
TS_ASSERT_SIZE(CMD_S_Tenhalf_HandTurn, 1);

/** That hand gets a card, face up. */
#define SUB_S_TENHALF_CARD_DEALT 104

/** The payload of SUB_S_TENHALF_CARD_DEALT. */
typedef struct CMD_S_Tenhalf_CardDealt {
    /** The card. */
    TsCard card;
} CMD_S_Tenhalf_CardDealt;
TS_ASSERT_SIZE(CMD_S_Tenhalf_CardDealt, 1);

/**
 * That hand takes no more.
 * It has no payload.
 */
#define SUB_S_TENHALF_HAND_CLOSED 105

/** A hand's first card is turned up. */
#define SUB_S_TENHALF_SHOWN 106

/** The payload of SUB_S_TENHALF_SHOWN. */
typedef struct CMD_S_Tenhalf_Shown {
    /** The hand. */
    uint8_t hand;
    /** The card. */
    TsCard card;
    /** What the whole hand counts. */
    TsTenhalf_Value value;
} CMD_S_Tenhalf_Shown;
TS_ASSERT_SIZE(CMD_S_Tenhalf_Shown, 5);

/** A hand's player has left. */
#define SUB_S_TENHALF_LEFT 107

/** The payload of SUB_S_TENHALF_LEFT. */
typedef struct CMD_S_Tenhalf_Left {
    /** The hand. */
    uint8_t hand;
} CMD_S_Tenhalf_Left;
TS_ASSERT_SIZE(CMD_S_Tenhalf_Left, 1);

/**
 * The round is over. The scores follow.
 * It has no payload.
 */
#define SUB_S_TENHALF_ENDED 108

/*
 * What a player sends.
 */

/** Bets against the banker. */
#define SUB_C_TENHALF_BET 1

/** The payload of SUB_C_TENHALF_BET. */
typedef struct CMD_C_Tenhalf_Bet {
    /** From the lowest bet to the seat's highest. */
    int64_t amount;
} CMD_C_Tenhalf_Bet;
TS_ASSERT_SIZE(CMD_C_Tenhalf_Bet, 8);

/**
 * Takes a card.
 * It has no payload.
 */
#define SUB_C_TENHALF_HIT 2

/**
 * Takes no more.
 * It has no payload.
 */
#define SUB_C_TENHALF_STAND 3

/** The scene, and the payload of SUB_S_TABLE_SCENE. */
typedef struct CMD_S_Tenhalf_Scene {
    /** What everyone knows of the table. */
    TsTable_TableView table;
    /** 1 if round is filled in; if 0, round is all zero. */
    uint8_t has_round;
    /** What the receiver may know of the round. */
    TsTenhalf_View round;
} CMD_S_Tenhalf_Scene;
TS_ASSERT_SIZE(CMD_S_Tenhalf_Scene, 558);

#pragma pack(pop)

/* Define this before the include for names without the game's: one game to a file. */
#ifdef TS_TENHALF_SHORT_NAMES
#define SUB_S_BETTING_OPENED SUB_S_TENHALF_BETTING_OPENED
typedef CMD_S_Tenhalf_BettingOpened CMD_S_BettingOpened;
#define SUB_S_BET_MADE SUB_S_TENHALF_BET_MADE
typedef CMD_S_Tenhalf_BetMade CMD_S_BetMade;
#define SUB_S_DEALT SUB_S_TENHALF_DEALT
typedef CMD_S_Tenhalf_Dealt CMD_S_Dealt;
#define SUB_S_HAND_TURN SUB_S_TENHALF_HAND_TURN
typedef CMD_S_Tenhalf_HandTurn CMD_S_HandTurn;
#define SUB_S_CARD_DEALT SUB_S_TENHALF_CARD_DEALT
typedef CMD_S_Tenhalf_CardDealt CMD_S_CardDealt;
#define SUB_S_HAND_CLOSED SUB_S_TENHALF_HAND_CLOSED
#define SUB_S_SHOWN SUB_S_TENHALF_SHOWN
typedef CMD_S_Tenhalf_Shown CMD_S_Shown;
#define SUB_S_LEFT SUB_S_TENHALF_LEFT
typedef CMD_S_Tenhalf_Left CMD_S_Left;
#define SUB_S_ENDED SUB_S_TENHALF_ENDED
#define SUB_C_BET SUB_C_TENHALF_BET
typedef CMD_C_Tenhalf_Bet CMD_C_Bet;
#define SUB_C_HIT SUB_C_TENHALF_HIT
#define SUB_C_STAND SUB_C_TENHALF_STAND
typedef CMD_S_Tenhalf_Scene CMD_S_Scene;
#endif

#ifdef __cplusplus
}
#endif

#endif /* TABLESINK_TENHALF_H */
