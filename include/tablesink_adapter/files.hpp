// The module's own path, and bytes from a file or from the library.
#ifndef TABLESINK_ADAPTER_FILES_HPP
#define TABLESINK_ADAPTER_FILES_HPP

#include "base.hpp"

namespace tablesink {
namespace {

// Where the file's own name starts in a path.
inline size_t name_at(const char *path) {
    size_t start = 0;
    for (size_t index = 0; path[index]; index++) {
        if (path[index] == '/' || path[index] == '\\') start = index + 1;
    }
    return start;
}

// The file that this module was loaded from.
class ModulePath {
public:
    ModulePath() : extension_at_(0) {
        if (!system::own_path(path_, sizeof path_)) path_[0] = 0;
        size_t end = 0;
        for (; path_[end]; end++) {
            if (path_[end] == '.') extension_at_ = end;
        }
        if (extension_at_ <= name_at(path_)) extension_at_ = end;
    }

    const char *name() const { return path_ + name_at(path_); }
    Line &folder(Line &path) const { return path.append(path_, name_at(path_)); }
    // The path without its extension.
    Line &stem(Line &path) const { return path.append(path_, extension_at_); }

private:
    char path_[780];
    size_t extension_at_;
};

// Bytes on the heap.
class Bytes {
public:
    char *data;
    uint32_t length;

    Bytes() : data(0), length(0) {}
    ~Bytes() { system::release(data); }

    // Forgets what it held.
    bool reserve(uint32_t capacity) {
        system::release(data);
        length = 0;
        data = static_cast<char *>(system::allocate(capacity));
        return data != 0;
    }

    // A file over the limit gives one byte more than that.
    ReadResult read(const char *path, uint32_t limit, Sharing sharing) {
        FileStamp stamp;
        const ReadResult found = system::stamp_file(path, stamp);
        if (found != FILE_READ) return found;
        const uint32_t capacity = (stamp.size < limit ? stamp.size : limit) + 1;
        return reserve(capacity) ? system::read_file(path, sharing, data, capacity, &length) : FILE_UNREADABLE;
    }

    // Takes the text that one of the library's functions writes about `subject`.
    template <class Writer, class Subject> int32_t take_text(Writer write, Subject subject, Failure &failure) {
        uint32_t needed = 4096;
        for (uint32_t capacity = 0; needed > capacity;) {
            if (!reserve(capacity = needed)) return failure.set(TS_ERR_LIMIT, "out of memory");
            const int32_t status = write(subject, data, capacity, &needed, &failure);
            if (status == TS_OK) length = needed - 1;
            if (status != TS_ERR_BUFFER) return status;
        }
        return TS_ERR_BUFFER;
    }

private:
    Bytes(const Bytes &);
    Bytes &operator=(const Bytes &);
};

} // namespace
} // namespace tablesink

#endif
