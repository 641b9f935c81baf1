#define _GNU_SOURCE /* RTLD_NOLOAD */
#include "module.h"

#include "terminal.h"

#include <string.h>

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
    if (module->api && module->api->size >= sizeof(TsApi)) return true;
    module_unload(module);
    return entry ? fail("%s does not offer this version of the interface", path)
                 : fail("%s is not a tablesink module: it has no TsGetApi", path);
}

void module_unload(Module *module) {
    close_library(module->handle);
    *module = (Module){0};
}
