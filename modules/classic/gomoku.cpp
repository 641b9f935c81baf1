// 五子棋 for the classic 6.6 frame, under the stock module's kind and names.
#include "../sdk/classic.hpp"

#include "tablesink_classic.hpp"

TABLESINK_MODULE(module) {
    module.kind_id = 203;
    module.chairs = 2;
    module.name = "五子棋";
    module.rules = "{\"game\": \"gomoku\", \"wire\": \"classic\"}";
    module.database = "QPGoBangDB";
    module.client_program = "GoBang.EXE";
}
