/* Opening a tablesink library at run time. */
#ifndef FRAME_MODULE_H
#define FRAME_MODULE_H

#include <stdbool.h>
#include <tablesink.h>

#ifdef _WIN32
#define MODULE_DEFAULT_PATH "tablesink.dll"
#else
#define MODULE_DEFAULT_PATH "libtablesink.so"
#endif

typedef struct Module {
    void *handle;
    const TsApi *api;
} Module;

enum { MAX_GAMES = 64 };

typedef struct Games {
    int count;
    char names[MAX_GAMES][32];
} Games;

bool module_load(Module *module, const char *path);
bool module_list_games(const Module *module, Games *games);
/* Release every room, table and client first. */
void module_unload(Module *module);
/* Whether the system's loader still holds the library in this process. */
bool module_is_resident(const char *path);

#endif
