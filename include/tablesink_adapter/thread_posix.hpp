// What the worker needs of Linux.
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

template <class Task> class Thread {
public:
    // Calls `task.run()` on a new thread, which takes none of the frame's signals.
    bool start(Task &task) {
        sigset_t all, before;
        sigfillset(&all);
        pthread_sigmask(SIG_SETMASK, &all, &before);
        const bool has_started = pthread_create(&thread_, 0, enter, &task) == 0;
        pthread_sigmask(SIG_SETMASK, &before, 0);
        return has_started;
    }

    void join() { pthread_join(thread_, 0); }

private:
    pthread_t thread_;

    static void *enter(void *task) {
        static_cast<Task *>(task)->run();
        return 0;
    }
};

} // namespace system
} // namespace
} // namespace tablesink

#endif
