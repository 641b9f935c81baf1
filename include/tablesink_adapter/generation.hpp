// One set of rules in one library. It lasts while it is the newest, or a table or a robot is on it.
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
    // Of the rules file that it opened on.
    const uint64_t fingerprint;
    const uint32_t rules_source;

    // On the rules of the last look. Null if it is refused. The report says what was opened, or why not.
    static Generation *open(RoomFiles &files, const TsRoomOptions &options, uint16_t chairs, const Generation *previous, Line &report) {
        report << (files.state.path[0] ? files.state.path : "no rules file") << ": ";
        Generation *opened = new Generation(files);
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

    ~Generation() {
        if (room) api->ReleaseRoom(room);
        files->let_go();
    }

private:
    explicit Generation(RoomFiles &seen)
        : files(seen.hold()), library(seen.library), api(library->api), room(0), fingerprint(seen.state.fingerprint),
          rules_source(seen.state.rules_source) {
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
