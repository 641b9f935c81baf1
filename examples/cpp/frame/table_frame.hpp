// What a module may ask of a table: ITableFrame.
#ifndef EXAMPLE_TABLE_FRAME_HPP
#define EXAMPLE_TABLE_FRAME_HPP

#include "timers.hpp"
#include "user.hpp"

const int MAX_CHAIRS = 10, MAX_SPECTATORS = 8;

// What was written for a chair in the last round.
struct Written {
    int count, kind;
    DWORD user_id;
    Score score, revenue;
};

class TableFrame : public TableFace<TableFrame> {
public:
    tagGameServiceOption option;
    // All tables share it.
    tagGameServiceAttrib *attrib;
    PrivateFacts private_room;
    WORD id, chairs;
    ITableFrameSink *sink;
    User *sitters[MAX_CHAIRS], *spectators[MAX_SPECTATORS];
    BYTE game_status;
    Timers timers;
    Written written[MAX_CHAIRS];
    // The first thing that the module did which a real frame would not survive, or null.
    const char *fault;
    // Told of each of the module's calls, for tests.
    void (*on_call)(const char *method);
    // What the frame makes of a score, for tests.
    Score (*on_write)(Score score);

    TableFrame()
        : option(), attrib(0), private_room(), id(0), chairs(0), sink(0), sitters(), spectators(), game_status(0), written(), fault(0),
          on_call(0), on_write(0), sends_under_way_(0) {}

    using ITableFrame::SEND_TO_USER;
    using ITableFrame::SendGameMessage;
    using ITableFrame::SendLookonData;

    void METHOD Release() {}

    void *METHOD QueryInterface(REFGUID asked, DWORD version) {
        QUERYINTERFACE(ITableFrame, asked, version);
        QUERYINTERFACE_IUNKNOWNEX(ITableFrame, asked, version);
        return 0;
    }

    WORD METHOD GetTableID() { return id; }
    WORD METHOD GetChairCount() { return chairs; }
    BYTE METHOD GetGameStatus() { return game_status; }
    void METHOD SetGameStatus(BYTE status) { called("SetGameStatus").game_status = status; }
    bool METHOD DismissGame() { return sink->ON_GAME_END(NO_CHAIR, 0, 1); }
    void set_chairs(WORD count) { chairs = attrib->wChairCount = count; }

    IServerUserItem *METHOD GET_SITTER(WORD chair) {
        return chair < called("GetSitter").chairs && chair < MAX_CHAIRS ? sitters[chair] : 0;
    }

    IServerUserItem *METHOD EnumLookonUserItem(WORD index) {
        for (int place = 0; place < MAX_SPECTATORS; place++) {
            if (spectators[place] && index-- == 0) return spectators[place];
        }
        return 0;
    }

    bool METHOD SetGameTimer(DWORD timer_id, DWORD ms, DWORD repeats, WPARAM param) {
        if (called("SetGameTimer").is_game_timer(timer_id) && expect(repeats == 1, "a repeating timer")) timers.set(timer_id, ms, param);
        // The result means nothing in a real frame either.
        return false;
    }

    bool METHOD KillGameTimer(DWORD timer_id) {
        if (called("KillGameTimer").is_game_timer(timer_id)) timers.by_id[timer_id].is_set = false;
        return true;
    }

    bool METHOD SendLookonData(WORD chair, WORD sub, void *data, WORD length) {
        called("SendLookonData");
        for (int place = 0; place < MAX_SPECTATORS; place++) {
            User *user = spectators[place];
            if (!user || (chair != NO_CHAIR && chair != user->chair)) continue;
            if (user->said_hello) deliver(*user, sub, data, length);
            else if (LOOKON_STOPS_AT_UNREADY) return false;
        }
        return true;
    }

    bool METHOD SEND_TO_USER(IServerUserItem *item, WORD sub, void *data, WORD length) {
        if (called("SendUserData").is_present(item)) deliver(*static_cast<User *>(item), sub, data, length);
        return true;
    }

    bool METHOD SendGameScene(IServerUserItem *item, void *data, WORD length) {
        if (called("SendGameScene").is_present(item)) static_cast<User *>(item)->client->on_scene(game_status, data, length);
        return true;
    }

    bool METHOD SendGameMessage(IServerUserItem *item, const TCHAR *text, WORD) {
        if (called("SendGameMessage").is_present(item)) static_cast<User *>(item)->client->on_text(text);
        return true;
    }

    bool send_to_chair(WORD target, WORD sub, void *data, WORD length) {
        called("SendTableData");
        for (WORD chair = 0; chair < chairs; chair++) {
            User *user = sitters[chair];
            if (user && user->said_hello && (target == NO_CHAIR || target == chair)) deliver(*user, sub, data, length);
        }
        return true;
    }

    bool send_frames_own(WORD chair, WORD main, WORD sub, void *data) {
        return expect(chair < chairs && sitters[chair] && sitters[chair]->client->on_frames_own(main, sub, data),
                      "a message under another main command than the game's");
    }

    bool write_score(WORD chair, int kind, Score score, Score revenue) {
        if (!called("WriteUserScore").expect(chair < chairs && sitters[chair], "a score for an empty chair")) return false;
        User &user = *sitters[chair];
        const long long sum = hundredths(user.score) + hundredths(score);
        const bool fits = sizeof(Score) > 4 || (sum <= 0x7FFFFFFF * 100LL && sum >= -0x7FFFFFFF * 100LL);
        if (!expect(fits, "a score that wraps the balance")) return false;
        const Written line = {written[chair].count + 1, kind, user.id, score, revenue};
        written[chair] = line;
        user.score += on_write ? on_write(score) : score;
        return true;
    }

    virtual bool conclude(BYTE next_status) = 0;

    bool expect(bool holds, const char *otherwise) {
        if (!holds && !fault) fault = otherwise;
        return holds;
    }

    TableFrame &called(const char *method) {
        if (on_call) on_call(method);
        return *this;
    }

protected:
    int sends_under_way_;

private:
    bool is_game_timer(DWORD timer_id) {
        return expect(timer_id - FIRST_TIMER <= LAST_TIMER - FIRST_TIMER, "a timer id that is not the game's");
    }

    bool is_present(IServerUserItem *item) {
        return expect(item && item->GetChairID() != NO_CHAIR, "a send to someone who is not at the table");
    }

    void deliver(User &user, WORD sub, void *data, WORD length) {
        expect(length <= BY_FAMILY(8176, 16376), "a message too long for a packet");
        sends_under_way_++;
        user.client->on_message(sub, data, length);
        sends_under_way_--;
    }
};

#endif
