// Our own declarations of the classic 6.6 frame, enough for the adapter. They have the frame's
// layout only with an MSVC target: other compilers order overloaded methods differently.
// ../checks/classic_layout.txt holds the slots and offsets that they must come to.
// TABLESINK_SDK_SCORE64 gives the forks that have widened their scores and nothing else.
#ifndef TABLESINK_SDK_CLASSIC_HPP
#define TABLESINK_SDK_CLASSIC_HPP

#include "classic_ids.hpp"

const WORD INVALID_CHAIR = 0xFFFF;
const BYTE GS_FREE = 0, GS_PLAYING = 100;
const BYTE US_NULL = 0, US_FREE = 1, US_SIT = 2, US_READY = 3, US_LOOKON = 4, US_PLAY = 5, US_OFFLINE = 6;
const BYTE GER_NORMAL = 0, GER_DISMISS = 1, GER_USER_LEFT = 2;
const WORD GAME_GENRE_SCORE = 1, GAME_GENRE_GOLD = 2, GAME_GENRE_MATCH = 4, GAME_GENRE_EDUCATE = 8;
const WORD SMT_INFO = 1;

#ifdef TABLESINK_SDK_SCORE64
#define FRAME_SCORE LONGLONG
#else
#define FRAME_SCORE LONG
#endif

enum enStartMode { enStartMode_FullReady, enStartMode_AllReady, enStartMode_Symmetry, enStartMode_TimeControl };

enum enScoreKind {
    enScoreKind_Win,
    enScoreKind_Lost,
    enScoreKind_Draw,
    enScoreKind_Flee,
    enScoreKind_Service,
    enScoreKind_Present
};

struct tagGameServiceAttrib {
    WORD wKindID, wChairCount;
    BYTE cbJoinInGame;
    TCHAR szDataBaseName[32], szDescription[128], szKindName[32];
    TCHAR szServerModuleName[32], szClientModuleName[32];
};

struct tagGameServiceOption {
    WORD wKindID, wSortID, wNodeID, wServerID, wTableCount, wServerPort, wServerType, wMaxConnect;
    DWORD dwServerAddr, dwVideoServer, dwDataBaseAddr;
    TCHAR szDataBaseName[32], szGameRoomName[32];
    WORD wRevenue;
    LONG lCellScore, lLessScore, lMaxScore, lRestrictScore, lMatchDraw;
    BYTE cbControlStart, cbHideUserInfo, cbUnLookOnTag, cbUnSameIPPlay;
};

struct tagUserScore {
    FRAME_SCORE lScore, lGameGold, lInsureScore;
    LONG lWinCount, lLostCount, lDrawCount, lFleeCount, lExperience;
};

struct tagUserRule;
struct tagServerUserData;

#define TABLESINK_SIZE(type, ansi, utf16) \
    typedef char SizeOf_##type[sizeof(type) == (sizeof(TCHAR) == 1 ? (ansi) : (utf16)) ? 1 : -1]
TABLESINK_SIZE(tagGameServiceAttrib, 262, 518);
TABLESINK_SIZE(tagGameServiceOption, 120, 184);
TABLESINK_SIZE(tagUserScore, 4 * sizeof(FRAME_SCORE) + 16, 4 * sizeof(FRAME_SCORE) + 16);
TABLESINK_SIZE(enScoreKind, 4, 4);
TABLESINK_SIZE(enStartMode, 4, 4);
TABLESINK_SIZE(GUID, 16, 16);
#undef TABLESINK_SIZE

// Holds the place of a method that no module of ours calls.
#define TABLESINK_UNUSED_SLOT(number) \
    virtual void __cdecl unused_slot_##number() { __builtin_trap(); }

struct IUnknownEx {
    virtual void __cdecl Release() = 0;
    virtual void *__cdecl QueryInterface(REFGUID id, DWORD version) = 0;
};

// What the frame offers.

struct IServerUserItem : IUnknownEx {
    TABLESINK_UNUSED_SLOT(2)
    TABLESINK_UNUSED_SLOT(3)
    TABLESINK_UNUSED_SLOT(4)
    TABLESINK_UNUSED_SLOT(5)
    virtual const tagUserRule *__cdecl GetUserRule() = 0;
    virtual const tagUserScore *__cdecl GetUserScore() = 0;
    virtual tagServerUserData *__cdecl GetUserData() = 0;
    virtual LPCTSTR __cdecl GetAccounts() = 0;
    virtual DWORD __cdecl GetUserID() = 0;
    virtual WORD __cdecl GetTableID() = 0;
    virtual WORD __cdecl GetChairID() = 0;
    virtual BYTE __cdecl GetUserStatus() = 0;
    // The frame's own has more slots after these.
};

struct ITableFrame : IUnknownEx {
    virtual WORD __cdecl GetTableID() = 0;
    virtual WORD __cdecl GetChairCount() = 0;
    TABLESINK_UNUSED_SLOT(4)
    virtual IServerUserItem *__cdecl EnumLookonUserItem(WORD index) = 0;
    virtual IServerUserItem *__cdecl GetServerUserItem(WORD chair) = 0;
    virtual BYTE __cdecl GetGameStatus() = 0;
    virtual void __cdecl SetGameStatus(BYTE status) = 0;
    virtual const tagGameServiceOption *__cdecl GetGameServiceOption() = 0;
    virtual bool __cdecl SetGameTimer(DWORD id, DWORD delay_ms, DWORD repeats, WPARAM param) = 0;
    virtual bool __cdecl KillGameTimer(DWORD id) = 0;
    // MSVC gives the second of each overloaded pair the lower slot.
    virtual bool __cdecl SendUserData(IServerUserItem *user, WORD sub) = 0;
    virtual bool __cdecl SendUserData(IServerUserItem *user, WORD sub, void *data, WORD length) = 0;
    virtual bool __cdecl SendTableData(WORD chair, WORD sub) = 0;
    virtual bool __cdecl SendTableData(WORD chair, WORD sub, void *data, WORD length) = 0;
    virtual bool __cdecl SendLookonData(WORD chair, WORD sub) = 0;
    virtual bool __cdecl SendLookonData(WORD chair, WORD sub, void *data, WORD length) = 0;
    TABLESINK_UNUSED_SLOT(18)
    virtual bool __cdecl SendGameMessage(IServerUserItem *user, LPCTSTR text, WORD kind) = 0;
    virtual bool __cdecl DismissGame() = 0;
    virtual bool __cdecl ConcludeGame() = 0;
    virtual bool __cdecl SendGameScene(IServerUserItem *user, void *data, WORD length) = 0;
    virtual bool __cdecl WriteUserScore(WORD chair, FRAME_SCORE score, FRAME_SCORE revenue, enScoreKind kind, LONG seconds = -1) = 0;
    virtual bool __cdecl WriteUserScore(IServerUserItem *user, FRAME_SCORE score, FRAME_SCORE revenue, enScoreKind kind,
                                        LONG seconds = -1) = 0;
};

struct IAndroidUserItem : IUnknownEx {
    virtual BYTE __cdecl GetGameStatus() = 0;
    virtual void __cdecl SetGameStatus(BYTE status) = 0;
    virtual DWORD __cdecl GetUserID() = 0;
    virtual WORD __cdecl GetTableID() = 0;
    virtual WORD __cdecl GetChairID() = 0;
    virtual IServerUserItem *__cdecl GetMeUserItem() = 0;
    TABLESINK_UNUSED_SLOT(8)
    virtual bool __cdecl SendSocketData(WORD sub) = 0;
    virtual bool __cdecl SendSocketData(WORD sub, void *data, WORD length) = 0;
    virtual bool __cdecl KillGameTimer(UINT id) = 0;
    virtual bool __cdecl SetGameTimer(UINT id, UINT seconds) = 0;
    virtual bool __cdecl SendUserReady(void *data, WORD length) = 0;
    // The frame's own has more slots after these.
};

#undef TABLESINK_UNUSED_SLOT

// What a module offers.

struct IGameServiceManager : IUnknownEx {
    virtual void __cdecl GetGameServiceAttrib(tagGameServiceAttrib &attrib) = 0;
    virtual bool __cdecl RectifyServiceOption(tagGameServiceOption *option) = 0;
    virtual void *__cdecl CreateTableFrameSink(REFGUID id, DWORD version) = 0;
    virtual void *__cdecl CreateAndroidUserItemSink(REFGUID id, DWORD version) = 0;
};

struct ITableFrameSink : IUnknownEx {
    virtual bool __cdecl InitTableFrameSink(IUnknownEx *frame) = 0;
#ifdef TABLESINK_READY_MODULE
    // RepositTableFrameSink, with a result for a frame that takes this slot for the one above.
    virtual bool __cdecl reset_or_misplaced_init() = 0;
#else
    virtual void __cdecl RepositTableFrameSink() = 0;
#endif
    virtual enStartMode __cdecl GetGameStartMode() = 0;
    virtual bool __cdecl IsUserPlaying(WORD chair) = 0;
    virtual bool __cdecl OnEventGameStart() = 0;
    virtual bool __cdecl OnEventGameEnd(WORD chair, IServerUserItem *user, BYTE reason) = 0;
    virtual bool __cdecl SendGameScene(WORD chair, IServerUserItem *user, BYTE status, bool secret) = 0;
    virtual bool __cdecl OnTimerMessage(WORD id, WPARAM param) = 0;
    virtual bool __cdecl OnGameMessage(WORD sub, const void *data, WORD length, IServerUserItem *user) = 0;
    virtual bool __cdecl OnFrameMessage(WORD sub, const void *data, WORD length, IServerUserItem *user) = 0;
};

struct ITableUserAction : IUnknownEx {
    virtual bool __cdecl OnActionUserOffLine(WORD chair, IServerUserItem *user) = 0;
    virtual bool __cdecl OnActionUserReConnect(WORD chair, IServerUserItem *user) = 0;
    virtual bool __cdecl OnActionUserSitDown(WORD chair, IServerUserItem *user, bool lookon) = 0;
    virtual bool __cdecl OnActionUserStandUp(WORD chair, IServerUserItem *user, bool lookon) = 0;
    virtual bool __cdecl OnActionUserReady(WORD chair, IServerUserItem *user, void *data, WORD length) = 0;
};

struct IAndroidUserItemSink : IUnknownEx {
    virtual bool __cdecl InitUserItemSink(IUnknownEx *robot) = 0;
    virtual bool __cdecl RepositUserItemSink() = 0;
    virtual bool __cdecl OnEventTimer(UINT id) = 0;
    virtual bool __cdecl OnEventGameMessage(WORD sub, void *data, WORD length) = 0;
    virtual bool __cdecl OnEventFrameMessage(WORD sub, void *data, WORD length) = 0;
    virtual bool __cdecl OnEventGameScene(BYTE status, bool lookon, void *data, WORD length) = 0;
    virtual void __cdecl OnEventUserEnter(IAndroidUserItem *robot, bool lookon) = 0;
    virtual void __cdecl OnEventUserLeave(IAndroidUserItem *robot, bool lookon) = 0;
    virtual void __cdecl OnEventUserScore(IAndroidUserItem *robot, bool lookon) = 0;
    virtual void __cdecl OnEventUserStatus(IAndroidUserItem *robot, bool lookon) = 0;
    virtual void __cdecl OnEventUserSegment(IAndroidUserItem *robot, bool lookon) = 0;
};

#endif
