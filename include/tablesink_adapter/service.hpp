// What a module's tables and robots share: the log, the records, the worker, and the rules and library in
// force, which follow the files on disk.
#ifndef TABLESINK_ADAPTER_SERVICE_HPP
#define TABLESINK_ADAPTER_SERVICE_HPP

#include "followers.hpp"
#include "generation.hpp"
#include "identity.hpp"
#include "records.hpp"
#include "timer.hpp"
#include "worker.hpp"

namespace tablesink {
namespace {

// Every fork numbers a user's status alike.
enum { USER_SEATED = 2, USER_LOOKON = 4, USER_PLAYING = 5, USER_OFFLINE = 6 };

// A frame releases its manager, tables and robots in any order, so the last one frees this.
class Service : public Shared<Service> {
public:
    const Identity identity;
    // As the room opened. No swap changes its chairs or its start mode.
    TsRoomInfo info;
    // How many of the library's points make one of the frame's.
    int scale;
    TimerHabits timer_habits;
    Followers followers;

    Service(const Identity &described, Worker &worker)
        : identity(described), scale(1), log_(module_, described.trace), records_(module_, log_),
          worker_(worker.hold()), hurried_moves_(0), current_(0), current_lock_(0), tending_(0), looked_ms_(0),
          has_more_to_move_(false), will_retry_(false) {
        prepare(info);
        prepare(options_);
        module_.folder(library_path_) << (identity.library ? identity.library : system::LIBRARY_FILE);
    }

    ~Service() {
        worker_->let_go();
        if (current_) current_->let_go();
    }

    const char *module_name() const { return identity.server_module ? identity.server_module : module_.name(); }
    void log(uint32_t level, const char *subject, const char *text) const { log_.write(level, subject, text); }
    Records &records() { return records_; }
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
        look_at_records();
        return true;
    }

    // The manager goes. A frame may unload the module next, even with robots that it never released.
    void close() {
        worker_->stop();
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

    // The worker only thinks, so the frame's calls carry the upkeep. `ticks_ms` may be old.
    void tend_if_due(uint32_t ticks_ms) {
        if (ticks_ms - looked_ms_ >= LOOK_GAP_MS || has_more_to_move_) tend();
    }

private:
    enum { LOOK_GAP_MS = 1000 };

    // What the rules file and the library's file were at one moment.
    struct Files {
        FileStamp rules, library;
        bool operator==(const Files &other) const { return rules == other.rules && library == other.library; }
    };

    ModulePath module_;
    Log log_;
    Records records_;
    Worker *worker_;
    system::Counter hurried_moves_;
    Line library_path_;
    TsRoomOptions options_;
    uint8_t custom_rule_[4096];
    // Written under both locks, so either will do for reading.
    Generation *volatile current_;
    mutable system::Counter current_lock_;
    system::Counter tending_;
    volatile uint32_t looked_ms_;
    volatile bool has_more_to_move_;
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

    Generation *open_first(Line &report) {
        Library *library = current_ ? current_->library->hold() : Library::load_first(library_path_, log_, report);
        if (!library) return 0;
        const RulesFile rules(module_, log_.server_id);
        judged_.rules = rules.stamp();
        judged_.library = library->stamp;
        seen_ = judged_;
        looked_ms_ = TABLESINK_TICKS_MS();
        Generation *first = Generation::open(*library, rules, options_, identity.chairs, 0, report);
        library->let_go();
        return first;
    }

    void make_current(Generation *next) {
        Generation *previous = current_;
        {
            const Lock lock(current_lock_);
            current_ = next;
        }
        if (previous) previous->let_go();
    }

    // Loading and moving tables fall in different calls, so that neither holds the frame for long.
    TABLESINK_COLD void tend() {
        const Lock lock(tending_, Lock::IF_FREE);
        if (!lock.is_held()) return;
        const uint32_t now_ms = TABLESINK_TICKS_MS();
        const bool is_time_to_look = now_ms - looked_ms_ >= LOOK_GAP_MS;
        if (!is_time_to_look && !has_more_to_move_) return;
        if (is_time_to_look) {
            looked_ms_ = now_ms;
            look_at_records();
        }
        has_more_to_move_ = (is_time_to_look && look()) || followers.move_some();
    }

    void look_at_records() {
        const bool was_on = records_.is_on();
        records_.look();
        if (!was_on) warn_if_unrecorded(*current_->library);
    }

    void warn_if_unrecorded(const Library &library) const {
        if (!records_.is_on() || library.record) return;
        log(TS_LOG_ERROR, "", "the library lacks the extension tablesink.record/1, so no round is recorded");
    }

    // True if it has made a swap.
    bool look() {
        const RulesFile rules(module_, log_.server_id);
        Files files;
        files.rules = rules.stamp();
        system::stamp_file(library_path_.text(), files.library);
        const bool has_settled = files == seen_, is_news = !(files == judged_);
        // Half a rules file is refused, so one that opens need not be seen twice. A missing one must.
        const bool is_plain_save = files.library == current_->library->stamp && rules.source >= current_->rules_source;
        seen_ = files;
        if (!(is_news || will_retry_) || !(has_settled || is_plain_save)) return false;
        const bool reports_refusal = has_settled && is_news;
        will_retry_ = false;
        // A library that is refused does not hold back new rules.
        const bool has_swapped =
            (!(files.library == current_->library->stamp) && swap_library(rules, files.library, reports_refusal))
            || (!(files.rules == current_->rules_stamp) && swap_to(*current_->library, rules, reports_refusal));
        if (has_swapped || has_settled) judged_ = files;
        return has_swapped;
    }

    bool swap_library(const RulesFile &rules, const FileStamp &stamp, bool reports_refusal) {
        Line cause;
        Library *library = Library::load_next(library_path_, stamp, log_, will_retry_, cause);
        if (!library) return refuse(cause, reports_refusal);
        const bool has_swapped = swap_to(*library, rules, reports_refusal);
        library->let_go();
        return has_swapped;
    }

    bool swap_to(Library &library, const RulesFile &rules, bool reports_refusal) {
        Line report;
        if (&library != current_->library) report << library_path_.text() << " with ";
        Generation *next = Generation::open(library, rules, options_, identity.chairs, current_, report);
        if (!next) return refuse(report, reports_refusal);
        log(TS_LOG_INFO, "swapped: ", report.text());
        if (next->info.min_enter_score != current_->info.min_enter_score && next->info.min_enter_score != info.min_enter_score) {
            log(TS_LOG_WARNING, "", "the rules' least entry score has changed, but the frame's own setting stays until a restart");
        }
        if (&library != current_->library) {
            current_->library->note_replaced();
            warn_if_unrecorded(library);
        }
        make_current(next);
        return true;
    }

    bool refuse(const Line &cause, bool is_reported) const {
        if (is_reported) log(TS_LOG_ERROR, "swap refused, and the room runs on: ", cause.text());
        return false;
    }
};

} // namespace
} // namespace tablesink

#endif
