// How a classic frame spells each call. The width of its scores is read from its own headers.
#ifndef TABLESINK_ADAPTER_CLASSIC_FORK_HPP
#define TABLESINK_ADAPTER_CLASSIC_FORK_HPP

#include "fork_hooks.hpp"
#include "points.hpp"
#include "service.hpp"

namespace tablesink {
namespace {

// The types that WriteUserScore takes, which `shape_of` finds among its overloads.
template <class Score, class Revenue> struct WriteShape {
    static int64_t limit() { return Points<Score>::limit() < Points<Revenue>::limit() ? Points<Score>::limit() : Points<Revenue>::limit(); }
    template <class Cell> static int scale(Cell cell, bool is_gold) { return Points<Score>::scale(static_cast<Score>(cell), is_gold); }
    template <class Amount> static int64_t points(Amount amount, int scale) { return Points<Score>::from(static_cast<Score>(amount), scale); }

    // The room's score_limit has made both figures fit.
    static bool write(ITableFrame *frame, const TsScore &score, enScoreKind kind, int scale) {
        return frame->WriteUserScore(static_cast<WORD>(score.chair), Points<Score>::to(score.score, scale),
                                     Points<Revenue>::to(score.revenue, scale), kind);
    }
};

template <class Score, class Revenue, class Seconds>
inline WriteShape<Score, Revenue> shape_of(bool (TS_CALL ITableFrame::*)(WORD, Score, Revenue, enScoreKind, Seconds)) {
    return WriteShape<Score, Revenue>();
}

template <class Score, class Revenue>
inline WriteShape<Score, Revenue> shape_of(bool (TS_CALL ITableFrame::*)(WORD, Score, Revenue, enScoreKind)) {
    return WriteShape<Score, Revenue>();
}

struct ClassicFork {
    // A module that is compiled against the frame's own headers has nothing to prove.
    static bool admits(Service &, ITableFrame *, IServerUserItem *) { return true; }
    static bool may_deal(ITableFrame *) { return true; }

    static bool may_start_twice(ITableFrame *) { return false; }
    static bool has_left_match(ITableFrame *, IServerUserItem *) { return false; }
    static bool write_to_leaver(Service &, IServerUserItem *, const TsScore &) { return false; }
    static bool reaches_all_spectators() { return true; }
    static bool charges_for_each_write() { return false; }
    // This frame leaves revenue to the game, and has one cell score for the room.
    static bool reckons_revenue() { return false; }
    static int64_t revenue(ITableFrame *, WORD, int64_t, int) { return 0; }
    static int64_t cell_score(ITableFrame *, int) { return 0; }

    // The frame moves no gold in a room whose type has a second bit.
    static bool is_gold(const tagGameServiceOption &option) { return option.wServerType == GAME_GENRE_GOLD; }

    static bool open_room(Service &service, const tagGameServiceOption &option) {
        service.scale = shape_of(&ITableFrame::WriteUserScore).scale(option.lCellScore, is_gold(option));
        const int64_t write_limit = shape_of(&ITableFrame::WriteUserScore).limit();
        const int64_t balance_limit = limit_of(&tagUserScore::TABLESINK_BALANCE_FIELD);
        TsRoomOptions options;
        prepare(options);
        options.kind = is_gold(option) ? TS_ROOM_GOLD : TS_ROOM_SCORE;
        options.cell_score = shape_of(&ITableFrame::WriteUserScore).points(option.lCellScore > 0 ? option.lCellScore : 1, service.scale);
        options.score_limit = write_limit < balance_limit ? write_limit : balance_limit;
        options.revenue_min_win = service.identity.revenue_min_win * service.scale;
        const uint32_t unit = service.identity.revenue_per_mille ? 1 : 10;
        options.revenue_per_mille = is_gold(option) ? option.wRevenue * unit : 0;
        return service.open_room(option.wServerID, options);
    }

    static IServerUserItem *sitter(ITableFrame *frame, WORD chair) { return frame->GetServerUserItem(chair); }
    static int64_t balance(IServerUserItem *item, int scale) { return points_of(item->GetUserScore()->TABLESINK_BALANCE_FIELD, scale); }
    static void conclude(ITableFrame *frame) { frame->ConcludeGame(); }

    static void send_to_user(ITableFrame *frame, IServerUserItem *item, WORD sub, void *data, WORD length) {
        frame->SendUserData(item, sub, data, length);
    }

    static void tell_user(ITableFrame *frame, IServerUserItem *item, const TCHAR *text) {
        frame->SendGameMessage(item, text, SMT_INFO);
    }

    static bool write_score(Service &service, ITableFrame *frame, const TsScore &score) {
        const enScoreKind kind = score.kind == TS_SCORE_WIN    ? enScoreKind_Win
                                 : score.kind == TS_SCORE_LOSE ? enScoreKind_Lost
                                 : score.kind == TS_SCORE_FLEE ? enScoreKind_Flee
                                                               : enScoreKind_Draw;
        return shape_of(&ITableFrame::WriteUserScore).write(frame, score, kind, service.scale);
    }

private:
    template <class Score> static int64_t points_of(Score score, int scale) { return Points<Score>::from(score, scale); }
    template <class Score> static int64_t limit_of(Score tagUserScore::*) { return Points<Score>::limit(); }
};

} // namespace
} // namespace tablesink

#endif
