// 五子棋 for classic 6.6 frames, under the stock module's kind and names.
#include "ready.hpp"

TABLESINK_ENTRY(tablesink::ReadyModule, module) {
    module.kind_id = 203;
    module.chairs = 2;
    module.name = "五子棋";
    module.rules = "{\"game\": \"gomoku\", \"wire\": \"classic\"}";
    module.database = "QPGoBangDB";
    module.client_program = "GoBang.EXE";
}
