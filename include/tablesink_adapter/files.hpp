// The files beside a module, and their contents.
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

// A room's rules as they are on disk now: Module.ID.json, or else Module.json, or else none.
class RulesFile {
public:
    // A later one wins.
    enum Source { NONE, SHARED, ROOMS_OWN };

    Line path;
    ReadResult result;
    Source source;

    RulesFile(const ModulePath &module, size_t server_id) : source(ROOMS_OWN) {
        module.stem(path) << "." << server_id << ".json";
        if (read() != FILE_ABSENT) return;
        path = Line();
        module.stem(path) << ".json";
        source = read() == FILE_ABSENT ? NONE : SHARED;
    }

    const char *text() const { return result == FILE_READ ? bytes_.data : "{}"; }
    uint32_t length() const { return result == FILE_READ ? bytes_.length : 2; }
    const char *name() const { return result == FILE_ABSENT ? "no rules file" : path.text(); }

    // Of the contents, since two saves can share a size and a time.
    FileStamp stamp() const {
        FileStamp stamp;
        stamp.size = length();
        stamp.marks[0] = result;
        stamp.marks[1] = source;
        uint32_t &hash = stamp.marks[2] = 2166136261u;
        for (uint32_t index = 0; index < stamp.size; index++) hash = (hash ^ static_cast<uint8_t>(text()[index])) * 16777619u;
        return stamp;
    }

private:
    // The library refuses a longer one, and says so.
    enum { MAX_BYTES = 1 << 20 };

    Bytes bytes_;

    ReadResult read() { return result = bytes_.read(path.text(), MAX_BYTES, EVEN_IF_BEING_WRITTEN); }
};

} // namespace
} // namespace tablesink

#endif
