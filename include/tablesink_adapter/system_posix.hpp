// What the adapters need of Linux.
#ifndef TABLESINK_ADAPTER_SYSTEM_POSIX_HPP
#define TABLESINK_ADAPTER_SYSTEM_POSIX_HPP

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define TABLESINK_EXPORT extern "C" __attribute__((visibility("default")))

namespace tablesink {
namespace {
namespace system {

const char LIBRARY_FILE[] = "libtablesink.so";
const char LIBRARY_SUFFIX[] = ".so";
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
// Gives the sum.
inline Counter add(Counter *counter, Counter amount) { return __sync_add_and_fetch(counter, amount); }
inline bool replace_zero(Counter *counter, Counter value) { return __sync_bool_compare_and_swap(counter, 0, value); }

inline bool swap_flag(Counter *flag, bool value) { return __atomic_exchange_n(flag, value, __ATOMIC_SEQ_CST) != 0; }
inline void yield_thread() { sched_yield(); }

// A Linux frame's text is UTF-8 already.
inline bool convert(const char *text, char *out, size_t capacity) {
    const size_t size = strlen(text) + 1;
    out[0] = 0;
    if (size <= capacity) memcpy(out, text, size);
    return size <= capacity;
}

// Adds a module's name for a file to its folder. Here a name is its bytes, whatever they spell.
inline void name_file(Line &folder, const char *name) { folder << name; }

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

inline size_t process_id() { return static_cast<size_t>(getpid()); }
inline bool has_ended(size_t process) { return kill(static_cast<pid_t>(process), 0) != 0 && errno == ESRCH; }

// It ends in a slash.
inline void temporary_folder(Line &path) {
    const char *chosen = getenv("TMPDIR");
    path << (chosen && *chosen ? chosen : "/tmp") << "/";
}

// Calls `visit(name)` for each file in the folder whose name starts with the prefix.
template <class Visit> inline void list_files(const char *folder, const char *prefix, Visit &visit) {
    DIR *listing = opendir(folder);
    if (!listing) return;
    while (const dirent *entry = readdir(listing)) {
        if (strncmp(entry->d_name, prefix, strlen(prefix)) == 0) visit(entry->d_name);
    }
    closedir(listing);
}

inline bool remove_file(const char *path) { return unlink(path) == 0; }

// Fails if the name is taken. It leaves nothing behind if it fails.
inline bool create_file(const char *path, const char *bytes, uint32_t length) {
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRWXU);
    if (file < 0) return false;
    while (length > 0) {
        const ssize_t count = write(file, bytes, length);
        if (count < 0 && errno == EINTR) continue;
        if (count <= 0) break;
        bytes += count;
        length -= static_cast<uint32_t>(count);
    }
    if (close(file) == 0 && length == 0) return true;
    remove_file(path);
    return false;
}

inline ReadResult stamp_file(const char *path, FileStamp &stamp) {
    struct stat file;
    if (stat(path, &file) != 0) return errno == ENOENT ? FILE_ABSENT : FILE_UNREADABLE;
    stamp.size = file.st_size < 0x7FFFFFFF ? static_cast<uint32_t>(file.st_size) : 0x7FFFFFFF;
    stamp.marks[0] = static_cast<uint32_t>(file.st_ino);
    stamp.marks[1] = static_cast<uint32_t>(file.st_mtime);
    stamp.marks[2] = static_cast<uint32_t>(file.st_ctim.tv_sec);
    stamp.marks[3] = static_cast<uint32_t>(file.st_ctim.tv_nsec);
    return FILE_READ;
}

inline ReadResult read_file(const char *path, Sharing, char *out, uint32_t capacity, uint32_t *length) {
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
