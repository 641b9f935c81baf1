// The classic adapter for a module that is built without the frame's headers. It deals only once
// the frame has proved to be the one that modules/sdk declares.
#ifndef TABLESINK_READY_HPP
#define TABLESINK_READY_HPP

#define TABLESINK_READY_MODULE
#include "../sdk/classic.hpp"

#include "proof.hpp"
#include "tablesink_classic.hpp"

namespace tablesink {
namespace {

const char USE_FORK[] = "Build a module for this frame with `tablectl fork`";

struct ReadyFork : ClassicFork {
    enum Standing { UNPROVEN, PROVEN, FOREIGN, MISWRITES };

    // A process has one frame, so what one table learns holds for all.
    struct Findings {
        volatile Standing standing;
        volatile bool has_checked_gain, has_checked_loss;
    };

    static Findings &findings() {
        static Findings found;
        return found;
    }

    static bool is_refused() { return findings().standing == FOREIGN || findings().standing == MISWRITES; }

    // Before anything is written into the options, which the frame's dialog would save.
    static bool open_room(Service &service, const tagGameServiceOption &option) {
        if (has_known_layout(option)) return ClassicFork::open_room(service, option);
        Line cause;
        cause << "the room's options are not laid out as in 6.6. " << USE_FORK;
        service.log(TS_LOG_ERROR, "cannot open: ", cause.text());
        return false;
    }

    static bool admits(Service &service, ITableFrame *frame, IServerUserItem *item) {
        if (findings().standing == UNPROVEN) prove(service, frame, item);
        return findings().standing != FOREIGN;
    }

    // A frame that starts a round all the same is told that it is over, if its methods are known.
    static bool may_deal(ITableFrame *frame) {
        if (findings().standing == MISWRITES) frame->ConcludeGame();
        return findings().standing == PROVEN;
    }

    // The first gain and the first loss are watched: a wrong width shows only in a loss.
    static bool write_score(Service &service, ITableFrame *frame, const TsScore &score) {
        if (findings().standing != PROVEN) return false;
        volatile bool &is_checked = score.score < 0 ? findings().has_checked_loss : findings().has_checked_gain;
        if (is_checked || score.score == 0) return ClassicFork::write_score(service, frame, score);
        IServerUserItem *item = sitter(frame, score.chair);
        const int64_t before = balance(item, 1);
        if (!ClassicFork::write_score(service, frame, score)) return false;
        const int64_t after = balance(item, 1);
        is_checked = is_plausible_change(before, after, score.score, *frame->GetGameServiceOption());
        if (!is_checked) stop_for_miswrite(service, score, before, after);
        return true;
    }

private:
    static TABLESINK_COLD void prove(Service &service, ITableFrame *frame, IServerUserItem *item) {
        const UserLayout layout(item);
        const size_t bits = layout.score_bits();
        Line seen;
        layout.describe(seen);
        const bool is_own = bits == SCORE_BITS && is_where_it_says(frame, item);
        findings().standing = is_own ? PROVEN : FOREIGN;
        if (is_own) return service.log(TS_LOG_INFO, "the frame is known: ", (seen << ", so scores have " << bits << " bits").text());
        service.status->note_halt();
        if (bits == SCORE_BITS) seen << ", but the table does not find the user in their chair. " << USE_FORK;
        else if (bits == 0) seen << ", which fits no ready module. " << USE_FORK;
        else seen << ", so scores have " << bits << " bits. Use the module in ready/" << (bits == 32 ? "classic-6.6" : "classic-6.6-score64");
        service.log(TS_LOG_ERROR, "no round will be dealt, since this is not the module's frame: ", seen.text());
    }

    // It tries the later slots of the user item, and those of the frame up to the users.
    static bool is_where_it_says(ITableFrame *frame, IServerUserItem *item) {
        const BYTE status = item->GetUserStatus();
        const WORD chair = item->GetChairID();
        if (status > USER_OFFLINE || chair >= frame->GetChairCount()) return false;
        return status == USER_LOOKON || frame->GetServerUserItem(chair) == item;
    }

    static TABLESINK_COLD void stop_for_miswrite(Service &service, const TsScore &score, int64_t before, int64_t after) {
        findings().standing = MISWRITES;
        service.status->note_halt();
        Line seen;
        seen << "a score of ";
        seen.points(score.score) << " took the balance of user " << score.user_id << " from ";
        seen.points(before) << " to ";
        seen.points(after) << ". Correct that balance. " << USE_FORK;
        service.log(TS_LOG_ERROR, "no more rounds will be dealt, and no scores written: ", seen.text());
    }
};

class ReadyTableSink : public ClassicTableSink<ReadyFork> {
public:
    explicit ReadyTableSink(Service &service) : ClassicTableSink<ReadyFork>(service), service_(&service), is_attached_(false) {}

    bool TS_CALL InitTableFrameSink(IUnknownEx *frame) { return is_attached_ = ClassicTableSink<ReadyFork>::InitTableFrameSink(frame); }

    // No frame resets a sink before it has initialised it. One whose sink has a further method before
    // these means to do that here, and false stops its room. The later slots give false by themselves.
    bool TS_CALL reset_or_misplaced_init() {
        Line cause;
        if (is_attached_) RepositTableFrameSink();
        else service_->log(TS_LOG_ERROR, "cannot open: ", (cause << "the frame's ITableFrameSink is not that of 6.6. " << USE_FORK).text());
        return false;
    }

    // In this mode a frame waits for the game to start the round, so nobody is held in one.
    enStartMode TS_CALL GetGameStartMode() {
        if (!is_attached_) return enStartMode_FullReady;
        return ReadyFork::is_refused() ? enStartMode_TimeControl : ClassicTableSink<ReadyFork>::GetGameStartMode();
    }

private:
    // The table holds it.
    Service *service_;
    bool is_attached_;
};

typedef ClassicManager<ReadyFork, ReadyTableSink> ReadyModule;

} // namespace
} // namespace tablesink

#endif
