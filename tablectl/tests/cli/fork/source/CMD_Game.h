// 消息定义: the structs that the rongyao wire's tables describe.
#pragma once
#pragma pack(1)

#define KIND_ID 207
#define GAME_NAME TEXT("斗地主")
#define GAME_PLAYER 3
#define VERSION_SERVER PROCESS_VERSION(7, 0, 1)
#define VERSION_CLIENT PROCESS_VERSION(7, 0, 3)

#define GAME_SCENE_CALL GAME_STATUS_PLAY
#define GAME_SCENE_PLAY GAME_STATUS_PLAY + 1
enum { SUB_S_GAME_START = 100, SUB_S_CALL_SCORE, SUB_S_BANKER_INFO, SUB_S_OUT_CARD, SUB_S_PASS_CARD, SUB_S_GAME_CONCLUDE };
#define SUB_S_TRUSTEE 108
#define SUB_C_CALL_SCORE 1
#define SUB_C_OUT_CARD 2
#define SUB_C_PASS_CARD 3
#define SUB_C_TRUSTEE 4

#define CLOCKS BYTE cbTimeOutCard, cbTimeCallScore, cbTimeStartGame, cbTimeHeadOutCard
#define HISTORY SCORE lTurnScore[GAME_PLAYER], lCollectScore[GAME_PLAYER]

struct CMD_S_GameStart { WORD wStartUser, wCurrentUser; BYTE cbValidCardData, cbValidCardIndex, cbCardData[17]; };
struct CMD_S_CallScore { WORD wCurrentUser, wCallScoreUser; BYTE cbCurrentScore, cbUserCallScore; };
struct CMD_S_BankerInfo { WORD wBankerUser, wCurrentUser; BYTE cbBankerScore, cbBankerCard[3]; };
struct CMD_S_OutCard { BYTE cbCardCount; WORD wCurrentUser, wOutCardUser; BYTE cbCardData[20]; };
struct CMD_S_PassCard { BYTE cbTurnOver; WORD wCurrentUser, wPassCardUser; };
struct CMD_S_TRUSTEE { WORD wTrusteeUser; BYTE bTrustee; };
struct CMD_S_StatusFree { LONG lCellScore; CLOCKS; HISTORY; };
struct CMD_C_CallScore { BYTE cbCallScore; };
struct CMD_C_OutCard { BYTE cbCardCount, cbCardData[20]; };
struct CMD_C_TRUSTEE { BYTE bTrustee; };

struct CMD_S_GameConclude {
    LONG lCellScore;
    SCORE lGameScore[GAME_PLAYER];
    BYTE bChunTian, bFanChunTian, cbBombCount, cbEachBombCount[3], cbBankerScore, cbCardCount[3], cbHandCardData[54];
};

struct CMD_S_StatusCall {
    CLOCKS;
    LONG lCellScore;
    WORD wCurrentUser;
    BYTE cbBankerScore, cbScoreInfo[3], cbHandCardData[17], cbUserTrustee[3];
    HISTORY;
};

struct CMD_S_StatusPlay {
    CLOCKS;
    LONG lCellScore;
    BYTE cbBombCount;
    WORD wBankerUser, wCurrentUser;
    BYTE cbBankerScore;
    WORD wTurnWiner;
    BYTE cbTurnCardCount, cbTurnCardData[20], cbBankerCard[3], cbHandCardData[20], cbHandCardCount[3];
    HISTORY;
    BYTE cbUserTrustee[3];
};

#pragma pack()
