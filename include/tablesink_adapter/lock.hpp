// Exclusion between a frame's threads, with nothing to set up or free.
#ifndef TABLESINK_ADAPTER_LOCK_HPP
#define TABLESINK_ADAPTER_LOCK_HPP

#include "base.hpp"

namespace tablesink {
namespace {

// Holds a flag until the end of its scope. It is not re-entrant.
class Lock {
public:
    enum Patience { WAIT, IF_FREE };

    explicit Lock(system::Counter &flag, Patience patience = WAIT) : flag_(&flag) {
        while (flag_ && system::swap_flag(flag_, true)) {
            if (patience == WAIT) system::yield_thread();
            else flag_ = 0;
        }
    }

    ~Lock() {
        if (flag_) system::swap_flag(flag_, false);
    }

    bool is_held() const { return flag_ != 0; }

private:
    system::Counter *flag_;

    Lock(const Lock &);
    Lock &operator=(const Lock &);
};

// The calls that are inside a table, on any thread and at any depth.
class Calls {
public:
    Calls() : count_(0) {}

    void enter() {
        if (system::add(&count_, 1) > BARRED) wait();
    }

    void leave() { system::add(&count_, -1); }

    // If no call is inside, keeps all of them waiting until `unbar`.
    bool bar() { return system::replace_zero(&count_, BARRED); }
    void unbar() { system::add(&count_, -BARRED); }

private:
    enum { BARRED = 1 << 24 };

    system::Counter count_;

    TABLESINK_COLD void wait() {
        while (system::add(&count_, 0) > BARRED) system::yield_thread();
    }
};

} // namespace
} // namespace tablesink

#endif
