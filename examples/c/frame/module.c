#define _GNU_SOURCE /* RTLD_NOLOAD */
#include "module.h"

#include "terminal.h"

#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The table as first released, which has all that this frame calls. Later ones are only longer. */
#define LEAST_API_SIZE (offsetof(TsApi, PlanRobot) + sizeof(void *))

#ifdef _WIN32
#include <windows.h>

static void *open_library(const char *path) {
    HMODULE handle = LoadLibraryA(path);
    if (!handle) fail("cannot load %s: Windows error %lu", path, GetLastError());
    return handle;
}

static TsGetApiFn find_entry(void *handle) {
    return (TsGetApiFn)(void (*)(void))GetProcAddress(handle, "TsGetApi");
}

static void close_library(void *handle) { FreeLibrary(handle); }

bool module_is_resident(const char *path) { return GetModuleHandleA(path) != NULL; }

#else
#include <dlfcn.h>

static void *open_library(const char *path) {
    void *handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!handle) fail("cannot load the library: %s", dlerror());
    return handle;
}

static TsGetApiFn find_entry(void *handle) {
    /* ISO C has no cast from an object pointer to a function pointer. */
    void *symbol = dlsym(handle, "TsGetApi");
    TsGetApiFn entry;
    memcpy(&entry, &symbol, sizeof entry);
    return entry;
}

static void close_library(void *handle) { dlclose(handle); }

bool module_is_resident(const char *path) {
    void *handle = dlopen(path, RTLD_NOW | RTLD_NOLOAD);
    if (handle) dlclose(handle);
    return handle != NULL;
}
#endif

bool module_load(Module *module, const char *path) {
    module->handle = open_library(path);
    if (!module->handle) return false;
    TsGetApiFn entry = find_entry(module->handle);
    module->api = entry ? entry(TS_API_VERSION) : NULL;
    if (module->api && module->api->size >= LEAST_API_SIZE) return true;
    module_unload(module);
    return entry ? fail("%s does not offer this version of the interface", path)
                 : fail("%s is not a tablesink module: it has no TsGetApi", path);
}

/* The description has default rules for each wire of each game, and those name the game. */
static bool read_games(const char *json, Games *games) {
    char name[sizeof *games->names];
    games->count = 0;
    while ((json = strstr(json, "\"default_rules\"")) && (json = strstr(json, "\"game\""))) {
        if (sscanf(json, "\"game\" : \"%31[^\"]", name) != 1) return fail("a game has no name");
        if (games->count > 0 && strcmp(games->names[games->count - 1], name) == 0) continue;
        if (games->count == MAX_GAMES) return fail("the module has over %d games", MAX_GAMES);
        strcpy(games->names[games->count++], name);
    }
    return games->count > 0 || fail("the module describes no game");
}

bool module_list_games(const Module *module, Games *games) {
    TsError error = {.size = sizeof error};
    uint32_t needed = 0;
    module->api->DescribeModule(NULL, 0, &needed, NULL);
    char *json = malloc(needed + 1);
    if (!json) return fail("out of memory");
    bool listed = module->api->DescribeModule(json, needed, NULL, &error) == TS_OK
                      ? read_games(json, games)
                      : fail("%s", error.message);
    free(json);
    return listed;
}

void module_unload(Module *module) {
    close_library(module->handle);
    *module = (Module){0};
}
