// Which players are the frame's robots. Not every frame can be asked, so ours say where they sit.
#ifndef TABLESINK_ADAPTER_ROBOT_SEATS_HPP
#define TABLESINK_ADAPTER_ROBOT_SEATS_HPP

#include "../tablesink.h"
#include "lock.hpp"

namespace tablesink {
namespace {

class RobotSeats {
public:
    RobotSeats() : user_ids_(0), count_(0), lock_(0) {}
    ~RobotSeats() { system::release(user_ids_); }

    // It need not be taken back, since no person has a robot's id.
    void note(size_t table_id, size_t chair, uint32_t user_id) {
        const size_t index = table_id * TS_MAX_CHAIRS + chair;
        const Lock lock(lock_);
        if (chair < TS_MAX_CHAIRS && (index < count_ || grow(index * 2 + 1))) user_ids_[index] = user_id;
    }

    template <class Item> bool has(size_t table_id, size_t chair, Item *item) {
        if (frame_says_so(item, 0)) return true;
        const size_t index = table_id * TS_MAX_CHAIRS + chair;
        const uint32_t user_id = static_cast<uint32_t>(item->GetUserID());
        const Lock lock(lock_);
        return user_id != 0 && index < count_ && user_ids_[index] == user_id;
    }

private:
    uint32_t *user_ids_;
    size_t count_;
    system::Counter lock_;

    RobotSeats(const RobotSeats &);
    RobotSeats &operator=(const RobotSeats &);

    template <size_t> struct IfDeclared;
    template <class Item> static bool frame_says_so(Item *item, IfDeclared<sizeof(&Item::IsAndroidUser)> *) { return item->IsAndroidUser(); }
    template <class Item> static bool frame_says_so(Item *, ...) { return false; }

    bool grow(size_t count) {
        uint32_t *larger = static_cast<uint32_t *>(system::allocate(count * sizeof *larger));
        if (!larger) return false;
        for (size_t index = 0; index < count; index++) larger[index] = index < count_ ? user_ids_[index] : 0;
        system::release(user_ids_);
        user_ids_ = larger;
        count_ = count;
        return true;
    }
};

} // namespace
} // namespace tablesink

#endif
