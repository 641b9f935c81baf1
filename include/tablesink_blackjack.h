/*
 * The messages and the scene of blackjack on the native wire.
 *
 * Generated from the Rust source: edit that, not this file.
 */

#ifndef TABLESINK_BLACKJACK_H
#define TABLESINK_BLACKJACK_H

#include "tablesink_table.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Messages are little-endian, and have no padding. */
#pragma pack(push, 1)

/** Where a round stands. */
typedef uint8_t TsBlackjack_Phase;
/** It is about to start. */
#define TS_BLACKJACK_PHASE_STARTING 0
/** Each seat bets or sits out. */
#define TS_BLACKJACK_PHASE_BETTING 1
/** The dealer shows an ace, and each seat may insure. */
#define TS_BLACKJACK_PHASE_INSURING 2
/** The hands are played in turn. */
#define TS_BLACKJACK_PHASE_PLAYING 3
/** The round has ended. */
#define TS_BLACKJACK_PHASE_OVER 4

/** The family of rules. */
typedef uint8_t TsBlackjack_Preset;
/** The usual casino game. */
#define TS_BLACKJACK_PRESET_CASINO 0
/** For practice: the dealer sees the next card, so never busts, and wins ties. */
#define TS_BLACKJACK_PRESET_OLD_HOUSE 1

/** What a natural wins for each unit bet. */
typedef uint8_t TsBlackjack_NaturalPays;
/** 3 to 2. */
#define TS_BLACKJACK_NATURAL_PAYS_THREE_TO_TWO 0
/** 6 to 5. */
#define TS_BLACKJACK_NATURAL_PAYS_SIX_TO_FIVE 1
/** 1 to 1. */
#define TS_BLACKJACK_NATURAL_PAYS_EVEN 2

/** Which first two cards may be doubled. */
typedef uint8_t TsBlackjack_Doubling;
/** Any. */
#define TS_BLACKJACK_DOUBLING_ANY 0
/** A hard 9, 10 or 11. */
#define TS_BLACKJACK_DOUBLING_NINE_TO_ELEVEN 1
/** A hard 10 or 11. */
#define TS_BLACKJACK_DOUBLING_TEN_OR_ELEVEN 2
/** None. */
#define TS_BLACKJACK_DOUBLING_OFF 3

/** Whether a hand is still to be played. */
typedef uint8_t TsBlackjack_HandState;
/** It is. */
#define TS_BLACKJACK_HAND_STATE_OPEN 0
/** It takes no more cards. */
#define TS_BLACKJACK_HAND_STATE_STOOD 1
/** It is over 21. */
#define TS_BLACKJACK_HAND_STATE_BUST 2
/** It was given up for half its bet. */
#define TS_BLACKJACK_HAND_STATE_SURRENDERED 3
/** Its player left, and lost its stake. */
#define TS_BLACKJACK_HAND_STATE_ABANDONED 4

/** How a hand came out. */
typedef uint8_t TsBlackjack_Verdict;
/** It loses its stake. */
#define TS_BLACKJACK_VERDICT_LOSE 0
/** Nothing is paid. */
#define TS_BLACKJACK_VERDICT_PUSH 1
/** It wins its stake. */
#define TS_BLACKJACK_VERDICT_WIN 2
/** It wins as a natural. */
#define TS_BLACKJACK_VERDICT_NATURAL 3
/** It loses half. */
#define TS_BLACKJACK_VERDICT_SURRENDER 4

/** The rules in force, which every viewer is sent. */
typedef struct TsBlackjack_Variant {
    /** The family of rules. Under `OldHouse` the dealer sees the next card. */
    TsBlackjack_Preset preset;
    /** Whether a password lets a player see the next card. */
    TsFlag password_shows_next_card;
    /** Decks in the shoe, which is shuffled for each round. */
    uint8_t decks;
    /** Whether the dealer hits a soft 17. */
    TsFlag hit_soft_17;
    /** What a natural wins. */
    TsBlackjack_NaturalPays natural_pays;
    /** Which hands may be doubled. */
    TsBlackjack_Doubling doubling;
    /** Whether a split hand may be doubled. */
    TsFlag double_after_split;
    /** How many hands a seat may split into. */
    uint8_t max_hands;
    /** Whether split aces may be split again. */
    TsFlag resplit_aces;
    /** Whether split aces may take more than one card. */
    TsFlag hit_split_aces;
    /** Whether insurance is offered. */
    TsFlag insurance;
    /** Whether a first hand may be surrendered, once the dealer has no natural. */
    TsFlag surrender;
} TsBlackjack_Variant;
TS_ASSERT_SIZE(TsBlackjack_Variant, 12);

/** What some cards count. */
typedef struct TsBlackjack_Total {
    /** The points. */
    uint8_t points;
    /** Whether an ace counts 11 and could count 1. */
    TsFlag soft;
} TsBlackjack_Total;
TS_ASSERT_SIZE(TsBlackjack_Total, 2);

/** A list of up to 21. */
typedef struct TsBlackjack_CardList21 {
    /** How many items are in use. */
    uint8_t count;
    /** Those past the count are zero. */
    TsCard items[21];
} TsBlackjack_CardList21;
TS_ASSERT_SIZE(TsBlackjack_CardList21, 22);

/** A value, or none. */
typedef struct TsBlackjack_VerdictOption {
    /** 1 if there is a value, otherwise 0. */
    uint8_t present;
    /** All zero if there is none. */
    TsBlackjack_Verdict value;
} TsBlackjack_VerdictOption;
TS_ASSERT_SIZE(TsBlackjack_VerdictOption, 2);

/** A player's hand. All its cards are face up. */
typedef struct TsBlackjack_Hand {
    /** Whose it is. */
    TsChair chair;
    /** Its cards. */
    TsBlackjack_CardList21 cards;
    /** What they count. */
    TsBlackjack_Total total;
    /** Whether it is still to be played. */
    TsBlackjack_HandState state;
    /** Whether its stake is twice the bet. */
    TsFlag doubled;
    /** Whether it came from a split. */
    TsFlag is_split;
    /** How it came out, once the round is over. */
    TsBlackjack_VerdictOption verdict;
} TsBlackjack_Hand;
TS_ASSERT_SIZE(TsBlackjack_Hand, 31);

/** A value, or none. */
typedef struct TsBlackjack_U8Option {
    /** 1 if there is a value, otherwise 0. */
    uint8_t present;
    /** All zero if there is none. */
    uint8_t value;
} TsBlackjack_U8Option;
TS_ASSERT_SIZE(TsBlackjack_U8Option, 2);

/** A list of up to 28. */
typedef struct TsBlackjack_HandList28 {
    /** How many items are in use. */
    uint8_t count;
    /** Those past the count are zero. */
    TsBlackjack_Hand items[28];
} TsBlackjack_HandList28;
TS_ASSERT_SIZE(TsBlackjack_HandList28, 869);

/** What one viewer knows of a round. */
typedef struct TsBlackjack_View {
    /** The viewer's seat, if any. */
    TsOptionalChair seat;
    /** Where the round stands. */
    TsBlackjack_Phase phase;
    /** The rules in force. */
    TsBlackjack_Variant variant;
    /** The lowest bet. */
    int64_t min_bet;
    /** The highest bet. */
    int64_t max_bet;
    /** The most that each seat may stake in all: in a gold room, its balance. */
    int64_t funds[7];
    /** Each seat's bet; 0 if it has made none. */
    int64_t bets[7];
    /** The seats that have insured, for half their bet. */
    TsChairSet insured;
    /** The seats that are yet to bet, or to answer on insurance. */
    TsChairSet undecided;
    /** The index of the hand being played. */
    TsBlackjack_U8Option current;
    /** The dealer's cards that are face up. */
    TsBlackjack_CardList21 dealer;
    /** What those count. */
    TsBlackjack_Total dealer_total;
    /** How many passwords each seat has tried in this round. */
    uint8_t password_tries[7];
    /** The seats that see the next card on their turn. */
    TsChairSet peeking;
    /** The next card, for such a seat on its turn; otherwise 0. */
    TsCard next_card;
    /** The players' hands, in the order of play. */
    TsBlackjack_HandList28 hands;
} TsBlackjack_View;
TS_ASSERT_SIZE(TsBlackjack_View, 1052);

/*
 * What viewers are told.
 */

/** Bets are open. */
#define SUB_S_BLACKJACK_BETTING_OPENED 100

/** The payload of SUB_S_BLACKJACK_BETTING_OPENED. */
typedef struct CMD_S_Blackjack_BettingOpened {
    /** The seats that can cover the lowest bet. */
    TsChairSet chairs;
} CMD_S_Blackjack_BettingOpened;
TS_ASSERT_SIZE(CMD_S_Blackjack_BettingOpened, 2);

/** A seat has bet. */
#define SUB_S_BLACKJACK_BET_MADE 101

/** The payload of SUB_S_BLACKJACK_BET_MADE. */
typedef struct CMD_S_Blackjack_BetMade {
    /** The seat. */
    TsChair chair;
    /** Its bet; 0 if it sits out. */
    int64_t amount;
} CMD_S_Blackjack_BetMade;
TS_ASSERT_SIZE(CMD_S_Blackjack_BetMade, 10);

/** A seat's first two cards, which make the next hand. */
#define SUB_S_BLACKJACK_HAND_DEALT 102

/** The payload of SUB_S_BLACKJACK_HAND_DEALT. */
typedef struct CMD_S_Blackjack_HandDealt {
    /** The seat. */
    TsChair chair;
    /** The cards. */
    TsCard cards[2];
    /** What they count. */
    TsBlackjack_Total total;
} CMD_S_Blackjack_HandDealt;
TS_ASSERT_SIZE(CMD_S_Blackjack_HandDealt, 6);

/** The dealer turns up a card: the first one, or after the players, the rest. */
#define SUB_S_BLACKJACK_DEALER_CARD 103

/** The payload of SUB_S_BLACKJACK_DEALER_CARD. */
typedef struct CMD_S_Blackjack_DealerCard {
    /** The card. */
    TsCard card;
    /** What the dealer's open cards now count. */
    TsBlackjack_Total total;
} CMD_S_Blackjack_DealerCard;
TS_ASSERT_SIZE(CMD_S_Blackjack_DealerCard, 3);

/** Insurance is offered. */
#define SUB_S_BLACKJACK_INSURANCE_OFFERED 104

/** The payload of SUB_S_BLACKJACK_INSURANCE_OFFERED. */
typedef struct CMD_S_Blackjack_InsuranceOffered {
    /** To whom. */
    TsChairSet chairs;
} CMD_S_Blackjack_InsuranceOffered;
TS_ASSERT_SIZE(CMD_S_Blackjack_InsuranceOffered, 2);

/** A seat has answered. */
#define SUB_S_BLACKJACK_INSURANCE_ANSWERED 105

/** The payload of SUB_S_BLACKJACK_INSURANCE_ANSWERED. */
typedef struct CMD_S_Blackjack_InsuranceAnswered {
    /** The seat. */
    TsChair chair;
    /** Whether it took it. */
    TsFlag taken;
} CMD_S_Blackjack_InsuranceAnswered;
TS_ASSERT_SIZE(CMD_S_Blackjack_InsuranceAnswered, 3);

/** A hand's turn begins. */
#define SUB_S_BLACKJACK_HAND_TURN 106

/** The payload of SUB_S_BLACKJACK_HAND_TURN. */
typedef struct CMD_S_Blackjack_HandTurn {
    /** Its index. */
    uint8_t hand;
} CMD_S_Blackjack_HandTurn;
TS_ASSERT_SIZE(CMD_S_Blackjack_HandTurn, 1);

/** That hand gets a card. */
#define SUB_S_BLACKJACK_CARD_DEALT 107

/** The payload of SUB_S_BLACKJACK_CARD_DEALT. */
typedef struct CMD_S_Blackjack_CardDealt {
    /** The card. */
    TsCard card;
    /** What the hand now counts. */
    TsBlackjack_Total total;
} CMD_S_Blackjack_CardDealt;
TS_ASSERT_SIZE(CMD_S_Blackjack_CardDealt, 3);

/**
 * That hand is doubled, and its one card follows.
 * It has no payload.
 */
#define SUB_S_BLACKJACK_DOUBLED 108

/**
 * That hand's second card becomes a new hand, next in order.
 * It has no payload.
 */
#define SUB_S_BLACKJACK_HAND_SPLIT 109

/** That hand is finished. */
#define SUB_S_BLACKJACK_HAND_CLOSED 110

/** The payload of SUB_S_BLACKJACK_HAND_CLOSED. */
typedef struct CMD_S_Blackjack_HandClosed {
    /** How. */
    TsBlackjack_HandState state;
} CMD_S_Blackjack_HandClosed;
TS_ASSERT_SIZE(CMD_S_Blackjack_HandClosed, 1);

/** A player has left, and lost what they had staked on dealt cards. */
#define SUB_S_BLACKJACK_LEFT 111

/** The payload of SUB_S_BLACKJACK_LEFT. */
typedef struct CMD_S_Blackjack_Left {
    /** The seat. */
    TsChair chair;
} CMD_S_Blackjack_Left;
TS_ASSERT_SIZE(CMD_S_Blackjack_Left, 2);

/** A seat has tried the password. */
#define SUB_S_BLACKJACK_PASSWORD_TRIED 112

/** The payload of SUB_S_BLACKJACK_PASSWORD_TRIED. */
typedef struct CMD_S_Blackjack_PasswordTried {
    /** The seat. */
    TsChair chair;
    /** Whether it now sees the next card on its turn. */
    TsFlag granted;
} CMD_S_Blackjack_PasswordTried;
TS_ASSERT_SIZE(CMD_S_Blackjack_PasswordTried, 3);

/** To that seat alone: the next card. */
#define SUB_S_BLACKJACK_NEXT_CARD 113

/** The payload of SUB_S_BLACKJACK_NEXT_CARD. */
typedef struct CMD_S_Blackjack_NextCard {
    /** The card. */
    TsCard card;
} CMD_S_Blackjack_NextCard;
TS_ASSERT_SIZE(CMD_S_Blackjack_NextCard, 1);

/** A list of up to 28. */
typedef struct TsBlackjack_VerdictList28 {
    /** How many items are in use. */
    uint8_t count;
    /** Those past the count are zero. */
    TsBlackjack_Verdict items[28];
} TsBlackjack_VerdictList28;
TS_ASSERT_SIZE(TsBlackjack_VerdictList28, 29);

/** The round is over. The scores follow. */
#define SUB_S_BLACKJACK_ENDED 114

/** The payload of SUB_S_BLACKJACK_ENDED. */
typedef struct CMD_S_Blackjack_Ended {
    /** How each hand came out. */
    TsBlackjack_VerdictList28 verdicts;
} CMD_S_Blackjack_Ended;
TS_ASSERT_SIZE(CMD_S_Blackjack_Ended, 29);

/*
 * What a player sends.
 */

/** Bets. */
#define SUB_C_BLACKJACK_BET 1

/** The payload of SUB_C_BLACKJACK_BET. */
typedef struct CMD_C_Blackjack_Bet {
    /** From the lowest bet to the highest, and within the seat's funds. */
    int64_t amount;
} CMD_C_Blackjack_Bet;
TS_ASSERT_SIZE(CMD_C_Blackjack_Bet, 8);

/**
 * Makes no bet this round.
 * It has no payload.
 */
#define SUB_C_BLACKJACK_SIT_OUT 2

/** Answers the offer of insurance. */
#define SUB_C_BLACKJACK_INSURE 3

/** The payload of SUB_C_BLACKJACK_INSURE. */
typedef struct CMD_C_Blackjack_Insure {
    /** Whether to take it. */
    TsFlag take;
} CMD_C_Blackjack_Insure;
TS_ASSERT_SIZE(CMD_C_Blackjack_Insure, 1);

/**
 * Takes a card.
 * It has no payload.
 */
#define SUB_C_BLACKJACK_HIT 4

/**
 * Takes no more.
 * It has no payload.
 */
#define SUB_C_BLACKJACK_STAND 5

/**
 * Doubles the stake for exactly one card.
 * It has no payload.
 */
#define SUB_C_BLACKJACK_DOUBLE 6

/**
 * Makes two hands of two cards of equal value.
 * It has no payload.
 */
#define SUB_C_BLACKJACK_SPLIT 7

/**
 * Gives up the hand for half its bet.
 * It has no payload.
 */
#define SUB_C_BLACKJACK_SURRENDER 8

/** A list of up to 32. */
typedef struct TsBlackjack_U8List32 {
    /** How many items are in use. */
    uint8_t count;
    /** Those past the count are zero. */
    uint8_t items[32];
} TsBlackjack_U8List32;
TS_ASSERT_SIZE(TsBlackjack_U8List32, 33);

/** Tries the password that shows the next card, in a room that has one. */
#define SUB_C_BLACKJACK_TRY_PASSWORD 9

/** The payload of SUB_C_BLACKJACK_TRY_PASSWORD. */
typedef struct CMD_C_Blackjack_TryPassword {
    /** Its UTF-8 bytes. */
    TsBlackjack_U8List32 password;
} CMD_C_Blackjack_TryPassword;
TS_ASSERT_SIZE(CMD_C_Blackjack_TryPassword, 33);

/** The scene, and the payload of SUB_S_TABLE_SCENE. */
typedef struct CMD_S_Blackjack_Scene {
    /** What everyone knows of the table. */
    TsTable_TableView table;
    /** 1 if round is filled in; if 0, round is all zero. */
    uint8_t has_round;
    /** What the receiver may know of the round. */
    TsBlackjack_View round;
} CMD_S_Blackjack_Scene;
TS_ASSERT_SIZE(CMD_S_Blackjack_Scene, 1256);

#pragma pack(pop)

/* Define this before the include for names without the game's: one game to a file. */
#ifdef TS_BLACKJACK_SHORT_NAMES
#define SUB_S_BETTING_OPENED SUB_S_BLACKJACK_BETTING_OPENED
typedef CMD_S_Blackjack_BettingOpened CMD_S_BettingOpened;
#define SUB_S_BET_MADE SUB_S_BLACKJACK_BET_MADE
typedef CMD_S_Blackjack_BetMade CMD_S_BetMade;
#define SUB_S_HAND_DEALT SUB_S_BLACKJACK_HAND_DEALT
typedef CMD_S_Blackjack_HandDealt CMD_S_HandDealt;
#define SUB_S_DEALER_CARD SUB_S_BLACKJACK_DEALER_CARD
typedef CMD_S_Blackjack_DealerCard CMD_S_DealerCard;
#define SUB_S_INSURANCE_OFFERED SUB_S_BLACKJACK_INSURANCE_OFFERED
typedef CMD_S_Blackjack_InsuranceOffered CMD_S_InsuranceOffered;
#define SUB_S_INSURANCE_ANSWERED SUB_S_BLACKJACK_INSURANCE_ANSWERED
typedef CMD_S_Blackjack_InsuranceAnswered CMD_S_InsuranceAnswered;
#define SUB_S_HAND_TURN SUB_S_BLACKJACK_HAND_TURN
typedef CMD_S_Blackjack_HandTurn CMD_S_HandTurn;
#define SUB_S_CARD_DEALT SUB_S_BLACKJACK_CARD_DEALT
typedef CMD_S_Blackjack_CardDealt CMD_S_CardDealt;
#define SUB_S_DOUBLED SUB_S_BLACKJACK_DOUBLED
#define SUB_S_HAND_SPLIT SUB_S_BLACKJACK_HAND_SPLIT
#define SUB_S_HAND_CLOSED SUB_S_BLACKJACK_HAND_CLOSED
typedef CMD_S_Blackjack_HandClosed CMD_S_HandClosed;
#define SUB_S_LEFT SUB_S_BLACKJACK_LEFT
typedef CMD_S_Blackjack_Left CMD_S_Left;
#define SUB_S_PASSWORD_TRIED SUB_S_BLACKJACK_PASSWORD_TRIED
typedef CMD_S_Blackjack_PasswordTried CMD_S_PasswordTried;
#define SUB_S_NEXT_CARD SUB_S_BLACKJACK_NEXT_CARD
typedef CMD_S_Blackjack_NextCard CMD_S_NextCard;
#define SUB_S_ENDED SUB_S_BLACKJACK_ENDED
typedef CMD_S_Blackjack_Ended CMD_S_Ended;
#define SUB_C_BET SUB_C_BLACKJACK_BET
typedef CMD_C_Blackjack_Bet CMD_C_Bet;
#define SUB_C_SIT_OUT SUB_C_BLACKJACK_SIT_OUT
#define SUB_C_INSURE SUB_C_BLACKJACK_INSURE
typedef CMD_C_Blackjack_Insure CMD_C_Insure;
#define SUB_C_HIT SUB_C_BLACKJACK_HIT
#define SUB_C_STAND SUB_C_BLACKJACK_STAND
#define SUB_C_DOUBLE SUB_C_BLACKJACK_DOUBLE
#define SUB_C_SPLIT SUB_C_BLACKJACK_SPLIT
#define SUB_C_SURRENDER SUB_C_BLACKJACK_SURRENDER
#define SUB_C_TRY_PASSWORD SUB_C_BLACKJACK_TRY_PASSWORD
typedef CMD_C_Blackjack_TryPassword CMD_C_TryPassword;
typedef CMD_S_Blackjack_Scene CMD_S_Scene;
#endif

#ifdef __cplusplus
}
#endif

#endif /* TABLESINK_BLACKJACK_H */
