// What TABLESINK_MODULE fills in.
#ifndef TABLESINK_ADAPTER_IDENTITY_HPP
#define TABLESINK_ADAPTER_IDENTITY_HPP

#include "base.hpp"

namespace tablesink {
namespace {

// What a module says of itself. Text is UTF-8 or GBK, and must outlive the module's use.
struct Identity {
    // The platform's id for the game.
    uint16_t kind_id;
    // Chairs at a table. The rules must agree.
    uint16_t chairs;
    // The name that the lobby shows.
    const char *name;
    // The rules that the file beside the module is laid over, as JSON. They name the game.
    const char *rules;
    const char *database;
    const char *client_program;
    // The name that the frame should load this module by. Null: the name of its file.
    const char *server_module;
    // The library, beside the module. Null: tablesink.dll, or libtablesink.so.
    const char *library;
    // Whether people may sit down during a round.
    bool join_in_game;
    // Classic: whether the room's revenue is in thousandths rather than percent.
    bool revenue_per_mille;
    // Classic: smaller wins pay no revenue.
    int32_t revenue_min_win;
    // Modern: the versions that the platform's database has for this game.
    uint32_t server_version, client_version;
    // Modern: the GAME_GENRE_* bits of rooms that the module must not be opened in.
    uint16_t withheld_room_kinds;
    // Also given each line of the log, with its TS_LOG_* level, for the frame's own window.
    void (*trace)(uint32_t level, const char *utf8);

    Identity()
        : kind_id(0), chairs(0), name(0), rules(0), database(0), client_program(0),
          server_module(0), library(0), join_in_game(false), revenue_per_mille(false),
          revenue_min_win(100), server_version(0), client_version(0), withheld_room_kinds(0), trace(0) {}
};

} // namespace
} // namespace tablesink

#endif
