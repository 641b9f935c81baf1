// Which private room a table is in. The frame reuses a table for room after room, and does not
// tell the game when, so this looks whenever someone arrives or a round starts. A room that nobody
// has entered can already harm the others by its chair count, so a vacant table also looks by a timer.
#ifndef TABLESINK_ADAPTER_PRIVATE_ROOM_HPP
#define TABLESINK_ADAPTER_PRIVATE_ROOM_HPP

#include "private_calls.hpp"
#include "service.hpp"

namespace tablesink {
namespace {

class PrivateRoom {
public:
    enum { WATCH_TIMER_ID = 18 };

    explicit PrivateRoom(Service &service)
        : service_(&service), frame_(0), chairs_(0), cell_score_(0), has_closed_(false), is_new_(false), has_dealt_(false),
          was_given_cell_(false), is_setting_cell_(false), lock_(0) {
        prepare(options_);
    }

    // On a server of another type, the rest then does nothing.
    void attach(ITableFrame *frame) {
        if (frame->GetGameServiceOption()->wServerType & PrivateCalls::ROOM_TYPE) frame_ = frame;
    }

    bool is_possible() const { return frame_ != 0; }
    // Whether the table has yet to move into it.
    bool is_new() const { return is_new_; }
    bool is_vacant(const IServerUserItem *riser = 0) const { return frame_ && PrivateCalls::is_vacant(frame_, 0, riser); }
    bool has_owner() const { return !PrivateCalls::is_ownerless(frame_); }

    void watch_if_vacant(const IServerUserItem *riser = 0) const {
        if (is_vacant(riser)) frame_->SetGameTimer(WATCH_TIMER_ID, WATCH_MS, 1, 0);
    }

    void stop_watching() const {
        if (frame_) frame_->KillGameTimer(WATCH_TIMER_ID);
    }

    void note_deal() { has_dealt_ = true; }

    // The same owner may make the same room again, so only its closing tells the two apart.
    void note_if_closed() {
        if (!frame_ || !PrivateCalls::is_closed(frame_)) return;
        has_closed_ = true;
        // The frame stands people up one by one, and would start a round once the rest are all ready.
        PrivateCalls::start_only_when_full(frame_);
    }

    // A room that the frame cancels only loses its owner. Before its first round, so may an open one.
    void note_if_cancelled() {
        if (has_dealt_ && !has_owner()) has_closed_ = true;
    }

    // At a vacant table, it comes when a room is made or cancelled.
    void note_cell_score() {
        if (is_setting_cell_ || !is_vacant()) return;
        has_closed_ = was_given_cell_ = true;
        mend_chairs();
    }

    // Nobody can sit down at no chairs, and with too many the frame reads past its array.
    void mend_chairs() const {
        if (frame_->GetChairCount() == 0 || frame_->GetChairCount() > TS_MAX_CHAIRS) arrange(service_->info);
    }

    // Unless a room is surely open, the frame's bytes may be a closed one's, or never have been set.
    void look(bool is_surely_open, int64_t cell_score) {
        TsPrivateOptions seen;
        prepare(seen);
        PrivateCalls::read(frame_, seen);
        if (!is_surely_open && (seen.owner == 0 || PrivateCalls::is_closed(frame_))) return;
        const Lock lock(lock_);
        if (options_.room_id != 0 && !has_closed_ && is_alike(seen)) return;
        // Where the creator names no chairs or no cell score, the frame leaves the last room's.
        const bool are_chairs_left_over = seen.rule_bytes[0] != 1 && seen.chair_count == chairs_
                                          && (options_.rule_bytes[0] == 1 || options_.chair_count == 0);
        const bool is_cell_left_over = !was_given_cell_ && cell_score == cell_score_ && (has_dealt_ || seen.owner != options_.owner);
        chairs_ = seen.chair_count;
        if (are_chairs_left_over) seen.chair_count = 0;
        seen.cell_score = is_cell_left_over ? 0 : cell_score;
        seen.room_id = next_id();
        options_ = seen;
        has_closed_ = has_dealt_ = was_given_cell_ = false;
        is_new_ = true;
    }

    // False before the table's first room.
    bool copy_options(TsPrivateOptions &options) const {
        const Lock lock(lock_);
        options = options_;
        return options.room_id != 0;
    }

    // The table is now in the room that `options` opened. The frame shows its cell score to the
    // players and reckons the least balance by it, so must have the one that is played for.
    void note_entered(const TsPrivateOptions &options, const Generation &room) {
        arrange(room.info);
        is_setting_cell_ = true;
        PrivateCalls::set_cell_score(frame_, room.cell_score, service_->scale);
        is_setting_cell_ = false;
        const WORD chairs = frame_->GetChairCount();
        const Lock lock(lock_);
        chairs_ = chairs;
        cell_score_ = room.cell_score;
        is_new_ = options.room_id != options_.room_id;
    }

private:
    enum { WATCH_MS = 2000 };

    Service *service_;
    ITableFrame *frame_;
    TsPrivateOptions options_;
    // The frame's, as this last saw or set them.
    uint32_t chairs_;
    int64_t cell_score_;
    volatile bool has_closed_, is_new_, has_dealt_, was_given_cell_, is_setting_cell_;
    mutable system::Counter lock_;

    // One count for all tables, so that the id tells a room's records from the others'.
    static uint32_t next_id() {
        static system::Counter count;
        return static_cast<uint32_t>(system::add(&count, 1));
    }

    void arrange(const TsRoomInfo &info) const {
        const uint32_t chairs = info.chair_count > service_->info.chair_count ? info.chair_count : service_->info.chair_count;
        if (chairs > service_->most_chairs) service_->most_chairs = chairs;
        PrivateCalls::arrange(frame_, static_cast<WORD>(info.chair_count), info.start_mode == TS_START_FULL_READY,
                              static_cast<WORD>(service_->most_chairs));
    }

    // The frame may forget the owner when its table empties.
    bool is_alike(const TsPrivateOptions &seen) const {
        for (size_t index = 0; index < sizeof seen.rule_bytes; index++) {
            if (seen.rule_bytes[index] != options_.rule_bytes[index]) return false;
        }
        return (seen.owner == 0 || seen.owner == options_.owner) && seen.kind == options_.kind && seen.chair_count == chairs_;
    }
};

} // namespace
} // namespace tablesink

#endif
