// Has the library write a room's status every few seconds. That takes a thread of its own, since a
// frame never calls an empty room, and neither a table nor a robot may wait for the disk. The
// thread never calls the frame, or frees a library.
#ifndef TABLESINK_ADAPTER_STATUS_HPP
#define TABLESINK_ADAPTER_STATUS_HPP

#include "generation.hpp"
#include "worker.hpp"

namespace tablesink {
namespace {

class RoomStatus : public Shared<RoomStatus> {
public:
    // Null if memory or handles are short.
    static RoomStatus *create() {
        RoomStatus *status = new RoomStatus;
        if (!status || status->end_.is_made()) return status;
        status->let_go();
        return 0;
    }

    // Moves the counts to the newest generation. While the status is being written it does nothing,
    // so call it again.
    void follow(Generation &newest) {
        if (&newest == generation_ || has_closed_) return;
        Generation *previous = generation_;
        {
            const Lock writing(writing_, Lock::IF_FREE);
            if (!writing.is_held()) return;
            const Lock counting(counting_);
            generation_ = newest.hold();
            if (previous) pass_counts(*previous);
        }
        if (previous) previous->let_go();
    }

    // Takes over what a replaced library has counted since.
    void collect(const Generation &from) {
        const Lock counting(counting_);
        if (generation_) pass_counts(from);
    }

    void count_refused_swap() {
        const Lock counting(counting_);
        if (generation_) generation_->library->status->CountRefusedSwap(generation_->room, 0);
    }

    void set_swap_refused(bool is_refused) { is_swap_refused_ = is_refused; }
    void note_halt() { is_halted_ = true; }

    // For a room that has a table. A frame also opens one just to check its options.
    void start(const Log &log) {
        if (system::swap_flag(&has_started_, true)) return;
        quiet_log_.server_id = log.server_id;
        write(log);
        hold();
        has_thread_ = thread_.start(*this);
        if (has_thread_) return;
        log.write(TS_LOG_WARNING, "", "no thread can be started to write the status, so the room will look stale");
        let_go();
    }

    void close(const Log &log) {
        has_closed_ = true;
        end_.ring();
        if (has_thread_) thread_.join();
        Generation *last = generation_;
        TsLogLine note;
        prepare(note);
        {
            const Lock writing(writing_, Lock::IF_FREE);
            // The thread is stuck on the disk, or was killed there, so its library must stay.
            if (!writing.is_held() || !last) return;
            if (has_started_) write_files(TS_STATUS_CLOSED, note);
            const Lock counting(counting_);
            generation_ = 0;
        }
        if (note.text[0]) log.write(note.level, "", note.text);
        last->let_go();
    }

    // The thread's own function.
    void run() {
        while (!end_.rings_within(GAP_SECONDS)) write(quiet_log_);
        let_go();
    }

private:
    enum { GAP_SECONDS = 5 };

    ModulePath module_;
    // It has no trace function, which would be the frame's.
    Log quiet_log_;
    system::Bell end_;
    system::Thread<RoomStatus> thread_;
    // Changed under both locks, so either will do for reading. Only `writing_` is held on the disk.
    Generation *volatile generation_;
    system::Counter writing_, counting_, has_started_;
    volatile bool has_thread_, has_closed_, is_swap_refused_, is_halted_;

    RoomStatus()
        : quiet_log_(module_, 0), generation_(0), writing_(0), counting_(0), has_started_(0), has_thread_(false), has_closed_(false),
          is_swap_refused_(false), is_halted_(false) {}

    // The generations of one library count together.
    void pass_counts(const Generation &from) const {
        if (from.files == generation_->files) return;
        Failure failure;
        Bytes counts;
        if (counts.take_text(from.library->status->TakeCounts, from.room, failure) != TS_OK) return;
        generation_->library->status->AddCounts(generation_->room, counts.data, counts.length, 0);
    }

    void write(const Log &log) {
        TsLogLine note;
        prepare(note);
        {
            const Lock writing(writing_);
            if (generation_) write_files(0, note);
        }
        if (note.text[0]) log.write(note.level, "", note.text);
    }

    void write_files(uint32_t flags, TsLogLine &note) const {
        if (is_swap_refused_) flags |= TS_STATUS_SWAP_REFUSED;
        if (is_halted_) flags |= TS_STATUS_HALTED;
        generation_->files->write_status(generation_->room, flags, note);
    }
};

} // namespace
} // namespace tablesink

#endif
