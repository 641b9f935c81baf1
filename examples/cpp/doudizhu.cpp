// A whole module: 斗地主, for the stock clients of the frame that it is compiled for.
#include "sdk.hpp"
#include EXAMPLE_ADAPTER

TABLESINK_MODULE(module) {
    module.kind_id = 100;
    module.chairs = 3;
    module.name = "斗地主";
    module.server_version = module.client_version = 0x06070001;
#ifdef EXAMPLE_CLASSIC
    module.rules = "{\"game\": \"doudizhu\", \"wire\": \"classic\"}";
#else
    module.rules = "{\"game\": \"doudizhu\", \"wire\": \"rongyao\"}";
#endif
}
