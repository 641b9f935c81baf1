#include "records.h"

#include "terminal.h"

#ifdef _WIN32
#include <windows.h>

/* The command line is in the system's code page. */
static bool to_utf8(const char *path, char *out, int capacity) {
    WCHAR wide[1024];
    return MultiByteToWideChar(CP_ACP, 0, path, -1, wide, sizeof wide / sizeof *wide) > 0
           && WideCharToMultiByte(CP_UTF8, 0, wide, -1, out, capacity, NULL, NULL) > 0;
}

#else
#include <stdio.h>

static bool to_utf8(const char *path, char *out, int capacity) {
    return snprintf(out, (size_t)capacity, "%s", path) < capacity;
}
#endif

bool records_open(Records *records, const TsApi *api, const char *path) {
    *records = (Records){.extension = api->GetExtension("tablesink.record/1")};
    if (!records->extension) return fail("--record needs a library with tablesink.record/1");
    return to_utf8(path, records->path, sizeof records->path) || fail("--record: the path is too long");
}

void records_append(Records *records, const char *record, uint32_t length) {
    TsError error = {.size = sizeof error};
    if (records->extension->AppendRecord(records->path, record, length, &error) != TS_OK) {
        records->lost++;
        if (records->lost_in_a_row++ == 0) fail("records are being lost: %s", error.message);
    } else if (records->lost_in_a_row > 0) {
        fail("records are written again: %lu lost", records->lost_in_a_row);
        records->lost_in_a_row = 0;
    }
}

bool records_close(const Records *records) {
    return records->lost == 0 || fail("%s: records lost in all: %lu", records->path, records->lost);
}
