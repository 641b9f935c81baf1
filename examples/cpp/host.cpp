// Loads a module as a 网狐 frame does, and has the frame's robots play it in a gold room.
#include "frame/books.hpp"
#include "frame/room.hpp"

const char USAGE[] = "usage: host MODULE [ROUNDS [--house]]\n"
                     "  MODULE   a path, such as ./Doudizhu" MODULE_SUFFIX "\n"
                     "  ROUNDS   1 to 10000; 3 if not given\n"
                     "  --house  the game is played against the house, so scores need not sum to zero\n";

static const char *play(Room &room, int rounds, bool has_house) {
    Table &table = room.tables[0];
    for (WORD chair = 0; chair < table.chairs; chair++) {
        if (!room.seat_robot(table, chair, 100000000)) return "the module has no robots";
    }
    for (int round = 1; round <= rounds; round++) {
        if (!room.finish_round(table)) return table.fault ? table.fault : "the table has stalled";
        double revenue = 0;
        printf("Round %d:", round);
        for (WORD chair = 0; chair < table.chairs; chair++) {
            printf(" %+.10g", static_cast<double>(table.written[chair].score));
            revenue += static_cast<double>(table.written[chair].revenue);
        }
        printf(", revenue %.10g, house %.10g\n", revenue, static_cast<double>(house_share(table)) / 100);
        if (const char *cause = audit(table, has_house)) return cause;
    }
    int moves = 0;
    for (int index = 0; index < room.robot_count; index++) moves += room.robots[index].moves;
    if (moves == 0) return "the robots never moved";
    printf("%d robots made %d moves in %d rounds, and the books balance.\n", room.robot_count, moves, rounds);
    return 0;
}

int main(int count, char **arguments) {
    const int rounds = count > 2 ? atoi(arguments[2]) : 3;
    const bool has_house = count == 4 && strcmp(arguments[3], "--house") == 0;
    if (count < 2 || count > 3 + has_house || rounds < 1 || rounds > 10000) {
        printf("%s", USAGE);
        return 2;
    }
    Room room;
    // 5%: the classic frame counts revenue in percent, and the modern ones in thousandths.
    room.option.REVENUE_RATE = BY_FAMILY(5, 50);
    const char *cause = room.load(arguments[1]);
    if (!cause) cause = room.open();
    if (!cause) cause = play(room, rounds, has_house);
    if (cause) printf("%s: %s\n", arguments[1], cause);
    return cause ? 1 : 0;
}
