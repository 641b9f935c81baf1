/*
 * The messages and the scene of taizhou on the native wire.
 *
 * Generated from the Rust source: edit that, not this file.
 */

#ifndef TABLESINK_TAIZHOU_H
#define TABLESINK_TAIZHOU_H

#include "tablesink_table.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Messages are little-endian, and have no padding. */
#pragma pack(push, 1)

/** Where a round stands. */
typedef uint8_t TsTaizhou_Phase;
/** The cards are about to be dealt. */
#define TS_TAIZHOU_PHASE_DEALING 0
/** Each seat splits its cards or folds. */
#define TS_TAIZHOU_PHASE_SPLITTING 1
/** The banker names the stake. */
#define TS_TAIZHOU_PHASE_STAKING 2
/** Each player calls or folds. */
#define TS_TAIZHOU_PHASE_CALLING 3
/** The round has ended. */
#define TS_TAIZHOU_PHASE_OVER 4

/** A table of two-card hands. */
typedef uint8_t TsTaizhou_RankingTable;
/** Tiles of one class are equal, and the ace is always 6 and the three 3. */
#define TS_TAIZHOU_RANKING_TABLE_ZHEJIANG 0
/** Every tile has its own rank, Di Wang counts, and the ace and the three are 3 or 6. */
#define TS_TAIZHOU_RANKING_TABLE_CLASSIC 1

/** The colour of a suit. */
typedef uint8_t TsTaizhou_Colour;
/** Clubs and spades. */
#define TS_TAIZHOU_COLOUR_BLACK 0
/** Diamonds and hearts. */
#define TS_TAIZHOU_COLOUR_RED 1

/** Where Zhi Zun ranks. */
typedef uint8_t TsTaizhou_SupremePlace;
/** Above every other hand. */
#define TS_TAIZHOU_SUPREME_PLACE_TOP 0
/** Just below the Di pair. */
#define TS_TAIZHOU_SUPREME_PLACE_BELOW_EARTH_PAIR 1

/** Where Tian Wang ranks. */
typedef uint8_t TsTaizhou_HeavenKingPlace;
/** Just below the lowest pair. */
#define TS_TAIZHOU_HEAVEN_KING_PLACE_BELOW_PAIRS 0
/** Just below the Tian pair. */
#define TS_TAIZHOU_HEAVEN_KING_PLACE_BELOW_HEAVEN_PAIR 1
/** Nowhere: a queen and a nine are 1 point. */
#define TS_TAIZHOU_HEAVEN_KING_PLACE_OFF 2

/** The domino that a card stands for, best first. */
typedef uint8_t TsTaizhou_Tile;
/** Tian: a red queen. */
#define TS_TAIZHOU_TILE_HEAVEN 0
/** Di: a red 2. */
#define TS_TAIZHOU_TILE_EARTH 1
/** Ren: a red 8. */
#define TS_TAIZHOU_TILE_MAN 2
/** He: a red 4. */
#define TS_TAIZHOU_TILE_GOOSE 3
/** Mei Hua: a 10 of the long colour. */
#define TS_TAIZHOU_TILE_LONG_TEN 4
/** Chang San: a 6 of the long colour. */
#define TS_TAIZHOU_TILE_LONG_SIX 5
/** Ban Deng: a black 4. */
#define TS_TAIZHOU_TILE_LONG_FOUR 6
/** Fu Tou: a red jack. */
#define TS_TAIZHOU_TILE_SHORT_ELEVEN 7
/** Hong Tou: a 10 of the other colour. */
#define TS_TAIZHOU_TILE_SHORT_TEN 8
/** Gao Jiao: a red 7. */
#define TS_TAIZHOU_TILE_SHORT_SEVEN 9
/** Tong Chui: a 6 of the other colour. */
#define TS_TAIZHOU_TILE_SHORT_SIX 10
/** Za Jiu: a red 9. */
#define TS_TAIZHOU_TILE_MIXED_NINE 11
/** Za Ba: a black 8. */
#define TS_TAIZHOU_TILE_MIXED_EIGHT 12
/** Za Qi: a black 7. */
#define TS_TAIZHOU_TILE_MIXED_SEVEN 13
/** Za Wu: a red 5. */
#define TS_TAIZHOU_TILE_MIXED_FIVE 14
/** Er Si: the ace of spades. */
#define TS_TAIZHOU_TILE_MIXED_SIX 15
/** Ding San: the 3 of spades. */
#define TS_TAIZHOU_TILE_MIXED_THREE 16

/** What two cards make, weakest first under the default rules. */
typedef uint8_t TsTaizhou_HandKind;
/** Pie Shi: no points. */
#define TS_TAIZHOU_HAND_KIND_ZERO 0
/** Dian: 1 to 9 points. */
#define TS_TAIZHOU_HAND_KIND_POINTS 1
/** Di Gao Jiu: a 2 and a 7. */
#define TS_TAIZHOU_HAND_KIND_EARTH_HIGH_NINE 2
/** Tian Gao Jiu: a queen and a 7. */
#define TS_TAIZHOU_HAND_KIND_HEAVEN_HIGH_NINE 3
/** Di Gang: a 2 and an 8. */
#define TS_TAIZHOU_HAND_KIND_EARTH_GONG 4
/** Tian Gang: a queen and an 8. */
#define TS_TAIZHOU_HAND_KIND_HEAVEN_GONG 5
/** Di Wang: a 2 and a 9. */
#define TS_TAIZHOU_HAND_KIND_EARTH_KING 6
/** Tian Wang: a queen and a 9. */
#define TS_TAIZHOU_HAND_KIND_HEAVEN_KING 7
/** Dui Zi: both cards of one tile. */
#define TS_TAIZHOU_HAND_KIND_PAIR 8
/** Zhi Zun: the ace and the 3 of spades. */
#define TS_TAIZHOU_HAND_KIND_SUPREME 9

/** How a seat came out of the showdown. */
typedef uint8_t TsTaizhou_Verdict;
/** It is the banker, whom the others meet. */
#define TS_TAIZHOU_VERDICT_BANKER 0
/** Both its hands beat the banker's. */
#define TS_TAIZHOU_VERDICT_WIN 1
/** One did, and nothing is paid. */
#define TS_TAIZHOU_VERDICT_PUSH 2
/** Neither did. */
#define TS_TAIZHOU_VERDICT_LOSE 3

/** The room's rules for ranking hands. */
typedef struct TsTaizhou_Ranking {
    /** The table of hands. */
    TsTaizhou_RankingTable table;
    /** The colour of the 10s and 6s that are long (Chang); the others are short (Duan). */
    TsTaizhou_Colour long_colour;
    /** Where Zhi Zun ranks. */
    TsTaizhou_SupremePlace supreme;
    /** Where Tian Wang ranks. */
    TsTaizhou_HeavenKingPlace heaven_king;
    /** Whether Tian Gao Jiu and Di Gao Jiu are hands of their own. */
    TsFlag high_nines;
} TsTaizhou_Ranking;
TS_ASSERT_SIZE(TsTaizhou_Ranking, 5);

/** Two cards, judged. */
typedef struct TsTaizhou_Hand {
    /** The cards, the better one first. */
    TsCard cards[2];
    /** What they make. */
    TsTaizhou_HandKind kind;
    /** The better card's tile, which names a pair and parts equal points. */
    TsTaizhou_Tile tile;
    /** The last digit of their pips. */
    uint8_t points;
    /** Higher wins and equal ties, between hands under one ranking. */
    uint8_t strength;
} TsTaizhou_Hand;
TS_ASSERT_SIZE(TsTaizhou_Hand, 6);

/** Four cards as two hands. */
typedef struct TsTaizhou_Split {
    /** Tou: never the stronger hand. */
    TsTaizhou_Hand front;
    /** Wei: never the weaker hand. */
    TsTaizhou_Hand back;
} TsTaizhou_Split;
TS_ASSERT_SIZE(TsTaizhou_Split, 12);

/** One seat's cards at the showdown. */
typedef struct TsTaizhou_Shown {
    /** The seat. */
    TsChair chair;
    /** Its hands. */
    TsTaizhou_Split split;
    /** How they did against the banker's. */
    TsTaizhou_Verdict verdict;
} TsTaizhou_Shown;
TS_ASSERT_SIZE(TsTaizhou_Shown, 15);

/** A value, or none. */
typedef struct TsTaizhou_SplitOption {
    /** 1 if there is a value, otherwise 0. */
    uint8_t present;
    /** All zero if there is none. */
    TsTaizhou_Split value;
} TsTaizhou_SplitOption;
TS_ASSERT_SIZE(TsTaizhou_SplitOption, 13);

/** A list of up to 4. */
typedef struct TsTaizhou_ShownList4 {
    /** How many items are in use. */
    uint8_t count;
    /** Those past the count are zero. */
    TsTaizhou_Shown items[4];
} TsTaizhou_ShownList4;
TS_ASSERT_SIZE(TsTaizhou_ShownList4, 61);

/** What one viewer knows of a round. */
typedef struct TsTaizhou_View {
    /** The seat whose cards this viewer sees, if any. */
    TsOptionalChair seat;
    /** Where the round stands. */
    TsTaizhou_Phase phase;
    /** How hands rank. */
    TsTaizhou_Ranking ranking;
    /** The seats that were dealt in, the banker among them. */
    TsChairSet players;
    /** The banker (Zhuang). */
    TsChair banker;
    /** What a fold costs, and the lowest stake. */
    int64_t ante;
    /** The poorest player's balance, but at least the ante. */
    int64_t table_limit;
    /** The highest stake: a quarter of the table limit, but at least the ante. */
    int64_t max_stake;
    /** The stake: the ante until the banker names it. */
    int64_t stake;
    /** The seats that have split. */
    TsChairSet has_split;
    /** The seats that have called. */
    TsChairSet called;
    /** The seats that have folded. */
    TsChairSet folded;
    /** The seats whose player has left. */
    TsChairSet left;
    /** The seat's own cards; zero before the deal, and without a seat. */
    TsCard cards[4];
    /** The seat's own split, once made. */
    TsTaizhou_SplitOption split;
    /** The showdown, once there has been one. */
    TsTaizhou_ShownList4 shown;
} TsTaizhou_View;
TS_ASSERT_SIZE(TsTaizhou_View, 130);

/*
 * What viewers are told.
 */

/** The deal. The amounts stop at 2^31 - 1; the scene before it has them in full. */
#define SUB_S_TAIZHOU_GAME_START 100

/** The payload of SUB_S_TAIZHOU_GAME_START. */
typedef struct CMD_S_Taizhou_GameStart {
    /** The table limit. */
    int32_t lMaxGold;
    /** The highest stake. */
    int32_t lTurnMaxGold;
    /** The lowest stake, which is the ante. */
    int32_t lTurnBasicGold;
    /** A row for each chair. Only the receiver's is filled. */
    TsCard bCardData[4][4];
} CMD_S_Taizhou_GameStart;
TS_ASSERT_SIZE(CMD_S_Taizhou_GameStart, 28);

/** To one seat: its split, sorted and judged. */
#define SUB_S_TAIZHOU_OWN_SPLIT 101

/** The payload of SUB_S_TAIZHOU_OWN_SPLIT. */
typedef struct CMD_S_Taizhou_OwnSplit {
    /** The hands. */
    TsTaizhou_Split split;
} CMD_S_Taizhou_OwnSplit;
TS_ASSERT_SIZE(CMD_S_Taizhou_OwnSplit, 12);

/** A seat has split. */
#define SUB_S_TAIZHOU_SPLIT_MADE 102

/** The payload of SUB_S_TAIZHOU_SPLIT_MADE. */
typedef struct CMD_S_Taizhou_SplitMade {
    /** The seat. */
    TsChair chair;
} CMD_S_Taizhou_SplitMade;
TS_ASSERT_SIZE(CMD_S_Taizhou_SplitMade, 2);

/** A seat has folded. Its cards are never shown. */
#define SUB_S_TAIZHOU_FOLDED 103

/** The payload of SUB_S_TAIZHOU_FOLDED. */
typedef struct CMD_S_Taizhou_Folded {
    /** The seat. */
    TsChair chair;
} CMD_S_Taizhou_Folded;
TS_ASSERT_SIZE(CMD_S_Taizhou_Folded, 2);

/** A player has left. Their cards are never shown. */
#define SUB_S_TAIZHOU_LEFT 104

/** The payload of SUB_S_TAIZHOU_LEFT. */
typedef struct CMD_S_Taizhou_Left {
    /** The seat. */
    TsChair chair;
} CMD_S_Taizhou_Left;
TS_ASSERT_SIZE(CMD_S_Taizhou_Left, 2);

/**
 * Every seat still in has split, and the banker is to name the stake.
 * It has no payload.
 */
#define SUB_S_TAIZHOU_STAKE_ASKED 105

/** The banker named the stake, and each player is to call or fold. */
#define SUB_S_TAIZHOU_STAKE_NAMED 106

/** The payload of SUB_S_TAIZHOU_STAKE_NAMED. */
typedef struct CMD_S_Taizhou_StakeNamed {
    /** The stake. */
    int64_t stake;
} CMD_S_Taizhou_StakeNamed;
TS_ASSERT_SIZE(CMD_S_Taizhou_StakeNamed, 8);

/** A player has called. */
#define SUB_S_TAIZHOU_CALLED 107

/** The payload of SUB_S_TAIZHOU_CALLED. */
typedef struct CMD_S_Taizhou_Called {
    /** The seat. */
    TsChair chair;
} CMD_S_Taizhou_Called;
TS_ASSERT_SIZE(CMD_S_Taizhou_Called, 2);

/** Bi Pai: the round ends with the callers' hands against the banker's. */
#define SUB_S_TAIZHOU_SHOWDOWN 108

/** The payload of SUB_S_TAIZHOU_SHOWDOWN. */
typedef struct CMD_S_Taizhou_Showdown {
    /** The banker, then each caller from the lowest chair. */
    TsTaizhou_ShownList4 shown;
} CMD_S_Taizhou_Showdown;
TS_ASSERT_SIZE(CMD_S_Taizhou_Showdown, 61);

/** The round ends with no cards shown: the banker is out, or everyone else is. */
#define SUB_S_TAIZHOU_WALKOVER 109

/** The payload of SUB_S_TAIZHOU_WALKOVER. */
typedef struct CMD_S_Taizhou_Walkover {
    /** The seats that were still in. */
    TsChairSet winners;
} CMD_S_Taizhou_Walkover;
TS_ASSERT_SIZE(CMD_S_Taizhou_Walkover, 2);

/*
 * What a player sends.
 */

/** Fen Pai: makes two hands of the four cards held. The server puts the weaker in front. */
#define SUB_C_TAIZHOU_SPLIT 1

/** The payload of SUB_C_TAIZHOU_SPLIT. */
typedef struct CMD_C_Taizhou_Split {
    /** One hand. */
    TsCard front[2];
    /** The other. */
    TsCard back[2];
} CMD_C_Taizhou_Split;
TS_ASSERT_SIZE(CMD_C_Taizhou_Split, 4);

/**
 * Gives up for the ante, in place of a split or a call.
 * It has no payload.
 */
#define SUB_C_TAIZHOU_FOLD 2

/** The banker names the stake. */
#define SUB_C_TAIZHOU_STAKE 3

/** The payload of SUB_C_TAIZHOU_STAKE. */
typedef struct CMD_C_Taizhou_Stake {
    /** From the ante to the highest stake. */
    int64_t stake;
} CMD_C_Taizhou_Stake;
TS_ASSERT_SIZE(CMD_C_Taizhou_Stake, 8);

/**
 * Meets the banker for the stake.
 * It has no payload.
 */
#define SUB_C_TAIZHOU_CALL 4

/** The scene, and the payload of SUB_S_TABLE_SCENE. */
typedef struct CMD_S_Taizhou_Scene {
    /** What everyone knows of the table. */
    TsTable_TableView table;
    /** 1 if round is filled in; if 0, round is all zero. */
    uint8_t has_round;
    /** What the receiver may know of the round. */
    TsTaizhou_View round;
} CMD_S_Taizhou_Scene;
TS_ASSERT_SIZE(CMD_S_Taizhou_Scene, 334);

#pragma pack(pop)

/* Define this before the include for names without the game's: one game to a file. */
#ifdef TS_TAIZHOU_SHORT_NAMES
#define SUB_S_GAME_START SUB_S_TAIZHOU_GAME_START
typedef CMD_S_Taizhou_GameStart CMD_S_GameStart;
#define SUB_S_OWN_SPLIT SUB_S_TAIZHOU_OWN_SPLIT
typedef CMD_S_Taizhou_OwnSplit CMD_S_OwnSplit;
#define SUB_S_SPLIT_MADE SUB_S_TAIZHOU_SPLIT_MADE
typedef CMD_S_Taizhou_SplitMade CMD_S_SplitMade;
#define SUB_S_FOLDED SUB_S_TAIZHOU_FOLDED
typedef CMD_S_Taizhou_Folded CMD_S_Folded;
#define SUB_S_LEFT SUB_S_TAIZHOU_LEFT
typedef CMD_S_Taizhou_Left CMD_S_Left;
#define SUB_S_STAKE_ASKED SUB_S_TAIZHOU_STAKE_ASKED
#define SUB_S_STAKE_NAMED SUB_S_TAIZHOU_STAKE_NAMED
typedef CMD_S_Taizhou_StakeNamed CMD_S_StakeNamed;
#define SUB_S_CALLED SUB_S_TAIZHOU_CALLED
typedef CMD_S_Taizhou_Called CMD_S_Called;
#define SUB_S_SHOWDOWN SUB_S_TAIZHOU_SHOWDOWN
typedef CMD_S_Taizhou_Showdown CMD_S_Showdown;
#define SUB_S_WALKOVER SUB_S_TAIZHOU_WALKOVER
typedef CMD_S_Taizhou_Walkover CMD_S_Walkover;
#define SUB_C_SPLIT SUB_C_TAIZHOU_SPLIT
typedef CMD_C_Taizhou_Split CMD_C_Split;
#define SUB_C_FOLD SUB_C_TAIZHOU_FOLD
#define SUB_C_STAKE SUB_C_TAIZHOU_STAKE
typedef CMD_C_Taizhou_Stake CMD_C_Stake;
#define SUB_C_CALL SUB_C_TAIZHOU_CALL
typedef CMD_S_Taizhou_Scene CMD_S_Scene;
#endif

#ifdef __cplusplus
}
#endif

#endif /* TABLESINK_TAIZHOU_H */
