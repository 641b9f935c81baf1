#include "../消息定义/CMD_Land.h"
#include "../../../服务器组件/游戏服务/GameServiceExport.h"

Manager::Manager() {
    attrib.wKindID = KIND_ID;
    attrib.wChairCount = GAME_PLAYER;
    _tcscpy_s(attrib.szKindName, CountArray(attrib.szKindName), GAME_NAME);
    lstrcpyn(attrib.szDataBaseName, TEXT("QPLandDB"), 32);
    lstrcpyn(attrib.szClientModuleName, TEXT("Land.EXE"), 32);
    lstrcpyn(attrib.szServerModuleName, TEXT("LandServer.DLL"), 32);
}

extern "C" void *CreateGameServiceManager(REFGUID id, DWORD version) { return manager.QueryInterface(id, version); }
