// Which private room a table is in. The frame reuses a table for room after room, and does not
// tell the game when, so this looks whenever someone arrives or a round starts.
#ifndef TABLESINK_ADAPTER_PRIVATE_ROOM_HPP
#define TABLESINK_ADAPTER_PRIVATE_ROOM_HPP

#include "lock.hpp"
#include "private_calls.hpp"

namespace tablesink {
namespace {

class PrivateRoom {
public:
    PrivateRoom() : frame_(0), chairs_(0), has_closed_(false), is_new_(false), lock_(0) { prepare(options_); }

    // On a server of another type, the rest then does nothing.
    void attach(ITableFrame *frame) {
        if (frame->GetGameServiceOption()->wServerType & PrivateCalls::ROOM_TYPE) frame_ = frame;
    }

    bool is_possible() const { return frame_ != 0; }
    // Whether the table has yet to move into it.
    bool is_new() const { return is_new_; }

    // The same owner may make the same room again, so only its closing tells the two apart.
    void note_if_closed() {
        if (frame_ && PrivateCalls::is_closed(frame_)) has_closed_ = true;
    }

    // Unless a room is surely open, the frame's bytes may be a closed one's, or never have been set.
    void look(bool is_surely_open, int64_t cell_score) {
        TsPrivateOptions seen;
        prepare(seen);
        PrivateCalls::read(frame_, seen);
        if (!is_surely_open && (seen.owner == 0 || PrivateCalls::is_closed(frame_))) return;
        const Lock lock(lock_);
        if (options_.room_id != 0 && !has_closed_ && is_alike(seen)) return;
        // Where the bytes name no chairs, the frame leaves it at what the last room's did.
        const bool is_left_over = seen.rule_bytes[0] != 1 && seen.chair_count == chairs_
                                  && (options_.rule_bytes[0] == 1 || options_.chair_count == 0);
        chairs_ = seen.chair_count;
        if (is_left_over) seen.chair_count = 0;
        seen.cell_score = cell_score;
        seen.room_id = next_id();
        options_ = seen;
        has_closed_ = false;
        is_new_ = true;
    }

    // False before the table's first room.
    bool copy_options(TsPrivateOptions &options) const {
        const Lock lock(lock_);
        options = options_;
        return options.room_id != 0;
    }

    // The table is now in the room that `options` opened.
    void note_entered(const TsPrivateOptions &options, const TsRoomInfo &info) {
        PrivateCalls::arrange(frame_, static_cast<WORD>(info.chair_count), info.start_mode == TS_START_FULL_READY);
        const WORD chairs = frame_->GetChairCount();
        const Lock lock(lock_);
        chairs_ = chairs;
        is_new_ = options.room_id != options_.room_id;
    }

private:
    ITableFrame *frame_;
    TsPrivateOptions options_;
    // The frame's count, as this last saw or set it.
    uint32_t chairs_;
    volatile bool has_closed_, is_new_;
    mutable system::Counter lock_;

    // One count for all tables, so that the id tells a room's records from the others'.
    static uint32_t next_id() {
        static system::Counter count;
        return static_cast<uint32_t>(system::add(&count, 1));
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
