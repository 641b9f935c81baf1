// One table, between a frame and the library. `Fork` spells each call for one family of frames.
#ifndef TABLESINK_ADAPTER_TABLE_HPP
#define TABLESINK_ADAPTER_TABLE_HPP

#include "service.hpp"

#define TABLESINK_CATCH(table, name) \
    TABLESINK_ON_EXCEPTION((table).log(TS_LOG_ERROR, "the frame threw an exception in " name))

namespace tablesink {
namespace {

template <class Fork> class Table : public Follower {
public:
    explicit Table(Service &service)
        : service_(service.hold()), generation_(0), api_(0), table_(0), frame_(0), table_id_(0), clock_ms_(0),
          ticks_ms_(TABLESINK_TICKS_MS()), last_complaint_ms_(ticks_ms_ - COMPLAINT_GAP_MS),
          lookon_hint_(0), was_watched_(false), is_recorded_(false), has_failed_to_move_(false) {}

    ~Table() {
        service_->followers.remove(*this);
        if (table_) {
            service_->followers.note_table(table_id_, 0);
            api_->ReleaseTableFrameSink(table_);
            generation_->let_go();
        }
        service_->let_go();
    }

    const Service &service() const { return *service_; }

    bool attach(ITableFrame *frame) {
        if (!frame || table_) return refuse("the frame offered no ITableFrame, or offered it twice");
        frame_ = frame;
        table_id_ = frame->GetTableID();
        // A frame may have checked its options with another copy of the manager.
        if (!service_->is_open() && !Fork::open_room(*service_, *frame->GetGameServiceOption())) return false;
        if (frame->GetChairCount() != service_->info.chair_count) {
            Line cause;
            cause << "the frame has " << frame->GetChairCount() << " chairs, and the game seats "
                  << service_->info.chair_count;
            return refuse(cause.text());
        }
        Failure failure;
        Generation *current = service_->hold_current();
        const bool is_recorded = service_->records().is_on();
        TsTable *made = make_table(*current, is_recorded, failure);
        if (made) use(*current, made, is_recorded);
        current->let_go();
        if (made) service_->followers.add(*this);
        return made || refuse(failure.message);
    }

    void reset() {
        if (!table_) return;
        const Call call(*this);
        api_->RepositTableFrameSink(table_, 0);
    }

    // The table logs a start that fails.
    bool start() {
        if (!table_) return false;
        service_->tend_if_due(TABLESINK_TICKS_MS());
        catch_up();
        const Call call(*this);
        return api_->OnEventGameStart(table_, 0) >= TS_OK;
    }

    bool catch_up() {
        const bool is_up_to_date = service_->is_current(generation_) && is_recorded_ == service_->records().is_on();
        if (is_up_to_date || !calls_.bar()) return false;
        const bool has_moved = move_to_current();
        calls_.unbar();
        return has_moved;
    }

    bool end(WORD chair, IServerUserItem *item, BYTE reason) {
        if (!table_) return false;
        const Call call(*this);
        Failure failure;
        TsUser user;
        if (item) user = user_of(item, chair, is_lookon(item));
        return check(api_->OnEventGameEnd(table_, item ? &user : 0, reason, &failure), failure);
    }

    bool send_scene(WORD chair, IServerUserItem *item, bool secret) {
        if (!table_ || !item) return false;
        const Call call(*this);
        Failure failure;
        const TsUser user = user_of(item, chair, is_lookon(item));
        if (Fork::reaches_all_spectators() && user.lookon) was_watched_ = true;
        return check(api_->SendGameScene(table_, &user, secret, &failure), failure);
    }

    bool on_timer(DWORD timer_id, WPARAM param) {
        if (!table_) return false;
        const Call call(*this);
        Failure failure;
        return check(api_->OnTimerMessage(table_, timer_id, static_cast<uint32_t>(param), &failure), failure);
    }

    // False costs the sender their connection, so it is kept for malformed packets.
    bool on_game_message(WORD sub, const void *data, WORD length, IServerUserItem *item) {
        if (!table_ || !item) return false;
        const Call call(*this);
        Failure failure;
        const TsUser user = user_of(item, item->GetChairID(), is_lookon(item));
        const int32_t status = api_->OnGameMessage(table_, sub, bytes(data), length, &user, &failure);
        if (status < TS_OK) complain(user, failure);
        return status != TS_ERR_MALFORMED;
    }

    // True would hide the message from the frame.
    bool on_frame_message(WORD sub, const void *data, WORD length, IServerUserItem *item) {
        if (table_ && item) {
            const Call call(*this);
            const TsUser user = user_of(item, item->GetChairID(), is_lookon(item));
            api_->OnFrameMessage(table_, sub, bytes(data), length, &user, 0);
        }
        return false;
    }

    bool is_playing(WORD chair) {
        if (!table_) return false;
        const Call call(*this);
        uint32_t playing = 0;
        return api_->IsUserPlaying(table_, chair, &playing, 0) == TS_OK && playing != 0;
    }

    typedef int32_t(TS_CALL *UserAction)(TsTable *, const TsUser *, TsError *);

    bool on_user(UserAction TsApi::*action, WORD chair, IServerUserItem *item, bool lookon) {
        if (!table_ || !item) return false;
        const Call call(*this);
        Failure failure;
        const TsUser user = user_of(item, chair, lookon);
        return check((api_->*action)(table_, &user, &failure), failure);
    }

    static bool is_lookon(IServerUserItem *item) { return item && item->GetUserStatus() == USER_LOOKON; }

    TABLESINK_COLD void log(uint32_t level, const char *text) const {
        Line subject;
        service_->log(level, (subject << "table " << table_id_ << ": ").text(), text);
    }

private:
    enum { COMPLAINT_GAP_MS = 1000 };

    // Brackets each call into the library, so that the table is not moved from under it.
    class Call {
    public:
        explicit Call(Table &table) : table_(&table) { table.calls_.enter(); }

        ~Call() {
            table_->calls_.leave();
            // The library has just read the clock, so this costs no reading of its own.
            table_->service_->tend_if_due(table_->ticks_ms_);
        }

    private:
        Table *table_;
    };
    friend class Call;

    Service *service_;
    Calls calls_;
    // These three change only while calls are barred.
    Generation *volatile generation_;
    const TsApi *api_;
    TsTable *table_;
    ITableFrame *frame_;
    size_t table_id_;
    uint64_t clock_ms_;
    volatile uint32_t ticks_ms_, last_complaint_ms_;
    WORD lookon_hint_;
    // No frame sends to a spectator before their first scene, so until then it need not be asked to.
    bool was_watched_;
    // A table is told once whether to write records, so turning them on or off moves it as a swap does.
    volatile bool is_recorded_;
    bool has_failed_to_move_;

    Table(const Table &);
    Table &operator=(const Table &);

    static const uint8_t *bytes(const void *data) { return static_cast<const uint8_t *>(data); }
    // The frames' sends only read their data, but do not say so.
    static void *payload(const uint8_t *data) { return const_cast<uint8_t *>(data); }
    static Table &of(void *context) { return *static_cast<Table *>(context); }

    static TsUser user_of(IServerUserItem *item, WORD chair, bool lookon) {
        const TsUser user = {sizeof(TsUser), static_cast<uint32_t>(item->GetUserID()), chair, lookon};
        return user;
    }

    TsTable *make_table(const Generation &generation, bool is_recorded, Failure &failure) {
        TsHost host;
        describe_host(host);
        if (is_recorded && generation.library->record) host.WriteRecord = write_record;
        TsTable *made = 0;
        if (generation.api->CreateTableFrameSink(generation.room, &made, &failure) != TS_OK) return 0;
        if (generation.api->InitTableFrameSink(made, &host, &failure) == TS_OK) return made;
        generation.api->ReleaseTableFrameSink(made);
        return 0;
    }

    void use(Generation &generation, TsTable *table, bool is_recorded) {
        Generation *previous = generation_;
        if (previous) api_->ReleaseTableFrameSink(table_);
        generation_ = generation.hold();
        api_ = generation.api;
        table_ = table;
        is_recorded_ = is_recorded;
        service_->followers.note_table(table_id_, &generation);
        if (previous) previous->let_go();
    }

    // A table that cannot move plays on as it is.
    TABLESINK_COLD bool move_to_current() {
        const TsSwapExtension *old = generation_->library->swap;
        if (!old) return false;
        Failure failure;
        Bytes handover;
        const int32_t status = handover.take_text(old->HandOverTable, table_, failure);
        // A round is in play.
        if (status == TS_ERR_STATE) return false;
        const bool has_moved = status == TS_OK && take_over(handover, failure);
        if (!has_moved && !has_failed_to_move_) {
            Line line;
            log(TS_LOG_ERROR, (line << "it stays on the old rules: " << failure.message).text());
        }
        has_failed_to_move_ = !has_moved;
        return has_moved;
    }

    bool take_over(const Bytes &handover, Failure &failure) {
        Generation *current = service_->hold_current();
        const bool is_recorded = service_->records().is_on();
        TsTable *made = make_table(*current, is_recorded, failure);
        const bool is_taken = made && current->library->swap->TakeOverTable(made, handover.data, handover.length, &failure) == TS_OK;
        if (is_taken) use(*current, made, is_recorded);
        else current->api->ReleaseTableFrameSink(made);
        current->let_go();
        return is_taken;
    }

    bool refuse(const char *cause) const {
        log(TS_LOG_ERROR, cause);
        return false;
    }

    bool check(int32_t status, const Failure &failure) const {
        // The table has logged its own fault, and concluded.
        if (status >= TS_OK || status == TS_ERR_FAULT) return true;
        log(TS_LOG_WARNING, failure.message);
        return false;
    }

    // At most a line a second, so that a client cannot keep the server writing.
    TABLESINK_COLD void complain(const TsUser &user, const Failure &failure) {
        const uint32_t now_ms = TABLESINK_TICKS_MS();
        if (failure.status == TS_ERR_FAULT || now_ms - last_complaint_ms_ < COMPLAINT_GAP_MS) return;
        last_complaint_ms_ = now_ms;
        Line line;
        log(TS_LOG_WARNING, (line << "user " << user.user_id << ": " << failure.message).text());
    }

    bool is_at_limit(int64_t points) const { return points >= service_->score_limit || points <= -service_->score_limit; }

    // The library has cut the score to fit, and the operator should know why it is short.
    void note_limit(const TsScore &score, int64_t balance) const {
        const int64_t gross = score.score + score.revenue;
        if (!is_at_limit(gross) && !is_at_limit(balance) && !is_at_limit(balance + gross)) return;
        Line line;
        line << "user " << score.user_id << " has reached the most that the frame can hold, so their score is cut to ";
        log(TS_LOG_WARNING, line.points(score.score).text());
    }

    // User items are pooled and reused, so each is looked up afresh and checked by its id.
    IServerUserItem *find(const TsUser &user) {
        if (!user.lookon) return with_id(Fork::sitter(frame_, user.chair), user.user_id);
        // Spectators are usually asked for in the frame's own order.
        if (IServerUserItem *next = with_id(frame_->EnumLookonUserItem(++lookon_hint_), user.user_id)) return next;
        for (lookon_hint_ = 0; IServerUserItem *item = frame_->EnumLookonUserItem(lookon_hint_); lookon_hint_++) {
            if (with_id(item, user.user_id)) return item;
        }
        return 0;
    }

    static IServerUserItem *with_id(IServerUserItem *item, uint32_t user_id) {
        return item && item->GetUserID() == user_id ? item : 0;
    }

    void describe_host(TsHost &host) {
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
        host.WriteUserScore = write_user_score;
        host.ConcludeGame = conclude_game;
        host.GetCellScore = get_cell_score;
        host.CalculateRevenue = Fork::reckons_revenue() ? calculate_revenue : 0;
        host.Log = log_line;
    }

    static uint64_t TS_CALL get_clock_ms(void *context) {
        Table &self = of(context);
        const uint32_t ticks_ms = TABLESINK_TICKS_MS();
        self.clock_ms_ += ticks_ms - self.ticks_ms_;
        self.ticks_ms_ = ticks_ms;
        return self.clock_ms_;
    }

    static void TS_CALL get_seat_info(void *context, uint16_t chair, TsSeatInfo *info) {
        Table &self = of(context);
        TABLESINK_TRY
        if (IServerUserItem *item = Fork::sitter(self.frame_, chair)) {
            const BYTE status = item->GetUserStatus();
            info->user_id = static_cast<uint32_t>(item->GetUserID());
            info->score = Fork::balance(item, self.service_->scale);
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
        if (!of(context).was_watched_) return;
        TABLESINK_TRY
        of(context).frame_->SendLookonData(chair, sub, payload(data), static_cast<WORD>(length));
        TABLESINK_CATCH(of(context), "SendLookonData")
    }

    static void TS_CALL send_user_data(void *context, const TsUser *user, uint16_t sub, const uint8_t *data, uint32_t length) {
        Table &self = of(context);
        TABLESINK_TRY
        // One frame sends to the whole room if the user is null.
        if (IServerUserItem *item = self.find(*user)) {
            Fork::send_to_user(self.frame_, item, sub, payload(data), static_cast<WORD>(length));
        }
        TABLESINK_CATCH(self, "SendUserData")
    }

    static void TS_CALL send_game_message(void *context, const TsUser *user, const char *text) {
        Table &self = of(context);
        TCHAR line[256];
        if (!copy_text(line, text)) return;
        TABLESINK_TRY
        if (!user) Fork::tell_table(self.frame_, line);
        else if (IServerUserItem *item = self.find(*user)) Fork::tell_user(self.frame_, item, line);
        TABLESINK_CATCH(self, "SendGameMessage")
    }

    static void TS_CALL send_game_scene(void *context, const TsUser *user, uint8_t, const uint8_t *data, uint32_t length) {
        Table &self = of(context);
        TABLESINK_TRY
        if (IServerUserItem *item = self.find(*user)) {
            self.frame_->SendGameScene(item, payload(data), static_cast<WORD>(length));
        }
        TABLESINK_CATCH(self, "SendGameScene")
    }

    static void TS_CALL set_game_timer(void *context, uint32_t timer_id, uint32_t delay_ms, uint32_t param) {
        const uint32_t step_ms = Fork::timer_step_ms();
        // A table sets its timer again if it expires early, so a long delay is safe to cut.
        const uint32_t day_ms = 24 * 60 * 60 * 1000;
        const uint32_t steps = ((delay_ms < day_ms ? delay_ms : day_ms) + step_ms - 1) / step_ms;
        TABLESINK_TRY
        of(context).frame_->SetGameTimer(timer_id, steps * step_ms + Fork::timer_lead_ms(), 1, param);
        TABLESINK_CATCH(of(context), "SetGameTimer")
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
        Table &self = of(context);
        // No frame has a kind for it, and a draw would be counted and charged for.
        if (score->kind == TS_SCORE_VOID) return;
        TABLESINK_TRY
        IServerUserItem *item = with_id(Fork::sitter(self.frame_, score->chair), score->user_id);
        if (item) self.note_limit(*score, Fork::balance(item, self.service_->scale));
        if (!item || !Fork::write_score(self.frame_, *score, self.service_->scale)) {
            Line line;
            line << "the frame did not take the score of user " << score->user_id << ": ";
            self.log(TS_LOG_ERROR, line.points(score->score).text());
        }
        TABLESINK_CATCH(self, "WriteUserScore")
    }

    static void TS_CALL write_record(void *context, const char *text, uint32_t length) {
        Table &self = of(context);
        self.service_->records().append(*self.generation_->library->record, text, length);
    }

    static void TS_CALL conclude_game(void *context) {
        TABLESINK_TRY
        Fork::conclude(of(context).frame_);
        TABLESINK_CATCH(of(context), "ConcludeGame")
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
