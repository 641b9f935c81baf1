// 全局定义: what the small trees have in place of Windows and of a platform's common headers.
#pragma once

#include <stdint.h>
#include <string.h>

typedef uint8_t BYTE;
typedef uint16_t WORD;
typedef uint32_t DWORD, UINT;
typedef int32_t LONG;
typedef long long LONGLONG;
typedef uintptr_t WPARAM;
typedef char TCHAR;
typedef const TCHAR *LPCTSTR;

struct GUID {
    DWORD Data1;
};
typedef const GUID &REFGUID;

#define interface struct
#define __cdecl
#define TEXT(text) text
#define CountArray(array) (sizeof(array) / sizeof(array[0]))
#define PROCESS_VERSION(main, sub, build) (DWORD)(((BYTE)(6) << 24) + ((BYTE)(main) << 16) + ((BYTE)(sub) << 8) + (BYTE)(build))
#define VERSION_FRAME PROCESS_VERSION(9, 0, 2)

#define INVALID_CHAIR 0xFFFF
#define INVALID_TABLE 0xFFFF
enum { US_NULL, US_FREE, US_SIT, US_READY, US_LOOKON, US_PLAYING, US_OFFLINE };
enum { GER_NORMAL, GER_DISMISS };

const TCHAR szTreasureDB[] = TEXT("ShopTreasureDB");

static const GUID IID_IUnknownEx = {1}, IID_IGameServiceManager = {2}, IID_ITableFrameSink = {3}, IID_ITableUserAction = {4},
                  IID_ITableFrame = {5}, IID_IAndroidUserItemSink = {6}, IID_IAndroidUserItem = {7};

#define VER_IGameServiceManager 1

#define QUERYINTERFACE(Interface, id, version) \
    if ((void)version, id.Data1 == IID_##Interface.Data1) return static_cast<Interface *>(this)
#define QUERYINTERFACE_IUNKNOWNEX(Base, id, version) \
    if (id.Data1 == IID_IUnknownEx.Data1) return static_cast<IUnknownEx *>(static_cast<Base *>(this))
#define QUERY_OBJECT_PTR_INTERFACE(object, Interface) \
    ((object) ? static_cast<Interface *>((object)->QueryInterface(IID_##Interface, 1)) : 0)

interface IUnknownEx {
    virtual void Release() = 0;
    virtual void *QueryInterface(REFGUID id, DWORD version) = 0;
};

interface IServerUserItem;

interface IAndroidUserItem : public IUnknownEx {
    virtual DWORD GetUserID() = 0;
    virtual WORD GetTableID() = 0;
    virtual WORD GetChairID() = 0;
    virtual IServerUserItem *GetMeUserItem() = 0;
    virtual bool SendSocketData(WORD sub, void *data = 0, WORD length = 0) = 0;
    virtual bool SendUserReady(void *data, WORD length) = 0;
    virtual bool SetGameTimer(UINT id, UINT seconds) = 0;
    virtual bool KillGameTimer(UINT id) = 0;
};

interface IUserBase : public IUnknownEx {
    virtual DWORD GetUserID() = 0;
    virtual WORD GetTableID() = 0;
    virtual WORD GetChairID() = 0;
    virtual BYTE GetUserStatus() = 0;
    virtual bool IsAndroidUser() = 0;
};

struct tagGameServiceOption;

interface ITableBase : public IUnknownEx {
    virtual WORD GetTableID() = 0;
    virtual WORD GetChairCount() = 0;
    virtual const tagGameServiceOption *GetGameServiceOption() = 0;
    virtual IServerUserItem *EnumLookonUserItem(WORD index) = 0;
    virtual BYTE GetGameStatus() = 0;
    virtual void SetGameStatus(BYTE status) = 0;
    virtual bool SetGameTimer(DWORD id, DWORD delay, DWORD repeats, WPARAM param) = 0;
    virtual bool KillGameTimer(DWORD id) = 0;
    virtual bool SendTableData(WORD chair, WORD sub, void *data = 0, WORD length = 0) = 0;
    virtual bool SendLookonData(WORD chair, WORD sub, void *data = 0, WORD length = 0) = 0;
    virtual bool SendGameMessage(IServerUserItem *user, LPCTSTR text, WORD kind) = 0;
    virtual bool SendGameScene(IServerUserItem *user, void *data, WORD length) = 0;
};
