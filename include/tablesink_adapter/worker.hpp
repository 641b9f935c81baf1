// The one thread on which a room's robots think. It only ever calls ContinueSearch: it never calls
// the frame, writes the log or frees a library.
#ifndef TABLESINK_ADAPTER_WORKER_HPP
#define TABLESINK_ADAPTER_WORKER_HPP

#include "base.hpp"

#ifdef _WIN32
#include "thread_windows.hpp"
#else
#include "thread_posix.hpp"
#endif

namespace tablesink {
namespace {

// A place in a circular list. Alone, it is an empty list.
class Link {
public:
    Link() : next_(this), previous_(this) {}

    // Null if the list is empty.
    Link *first() { return next_ == this ? 0 : next_; }

    void append(Link &last) {
        last.next_ = this;
        last.previous_ = previous_;
        previous_ = previous_->next_ = &last;
    }

    void unlink() {
        previous_->next_ = next_;
        next_->previous_ = previous_;
        next_ = previous_ = this;
    }

private:
    Link *next_, *previous_;

    Link(const Link &);
    Link &operator=(const Link &);
};

// One search. From `give` until it is taken back, only the worker may touch it.
struct Job : Link {
    const TsApi *api;
    TsSearch *search;
    // Of the latest slice: TS_PENDING until the search has ended.
    int32_t status;
    bool has_begun;
    Failure failure;

    Job() : api(0), search(0), status(TS_PENDING), has_begun(false) {}

    void run_slice() {
        has_begun = true;
        status = api->ContinueSearch(search, &failure);
    }
};

class Worker : public Shared<Worker> {
public:
    // Null if memory or handles are short.
    static Worker *create() {
        Worker *worker = new Worker;
        if (!worker || (worker->queues_.is_made() && worker->slice_.is_made() && worker->wake_.is_made())) return worker;
        worker->let_go();
        return 0;
    }

    // False if there is no thread to take it. The first job starts the thread, so that happens in
    // a robot's handler, and never while the module loads.
    bool give(Job &job) {
        const Guard guard(queues_);
        if (state_ == UNSTARTED) start();
        if (state_ != STARTED) return false;
        enqueue(job);
        if (is_asleep_) wake_.post();
        is_asleep_ = false;
        return true;
    }

    // True if it had to wait for the end of a slice of this job.
    bool take_back(Job &job) {
        const Guard guard(queues_);
        job.unlink();
        if (running_ != &job) return false;
        // The worker needs `queues_` to begin another slice, so this waits for one at most.
        const Guard slice_ended(slice_);
        running_ = 0;
        return true;
    }

    // Fails rather than wait.
    bool try_take_back(Job &job) {
        const Guard guard(queues_);
        job.unlink();
        return running_ != &job;
    }

    // Ends the thread for good, after its current slice. Jobs stay their owners' to take back.
    void stop() {
        queues_.lock();
        const bool has_thread = state_ == STARTED;
        state_ = STOPPED;
        queues_.unlock();
        if (!has_thread) return;
        wake_.post();
        thread_.join();
    }

    // The thread's own function.
    void run() {
        queues_.lock();
        while (state_ != STOPPED) {
            // A search's first slice goes before all others, and then they take turns.
            running_ = static_cast<Job *>(fresh_.first() ? fresh_.first() : begun_.first());
            if (running_) run_slice(*running_);
            else sleep();
        }
        queues_.unlock();
        let_go();
    }

private:
    enum State { UNSTARTED, STARTED, STOPPED };

    class Guard {
    public:
        explicit Guard(system::Mutex &mutex) : mutex_(&mutex) { mutex_->lock(); }
        ~Guard() { mutex_->unlock(); }

    private:
        system::Mutex *mutex_;
    };

    // `queues_` guards all the fields. `slice_` is held during a slice, and is taken second.
    system::Mutex queues_, slice_;
    system::Semaphore wake_;
    system::Thread<Worker> thread_;
    State state_;
    bool is_asleep_;
    Link fresh_, begun_;
    Job *running_;

    Worker() : state_(UNSTARTED), is_asleep_(false), running_(0) {}

    // The thread is one of this object's holders.
    void start() {
        if (!thread_.start(*this)) return;
        hold();
        state_ = STARTED;
    }

    void enqueue(Job &job) { (job.has_begun ? begun_ : fresh_).append(job); }

    void run_slice(Job &job) {
        job.unlink();
        slice_.lock();
        queues_.unlock();
        job.run_slice();
        slice_.unlock();
        queues_.lock();
        // A job that was taken back may be gone.
        if (running_ && job.status == TS_PENDING) enqueue(job);
        running_ = 0;
    }

    void sleep() {
        is_asleep_ = true;
        queues_.unlock();
        wake_.wait();
        queues_.lock();
    }
};

} // namespace
} // namespace tablesink

#endif
