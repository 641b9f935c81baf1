// Spells the calls of a 荣耀 frame's private rooms (房卡, 约战). Where the SDK's headers lack one of
// them or spell it otherwise, the module does not declare that type of room.
#ifndef TABLESINK_ADAPTER_PRIVATE_CALLS_HPP
#define TABLESINK_ADAPTER_PRIVATE_CALLS_HPP

#include "base.hpp"

namespace tablesink {
namespace {

template <bool IS_POSSIBLE> struct PrivateCallsIf {
    enum { ROOM_TYPE = 0 };

    template <class Option> static bool is_on_gold(const Option &) { return false; }
    template <class Frame> static bool is_closed(Frame *) { return false; }
    template <class Frame> static void read(Frame *, TsPrivateOptions &) {}
    template <class Frame> static void arrange(Frame *, WORD, bool) {}
    template <class Item, class Info> static bool write_to_leaver(Item *, const Info &, DWORD) { return false; }
};

#ifdef GAME_GENRE_PERSONAL

// Each takes the SDK's types as parameters, so that their members are looked up only where it is used.
template <> struct PrivateCallsIf<true> {
    enum { ROOM_TYPE = GAME_GENRE_PERSONAL };

    // A private server has no gold bit, and the frame itself goes by its database's name.
    template <class Option> static bool is_on_gold(const Option &option) {
        const char word[] = "Treasure";
        for (size_t start = 0; (option.wServerType & ROOM_TYPE) && option.szDataBaseName[start]; start++) {
            size_t length = 0;
            while (word[length] && option.szDataBaseName[start + length] == static_cast<TCHAR>(word[length])) length++;
            if (!word[length]) return true;
        }
        return false;
    }

    template <class Frame> static bool is_closed(Frame *frame) { return frame->IsPersonalRoomDisumme(); }

    template <class Frame> static void read(Frame *frame, TsPrivateOptions &options) {
        options.owner = static_cast<uint32_t>(frame->GetTableOwner());
        options.kind = frame->GetDataBaseMode() == 0 ? TS_ROOM_GOLD : TS_ROOM_SCORE;
        options.chair_count = frame->GetChairCount();
        const volatile BYTE *bytes = frame->GetGameRule();
        for (size_t index = 0; bytes && index < sizeof options.rule_bytes; index++) options.rule_bytes[index] = bytes[index];
    }

    // The frame took its chair count from the creator unchecked. It would lose whoever sat past a smaller one.
    template <class Frame> static void arrange(Frame *frame, WORD chairs, bool starts_full) {
        frame->SetStartMode(starts_full ? START_MODE_FULL_READY : START_MODE_ALL_READY);
        for (WORD chair = chairs; chair < frame->GetChairCount() && chair < FRAMES_CHAIRS; chair++) {
            if (frame->GetTableUserItem(chair)) return;
        }
        if (frame->GetChairCount() != chairs) frame->SetTableChairCount(chairs);
    }

    // On gold the frame may free a chair in mid-round before it tells the game, and then drops its score.
    template <class Item, class Info> static bool write_to_leaver(Item *item, const Info &info, DWORD seconds) {
        return item->WriteUserScore(info.lScore, 0, info.lRevenue, 0, info.cbType, seconds, 0);
    }

private:
    // The length of the frame's array, which its chair count may overrun.
    enum { FRAMES_CHAIRS = 100 };
};

struct PrivateCallsTest {
    template <class Method, Method> struct Is;
    template <size_t> struct Sized;
    template <class Frame, class Item, class Option>
    static char test(Is<BYTE *(Frame::*)(), &Frame::GetGameRule> *, Is<BYTE (Frame::*)(), &Frame::GetDataBaseMode> *,
                     Is<DWORD (Frame::*)(), &Frame::GetTableOwner> *, Is<bool (Frame::*)(), &Frame::IsPersonalRoomDisumme> *,
                     Is<void (Frame::*)(WORD), &Frame::SetTableChairCount> *,
                     Is<bool (Item::*)(SCORE, SCORE, SCORE, SCORE, BYTE, DWORD, DWORD), &Item::WriteUserScore> *,
                     Sized<sizeof(&Option::szDataBaseName)> *);
    template <class Frame, class Item, class Option> static double test(...);
};

typedef PrivateCallsIf<sizeof(PrivateCallsTest::test<ITableFrame, IServerUserItem, tagGameServiceOption>(0, 0, 0, 0, 0, 0, 0)) == 1>
    PrivateCalls;

#else

typedef PrivateCallsIf<false> PrivateCalls;

#endif

} // namespace
} // namespace tablesink

#endif
