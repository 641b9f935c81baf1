// A frame's robot. It is only a client: it knows what its chair is sent, and sends bytes back.
// It begins to think when it is due, and moves when its timer expires.
#ifndef TABLESINK_ADAPTER_ROBOT_HPP
#define TABLESINK_ADAPTER_ROBOT_HPP

#include "service.hpp"
#include "thought.hpp"

// Define it as true where the frame's clock is virtual, and so outruns any thread: a robot's timer
// then holds the frame until the move is found.
#ifndef TABLESINK_WAITS_FOR_ROBOTS
#define TABLESINK_WAITS_FOR_ROBOTS false
#endif

namespace tablesink {
namespace {

// A frame deletes a robot whose handler returns false, so none of these fails.
class Robot : public Follower {
public:
    explicit Robot(Service &service)
        : service_(service.hold()), item_(0), generation_(0), client_(0), thought_(service.worker()),
          planned_(TS_ROBOT_WAIT), is_late_(false), late_since_ms_(0), busy_(0) {
        service_->followers.add(*this);
    }

    ~Robot() {
        service_->followers.remove(*this);
        reset();
        service_->let_go();
    }

    bool attach(IAndroidUserItem *item) {
        item_ = item;
        return item != 0;
    }

    // The robot has left its table, and the frame has killed its timers.
    bool reset() {
        Errands errands;
        {
            const Lock turn(busy_);
            forget(errands);
        }
        return run(errands);
    }

    bool on_scene(BYTE game_status, const void *data, WORD length) { return read(SCENE, game_status, data, length); }
    bool on_message(WORD sub, const void *data, WORD length) { return read(MESSAGE, sub, data, length); }

    // It acts only here: some frames would run a reply in the middle of the table's broadcast.
    bool on_timer(UINT timer_id) {
        if (timer_id != TIMER_ID) return true;
        Errands errands;
        TsMove move;
        const uint32_t step = decide(move, errands);
        run(errands);
        // A room of resting robots gets no other call in which to see that its limit was raised.
        if (step == TS_ROBOT_REST) service_->tend_if_due(TABLESINK_TICKS_MS());
        // The long timer may have replaced one that a deal on another thread had just set.
        if (is_between_rounds(step) && has_move_planned()) item_->SetGameTimer(TIMER_ID, SHORTEST_TIMER_SECONDS);
        if (step == TS_ROBOT_READY && is_just_seated()) item_->SendUserReady(0, 0);
        if (step == TS_ROBOT_MOVE) item_->SendSocketData(move.sub, move.data, move.length);
        return true;
    }

    bool catch_up() {
        if (!generation_ || service_->is_current(generation_)) return false;
        Errands errands;
        {
            const Lock turn(busy_, Lock::IF_FREE);
            if (!turn.is_held() || !drop_outdated_client(errands)) return false;
        }
        return run(errands);
    }

private:
    // The classic frame keeps ids below 500 for itself.
    enum { TIMER_ID = 501 };
    // How long past its timer a move may be before a quick one takes its place.
    enum { PATIENCE_MS = 3000 };
    // Frames count a timer that is set inside an expiry in that same pulse, so one of a second
    // would expire at once, again and again.
    enum { SHORTEST_TIMER_SECONDS = 2 };
    // A start that fails leaves everyone unready, and a robot is sent nothing about it.
    enum { READY_CHECK_SECONDS = 30 };
    enum Packet { SCENE, MESSAGE };

    struct Seat {
        WORD table_id, chair;
        uint32_t user_id;

        Seat() : table_id(0), chair(TS_CHAIR_ALL), user_id(0) {}
    };

    // All that may call the frame. It waits until `busy_` is free, since the frame may take a lock
    // of its own, which another thread holds while it calls this robot.
    struct Errands {
        // 0: no timer.
        uint32_t timer_seconds;
        bool has_failed, was_hurried, lacked_thread;
        Failure failure;
        // The last holder of a replaced library logs its unloading.
        Generation *left, *unused;

        Errands() : timer_seconds(0), has_failed(false), was_hurried(false), lacked_thread(false), left(0), unused(0) {}

        bool check(int32_t status) {
            has_failed = status != TS_OK;
            return !has_failed;
        }
    };

    Service *service_;
    IAndroidUserItem *item_;
    // Its table's, when the client was made. Both are null, or neither is.
    Generation *volatile generation_;
    TsClient *client_;
    Thought thought_;
    Seat seat_;
    uint32_t planned_;
    bool is_late_;
    uint32_t late_since_ms_;
    // One frame runs a robot's timer and its messages on different threads, and a client takes
    // one call at a time.
    system::Counter busy_;

    Robot(const Robot &);
    Robot &operator=(const Robot &);

    bool run(const Errands &errands) const {
        if (errands.left) errands.left->let_go();
        if (errands.unused) errands.unused->let_go();
        if (errands.has_failed) service_->note_failed_robot(errands.failure);
        if (errands.was_hurried) service_->note_hurried_robot(errands.lacked_thread);
        const uint32_t seconds = errands.timer_seconds, shortest = SHORTEST_TIMER_SECONDS;
        if (seconds) item_->SetGameTimer(TIMER_ID, seconds < shortest ? shortest : seconds);
        return true;
    }

    static bool is_between_rounds(uint32_t step) { return step == TS_ROBOT_READY || step == TS_ROBOT_REST; }

    bool has_move_planned() {
        const Lock turn(busy_);
        return planned_ == TS_ROBOT_MOVE;
    }

    bool is_just_seated() const {
        IServerUserItem *user = item_->GetMeUserItem();
        return user && user->GetUserStatus() == USER_SEATED;
    }

    Seat ask_for_seat() const {
        Seat seat;
        seat.chair = item_->GetChairID();
        if (seat.chair == TS_CHAIR_ALL) return seat;
        seat.table_id = item_->GetTableID();
        seat.user_id = static_cast<uint32_t>(item_->GetUserID());
        return seat;
    }

    // `id` is a scene's game status, or a message's sub-command.
    bool read(Packet packet, WORD id, const void *data, WORD length) {
        if (!item_ || !service_->is_open()) return true;
        const Seat seat = ask_for_seat();
        const uint8_t *bytes = static_cast<const uint8_t *>(data);
        Errands errands;
        {
            const Lock turn(busy_);
            if (has_client(seat, errands)) {
                const TsApi &api = *generation_->api;
                if (packet == SCENE) planned_ = TS_ROBOT_WAIT;
                // The library logs a packet that it cannot read.
                if (packet == SCENE) api.OnClientScene(client_, static_cast<BYTE>(id), bytes, length, 0);
                else api.OnClientMessage(client_, id, bytes, length, 0);
                plan(errands);
            }
        }
        return run(errands);
    }

    void drop_client(Errands &errands) {
        if (!client_) return;
        thought_.drop();
        generation_->api->ReleaseClient(client_);
        errands.left = generation_;
        generation_ = 0;
        client_ = 0;
    }

    void forget(Errands &errands) {
        drop_client(errands);
        seat_.chair = TS_CHAIR_ALL;
        planned_ = TS_ROBOT_WAIT;
    }

    // Its messages may lag behind its table, so it waits until it has seen the round end. A new
    // client needs nothing but the next round's messages.
    bool drop_outdated_client(Errands &errands) {
        if (!client_ || !is_between_rounds(planned_) || service_->is_current(generation_)) return false;
        if (service_->followers.is_table_on(seat_.table_id, generation_)) return false;
        drop_client(errands);
        return true;
    }

    // The turn ends before the send, whose answer may arrive before it returns.
    uint32_t decide(TsMove &move, Errands &errands) {
        const Lock turn(busy_);
        // After a swap, only a client of the new rules knows whether it may get ready.
        if (!client_ && is_between_rounds(planned_)) make_client(errands);
        const uint32_t step = client_ ? next_step().step : planned_;
        if (is_between_rounds(step)) errands.timer_seconds = READY_CHECK_SECONDS;
        if (step != TS_ROBOT_MOVE) return step;
        const int32_t status = find_move(move, errands);
        if (status == TS_PENDING) {
            errands.timer_seconds = SHORTEST_TIMER_SECONDS;
            return TS_ROBOT_WAIT;
        }
        planned_ = TS_ROBOT_WAIT;
        return errands.check(status) ? step : TS_ROBOT_WAIT;
    }

    int32_t find_move(TsMove &move, Errands &errands) {
        const TsApi &api = *generation_->api;
        move.size = sizeof move;
        if (is_late_ && TABLESINK_TICKS_MS() - late_since_ms_ >= PATIENCE_MS) return hurry(move, errands);
        int32_t status;
        do status = thought_.collect(api, client_, move, errands.failure);
        while (status == TS_PENDING && (TABLESINK_WAITS_FOR_ROBOTS));
        if (!is_late_) late_since_ms_ = TABLESINK_TICKS_MS();
        is_late_ = status == TS_PENDING;
        return status;
    }

    // A plainer move is better than a table that waits for a timeout.
    int32_t hurry(TsMove &move, Errands &errands) {
        is_late_ = false;
        if (thought_.take_if_found(client_, move)) return TS_OK;
        errands.was_hurried = true;
        errands.lacked_thread = thought_.is_alone();
        return Thought::at_once(*generation_->api, client_, move, errands.failure);
    }

    bool has_client(const Seat &seat, Errands &errands) {
        if (seat.chair != seat_.chair || seat.table_id != seat_.table_id) forget(errands);
        if (!client_) service_->robot_seats.note(seat.table_id, seat.chair, seat.user_id);
        seat_ = seat;
        drop_outdated_client(errands);
        // A message can still be on its way to a robot that has stood up.
        return client_ || (seat_.chair != TS_CHAIR_ALL && make_client(errands));
    }

    // It must play by the rules of its table's round, which may not be the newest.
    bool make_client(Errands &errands) {
        const TsUser user = {sizeof(TsUser), seat_.user_id, seat_.chair, 0};
        Generation *generation = service_->followers.hold_for_table(seat_.table_id);
        if (!generation) generation = service_->hold_current();
        const bool is_made = errands.check(generation->api->CreateClient(generation->room, &user, &client_, &errands.failure));
        if (is_made) generation_ = generation;
        else errands.unused = generation;
        return is_made;
    }

    TsRobotPlan next_step() const {
        TsRobotPlan next = {sizeof(TsRobotPlan), TS_ROBOT_WAIT, 0};
        generation_->api->PlanRobot(client_, &next, 0);
        return next;
    }

    void plan(Errands &errands) {
        const TsRobotPlan next = next_step();
        if (next.step != planned_) is_late_ = false;
        if (next.step != planned_ && next.step != TS_ROBOT_WAIT) errands.timer_seconds = next.delay_seconds;
        planned_ = next.step;
        if (planned_ == TS_ROBOT_MOVE) thought_.follow(*generation_->api, client_);
        else thought_.drop();
    }
};

} // namespace
} // namespace tablesink

#endif
