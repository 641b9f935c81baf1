// Answers a private room's requests for a seat. Its frame ignores QueryLessEnterScore there, and
// would seat a player past the table's chairs, where nobody could ever stand them up again.
#ifndef TABLESINK_ADAPTER_SEAT_GUARD_HPP
#define TABLESINK_ADAPTER_SEAT_GUARD_HPP

#include "modern_fork.hpp"
#include "table.hpp"

struct tagRequestResult;

namespace tablesink {
namespace {

// For an SDK with no private rooms, or with other requests.
template <class Interface, bool IS_POSSIBLE> struct SeatGuardIf {
    explicit SeatGuardIf(Table<ModernFork> &) {}
    void *QueryInterface(REFGUID, DWORD) { return 0; }
};

#if defined(GAME_GENRE_PERSONAL) && defined(VER_ITableUserRequest)

template <class Interface> class SeatGuardIf<Interface, true> : public Interface {
public:
    explicit SeatGuardIf(Table<ModernFork> &table) : table_(&table) {}

    // It is a part of the table's sink.
    void Release() {}

    void *QueryInterface(REFGUID id, DWORD version) {
        QUERYINTERFACE(ITableUserRequest, id, version);
        return 0;
    }

    bool OnUserRequestLookon(WORD, IServerUserItem *, tagRequestResult &) { return true; }

    bool OnUserRequestSitDown(WORD chair, IServerUserItem *item, tagRequestResult &result) {
        if (!table_->is_private()) return true;
        const int64_t least = table_->min_enter_score();
        // "There is no such seat."
        if (!table_->has_chair(chair)) return refuse(result, "\346\262\241\346\234\211\350\277\231\344\270\252\345\272\247\344\275\215");
        if (least <= 0 || ModernFork::balance(item, table_->service().scale) >= least) return true;
        // "You have too little gold."
        return refuse(result, "\346\202\250\347\232\204\346\270\270\346\210\217\345\270\201\344\270\215\345\244\237");
    }

private:
    Table<ModernFork> *table_;

    template <class Result> static bool refuse(Result &result, const char *reason) {
        copy_text(result.szFailureReason, reason);
        return false;
    }
};

struct SeatGuardTest {
    template <class T>
    static char test(Spelled<bool (T::*)(WORD, IServerUserItem *, tagRequestResult &), &T::OnUserRequestLookon> *,
                     Spelled<bool (T::*)(WORD, IServerUserItem *, tagRequestResult &), &T::OnUserRequestSitDown> *);
    template <class T> static double test(...);
};

typedef SeatGuardIf<ITableUserRequest, sizeof(SeatGuardTest::test<ITableUserRequest>(0, 0)) == 1> SeatGuard;

#else

typedef SeatGuardIf<void, false> SeatGuard;

#endif

} // namespace
} // namespace tablesink

#endif
