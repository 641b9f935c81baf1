// A tablesink library of another release. It refuses the version, offers too few functions, or has
// no extensions.
#include "tablesink.h"

// The adapter loads a copy of its own, so a test chooses by changing these bytes in the file.
static const volatile char OFFER[] = "offer=none";
static TsApi api;

// Pages of zeroes that are no hole.
static const char SPARSE_CONSTANTS[2][20000] = {{1}, {2}};
static volatile char sparse_variables[20000] = {3};

static const void *TS_CALL get_extension(const char *name) {
    return SPARSE_CONSTANTS[*name & 1][sparse_variables[0] & 7] ? name : 0;
}

const TsApi *TS_CALL TsGetApi(uint32_t) {
    api.size = OFFER[6] == 'h' ? sizeof api / 2 : sizeof api;
    api.GetExtension = get_extension;
    return OFFER[6] == 'n' ? 0 : &api;
}
