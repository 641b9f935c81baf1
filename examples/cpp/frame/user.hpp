// Someone in the room: a person, or one of the frame's robots.
#ifndef EXAMPLE_USER_HPP
#define EXAMPLE_USER_HPP

#include "fork.hpp"

enum UserStatus { STANDING = 1, SEATED, READY, WATCHING, PLAYING, OFFLINE };
const WORD NO_CHAIR = 0xFFFF;

// The other end of a user's connection.
class Client {
public:
    virtual void on_message(WORD sub, void *data, WORD length) = 0;
    virtual void on_scene(BYTE game_status, void *data, WORD length) = 0;
    // False if only the frame should ever send it such a message.
    virtual bool on_frames_own(WORD, WORD, void *) { return false; }
    virtual void on_text(const TCHAR *) {}
    virtual void on_stand_up() {}
};

class User : public UserFace {
public:
    DWORD id;
    WORD table_id;
    // A spectator has the number of the chair that they watch.
    WORD chair;
    UserStatus status;
    bool shows_hand;
    Client *client;

    User() : id(0), table_id(0), chair(NO_CHAIR), status(STANDING), shows_hand(false), client(0) {}

    void METHOD Release() {}
    void *METHOD QueryInterface(REFGUID, DWORD) { return 0; }
    DWORD METHOD GetUserID() { return id; }
    WORD METHOD GetTableID() { return table_id; }
    WORD METHOD GetChairID() { return chair; }
    BYTE METHOD GetUserStatus() { return static_cast<BYTE>(status); }

    bool is_in_round() const { return status == PLAYING || status == OFFLINE; }
};

#endif
