// How a modern frame spells each call. Where forks differ, their own headers decide.
#ifndef TABLESINK_ADAPTER_MODERN_FORK_HPP
#define TABLESINK_ADAPTER_MODERN_FORK_HPP

#include "points.hpp"
#include "private_calls.hpp"
#include "service.hpp"

namespace tablesink {
namespace {

template <bool> struct Whether {};
template <class Method, Method> struct Exactly;

// Defines Name::IS_SO: whether the interface has this method, with just this signature.
#define TABLESINK_HAS_METHOD(Name, Interface, Result, method, parameters)                   \
    struct Name##Test {                                                                     \
        template <class T> static char test(Exactly<Result(T::*) parameters, &T::method> *); \
        template <class T> static double test(...);                                         \
    };                                                                                      \
    struct Name {                                                                           \
        enum { IS_SO = sizeof(Name##Test::test<Interface>(0)) == 1 };                       \
    }

TABLESINK_HAS_METHOD(WritesBareScores, ITableFrame, bool, WriteUserScore, (WORD, SCORE, BYTE));
TABLESINK_HAS_METHOD(ConcludesWithKey, ITableFrame, bool, ConcludeGame, (BYTE, const TCHAR *, WORD));
TABLESINK_HAS_METHOD(HasPrivateInfo, ITableFrameSink, void, SetPrivateInfo, (BYTE, DWORD));
TABLESINK_HAS_METHOD(HasTrustees, IServerUserItem, bool, IsTrusteeUser, ());
#undef TABLESINK_HAS_METHOD

struct ModernFork {
    typedef Points<SCORE> Scores;

    // A module that is compiled against the frame's own headers has nothing to prove.
    static bool admits(Service &, ITableFrame *, IServerUserItem *) { return true; }
    static bool may_deal(ITableFrame *) { return true; }

    static bool may_start_twice(ITableFrame *frame) { return is_match(*frame->GetGameServiceOption()); }
    // SendLookonData stops at the first spectator who is not ready.
    static bool reaches_all_spectators() { return false; }
    // The room's service fee, if it has one.
    static bool charges_for_each_write() { return true; }
    static bool reckons_revenue() { return true; }
    static bool is_match(const tagGameServiceOption &option) { return (option.wServerType & GAME_GENRE_MATCH) != 0; }

    static bool is_gold(const tagGameServiceOption &option) {
        return (option.wServerType & GAME_GENRE_GOLD) != 0 || PrivateCalls::is_on_gold(option);
    }

    // An instant match deals them into its later rounds as if they were there.
    static bool has_left_match(ITableFrame *frame, IServerUserItem *item) {
        return is_match(*frame->GetGameServiceOption()) && item->GetUserStatus() == USER_PLAYING
               && is_trustee(item, Whether<HasTrustees::IS_SO != 0>());
    }

    static WORD room_kinds(const Identity &identity) {
        int kinds = GAME_GENRE_GOLD | GAME_GENRE_SCORE | GAME_GENRE_MATCH | GAME_GENRE_EDUCATE;
        kinds |= PrivateCalls::ROOM_TYPE;
#ifndef GAME_GENRE_PRIVATE
        // There the practice room has become the private room, which counts no WriteUserScore and reports no drop.
        if (HasPrivateInfo::IS_SO != 0) kinds &= ~GAME_GENRE_EDUCATE;
#endif
        return static_cast<WORD>(kinds & ~identity.withheld_room_kinds);
    }

    static bool open_room(Service &service, const tagGameServiceOption &option) {
        // The dialog that makes a room asks before a type is chosen.
        if (option.wServerType != 0 && (option.wServerType & room_kinds(service.identity)) == 0) {
            Line cause;
            cause << "the module does not play in this frame's rooms of type " << static_cast<size_t>(option.wServerType);
            service.log(TS_LOG_ERROR, "cannot open: ", cause.text());
            return false;
        }
        const bool is_private = (option.wServerType & PrivateCalls::ROOM_TYPE) != 0;
        // A private room may be of gold, or have a cell score with a fraction.
        service.scale = Scores::scale(option.lCellScore, is_gold(option) || is_private);
        TsRoomOptions options;
        prepare(options);
        options.kind = is_gold(option) ? TS_ROOM_GOLD : TS_ROOM_SCORE;
        options.cell_score = Scores::from(option.lCellScore > 0 ? option.lCellScore : 1, service.scale);
        options.score_limit = Scores::limit();
        options.flags = (is_match(option) ? TS_ROOM_MATCH : 0) | (is_private ? TS_ROOM_PRIVATE_SERVER : 0);
        options.custom_rule = option.cbCustomRule;
        options.custom_rule_length = sizeof option.cbCustomRule;
        return service.open_room(option.wServerID, options);
    }

    static IServerUserItem *sitter(ITableFrame *frame, WORD chair) { return frame->GetTableUserItem(chair); }
    static int64_t balance(IServerUserItem *item, int scale) { return Scores::from(item->GetUserScore(), scale); }
    static int64_t cell_score(ITableFrame *frame, int scale) { return Scores::from(frame->GetCellScore(), scale); }
    static void conclude(ITableFrame *frame) { conclude(frame, Whether<ConcludesWithKey::IS_SO != 0>()); }

    static int64_t revenue(ITableFrame *frame, WORD chair, int64_t win, int scale) {
        return Scores::from(frame->CalculateRevenue(chair, Scores::to(win, scale)), scale);
    }

    // Logging on from elsewhere makes a client unready, and the game is not told. The frame would
    // assert, then send all the same.
    static void send_to_user(ITableFrame *frame, IServerUserItem *item, WORD sub, void *data, WORD length) {
        if (item->IsClientReady()) frame->SendUserItemData(item, sub, data, length);
    }

    static void tell_user(ITableFrame *frame, IServerUserItem *item, const TCHAR *text) {
        if (item->IsClientReady()) frame->SendGameMessage(item, text, CHAT_MESSAGE);
    }

    static bool write_score(Service &service, ITableFrame *frame, const TsScore &score) {
        tagScoreInfo info = info_of(score, service.scale);
        return write(frame, score.chair, info, Whether<WritesBareScores::IS_SO != 0>());
    }

    static bool write_to_leaver(Service &service, IServerUserItem *item, const TsScore &score) {
        return PrivateCalls::write_to_leaver(item, info_of(score, service.scale), score.play_seconds);
    }

private:
    // SMT_CHAT, which not every SDK's service header includes.
    enum { CHAT_MESSAGE = 1 };

    // A static is zeroed on every compiler, and also constructed where a fork has put a vector in it.
    static const tagScoreInfo &no_score() {
        static tagScoreInfo blank;
        return blank;
    }

    static tagScoreInfo info_of(const TsScore &score, int scale) {
        tagScoreInfo info = no_score();
        info.cbType = score.kind == TS_SCORE_WIN    ? SCORE_TYPE_WIN
                      : score.kind == TS_SCORE_LOSE ? SCORE_TYPE_LOSE
                      : score.kind == TS_SCORE_FLEE ? SCORE_TYPE_FLEE
                                                    : SCORE_TYPE_DRAW;
        info.lScore = Scores::to(score.score, scale);
        info.lRevenue = Scores::to(score.revenue, scale);
        return info;
    }

    // Each of these is a template so that only the one that fits the frame is compiled.

    template <class Item> static bool is_trustee(Item *, Whether<false>) { return false; }
    template <class Item> static bool is_trustee(Item *item, Whether<true>) { return item->IsTrusteeUser(); }

    template <class Frame> static void conclude(Frame *frame, Whether<false>) { frame->ConcludeGame(TS_GAME_FREE); }

    // With any other number, this fork nulls its own pointers.
    template <class Frame> static void conclude(Frame *frame, Whether<true>) {
        const TCHAR no_details[1] = {0};
        frame->ConcludeGame(TS_GAME_FREE, no_details, 608);
    }

    template <class Frame> static bool write(Frame *frame, WORD chair, tagScoreInfo &info, Whether<false>) {
        return frame->WriteUserScore(chair, info);
    }

    // That WriteUserScore would record no revenue, and would set the player to seated in mid-round.
    template <class Frame> static bool write(Frame *frame, WORD chair, tagScoreInfo &info, Whether<true>) {
        tagScoreInfo seats[TS_MAX_CHAIRS];
        for (WORD seat = 0; seat < TS_MAX_CHAIRS; seat++) seats[seat] = seat == chair ? info : no_score();
        return frame->WriteTableScore(seats, frame->GetChairCount());
    }
};

} // namespace
} // namespace tablesink

#endif
