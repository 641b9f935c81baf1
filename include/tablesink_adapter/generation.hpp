// One set of rules in one library. It lasts while it is the newest, or a table or a robot is on it.
// A private room has one of its own, which is never the newest.
#ifndef TABLESINK_ADAPTER_GENERATION_HPP
#define TABLESINK_ADAPTER_GENERATION_HPP

#include "room_files.hpp"

namespace tablesink {
namespace {

class Generation : public Shared<Generation> {
public:
    RoomFiles *const files;
    Library *const library;
    const TsApi *api;
    TsRoom *room;
    TsRoomInfo info;
    // A private room's, or else 0.
    int64_t cell_score;
    // Of the rules file that it opened on.
    const uint64_t fingerprint;
    const uint32_t rules_source;

    // On the rules of the last look. Null if it is refused. The report says what was opened, or why not.
    static Generation *open(RoomFiles &files, const TsRoomOptions &options, uint16_t chairs, const Generation *previous, Line &report) {
        report << (files.state.path[0] ? files.state.path : "no rules file") << ": ";
        Generation *opened = new Generation(files, files.state.fingerprint, files.state.rules_source);
        if (!opened) {
            report << "out of memory";
            return 0;
        }
        if (opened->open_room(options, chairs, report) && (!previous || opened->follow(*previous, report))) {
            report << opened->info.game << " on the " << opened->info.wire << " wire";
            return opened;
        }
        opened->let_go();
        return 0;
    }

    // A private room on these rules. Null if it is refused.
    Generation *open_private(const TsPrivateOptions &options, TsLogLine &note, Failure &failure) {
        failure.set(TS_ERR_LIMIT, "out of memory");
        Generation *opened = new Generation(*files, fingerprint, rules_source);
        if (!opened) return 0;
        if (library->private_rooms->OpenPrivateRoom(room, &options, &opened->room, &note, &failure) == TS_OK
            && library->private_rooms->GetRoomCellScore(opened->room, &opened->cell_score, &failure) == TS_OK
            && api->GetRoomInfo(opened->room, &opened->info, &failure) == TS_OK) {
            opened->server_ = hold();
            return opened;
        }
        opened->let_go();
        return 0;
    }

    // Itself, unless it is a private room's.
    const Generation *server() const { return server_ ? server_ : this; }

    ~Generation() {
        if (room) api->ReleaseRoom(room);
        if (server_) server_->let_go();
        files->let_go();
    }

private:
    Generation *server_;

    Generation(RoomFiles &seen, uint64_t seen_fingerprint, uint32_t seen_source)
        : files(seen.hold()), library(seen.library), api(library->api), room(0), cell_score(0), fingerprint(seen_fingerprint),
          rules_source(seen_source), server_(0) {
        prepare(info);
    }

    bool open_room(const TsRoomOptions &options, uint16_t chairs, Line &report) {
        Failure failure;
        if (!files->open_room(options, room, failure) || api->GetRoomInfo(room, &info, &failure) != TS_OK) {
            report << failure.message;
        } else if (info.chair_count != chairs) {
            report << "the rules seat " << info.chair_count << ", and this module's tables have " << chairs << " chairs";
        } else {
            return true;
        }
        return false;
    }

    bool follow(const Generation &previous, Line &report) const {
        Failure failure;
        Bytes description;
        const bool follows = description.take_text(previous.library->swap->DescribeRoom, previous.room, failure) == TS_OK
                             && library->swap->FollowRoom(room, description.data, description.length, &failure) == TS_OK;
        if (!follows) report << failure.message;
        return follows;
    }
};

} // namespace
} // namespace tablesink

#endif
