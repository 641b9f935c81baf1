// A frame's robot. It is only a client: it knows what its chair is sent, and sends bytes back.
#ifndef TABLESINK_ADAPTER_ROBOT_HPP
#define TABLESINK_ADAPTER_ROBOT_HPP

#include "service.hpp"

namespace tablesink {
namespace {

// A frame deletes a robot whose handler returns false, so none of these fails.
class Robot : public Follower {
public:
    explicit Robot(Service &service)
        : service_(service.hold()), item_(0), generation_(0), client_(0), table_id_(0), chair_(TS_CHAIR_ALL),
          planned_(TS_ROBOT_WAIT), busy_(0) {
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
        const Lock turn(busy_);
        forget();
        return true;
    }

    bool on_scene(BYTE game_status, const void *data, WORD length) {
        const Lock turn(busy_);
        Failure failure;
        if (!has_client()) return true;
        planned_ = TS_ROBOT_WAIT;
        check(generation_->api->OnClientScene(client_, game_status, bytes(data), length, &failure), failure);
        return plan();
    }

    bool on_message(WORD sub, const void *data, WORD length) {
        const Lock turn(busy_);
        Failure failure;
        if (!has_client()) return true;
        check(generation_->api->OnClientMessage(client_, sub, bytes(data), length, &failure), failure);
        return plan();
    }

    // It acts only here: some frames would run a reply in the middle of the table's broadcast.
    bool on_timer(UINT timer_id) {
        if (timer_id != TIMER_ID) return true;
        TsMove move;
        const uint32_t step = decide(move);
        if (step == TS_ROBOT_READY) item_->SendUserReady(0, 0);
        if (step == TS_ROBOT_MOVE) item_->SendSocketData(move.sub, move.data, move.length);
        return true;
    }

    bool catch_up() {
        if (!generation_ || service_->is_current(generation_)) return false;
        const Lock turn(busy_, Lock::IF_FREE);
        return turn.is_held() && drop_outdated_client();
    }

private:
    // The classic frame keeps ids below 500 for itself.
    enum { TIMER_ID = 501 };

    Service *service_;
    IAndroidUserItem *item_;
    // Its table's, when the client was made. Both are null, or neither is.
    Generation *volatile generation_;
    TsClient *client_;
    WORD table_id_, chair_;
    uint32_t planned_;
    // One frame runs a robot's timer and its messages on different threads, and a client takes
    // one call at a time.
    system::Counter busy_;

    Robot(const Robot &);
    Robot &operator=(const Robot &);

    static const uint8_t *bytes(const void *data) { return static_cast<const uint8_t *>(data); }

    bool check(int32_t status, const Failure &failure) const {
        if (status != TS_OK) service_->log(TS_LOG_WARNING, "robot: ", failure.message);
        return status == TS_OK;
    }

    void drop_client() {
        if (!client_) return;
        generation_->api->ReleaseClient(client_);
        generation_->let_go();
        generation_ = 0;
        client_ = 0;
    }

    void forget() {
        drop_client();
        chair_ = TS_CHAIR_ALL;
        planned_ = TS_ROBOT_WAIT;
    }

    // Its messages may lag behind its table, so it waits until it has seen the round end. A new
    // client needs nothing but the next round's messages.
    bool drop_outdated_client() {
        if (!client_ || planned_ != TS_ROBOT_READY || service_->is_current(generation_)) return false;
        if (service_->followers.is_table_on(table_id_, generation_)) return false;
        drop_client();
        return true;
    }

    // The turn ends before the send, whose answer may arrive before it returns.
    uint32_t decide(TsMove &move) {
        const Lock turn(busy_);
        const uint32_t step = client_ ? next_step().step : planned_;
        if (step != TS_ROBOT_MOVE) return step;
        Failure failure;
        move.size = sizeof move;
        planned_ = TS_ROBOT_WAIT;
        return check(generation_->api->GetBotMove(client_, TS_BOT_ROOM, &move, &failure), failure) ? step : TS_ROBOT_WAIT;
    }

    bool has_client() {
        if (!item_ || !service_->is_open()) return false;
        const WORD chair = item_->GetChairID();
        if (chair != chair_) forget();
        chair_ = chair;
        drop_outdated_client();
        // A message can still be on its way to a robot that has stood up.
        return client_ || (chair_ != TS_CHAIR_ALL && make_client());
    }

    // It must play by the rules of its table's round, which may not be the newest.
    bool make_client() {
        table_id_ = item_->GetTableID();
        const TsUser user = {sizeof(TsUser), static_cast<uint32_t>(item_->GetUserID()), chair_, 0};
        Generation *generation = service_->followers.hold_for_table(table_id_);
        if (!generation) generation = service_->hold_current();
        Failure failure;
        const bool is_made = check(generation->api->CreateClient(generation->room, &user, &client_, &failure), failure);
        if (is_made) generation_ = generation;
        else generation->let_go();
        return is_made;
    }

    TsRobotPlan next_step() const {
        TsRobotPlan next = {sizeof(TsRobotPlan), TS_ROBOT_WAIT, 0};
        generation_->api->PlanRobot(client_, &next, 0);
        return next;
    }

    bool plan() {
        const TsRobotPlan next = next_step();
        if (next.step != planned_ && next.step != TS_ROBOT_WAIT) {
            item_->SetGameTimer(TIMER_ID, next.delay_seconds);
        }
        planned_ = next.step;
        return true;
    }
};

} // namespace
} // namespace tablesink

#endif
