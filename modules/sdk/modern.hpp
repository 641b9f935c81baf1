// Our own declarations of as much of the modern SDK as the adapter uses. Define one of
// TABLESINK_FORK_WH6603, _FISH, _PTHILL and _MARROW first. TABLESINK_SDK_RESHAPED adds to pthill
// the changes that other forks have made to the interfaces, one from each.
//
// What the adapter never touches is only a gap of the right size. Overloads stand in the SDK's
// order, since MSVC reverses them and GCC does not. A studio compiles against its own SDK instead.
#ifndef TABLESINK_SDK_MODERN_HPP
#define TABLESINK_SDK_MODERN_HPP

#ifdef TABLESINK_FORK_MARROW
#define TABLESINK_NATIVE_LONG
#endif
#include "win32.hpp"

#if defined(TABLESINK_FORK_WH6603)
#define TS_BY_FORK(wh6603, fish, pthill, marrow) wh6603
#elif defined(TABLESINK_FORK_FISH)
#define TS_BY_FORK(wh6603, fish, pthill, marrow) fish
#elif defined(TABLESINK_FORK_PTHILL)
#define TS_BY_FORK(wh6603, fish, pthill, marrow) pthill
#elif defined(TABLESINK_FORK_MARROW)
#define TS_BY_FORK(wh6603, fish, pthill, marrow) marrow
#else
#error "Define one of TABLESINK_FORK_WH6603, TABLESINK_FORK_FISH, TABLESINK_FORK_PTHILL and TABLESINK_FORK_MARROW."
#endif

typedef TS_BY_FORK(double, long long, long long, long long) SCORE;
typedef TS_BY_FORK(double, LONG, LONG, LONG) CellScore;

enum { GAME_GENRE_GOLD = 1, GAME_GENRE_SCORE = 2, GAME_GENRE_MATCH = 4, GAME_GENRE_EDUCATE = 8 };
#ifdef TABLESINK_FORK_MARROW
#define GAME_GENRE_PERSONAL 0x10
#endif
enum { SCORE_TYPE_WIN = 1, SCORE_TYPE_LOSE = 2, SCORE_TYPE_DRAW = 3, SCORE_TYPE_FLEE = 4 };
enum { START_MODE_ALL_READY = TS_BY_FORK(1, 0, 0, 0), START_MODE_FULL_READY = TS_BY_FORK(2, 1, 1, 1) };

#define TS_INTERFACE(name, a, b, c, d, e, f, g, h, i, j, k)      \
    const GUID IID_##name = {a, b, c, {d, e, f, g, h, i, j, k}}; \
    const DWORD VER_##name = 0x06010100;

TS_INTERFACE(IUnknownEx, 0x5feec21e, 0xdbf3, 0x46f0, 0x9f, 0x57, 0xd1, 0xcd, 0x71, 0x1c, 0x46, 0xde)
#if defined(_UNICODE) || defined(TABLESINK_FORK_MARROW)
TS_INTERFACE(IGameServiceManager, 0xa975cceb, 0x0331, 0x4553, 0xa1, 0xe0, 0xa7, 0xc7, 0x7a, 0x7c, 0x4e, 0xfd)
TS_INTERFACE(ITableFrameSink, 0x9476b154, 0x8beb, 0x4f7e, 0xaf, 0x64, 0xd2, 0xb1, 0x1a, 0xda, 0x5e, 0xc4)
TS_INTERFACE(ITableUserAction, 0x0f9aa3f9, 0xdba4, 0x49cb, 0x88, 0x4f, 0xd9, 0x11, 0xaf, 0x24, 0xfb, 0x8d)
TS_INTERFACE(ITableFrame, 0x2e577d5f, 0x1e01, 0x44ff, 0x9f, 0xf4, 0x01, 0x16, 0x23, 0x1b, 0x76, 0x15)
TS_INTERFACE(IAndroidUserItemSink, 0x0967632c, 0x93da, 0x4f7f, 0x98, 0xe4, 0x6f, 0x9f, 0xf2, 0xca, 0x7b, 0xc4)
TS_INTERFACE(IAndroidUserItem, 0xf6856fe1, 0xc93e, 0x4166, 0xbc, 0x92, 0xf7, 0x43, 0xad, 0x97, 0x1c, 0xa8)
#else
TS_INTERFACE(IGameServiceManager, 0x4b2b9d8f, 0xce1b, 0x44f3, 0xa5, 0x22, 0x65, 0x1a, 0x65, 0xc9, 0x0a, 0x25)
TS_INTERFACE(ITableFrameSink, 0x38a74df5, 0x6245, 0x46c7, 0xb6, 0xce, 0x53, 0xf9, 0xd5, 0xbf, 0x6d, 0xe6)
TS_INTERFACE(ITableUserAction, 0xc97c060b, 0xcf0e, 0x40b7, 0x93, 0x30, 0x97, 0xa4, 0xf6, 0x8c, 0xca, 0x84)
TS_INTERFACE(ITableFrame, 0x860cd1cf, 0x1a4f, 0x4e35, 0xb8, 0x0c, 0xd2, 0x46, 0xa4, 0xef, 0xfd, 0xfb)
TS_INTERFACE(IAndroidUserItemSink, 0x1e8a1918, 0x572b, 0x453b, 0xbc, 0x0b, 0x6b, 0x61, 0x70, 0xa3, 0x3c, 0xca)
TS_INTERFACE(IAndroidUserItem, 0xb1faa2f4, 0x9804, 0x4c6f, 0x9d, 0xfc, 0xb1, 0x0a, 0x08, 0x8a, 0x22, 0x69)
#endif

// Only the third byte of a version, its sub-version, may be lower than the one offered.
inline bool is_offered(REFGUID asked, DWORD asked_version, REFGUID id, DWORD version) {
    return asked == id && (asked_version & 0xFFFF00FF) == (version & 0xFFFF00FF) && asked_version <= version;
}

#define QUERYINTERFACE(name, id, version) \
    if (is_offered(id, version, IID_##name, VER_##name)) return static_cast<name *>(this)
#define QUERYINTERFACE_IUNKNOWNEX(base, id, version) \
    if (is_offered(id, version, IID_IUnknownEx, VER_IUnknownEx)) return static_cast<IUnknownEx *>(static_cast<base *>(this))
#define QUERY_OBJECT_PTR_INTERFACE(object, name) \
    ((object) ? static_cast<name *>((object)->QueryInterface(IID_##name, VER_##name)) : 0)

struct tagGameServiceAttrib {
    WORD wKindID, wChairCount, wSupporType;
    TCHAR szGameName[32];
    BYTE cbAndroidUser, cbDynamicJoin, cbOffLineTrustee;
    DWORD dwServerVersion, dwClientVersion;
    TCHAR szDataBaseName[32], szServerDLLName[32], szClientEXEName[32];
#ifdef TABLESINK_FORK_WH6603
    BYTE gap[4 + 32 * sizeof(TCHAR)];
#endif
};

struct tagGameServiceOption {
#ifdef TABLESINK_FORK_WH6603
    WORD gap0[2], wServerID;
    BYTE wRevenueRatio;
    CellScore lCellScore;
#else
    WORD gap0[3], wServerID;
    CellScore lCellScore;
    WORD wRevenueRatio;
    SCORE lServiceScore;
#endif
    SCORE lRestrictScore, lMinTableScore, lMinEnterScore, lMaxEnterScore;
    BYTE gap1[4];
    DWORD dwServerRule;
    BYTE gap1b[6];
    WORD wTableCount, gap2[TS_BY_FORK(1, 1, 2, 2)], wServerType;
    BYTE gap3[sizeof(TCHAR) == 1 ? TS_BY_FORK(64, 60, 94, 94) : TS_BY_FORK(112, 108, 176, 176)];
    TCHAR szDataBaseName[32];
    BYTE cbCustomRule[1024];
#if defined(TABLESINK_FORK_WH6603)
    BYTE gap4[4 + 32 * sizeof(TCHAR)];
#elif defined(TABLESINK_FORK_MARROW)
    BYTE gap4[1024];
#endif
};

struct tagScoreInfo {
    BYTE cbType;
    SCORE lScore, lGrade, lRevenue;
};

#ifdef TABLESINK_FORK_MARROW
// The frame's own messages, with which the adapter renews a phone's scene.
#define MDM_GR_CONFIG 2
#define SUB_GR_CONFIG_SERVER 101
#define MDM_GR_USER 3
#define SUB_GR_USER_STATUS 102
#define MDM_GF_FRAME 100
#define SUB_GF_GAME_STATUS 100
#define SR_ALLOW_AVERT_CHEAT_MODE 0x40
#define US_FREE 1

#pragma pack(push, 1)
struct CMD_GR_ConfigServer {
    WORD wTableCount, wChairCount, wServerType;
    DWORD dwServerRule;
};

struct CMD_GR_UserStatus {
    DWORD dwUserID;
    struct {
        WORD wTableID, wChairID;
        BYTE cbUserStatus;
    } UserStatus;
};

struct CMD_GF_GameStatus {
    BYTE cbGameStatus, cbAllowLookon;
};
#pragma pack(pop)
#endif

// Slots that the adapter never calls. Each has a name of its own, or MSVC would group them.
#define TS_SKIP0(name)
#define TS_SKIP1(name) virtual void name() {}
#define TS_SKIP2(name) TS_SKIP1(name##a) TS_SKIP1(name##b)
#define TS_SKIP3(name) TS_SKIP2(name##a) TS_SKIP1(name##b)
#define TS_SKIP4(name) TS_SKIP2(name##a) TS_SKIP2(name##b)
#define TS_SKIP5(name) TS_SKIP4(name##a) TS_SKIP1(name##b)
#define TS_SKIP6(name) TS_SKIP4(name##a) TS_SKIP2(name##b)
#define TS_SKIP9(name) TS_SKIP5(name##a) TS_SKIP4(name##b)
#define TS_SKIP10(name) TS_SKIP5(name##a) TS_SKIP5(name##b)
#define TS_SKIP11(name) TS_SKIP6(name##a) TS_SKIP5(name##b)
#define TS_SKIP13(name) TS_SKIP10(name##a) TS_SKIP3(name##b)
#define TS_SKIP14(name) TS_SKIP10(name##a) TS_SKIP4(name##b)
#define TS_SKIP16(name) TS_SKIP10(name##a) TS_SKIP6(name##b)
#define TS_SKIP(name, wh6603, fish, pthill, marrow) \
    TS_BY_FORK(TS_SKIP##wh6603(name), TS_SKIP##fish(name), TS_SKIP##pthill(name), TS_SKIP##marrow(name))

struct IUnknownEx {
    virtual void Release() = 0;
    virtual void *QueryInterface(REFGUID id, DWORD version) = 0;
};

struct IServerUserItem : IUnknownEx {
    TS_SKIP(before_id, 10, 11, 16, 16)
    virtual DWORD GetUserID() = 0;
    TS_SKIP(before_table, 1, 2, 2, 2)
    virtual WORD GetTableID() = 0;
    TS_SKIP(before_chair, 0, 0, 1, 1)
    virtual WORD GetChairID() = 0;
    virtual BYTE GetUserStatus() = 0;
    TS_SKIP4(before_score)
    virtual SCORE GetUserScore() = 0;
#ifdef TABLESINK_FORK_MARROW
    TS_SKIP11(before_trustee)
    virtual bool IsTrusteeUser() = 0;
#endif
    TS_SKIP(before_ready, 9, 11, 13, 1)
    virtual bool IsClientReady() = 0;
#ifdef TABLESINK_FORK_MARROW
    TS_SKIP1(before_mobile)
    virtual bool IsMobileUser() = 0;
    TS_SKIP1(before_android)
    virtual bool IsAndroidUser() = 0;
    TS_SKIP11(before_write)
    virtual bool WriteUserScore(SCORE score, SCORE grade, SCORE revenue, SCORE ingot, BYTE kind, DWORD seconds, DWORD experience) = 0;
#endif
};

struct ITableFrame : IUnknownEx {
    virtual WORD GetTableID() = 0;
    virtual WORD GetChairCount() = 0;
    TS_SKIP(before_option, 2, 5, 4, 3)
#ifdef TABLESINK_FORK_MARROW
    virtual tagGameServiceAttrib *GetGameServiceAttrib() { return 0; }
#endif
    virtual tagGameServiceOption *GetGameServiceOption() = 0;
    TS_SKIP1(before_start_mode)
    virtual void SetStartMode(BYTE mode) = 0;
    virtual CellScore GetCellScore() = 0;
#ifdef TABLESINK_FORK_MARROW
    virtual void SetCellScore(LONG) {}
    TS_SKIP3(before_owner_a)
    TS_SKIP4(before_owner_b)
    virtual DWORD GetTableOwner() = 0;
#endif
    TS_SKIP5(before_status)
    virtual BYTE GetGameStatus() = 0;
    virtual void SetGameStatus(BYTE status) = 0;
    TS_SKIP1(before_dismiss)
    virtual bool DismissGame() = 0;
#ifdef TABLESINK_FORK_WH6603
    virtual bool ConcludeGame(BYTE status, const TCHAR *details, WORD key) = 0;
#elif defined(TABLESINK_SDK_RESHAPED)
    virtual bool ConcludeGame(BYTE status, BOOL closes_room = 0) = 0;
#else
    virtual bool ConcludeGame(BYTE status) = 0;
#endif
#if defined(TABLESINK_SDK_RESHAPED)
    virtual bool WriteUserScore(WORD chair, SCORE score, BYTE kind) = 0;
#elif defined(TABLESINK_FORK_WH6603) || defined(TABLESINK_FORK_FISH)
    virtual bool WriteUserScore(WORD chair, tagScoreInfo &info) = 0;
#else
    virtual bool WriteUserScore(WORD chair, tagScoreInfo &info, DWORD medal = 0xFFFFFFFF, DWORD seconds = 0xFFFFFFFF) = 0;
#endif
#ifdef TABLESINK_SDK_RESHAPED
    virtual bool WriteTableScore(tagScoreInfo seats[], WORD count) = 0;
#else
    TS_SKIP1(before_revenue)
#endif
    virtual SCORE CalculateRevenue(WORD chair, SCORE win) = 0;
    TS_SKIP(before_users, 3, 2, 2, 2)
    virtual IServerUserItem *GetTableUserItem(WORD chair) = 0;
    virtual IServerUserItem *EnumLookonUserItem(WORD index) = 0;
    virtual bool SetGameTimer(DWORD id, DWORD ms, DWORD repeats, WPARAM param) = 0;
    virtual bool KillGameTimer(DWORD id) = 0;
    virtual bool SendTableData(WORD, WORD) { return false; }
#ifdef TABLESINK_FORK_WH6603
    virtual bool SendTableData(WORD chair, WORD sub, void *data, WORD length) = 0;
#else
    virtual bool SendTableData(WORD chair, WORD sub, void *data, WORD length, WORD main = 200) = 0;
#endif
    virtual bool SendLookonData(WORD, WORD) { return false; }
    virtual bool SendLookonData(WORD chair, WORD sub, void *data, WORD length) = 0;
    virtual bool SendUserItemData(IServerUserItem *, WORD) { return false; }
    virtual bool SendUserItemData(IServerUserItem *user, WORD sub, void *data, WORD length) = 0;
    virtual bool SendGameMessage(const TCHAR *, WORD) { return false; }
    virtual bool SendGameMessage(IServerUserItem *user, const TCHAR *text, WORD kind) = 0;
    TS_SKIP(before_scene, 1, 5, 4, 4)
    virtual bool SendGameScene(IServerUserItem *user, void *data, WORD length) = 0;
#ifdef TABLESINK_FORK_MARROW
    TS_SKIP4(before_rule)
    virtual BYTE *GetGameRule() = 0;
    TS_SKIP1(before_chairs)
    virtual void SetTableChairCount(WORD chairs) = 0;
    virtual bool IsPersonalRoomDisumme() = 0;
    TS_SKIP1(before_mode)
    virtual BYTE GetDataBaseMode() = 0;
#endif
};

struct ITableFrameSink : IUnknownEx {
#ifdef TABLESINK_SDK_RESHAPED
    virtual void RepositionSink(bool clears_totals = false) = 0;
#else
    virtual void RepositionSink() = 0;
#endif
    virtual bool Initialization(IUnknownEx *frame) = 0;
    virtual SCORE QueryConsumeQuota(IServerUserItem *user) = 0;
    virtual SCORE QueryLessEnterScore(WORD chair, IServerUserItem *user) = 0;
#ifndef TABLESINK_FORK_WH6603
    virtual bool QueryBuckleServiceCharge(WORD chair) = 0;
#endif
    virtual bool OnEventGameStart() = 0;
    virtual bool OnEventGameConclude(WORD chair, IServerUserItem *user, BYTE reason) = 0;
    virtual bool OnEventSendGameScene(WORD chair, IServerUserItem *user, BYTE status, bool secret) = 0;
    virtual bool OnTimerMessage(DWORD id, WPARAM param) = 0;
    virtual bool OnDataBaseMessage(WORD id, void *data, WORD length) = 0;
    virtual bool OnUserScroeNotify(WORD chair, IServerUserItem *user, BYTE reason) = 0;
    virtual bool OnGameMessage(WORD sub, void *data, WORD length, IServerUserItem *user) = 0;
    virtual bool OnFrameMessage(WORD sub, void *data, WORD length, IServerUserItem *user) = 0;
#if defined(TABLESINK_SDK_RESHAPED)
    virtual void SetGameBaseScore(SCORE score) = 0;
    virtual bool IsPrivateEnd() = 0;
#elif !defined(TABLESINK_FORK_WH6603)
    virtual void SetGameBaseScore(LONG score) = 0;
#endif
#ifdef TABLESINK_FORK_FISH
    virtual void SetPrivateInfo(BYTE kind, DWORD rules) = 0;
#endif
};

struct ITableUserAction : IUnknownEx {
    virtual bool OnActionUserOffLine(WORD chair, IServerUserItem *user) = 0;
#ifndef TABLESINK_FORK_FISH
    virtual bool OnActionUserConnect(WORD chair, IServerUserItem *user) = 0;
#endif
    virtual bool OnActionUserSitDown(WORD chair, IServerUserItem *user, bool lookon) = 0;
    virtual bool OnActionUserStandUp(WORD chair, IServerUserItem *user, bool lookon) = 0;
    virtual bool OnActionUserOnReady(WORD chair, IServerUserItem *user, void *data, WORD length) = 0;
#ifdef TABLESINK_SDK_RESHAPED
    virtual bool OnActionUserPour(WORD, IServerUserItem *) { return true; }
#endif
};

#ifdef TABLESINK_FORK_MARROW
const GUID IID_ITableUserRequest = {0x7a810ebe, 0x3835, 0x41b5, {0xba, 0x7e, 0x02, 0x97, 0x8c, 0x13, 0x73, 0x50}};
#define VER_ITableUserRequest 0x06010100

struct tagRequestResult {
    BYTE cbFailureCode;
    TCHAR szFailureReason[128];
};

struct ITableUserRequest : IUnknownEx {
    virtual bool OnUserRequestLookon(WORD chair, IServerUserItem *user, tagRequestResult &result) = 0;
    virtual bool OnUserRequestSitDown(WORD chair, IServerUserItem *user, tagRequestResult &result) = 0;
};
#endif

struct IAndroidUserItem : IUnknownEx {
    virtual DWORD GetUserID() = 0;
    virtual WORD GetTableID() = 0;
    virtual WORD GetChairID() = 0;
    TS_SKIP4(before_user)
    virtual IServerUserItem *GetMeUserItem() = 0;
    TS_SKIP3(before_sends)
    virtual bool SendSocketData(WORD) { return false; }
    virtual bool SendSocketData(WORD sub, void *data, WORD length) = 0;
    TS_SKIP(before_timers, 0, 0, 1, 1)
    virtual bool KillGameTimer(UINT id) = 0;
    virtual bool SetGameTimer(UINT id, UINT seconds) = 0;
    virtual bool SendUserReady(void *data, WORD length) = 0;
};

struct IAndroidUserItemSink : IUnknownEx {
    virtual bool RepositionSink() = 0;
    virtual bool Initialization(IUnknownEx *item) = 0;
    virtual bool OnEventTimer(UINT id) = 0;
    virtual bool OnEventGameMessage(WORD sub, void *data, WORD length) = 0;
    virtual bool OnEventFrameMessage(WORD sub, void *data, WORD length) = 0;
    virtual bool OnEventSceneMessage(BYTE status, bool lookon, void *data, WORD length) = 0;
    virtual void OnEventUserEnter(IAndroidUserItem *item, bool lookon) = 0;
    virtual void OnEventUserLeave(IAndroidUserItem *item, bool lookon) = 0;
    virtual void OnEventUserScore(IAndroidUserItem *item, bool lookon) = 0;
    virtual void OnEventUserStatus(IAndroidUserItem *item, bool lookon) = 0;
};

struct IGameServiceManager : IUnknownEx {
    virtual void *CreateTableFrameSink(REFGUID id, DWORD version) = 0;
    virtual void *CreateAndroidUserItemSink(REFGUID id, DWORD version) = 0;
    virtual void *CreateGameDataBaseEngineSink(REFGUID id, DWORD version) = 0;
    virtual bool GetServiceAttrib(tagGameServiceAttrib &attrib) = 0;
    virtual bool RectifyParameter(tagGameServiceOption &option) = 0;
};

// The sizes in the forks' own headers, ANSI and then UTF-16.
#define TS_CHECK_SIZE(type, ansi, wide) typedef char SizeOf_##type[sizeof(type) == (sizeof(TCHAR) == 1 ? ansi : wide) ? 1 : -1]
TS_CHECK_SIZE(tagScoreInfo, 32, 32);
TS_CHECK_SIZE(tagGameServiceAttrib, TS_BY_FORK(184, 148, 148, 148), TS_BY_FORK(344, 276, 276, 276));
TS_CHECK_SIZE(tagGameServiceOption, TS_BY_FORK(1224, 1192, 1232, (sizeof(long) == 8 ? 2264 : 2256)),
              TS_BY_FORK(1336, 1272, 1344, 2368));

#endif
