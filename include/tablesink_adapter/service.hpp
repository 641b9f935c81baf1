// What a module's tables and robots share: the library, the room and the log.
#ifndef TABLESINK_ADAPTER_SERVICE_HPP
#define TABLESINK_ADAPTER_SERVICE_HPP

#include "base.hpp"

namespace tablesink {
namespace {

// What a module says of itself. Text is UTF-8 or GBK, and must outlive the module's use.
struct Identity {
    // The platform's id for the game.
    uint16_t kind_id;
    // Chairs at a table. The rules must agree.
    uint16_t chairs;
    // The name that the lobby shows.
    const char *name;
    // The rules that the file beside the module is laid over, as JSON. They name the game.
    const char *rules;
    const char *database;
    const char *client_program;
    // The name that the frame should load this module by. Null: the name of its file.
    const char *server_module;
    // The library, beside the module. Null: tablesink.dll, or libtablesink.so.
    const char *library;
    // Whether people may sit down during a round.
    bool join_in_game;
    // Classic: whether the room's revenue is in thousandths rather than percent.
    bool revenue_per_mille;
    // Classic: smaller wins pay no revenue.
    int32_t revenue_min_win;
    // Modern: the versions that the platform's database has for this game.
    uint32_t server_version, client_version;
    // Also given each line of the log, with its TS_LOG_* level, for the frame's own window.
    void (*trace)(uint32_t level, const char *utf8);

    Identity()
        : kind_id(0), chairs(0), name(0), rules(0), database(0), client_program(0),
          server_module(0), library(0), join_in_game(false), revenue_per_mille(false),
          revenue_min_win(100), server_version(0), client_version(0), trace(0) {}
};

// A frame releases its manager, tables and robots in any order, so the last one frees this.
class Service : public OwnHeap {
public:
    const Identity identity;
    const TsApi *api;
    // Null until a room has opened.
    TsRoom *room;
    TsRoomInfo info;
    // How many of the library's points make one of the frame's.
    int scale;
    // The library cuts a score or a balance to this many points, up or down.
    int64_t score_limit;

    explicit Service(const Identity &described)
        : identity(described), api(0), room(0), scale(1), score_limit(0), library_(0), server_id_(0),
          holders_(1), name_at_(0), extension_at_(0) {
        prepare(info);
        if (!system::own_path(path_, sizeof path_)) path_[0] = 0;
        size_t end = 0;
        for (; path_[end]; end++) {
            if (path_[end] == '/' || path_[end] == '\\') name_at_ = end + 1;
            if (path_[end] == '.') extension_at_ = end;
        }
        if (extension_at_ <= name_at_) extension_at_ = end;
    }

    Service *hold() {
        system::count_up(&holders_);
        return this;
    }

    void let_go() {
        if (system::count_down_to_zero(&holders_)) delete this;
    }

    const char *module_name() const {
        return identity.server_module ? identity.server_module : path_ + name_at_;
    }

    // Opens the room, or logs why it cannot.
    bool open_room(uint16_t server_id, TsRoomOptions options) {
        server_id_ = server_id;
        options.base_rules = identity.rules;
        Line report;
        const bool is_open = load_library(report) && open_with_file(options, report);
        log(is_open ? TS_LOG_INFO : TS_LOG_ERROR, is_open ? "open: " : "cannot open: ", report.text());
        return is_open;
    }

    void log(uint32_t level, const char *subject, const char *text) const {
        const Moment now = system::local_time();
        Line line;
        line.number(now.year, 4) << "-";
        line.number(now.month, 2) << "-";
        line.number(now.day, 2) << " ";
        line.number(now.hour, 2) << ":";
        line.number(now.minute, 2) << ":";
        line.number(now.second, 2);
        line << (level == TS_LOG_INFO ? " info " : level == TS_LOG_WARNING ? " warning " : " error ");
        const size_t message_at = line.length();
        line << "room " << server_id_ << " " << subject;
        line.append(text, Line::CAPACITY - line.length() - 32);
        TABLESINK_TRY
        if (identity.trace) identity.trace(level, line.text() + message_at);
        TABLESINK_ON_EXCEPTION(line << " (the trace function threw)")
        write_log(line << system::LINE_END);
    }

private:
    enum { MAX_RULES_BYTES = 1 << 20, MAX_LOG_BYTES = 16 << 20, PATH_BYTES = 780 };

    void *library_;
    size_t server_id_;
    system::Counter holders_;
    char path_[PATH_BYTES];
    size_t name_at_, extension_at_;

    Service(const Service &);
    Service &operator=(const Service &);

    ~Service() {
        if (room) api->ReleaseRoom(room);
        if (library_) system::close_library(library_);
    }

    // The module's path without its extension.
    Line &stem(Line &path) const { return path.append(path_, extension_at_); }

    void write_log(const Line &line) const {
        Line path;
        stem(path) << ".log";
        const uint32_t size = system::append_file(path.text(), line.text(), line.length());
        if (size == 0) system::last_resort(line.text());
        if (size <= MAX_LOG_BYTES) return;
        Line older;
        system::replace_file(path.text(), (stem(older) << ".old.log").text());
    }

    bool load_library(Line &cause) {
        if (api) return true;
        Line path, fault;
        path.append(path_, name_at_) << (identity.library ? identity.library : system::LIBRARY_FILE);
        if (void *library = system::open_library(path.text(), fault)) {
            const TsGetApiFn entry = system::find_entry(library);
            const TsApi *offered = entry ? entry(TS_API_VERSION) : 0;
            if (offered && offered->size >= sizeof(TsApi)) {
                library_ = library;
                api = offered;
                return true;
            }
            fault << (entry ? "its version does not match this module" : "it has no TsGetApi");
            system::close_library(library);
        }
        cause << path.text() << ": " << fault.text();
        return false;
    }

    // Tries Module.ID.json, then Module.json, then the module's own rules alone.
    bool open_with_file(const TsRoomOptions &options, Line &report) {
        // One byte more than the library takes, so that it refuses a file that is too long.
        char *text = static_cast<char *>(system::allocate(MAX_RULES_BYTES + 1));
        if (!text) {
            report << "out of memory";
            return false;
        }
        uint32_t length = 0;
        ReadResult result = FILE_ABSENT;
        for (int shared = 0; shared < 2 && result == FILE_ABSENT; shared++) {
            Line path;
            if (shared) stem(path) << ".json";
            else stem(path) << "." << server_id_ << ".json";
            result = system::read_file(path.text(), text, MAX_RULES_BYTES + 1, &length);
            if (result != FILE_ABSENT) report << path.text() << ": ";
        }
        bool is_open = false;
        if (result == FILE_UNREADABLE) report << "the file cannot be read";
        else if (result == FILE_READ) is_open = open_with(text, length, options, report);
        else is_open = open_with("{}", 2, options, report << "no rules file: ");
        system::release(text);
        return is_open;
    }

    bool open_with(const char *rules, uint32_t length, const TsRoomOptions &options, Line &report) {
        Failure failure;
        TsRoom *opened = 0;
        TsRoomInfo found;
        prepare(found);
        if (api->OpenRoom(rules, length, &options, &opened, &failure) != TS_OK
            || api->GetRoomInfo(opened, &found, &failure) != TS_OK) {
            report << failure.message;
        } else if (found.chair_count != identity.chairs) {
            report << "the rules seat " << found.chair_count << ", and this module's tables have "
                   << identity.chairs << " chairs";
        } else {
            report << found.game << " on the " << found.wire << " wire";
            api->ReleaseRoom(room);
            room = opened;
            info = found;
            score_limit = options.score_limit ? options.score_limit : (static_cast<int64_t>(1) << 53) - 1;
            return true;
        }
        api->ReleaseRoom(opened);
        return false;
    }
};

} // namespace
} // namespace tablesink

#endif
