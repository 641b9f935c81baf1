// A module that plays whatever the rules file beside it names. Compile it with -DCHAIRS=4.
#include "sdk.hpp"
#include EXAMPLE_ADAPTER

TABLESINK_MODULE(module) {
    module.kind_id = 900;
    module.chairs = CHAIRS;
    module.name = "tablesink";
    module.server_version = module.client_version = 0x06070001;
}
