// What the adapters need of Linux.
#ifndef TABLESINK_ADAPTER_SYSTEM_POSIX_HPP
#define TABLESINK_ADAPTER_SYSTEM_POSIX_HPP

#include <dlfcn.h>
#include <errno.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define TABLESINK_EXPORT extern "C" __attribute__((visibility("default")))

namespace tablesink {
namespace {
namespace system {

const char LIBRARY_FILE[] = "libtablesink.so";
const char LINE_END[] = "\n";

inline void *allocate(size_t size) { return malloc(size); }
inline void release(void *memory) { free(memory); }

inline uint32_t ticks_ms() {
    timespec now;
    // It is read for every message, and a few milliseconds do not matter to a deadline.
#ifdef CLOCK_MONOTONIC_COARSE
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
#else
    clock_gettime(CLOCK_MONOTONIC, &now);
#endif
    return static_cast<uint32_t>(now.tv_sec) * 1000u + static_cast<uint32_t>(now.tv_nsec) / 1000000u;
}

typedef int Counter;
inline void count_up(Counter *counter) { __sync_add_and_fetch(counter, 1); }
inline bool count_down_to_zero(Counter *counter) { return __sync_sub_and_fetch(counter, 1) == 0; }

inline bool swap_flag(Counter *flag, bool value) { return __atomic_exchange_n(flag, value, __ATOMIC_SEQ_CST) != 0; }
inline void yield_thread() { sched_yield(); }

// A Linux frame's text is UTF-8 already.
inline bool convert(const char *text, char *out, size_t capacity) {
    const size_t size = strlen(text) + 1;
    out[0] = 0;
    if (size <= capacity) memcpy(out, text, size);
    return size <= capacity;
}

// The file that this code was loaded from.
inline bool own_path(char *out, size_t capacity) {
    Dl_info info;
    if (!dladdr(LIBRARY_FILE, &info) || !info.dli_fname) return false;
    // Without a slash, dlopen would search for its neighbour rather than look beside it.
    const char *folder = strchr(info.dli_fname, '/') ? "" : "./";
    return static_cast<size_t>(snprintf(out, capacity, "%s%s", folder, info.dli_fname)) < capacity;
}

inline void *open_library(const char *path, Line &cause) {
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library) cause << dlerror();
    return library;
}

inline TsGetApiFn find_entry(void *library) {
    // C++98 has no cast from a data pointer to a function pointer.
    void *symbol = dlsym(library, "TsGetApi");
    TsGetApiFn entry;
    memcpy(&entry, &symbol, sizeof entry);
    return entry;
}

inline void close_library(void *library) { dlclose(library); }

inline ReadResult read_file(const char *path, char *out, uint32_t capacity, uint32_t *length) {
    FILE *file = fopen(path, "rb");
    if (!file) return errno == ENOENT ? FILE_ABSENT : FILE_UNREADABLE;
    *length = static_cast<uint32_t>(fread(out, 1, capacity, file));
    const bool failed = ferror(file) != 0;
    fclose(file);
    return failed ? FILE_UNREADABLE : FILE_READ;
}

// Returns the file's new size, or 0 if the bytes could not be written.
inline uint32_t append_file(const char *path, const char *bytes, size_t length) {
    FILE *file = fopen(path, "ab");
    if (!file) return 0;
    const bool was_written = fwrite(bytes, 1, length, file) == length && fflush(file) == 0;
    const long size = ftell(file);
    fclose(file);
    return was_written && size > 0 ? static_cast<uint32_t>(size) : 0;
}

inline void replace_file(const char *from, const char *to) { rename(from, to); }

// For a line that no file would take.
inline void last_resort(const char *line) { fputs(line, stderr); }

inline Moment local_time() {
    const time_t seconds = time(0);
    tm now;
    localtime_r(&seconds, &now);
    const Moment moment = {now.tm_year + 1900, now.tm_mon + 1, now.tm_mday,
                           now.tm_hour,        now.tm_min,     now.tm_sec};
    return moment;
}

} // namespace system
} // namespace
} // namespace tablesink

#endif
