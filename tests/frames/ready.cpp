// ready MODULE RULES: swaps the rules and tablesink.dll under a ready module, on its real clock.
// Its log says whether that worked.
#include "../../examples/cpp/frame/books.hpp"
#include "../../examples/cpp/frame/room.hpp"
#include "builds.hpp"

static bool play_round(Room &room) { return room.finish_round(room.tables[0]) && !audit(room.tables[0], false); }

int main(int count, char **arguments) {
    Room room;
    if (count != 3 || room.load(arguments[1]) || room.open()) return 1;
    for (WORD chair = 0; chair < room.chairs; chair++) room.seat_robot(room.tables[0], chair, 100000000);
    if (!play_round(room) || !Build().install("tablesink.dll")) return 1;
    if (!Build(arguments[2]).change("\"zh\"", "\"en\"").install(arguments[2])) return 1;
    for (int look = 0; look < 25; look++) {
        Sleep(100);
        room.tables[1].sink->OnTimerMessage(LAST_TIMER, 0);
    }
    if (!play_round(room)) return 1;
    printf("Libraries loaded after the swap: %d\n", libraries_loaded());
    return 0;
}
