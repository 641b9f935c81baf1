/*
 * The messages and the scene of gomoku on the native wire.
 *
 * Generated from the Rust source: edit that, not this file.
 */

#ifndef TABLESINK_GOMOKU_H
#define TABLESINK_GOMOKU_H

#include "tablesink_table.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Messages are little-endian, and have no padding. */
#pragma pack(push, 1)

/** Where a game stands. */
typedef uint8_t TsGomoku_Phase;
/** It is about to start. */
#define TS_GOMOKU_PHASE_STARTING 0
/** Each seat places stones of its own colour. */
#define TS_GOMOKU_PHASE_PLAYING 1
/** One seat places the opening stones, of both colours. */
#define TS_GOMOKU_PHASE_LAYING 2
/** The second seat chooses: it places white's stone, swaps, or in swap2 defers. */
#define TS_GOMOKU_PHASE_CHOOSING 3
/** In swap2, the first seat chooses: it keeps black, or swaps. */
#define TS_GOMOKU_PHASE_CHOOSING_BACK 4
/** The game has ended. */
#define TS_GOMOKU_PHASE_OVER 5

/** A stone's colour. Stones alternate, and the first is black. */
typedef uint8_t TsGomoku_Colour;
/** Black. */
#define TS_GOMOKU_COLOUR_BLACK 0
/** White. */
#define TS_GOMOKU_COLOUR_WHITE 1

/** What wins. */
typedef uint8_t TsGomoku_Rule;
/** Five or more. */
#define TS_GOMOKU_RULE_FREESTYLE 0
/** Exactly five. */
#define TS_GOMOKU_RULE_STANDARD 1
/** Exactly five for black, who has forbidden moves; five or more for white. */
#define TS_GOMOKU_RULE_RENJU 2

/** What becomes of a forbidden move. */
typedef uint8_t TsGomoku_ForbiddenMove;
/** It is refused, and black moves again. */
#define TS_GOMOKU_FORBIDDEN_MOVE_REFUSE 0
/** It loses the game. */
#define TS_GOMOKU_FORBIDDEN_MOVE_LOSE 1
/** It is refused, in a room with `allow_pass`. */
#define TS_GOMOKU_FORBIDDEN_MOVE_REFUSE_WITH_PASSES 2
/** It loses the game, in a room with `allow_pass`. */
#define TS_GOMOKU_FORBIDDEN_MOVE_LOSE_WITH_PASSES 3

/** How colours are settled. */
typedef uint8_t TsGomoku_Opening;
/** They are fixed from the start. */
#define TS_GOMOKU_OPENING_NONE 0
/** The first seat places three stones, and the second picks a colour. */
#define TS_GOMOKU_OPENING_SWAP 1
/** The same, but the second may instead add two stones and hand the choice back. */
#define TS_GOMOKU_OPENING_SWAP2 2
/** The seats take turns from the start, and white may swap after the third stone. */
#define TS_GOMOKU_OPENING_THIRD_STONE 3

/** What one seat has asked of the other. */
typedef uint8_t TsGomoku_Offer;
/** Nothing. */
#define TS_GOMOKU_OFFER_NONE 0
/** To agree a draw. */
#define TS_GOMOKU_OFFER_DRAW 1
/** To let it take back its last stone. */
#define TS_GOMOKU_OFFER_UNDO 2

/** Why a game ended. */
typedef uint8_t TsGomoku_Finish;
/** It has not. */
#define TS_GOMOKU_FINISH_NONE 0
/** Five in a row. */
#define TS_GOMOKU_FINISH_FIVE 1
/** Black made a forbidden move. */
#define TS_GOMOKU_FINISH_FORBIDDEN 2
/** A seat resigned. */
#define TS_GOMOKU_FINISH_RESIGNED 3
/** A seat's clock ran out. */
#define TS_GOMOKU_FINISH_TIME 4
/** A draw was agreed. */
#define TS_GOMOKU_FINISH_AGREED 5
/** No stone can be placed, or 225 moves have been made. */
#define TS_GOMOKU_FINISH_FULL_BOARD 6
/** A player left. */
#define TS_GOMOKU_FINISH_LEFT 7
/** The host dismissed it. */
#define TS_GOMOKU_FINISH_DISMISSED 8
/** Both seats passed in a row. */
#define TS_GOMOKU_FINISH_PASSED 9

/** A point of the board. */
typedef struct TsGomoku_Point {
    /** The column, from 0 to 14, written a to o. */
    uint8_t x;
    /** The row, from 0 to 14, written 1 to 15. */
    uint8_t y;
} TsGomoku_Point;
TS_ASSERT_SIZE(TsGomoku_Point, 2);

/** The rules that a seat needs to follow a game. */
typedef struct TsGomoku_Variant {
    /** What wins. */
    TsGomoku_Rule rule;
    /** What becomes of a forbidden move, and whether a seat may pass. */
    TsGomoku_ForbiddenMove forbidden_move;
    /** How colours are settled. */
    TsGomoku_Opening opening;
    /** Each seat's time for the whole game; 0 for no limit. */
    uint32_t game_ms;
} TsGomoku_Variant;
TS_ASSERT_SIZE(TsGomoku_Variant, 7);

/** A list of up to 225. */
typedef struct TsGomoku_PointList225 {
    /** How many items are in use. */
    uint8_t count;
    /** Those past the count are zero. */
    TsGomoku_Point items[225];
} TsGomoku_PointList225;
TS_ASSERT_SIZE(TsGomoku_PointList225, 451);

/** A game as anyone sees it. Nothing is hidden. */
typedef struct TsGomoku_View {
    /** The viewer's seat, if any. */
    TsOptionalChair seat;
    /** Where the game stands. */
    TsGomoku_Phase phase;
    /** The rules in force. */
    TsGomoku_Variant variant;
    /** The seat that has black, until a swap changes it. */
    TsChair black;
    /** The seat to move. */
    TsOptionalChair turn;
    /** How many stones were on the board when colours were settled; 0 until then. */
    uint8_t settled_at;
    /** Each seat's time left when this turn began. */
    uint32_t clocks_ms[2];
    /** When this turn began, from the start of the game. */
    uint32_t turn_began_ms;
    /** What each seat has asked, and has had no answer to. */
    TsGomoku_Offer offers[2];
    /** How many more times each seat may ask to undo. */
    uint8_t undos_left[2];
    /** How many more draws each seat may offer. */
    uint8_t draws_left[2];
    /** Why the game ended. */
    TsGomoku_Finish finish;
    /** Who won. */
    TsOptionalChair winner;
    /** The moves, in order. A pass has 255 for both its column and its row. */
    TsGomoku_PointList225 moves;
} TsGomoku_View;
TS_ASSERT_SIZE(TsGomoku_View, 487);

/*
 * What viewers are told.
 */

/** The game starts. */
#define SUB_S_GOMOKU_STARTED 100

/** The payload of SUB_S_GOMOKU_STARTED. */
typedef struct CMD_S_Gomoku_Started {
    /** The seat that places the first stone. */
    TsChair black;
} CMD_S_Gomoku_Started;
TS_ASSERT_SIZE(CMD_S_Gomoku_Started, 2);

/** A stone was placed. Every open offer lapses, except a draw that the mover offered. */
#define SUB_S_GOMOKU_PLACED 101

/** The payload of SUB_S_GOMOKU_PLACED. */
typedef struct CMD_S_Gomoku_Placed {
    /** The seat that placed it. */
    TsChair chair;
    /** Where. */
    TsGomoku_Point point;
    /** Its colour. */
    TsGomoku_Colour colour;
    /** The seat to move next; none if the game ends with it. */
    TsOptionalChair next;
    /** Each seat's time left. */
    uint32_t clocks_ms[2];
    /** When, from the start of the game. */
    uint32_t at_ms;
} CMD_S_Gomoku_Placed;
TS_ASSERT_SIZE(CMD_S_Gomoku_Placed, 19);

/** A seat has asked something of the other. */
#define SUB_S_GOMOKU_OFFERED 102

/** The payload of SUB_S_GOMOKU_OFFERED. */
typedef struct CMD_S_Gomoku_Offered {
    /** The seat that asks. */
    TsChair chair;
    /** What. */
    TsGomoku_Offer offer;
} CMD_S_Gomoku_Offered;
TS_ASSERT_SIZE(CMD_S_Gomoku_Offered, 3);

/** The other seat said no, or the request is about to lapse. */
#define SUB_S_GOMOKU_DECLINED 103

/** The payload of SUB_S_GOMOKU_DECLINED. */
typedef struct CMD_S_Gomoku_Declined {
    /** The seat that asked. */
    TsChair chair;
    /** What it asked. */
    TsGomoku_Offer offer;
} CMD_S_Gomoku_Declined;
TS_ASSERT_SIZE(CMD_S_Gomoku_Declined, 3);

/** Stones were taken back, and every open offer lapses. */
#define SUB_S_GOMOKU_UNDONE 104

/** The payload of SUB_S_GOMOKU_UNDONE. */
typedef struct CMD_S_Gomoku_Undone {
    /** The seat that asked, which moves next. */
    TsChair chair;
    /** How many moves. */
    uint8_t count;
    /** Each seat's time left. */
    uint32_t clocks_ms[2];
    /** When, from the start of the game. */
    uint32_t at_ms;
} CMD_S_Gomoku_Undone;
TS_ASSERT_SIZE(CMD_S_Gomoku_Undone, 15);

/** Colours are settled without a stone, and white is to move. */
#define SUB_S_GOMOKU_COLOURS_CHOSEN 105

/** The payload of SUB_S_GOMOKU_COLOURS_CHOSEN. */
typedef struct CMD_S_Gomoku_ColoursChosen {
    /** Whether they were exchanged. */
    TsFlag swapped;
    /** Each seat's time left. */
    uint32_t clocks_ms[2];
    /** When, from the start of the game. */
    uint32_t at_ms;
} CMD_S_Gomoku_ColoursChosen;
TS_ASSERT_SIZE(CMD_S_Gomoku_ColoursChosen, 13);

/**
 * In swap2: the second seat will add two stones.
 * It has no payload.
 */
#define SUB_S_GOMOKU_DEFERRED 106

/** The game is over. The scores follow. */
#define SUB_S_GOMOKU_ENDED 107

/** The payload of SUB_S_GOMOKU_ENDED. */
typedef struct CMD_S_Gomoku_Ended {
    /** Why. */
    TsGomoku_Finish finish;
    /** Who won; none for a draw or a dismissal. */
    TsOptionalChair winner;
} CMD_S_Gomoku_Ended;
TS_ASSERT_SIZE(CMD_S_Gomoku_Ended, 3);

/** A seat passed. It counts as a move, and ends offers as a stone does. */
#define SUB_S_GOMOKU_PASSED 108

/** The payload of SUB_S_GOMOKU_PASSED. */
typedef struct CMD_S_Gomoku_Passed {
    /** The seat that passed. */
    TsChair chair;
    /** The seat to move next; none if the game ends with it. */
    TsOptionalChair next;
    /** Each seat's time left. */
    uint32_t clocks_ms[2];
    /** When, from the start of the game. */
    uint32_t at_ms;
} CMD_S_Gomoku_Passed;
TS_ASSERT_SIZE(CMD_S_Gomoku_Passed, 16);

/*
 * What a player sends.
 */

/** Places the next stone. */
#define SUB_C_GOMOKU_PLACE 1

/** The payload of SUB_C_GOMOKU_PLACE. */
typedef struct CMD_C_Gomoku_Place {
    /** Where. */
    TsGomoku_Point point;
} CMD_C_Gomoku_Place;
TS_ASSERT_SIZE(CMD_C_Gomoku_Place, 2);

/**
 * Asks to take back the sender's last stone, and any after it.
 * It has no payload.
 */
#define SUB_C_GOMOKU_ASK_UNDO 2

/** Answers that request. */
#define SUB_C_GOMOKU_ANSWER_UNDO 3

/** The payload of SUB_C_GOMOKU_ANSWER_UNDO. */
typedef struct CMD_C_Gomoku_AnswerUndo {
    /** Whether the sender agrees. */
    TsFlag agree;
} CMD_C_Gomoku_AnswerUndo;
TS_ASSERT_SIZE(CMD_C_Gomoku_AnswerUndo, 1);

/**
 * Offers a draw.
 * It has no payload.
 */
#define SUB_C_GOMOKU_OFFER_DRAW 4

/** Answers that offer. */
#define SUB_C_GOMOKU_ANSWER_DRAW 5

/** The payload of SUB_C_GOMOKU_ANSWER_DRAW. */
typedef struct CMD_C_Gomoku_AnswerDraw {
    /** Whether the sender agrees. */
    TsFlag agree;
} CMD_C_Gomoku_AnswerDraw;
TS_ASSERT_SIZE(CMD_C_Gomoku_AnswerDraw, 1);

/**
 * Gives up the game.
 * It has no payload.
 */
#define SUB_C_GOMOKU_RESIGN 6

/**
 * Exchanges colours.
 * It has no payload.
 */
#define SUB_C_GOMOKU_SWAP 7

/**
 * In swap2: will add two stones, and hand the choice back.
 * It has no payload.
 */
#define SUB_C_GOMOKU_DEFER 8

/**
 * In swap2: the first seat keeps black.
 * It has no payload.
 */
#define SUB_C_GOMOKU_KEEP 9

/**
 * Places no stone, in a room with `allow_pass`, after the opening.
 * It has no payload.
 */
#define SUB_C_GOMOKU_PASS 10

/** The scene, and the payload of SUB_S_TABLE_SCENE. */
typedef struct CMD_S_Gomoku_Scene {
    /** What everyone knows of the table. */
    TsTable_TableView table;
    /** 1 if round is filled in; if 0, round is all zero. */
    uint8_t has_round;
    /** What the receiver may know of the round. */
    TsGomoku_View round;
} CMD_S_Gomoku_Scene;
TS_ASSERT_SIZE(CMD_S_Gomoku_Scene, 691);

#pragma pack(pop)

/* Define this before the include for names without the game's: one game to a file. */
#ifdef TS_GOMOKU_SHORT_NAMES
#define SUB_S_STARTED SUB_S_GOMOKU_STARTED
typedef CMD_S_Gomoku_Started CMD_S_Started;
#define SUB_S_PLACED SUB_S_GOMOKU_PLACED
typedef CMD_S_Gomoku_Placed CMD_S_Placed;
#define SUB_S_OFFERED SUB_S_GOMOKU_OFFERED
typedef CMD_S_Gomoku_Offered CMD_S_Offered;
#define SUB_S_DECLINED SUB_S_GOMOKU_DECLINED
typedef CMD_S_Gomoku_Declined CMD_S_Declined;
#define SUB_S_UNDONE SUB_S_GOMOKU_UNDONE
typedef CMD_S_Gomoku_Undone CMD_S_Undone;
#define SUB_S_COLOURS_CHOSEN SUB_S_GOMOKU_COLOURS_CHOSEN
typedef CMD_S_Gomoku_ColoursChosen CMD_S_ColoursChosen;
#define SUB_S_DEFERRED SUB_S_GOMOKU_DEFERRED
#define SUB_S_ENDED SUB_S_GOMOKU_ENDED
typedef CMD_S_Gomoku_Ended CMD_S_Ended;
#define SUB_S_PASSED SUB_S_GOMOKU_PASSED
typedef CMD_S_Gomoku_Passed CMD_S_Passed;
#define SUB_C_PLACE SUB_C_GOMOKU_PLACE
typedef CMD_C_Gomoku_Place CMD_C_Place;
#define SUB_C_ASK_UNDO SUB_C_GOMOKU_ASK_UNDO
#define SUB_C_ANSWER_UNDO SUB_C_GOMOKU_ANSWER_UNDO
typedef CMD_C_Gomoku_AnswerUndo CMD_C_AnswerUndo;
#define SUB_C_OFFER_DRAW SUB_C_GOMOKU_OFFER_DRAW
#define SUB_C_ANSWER_DRAW SUB_C_GOMOKU_ANSWER_DRAW
typedef CMD_C_Gomoku_AnswerDraw CMD_C_AnswerDraw;
#define SUB_C_RESIGN SUB_C_GOMOKU_RESIGN
#define SUB_C_SWAP SUB_C_GOMOKU_SWAP
#define SUB_C_DEFER SUB_C_GOMOKU_DEFER
#define SUB_C_KEEP SUB_C_GOMOKU_KEEP
#define SUB_C_PASS SUB_C_GOMOKU_PASS
typedef CMD_S_Gomoku_Scene CMD_S_Scene;
#endif

#ifdef __cplusplus
}
#endif

#endif /* TABLESINK_GOMOKU_H */
