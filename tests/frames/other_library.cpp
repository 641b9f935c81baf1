// A tablesink library of another release. It refuses the version, offers too few functions, or has
// no extensions.
#include "tablesink.h"

// The adapter loads a copy of its own, so a test chooses by changing these bytes in the file.
static const volatile char OFFER[] = "offer=none";
static TsApi api;

static const void *TS_CALL get_extension(const char *) { return 0; }

const TsApi *TS_CALL TsGetApi(uint32_t) {
    api.size = OFFER[6] == 'h' ? sizeof api / 2 : sizeof api;
    api.GetExtension = get_extension;
    return OFFER[6] == 'n' ? 0 : &api;
}
