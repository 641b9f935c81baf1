// A tablesink library of another release. It refuses the version, or offers too few functions.
#ifdef _WIN32
#define EXPORT extern "C" __declspec(dllexport)
#else
#define EXPORT extern "C" __attribute__((visibility("default")))
#endif

static const unsigned *offered;

EXPORT void Offer(const unsigned *api) { offered = api; }
EXPORT const void *TsGetApi(unsigned) { return offered; }
