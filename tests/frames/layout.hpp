// The frame and the module share modules/sdk/modern.hpp, so play cannot show a mistake in it.
// These hold it to the forks' own slots and offsets. `make check-layout` does that for classic.
#include "bench.hpp"

#ifndef EXAMPLE_CLASSIC
#define BY_WIDTH(ansi, utf16) (sizeof(TCHAR) == 1 ? ansi : utf16)

static void the_options_have_the_forks_offsets() {
    typedef tagGameServiceOption Option;
    // marrow's cell score has 8 bytes on Linux.
    const size_t shift = FORK == MARROW && sizeof(LONG) == 8 ? 8 : 0;
    CHECK(offsetof(Option, lCellScore) == 8);
    CHECK(offsetof(Option, wRevenueRatio) == TS_BY_FORK(6, 12, 12, 12 + shift / 2));
    CHECK(offsetof(Option, lMinTableScore) == TS_BY_FORK(24, 32, 32, 32) + shift);
    CHECK(offsetof(Option, dwServerRule) == TS_BY_FORK(52, 60, 60, 60) + shift);
    CHECK(offsetof(Option, wServerType) == TS_BY_FORK(66, 74, 76, 76) + shift);
    CHECK(offsetof(Option, cbCustomRule) == BY_WIDTH(TS_BY_FORK(164, 168, 204, 204), TS_BY_FORK(244, 248, 318, 318)) + shift);
    CHECK(offsetof(tagGameServiceAttrib, dwServerVersion) == BY_WIDTH(44, 76));
    CHECK(offsetof(tagGameServiceAttrib, szServerDLLName) == BY_WIDTH(84, 148));
    CHECK(offsetof(tagScoreInfo, lScore) == 8 && offsetof(tagScoreInfo, lRevenue) == 24);
}

#if defined(__linux__)
// With GCC's layout, a pointer to a virtual method starts with its offset in the vtable.
template <class Method> static size_t slot_of(Method method) {
    size_t offset;
    memcpy(&offset, &method, sizeof offset);
    return offset / sizeof(void *);
}

#define CHECK_SLOT(method, wh6603, fish, pthill, marrow) CHECK(slot_of(&method) == TS_BY_FORK(wh6603, fish, pthill, marrow))

// Overloads have no address by name alone, so their neighbours stand for them.
static void the_methods_have_the_forks_slots() {
    CHECK_SLOT(ITableFrame::GetGameServiceOption, 6, 9, 8, 8);
    CHECK_SLOT(ITableFrame::SetStartMode, 8, 11, 10, 10);
    CHECK_SLOT(ITableFrame::GetCellScore, 9, 12, 11, 11);
    CHECK_SLOT(ITableFrame::SetGameStatus, 16, 19, 18, 27);
    CHECK_SLOT(ITableFrame::ConcludeGame, 19, 22, 21, 30);
    CHECK_SLOT(ITableFrame::WriteUserScore, 20, 23, 22, 31);
    CHECK_SLOT(ITableFrame::CalculateRevenue, 22, 25, 24, 33);
    CHECK_SLOT(ITableFrame::GetTableUserItem, 26, 28, 27, 36);
    CHECK_SLOT(ITableFrame::KillGameTimer, 29, 31, 30, 39);
    CHECK_SLOT(ITableFrame::SendGameScene, 39, 45, 43, 52);
    CHECK_SLOT(IServerUserItem::GetUserID, 12, 13, 18, 18);
    CHECK_SLOT(IServerUserItem::GetTableID, 14, 16, 21, 21);
    CHECK_SLOT(IServerUserItem::GetUserStatus, 16, 18, 24, 24);
    CHECK_SLOT(IServerUserItem::GetUserScore, 21, 23, 29, 29);
    CHECK_SLOT(IServerUserItem::IsClientReady, 31, 35, 43, 43);
#ifdef TABLESINK_FORK_MARROW
    CHECK(slot_of(&IServerUserItem::IsMobileUser) == 45 && slot_of(&IServerUserItem::IsAndroidUser) == 47);
    CHECK(slot_of(&IServerUserItem::IsTrusteeUser) == 41 && slot_of(&IServerUserItem::WriteUserScore) == 59);
    CHECK(slot_of(&ITableFrame::GetTableOwner) == 20 && slot_of(&ITableFrame::GetGameRule) == 57);
    CHECK(slot_of(&ITableFrame::SetTableChairCount) == 59 && slot_of(&ITableFrame::IsPersonalRoomDisumme) == 60);
    CHECK(slot_of(&ITableFrame::GetDataBaseMode) == 62 && slot_of(&ITableUserRequest::OnUserRequestSitDown) == 3);
    CHECK(slot_of(&ITableFrame::GetGameServiceAttrib) == 7 && slot_of(&ITableFrame::SetCellScore) == 12);
#endif
    CHECK_SLOT(IAndroidUserItem::GetChairID, 4, 4, 4, 4);
    CHECK_SLOT(IAndroidUserItem::GetMeUserItem, 9, 9, 9, 9);
    CHECK_SLOT(IAndroidUserItem::SetGameTimer, 16, 16, 17, 17);
    CHECK_SLOT(IAndroidUserItem::SendUserReady, 17, 17, 18, 18);
    CHECK_SLOT(ITableFrameSink::OnEventGameStart, 6, 7, 7, 7);
    CHECK_SLOT(ITableFrameSink::OnFrameMessage, 13, 14, 14, 14);
    CHECK_SLOT(ITableUserAction::OnActionUserOnReady, 6, 5, 6, 6);
    CHECK_SLOT(IAndroidUserItemSink::OnEventUserStatus, 11, 11, 11, 11);
    CHECK_SLOT(IGameServiceManager::RectifyParameter, 6, 6, 6, 6);
}
#endif
#endif

const Test LAYOUT_TESTS[] = {
#ifndef EXAMPLE_CLASSIC
    TEST(the_options_have_the_forks_offsets),
#if defined(__linux__)
    TEST(the_methods_have_the_forks_slots),
#endif
#endif
    {0, 0}};
