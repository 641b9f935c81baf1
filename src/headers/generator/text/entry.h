/**
 * The module's entry. Pass TS_API_VERSION; it returns null for a version that it does not know.
 * Call it from any thread at any time. The table is the module's, and lasts until it is unloaded.
 */
const TsApi *TS_CALL TsGetApi(uint32_t version);

/** The type of TsGetApi, for dlsym and GetProcAddress. */
typedef const TsApi *(TS_CALL *TsGetApiFn)(uint32_t version);

