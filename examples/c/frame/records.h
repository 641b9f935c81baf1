/* Appending finished rounds to a file. A failed write never stops play. */
#ifndef FRAME_RECORDS_H
#define FRAME_RECORDS_H

#include <stdbool.h>
#include <tablesink.h>

typedef struct Records {
    const TsRecordExtension *extension;
    /* UTF-8. */
    char path[4096];
    /* Since the last one that was written, and in all. */
    unsigned long lost_in_a_row, lost;
} Records;

/* The path is as the command line gave it. */
bool records_open(Records *records, const TsApi *api, const char *path);
void records_append(Records *records, const char *record, uint32_t length);
/* False, with the count printed, if any record was lost. */
bool records_close(const Records *records);

#endif
