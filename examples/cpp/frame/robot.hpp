// One of the frame's robots: a user whose client is the module's robot sink.
#ifndef EXAMPLE_ROBOT_HPP
#define EXAMPLE_ROBOT_HPP

#include "table.hpp"

class Robot : public RobotFace, public Client {
public:
    User user;
    IAndroidUserItemSink *sink;
    Table *table;
    int moves;

    Robot() : sink(0), table(0), moves(0), timer_id_(0), seconds_left_(0), is_queued_(false), sub_(0), length_(0) {
        user.client = this;
#ifndef EXAMPLE_CLASSIC
        user.is_robot = true;
#endif
    }

    using IAndroidUserItem::SendSocketData;

    void METHOD Release() {}

    void *METHOD QueryInterface(REFGUID id, DWORD version) {
        QUERYINTERFACE(IAndroidUserItem, id, version);
        QUERYINTERFACE_IUNKNOWNEX(IAndroidUserItem, id, version);
        return 0;
    }

    DWORD METHOD GetUserID() { return user.id; }
    WORD METHOD GetTableID() { return table->id; }
    WORD METHOD GetChairID() { return user.chair; }
    IServerUserItem *METHOD GetMeUserItem() { return &user; }

    // One timer is all that this frame gives a robot.
    bool METHOD SetGameTimer(UINT id, UINT seconds) {
        table->expect(id != 0 && seconds > 0 && (!seconds_left_ || id == timer_id_), "a robot timer that would not run");
        timer_id_ = id;
        seconds_left_ = seconds;
        return true;
    }

    bool METHOD KillGameTimer(UINT id) {
        if (id == 0 || id == timer_id_) seconds_left_ = 0;
        return true;
    }

    bool METHOD SendUserReady(void *, WORD) {
        if (IS_CLASSIC && !table->expect(user.status == SEATED, "a robot that sends ready when it is not just seated")) return false;
        table->ready(user);
        return true;
    }

    bool METHOD SendSocketData(WORD sub, void *data, WORD length) {
        if (!table->expect(!is_queued_ && length <= sizeof packet_, "a robot that sends too much")) return false;
        is_queued_ = true;
        sub_ = sub;
        length_ = length;
        memcpy(packet_, data, length);
        if (ROBOTS_SEND_DIRECTLY) flush();
        return true;
    }

    void on_message(WORD sub, void *data, WORD length) { survive(sink->OnEventGameMessage(sub, data, length)); }
    void on_scene(BYTE game_status, void *data, WORD length) { survive(sink->ON_ROBOT_SCENE(game_status, false, data, length)); }

    void on_stand_up() {
        seconds_left_ = 0;
        is_queued_ = false;
        sink->RESET_ROBOT_SINK();
    }

    // All robots share a pulse, once a second. It also counts a timer that an expiry has just set.
    void pulse() {
        if (seconds_left_ == 0 || --seconds_left_ > 0) return;
        survive(sink->OnEventTimer(timer_id_));
        if (table->expect(seconds_left_ != 1, "a robot timer that expires twice in one pulse") && seconds_left_) seconds_left_--;
    }

    bool is_about_to_expire() const { return seconds_left_ == 1; }

    void flush() {
        if (!is_queued_) return;
        is_queued_ = false;
        moves++;
        survive(table->game_message(user, sub_, packet_, length_));
    }

private:
    UINT timer_id_, seconds_left_;
    bool is_queued_;
    WORD sub_, length_;
    BYTE packet_[1024];

    void survive(bool was_handled) { table->expect(was_handled, "a false that would have deleted a robot"); }
};

#endif
