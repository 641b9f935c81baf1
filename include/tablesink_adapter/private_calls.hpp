// Spells the calls of a 荣耀 frame's private rooms (房卡, 约战). Where the SDK's headers lack one of
// them or spell it otherwise, the module does not declare that type of room.
#ifndef TABLESINK_ADAPTER_PRIVATE_CALLS_HPP
#define TABLESINK_ADAPTER_PRIVATE_CALLS_HPP

#include "fork_hooks.hpp"
#include "points.hpp"

namespace tablesink {
namespace {

template <bool IS_POSSIBLE> struct PrivateCallsIf {
    enum { ROOM_TYPE = 0 };

    template <class Option> static bool is_on_gold(const Option &) { return false; }
    template <class Frame> static bool is_closed(Frame *) { return false; }
    template <class Frame> static void read(Frame *, TsPrivateOptions &) {}
    template <class Frame> static bool is_ownerless(Frame *) { return true; }
    template <class Frame, class Item> static bool is_vacant(Frame *, WORD, const Item *) { return false; }
    template <class Frame> static void arrange(Frame *, WORD, bool, WORD) {}
    template <class Frame> static void start_only_when_full(Frame *) {}
    template <class Frame> static void set_cell_score(Frame *, int64_t, int) {}
    template <class Item, class Info> static bool write_to_leaver(Item *, const Info &, DWORD) { return false; }
};

#ifdef GAME_GENRE_PERSONAL

template <class Method, Method> struct Spelled;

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
    template <class Frame> static bool is_ownerless(Frame *frame) { return frame->GetTableOwner() == 0; }

    // Whether nobody but `riser` sits in the chairs from `first` on.
    template <class Frame, class Item> static bool is_vacant(Frame *frame, WORD first, const Item *riser) {
        for (WORD chair = first; chair < frame->GetChairCount() && chair < FRAMES_CHAIRS; chair++) {
            const Item *sitter = frame->GetTableUserItem(chair);
            if (sitter && sitter != riser) return false;
        }
        return true;
    }

    template <class Frame> static void read(Frame *frame, TsPrivateOptions &options) {
        options.owner = static_cast<uint32_t>(frame->GetTableOwner());
        options.kind = frame->GetDataBaseMode() == 0 ? TS_ROOM_GOLD : TS_ROOM_SCORE;
        options.chair_count = frame->GetChairCount();
        const volatile BYTE *bytes = frame->GetGameRule();
        for (size_t index = 0; bytes && index < sizeof options.rule_bytes; index++) options.rule_bytes[index] = bytes[index];
    }

    // The frame took its chair count from the creator unchecked. It would lose whoever sat past a smaller one.
    template <class Frame> static void arrange(Frame *frame, WORD chairs, bool starts_full, WORD most_chairs) {
        frame->SetStartMode(starts_full ? START_MODE_FULL_READY : START_MODE_ALL_READY);
        if (frame->GetChairCount() != chairs && is_vacant(frame, chairs, static_cast<IServerUserItem *>(0))) frame->SetTableChairCount(chairs);
        share_chairs<Frame>(frame, most_chairs, 0);
    }

    template <class Frame> static void start_only_when_full(Frame *frame) { frame->SetStartMode(START_MODE_FULL_READY); }

    template <class Frame> static void set_cell_score(Frame *frame, int64_t points, int scale) {
        set_cell_score_if<Frame>(frame, static_cast<LONG>(Points<SCORE>::to(points, scale)), 0);
    }

    // On gold the frame may free a chair in mid-round before it tells the game, and then drops its score.
    template <class Item, class Info> static bool write_to_leaver(Item *item, const Info &info, DWORD seconds) {
        return item->WriteUserScore(info.lScore, 0, info.lRevenue, 0, info.cbType, seconds, 0);
    }

private:
    // The length of the frame's array, which its chair count may overrun.
    enum { FRAMES_CHAIRS = 100 };

    // Each room's count lands in the attrib that all tables share. Past it, nobody can stand up or watch.
    template <class Frame> static void share_chairs(Frame *, WORD, ...) {}
    template <class Frame>
    static void share_chairs(Frame *frame, WORD chairs, Spelled<tagGameServiceAttrib *(Frame::*)(), &Frame::GetGameServiceAttrib> *) {
        if (tagGameServiceAttrib *attrib = frame->GetGameServiceAttrib()) attrib->TABLESINK_CHAIRS_FIELD = chairs;
    }

    template <class Frame> static void set_cell_score_if(Frame *, LONG, ...) {}
    template <class Frame> static void set_cell_score_if(Frame *frame, LONG cell, Spelled<void (Frame::*)(LONG), &Frame::SetCellScore> *) {
        if (frame->GetCellScore() != cell) frame->SetCellScore(cell);
    }
};

struct PrivateCallsTest {
    template <size_t> struct Sized;
    template <class Frame, class Item, class Option>
    static char test(Spelled<BYTE *(Frame::*)(), &Frame::GetGameRule> *, Spelled<BYTE (Frame::*)(), &Frame::GetDataBaseMode> *,
                     Spelled<DWORD (Frame::*)(), &Frame::GetTableOwner> *, Spelled<bool (Frame::*)(), &Frame::IsPersonalRoomDisumme> *,
                     Spelled<void (Frame::*)(WORD), &Frame::SetTableChairCount> *,
                     Spelled<bool (Item::*)(SCORE, SCORE, SCORE, SCORE, BYTE, DWORD, DWORD), &Item::WriteUserScore> *,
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
