// One set of rules in one library. It lasts while it is the newest, or a table or a robot is on it.
#ifndef TABLESINK_ADAPTER_GENERATION_HPP
#define TABLESINK_ADAPTER_GENERATION_HPP

#include "library.hpp"

namespace tablesink {
namespace {

class Generation : public Shared<Generation> {
public:
    Library *const library;
    const TsApi *api;
    TsRoom *room;
    TsRoomInfo info;
    const FileStamp rules_stamp;
    const RulesFile::Source rules_source;

    // Null if it is refused. The report says what was opened, or why not.
    static Generation *open(Library &library, const RulesFile &rules, const TsRoomOptions &options, uint16_t chairs,
                            const Generation *previous, Line &report) {
        report << rules.name() << ": ";
        Generation *opened = new Generation(library, rules);
        if (!opened) {
            report << "out of memory";
            return 0;
        }
        if ((!previous || opened->can_follow(*previous, report)) && opened->open_room(rules, options, chairs, report)
            && (!previous || opened->follow(*previous, report))) {
            report << opened->info.game << " on the " << opened->info.wire << " wire";
            return opened;
        }
        opened->let_go();
        return 0;
    }

    ~Generation() {
        if (room) api->ReleaseRoom(room);
        library->let_go();
    }

private:
    Generation(Library &loaded, const RulesFile &rules)
        : library(loaded.hold()), api(loaded.api), room(0), rules_stamp(rules.stamp()), rules_source(rules.source) {
        prepare(info);
    }

    bool open_room(const RulesFile &rules, const TsRoomOptions &options, uint16_t chairs, Line &report) {
        Failure failure;
        if (rules.result == FILE_UNREADABLE) {
            report << "the file cannot be read";
        } else if (api->OpenRoom(rules.text(), rules.length(), &options, &room, &failure) != TS_OK
                   || api->GetRoomInfo(room, &info, &failure) != TS_OK) {
            report << failure.message;
        } else if (info.chair_count != chairs) {
            report << "the rules seat " << info.chair_count << ", and this module's tables have " << chairs << " chairs";
        } else {
            return true;
        }
        return false;
    }

    bool can_follow(const Generation &previous, Line &report) const {
        if (previous.library->swap && library->swap) return true;
        report << (previous.library->swap ? "the new" : "the running")
               << " library lacks the extension tablesink.swap/1, so this needs a restart";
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
