#include "../../../服务器组件/游戏服务/GameServiceHead.h"
#include "../消息定义/CMD_Game.h"

Manager::Manager() {
    attrib.wKindID = KIND_ID;
    attrib.wChairCount = GAME_PLAYER;
    attrib.dwServerVersion = VERSION_SERVER;
    attrib.dwClientVersion = VERSION_CLIENT;
    // attrib.wKindID = 999;
    lstrcpyn(attrib.szGameName, GAME_NAME, CountArray(attrib.szGameName));
    lstrcpyn(attrib.szDataBaseName, szTreasureDB, CountArray(attrib.szDataBaseName));
    lstrcpyn(attrib.szClientEXEName, TEXT("Land.EXE"), CountArray(attrib.szClientEXEName));
    lstrcpyn(attrib.szServerDLLName, TEXT("LandServer.DLL"), CountArray(attrib.szServerDLLName));
}

extern "C" void *CreateGameServiceManager(REFGUID id, DWORD version) { return manager.QueryInterface(id, version); }
