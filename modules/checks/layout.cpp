// Makes clang work out the layout of everything in the classic declarations, for layout.sh.
#include "sdk/classic.hpp"

#define NUMBER(name) extern "C" const unsigned number_##name = name;
#define PAIR(id, at) id.Data4[at] * 256U + id.Data4[at + 1]
#define PARTS(id) {id.Data1, id.Data2, id.Data3, PAIR(id, 0), PAIR(id, 2), PAIR(id, 4), PAIR(id, 6)}
// One call to a method of its own lays out an interface's whole vtable.
#define INTERFACE(Name, call)                               \
    void lay_out(Name *object) { object->call; }            \
    extern "C" const DWORD id_##Name[] = PARTS(IID_##Name); \
    NUMBER(VER_##Name)

INTERFACE(IUnknownEx, Release())
INTERFACE(IServerUserItem, GetUserID())
INTERFACE(ITableFrame, GetTableID())
INTERFACE(IAndroidUserItem, GetUserID())
INTERFACE(IGameServiceManager, RectifyServiceOption(0))
INTERFACE(ITableFrameSink, OnEventGameStart())
INTERFACE(ITableUserAction, OnActionUserOffLine(0, 0))
INTERFACE(IAndroidUserItemSink, OnEventTimer(0))

tagGameServiceAttrib attrib;
tagGameServiceOption option;
tagUserScore score;

NUMBER(INVALID_CHAIR)
NUMBER(GS_FREE) NUMBER(GS_PLAYING)
NUMBER(US_NULL) NUMBER(US_FREE) NUMBER(US_SIT) NUMBER(US_READY) NUMBER(US_LOOKON) NUMBER(US_PLAY) NUMBER(US_OFFLINE)
NUMBER(GER_NORMAL) NUMBER(GER_DISMISS) NUMBER(GER_USER_LEFT)
NUMBER(GAME_GENRE_SCORE) NUMBER(GAME_GENRE_GOLD) NUMBER(GAME_GENRE_MATCH) NUMBER(GAME_GENRE_EDUCATE)
NUMBER(SMT_INFO)
NUMBER(enStartMode_FullReady) NUMBER(enStartMode_AllReady)
NUMBER(enStartMode_Symmetry) NUMBER(enStartMode_TimeControl)
NUMBER(enScoreKind_Win) NUMBER(enScoreKind_Lost) NUMBER(enScoreKind_Draw)
NUMBER(enScoreKind_Flee) NUMBER(enScoreKind_Service) NUMBER(enScoreKind_Present)
