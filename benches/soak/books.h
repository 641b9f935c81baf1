/*
 * The frame's own accounts. Balances come from WriteUserScore, and revenue and the house's share
 * from WriteSettlement, so that each checks the other.
 */
#ifndef SOAK_BOOKS_H
#define SOAK_BOOKS_H

#include "table.h"

/* Whether the chair was dealt in, and its score has not been written. */
bool is_in_round(const Table *table, uint16_t chair);

/* The revenue that this table's frame expects on a win. */
int64_t revenue_on(const Table *table, int64_t win);

void open_round_books(Table *table);
void book_settlement(Table *table, const TsSettlement *settlement);
void book_score(Table *table, const TsScore *score);
void close_round_books(Table *table);

#endif
