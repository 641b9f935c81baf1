// A room's tables and robots, which a swap must reach even if the frame never calls them.
#ifndef TABLESINK_ADAPTER_FOLLOWERS_HPP
#define TABLESINK_ADAPTER_FOLLOWERS_HPP

#include "generation.hpp"
#include "lock.hpp"

namespace tablesink {
namespace {

class Follower {
public:
    // Leaves an old generation, unless a round or a call is under way. True if it did.
    virtual bool catch_up() = 0;

protected:
    Follower() : next_(0), link_(0) {}
    virtual ~Follower() {}
    // It is only ever a member. Without this, its destructor would need the C++ runtime's.
    static void operator delete(void *) {}

private:
    friend class Followers;

    Follower *next_;
    // The pointer that points here, or null if it is in no list.
    Follower **link_;
};

class Followers {
public:
    Followers() : first_(0), list_lock_(0), by_table_(0), table_count_(0), tables_lock_(0) {}
    ~Followers() { system::release(by_table_); }

    void add(Follower &follower) {
        const Lock lock(list_lock_);
        follower.next_ = first_;
        follower.link_ = &first_;
        if (first_) first_->link_ = &follower.next_;
        first_ = &follower;
    }

    void remove(Follower &follower) {
        const Lock lock(list_lock_);
        if (!follower.link_) return;
        *follower.link_ = follower.next_;
        if (follower.next_) follower.next_->link_ = follower.link_;
        follower.link_ = 0;
    }

    // True if it should be called again soon. A robot can move only after its table has.
    bool move_some() {
        const Lock lock(list_lock_);
        size_t moved = 0;
        for (Follower *each = first_; each && moved < MOVES_AT_ONCE; each = each->next_) moved += each->catch_up();
        return moved > 0;
    }

    // A table says which generation it holds, or null, before it lets go of the last one.
    void note_table(size_t id, Generation *generation) {
        const Lock lock(tables_lock_);
        if (id < table_count_ || grow(id * 2 + 1)) by_table_[id] = generation;
    }

    bool is_table_on(size_t id, const Generation *generation) {
        const Lock lock(tables_lock_);
        return id < table_count_ && by_table_[id] == generation;
    }

    // Null for an unknown table.
    Generation *hold_for_table(size_t id) {
        const Lock lock(tables_lock_);
        return id < table_count_ && by_table_[id] ? by_table_[id]->hold() : 0;
    }

private:
    // It bounds how long one of the frame's calls is held.
    enum { MOVES_AT_ONCE = 200 };

    Follower *first_;
    system::Counter list_lock_;
    Generation **by_table_;
    size_t table_count_;
    system::Counter tables_lock_;

    Followers(const Followers &);
    Followers &operator=(const Followers &);

    bool grow(size_t count) {
        Generation **larger = static_cast<Generation **>(system::allocate(count * sizeof *larger));
        if (!larger) return false;
        for (size_t id = 0; id < count; id++) larger[id] = id < table_count_ ? by_table_[id] : 0;
        system::release(by_table_);
        by_table_ = larger;
        table_count_ = count;
        return true;
    }
};

} // namespace
} // namespace tablesink

#endif
