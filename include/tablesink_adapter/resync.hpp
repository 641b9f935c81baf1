// Spells RenewScene for the Lua client of 荣耀, which takes a second scene only after it is told
// that it has stood up and sat down again. The frame knows nothing of it, and the link stays open.
//
// These messages are the frame's own, so they come from the SDK's headers. Where those lack them or
// spell them otherwise, or with TABLESINK_NO_RESYNC defined, no client is offered as renewable.
#ifndef TABLESINK_ADAPTER_RESYNC_HPP
#define TABLESINK_ADAPTER_RESYNC_HPP

#include "../tablesink.h"

namespace tablesink {
namespace {

template <bool IS_POSSIBLE> struct ResyncIf {
    template <class Item> static uint32_t client_kind(Item *) { return TS_CLIENT_STOCK; }
    template <class Frame, class Item> static void renew(Frame *, Item *, uint8_t, void *, WORD) {}
};

#if !defined(TABLESINK_NO_RESYNC) && defined(MDM_GR_CONFIG) && defined(SUB_GR_CONFIG_SERVER) && defined(MDM_GR_USER) \
    && defined(SUB_GR_USER_STATUS) && defined(MDM_GF_FRAME) && defined(SUB_GF_GAME_STATUS)                           \
    && defined(SR_ALLOW_AVERT_CHEAT_MODE) && defined(US_FREE)

template <> struct ResyncIf<true> {
    // Only a phone may be told that it has stood up: other clients would close their game.
    template <class Item> static uint32_t client_kind(Item *item) {
        return item->IsAndroidUser() ? TS_CLIENT_OBJECT : item->IsMobileUser() ? TS_CLIENT_RENEWABLE : TS_CLIENT_STOCK;
    }

    template <class Frame, class Item> static void renew(Frame *frame, Item *item, uint8_t game_status, void *scene, WORD length) {
        // They may have logged on from elsewhere since the round began.
        if (!item->IsClientReady() || client_kind(item) != TS_CLIENT_RENEWABLE) return;
        // Where the room seats its players at random, a client that stands up stays in its game.
        send_config<CMD_GR_ConfigServer>(frame, item, SR_ALLOW_AVERT_CHEAT_MODE);
        send_status<CMD_GR_UserStatus>(frame, item, US_FREE);
        send_config<CMD_GR_ConfigServer>(frame, item, 0);
        send_game_status<CMD_GF_GameStatus>(frame, item, game_status);
        // It answers this with the hello. Right before the scene, so that no move comes between.
        send_status<CMD_GR_UserStatus>(frame, item, item->GetUserStatus());
        frame->SendGameScene(item, scene, length);
    }

private:
    // Each takes its struct as a parameter, so that its fields are looked up only where it is used.

    template <class Config, class Frame, class Item> static void send_config(Frame *frame, Item *item, DWORD more_rules) {
        Config config;
        config.wTableCount = frame->GetGameServiceOption()->wTableCount;
        config.wChairCount = frame->GetChairCount();
        config.wServerType = frame->GetGameServiceOption()->wServerType;
        config.dwServerRule = frame->GetGameServiceOption()->dwServerRule | more_rules;
        frame->SendTableData(item->GetChairID(), SUB_GR_CONFIG_SERVER, &config, sizeof config, MDM_GR_CONFIG);
    }

    template <class Status, class Frame, class Item> static void send_status(Frame *frame, Item *item, BYTE user_status) {
        Status status;
        status.dwUserID = item->GetUserID();
        status.UserStatus.wTableID = frame->GetTableID();
        status.UserStatus.wChairID = item->GetChairID();
        status.UserStatus.cbUserStatus = user_status;
        frame->SendTableData(item->GetChairID(), SUB_GR_USER_STATUS, &status, sizeof status, MDM_GR_USER);
    }

    template <class Status, class Frame, class Item> static void send_game_status(Frame *frame, Item *item, BYTE game_status) {
        Status status;
        status.cbGameStatus = game_status;
        // The client reads both bytes as its game status.
        status.cbAllowLookon = 0;
        frame->SendTableData(item->GetChairID(), SUB_GF_GAME_STATUS, &status, sizeof status, MDM_GF_FRAME);
    }
};

struct ResyncTest {
    template <class Method, Method> struct Is;
    template <class Frame, class Item>
    static char test(Is<bool (Frame::*)(WORD, WORD, void *, WORD, WORD), &Frame::SendTableData> *,
                     Is<bool (Item::*)(), &Item::IsMobileUser> *, Is<bool (Item::*)(), &Item::IsAndroidUser> *);
    template <class Frame, class Item> static double test(...);
};

// A struct of another size has fields that are not filled in here, and a client of its own.
typedef ResyncIf<sizeof(ResyncTest::test<ITableFrame, IServerUserItem>(0, 0, 0)) == 1 && sizeof(CMD_GR_ConfigServer) == 10
                 && sizeof(CMD_GR_UserStatus) == 9 && sizeof(CMD_GF_GameStatus) == 2>
    Resync;

#else

typedef ResyncIf<false> Resync;

#endif

} // namespace
} // namespace tablesink

#endif
