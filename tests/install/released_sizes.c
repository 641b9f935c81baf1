/*
 * Stands in for the released library, in front of today's, whose path is LIBRARY. It is compiled
 * with the released header: its function table ends where that one's did, it knows only the released
 * extensions, and it reads only the released part of a host and of a room's options.
 */
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <tablesink.h>

static const TsApi *today;
static TsApi released;

static const void *TS_CALL get_extension(const char *name) {
    int is_released = !strcmp(name, "tablesink.judge/1") || !strcmp(name, "tablesink.swap/1") ||
                      !strcmp(name, "tablesink.record/1");
    return is_released ? today->GetExtension(name) : NULL;
}

static int32_t TS_CALL open_room(const char *rules, uint32_t length, const TsRoomOptions *options, TsRoom **room,
                                 TsError *error) {
    TsRoomOptions known = *options;
    if (known.size < sizeof known) abort();
    known.size = sizeof known;
    return today->OpenRoom(rules, length, &known, room, error);
}

static int32_t TS_CALL init_table(TsTable *table, const TsHost *host, TsError *error) {
    TsHost known = *host;
    if (known.size < sizeof known) abort();
    known.size = sizeof known;
    return today->InitTableFrameSink(table, &known, error);
}

const TsApi *TS_CALL TsGetApi(uint32_t version) {
    if (!today) {
        void *library = dlopen(LIBRARY, RTLD_NOW | RTLD_LOCAL);
        if (!library) abort();
        today = ((TsGetApiFn)dlsym(library, "TsGetApi"))(TS_API_VERSION);
        if (!today) abort();
        released = *today;
        released.size = sizeof released;
        released.GetExtension = get_extension;
        released.OpenRoom = open_room;
        released.InitTableFrameSink = init_table;
    }
    return version == TS_API_VERSION ? &released : NULL;
}
