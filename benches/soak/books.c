#include "books.h"

#include "common.h"
#include <inttypes.h>
#include <string.h>

bool is_in_round(const Table *table, uint16_t chair) {
    return (table->books.dealt & ~table->books.written) >> chair & 1;
}

int64_t revenue_on(const Table *table, int64_t win) {
    return table->names_revenue ? win / 7 : win * table->room->revenue_per_mille / 1000;
}

void open_round_books(Table *table) {
    Books *books = &table->books;
    books->dealt = books->settled = books->written = books->next_sequence = 0;
    books->round_house = 0;
    books->closed = false;
    for (uint32_t chair = 0; chair < table->room->info.chair_count; chair++) {
        if (table->seats[chair].user.user_id) books->dealt |= 1u << chair;
    }
}

static void mark_once(Table *table, uint32_t *marks, const TsScore *score) {
    uint16_t chair = score->chair;
    REQUIRE(table, chair < TS_MAX_CHAIRS && table->books.dealt >> chair & 1,
            "chair %u was written, but not dealt in", chair);
    REQUIRE(table, !(*marks >> chair & 1), "chair %u was written twice", chair);
    REQUIRE(table, score->user_id == table->seats[chair].user.user_id,
            "the score of chair %u went to user %u, who does not sit there", chair, score->user_id);
    *marks |= 1u << chair;
}

static void check_identity(Table *table, const TsSettlement *settlement) {
    Books *books = &table->books;
    bool same_round = memcmp(books->round_id, settlement->round_id, sizeof books->round_id) == 0;
    REQUIRE(table, table->playing && !books->closed, "a round was settled after its end");
    REQUIRE(table, settlement->sequence == books->next_sequence++ && same_round == (settlement->sequence > 0),
            "settlement %u has the wrong number or round id", settlement->sequence);
    memcpy(books->round_id, settlement->round_id, sizeof books->round_id);
    books->closed = settlement->flags & TS_SETTLEMENT_FINAL;
}

static bool has_house_bank(const Table *table) { return strcmp(table->room->info.game, "blackjack") == 0; }

void book_settlement(Table *table, const TsSettlement *settlement) {
    Books *books = &table->books;
    bool awarded = settlement->flags & TS_SETTLEMENT_NOT_ZERO_SUM;
    int64_t scores = 0;
    check_identity(table, settlement);
    for (uint32_t index = 0; index < settlement->score_count; index++) {
        const TsScore *line = settlement->scores[index];
        int64_t gross = line->score + line->revenue;
        mark_once(table, &books->settled, line);
        REQUIRE(table, line->revenue == (gross > 0 && !awarded ? revenue_on(table, gross) : 0),
                "a score of %" PRId64 " paid %" PRId64 " in revenue", gross, line->revenue);
        REQUIRE(table, !table->dismissing || gross == 0, "a dismissal moved a score");
        REQUIRE(table, gross <= table->seats[line->chair].balance || !table->room->gold || has_house_bank(table),
                "chair %u won %" PRId64 ", which is more than it had", line->chair, gross);
        books->offered[line->chair] = line->score;
        scores += line->score;
    }
    if (awarded) {
        REQUIRE(table, !table->room->gold && strcmp(table->room->info.game, "gomoku") == 0,
                "points were awarded in a room that has no ratings");
        books->awarded += scores;
    } else {
        int64_t sum = scores + settlement->revenue + settlement->house;
        REQUIRE(table, sum == 0, "a settlement leaves %" PRId64 " points unaccounted for", sum);
    }
    books->revenue += settlement->revenue;
    books->house += settlement->house;
    books->round_house += settlement->house;
}

void book_score(Table *table, const TsScore *score) {
    Books *books = &table->books;
    mark_once(table, &books->written, score);
    REQUIRE(table, books->settled >> score->chair & 1 && books->offered[score->chair] == score->score,
            "the score of chair %u is not its settlement's", score->chair);
    int64_t balance = table->seats[score->chair].balance += score->score;
    REQUIRE(table, balance >= (table->room->gold ? 0 : -INT32_MAX) && balance <= INT32_MAX,
            "chair %u is left with %" PRId64, score->chair, balance);
}

static bool is_against_house(const Table *table) {
    bool alone = (table->books.dealt & (table->books.dealt - 1)) == 0;
    return alone || has_house_bank(table);
}

void close_round_books(Table *table) {
    const Books *books = &table->books;
    int64_t missing = books->brought + books->awarded - books->taken_away - books->revenue - books->house;
    REQUIRE(table, books->closed, "the round was concluded with no final settlement");
    REQUIRE(table, books->written == books->dealt, "chairs 0x%X were never written",
            books->dealt & ~books->written);
    REQUIRE(table, books->round_house >= 0 || is_against_house(table),
            "the house paid %" PRId64 " into a round between seats", -books->round_house);
    for (int chair = 0; chair < TS_MAX_CHAIRS; chair++) missing -= table->seats[chair].balance;
    REQUIRE(table, missing == 0, "the table's books leave %" PRId64 " points unaccounted for", missing);
}
