/* 斗地主 in words. */
#include "printer.h"

#define TS_DOUDIZHU_SHORT_NAMES
#include <tablesink_doudizhu.h>

enum { SEATS = 3, MOST_CARDS = 20 };

static const char *const KINDS[] = {
    [TS_DOUDIZHU_PLAY_KIND_SINGLE] = "single",
    [TS_DOUDIZHU_PLAY_KIND_PAIR] = "pair",
    [TS_DOUDIZHU_PLAY_KIND_TRIO] = "trio",
    [TS_DOUDIZHU_PLAY_KIND_TRIO_SINGLE] = "trio with one",
    [TS_DOUDIZHU_PLAY_KIND_TRIO_PAIR] = "trio with a pair",
    [TS_DOUDIZHU_PLAY_KIND_STRAIGHT] = "straight",
    [TS_DOUDIZHU_PLAY_KIND_PAIR_CHAIN] = "chain of pairs",
    [TS_DOUDIZHU_PLAY_KIND_PLANE] = "plane",
    [TS_DOUDIZHU_PLAY_KIND_PLANE_SINGLES] = "plane with singles",
    [TS_DOUDIZHU_PLAY_KIND_PLANE_PAIRS] = "plane with pairs",
    [TS_DOUDIZHU_PLAY_KIND_FOUR_SINGLES] = "four with two",
    [TS_DOUDIZHU_PLAY_KIND_FOUR_PAIRS] = "four with two pairs",
    [TS_DOUDIZHU_PLAY_KIND_BOMB] = "bomb",
    [TS_DOUDIZHU_PLAY_KIND_ROCKET] = "rocket",
};

/* Each chair's cards, kept up as its client would. This frame has one table. */
static TsDoudizhu_CardList20 hands[SEATS];

/* Suits decide nothing in this game, so only ranks are shown. */
static Text ranks_text(const TsCard *cards, size_t count) {
    static const char *const RANKS[] = {"?", "A", "2",  "3", "4", "5", "6",     "7",
                                        "8", "9", "10", "J", "Q", "K", "joker", "JOKER"};
    Text text = {""};
    for (size_t index = 0; index < count && index < MOST_CARDS; index++) {
        text = text_of("%s%s%s", text.chars, index > 0 ? " " : "", RANKS[cards[index] & 0x0F]);
    }
    return text;
}

static Text list_text(const TsDoudizhu_CardList20 *list) {
    return ranks_text(list->items, list->count);
}

static void print_end(const Audience *audience, const CMD_S_Ended *ended) {
    if (ended->winner < SEATS) say("  %s went out.\n", name_of(audience, ended->winner));
    if (ended->sweep == TS_DOUDIZHU_SWEEP_SPRING) say("  A spring (春天) doubles the stake.\n");
    if (ended->sweep == TS_DOUDIZHU_SWEEP_ANTI_SPRING) say("  An anti-spring (反春) doubles it.\n");
    for (TsChair chair = 0; chair < SEATS; chair++) {
        if (ended->leftovers[chair].count == 0) continue;
        say("  %s still held %s\n", name_of(audience, chair),
            list_text(&ended->leftovers[chair]).chars);
    }
}

static void print_public(const Audience *audience, const Message *message) {
    CMD_S_BidMade bid;
    CMD_S_Landlord landlord;
    CMD_S_Played played;
    CMD_S_Passed passed;
    CMD_S_Ended ended;
    if (READ_AS(message, SUB_S_BID_MADE, &bid)) {
        Text words = bid.bid == TS_DOUDIZHU_BID_PASS ? text_of("declined") : text_of("bid %d", bid.bid);
        say("  %s %s.\n", name_of(audience, bid.chair), words.chars);
    } else if (READ_AS(message, SUB_S_LANDLORD, &landlord)) {
        say("  Landlord (地主): %s, at %d, with the bottom cards %s\n",
            name_of(audience, landlord.chair), landlord.bid, ranks_text(landlord.bottom, 3).chars);
    } else if (READ_AS(message, SUB_S_PLAYED, &played)) {
        bool is_known = played.play.kind < sizeof KINDS / sizeof *KINDS;
        say("    %-6s %s  (%s)\n", name_of(audience, played.chair), list_text(&played.cards).chars,
            is_known ? KINDS[played.play.kind] : "?");
    } else if (READ_AS(message, SUB_S_PASSED, &passed)) {
        say("    %-6s passed\n", name_of(audience, passed.chair));
    } else if (READ_AS(message, SUB_S_ENDED, &ended)) {
        print_end(audience, &ended);
    }
}

static void remove_cards(TsDoudizhu_CardList20 *hand, const TsDoudizhu_CardList20 *cards) {
    uint8_t kept = 0;
    for (size_t held = 0; held < hand->count; held++) {
        bool is_played = false;
        for (size_t index = 0; index < cards->count && index < MOST_CARDS; index++) {
            is_played |= cards->items[index] == hand->items[held];
        }
        if (!is_played) hand->items[kept++] = hand->items[held];
    }
    hand->count = kept;
}

static void print_private(const Audience *audience, TsChair chair, const Message *message) {
    CMD_S_Dealt dealt;
    CMD_S_Landlord landlord;
    CMD_S_Played played;
    CMD_S_Table_Turn turn;
    if (chair >= SEATS) return;
    TsDoudizhu_CardList20 *hand = &hands[chair];
    if (READ_AS(message, SUB_S_DEALT, &dealt) && dealt.hand.count <= MOST_CARDS - 3) {
        *hand = dealt.hand;
        say("  %s got %s\n", name_of(audience, chair), list_text(hand).chars);
    } else if (READ_AS(message, SUB_S_LANDLORD, &landlord) && landlord.chair == chair) {
        for (size_t index = 0; index < 3 && hand->count < MOST_CARDS; index++) {
            hand->items[hand->count++] = landlord.bottom[index];
        }
    } else if (READ_AS(message, SUB_S_PLAYED, &played) && played.chair == chair) {
        remove_cards(hand, &played.cards);
    } else if (READ_AS(message, SUB_S_TABLE_TURN, &turn) && audience->shown == turn.awaited) {
        say("  Your cards: %s\n", list_text(hand).chars);
    }
}

static Text describe_move(const Message *move) {
    CMD_C_Bid bid;
    CMD_C_Play play;
    if (READ_AS(move, SUB_C_BID, &bid)) return text_of("bid %d", bid.bid);
    if (READ_AS(move, SUB_C_PLAY, &play)) return text_of("play %s", list_text(&play.cards).chars);
    return text_of("%s", move->sub == SUB_C_PASS ? "pass" : "decline");
}

const Printer doudizhu_printer = {"doudizhu", print_public, print_private, describe_move};
