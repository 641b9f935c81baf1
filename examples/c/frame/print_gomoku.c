/* 五子棋 in words. */
#include "printer.h"

#define TS_GOMOKU_SHORT_NAMES
#include <tablesink_gomoku.h>

enum { SIZE = 15 };

/* The stones in order, kept up as a client would. This frame has one table. */
static TsGomoku_PointList225 stones;

static Text point_text(TsGomoku_Point point) {
    return text_of("%c%d", 'a' + point.x, point.y + 1);
}

static char mark_at(int x, int y) {
    for (int index = 0; index < stones.count; index++) {
        if (stones.items[index].x == x && stones.items[index].y == y) return "XO"[index % 2];
    }
    return '.';
}

static void print_board(void) {
    for (int y = SIZE - 1; y >= 0; y--) {
        say("    %2d", y + 1);
        for (int x = 0; x < SIZE; x++) say(" %c", mark_at(x, y));
        say("\n");
    }
    say("       a b c d e f g h i j k l m n o\n");
}

static void print_end(const Audience *audience, const CMD_S_Ended *ended) {
    static const char *const CAUSES[] = {
        [TS_GOMOKU_FINISH_NONE] = "The game is over",
        [TS_GOMOKU_FINISH_FIVE] = "Five in a row",
        [TS_GOMOKU_FINISH_FORBIDDEN] = "Black made a forbidden move",
        [TS_GOMOKU_FINISH_RESIGNED] = "The game was resigned",
        [TS_GOMOKU_FINISH_TIME] = "A clock ran out",
        [TS_GOMOKU_FINISH_AGREED] = "A draw was agreed",
        [TS_GOMOKU_FINISH_FULL_BOARD] = "No stone can be placed",
        [TS_GOMOKU_FINISH_LEFT] = "A player left",
        [TS_GOMOKU_FINISH_DISMISSED] = "The game was dismissed",
    };
    bool is_known = ended->finish < sizeof CAUSES / sizeof *CAUSES;
    print_board();
    say("  %s. %s won.\n", CAUSES[is_known ? ended->finish : 0], name_of(audience, ended->winner));
}

static const char *offer_text(TsGomoku_Offer offer) {
    return offer == TS_GOMOKU_OFFER_UNDO ? "an undo" : "a draw";
}

static void print_public(const Audience *audience, const Message *message) {
    CMD_S_Started started;
    CMD_S_Placed placed;
    CMD_S_Offered offered;
    CMD_S_Declined declined;
    CMD_S_Undone undone;
    CMD_S_ColoursChosen chosen;
    CMD_S_Ended ended;
    if (READ_AS(message, SUB_S_STARTED, &started)) {
        stones.count = 0;
        say("  %s went first, with black (X).\n", name_of(audience, started.black));
    } else if (READ_AS(message, SUB_S_PLACED, &placed) && stones.count < SIZE * SIZE) {
        stones.items[stones.count++] = placed.point;
        say("    %-6s %c %s\n", name_of(audience, placed.chair),
            placed.colour == TS_GOMOKU_COLOUR_BLACK ? 'X' : 'O', point_text(placed.point).chars);
    } else if (READ_AS(message, SUB_S_OFFERED, &offered)) {
        say("  %s asked for %s.\n", name_of(audience, offered.chair), offer_text(offered.offer));
    } else if (READ_AS(message, SUB_S_DECLINED, &declined)) {
        say("  The request for %s was declined.\n", offer_text(declined.offer));
    } else if (READ_AS(message, SUB_S_UNDONE, &undone) && undone.count <= stones.count) {
        stones.count -= undone.count;
        say("  Stones taken back: %d.\n", undone.count);
    } else if (READ_AS(message, SUB_S_COLOURS_CHOSEN, &chosen)) {
        say("  Colours were %s.\n", chosen.swapped ? "swapped" : "kept");
    } else if (message->sub == SUB_S_DEFERRED) {
        say("  Two more stones come before colours are chosen.\n");
    } else if (READ_AS(message, SUB_S_ENDED, &ended)) {
        print_end(audience, &ended);
    }
}

static void print_private(const Audience *audience, TsChair chair, const Message *message) {
    CMD_S_Table_Turn turn;
    if (!READ_AS(message, SUB_S_TABLE_TURN, &turn)) return;
    if (audience->shown == turn.awaited && chair == audience->narrator) print_board();
}

static Text describe_move(const Message *move) {
    CMD_C_Place place;
    CMD_C_AnswerUndo undo;
    CMD_C_AnswerDraw draw;
    if (READ_AS(move, SUB_C_PLACE, &place)) return point_text(place.point);
    if (READ_AS(move, SUB_C_ANSWER_UNDO, &undo)) {
        return text_of("%s the undo", undo.agree ? "allow" : "refuse");
    }
    if (READ_AS(move, SUB_C_ANSWER_DRAW, &draw)) {
        return text_of("%s the draw", draw.agree ? "accept" : "refuse");
    }
    switch (move->sub) {
    case SUB_C_ASK_UNDO: return text_of("ask to undo");
    case SUB_C_OFFER_DRAW: return text_of("offer a draw");
    case SUB_C_SWAP: return text_of("swap colours");
    case SUB_C_DEFER: return text_of("add two stones");
    case SUB_C_KEEP: return text_of("keep black");
    default: return text_of("resign");
    }
}

const Printer gomoku_printer = {"gomoku", print_public, print_private, describe_move};
