// What the threads need of Linux.
#ifndef TABLESINK_ADAPTER_THREAD_POSIX_HPP
#define TABLESINK_ADAPTER_THREAD_POSIX_HPP

#include <pthread.h>
#include <semaphore.h>

namespace tablesink {
namespace {
namespace system {

class Mutex {
public:
    Mutex() : is_made_(pthread_mutex_init(&mutex_, 0) == 0) {}
    ~Mutex() {
        if (is_made_) pthread_mutex_destroy(&mutex_);
    }

    bool is_made() const { return is_made_; }
    void lock() { pthread_mutex_lock(&mutex_); }
    void unlock() { pthread_mutex_unlock(&mutex_); }

private:
    pthread_mutex_t mutex_;
    bool is_made_;
};

class Semaphore {
public:
    Semaphore() : is_made_(sem_init(&semaphore_, 0, 0) == 0) {}
    ~Semaphore() {
        if (is_made_) sem_destroy(&semaphore_);
    }

    bool is_made() const { return is_made_; }
    void post() { sem_post(&semaphore_); }
    void wait() {
        while (sem_wait(&semaphore_) != 0 && errno == EINTR) {}
    }

private:
    sem_t semaphore_;
    bool is_made_;
};

// Rung once, for one waiter. A semaphore's timeout would follow the wall clock.
class Bell {
public:
    Bell() : has_rung_(false) {
        pthread_condattr_t steady;
        pthread_condattr_init(&steady);
        pthread_condattr_setclock(&steady, CLOCK_MONOTONIC);
        is_made_ = pthread_mutex_init(&mutex_, 0) == 0 && pthread_cond_init(&rung_, &steady) == 0;
        pthread_condattr_destroy(&steady);
    }

    ~Bell() {
        if (is_made_) pthread_cond_destroy(&rung_);
        if (is_made_) pthread_mutex_destroy(&mutex_);
    }

    bool is_made() const { return is_made_; }

    void ring() {
        pthread_mutex_lock(&mutex_);
        has_rung_ = true;
        pthread_cond_signal(&rung_);
        pthread_mutex_unlock(&mutex_);
    }

    bool rings_within(int seconds) {
        timespec end;
        clock_gettime(CLOCK_MONOTONIC, &end);
        end.tv_sec += seconds;
        pthread_mutex_lock(&mutex_);
        while (!has_rung_ && pthread_cond_timedwait(&rung_, &mutex_, &end) == 0) {}
        const bool has_rung = has_rung_;
        pthread_mutex_unlock(&mutex_);
        return has_rung;
    }

private:
    pthread_mutex_t mutex_;
    pthread_cond_t rung_;
    bool is_made_, has_rung_;
};

template <class Task> class Thread {
public:
    // Calls `task.run()` on a new thread, which takes none of the frame's signals, and keeps this
    // module loaded until it is joined.
    bool start(Task &task) {
        char path[Line::CAPACITY];
        sigset_t all, before;
        sigfillset(&all);
        pthread_sigmask(SIG_SETMASK, &all, &before);
        const bool has_started = pthread_create(&thread_, 0, enter, &task) == 0;
        pthread_sigmask(SIG_SETMASK, &before, 0);
        module_ = has_started && own_path(path, sizeof path) ? dlopen(path, RTLD_LAZY | RTLD_NOLOAD) : 0;
        return has_started;
    }

    void join() {
        pthread_join(thread_, 0);
        if (module_) dlclose(module_);
    }

private:
    pthread_t thread_;
    void *module_;

    static void *enter(void *task) {
        static_cast<Task *>(task)->run();
        return 0;
    }
};

} // namespace system
} // namespace
} // namespace tablesink

#endif
