// The module under test: the adapter, described by whatever a test has set.
#include "../../examples/cpp/sdk.hpp"
#include "settings.hpp"

static const ModuleSettings *settings;

#undef TABLESINK_WAITS_FOR_ROBOTS
#define TABLESINK_WAITS_FOR_ROBOTS !settings->is_real_time
#ifdef TABLESINK_SDK_RESHAPED
#define TABLESINK_TABLE_METHODS bool IsPrivateEnd() { return true; }
#endif
#include EXAMPLE_ADAPTER

TABLESINK_EXPORT void UseSettings(const ModuleSettings *chosen) { settings = chosen; }

TABLESINK_MODULE(module) {
    module.kind_id = 100;
    module.chairs = settings->chairs;
    module.name = settings->name;
    module.rules = settings->rules;
    module.library = settings->library;
    module.server_module = settings->server_module;
    module.revenue_per_mille = settings->revenue_per_mille;
    module.withheld_room_kinds = settings->withheld_room_kinds;
    module.trace = settings->trace;
    module.server_version = module.client_version = 0x06070001;
}
