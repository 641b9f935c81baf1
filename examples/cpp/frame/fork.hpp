// Everything in which the forks differ. The numbers are written out, and not taken from the SDK,
// so that the frame checks the module rather than agrees with it.
#ifndef EXAMPLE_FORK_HPP
#define EXAMPLE_FORK_HPP

#include "platform.hpp"

enum Fork { WH66, WH6603, FISH, PTHILL, MARROW };

#ifdef EXAMPLE_CLASSIC
#define BY_FORK(wh66, wh6603, fish, pthill, marrow) wh66
#define BY_FAMILY(classic, modern) classic
typedef FRAME_SCORE Score;
#else
#define BY_FORK(wh66, wh6603, fish, pthill, marrow) TS_BY_FORK(wh6603, fish, pthill, marrow)
#define BY_FAMILY(classic, modern) modern
typedef SCORE Score;
#endif

// Classic methods are cdecl. Modern ones have the compiler's default, thiscall on Win32.
#if defined(EXAMPLE_CLASSIC) && defined(_WIN32)
#define METHOD __cdecl
#else
#define METHOD
#endif

const Fork FORK = BY_FORK(WH66, WH6603, FISH, PTHILL, MARROW);
const bool IS_CLASSIC = FORK == WH66;

const int ROOM_GOLD = BY_FAMILY(2, 1), ROOM_SCORE = BY_FAMILY(1, 2), ROOM_MATCH = 4, ROOM_PRACTICE = 8, ROOM_PRIVATE = 0x10;
const int KIND_WIN = BY_FAMILY(0, 1), KIND_LOSE = KIND_WIN + 1, KIND_DRAW = KIND_WIN + 2, KIND_FLEE = KIND_WIN + 3;
const int START_FULL = BY_FORK(0, 2, 1, 1, 1), START_ALL_READY = BY_FORK(1, 1, 0, 0, 0), START_BY_GAME = BY_FAMILY(3, 0x10);
const DWORD FIRST_TIMER = BY_FAMILY(0, 1), LAST_TIMER = BY_FAMILY(30, 19);
const bool STARTS_TWICE = FORK == FISH;
const bool ROBOTS_SEND_DIRECTLY = FORK == FISH || FORK == PTHILL;
const bool LOOKON_STOPS_AT_UNREADY = !IS_CLASSIC;

// Scores of any fork in whole hundredths, so that sums are exact.
inline long long hundredths(double score) { return static_cast<long long>(score * 100 + (score < 0 ? -0.5 : 0.5)); }
inline long long hundredths(long long score) { return score * 100; }
inline long long hundredths(long score) { return score * 100LL; }
inline long long hundredths(int score) { return score * 100LL; }

// Names of one thing in the two families.
#define GET_ATTRIB BY_FAMILY(GetGameServiceAttrib, GetServiceAttrib)
#define RECTIFY(option) BY_FAMILY(RectifyServiceOption(&option), RectifyParameter(option))
#define INIT_TABLE_SINK BY_FAMILY(InitTableFrameSink, Initialization)
#define RESET_TABLE_SINK BY_FAMILY(RepositTableFrameSink, RepositionSink)
#define ON_GAME_END BY_FAMILY(OnEventGameEnd, OnEventGameConclude)
#define ON_SEND_SCENE BY_FAMILY(SendGameScene, OnEventSendGameScene)
#define ON_USER_READY BY_FAMILY(OnActionUserReady, OnActionUserOnReady)
#define INIT_ROBOT_SINK BY_FAMILY(InitUserItemSink, Initialization)
#define RESET_ROBOT_SINK BY_FAMILY(RepositUserItemSink, RepositionSink)
#define ON_ROBOT_SCENE BY_FAMILY(OnEventGameScene, OnEventSceneMessage)
#define GET_SITTER BY_FAMILY(GetServerUserItem, GetTableUserItem)
#define SEND_TO_USER BY_FAMILY(SendUserData, SendUserItemData)
#define GAME_NAME BY_FAMILY(szKindName, szGameName)
#define MODULE_NAME BY_FAMILY(szServerModuleName, szServerDLLName)
#define REVENUE_RATE BY_FAMILY(wRevenue, wRevenueRatio)
#define LEAST_SCORE BY_FAMILY(lLessScore, lMinTableScore)

// What marrow's frame knows of the private room at a table.
struct PrivateFacts {
    DWORD owner;
    BYTE rule_bytes[100];
    bool is_on_gold, is_closed;
    int rounds_left, rounds_played;
};

// A user, as far as the forks spell one differently.
class UserFace : public IServerUserItem {
public:
    Score score;
    // They have left a match, which keeps their seat.
    bool is_trustee;
    // Until their client says hello, what is sent to their chair is thrown away.
    bool said_hello;

#ifdef EXAMPLE_CLASSIC
    // In bytes, as in the real user item: from its rule to its data, and from there to its score.
    int data_at, score_at;

    UserFace() : score(0), is_trustee(false), said_hello(false), data_at(sizeof(Score) == 8 ? 168 : 120), score_at(sizeof(Score) == 8 ? 152 : 144), item_() {}

    const tagUserRule *METHOD GetUserRule() { return part<tagUserRule>(0); }
    tagServerUserData *METHOD GetUserData() { return part<tagServerUserData>(data_at); }
    const TCHAR *METHOD GetAccounts() { return TEXT(""); }

    const tagUserScore *METHOD GetUserScore() {
        memcpy(part<tagUserScore>(data_at + score_at), &score, sizeof score);
        return part<tagUserScore>(data_at + score_at);
    }

private:
    long long item_[64];

    template <class Part> Part *part(int at) { return reinterpret_cast<Part *>(reinterpret_cast<char *>(item_) + at); }
#else
    bool is_phone, is_robot;

    UserFace() : score(0), is_trustee(false), said_hello(false), is_phone(false), is_robot(false) {}

    bool IsMobileUser() { return is_phone; }
    bool IsAndroidUser() { return is_robot; }
    SCORE GetUserScore() { return score; }
    bool IsClientReady() { return said_hello; }
    bool IsTrusteeUser() { return is_trustee; }

    bool WriteUserScore(SCORE change, SCORE, SCORE, SCORE, BYTE, DWORD, DWORD) {
        score += change;
        return true;
    }
#endif
};

// A robot, likewise.
class RobotFace : public IAndroidUserItem {
#ifdef EXAMPLE_CLASSIC
public:
    // No module of ours asks these.
    BYTE METHOD GetGameStatus() { return 0; }
    void METHOD SetGameStatus(BYTE) {}
    bool METHOD SendSocketData(WORD) { return false; }
#endif
};

// A table frame, likewise. `Table` does the work.
template <class Table> class TableFace : public ITableFrame {
public:
    using ITableFrame::SendTableData;

#if defined(EXAMPLE_CLASSIC) || defined(TABLESINK_FORK_WH6603)
    bool METHOD SendTableData(WORD chair, WORD sub, void *data, WORD length) {
        return table().send_to_chair(chair, sub, data, length);
    }
#else
    bool SendTableData(WORD chair, WORD sub, void *data, WORD length, WORD main) {
        return main == 200 ? table().send_to_chair(chair, sub, data, length) : table().send_frames_own(chair, main, sub, data);
    }
#endif

#ifdef EXAMPLE_CLASSIC
    int start_mode() { return table().sink->GetGameStartMode(); }
    bool counts_as_playing(WORD chair) { return table().sink->IsUserPlaying(chair); }
    void set_cell_score(LONG) { table().expect(false, "a classic room has one cell score"); }
    bool METHOD ConcludeGame() { return table().conclude(0); }
    const tagGameServiceOption *METHOD GetGameServiceOption() { return &table().option; }

    bool METHOD WriteUserScore(WORD chair, Score score, Score revenue, enScoreKind kind, LONG seconds) {
        return table().expect(seconds == -1, "a play time that the frame should have counted")
               && table().write_score(chair, kind, score, revenue);
    }

    // A module lands in one of these if its compiler orders overloads another way.
    bool METHOD WriteUserScore(IServerUserItem *, Score, Score, enScoreKind, LONG) { return wrong_overload(); }
    bool METHOD SendUserData(IServerUserItem *, WORD) { return wrong_overload(); }
    bool METHOD SendTableData(WORD, WORD) { return wrong_overload(); }
    bool METHOD SendLookonData(WORD, WORD) { return wrong_overload(); }
    bool wrong_overload() { return table().expect(false, "a call to the wrong overload"); }
#else
    int start_mode() { return start_mode_; }
    bool counts_as_playing(WORD) { return true; }
    void SetStartMode(BYTE mode) { start_mode_ = mode; }
    tagGameServiceOption *GetGameServiceOption() { return &table().option; }
    DWORD GetTableOwner() { return table().private_room.owner; }
    BYTE *GetGameRule() { return table().private_room.rule_bytes; }
    BYTE GetDataBaseMode() { return !table().private_room.is_on_gold; }
    bool IsPersonalRoomDisumme() { return table().private_room.is_closed; }
    tagGameServiceAttrib *GetGameServiceAttrib() { return table().attrib; }
    void SetTableChairCount(WORD count) { table().set_chairs(count); }
    CellScore GetCellScore() { return table().called("GetCellScore").option.lCellScore; }
    void SetCellScore(LONG cell) { set_cell_score(cell); }

    void set_cell_score(CellScore cell) {
        table().option.lCellScore = cell;
#ifndef TABLESINK_FORK_WH6603
        table().sink->SetGameBaseScore(cell);
#endif
    }

    // In thousandths, rounded down to a point, or in wh6603 to a hundredth.
    SCORE CalculateRevenue(WORD, SCORE win) {
        const long long share = hundredths(win) * table().called("CalculateRevenue").option.wRevenueRatio / 1000;
        return static_cast<SCORE>(share) / 100;
    }

#ifdef TABLESINK_FORK_WH6603
    bool ConcludeGame(BYTE status, const TCHAR *details, WORD key) {
        return table().expect(details && key == 608, "ConcludeGame without its text or 608") && table().conclude(status);
    }
#elif defined(TABLESINK_SDK_RESHAPED)
    bool ConcludeGame(BYTE status, BOOL closes_room) { return table().expect(!closes_room, "a closed room") && table().conclude(status); }
#else
    bool ConcludeGame(BYTE status) { return table().conclude(status); }
#endif

#if defined(TABLESINK_SDK_RESHAPED)
    bool WriteUserScore(WORD, SCORE, BYTE) { return table().expect(false, "a write that records no revenue, and unseats the player"); }

    bool WriteTableScore(tagScoreInfo seats[], WORD count) {
        if (!table().expect(count == table().chairs, "scores for another number of chairs")) return false;
        for (WORD chair = 0; chair < count; chair++) {
            if (seats[chair].cbType != 0 && !write(chair, seats[chair])) return false;
        }
        return true;
    }
#elif defined(TABLESINK_FORK_WH6603) || defined(TABLESINK_FORK_FISH)
    bool WriteUserScore(WORD chair, tagScoreInfo &info) { return write(chair, info); }
#else
    bool WriteUserScore(WORD chair, tagScoreInfo &info, DWORD medal, DWORD seconds) {
        return table().expect((medal & seconds) == 0xFFFFFFFF, "a medal or a play time that the frame should have counted")
               && write(chair, info);
    }
#endif

protected:
    TableFace() : start_mode_(-1) {}

private:
    int start_mode_;

    bool write(WORD chair, const tagScoreInfo &info) {
        return table().expect(info.lGrade == 0, "a grade that no game gives")
               && table().write_score(chair, info.cbType, info.lScore, info.lRevenue);
    }
#endif

private:
    Table &table() { return *static_cast<Table *>(this); }
};

// Why the frame would not open a room of this type with this module, or null.
inline const char *check_module(void *file, const char *name, const tagGameServiceAttrib &attrib, int room_type,
                                DWORD registered_version) {
    DWORD version = registered_version;
#ifdef _WIN32
    if (FORK == WH6603 || FORK == FISH || FORK == PTHILL) version = resource_version(file);
#endif
    if (FORK == MARROW) {
        DWORD (*const get_version)() = find_export<DWORD (*)()>(file, "GetFileVersion");
        version = get_version ? get_version() : 0x01000000;
    }
    if (version != registered_version) return "the module's version is not the registered one";
    if (IS_CLASSIC) return 0;
    for (size_t index = 0; index == 0 || name[index - 1]; index++) {
        if (attrib.MODULE_NAME[index] != static_cast<TCHAR>(name[index])) return "the module gives another name than its file's";
    }
    return room_type & BY_FAMILY(0, attrib.wSupporType) ? 0 : "the module does not support this type of room";
}

#endif
