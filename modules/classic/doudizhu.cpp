// 斗地主 for classic 6.6 frames, under the stock module's kind and names.
#include "ready.hpp"

TABLESINK_ENTRY(tablesink::ReadyModule, module) {
    module.kind_id = 100;
    module.chairs = 3;
    module.name = "斗地主";
    module.rules = "{\"game\": \"doudizhu\", \"wire\": \"classic\"}";
    module.database = "QPLandDB";
    module.client_program = "Land.EXE";
}
