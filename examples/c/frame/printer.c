#include "printer.h"

#include <inttypes.h>
#include <string.h>

const Printer *printer_for(const char *game) {
    return strcmp(game, taizhou_printer.game) == 0 ? &taizhou_printer : NULL;
}

bool read_as(const Message *message, uint16_t sub, void *payload, size_t size) {
    if (message->sub != sub) return false;
    if (message->length != size) {
        fail("message %d has %" PRIu32 " bytes, not %zu", sub, message->length, size);
        return false;
    }
    memcpy(payload, message->data, size);
    return true;
}

bool has_chair(TsChairSet chairs, TsChair chair) {
    return chair < TS_MAX_CHAIRS && (chairs >> chair & 1);
}

const char *name_of(const Audience *audience, TsChair chair) {
    return chair < audience->seats->count ? audience->seats->by_chair[chair].name : "Nobody";
}

static Text card_text(TsCard card) {
    static const char *const SUITS[] = {"♦", "♣", "♥", "♠"};
    static const char *const RANKS[] = {"A", "2", "3",  "4", "5", "6", "7",
                                        "8", "9", "10", "J", "Q", "K"};
    int suit = card >> 4, rank = card & 0x0F;
    if (suit > 3 || rank < 1 || rank > 13) return text_of("??");
    return text_of("%s%s", SUITS[suit], RANKS[rank - 1]);
}

Text cards_text(const TsCard *cards, size_t count) {
    Text text = {""};
    for (size_t index = 0; index < count; index++) {
        text = text_of("%s%s%s", text.chars, index > 0 ? " " : "", card_text(cards[index]).chars);
    }
    return text;
}

static void print_scores(const Audience *audience, const CMD_S_Table_Settled *settled) {
    say("  Scores\n");
    for (int index = 0; index < settled->seats.count && index < TS_MAX_CHAIRS; index++) {
        TsTable_SeatScore line = settled->seats.items[index];
        say("    %-6s %+8" PRId64, name_of(audience, line.chair), line.score);
        if (line.revenue != 0) say("  after revenue of %" PRId64, line.revenue);
        say("%s\n", line.kind == TS_TABLE_SCORE_KIND_FLEE ? "  for leaving" : "");
    }
    if (settled->house != 0) say("    %-6s %+8" PRId64 "\n", "House", settled->house);
}

/* The messages that all games share. */
static void print_notice(const Audience *audience, const Message *message) {
    CMD_S_Table_Autoplay autoplay;
    CMD_S_Table_Settled settled;
    if (READ_AS(message, SUB_S_TABLE_AUTOPLAY, &autoplay)) {
        if (!has_chair(audience->shown, autoplay.chair)) return;
        say("  Autoplay is %s.\n", autoplay.on ? "on for this round (a turns it off)" : "off");
    } else if (READ_AS(message, SUB_S_TABLE_SETTLED, &settled)) {
        print_scores(audience, &settled);
    }
}

void print_message(const Printer *printer, const Audience *audience, TsChair chair,
                   const Message *message) {
    if (chair == audience->narrator) print_notice(audience, message);
    if (!printer) return;
    if (chair == audience->narrator) printer->print_public(audience, message);
    if (has_chair(audience->shown, chair)) printer->print_private(audience, chair, message);
}
