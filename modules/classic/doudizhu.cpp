// 斗地主 for the classic 6.6 frame, under the stock module's kind and names.
#include "../sdk/classic.hpp"

#include "tablesink_classic.hpp"

TABLESINK_MODULE(module) {
    module.kind_id = 100;
    module.chairs = 3;
    module.name = "斗地主";
    module.rules = "{\"game\": \"doudizhu\", \"wire\": \"classic\"}";
    module.database = "QPLandDB";
    module.client_program = "Land.EXE";
}
