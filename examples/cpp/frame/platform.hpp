// The little that the frame needs of its system. It uses no C++ library, and can do without
// headers, so that clang builds it with MSVC's layout where Visual C++ is not installed.
#ifndef EXAMPLE_PLATFORM_HPP
#define EXAMPLE_PLATFORM_HPP

#include "../sdk.hpp"

#ifdef _WIN32
#define MODULE_SUFFIX ".dll"
#else
#define MODULE_SUFFIX ".so"
#endif

#ifdef TABLESINK_NO_WINDOWS_H
extern "C" {
struct FILE;
int printf(const char *format, ...);
int fflush(FILE *file);
FILE *fopen(const char *path, const char *mode);
size_t fread(void *out, size_t size, size_t count, FILE *file);
size_t fwrite(const void *bytes, size_t size, size_t count, FILE *file);
int fclose(FILE *file);
int remove(const char *path);
void exit(int status);
char *getenv(const char *name);
int atoi(const char *text);
int strcmp(const char *left, const char *right);
size_t strlen(const char *text);
char *strstr(const char *text, const char *part);
int memcmp(const void *left, const void *right, size_t size);
void *memcpy(void *to, const void *from, size_t size);
__declspec(dllimport) HANDLE __stdcall FindResourceA(HMODULE module, const char *name, const char *type);
__declspec(dllimport) HMODULE __stdcall GetModuleHandleA(const char *name);
__declspec(dllimport) HANDLE __stdcall LoadResource(HMODULE module, HANDLE resource);
}
#else
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#endif

#ifdef _WIN32
inline void *load_file(const char *path) { return LoadLibraryA(path); }
inline void unload_file(void *file) { FreeLibrary(static_cast<HMODULE>(file)); }
inline FARPROC find_symbol(void *file, const char *name) { return GetProcAddress(static_cast<HMODULE>(file), name); }

// The four parts of the file version in a DLL's VERSIONINFO, a byte each, or 0.
inline DWORD resource_version(void *file) {
    const HMODULE module = static_cast<HMODULE>(file);
    const char *const VERSION_INFO = reinterpret_cast<const char *>(16);
    if (!FindResourceA(module, "#1", VERSION_INFO)) return 0;
    const BYTE *version = static_cast<const BYTE *>(LoadResource(module, FindResourceA(module, "#1", VERSION_INFO))) + 48;
    return version[2] << 24 | version[0] << 16 | version[6] << 8 | version[4];
}

#else
#include <dlfcn.h>

inline void *load_file(const char *path) { return dlopen(path, RTLD_NOW | RTLD_LOCAL); }
inline void unload_file(void *file) { dlclose(file); }
inline void *find_symbol(void *file, const char *name) { return dlsym(file, name); }
#endif

// Null if the file has no such export.
template <class Function> Function find_export(void *file, const char *name) {
    const size_t address = reinterpret_cast<size_t>(find_symbol(file, name));
    return reinterpret_cast<Function>(address);
}

#endif
