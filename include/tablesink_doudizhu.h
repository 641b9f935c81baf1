/*
 * The messages and the scene of doudizhu on the native wire.
 *
 * Generated from the Rust source: edit that, not this file.
 */

#ifndef TABLESINK_DOUDIZHU_H
#define TABLESINK_DOUDIZHU_H

#include "tablesink_table.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Messages are little-endian, and have no padding. */
#pragma pack(push, 1)

/** In a view's bids: the seat has passed. 0 means that it has not spoken. */
#define TS_DOUDIZHU_BID_PASS 255

/** Where a round stands. */
typedef uint8_t TsDoudizhu_Phase;
/** The cards are about to be dealt. */
#define TS_DOUDIZHU_PHASE_DEALING 0
/** The seats compete to be landlord. */
#define TS_DOUDIZHU_PHASE_BIDDING 1
/** Cards are played. */
#define TS_DOUDIZHU_PHASE_PLAYING 2
/** The round has ended. */
#define TS_DOUDIZHU_PHASE_OVER 3

/** How the landlord is chosen. */
typedef uint8_t TsDoudizhu_Auction;
/** Each seat has one turn to bid higher, up to 3. */
#define TS_DOUDIZHU_AUCTION_BID 0
/** The first seat to claim is landlord. Each winner gets a flat 10 points. */
#define TS_DOUDIZHU_AUCTION_CLAIM 1
/** One seat calls, then each that has not declined may grab, which doubles the stake. */
#define TS_DOUDIZHU_AUCTION_GRAB 2

/** Which kickers may go with trios and fours. */
typedef uint8_t TsDoudizhu_Kickers;
/** As in RLCard. */
#define TS_DOUDIZHU_KICKERS_STANDARD 0
/** As in the classic 6.6 client. */
#define TS_DOUDIZHU_KICKERS_CLASSIC 1
/** As in the Rong Yao client. */
#define TS_DOUDIZHU_KICKERS_RONGYAO 2

/** The type of a play. */
typedef uint8_t TsDoudizhu_PlayKind;
/** One card. */
#define TS_DOUDIZHU_PLAY_KIND_SINGLE 0
/** Two of a rank. */
#define TS_DOUDIZHU_PLAY_KIND_PAIR 1
/** Three of a rank. */
#define TS_DOUDIZHU_PLAY_KIND_TRIO 2
/** A trio and one card. */
#define TS_DOUDIZHU_PLAY_KIND_TRIO_SINGLE 3
/** A trio and a pair. */
#define TS_DOUDIZHU_PLAY_KIND_TRIO_PAIR 4
/** Five or more ranks in a row. */
#define TS_DOUDIZHU_PLAY_KIND_STRAIGHT 5
/** Three or more pairs in a row. */
#define TS_DOUDIZHU_PLAY_KIND_PAIR_CHAIN 6
/** Two or more trios in a row. */
#define TS_DOUDIZHU_PLAY_KIND_PLANE 7
/** A plane with one card for each trio. */
#define TS_DOUDIZHU_PLAY_KIND_PLANE_SINGLES 8
/** A plane with a pair for each trio. */
#define TS_DOUDIZHU_PLAY_KIND_PLANE_PAIRS 9
/** Four of a rank and two cards. */
#define TS_DOUDIZHU_PLAY_KIND_FOUR_SINGLES 10
/** Four of a rank and two pairs. */
#define TS_DOUDIZHU_PLAY_KIND_FOUR_PAIRS 11
/** Four of a rank. */
#define TS_DOUDIZHU_PLAY_KIND_BOMB 12
/** Both jokers. */
#define TS_DOUDIZHU_PLAY_KIND_ROCKET 13

/** A win that doubles the stake. */
typedef uint8_t TsDoudizhu_Sweep;
/** Neither. */
#define TS_DOUDIZHU_SWEEP_NONE 0
/** The landlord won, and the peasants never played. */
#define TS_DOUDIZHU_SWEEP_SPRING 1
/** The peasants won, and the landlord played once. */
#define TS_DOUDIZHU_SWEEP_ANTI_SPRING 2

/** What some cards make. */
typedef struct TsDoudizhu_Play {
    /** Its type. */
    TsDoudizhu_PlayKind kind;
    /** How many ranks its body spans: 1, or the length of its chain. */
    uint8_t length;
    /**
     * The lowest rank of its body: 0 for the 3 up to 12 for the 2, then 13 and 14 for the jokers.
     */
    uint8_t rank;
} TsDoudizhu_Play;
TS_ASSERT_SIZE(TsDoudizhu_Play, 3);

/** The rules that a seat needs to follow a round. */
typedef struct TsDoudizhu_Variant {
    /** How the landlord is chosen. */
    TsDoudizhu_Auction auction;
    /** Which kickers are allowed. */
    TsDoudizhu_Kickers kickers;
    /** The most that the stake is multiplied by; 0 for no limit. */
    uint32_t max_multiplier;
    /** Whether that limit counts the bid too. */
    TsFlag cap_includes_bid;
    /** Whether a rocket wins its trick at once, with no passes. */
    TsFlag rocket_ends_trick;
} TsDoudizhu_Variant;
TS_ASSERT_SIZE(TsDoudizhu_Variant, 8);

/** A list of up to 20. */
typedef struct TsDoudizhu_CardList20 {
    /** How many items are in use. */
    uint8_t count;
    /** Those past the count are zero. */
    TsCard items[20];
} TsDoudizhu_CardList20;
TS_ASSERT_SIZE(TsDoudizhu_CardList20, 21);

/** A value, or none. */
typedef struct TsDoudizhu_PlayOption {
    /** 1 if there is a value, otherwise 0. */
    uint8_t present;
    /** All zero if there is none. */
    TsDoudizhu_Play value;
} TsDoudizhu_PlayOption;
TS_ASSERT_SIZE(TsDoudizhu_PlayOption, 4);

/** What one viewer knows of a round. Cards are always sorted, strongest first. */
typedef struct TsDoudizhu_View {
    /** The seat whose cards this viewer sees, if any. */
    TsOptionalChair seat;
    /** Where the round stands. */
    TsDoudizhu_Phase phase;
    /** The rules in force. */
    TsDoudizhu_Variant variant;
    /** The seat to move. */
    TsOptionalChair turn;

    /**
     * What each seat last said in this deal's auction: 0, its bid, or 255 for a pass.
     * A claim, a call and a grab are each 1.
     */
    uint8_t bids[3];
    /** The highest bid so far. */
    uint8_t bid;
    /** How many grabs there were. */
    uint8_t grabs;
    /** The landlord; during the auction, the seat that leads it. */
    TsOptionalChair landlord;
    /** The three bottom cards; zero until the auction ends. */
    TsCard bottom[3];
    /** The seat's own cards. */
    TsDoudizhu_CardList20 hand;
    /** How many cards each seat holds. */
    uint8_t counts[3];
    /** The play to beat; none when the seat to move leads. */
    TsDoudizhu_PlayOption to_beat;
    /** The seat that played last. */
    TsOptionalChair last_player;
    /** What each seat has in front of it: its last play of this trick, unless it passed since. */
    TsDoudizhu_CardList20 on_table[3];
    /** The seats whose last move of this trick was a pass. */
    TsChairSet passed;
    /** All the cards that each seat has played. */
    TsDoudizhu_CardList20 played[3];
    /** How many plays each seat has made. */
    uint8_t play_counts[3];
    /** How many bombs and rockets each seat has played. */
    uint8_t bombs[3];
    /** The seat that emptied its hand. */
    TsOptionalChair winner;
    /** Whether that win doubles. */
    TsDoudizhu_Sweep sweep;
    /** The cards left in each hand, shown when the round is over. */
    TsDoudizhu_CardList20 leftovers[3];

    /**
     * What the cell score is multiplied by so far: the bid, doubled for each grab, bomb,
     * rocket and sweep, up to the room's limit.
     */
    int64_t multiplier;
} TsDoudizhu_View;
TS_ASSERT_SIZE(TsDoudizhu_View, 261);

/*
 * What viewers are told.
 */

/** A deal. It comes again if every seat declines. */
#define SUB_S_DOUDIZHU_DEALT 100

/** The payload of SUB_S_DOUDIZHU_DEALT. */
typedef struct CMD_S_Doudizhu_Dealt {
    /** The seat that speaks first. */
    TsChair first_bidder;
    /** The receiver's own seat; none for a spectator who is shown no hand. */
    TsOptionalChair seat;
    /** That seat's 17 cards. */
    TsDoudizhu_CardList20 hand;
} CMD_S_Doudizhu_Dealt;
TS_ASSERT_SIZE(CMD_S_Doudizhu_Dealt, 25);

/** A seat has spoken in the auction. */
#define SUB_S_DOUDIZHU_BID_MADE 101

/** The payload of SUB_S_DOUDIZHU_BID_MADE. */
typedef struct CMD_S_Doudizhu_BidMade {
    /** The seat. */
    TsChair chair;
    /** Its bid, or 255 for a pass. */
    uint8_t bid;
    /** The highest bid so far. */
    uint8_t highest;
    /** The seat to speak next; none if the auction is over. */
    TsOptionalChair next;
} CMD_S_Doudizhu_BidMade;
TS_ASSERT_SIZE(CMD_S_Doudizhu_BidMade, 6);

/** The landlord takes the bottom cards, and leads. */
#define SUB_S_DOUDIZHU_LANDLORD 102

/** The payload of SUB_S_DOUDIZHU_LANDLORD. */
typedef struct CMD_S_Doudizhu_Landlord {
    /** The seat. */
    TsChair chair;
    /** The winning bid. */
    uint8_t bid;
    /** The bottom cards. */
    TsCard bottom[3];
} CMD_S_Doudizhu_Landlord;
TS_ASSERT_SIZE(CMD_S_Doudizhu_Landlord, 6);

/** A seat has played. */
#define SUB_S_DOUDIZHU_PLAYED 103

/** The payload of SUB_S_DOUDIZHU_PLAYED. */
typedef struct CMD_S_Doudizhu_Played {
    /** The seat. */
    TsChair chair;
    /** The cards. */
    TsDoudizhu_CardList20 cards;
    /** What they make. */
    TsDoudizhu_Play play;

    /**
     * The seat to move next: the same one after a rocket that ends its trick, and none
     * if the hand is empty.
     */
    TsOptionalChair next;
} CMD_S_Doudizhu_Played;
TS_ASSERT_SIZE(CMD_S_Doudizhu_Played, 28);

/** A seat has passed. */
#define SUB_S_DOUDIZHU_PASSED 104

/** The payload of SUB_S_DOUDIZHU_PASSED. */
typedef struct CMD_S_Doudizhu_Passed {
    /** The seat. */
    TsChair chair;
    /** The seat to move next. */
    TsChair next;
    /** Whether that seat leads a new trick. */
    TsFlag trick_over;
} CMD_S_Doudizhu_Passed;
TS_ASSERT_SIZE(CMD_S_Doudizhu_Passed, 5);

/** The round is over, by play, a leaver or a dismissal. The scores follow. */
#define SUB_S_DOUDIZHU_ENDED 105

/** The payload of SUB_S_DOUDIZHU_ENDED. */
typedef struct CMD_S_Doudizhu_Ended {
    /** The seat that emptied its hand, if one did. */
    TsOptionalChair winner;
    /** Whether that win doubles. */
    TsDoudizhu_Sweep sweep;
    /** The cards left in each hand. */
    TsDoudizhu_CardList20 leftovers[3];
} CMD_S_Doudizhu_Ended;
TS_ASSERT_SIZE(CMD_S_Doudizhu_Ended, 66);

/*
 * What a player sends.
 */

/** Bids, claims, calls or grabs. */
#define SUB_C_DOUDIZHU_BID 1

/** The payload of SUB_C_DOUDIZHU_BID. */
typedef struct CMD_C_Doudizhu_Bid {
    /** From 1 to 3 in an auction of bids, otherwise 1. */
    uint8_t bid;
} CMD_C_Doudizhu_Bid;
TS_ASSERT_SIZE(CMD_C_Doudizhu_Bid, 1);

/** Plays cards. */
#define SUB_C_DOUDIZHU_PLAY 2

/** The payload of SUB_C_DOUDIZHU_PLAY. */
typedef struct CMD_C_Doudizhu_Play {
    /** The cards, in any order. */
    TsDoudizhu_CardList20 cards;
} CMD_C_Doudizhu_Play;
TS_ASSERT_SIZE(CMD_C_Doudizhu_Play, 21);

/**
 * Passes on a trick.
 * It has no payload.
 */
#define SUB_C_DOUDIZHU_PASS 3

/**
 * Passes in the auction.
 * It has no payload.
 */
#define SUB_C_DOUDIZHU_DECLINE 4

/** The scene, and the payload of SUB_S_TABLE_SCENE. */
typedef struct CMD_S_Doudizhu_Scene {
    /** What everyone knows of the table. */
    TsTable_TableView table;
    /** 1 if round is filled in; if 0, round is all zero. */
    uint8_t has_round;
    /** What the receiver may know of the round. */
    TsDoudizhu_View round;
} CMD_S_Doudizhu_Scene;
TS_ASSERT_SIZE(CMD_S_Doudizhu_Scene, 465);

#pragma pack(pop)

#pragma pack(push, 8)

/** Strongest first, then the higher suit. */
#define TS_DOUDIZHU_SORT_BY_RANK 0

/** Fours, then trios, pairs and single cards, each strongest first. */
#define TS_DOUDIZHU_SORT_BY_COUNT 1

/** Some cards and the play that they make. */
typedef struct TsDoudizhuCombination {
    /** One of TS_DOUDIZHU_PLAY_KIND_*. */
    uint8_t kind;
    /** How many ranks its body spans: 1, or the length of its chain. */
    uint8_t length;
    /**
     * The lowest rank of its body: 0 for the 3 up to 12 for the 2, then 13 and 14 for the jokers.
     */
    uint8_t rank;
    /** How many cards it has. */
    uint8_t count;
    /** The cards, strongest first, then zeros. */
    uint8_t cards[20];
} TsDoudizhuCombination;

/**
 * Sorts up to 54 cards in place, by one of TS_DOUDIZHU_SORT_*.
 *
 * This and the functions below keep no pointer, and may be called from any thread at any time.
 * A null pointer, an unknown number, too many cards, a byte that is no card or a card given
 * twice is TS_ERR_ARGUMENT, and only error is written. error may be null.
 *
 * # Safety
 * cards is readable and writable for count bytes.
 */
int32_t TS_CALL TsDoudizhuSortCardList(
    uint8_t *cards, uint32_t count, uint32_t order, TsError *error);

/**
 * Writes what up to 20 cards, in any order, make under one of TS_DOUDIZHU_KICKERS_*.
 * If they are not a play it is TS_REFUSED, and out is untouched.
 *
 * # Safety
 * cards is readable for count bytes, and out is writable.
 */
int32_t TS_CALL TsDoudizhuGetCardType(
    uint32_t kickers, const uint8_t *cards, uint32_t count, TsDoudizhuCombination *out,
    TsError *error);

/**
 * Writes 1 to beats if the cards in next may be played on those in first, and 0 if they are
 * too weak or not a play. With a first_count of 0, next leads. If first is not a play, it is
 * TS_ERR_ARGUMENT.
 *
 * # Safety
 * first and next are readable for their counts, and beats is writable.
 */
int32_t TS_CALL TsDoudizhuCompareCard(
    uint32_t kickers, const uint8_t *first, uint32_t first_count, const uint8_t *next,
    uint32_t next_count, uint32_t *beats, TsError *error);

/**
 * Lists every play in a hand of up to 20 cards that beats to_beat, or with a to_beat_count of 0
 * every lead. Plays that differ only in suits are listed once, and a pass is not listed.
 * count gets their number. If that is over capacity it is TS_ERR_BUFFER, and out holds as many
 * as fit. If to_beat is not a play, it is TS_ERR_ARGUMENT.
 *
 * # Safety
 * hand and to_beat are readable for their counts, out is writable for capacity elements (it may
 * be null if that is 0), and count is writable.
 */
int32_t TS_CALL TsDoudizhuListPlays(
    uint32_t kickers, const uint8_t *hand, uint32_t hand_count, const uint8_t *to_beat,
    uint32_t to_beat_count, TsDoudizhuCombination *out, uint32_t capacity, uint32_t *count,
    TsError *error);

/**
 * Writes the same plays in the order in which to offer them as hints, best first, stopping
 * at capacity. count gets the number written, which with any room is 0 only if the seat must pass.
 *
 * # Safety
 * As for TsDoudizhuListPlays.
 */
int32_t TS_CALL TsDoudizhuSearchOutCard(
    uint32_t kickers, const uint8_t *hand, uint32_t hand_count, const uint8_t *to_beat,
    uint32_t to_beat_count, TsDoudizhuCombination *out, uint32_t capacity, uint32_t *count,
    TsError *error);

TS_ASSERT_SIZE(TsDoudizhuCombination, 24);

#pragma pack(pop)

/* Define this before the include for names without the game's: one game to a file. */
#ifdef TS_DOUDIZHU_SHORT_NAMES
#define SUB_S_DEALT SUB_S_DOUDIZHU_DEALT
typedef CMD_S_Doudizhu_Dealt CMD_S_Dealt;
#define SUB_S_BID_MADE SUB_S_DOUDIZHU_BID_MADE
typedef CMD_S_Doudizhu_BidMade CMD_S_BidMade;
#define SUB_S_LANDLORD SUB_S_DOUDIZHU_LANDLORD
typedef CMD_S_Doudizhu_Landlord CMD_S_Landlord;
#define SUB_S_PLAYED SUB_S_DOUDIZHU_PLAYED
typedef CMD_S_Doudizhu_Played CMD_S_Played;
#define SUB_S_PASSED SUB_S_DOUDIZHU_PASSED
typedef CMD_S_Doudizhu_Passed CMD_S_Passed;
#define SUB_S_ENDED SUB_S_DOUDIZHU_ENDED
typedef CMD_S_Doudizhu_Ended CMD_S_Ended;
#define SUB_C_BID SUB_C_DOUDIZHU_BID
typedef CMD_C_Doudizhu_Bid CMD_C_Bid;
#define SUB_C_PLAY SUB_C_DOUDIZHU_PLAY
typedef CMD_C_Doudizhu_Play CMD_C_Play;
#define SUB_C_PASS SUB_C_DOUDIZHU_PASS
#define SUB_C_DECLINE SUB_C_DOUDIZHU_DECLINE
typedef CMD_S_Doudizhu_Scene CMD_S_Scene;
#endif

#ifdef __cplusplus
}
#endif

#endif /* TABLESINK_DOUDIZHU_H */
