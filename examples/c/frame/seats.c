#include "seats.h"

#include "terminal.h"

#include <inttypes.h>

enum { FIRST_USER_ID = 1001 };

static const char *const NAMES[TS_MAX_CHAIRS] = {"Seat 0", "Seat 1", "Seat 2", "Seat 3", "Seat 4",
                                                 "Seat 5", "Seat 6", "Seat 7", "Seat 8", "Seat 9"};

void seats_fill_with_bots(Seats *seats, uint16_t count, uint32_t bot_level, int64_t balance) {
    *seats = (Seats){.count = count};
    for (uint16_t chair = 0; chair < count; chair++) {
        TsUser user = {.size = sizeof user, .user_id = FIRST_USER_ID + chair, .chair = chair};
        seats->by_chair[chair] = (Seat){.name = NAMES[chair], .user = user, .bot_level = bot_level,
                                        .balance = balance, .bought = balance};
    }
}

void seats_top_up(Seats *seats, int64_t entry_score, int64_t amount) {
    if (amount < entry_score) amount = entry_score;
    for (Seat *seat = seats->by_chair; seat < seats->by_chair + seats->count; seat++) {
        if (seat->balance >= entry_score) continue;
        say("%s: below the room's entry score of %" PRId64 ", and bought %" PRId64 " more.\n",
            seat->name, entry_score, amount);
        seat->balance += amount;
        seat->bought += amount;
    }
}

void seats_settle(Seats *seats, const TsSettlement *settlement) {
    for (uint32_t index = 0; index < settlement->score_count; index++) {
        const TsScore *line = settlement->scores[index];
        seats->by_chair[line->chair].balance += line->score;
        if (settlement->flags & TS_SETTLEMENT_NOT_ZERO_SUM) seats->awarded += line->score;
    }
    seats->revenue += settlement->revenue;
    seats->house += settlement->house;
}

void seats_print_balances(const Seats *seats) {
    say("  Balances:");
    for (uint16_t chair = 0; chair < seats->count; chair++) {
        const Seat *seat = &seats->by_chair[chair];
        say("%s %s: %" PRId64, chair > 0 ? "," : "", seat->name, seat->balance);
    }
    say("\n");
}

bool seats_close_books(const Seats *seats) {
    int64_t sum = seats->revenue + seats->house - seats->awarded;
    say("\nTotals\n");
    for (const Seat *seat = seats->by_chair; seat < seats->by_chair + seats->count; seat++) {
        say("  %-8s %+8" PRId64 "\n", seat->name, seat->balance - seat->bought);
        sum += seat->balance - seat->bought;
    }
    if (seats->revenue != 0) say("  %-8s %+8" PRId64 "\n", "Revenue", seats->revenue);
    if (seats->house != 0) say("  %-8s %+8" PRId64 "\n", "House", seats->house);
    if (sum != 0) return fail("the books are out by %" PRId64, sum);
    say("The books balance.\n");
    return true;
}
