// What a module's tables and robots share: the log, the worker, the status, and the rules and library
// in force, which follow the files on disk.
#ifndef TABLESINK_ADAPTER_SERVICE_HPP
#define TABLESINK_ADAPTER_SERVICE_HPP

#include "followers.hpp"
#include "generation.hpp"
#include "names.hpp"
#include "robot_seats.hpp"
#include "status.hpp"
#include "timer.hpp"
#include "worker.hpp"

namespace tablesink {
namespace {

// Every fork numbers a user's status alike.
enum { USER_SEATED = 2, USER_LOOKON = 4, USER_PLAYING = 5, USER_OFFLINE = 6 };

// A frame releases its manager, tables and robots in any order, so the last one frees this.
class Service : public Shared<Service> {
public:
    // With its names in UTF-8.
    Identity identity;
    // As the room opened. No swap changes its chairs or its start mode.
    TsRoomInfo info;
    // How many of the library's points make one of the frame's.
    int scale;
    // The most chairs that a private room has had.
    volatile uint32_t most_chairs;
    TimerHabits timer_habits;
    Followers followers;
    RobotSeats robot_seats;
    RoomStatus *const status;

    Service(const Identity &described, Worker &worker, RoomStatus &room_status)
        : identity(described), scale(1), most_chairs(0), status(room_status.hold()), log_(module_, described.trace), names_(identity),
          worker_(worker.hold()), hurried_moves_(0), failed_robots_(0), early_library_(0), current_(0), current_lock_(0), tending_(0),
          looked_ms_(0), has_more_to_move_(false), is_recording_(false), will_retry_(false) {
        prepare(info);
        prepare(options_);
        system::name_file(module_.folder(library_path_), identity.library ? identity.library : system::LIBRARY_FILE);
        if (!names_.need_decoding()) return;
        Line cause;
        early_library_ = first_library(cause);
        if (!early_library_) log(TS_LOG_WARNING, "the module's names cannot be read without its library: ", cause.text());
    }

    ~Service() {
        worker_->let_go();
        status->let_go();
        if (early_library_) early_library_->let_go();
        if (current_) current_->let_go();
    }

    const char *module_name() const { return identity.server_module ? identity.server_module : module_.name(); }
    void log(uint32_t level, const char *subject, const char *text) const { log_.write(level, subject, text); }
    bool is_recording() const { return is_recording_; }
    Worker &worker() { return *worker_; }
    bool is_open() const { return current_ != 0; }
    bool is_current(const Generation *generation) const { return generation == current_; }

    // The generation that new rounds are played on, once the room is open. Let go of it.
    Generation *hold_current() const {
        const Lock lock(current_lock_);
        return current_->hold();
    }

    int64_t min_enter_score() const {
        const Lock lock(current_lock_);
        return current_ ? current_->info.min_enter_score : 0;
    }

    // Opens the room, or logs why it cannot.
    bool open_room(uint16_t server_id, const TsRoomOptions &options) {
        const Lock lock(tending_);
        log_.server_id = server_id;
        keep_options(options);
        Line report;
        Generation *first = open_first(report);
        log(first ? TS_LOG_INFO : TS_LOG_ERROR, first ? "open: " : "cannot open: ", report.text());
        if (!first) return false;
        info = first->info;
        make_current(first);
        return true;
    }

    void note_table() { status->start(log_); }

    // The manager goes. A frame may unload the module next, even with robots that it never released.
    void close() {
        worker_->stop();
        status->close(log_);
        let_go();
    }

    // Logs the first such move, the second, the fourth and so on.
    TABLESINK_COLD void note_hurried_robot(bool lacked_thread) {
        const size_t count = static_cast<size_t>(system::add(&hurried_moves_, 1));
        if (count & (count - 1)) return;
        Line line;
        line << (lacked_thread ? "there is no worker thread" : "the worker thread is behind")
             << ", so a late move was made at a lower level: " << count << " so far";
        log(TS_LOG_WARNING, "robot: ", line.text());
    }

    // One fault strikes every robot at every turn, so this logs as seldom.
    TABLESINK_COLD void note_failed_robot(const Failure &failure) {
        const size_t count = static_cast<size_t>(system::add(&failed_robots_, 1));
        if (count & (count - 1)) return;
        Line line;
        line << failure.message << ": " << count << " so far";
        log(TS_LOG_WARNING, "robot: ", line.text());
    }

    // The worker only thinks, so the frame's calls carry the upkeep. `ticks_ms` may be old.
    void tend_if_due(uint32_t ticks_ms) {
        if (ticks_ms - looked_ms_ >= LOOK_GAP_MS || has_more_to_move_) tend();
    }

private:
    enum { LOOK_GAP_MS = 1000 };

    // What the rules file and the library's file were at one moment.
    struct Files {
        uint64_t rules;
        FileStamp library;
        bool operator==(const Files &other) const { return rules == other.rules && library == other.library; }
    };

    ModulePath module_;
    Log log_;
    Names names_;
    Worker *worker_;
    system::Counter hurried_moves_, failed_robots_;
    Line library_path_;
    // Loaded for the names, which a frame asks for before it opens the room.
    Library *early_library_;
    TsRoomOptions options_;
    uint8_t custom_rule_[4096];
    // Written under both locks, so either will do for reading.
    Generation *volatile current_;
    mutable system::Counter current_lock_;
    system::Counter tending_;
    volatile uint32_t looked_ms_;
    volatile bool has_more_to_move_, is_recording_;
    // At the last look, and when a swap was last made or refused.
    Files seen_, judged_;
    // The library's file was refused only because it could not be read.
    bool will_retry_;

    void keep_options(const TsRoomOptions &options) {
        options_ = options;
        options_.base_rules = identity.rules;
        if (options_.custom_rule_length > sizeof custom_rule_) options_.custom_rule_length = sizeof custom_rule_;
        for (uint32_t index = 0; index < options_.custom_rule_length; index++) custom_rule_[index] = options.custom_rule[index];
        if (options.custom_rule) options_.custom_rule = custom_rule_;
    }

    // Let go of it.
    Library *first_library(Line &cause) {
        Library *library = early_library_;
        early_library_ = 0;
        if (!library) library = current_ ? current_->library->hold() : Library::load_first(library_path_, log_, cause);
        if (library) names_.decode(*library, log_);
        return library;
    }

    Generation *open_first(Line &report) {
        Library *library = first_library(report);
        if (!library) return 0;
        Line caveat = library->why_no_copy;
        if (caveat.length() > 0) log(TS_LOG_WARNING, "", (caveat << "; so do not replace the library while the room runs").text());
        RoomFiles *files = RoomFiles::create(*library, module_, scale, log_, report);
        library->let_go();
        if (!files) return 0;
        judged_.rules = files->state.fingerprint;
        judged_.library = library->stamp;
        seen_ = judged_;
        looked_ms_ = TABLESINK_TICKS_MS();
        Generation *first = Generation::open(*files, options_, identity.chairs, 0, report);
        files->let_go();
        return first;
    }

    void make_current(Generation *next) {
        Generation *previous = current_;
        {
            const Lock lock(current_lock_);
            current_ = next;
        }
        is_recording_ = next->files->state.is_recording != 0;
        next->files->note_in_use();
        status->follow(*next);
        if (previous) previous->let_go();
    }

    // Loading and moving tables fall in different calls, so that neither holds the frame for long.
    TABLESINK_COLD void tend() {
        const Lock lock(tending_, Lock::IF_FREE);
        if (!lock.is_held()) return;
        const uint32_t now_ms = TABLESINK_TICKS_MS();
        const bool is_time_to_look = now_ms - looked_ms_ >= LOOK_GAP_MS;
        if (!is_time_to_look && !has_more_to_move_) return;
        if (is_time_to_look) looked_ms_ = now_ms;
        has_more_to_move_ = (is_time_to_look && look()) || followers.move_some();
    }

    // True if it has made a swap.
    bool look() {
        RoomFiles &own = *current_->files;
        own.look();
        status->follow(*current_);
        is_recording_ = own.state.is_recording != 0;
        Files files;
        files.rules = own.state.fingerprint;
        system::stamp_file(library_path_.text(), files.library);
        const bool has_settled = files == seen_, is_news = !(files == judged_);
        // Half a rules file is refused, so one that opens need not be seen twice. A missing one must.
        const bool is_plain_save = files.library == current_->library->stamp && own.state.rules_source >= current_->rules_source;
        seen_ = files;
        if (!(is_news || will_retry_) || !(has_settled || is_plain_save)) return false;
        const bool reports_refusal = has_settled && is_news;
        will_retry_ = false;
        // A library that is refused does not hold back new rules.
        const bool has_swapped =
            (!(files.library == current_->library->stamp) && swap_library(files.library, reports_refusal))
            || (files.rules != current_->fingerprint && swap_to(own, reports_refusal));
        if (has_swapped || has_settled) {
            judged_ = files;
            status->set_swap_refused(!(files.library == current_->library->stamp) || files.rules != current_->fingerprint);
        }
        return has_swapped;
    }

    bool swap_library(const FileStamp &stamp, bool reports_refusal) {
        Line cause;
        Library *library = Library::load_next(library_path_, stamp, log_, will_retry_, cause);
        RoomFiles *files = library ? RoomFiles::create(*library, module_, scale, log_, cause) : 0;
        if (library) library->let_go();
        if (!files) return refuse(cause, reports_refusal);
        const bool has_swapped = swap_to(*files, reports_refusal);
        files->let_go();
        return has_swapped;
    }

    bool swap_to(RoomFiles &files, bool reports_refusal) {
        Line report;
        if (files.library != current_->library) report << library_path_.text() << " with ";
        Generation *next = Generation::open(files, options_, identity.chairs, current_, report);
        if (!next) return refuse(report, reports_refusal);
        log(TS_LOG_INFO, "swapped: ", report.text());
        if (next->info.min_enter_score != current_->info.min_enter_score && next->info.min_enter_score != info.min_enter_score) {
            log(TS_LOG_WARNING, "", "the rules' least entry score has changed, but the frame's own setting stays until a restart");
        }
        if (files.library != current_->library) current_->library->note_replaced();
        make_current(next);
        return true;
    }

    bool refuse(const Line &cause, bool is_reported) const {
        if (!is_reported) return false;
        log(TS_LOG_ERROR, "swap refused, and the room runs on: ", cause.text());
        status->count_refused_swap();
        return false;
    }
};

} // namespace
} // namespace tablesink

#endif
