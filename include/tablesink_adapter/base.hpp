// The little that the adapters use in place of a standard library, which a module built for an
// old frame cannot count on.
//
// All is in an unnamed namespace, so two modules in one process never share a symbol.
#ifndef TABLESINK_ADAPTER_BASE_HPP
#define TABLESINK_ADAPTER_BASE_HPP

#include "../tablesink.h"

#include <stddef.h>

namespace tablesink {
namespace {

// A line of UTF-8 text, cut short if it does not fit.
class Line {
public:
    enum { CAPACITY = 900 };

    Line() : length_(0) { chars_[0] = 0; }
    const char *text() const { return chars_; }
    size_t length() const { return length_; }

    Line &append(const char *text, size_t most) {
        for (; most > 0 && *text && length_ + 1 < CAPACITY; most--) chars_[length_++] = *text++;
        chars_[length_] = 0;
        return *this;
    }

    Line &number(size_t value, size_t least_digits) {
        if (value >= 10 || least_digits > 1) number(value / 10, least_digits > 0 ? least_digits - 1 : 0);
        return append(&"0123456789"[value % 10], 1);
    }

    // By subtraction, since 64-bit division would call the runtime in a 32-bit module.
    Line &points(int64_t value) {
        uint64_t rest = value < 0 ? 0 - static_cast<uint64_t>(value) : static_cast<uint64_t>(value);
        uint64_t powers[19] = {1};
        size_t digits = 1;
        for (; digits < 19; digits++) {
            powers[digits] = (powers[digits - 1] << 3) + (powers[digits - 1] << 1);
            if (powers[digits] > rest) break;
        }
        if (value < 0) *this << "-";
        while (digits-- > 0) {
            size_t digit = 0;
            for (; rest >= powers[digits]; digit++) rest -= powers[digits];
            *this << digit;
        }
        return *this;
    }

    Line &operator<<(const char *text) { return append(text, CAPACITY); }
    Line &operator<<(size_t value) { return number(value, 1); }

    bool operator==(const Line &other) const {
        for (size_t index = 0; index <= length_; index++) {
            if (chars_[index] != other.chars_[index]) return false;
        }
        return true;
    }

private:
    char chars_[CAPACITY];
    size_t length_;
};

enum ReadResult { FILE_READ, FILE_ABSENT, FILE_UNREADABLE };
// Only Windows can tell that a file is open for writing.
enum Sharing { EVEN_IF_BEING_WRITTEN, UNLESS_BEING_WRITTEN };

// Changes when a file does. That of a missing file is all zero.
struct FileStamp {
    uint32_t size, marks[4];

    FileStamp() : size(0) { marks[0] = marks[1] = marks[2] = marks[3] = 0; }

    bool operator==(const FileStamp &other) const {
        for (size_t index = 0; index < 4; index++) {
            if (marks[index] != other.marks[index]) return false;
        }
        return size == other.size;
    }
};

struct Moment {
    int year, month, day, hour, minute, second;
};

// Visual C++ 7.1 does not zero a struct for `T()`.
template <class Struct> inline void zero(Struct &value) {
    volatile char *bytes = reinterpret_cast<char *>(&value);
    for (size_t index = 0; index < sizeof value; index++) bytes[index] = 0;
}

// One of the interface's structs, zeroed and with its size set.
template <class Struct> inline void prepare(Struct &value) {
    zero(value);
    value.size = sizeof value;
}

// Only its size is set, since the rest is written when a call fails.
struct Failure : TsError {
    Failure() { size = sizeof(TsError); }

    int32_t set(int32_t cause, const char *short_text) {
        for (size_t index = 0; (message[index] = short_text[index]) != 0; index++) {}
        return status = cause;
    }
};

} // namespace
} // namespace tablesink

#ifdef _WIN32
#include "system_windows.hpp"
#else
#include "system_posix.hpp"
#endif

// These bracket a call to the frame: its exception must not unwind into Rust.
#if defined(__EXCEPTIONS) || defined(_CPPUNWIND)
#define TABLESINK_TRY try {
#define TABLESINK_ON_EXCEPTION(statement) } catch (...) { statement; }
#else
#define TABLESINK_TRY {
#define TABLESINK_ON_EXCEPTION(statement) }
#endif

// Keeps a function that builds a log line out of the path of an ordinary message.
#ifdef _MSC_VER
#define TABLESINK_COLD __declspec(noinline)
#else
#define TABLESINK_COLD __attribute__((noinline, cold))
#endif

// The clock of deadlines, in milliseconds that may wrap at 32 bits. Define it to use your own.
#ifndef TABLESINK_TICKS_MS
#define TABLESINK_TICKS_MS() tablesink::system::ticks_ms()
#endif

namespace tablesink {
namespace {

// For objects that a frame frees through Release. Creating one gives null if memory is short.
struct OwnHeap {
    static void *operator new(size_t size) throw() { return system::allocate(size); }
    static void operator delete(void *memory) { system::release(memory); }
};

// An object that its last holder frees. Whoever makes it is the first.
template <class Object> class Shared : public OwnHeap {
public:
    Object *hold() {
        system::add(&holders_, 1);
        return static_cast<Object *>(this);
    }

    void let_go() {
        if (system::add(&holders_, -1) == 0) delete static_cast<Object *>(this);
    }

protected:
    Shared() : holders_(1) {}

private:
    system::Counter holders_;

    Shared(const Shared &);
    Shared &operator=(const Shared &);
};

// Copies UTF-8 into one of the frame's ANSI or UTF-16 fields. False if it does not fit.
template <class Char, size_t N> inline bool copy_text(Char (&field)[N], const char *text) {
    return system::convert(text ? text : "", field, N);
}

} // namespace
} // namespace tablesink

#endif
