// What a frame asks of one table, passed on to the library. `Fork` spells one family of frames.
#ifndef TABLESINK_ADAPTER_TABLE_HPP
#define TABLESINK_ADAPTER_TABLE_HPP

#include "host.hpp"

namespace tablesink {
namespace {

template <class Fork> class Table : public Follower {
public:
    explicit Table(Service &service)
        : service_(service.hold()), host_(service), api_(0), table_(0), server_(0), last_complaint_ms_(TABLESINK_TICKS_MS() - COMPLAINT_GAP_MS),
          is_recorded_(false), has_failed_to_move_(false), waits_to_move_(false) {}

    ~Table() {
        service_->followers.remove(*this);
        if (table_) {
            service_->followers.note_table(host_.table_id(), 0);
            api_->ReleaseTableFrameSink(table_);
            service_->status->collect(*host_.generation);
            host_.generation->let_go();
        }
        service_->let_go();
    }

    const Service &service() const { return *service_; }

    bool attach(ITableFrame *frame) {
        if (!frame || table_) return refuse("the frame offered no ITableFrame, or offered it twice");
        host_.attach(frame);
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
        const bool is_recorded = service_->is_recording();
        TsTable *made = make_table(*current, is_recorded, failure);
        if (made) use(*current, made, is_recorded);
        current->let_go();
        if (made) service_->followers.add(*this);
        if (made) service_->note_table();
        if (made) host_.private_room.watch_if_vacant();
        return made || refuse(failure.message);
    }

    void reset() {
        if (!table_) return;
        const Call call(*this);
        api_->RepositTableFrameSink(table_, 0);
    }

    bool start() {
        if (!table_) return false;
        // One fork starts a match's round, lets the match set the cell score, and starts the round again.
        const bool is_second_start = system::swap_flag(&host_.is_start_put_off, false);
        if (!is_second_start && Fork::may_start_twice(host_.frame())) return put_off_start(false);
        service_->tend_if_due(TABLESINK_TICKS_MS());
        look_for_room(true);
        // A start from inside ConcludeGame waits for that call to end, or the table might never move.
        return move_if_due() == IN_A_CALL ? put_off_start(true) : deal();
    }

    bool is_private() const { return table_ && host_.private_room.is_possible(); }
    bool has_chair(WORD chair) const { return chair < host_.frame()->GetChairCount(); }

    // The frame asks before it seats anyone. For a room's owner, it may still call the last room closed.
    int64_t min_enter_score() {
        if (!is_private()) return service_->min_enter_score();
        follow_room(host_.private_room.has_owner() && host_.private_room.is_vacant());
        const Call call(*this);
        return host_.generation->info.min_enter_score;
    }

    void on_cell_score() { host_.private_room.note_cell_score(); }

    bool catch_up() { return move_if_due() == MOVED; }

    bool end(WORD chair, IServerUserItem *item, BYTE reason) {
        if (!(item ? is_ready_for(item) : is_ready())) return false;
        // One fork says no more than this when a spectator leaves.
        if (item && is_lookon(item)) return on_stand_up(chair, item, true);
        const Call call(*this);
        Failure failure;
        TsUser user;
        if (item) user = user_of(item, chair, false);
        if (item) system::add(&host_.leaves, 1);
        const int32_t status = api_->OnEventGameEnd(table_, item ? &user : 0, reason, &failure);
        if (item) system::add(&host_.leaves, -1);
        return check(status, failure);
    }

    bool send_scene(WORD chair, IServerUserItem *item, bool secret) {
        if (!is_ready_for(item)) return false;
        follow_room(false);
        const Call call(*this);
        Failure failure;
        const TsUser user = user_of(item, chair, is_lookon(item));
        if (Fork::reaches_all_spectators() && user.lookon) host_.was_watched = true;
        return check(api_->SendGameScene(table_, &user, secret, &failure), failure);
    }

    bool on_timer(DWORD timer_id, WPARAM param) {
        if (!is_ready()) return false;
        if (timer_id == PrivateRoom::WATCH_TIMER_ID) return watch_for_room();
        if (timer_id != START_TIMER_ID) host_.timer.note_expiry(static_cast<uint32_t>(param));
        const Call call(*this);
        Failure failure;
        return check(api_->OnTimerMessage(table_, timer_id, static_cast<uint32_t>(param), &failure), failure);
    }

    // False costs the sender their connection, so it is kept for malformed packets.
    bool on_game_message(WORD sub, const void *data, WORD length, IServerUserItem *item) {
        if (!is_ready_for(item)) return false;
        const Call call(*this);
        Failure failure;
        const TsUser user = user_of(item, item->GetChairID(), is_lookon(item));
        const int32_t status = api_->OnGameMessage(table_, sub, bytes(data), length, &user, &failure);
        if (status < TS_OK) complain(user, failure);
        return status != TS_ERR_MALFORMED;
    }

    // True would hide the message from the frame.
    bool on_frame_message(WORD sub, const void *data, WORD length, IServerUserItem *item) {
        if (is_ready_for(item)) {
            const Call call(*this);
            const TsUser user = user_of(item, item->GetChairID(), is_lookon(item));
            api_->OnFrameMessage(table_, sub, bytes(data), length, &user, 0);
        }
        return false;
    }

    bool is_playing(WORD chair) {
        if (!is_ready()) return false;
        const Call call(*this);
        uint32_t playing = 0;
        return api_->IsUserPlaying(table_, chair, &playing, 0) == TS_OK && playing != 0;
    }

    bool on_sit_down(WORD chair, IServerUserItem *item, bool lookon) {
        if (!is_ready_for(item)) return false;
        if (!lookon) host_.private_room.stop_watching();
        follow_room(!lookon);
        return tell(&TsApi::OnActionUserSitDown, chair, item, lookon);
    }

    bool on_stand_up(WORD chair, IServerUserItem *item, bool lookon) {
        if (!is_ready_for(item)) return false;
        host_.private_room.note_if_closed();
        IServerUserItem *const outer = host_.riser;
        host_.riser = item;
        const bool is_told = tell(&TsApi::OnActionUserStandUp, chair, item, lookon);
        host_.riser = outer;
        host_.private_room.watch_if_vacant(item);
        return is_told;
    }

    bool on_offline(WORD chair, IServerUserItem *item) {
        return is_ready_for(item) && tell(&TsApi::OnActionUserOffLine, chair, item, is_lookon(item));
    }

private:
    enum { COMPLAINT_GAP_MS = 1000 };
    // The last id that every fork leaves to the game.
    enum { START_TIMER_ID = 19 };
    enum Move { STAYED, MOVED, IN_A_CALL };

    // Brackets each call into the library, so that the table is not moved from under it.
    class Call {
    public:
        explicit Call(Table &table) : table_(&table) { table.calls_.enter(); }

        ~Call() {
            table_->calls_.leave();
            if (table_->waits_to_move_) table_->start_if_moved();
            // The library has just read the clock, so this costs no reading of its own.
            table_->service_->tend_if_due(table_->host_.ticks_ms());
        }

    private:
        Table *table_;
    };
    friend class Call;

    Service *service_;
    Host<Fork> host_;
    Calls calls_;
    // These three and the host's generation change only while calls are barred.
    const TsApi *api_;
    TsTable *table_;
    // Only for comparing: that generation, or the one that its private room came from.
    const Generation *volatile server_;
    volatile uint32_t last_complaint_ms_;
    // A table is told once whether to write records, so turning them on or off moves it as a swap does.
    volatile bool is_recorded_;
    bool has_failed_to_move_;
    // Whether that is why a start was put off.
    volatile bool waits_to_move_;

    Table(const Table &);
    Table &operator=(const Table &);

    static const uint8_t *bytes(const void *data) { return static_cast<const uint8_t *>(data); }
    static bool is_lookon(IServerUserItem *item) { return item->GetUserStatus() == USER_LOOKON; }

    static TsUser user_of(IServerUserItem *item, WORD chair, bool lookon) {
        const TsUser user = {sizeof(TsUser), static_cast<uint32_t>(item->GetUserID()), chair, lookon};
        return user;
    }

    // A start that was put off comes before whatever else happens.
    bool is_ready() {
        if (host_.is_start_put_off) start_now();
        return table_ != 0;
    }

    bool is_ready_for(IServerUserItem *item) { return item && is_ready() && Fork::admits(*service_, host_.frame(), item); }

    typedef int32_t(TS_CALL *UserAction)(TsTable *, const TsUser *, TsError *);

    bool tell(UserAction TsApi::*action, WORD chair, IServerUserItem *item, bool lookon) {
        const Call call(*this);
        Failure failure;
        const TsUser user = user_of(item, chair, lookon);
        return check((api_->*action)(table_, &user, &failure), failure);
    }

    void look_for_room(bool is_surely_open) {
        if (host_.private_room.is_possible()) host_.private_room.look(is_surely_open, Fork::cell_score(host_.frame(), service_->scale));
    }

    void follow_room(bool is_surely_open) {
        look_for_room(is_surely_open);
        if (host_.private_room.is_new()) move_if_due();
    }

    bool watch_for_room() {
        PrivateRoom &room = host_.private_room;
        if (!room.is_vacant()) return true;
        room.note_if_cancelled();
        follow_room(false);
        room.mend_chairs();
        room.watch_if_vacant();
        return true;
    }

    // The table logs a start that fails.
    bool deal() {
        waits_to_move_ = false;
        if (!Fork::may_deal(host_.frame())) return false;
        // The last room's rules, or its points for this one's gold, would be worse than no round.
        if (host_.private_room.is_new()) {
            host_.conclude();
            return refuse("no round was started, since its private room could not be opened");
        }
        host_.private_room.note_deal();
        const Call call(*this);
        return api_->OnEventGameStart(table_, 0) >= TS_OK;
    }

    // Until the next call, which the timer makes sure of.
    TABLESINK_COLD bool put_off_start(bool waits_to_move) {
        system::swap_flag(&host_.is_start_put_off, true);
        waits_to_move_ = waits_to_move;
        host_.set_timer(START_TIMER_ID, host_.timer.safe_delay(0), 0);
        return true;
    }

    TABLESINK_COLD void start_now() {
        if (!system::swap_flag(&host_.is_start_put_off, false)) return;
        move_if_due();
        deal();
    }

    TABLESINK_COLD void start_if_moved() {
        if (move_if_due() == IN_A_CALL) return;
        waits_to_move_ = false;
        start_now();
    }

    Move move_if_due() {
        const bool is_in_place = service_->is_current(server_) && !host_.private_room.is_new();
        if (is_in_place && is_recorded_ == service_->is_recording()) return STAYED;
        if (!calls_.bar()) return IN_A_CALL;
        const bool has_moved = move_to_current();
        calls_.unbar();
        return has_moved ? MOVED : STAYED;
    }

    TsTable *make_table(const Generation &generation, bool is_recorded, Failure &failure) {
        TsHost host;
        host_.describe(host, is_recorded);
        TsTable *made = 0;
        if (generation.api->CreateTableFrameSink(generation.room, &made, &failure) != TS_OK) return 0;
        if (generation.api->InitTableFrameSink(made, &host, &failure) == TS_OK) return made;
        generation.api->ReleaseTableFrameSink(made);
        return 0;
    }

    void use(Generation &generation, TsTable *table, bool is_recorded) {
        Generation *previous = host_.generation;
        if (previous) api_->ReleaseTableFrameSink(table_);
        host_.generation = generation.hold();
        server_ = generation.server();
        api_ = generation.api;
        table_ = table;
        is_recorded_ = is_recorded;
        service_->followers.note_table(host_.table_id(), &generation);
        if (previous) service_->status->collect(*previous);
        if (previous) previous->let_go();
    }

    // A table that cannot move plays on as it is.
    TABLESINK_COLD bool move_to_current() {
        const TsSwapExtension *old = host_.generation->library->swap;
        Failure failure;
        Bytes handover;
        const int32_t status = handover.take_text(old->HandOverTable, table_, failure);
        // A round is in play.
        if (status == TS_ERR_STATE) return false;
        const bool has_moved = status == TS_OK && take_over(handover, failure);
        if (!has_moved && !has_failed_to_move_) {
            Line line;
            host_.log(TS_LOG_ERROR, (line << "it stays on the old rules: " << failure.message).text());
        }
        has_failed_to_move_ = !has_moved;
        return has_moved;
    }

    bool take_over(const Bytes &handover, Failure &failure) {
        Generation *current = service_->hold_current();
        TsPrivateOptions options;
        const bool is_taken = host_.private_room.copy_options(options) ? take_over_privately(*current, options, handover, failure)
                                                                       : take_over_on(*current, handover, failure);
        current->let_go();
        return is_taken;
    }

    bool take_over_privately(Generation &server, const TsPrivateOptions &options, const Bytes &handover, Failure &failure) {
        TsLogLine note;
        note.size = sizeof note;
        Generation *own = server.open_private(options, note, failure);
        if (!own) return false;
        const bool is_taken = take_over_on(*own, handover, failure);
        if (is_taken && host_.private_room.is_new()) {
            if (note.text[0]) host_.log(note.level, note.text);
            host_.private_room.note_entered(options, *own);
        }
        own->let_go();
        return is_taken;
    }

    bool take_over_on(Generation &next, const Bytes &handover, Failure &failure) {
        const bool is_recorded = service_->is_recording();
        TsTable *made = make_table(next, is_recorded, failure);
        const bool is_taken = made && next.library->swap->TakeOverTable(made, handover.data, handover.length, &failure) == TS_OK;
        if (is_taken) use(next, made, is_recorded);
        else next.api->ReleaseTableFrameSink(made);
        return is_taken;
    }

    bool refuse(const char *cause) const {
        host_.log(TS_LOG_ERROR, cause);
        return false;
    }

    bool check(int32_t status, const Failure &failure) const {
        // The table has logged its own fault, and concluded.
        if (status >= TS_OK || status == TS_ERR_FAULT) return true;
        host_.log(TS_LOG_WARNING, failure.message);
        return false;
    }

    // At most a line a second, so that a client cannot keep the server writing.
    TABLESINK_COLD void complain(const TsUser &user, const Failure &failure) {
        const uint32_t now_ms = TABLESINK_TICKS_MS();
        if (failure.status == TS_ERR_FAULT || now_ms - last_complaint_ms_ < COMPLAINT_GAP_MS) return;
        last_complaint_ms_ = now_ms;
        Line line;
        host_.log(TS_LOG_WARNING, (line << "user " << user.user_id << ": " << failure.message).text());
    }
};

} // namespace
} // namespace tablesink

#endif
