// What the library asks of one table's frame. `Fork` spells each call for one family of frames.
#ifndef TABLESINK_ADAPTER_HOST_HPP
#define TABLESINK_ADAPTER_HOST_HPP

#include "private_room.hpp"
#include "resync.hpp"
#include "service.hpp"

#define TABLESINK_CATCH(host, name) \
    TABLESINK_ON_EXCEPTION((host).log(TS_LOG_ERROR, "the frame threw an exception in " name))

namespace tablesink {
namespace {

template <class Fork> class Host {
public:
    // The library and rules that the table is on.
    Generation *volatile generation;
    FrameTimer timer;
    PrivateRoom private_room;
    // Who is standing up, and may be out of their chair already.
    IServerUserItem *volatile riser;
    // No frame sends to a spectator before their first scene, so until then it need not be asked to.
    bool was_watched;
    // The calls under way that tell the library of a leaver.
    system::Counter leaves;
    // The frame has started a round that the library has not been told of. Concluding cancels it.
    system::Counter is_start_put_off;

    explicit Host(Service &service)
        : generation(0), timer(service.timer_habits), private_room(service), riser(0), was_watched(false), leaves(0), is_start_put_off(0), service_(&service),
          frame_(0), table_id_(0), clock_ms_(0), ticks_ms_(TABLESINK_TICKS_MS()), lookon_hint_(0) {}

    void attach(ITableFrame *frame) {
        frame_ = frame;
        table_id_ = frame->GetTableID();
        private_room.attach(frame);
    }

    ITableFrame *frame() const { return frame_; }
    size_t table_id() const { return table_id_; }
    // When the library last read the clock.
    uint32_t ticks_ms() const { return ticks_ms_; }

    void describe(TsHost &host, bool takes_records) {
        prepare(host);
        host.context = this;
        host.GetClockMs = get_clock_ms;
        host.GetSeatInfo = get_seat_info;
        host.SendTableData = send_table_data;
        host.SendLookonData = Fork::reaches_all_spectators() ? send_lookon_data : 0;
        host.SendUserData = send_user_data;
        host.SendGameMessage = send_game_message;
        host.SendGameScene = send_game_scene;
        host.SetGameTimer = set_game_timer;
        host.KillGameTimer = kill_game_timer;
        host.SetGameStatus = set_game_status;
        host.WriteSettlement = write_settlement;
        host.WriteUserScore = write_user_score;
        host.ConcludeGame = conclude_game;
        host.GetCellScore = get_cell_score;
        host.CalculateRevenue = Fork::reckons_revenue() ? calculate_revenue : 0;
        host.Log = log_line;
        host.GetClientKind = get_client_kind;
        host.RenewScene = renew_scene;
        host.WriteRecord = takes_records ? write_record : 0;
    }

    void set_timer(uint32_t timer_id, uint32_t asked_ms, uint32_t param) {
        TABLESINK_TRY
        frame_->SetGameTimer(timer_id, asked_ms, 1, param);
        TABLESINK_CATCH(*this, "SetGameTimer")
    }

    void conclude() {
        system::swap_flag(&is_start_put_off, false);
        TABLESINK_TRY
        Fork::conclude(frame_);
        private_room.note_if_closed();
        TABLESINK_CATCH(*this, "ConcludeGame")
    }

    TABLESINK_COLD void log(uint32_t level, const char *text) const {
        Line subject;
        service_->log(level, (subject << "table " << table_id_ << ": ").text(), text);
    }

private:
    Service *service_;
    ITableFrame *frame_;
    size_t table_id_;
    uint64_t clock_ms_;
    volatile uint32_t ticks_ms_;
    WORD lookon_hint_;

    // The frames' sends only read their data, but do not say so.
    static void *payload(const uint8_t *data) { return const_cast<uint8_t *>(data); }
    static Host &of(void *context) { return *static_cast<Host *>(context); }

    // Some frames sell items to a player in mid-round, and then forgive the loss that is left unpaid.
    void check_balance(const TsScore &score, int64_t balance) const {
        if (score.score >= 0 || balance + score.score >= 0 || !Fork::is_gold(*frame_->GetGameServiceOption())) return;
        Line line;
        line << "user " << score.user_id << " has spent gold during the round, and is short of their loss by ";
        log(TS_LOG_ERROR, line.points(-(balance + score.score)).text());
    }

    // User items are pooled and reused, so each is looked up afresh and checked by its id.
    IServerUserItem *find(const TsUser &user) {
        if (!user.lookon) return with_id(Fork::sitter(frame_, user.chair), user.user_id);
        // Spectators are usually asked for in the frame's own order.
        if (IServerUserItem *next = with_id(frame_->EnumLookonUserItem(++lookon_hint_), user.user_id)) return watching(next);
        for (lookon_hint_ = 0; IServerUserItem *item = frame_->EnumLookonUserItem(lookon_hint_); lookon_hint_++) {
            if (with_id(item, user.user_id)) return watching(item);
        }
        return 0;
    }

    // One by one: a frame's own broadcast asserts, and stops, at the first spectator who is not ready.
    void tell_table(const TCHAR *text) {
        for (WORD chair = 0; chair < frame_->GetChairCount(); chair++) {
            if (IServerUserItem *item = Fork::sitter(frame_, chair)) Fork::tell_user(frame_, item, text);
        }
        for (WORD index = 0; IServerUserItem *item = frame_->EnumLookonUserItem(index); index++) {
            if (watching(item)) Fork::tell_user(frame_, item, text);
        }
    }

    // One fork goes on listing a spectator who has left, and may by now play elsewhere.
    IServerUserItem *watching(IServerUserItem *item) const {
        return item->GetUserStatus() == USER_LOOKON && item->GetTableID() == table_id_ ? item : 0;
    }

    static IServerUserItem *with_id(IServerUserItem *item, uint32_t user_id) {
        return item && item->GetUserID() == user_id ? item : 0;
    }

    static uint64_t TS_CALL get_clock_ms(void *context) {
        Host &self = of(context);
        const uint32_t ticks_ms = TABLESINK_TICKS_MS();
        self.clock_ms_ += ticks_ms - self.ticks_ms_;
        self.ticks_ms_ = ticks_ms;
        return self.clock_ms_;
    }

    static void TS_CALL get_seat_info(void *context, uint16_t chair, TsSeatInfo *info) {
        Host &self = of(context);
        TABLESINK_TRY
        if (IServerUserItem *item = Fork::sitter(self.frame_, chair)) {
            const BYTE status = Fork::has_left_match(self.frame_, item) ? static_cast<BYTE>(USER_OFFLINE) : item->GetUserStatus();
            info->user_id = static_cast<uint32_t>(item->GetUserID());
            info->score = Fork::balance(item, self.service_->scale);
            info->is_robot = self.service_->robot_seats.has(self.table_id_, chair, item);
            info->state = status == USER_PLAYING   ? TS_SEAT_PLAYING
                          : status == USER_OFFLINE ? TS_SEAT_OFFLINE
                                                   : TS_SEAT_WAITING;
        }
        TABLESINK_CATCH(self, "GetSeatInfo")
    }

    static void TS_CALL send_table_data(void *context, uint16_t chair, uint16_t sub, const uint8_t *data, uint32_t length) {
        TABLESINK_TRY
        of(context).frame_->SendTableData(chair, sub, payload(data), static_cast<WORD>(length));
        TABLESINK_CATCH(of(context), "SendTableData")
    }

    static void TS_CALL send_lookon_data(void *context, uint16_t chair, uint16_t sub, const uint8_t *data, uint32_t length) {
        if (!of(context).was_watched) return;
        TABLESINK_TRY
        of(context).frame_->SendLookonData(chair, sub, payload(data), static_cast<WORD>(length));
        TABLESINK_CATCH(of(context), "SendLookonData")
    }

    static void TS_CALL send_user_data(void *context, const TsUser *user, uint16_t sub, const uint8_t *data, uint32_t length) {
        Host &self = of(context);
        TABLESINK_TRY
        // One frame sends to the whole room if the user is null.
        if (IServerUserItem *item = self.find(*user)) {
            Fork::send_to_user(self.frame_, item, sub, payload(data), static_cast<WORD>(length));
        }
        TABLESINK_CATCH(self, "SendUserData")
    }

    static void TS_CALL send_game_message(void *context, const TsUser *user, const char *text) {
        Host &self = of(context);
        TCHAR line[256];
        if (!copy_text(line, text)) return;
        TABLESINK_TRY
        if (!user) self.tell_table(line);
        else if (IServerUserItem *item = self.find(*user)) Fork::tell_user(self.frame_, item, line);
        TABLESINK_CATCH(self, "SendGameMessage")
    }

    static void TS_CALL send_game_scene(void *context, const TsUser *user, uint8_t, const uint8_t *data, uint32_t length) {
        Host &self = of(context);
        TABLESINK_TRY
        if (IServerUserItem *item = self.find(*user)) {
            self.frame_->SendGameScene(item, payload(data), static_cast<WORD>(length));
        }
        TABLESINK_CATCH(self, "SendGameScene")
    }

    static uint32_t TS_CALL get_client_kind(void *context, uint16_t chair) {
        TABLESINK_TRY
        if (IServerUserItem *item = Fork::sitter(of(context).frame_, chair)) return Resync::client_kind(item);
        TABLESINK_CATCH(of(context), "GetClientKind")
        return TS_CLIENT_STOCK;
    }

    static void TS_CALL renew_scene(void *context, const TsUser *user, uint8_t game_status, const uint8_t *data, uint32_t length) {
        Host &self = of(context);
        TABLESINK_TRY
        if (IServerUserItem *item = self.find(*user)) {
            Resync::renew(self.frame_, item, game_status, payload(data), static_cast<WORD>(length));
        }
        TABLESINK_CATCH(self, "RenewScene")
    }

    static void TS_CALL set_game_timer(void *context, uint32_t timer_id, uint32_t delay_ms, uint32_t param) {
        const uint32_t asked_ms = of(context).timer.safe_delay(delay_ms);
        of(context).timer.note_set(asked_ms, param);
        of(context).set_timer(timer_id, asked_ms, param);
    }

    static void TS_CALL kill_game_timer(void *context, uint32_t timer_id) {
        TABLESINK_TRY
        of(context).frame_->KillGameTimer(timer_id);
        TABLESINK_CATCH(of(context), "KillGameTimer")
    }

    static void TS_CALL set_game_status(void *context, uint8_t game_status) {
        TABLESINK_TRY
        // ConcludeGame follows, and frees the table itself.
        if (game_status != TS_GAME_FREE) of(context).frame_->SetGameStatus(game_status);
        TABLESINK_CATCH(of(context), "SetGameStatus")
    }

    static void TS_CALL write_user_score(void *context, const TsScore *score) {
        Host &self = of(context);
        // No frame has a kind for it, and a draw would be counted and charged for.
        if (score->kind == TS_SCORE_VOID) return;
        // Nor does anyone pay the room's fee for a round that a leaver has ended with nothing for them.
        if (Fork::charges_for_each_write() && self.leaves > 0 && score->kind == TS_SCORE_DRAW && score->score == 0) return;
        TABLESINK_TRY
        IServerUserItem *item = with_id(Fork::sitter(self.frame_, score->chair), score->user_id);
        if (item) self.check_balance(*score, Fork::balance(item, self.service_->scale));
        IServerUserItem *unseated = self.private_room.is_possible() ? with_id(self.riser, score->user_id) : 0;
        const bool is_taken = item ? Fork::write_score(*self.service_, self.frame_, *score)
                                   : unseated && Fork::write_to_leaver(*self.service_, unseated, *score);
        if (!is_taken) {
            Line line;
            line << "the frame did not take the score of user " << score->user_id << ": ";
            self.log(TS_LOG_ERROR, line.points(score->score).text());
        }
        TABLESINK_CATCH(self, "WriteUserScore")
    }

    static void TS_CALL write_settlement(void *context, const TsSettlement *settlement) {
        const Generation &generation = *of(context).generation;
        generation.files->store_settlement(generation.room, of(context).table_id_, settlement);
        of(context).service_->status->collect(generation);
    }

    static void TS_CALL write_record(void *context, const char *text, uint32_t length) {
        of(context).generation->files->store_record(of(context).table_id_, text, length);
    }

    static void TS_CALL conclude_game(void *context) {
        of(context).conclude();
    }

    static int64_t TS_CALL get_cell_score(void *context) {
        TABLESINK_TRY
        return Fork::cell_score(of(context).frame_, of(context).service_->scale);
        TABLESINK_CATCH(of(context), "GetCellScore")
        return 0;
    }

    static int64_t TS_CALL calculate_revenue(void *context, uint16_t chair, int64_t win) {
        TABLESINK_TRY
        return Fork::revenue(of(context).frame_, chair, win, of(context).service_->scale);
        TABLESINK_CATCH(of(context), "CalculateRevenue")
        return 0;
    }

    static void TS_CALL log_line(void *context, uint32_t level, const char *text) {
        of(context).log(level, text);
    }
};

} // namespace
} // namespace tablesink

#endif
