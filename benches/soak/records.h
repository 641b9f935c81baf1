/* Commitments, entropy, records, audits and saves. */
#ifndef SOAK_RECORDS_H
#define SOAK_RECORDS_H

#include "table.h"

/* Decides whether the table is recorded and audited. */
void open_records(Table *table);
/* Checks the auditor's totals. */
void close_records(Table *table);

void take_record(Table *table, const char *text, uint32_t length);
/* At each settlement: one record comes before the final one, and none before the others. */
void check_record_came(Table *table, bool final);

/* Looks at any message for the id of the next round. */
void note_commitment(Table *table, uint16_t sub, const uint8_t *data, uint32_t length);
void add_entropy(Table *table);

/* Saves the table, releases it, and goes on with a new one. */
void save_and_restore(Table *table);

#endif
