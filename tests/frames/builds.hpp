// Replacing the library's file as an operator would, and seeing which libraries are loaded.
#ifndef FRAMES_BUILDS_HPP
#define FRAMES_BUILDS_HPP

#include "../../examples/cpp/frame/platform.hpp"
#include "tablesink_adapter/files.hpp"

const char SWAPPED_LIBRARY[] = "swapped" MODULE_SUFFIX, OTHER_LIBRARY[] = "other_library" MODULE_SUFFIX;

// As the adapter's own types are.
namespace {

class Build : public tablesink::Bytes {
public:
    explicit Build(const char *path = tablesink::system::LIBRARY_FILE) {
        read(path, 1 << 28, tablesink::EVEN_IF_BEING_WRITTEN);
    }

    // Makes it another build, by replacing a text with one of the same length.
    Build &change(const char *from, const char *to) {
        const size_t size = strlen(from);
        int found = 0;
        for (char *at = data; at + size <= data + length; at++) {
            if (*at != *from || memcmp(at, from, size) != 0) continue;
            memcpy(at, to, size);
            found++;
        }
        if (!found) length = 0;
        return *this;
    }

    // As a copier leaves it that sets the length first.
    Build &zero(uint32_t start, uint32_t size) {
        while (size-- > 0) data[start + size] = 0;
        return *this;
    }

    int count(const char *text) const {
        const size_t size = strlen(text);
        int found = 0;
        for (size_t at = 0; at + size <= length; at++) found += memcmp(data + at, text, size) == 0;
        return found;
    }

    // Writes over the file in place, which is the hardest way for a process that is using it.
    bool install(const char *path = SWAPPED_LIBRARY) const {
        FILE *file = length > 0 ? fopen(path, "wb") : 0;
        if (!file) return false;
        const bool is_written = fwrite(data, 1, length, file) == length;
        return fclose(file) == 0 && is_written;
    }
};

} // namespace

struct FileCounter {
    int count;
    void operator()(const char *) { count++; }
};

inline int copies_on_disk(const char *folder = "./") {
    FileCounter counter = {0};
    tablesink::system::list_files(folder, "tablesink-live-", counter);
    return counter.count;
}

// By the system's account, not the adapter's.
inline int libraries_loaded() {
    int count = 0;
#ifdef _WIN32
    MEMORY_BASIC_INFORMATION region;
    for (char *next = 0; VirtualQuery(next, &region, sizeof region) && next + region.RegionSize > next; next += region.RegionSize) {
        WCHAR path[520];
        tablesink::Line name;
        if (!next || region.AllocationBase != next || !GetModuleFileNameW(reinterpret_cast<HMODULE>(next), path, 520)) continue;
        count += strstr(tablesink::system::append_utf8(name, path).text(), "tablesink-live-") != 0;
    }
#else
    FILE *maps = fopen("/proc/self/maps", "r");
    for (char line[1024]; fgets(line, sizeof line, maps);) count += strstr(line, " r-xp ") && strstr(line, "tablesink-live-");
    fclose(maps);
#endif
    return count;
}

#endif
