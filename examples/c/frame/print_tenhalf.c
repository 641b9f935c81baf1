/* 十点半 in words. */
#include "printer.h"

#include <inttypes.h>

#define TS_TENHALF_SHORT_NAMES
#include <tablesink_tenhalf.h>

enum { MOST_HANDS = 8, MOST_HALVES = 21 };

/* Messages name hands by index, and the round's scene says whose each is. */
static TsTenhalf_HandList8 hands;
static uint8_t current;

static const char *owner_of(const Audience *audience, uint8_t hand) {
    if (hand >= hands.count || hand >= MOST_HANDS) return "Nobody";
    TsOptionalChair chair = hands.items[hand].chair;
    return chair < TS_MAX_CHAIRS ? name_of(audience, chair) : "House";
}

static Text value_text(TsTenhalf_Value value) {
    static const char *const KINDS[] = {
        [TS_TENHALF_HAND_KIND_PLAIN] = "",
        [TS_TENHALF_HAND_KIND_TEN_HALF] = ", ten and a half (十点半)",
        [TS_TENHALF_HAND_KIND_FIVE_SMALL] = ", five small (五小)",
        [TS_TENHALF_HAND_KIND_HEAVEN_KING] = ", heaven king (天王)",
        [TS_TENHALF_HAND_KIND_FIVE_COURTS] = ", five courts (人五小)",
        [TS_TENHALF_HAND_KIND_BUST] = ", bust",
    };
    if (value.halves == 1) return text_of("½");
    return text_of("%d%s%s", value.halves / 2, value.halves % 2 ? "½" : "",
                   value.kind < sizeof KINDS / sizeof *KINDS ? KINDS[value.kind] : "");
}

static void begin_round(const Audience *audience, const TsTenhalf_View *round) {
    hands = round->hands;
    if (round->variant.computer_sees_next_card) {
        say("  Practice rules: against a lone player, the computer sees the next card.\n");
    }
    if (round->variant.mode == TS_TENHALF_MODE_BANKER) {
        say("  Banker (庄家): %s\n", owner_of(audience, (uint8_t)(hands.count - 1)));
    }
}

/* A banker draws to an open hand, and no later message gives its total. */
static void print_draw(const Audience *audience, TsCard card) {
    TsTenhalf_Hand *hand = &hands.items[current];
    int rank = card & 0x0F;
    say("    %-6s drew %s", owner_of(audience, current), cards_text(&card, 1).chars);
    if (hand->is_shown) {
        hand->value.halves += rank > 10 ? 1 : 2 * rank;
        if (hand->value.halves > MOST_HALVES) hand->value.kind = TS_TENHALF_HAND_KIND_BUST;
        say(": %s", value_text(hand->value).chars);
    }
    say("\n");
}

static void print_public(const Audience *audience, const Message *message) {
    CMD_S_Scene scene;
    CMD_S_BetMade bet;
    CMD_S_HandTurn turn;
    CMD_S_CardDealt dealt;
    CMD_S_Shown shown;
    if (READ_AS(message, SUB_S_TABLE_SCENE, &scene) && scene.has_round) {
        begin_round(audience, &scene.round);
    } else if (READ_AS(message, SUB_S_BET_MADE, &bet)) {
        say("  %s bet %" PRId64 ".\n", owner_of(audience, bet.hand), bet.amount);
    } else if (READ_AS(message, SUB_S_HAND_TURN, &turn) && turn.hand < MOST_HANDS) {
        current = turn.hand;
    } else if (READ_AS(message, SUB_S_CARD_DEALT, &dealt)) {
        print_draw(audience, dealt.card);
    } else if (READ_AS(message, SUB_S_SHOWN, &shown) && shown.hand < MOST_HANDS) {
        hands.items[shown.hand].is_shown = true;
        hands.items[shown.hand].value = shown.value;
        say("    %-6s turned up %s: %s\n", owner_of(audience, shown.hand),
            cards_text(&shown.card, 1).chars, value_text(shown.value).chars);
    }
}

static void print_private(const Audience *audience, TsChair chair, const Message *message) {
    CMD_S_Dealt dealt;
    if (!READ_AS(message, SUB_S_DEALT, &dealt)) return;
    say("  %s got %s, face down\n", name_of(audience, chair), cards_text(&dealt.card, 1).chars);
}

static Text describe_move(const Message *move) {
    CMD_C_Bet bet;
    if (READ_AS(move, SUB_C_BET, &bet)) return text_of("bet %" PRId64, bet.amount);
    return text_of("%s", move->sub == SUB_C_HIT ? "hit" : "stand");
}

const Printer tenhalf_printer = {"tenhalf", print_public, print_private, describe_move};
