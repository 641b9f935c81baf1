// Prints what the adapter sends to renew a phone's scene, for an SDK that has the frame's messages.
// Each macro takes away something that a fork may lack.
#include <stdio.h>

typedef unsigned char BYTE;
typedef unsigned short WORD;
typedef unsigned DWORD;

#ifndef WITHOUT_MESSAGES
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
#ifdef WITH_LONGER_CONFIG
    WORD wKindID;
#endif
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

struct IServerUserItem {
    bool is_robot, is_phone, is_ready;

    bool IsAndroidUser() { return is_robot; }
#ifndef WITHOUT_PHONES
    bool IsMobileUser() { return is_phone; }
#endif
    bool IsClientReady() { return is_ready; }
    DWORD GetUserID() { return 0x1234; }
    WORD GetChairID() { return 2; }
    BYTE GetUserStatus() { return 5; }
};

struct ITableFrame {
    WORD wTableCount, wServerType;
    DWORD dwServerRule;

    ITableFrame *GetGameServiceOption() { return this; }
    WORD GetChairCount() { return 3; }
    WORD GetTableID() { return 7; }
    bool SendGameScene(IServerUserItem *item, void *data, WORD length) { return print(item->GetChairID(), 100, 101, data, length); }
    bool SendTableData(WORD chair, WORD sub) { return print(chair, 200, sub, 0, 0); }
#ifdef WITHOUT_MAIN_COMMAND
    bool SendTableData(WORD chair, WORD sub, void *data, WORD length) { return print(chair, 200, sub, data, length); }
#else
    bool SendTableData(WORD chair, WORD sub, void *data, WORD length, WORD main) { return print(chair, main, sub, data, length); }
#endif

    static bool print(int chair, int main, int sub, void *data, int length) {
        printf("to %d: %d/%d ", chair, main, sub);
        for (int at = 0; at < length; at++) printf("%02x", static_cast<BYTE *>(data)[at]);
        return puts("") >= 0;
    }
};

#include "tablesink_adapter/resync.hpp"

int main() {
    ITableFrame frame = {60, 1, 0x10000};
    // A phone, a robot, a Windows client, and a phone whose user has logged on from elsewhere.
    IServerUserItem users[] = {{false, true, true}, {true, true, true}, {false, false, true}, {false, true, false}};
    BYTE scene[] = {0xAB, 0xCD};
    for (int index = 0; index < 4; index++) {
        printf("kind %d\n", static_cast<int>(tablesink::Resync::client_kind(&users[index])));
        tablesink::Resync::renew(&frame, &users[index], 101, scene, sizeof scene);
    }
}
