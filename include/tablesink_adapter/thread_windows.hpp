// What the threads need of Windows: only KERNEL32.
#ifndef TABLESINK_ADAPTER_THREAD_WINDOWS_HPP
#define TABLESINK_ADAPTER_THREAD_WINDOWS_HPP

namespace tablesink {
namespace {
namespace system {

class KernelObject {
public:
    bool is_made() const { return handle_ != 0; }

protected:
    HANDLE handle_;

    explicit KernelObject(HANDLE handle) : handle_(handle) {}
    ~KernelObject() {
        if (handle_) CloseHandle(handle_);
    }
};

// Not a critical section: a process that exits kills the worker wherever it is, and may release
// the module's objects afterwards. A dead thread's mutex can still be taken.
class Mutex : public KernelObject {
public:
    Mutex() : KernelObject(CreateMutexA(0, 0, 0)) {}
    void lock() { WaitForSingleObject(handle_, INFINITE); }
    void unlock() { ReleaseMutex(handle_); }
};

class Semaphore : public KernelObject {
public:
    Semaphore() : KernelObject(CreateSemaphoreW(0, 0, 0x7FFFFFFF, 0)) {}
    void post() { ReleaseSemaphore(handle_, 1, 0); }
    void wait() { WaitForSingleObject(handle_, INFINITE); }
};

// Rung once, for one waiter.
class Bell : public Semaphore {
public:
    void ring() { post(); }
    // 0 is WAIT_OBJECT_0.
    bool rings_within(DWORD seconds) { return WaitForSingleObject(handle_, seconds * 1000) == 0; }
};

template <class Task> class Thread : private KernelObject {
public:
    Thread() : KernelObject(0), task_(0), module_(0) {}

    // Calls `task.run()` on a new thread, which keeps this module loaded until it ends.
    bool start(Task &task) {
        char path[Line::CAPACITY];
        task_ = &task;
        module_ = own_path(path, sizeof path) ? LoadLibraryExW(Native(path), 0, 0) : 0;
        if (!module_) return false;
        DWORD id;
        handle_ = CreateThread(0, 0, enter, this, 0, &id);
        if (!handle_) FreeLibrary(module_);
        return is_made();
    }

    // No thread can begin or end while the caller holds the loader lock, as a frame does that
    // releases from a DllMain or a DLL's static destructor. The thread then ends by itself, later.
    void join() { WaitForSingleObject(handle_, PATIENCE_MS); }

private:
    enum { PATIENCE_MS = 2000 };

    Task *task_;
    HMODULE module_;

    static DWORD WINAPI enter(void *context) {
        // The task may free this object.
        const HMODULE module = static_cast<Thread *>(context)->module_;
        static_cast<Thread *>(context)->task_->run();
        FreeLibraryAndExitThread(module, 0);
        return 0;
    }
};

} // namespace system
} // namespace
} // namespace tablesink

#endif
