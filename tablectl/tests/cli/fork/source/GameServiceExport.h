// 游戏服务: a classic frame's interfaces.
#ifndef GAME_SERVICE_EXPORT
#define GAME_SERVICE_EXPORT

#include "../../全局定义/Platform.h"

#define GAME_GENRE_GOLD 0x0002
#define GAME_GENRE_MATCH 0x0004
#define GS_PLAYING 100
#define SMT_INFO 1

enum enStartMode { enStartMode_FullReady, enStartMode_AllReady };
enum enScoreKind { enScoreKind_Win, enScoreKind_Lost, enScoreKind_Draw, enScoreKind_Flee };

struct tagGameServiceAttrib {
    WORD wKindID;
    WORD wChairCount;
    BYTE cbJoinInGame;
    TCHAR szDataBaseName[32], szDescription[128], szKindName[32], szServerModuleName[32], szClientModuleName[32];
};

struct tagGameServiceOption {
    WORD wServerID, wServerType, wRevenue;
    LONG lCellScore, lLessScore, lRestrictScore;
};

struct tagUserScore {
    LONG lScore, lGameGold;
    LONG lWinCount;
};

interface IServerUserItem : public IUserBase {
    virtual const tagUserScore *__cdecl GetUserScore() = 0;
};

interface ITableFrame : public ITableBase {
    virtual IServerUserItem *__cdecl GetServerUserItem(WORD chair) = 0;
    virtual bool __cdecl ConcludeGame() = 0;
    virtual bool __cdecl WriteUserScore(WORD chair, LONG score, LONG revenue, enScoreKind kind, LONG seconds = -1) = 0;
    virtual bool __cdecl SendUserData(IServerUserItem *user, WORD sub, void *data, WORD length) = 0;
};

interface ITableFrameSink : public IUnknownEx {
    virtual bool __cdecl InitTableFrameSink(IUnknownEx *frame) = 0;
    virtual void __cdecl RepositTableFrameSink() = 0;
    virtual enStartMode __cdecl GetGameStartMode() = 0;
    virtual bool __cdecl IsUserPlaying(WORD chair) = 0;
    virtual bool __cdecl OnEventGameStart() = 0;
    virtual bool __cdecl OnEventGameEnd(WORD chair, IServerUserItem *user, BYTE reason) = 0;
    virtual bool __cdecl SendGameScene(WORD chair, IServerUserItem *user, BYTE status, bool secret) = 0;
    virtual bool __cdecl OnTimerMessage(WORD id, WPARAM param) = 0;
    virtual bool __cdecl OnGameMessage(WORD sub, const void *data, WORD length, IServerUserItem *user) = 0;
    virtual bool __cdecl OnFrameMessage(WORD sub, const void *data, WORD length, IServerUserItem *user) = 0;
    // sink
};

interface ITableUserAction : public IUnknownEx {
    virtual bool __cdecl OnActionUserOffLine(WORD chair, IServerUserItem *user) = 0;
    virtual bool __cdecl OnActionUserSitDown(WORD chair, IServerUserItem *user, bool lookon) = 0;
    virtual bool __cdecl OnActionUserStandUp(WORD chair, IServerUserItem *user, bool lookon) = 0;
};

interface IAndroidUserItemSink : public IUnknownEx {
    virtual bool __cdecl InitUserItemSink(IUnknownEx *robot) = 0;
    virtual bool __cdecl RepositUserItemSink() = 0;
    virtual bool __cdecl OnEventTimer(UINT id) = 0;
    virtual bool __cdecl OnEventGameMessage(WORD sub, void *data, WORD length) = 0;
    virtual bool __cdecl OnEventGameScene(BYTE status, bool lookon, void *data, WORD length) = 0;
};

interface IGameServiceManager : public IUnknownEx {
    virtual void __cdecl GetGameServiceAttrib(tagGameServiceAttrib &attrib) = 0;
    virtual bool __cdecl RectifyServiceOption(tagGameServiceOption *option) = 0;
    virtual void *__cdecl CreateTableFrameSink(REFGUID id, DWORD version) = 0;
    virtual void *__cdecl CreateAndroidUserItemSink(REFGUID id, DWORD version) = 0;
};

#endif
