// A frame's robot. It is only a client: it knows what its chair is sent, and sends bytes back.
#ifndef TABLESINK_ADAPTER_ROBOT_HPP
#define TABLESINK_ADAPTER_ROBOT_HPP

#include "service.hpp"

namespace tablesink {
namespace {

// A frame deletes a robot whose handler returns false, so none of these fails.
class Robot {
public:
    explicit Robot(Service &service)
        : service_(service.hold()), item_(0), client_(0), chair_(0), planned_(TS_ROBOT_WAIT), busy_(0) {}

    ~Robot() {
        reset();
        service_->let_go();
    }

    bool attach(IAndroidUserItem *item) {
        item_ = item;
        return item != 0;
    }

    // The robot has left its table, and the frame has killed its timers.
    bool reset() {
        const Turn turn(busy_);
        forget();
        return true;
    }

    bool on_scene(BYTE game_status, const void *data, WORD length) {
        const Turn turn(busy_);
        Failure failure;
        planned_ = TS_ROBOT_WAIT;
        if (!has_client()) return true;
        check(service_->api->OnClientScene(client_, game_status, bytes(data), length, &failure), failure);
        return plan();
    }

    bool on_message(WORD sub, const void *data, WORD length) {
        const Turn turn(busy_);
        Failure failure;
        if (!has_client()) return true;
        check(service_->api->OnClientMessage(client_, sub, bytes(data), length, &failure), failure);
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

private:
    // The classic frame keeps ids below 500 for itself.
    enum { TIMER_ID = 501 };

    Service *service_;
    IAndroidUserItem *item_;
    TsClient *client_;
    WORD chair_;
    uint32_t planned_;
    system::Counter busy_;

    // One frame runs a robot's timer and its messages on different threads, and a client takes
    // one call at a time.
    class Turn {
    public:
        explicit Turn(system::Counter &busy) : busy_(&busy) {
            while (system::swap_flag(busy_, true)) system::yield_thread();
        }
        ~Turn() { system::swap_flag(busy_, false); }

    private:
        system::Counter *busy_;
    };

    Robot(const Robot &);
    Robot &operator=(const Robot &);

    static const uint8_t *bytes(const void *data) { return static_cast<const uint8_t *>(data); }

    bool check(int32_t status, const Failure &failure) const {
        if (status != TS_OK) service_->log(TS_LOG_WARNING, "robot: ", failure.message);
        return status == TS_OK;
    }

    void forget() {
        if (client_) service_->api->ReleaseClient(client_);
        client_ = 0;
        planned_ = TS_ROBOT_WAIT;
    }

    // The turn ends before the send, whose answer may arrive before it returns.
    uint32_t decide(TsMove &move) {
        const Turn turn(busy_);
        const uint32_t step = client_ ? next_step().step : TS_ROBOT_WAIT;
        if (step != TS_ROBOT_MOVE) return step;
        Failure failure;
        move.size = sizeof move;
        planned_ = TS_ROBOT_WAIT;
        return check(service_->api->GetBotMove(client_, TS_BOT_ROOM, &move, &failure), failure) ? step : TS_ROBOT_WAIT;
    }

    bool has_client() {
        if (!item_ || !service_->room) return false;
        if (client_ && chair_ == item_->GetChairID()) return true;
        forget();
        chair_ = item_->GetChairID();
        // A message can still be on its way to a robot that has stood up.
        if (chair_ == TS_CHAIR_ALL) return false;
        Failure failure;
        const TsUser user = {sizeof(TsUser), static_cast<uint32_t>(item_->GetUserID()), chair_, 0};
        return check(service_->api->CreateClient(service_->room, &user, &client_, &failure), failure);
    }

    TsRobotPlan next_step() const {
        TsRobotPlan next = {sizeof(TsRobotPlan), TS_ROBOT_WAIT, 0};
        service_->api->PlanRobot(client_, &next, 0);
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
