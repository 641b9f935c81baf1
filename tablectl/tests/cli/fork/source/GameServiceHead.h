// 游戏服务: a modern frame's interfaces. The tests add methods at the comments.
#ifndef GAME_SERVICE_HEAD
#define GAME_SERVICE_HEAD

#include "../../全局定义/Platform.h"

#define SCORE LONGLONG
#define GAME_GENRE_GOLD 0x0001
#define GAME_GENRE_SCORE 0x0002
#define GAME_GENRE_MATCH 0x0004
#define GAME_GENRE_EDUCATE 0x0008
#define GAME_STATUS_PLAY 100

enum { SCORE_TYPE_WIN = 1, SCORE_TYPE_LOSE, SCORE_TYPE_DRAW, SCORE_TYPE_FLEE };
enum { START_MODE_ALL_READY, START_MODE_FULL_READY };

struct tagGameServiceAttrib {
    WORD wKindID, wChairCount, wSupporType;
    TCHAR szGameName[32];
    BYTE cbAndroidUser, cbDynamicJoin, cbOffLineTrustee;
    DWORD dwServerVersion, dwClientVersion;
    TCHAR szDataBaseName[32], szServerDLLName[32], szClientEXEName[32];
};

struct tagGameServiceOption {
    WORD wServerID, wServerType;
    LONG lCellScore;
    SCORE lServiceScore, lMinTableScore;
    BYTE cbCustomRule[1024];
};

struct tagScoreInfo {
    BYTE cbType;
    SCORE lScore, lRevenue;
};

interface IServerUserItem : public IUserBase {
    virtual SCORE GetUserScore() = 0;
    virtual bool IsClientReady() = 0;
    virtual bool IsMobileUser() = 0;
};

interface ITableFrame : public ITableBase {
    virtual IServerUserItem *GetTableUserItem(WORD chair) = 0;
    virtual void SetStartMode(BYTE mode) = 0;
    virtual LONG GetCellScore() = 0;
    virtual SCORE CalculateRevenue(WORD chair, SCORE score) = 0;
    virtual bool ConcludeGame(BYTE status) = 0;
    virtual bool WriteUserScore(WORD chair, tagScoreInfo &info) = 0;
    virtual bool WriteTableScore(tagScoreInfo infos[], WORD count) = 0;
    virtual bool SendUserItemData(IServerUserItem *user, WORD sub, void *data, WORD length) = 0;
};

interface ITableFrameSink : public IUnknownEx {
public:
    virtual void RepositionSink() = 0;
    virtual bool Initialization(IUnknownEx *frame) = 0;
    virtual bool OnEventGameStart() = 0;
    virtual bool OnEventGameConclude(WORD chair, IServerUserItem *user, BYTE reason) = 0;
    virtual bool OnEventSendGameScene(WORD chair, IServerUserItem *user, BYTE status, bool secret) = 0;
    virtual bool OnTimerMessage(DWORD id, WPARAM param) = 0;
    virtual bool OnGameMessage(WORD sub, void *data, WORD length, IServerUserItem *user) = 0;
    virtual bool OnFrameMessage(WORD sub, void *data, WORD length, IServerUserItem *user) = 0;
    // sink
};

interface ITableUserAction : public IUnknownEx {
    virtual bool OnActionUserOffLine(WORD chair, IServerUserItem *user) = 0;
    virtual bool OnActionUserSitDown(WORD chair, IServerUserItem *user, bool lookon) = 0;
    virtual bool OnActionUserStandUp(WORD chair, IServerUserItem *user, bool lookon) = 0;
    // action
};

interface IAndroidUserItemSink : public IUnknownEx {
    virtual bool RepositionSink() = 0;
    virtual bool Initialization(IUnknownEx *robot) = 0;
    virtual bool OnEventTimer(UINT id) = 0;
    virtual bool OnEventGameMessage(WORD sub, void *data, WORD length) = 0;
    virtual bool OnEventSceneMessage(BYTE status, bool lookon, void *data, WORD length) = 0;
    // robot
};

interface IGameServiceManager : public IUnknownEx {
    virtual void *CreateTableFrameSink(REFGUID id, DWORD version) = 0;
    virtual void *CreateAndroidUserItemSink(REFGUID id, DWORD version) = 0;
    virtual bool GetServiceAttrib(tagGameServiceAttrib &attrib) = 0;
    virtual bool RectifyParameter(tagGameServiceOption &option) = 0;
    // manager
};

#endif
