// 消息定义: the structs that the classic wire's tables describe.
#pragma once

#ifdef VIDEO_GAME
#define KIND_ID 502
#else
#define KIND_ID 100
#endif
#define GAME_NAME TEXT("斗地主")
#define GAME_PLAYER 3

#define GS_WK_SCORE GS_PLAYING
#define GS_WK_PLAYING GS_PLAYING + 1
enum { SUB_S_SEND_CARD = 100, SUB_S_LAND_SCORE, SUB_S_GAME_START, SUB_S_OUT_CARD, SUB_S_PASS_CARD, SUB_S_GAME_END };
enum { SUB_C_LAND_SCORE = 1, SUB_C_OUT_CART, SUB_C_PASS_CARD, SUB_C_TRUSTEE };

#define HISTORY LONGLONG lTurnScore[3], lCollectScore[3]

struct CMD_S_SendAllCard { WORD wCurrentUser; BYTE bCardData[3][20], bBackCardData[3]; };
struct CMD_S_LandScore { WORD bLandUser, wCurrentUser; BYTE bLandScore, bCurrentScore; };
struct CMD_S_GameStart { WORD wLandUser; BYTE bLandScore; WORD wCurrentUser; BYTE bBackCard[3]; };
struct CMD_S_OutCard { BYTE bCardCount; WORD wCurrentUser, wOutCardUser; BYTE bCardData[20]; };
struct CMD_S_PassCard { BYTE bNewTurn; WORD wPassUser, wCurrentUser; };
struct CMD_S_GameEnd { LONG lGameTax, lGameScore[3]; BYTE bCardCount[3], bCardData[54]; };
struct CMD_S_StatusFree { LONG lBaseScore; HISTORY; };
struct CMD_C_LandScore { BYTE bLandScore; };
struct CMD_C_OutCard { BYTE bCardCount, bCardData[20]; };
struct CMD_C_UserTrustee { WORD wUserChairID; bool bTrustee; };

struct CMD_S_StatusScore {
    BYTE bLandScore;
    LONG lBaseScore;
    WORD wCurrentUser;
    BYTE bScoreInfo[3], bCardData[3][20];
    bool bUserTrustee[3];
    HISTORY;
};

struct CMD_S_StatusPlay {
    WORD wLandUser, wBombTime;
    LONG lBaseScore;
    BYTE bLandScore;
    WORD wLastOutUser, wCurrentUser;
    BYTE bBackCard[3], bCardData[3][20], bCardCount[3], bTurnCardCount, bTurnCardData[20];
    bool bUserTrustee[3];
    HISTORY;
};
