// What people do at a table, and how the frame tells the module of it.
#ifndef EXAMPLE_TABLE_HPP
#define EXAMPLE_TABLE_HPP

#include "table_frame.hpp"

class Table : public TableFrame {
public:
    ITableUserAction *actions;
    bool is_in_round;
    int rounds_started, rounds_concluded;
    // If it is not 0, a match sets this cell score at each start.
    LONG match_cell_score;
    // As in a match that plays on at once.
    bool starts_inside_conclude;
    // As in an instant match, which takes a leave for a drop and never frees the seat.
    bool keeps_leavers;

    Table()
        : actions(0), is_in_round(false), rounds_started(0), rounds_concluded(0), match_cell_score(0), starts_inside_conclude(false),
          keeps_leavers(false) {}

    // The sink hears only of the cell score, if one is given, and before the rest is in place.
    void create_private_room(const PrivateFacts &facts, LONG cell_score) {
        if (cell_score) set_cell_score(cell_score);
        private_room = facts;
        const BYTE *bytes = facts.rule_bytes;
        if (bytes[0] == 1) set_chairs(bytes[1] ? bytes[1] : bytes[2]);
    }

    // After a vote, a time limit, or the last round's closing screen.
    void close_private_room() {
        private_room.is_closed = true;
        if (is_in_round) expect(DismissGame() && !is_in_round, "a dismissal that did not conclude");
        cancel_private_room();
    }

    // As when the owner leaves a room of gold: the frame never calls it closed.
    void cancel_private_room() {
        for (WORD chair = 0; chair < chairs; chair++) {
            if (sitters[chair]) stand_up(*sitters[chair]);
        }
        private_room.owner = 0;
    }

    void sit(User &user, WORD chair) {
        sitters[chair] = &user;
        arrive(user, chair, SEATED);
    }

    void watch(User &user, WORD chair) {
        User **place = find_spectator(0);
        if (!expect(place != 0, "too many spectators")) return;
        *place = &user;
        arrive(user, chair, WATCHING);
    }

    // The client has started, or come back after a drop.
    void hello(User &user) {
        BYTE options[9] = {user.shows_hand};
        if (!offer_frame_message(user, SUB_HELLO, options, BY_FAMILY(1, 9))) return;
        if (user.status == OFFLINE) user.status = is_in_round ? PLAYING : SEATED;
        user.said_hello = true;
        const User *watched = sitters[user.chair];
        const bool secret = user.status != WATCHING || (watched && watched->shows_hand);
        expect(sink->ON_SEND_SCENE(user.chair, &user, game_status, secret), "no scene for a hello");
        user.is_trustee = false;
    }

    // A spectator's id of 0 means everyone. The frame keeps no permission for just one.
    void permit(User &user, DWORD spectator_id, bool allowed) {
        BYTE permission[5] = {0, 0, 0, 0, allowed};
        memcpy(permission, &spectator_id, 4);
        if (offer_frame_message(user, SUB_PERMIT, permission, 5) && spectator_id == 0) user.shows_hand = allowed;
    }

    void ready(User &user) {
        if (user.status != SEATED || !offer_frame_message(user, SUB_READY, 0, 0) || private_room.is_closed) return;
        actions->ON_USER_READY(user.chair, &user, 0, 0);
        user.status = READY;
        start_if_ready();
    }

    // False costs the sender their connection.
    bool game_message(User &user, WORD sub, void *data, WORD length) {
        expect(sends_under_way_ == 0, "a move in the middle of a broadcast");
        return sink->OnGameMessage(sub, data, length, &user);
    }

    void drop(User &user) {
        user.said_hello = false;
        if (user.status != PLAYING) return leave(user);
        user.status = OFFLINE;
#ifdef TABLESINK_SDK_RESHAPED
        if (!actions->OnActionUserPour(user.chair, &user)) leave(user);
#else
        actions->OnActionUserOffLine(user.chair, &user);
#endif
    }

    void leave(User &user) {
        if (user.status != WATCHING && (keeps_leavers || has_private_room_begun())) return leave_kept_seat(user);
        if (user.is_in_round() && is_in_round && counts_as_playing(user.chair)) sink->ON_GAME_END(user.chair, &user, END_USER_LEFT);
        if (user.status != STANDING) stand_up(user);
    }

    bool conclude(BYTE next_status) {
        called("ConcludeGame");
        // A modern frame ignores a call outside a round. The classic one would do all this again.
        if (!is_in_round) return IS_CLASSIC && expect(false, "ConcludeGame outside a round");
        if (!expect(next_status == 0, "ConcludeGame with the game kept open")) return false;
        is_in_round = false;
        game_status = 0;
        rounds_concluded++;
        if (IS_CLASSIC) sink->RESET_TABLE_SINK();
        bool played[MAX_CHAIRS];
        for (WORD chair = 0; chair < chairs; chair++) played[chair] = sitters[chair] && sitters[chair]->is_in_round();
        for (WORD chair = 0; chair < chairs; chair++) {
            User *user = sitters[chair];
            if (!played[chair]) continue;
            if (user->status == OFFLINE) leave(*user);
            else user->status = starts_inside_conclude ? READY : SEATED;
        }
        if (starts_inside_conclude) start_if_ready();
        // By now a stand-up may have started the next round.
        if (!IS_CLASSIC) sink->RESET_TABLE_SINK();
        if (has_private_room_begun() && private_room.rounds_left == 0) end_last_round();
        return true;
    }

private:
    enum { SUB_HELLO = 1, SUB_READY = 2, SUB_PERMIT = 3, END_USER_LEFT = 2 };

    bool has_private_room_begun() const { return private_room.rounds_played > 0 && !private_room.is_closed; }

    void leave_kept_seat(User &user) {
        if (private_room.is_on_gold && (option.LEAST_SCORE <= 0 || user.score < option.LEAST_SCORE)) {
            // The chair is free before the sink hears of it, in mid-round too.
            sitters[user.chair] = 0;
            return stand_up(user);
        }
        user.is_trustee = true;
        actions->OnActionUserOffLine(user.chair, &user);
    }

    void end_last_round() {
        for (WORD chair = 0; chair < chairs; chair++) {
            if (sitters[chair]) leave_kept_seat(*sitters[chair]);
        }
        private_room.is_closed = true;
    }

    User **find_spectator(const User *user) {
        for (int place = 0; place < MAX_SPECTATORS; place++) {
            if (spectators[place] == user) return &spectators[place];
        }
        return 0;
    }

    void arrive(User &user, WORD chair, UserStatus status) {
        user.table_id = id;
        user.chair = chair;
        user.status = status;
        user.said_hello = false;
        actions->OnActionUserSitDown(chair, &user, status == WATCHING);
    }

    void stand_up(User &user) {
        const bool lookon = user.status == WATCHING;
        actions->OnActionUserStandUp(user.chair, &user, lookon);
        *(lookon ? find_spectator(&user) : &sitters[user.chair]) = 0;
        user.chair = NO_CHAIR;
        user.status = STANDING;
        user.client->on_stand_up();
        start_if_ready();
    }

    bool offer_frame_message(User &user, WORD sub, void *data, WORD length) {
        return expect(!sink->OnFrameMessage(sub, data, length, &user), "a frame message that the module swallowed");
    }

    void start_if_ready() {
        int seated = 0;
        for (WORD chair = 0; chair < chairs; chair++) {
            if (sitters[chair] && sitters[chair]->status != READY) return;
            seated += sitters[chair] != 0;
        }
        const int mode = start_mode();
        if (mode == START_BY_GAME) return;
        expect(mode == START_FULL || mode == START_ALL_READY, "an unknown start mode");
        if (is_in_round || seated < (mode == START_FULL ? chairs : 2)) return;
        for (WORD chair = 0; chair < chairs; chair++) {
            if (sitters[chair]) sitters[chair]->status = PLAYING;
            written[chair] = Written();
        }
        is_in_round = true;
        rounds_started++;
        if (option.wServerType == ROOM_PRIVATE) private_room.rounds_played++, private_room.rounds_left--;
        if (STARTS_TWICE) sink->OnEventGameStart();
        if (match_cell_score) set_cell_score(match_cell_score);
        sink->OnEventGameStart();
    }
};

#endif
