/* 21点 in words. */
#include "printer.h"

#include <inttypes.h>
#include <string.h>

#define TS_BLACKJACK_SHORT_NAMES
#include <tablesink_blackjack.h>

enum { MOST_HANDS = 28 };

/* Whose each hand is, kept up as a client would. This frame has one table. */
static TsChair owners[MOST_HANDS];
static size_t hand_count, current;

static Text total_text(TsBlackjack_Total total) {
    return text_of("%s%d%s", total.soft ? "soft " : "", total.points,
                   total.points > 21 ? ", bust" : "");
}

static void print_cards(const char *name, const char *verb, const TsCard *cards, size_t count,
                        TsBlackjack_Total total) {
    say("    %-6s %s %s  (%s)\n", name, verb, cards_text(cards, count).chars,
        total_text(total).chars);
}

static void print_verdicts(const Audience *audience, const TsBlackjack_VerdictList28 *verdicts) {
    static const char *const VERDICTS[] = {
        [TS_BLACKJACK_VERDICT_LOSE] = "lost",
        [TS_BLACKJACK_VERDICT_PUSH] = "pushed",
        [TS_BLACKJACK_VERDICT_WIN] = "won",
        [TS_BLACKJACK_VERDICT_NATURAL] = "won with a natural",
        [TS_BLACKJACK_VERDICT_SURRENDER] = "lost half",
    };
    for (size_t hand = 0; hand < verdicts->count && hand < hand_count; hand++) {
        TsBlackjack_Verdict verdict = verdicts->items[hand];
        say("  %s %s.\n", name_of(audience, owners[hand]),
            verdict < sizeof VERDICTS / sizeof *VERDICTS ? VERDICTS[verdict] : "?");
    }
}

/* The messages about the hand that is being played. */
static void print_play(const char *name, const Message *message) {
    CMD_S_CardDealt dealt;
    CMD_S_HandClosed closed;
    if (READ_AS(message, SUB_S_CARD_DEALT, &dealt)) {
        print_cards(name, "drew", &dealt.card, 1, dealt.total);
    } else if (message->sub == SUB_S_DOUBLED) {
        say("    %-6s doubled\n", name);
    } else if (message->sub == SUB_S_HAND_SPLIT && current < hand_count && hand_count < MOST_HANDS) {
        memmove(owners + current + 1, owners + current, (hand_count++ - current) * sizeof *owners);
        say("    %-6s split\n", name);
    } else if (READ_AS(message, SUB_S_HAND_CLOSED, &closed)) {
        if (closed.state == TS_BLACKJACK_HAND_STATE_STOOD) say("    %-6s stood\n", name);
        if (closed.state == TS_BLACKJACK_HAND_STATE_SURRENDERED) say("    %-6s surrendered\n", name);
    }
}

static void print_public(const Audience *audience, const Message *message) {
    CMD_S_Scene scene;
    CMD_S_BetMade bet;
    CMD_S_HandDealt hand;
    CMD_S_DealerCard dealer;
    CMD_S_InsuranceAnswered insurance;
    CMD_S_HandTurn turn;
    CMD_S_Ended ended;
    if (READ_AS(message, SUB_S_TABLE_SCENE, &scene) && scene.has_round) {
        if (scene.round.variant.preset != TS_BLACKJACK_PRESET_OLD_HOUSE) return;
        say("  Practice rules: the dealer sees the next card, never busts, and wins ties.\n");
        if (scene.round.variant.password_shows_next_card) say("  A password shows that card too.\n");
    } else if (message->sub == SUB_S_BETTING_OPENED) {
        hand_count = current = 0;
    } else if (READ_AS(message, SUB_S_BET_MADE, &bet)) {
        Text words = bet.amount == 0 ? text_of("sat out") : text_of("bet %" PRId64, bet.amount);
        say("  %s %s.\n", name_of(audience, bet.chair), words.chars);
    } else if (READ_AS(message, SUB_S_HAND_DEALT, &hand) && hand_count < MOST_HANDS) {
        owners[hand_count++] = hand.chair;
        print_cards(name_of(audience, hand.chair), "got", hand.cards, 2, hand.total);
    } else if (READ_AS(message, SUB_S_DEALER_CARD, &dealer)) {
        print_cards("Dealer", "showed", &dealer.card, 1, dealer.total);
    } else if (READ_AS(message, SUB_S_INSURANCE_ANSWERED, &insurance)) {
        say("  %s %s insurance.\n", name_of(audience, insurance.chair),
            insurance.taken ? "took" : "declined");
    } else if (READ_AS(message, SUB_S_HAND_TURN, &turn) && turn.hand < hand_count) {
        current = turn.hand;
    } else if (READ_AS(message, SUB_S_ENDED, &ended)) {
        print_verdicts(audience, &ended.verdicts);
    } else {
        print_play(name_of(audience, owners[current]), message);
    }
}

static void print_private(const Audience *audience, TsChair chair, const Message *message) {
    CMD_S_NextCard next;
    if (!READ_AS(message, SUB_S_NEXT_CARD, &next)) return;
    say("  %s saw the next card: %s\n", name_of(audience, chair), cards_text(&next.card, 1).chars);
}

static Text describe_move(const Message *move) {
    CMD_C_Bet bet;
    CMD_C_Insure insure;
    if (READ_AS(move, SUB_C_BET, &bet)) return text_of("bet %" PRId64, bet.amount);
    if (READ_AS(move, SUB_C_INSURE, &insure)) {
        return text_of("%s insurance", insure.take ? "take" : "decline");
    }
    switch (move->sub) {
    case SUB_C_HIT: return text_of("hit");
    case SUB_C_STAND: return text_of("stand");
    case SUB_C_DOUBLE: return text_of("double");
    case SUB_C_SPLIT: return text_of("split");
    case SUB_C_SURRENDER: return text_of("surrender");
    default: return text_of("sit out");
    }
}

const Printer blackjack_printer = {"blackjack", print_public, print_private, describe_move};
