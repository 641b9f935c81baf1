// What the adapters need of Windows: only KERNEL32, and no C or C++ runtime.
// The SDK's own headers have included <windows.h>.
#ifndef TABLESINK_ADAPTER_SYSTEM_WINDOWS_HPP
#define TABLESINK_ADAPTER_SYSTEM_WINDOWS_HPP

#define TABLESINK_EXPORT extern "C" __declspec(dllexport)

namespace tablesink {
namespace {
namespace system {

const char LIBRARY_FILE[] = "tablesink.dll";
const char LIBRARY_SUFFIX[] = ".dll";
const char LINE_END[] = "\r\n";
// An ANSI frame's clients read GBK, whatever the server's own locale is.
const UINT GBK = 936;

inline void *allocate(size_t size) { return HeapAlloc(GetProcessHeap(), 0, size); }
inline void release(void *memory) {
    if (memory) HeapFree(GetProcessHeap(), 0, memory);
}
inline uint32_t ticks_ms() { return GetTickCount(); }

typedef LONG Counter;
// Gives the sum.
inline Counter add(Counter *counter, Counter amount) { return InterlockedExchangeAdd(counter, amount) + amount; }
inline bool replace_zero(Counter *counter, Counter value) { return InterlockedCompareExchange(counter, value, 0) == 0; }

inline bool swap_flag(Counter *flag, bool value) { return InterlockedExchange(flag, value) != 0; }
inline void yield_thread() { Sleep(0); }

// From UTF-8.
inline bool convert(const char *text, WCHAR *out, size_t capacity) {
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, out, static_cast<int>(capacity)) > 0) return true;
    out[0] = 0;
    return false;
}

inline bool convert(const char *text, char *out, size_t capacity) {
    WCHAR wide[512];
    const int room = static_cast<int>(capacity);
    if (convert(text, wide, sizeof wide / sizeof *wide)
        && (WideCharToMultiByte(GBK, 0, wide, -1, out, room, 0, 0) > 0
            || WideCharToMultiByte(CP_ACP, 0, wide, -1, out, room, 0, 0) > 0)) {
        return true;
    }
    out[0] = 0;
    return false;
}

const size_t PATH_CHARS = 520;

// A UTF-8 path as the system takes it.
class Native {
public:
    explicit Native(const char *path) { convert(path, chars_, PATH_CHARS); }
    operator const WCHAR *() const { return chars_; }

private:
    WCHAR chars_[PATH_CHARS];
};

// The file that this code was loaded from, in UTF-8.
inline bool own_path(char *out, size_t capacity) {
    MEMORY_BASIC_INFORMATION region;
    WCHAR path[PATH_CHARS];
    if (VirtualQuery(LIBRARY_FILE, &region, sizeof region) == 0) return false;
    const DWORD length = GetModuleFileNameW(static_cast<HMODULE>(region.AllocationBase), path, PATH_CHARS);
    return length > 0 && length < PATH_CHARS
           && WideCharToMultiByte(CP_UTF8, 0, path, -1, out, static_cast<int>(capacity), 0, 0) > 0;
}

inline void *open_library(const char *path, Line &cause) {
    // Otherwise a damaged DLL opens a message box on the server.
    const UINT old_mode = SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOOPENFILEERRORBOX);
    HMODULE library = LoadLibraryExW(Native(path), 0, LOAD_WITH_ALTERED_SEARCH_PATH);
    const DWORD code = GetLastError();
    SetErrorMode(old_mode);
    if (library) return library;
    if (code == ERROR_MOD_NOT_FOUND) cause << "the file is missing";
    else if (code == ERROR_BAD_EXE_FORMAT) cause << "it is not a " << sizeof(void *) * 8 << "-bit DLL";
    else cause << "Windows error " << code;
    return 0;
}

inline TsGetApiFn find_entry(void *library) {
    typedef void (*AnyFunction)();
    FARPROC entry = GetProcAddress(static_cast<HMODULE>(library), "TsGetApi");
    return reinterpret_cast<TsGetApiFn>(reinterpret_cast<AnyFunction>(entry));
}

inline void close_library(void *library) { FreeLibrary(static_cast<HMODULE>(library)); }

const DWORD SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

inline size_t process_id() { return GetCurrentProcessId(); }

inline bool has_ended(size_t process) {
    HANDLE handle = OpenProcess(SYNCHRONIZE, 0, static_cast<DWORD>(process));
    if (!handle) return GetLastError() == ERROR_INVALID_PARAMETER;
    const bool is_signalled = WaitForSingleObject(handle, 0) == 0;
    CloseHandle(handle);
    return is_signalled;
}

inline Line &append_utf8(Line &line, const WCHAR *wide) {
    char text[Line::CAPACITY];
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, sizeof text, 0, 0) > 0 ? line << text : line;
}

// It ends in a backslash.
inline void temporary_folder(Line &path) {
    WCHAR wide[PATH_CHARS];
    const DWORD length = GetTempPathW(PATH_CHARS, wide);
    if (length > 0 && length < PATH_CHARS) append_utf8(path, wide);
}

// Calls `visit(name)` for each file in the folder whose name starts with the prefix.
template <class Visit> inline void list_files(const char *folder, const char *prefix, Visit &visit) {
    Line pattern;
    WIN32_FIND_DATAW found;
    HANDLE listing = FindFirstFileW(Native((pattern << folder << prefix << "*").text()), &found);
    if (listing == INVALID_HANDLE_VALUE) return;
    do {
        Line name;
        visit(append_utf8(name, found.cFileName).text());
    } while (FindNextFileW(listing, &found));
    FindClose(listing);
}

// Fails for a library that any process has loaded.
inline bool remove_file(const char *path) { return DeleteFileW(Native(path)) != 0; }

// Fails if the name is taken. It leaves nothing behind if it fails.
inline bool create_file(const char *path, const char *bytes, uint32_t length) {
    HANDLE file = CreateFileW(Native(path), GENERIC_WRITE, 0, 0, CREATE_NEW, 0, 0);
    if (file == INVALID_HANDLE_VALUE) return false;
    DWORD count = 0;
    const bool was_written = WriteFile(file, bytes, length, &count, 0) && count == length;
    if (CloseHandle(file) && was_written) return true;
    remove_file(path);
    return false;
}

inline ReadResult why_not_read() {
    const DWORD code = GetLastError();
    return code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND ? FILE_ABSENT : FILE_UNREADABLE;
}

// Through a handle, so that it follows a link. One without access is in nobody's way.
inline ReadResult stamp_file(const char *path, FileStamp &stamp) {
    HANDLE handle = CreateFileW(Native(path), 0, SHARE_ALL, 0, OPEN_EXISTING, 0, 0);
    if (handle == INVALID_HANDLE_VALUE) return why_not_read();
    BY_HANDLE_FILE_INFORMATION file;
    const BOOL is_known = GetFileInformationByHandle(handle, &file);
    CloseHandle(handle);
    if (!is_known) return FILE_UNREADABLE;
    stamp.size = file.nFileSizeHigh ? 0x7FFFFFFF : file.nFileSizeLow;
    stamp.marks[0] = file.nFileIndexLow;
    stamp.marks[1] = file.ftLastWriteTime.dwLowDateTime;
    stamp.marks[2] = file.ftLastWriteTime.dwHighDateTime;
    return FILE_READ;
}

// Adds a module's name for a file to its folder. The decoder is in the library that this names, so
// the disk decides: if no file has that name in UTF-8, it is GBK.
inline void name_file(Line &folder, const char *name) {
    Line as_utf8 = folder, as_gbk = folder;
    WCHAR wide[PATH_CHARS];
    FileStamp stamp;
    const bool is_utf8 = convert(name, wide, PATH_CHARS);
    if (MultiByteToWideChar(GBK, 0, name, -1, wide, PATH_CHARS) > 0) append_utf8(as_gbk, wide);
    const bool is_missing = stamp_file((as_utf8 << name).text(), stamp) != FILE_READ;
    folder = !is_utf8 || (is_missing && stamp_file(as_gbk.text(), stamp) == FILE_READ) ? as_gbk : as_utf8;
}

inline ReadResult read_file(const char *path, Sharing sharing, char *out, uint32_t capacity, uint32_t *length) {
    const DWORD share = sharing == UNLESS_BEING_WRITTEN ? FILE_SHARE_READ | FILE_SHARE_DELETE : SHARE_ALL;
    HANDLE file = CreateFileW(Native(path), GENERIC_READ, share, 0, OPEN_EXISTING, 0, 0);
    if (file == INVALID_HANDLE_VALUE) return why_not_read();
    DWORD count = 0;
    const BOOL was_read = ReadFile(file, out, capacity, &count, 0);
    CloseHandle(file);
    *length = count;
    return was_read ? FILE_READ : FILE_UNREADABLE;
}

// Returns the file's new size, or 0 if the bytes could not be written.
inline uint32_t append_file(const char *path, const char *bytes, size_t length) {
    const DWORD access = FILE_APPEND_DATA | FILE_READ_ATTRIBUTES;
    HANDLE file = CreateFileW(Native(path), access, SHARE_ALL, 0, OPEN_ALWAYS, 0, 0);
    if (file == INVALID_HANDLE_VALUE) return 0;
    DWORD count = 0;
    const BOOL was_written = WriteFile(file, bytes, static_cast<DWORD>(length), &count, 0);
    const DWORD size = GetFileSize(file, 0);
    CloseHandle(file);
    return was_written ? size : 0;
}

inline void replace_file(const char *from, const char *to) {
    MoveFileExW(Native(from), Native(to), MOVEFILE_REPLACE_EXISTING);
}

// For a line that no file would take.
inline void last_resort(const char *line) { OutputDebugStringA(line); }

inline Moment local_time() {
    SYSTEMTIME now;
    GetLocalTime(&now);
    const Moment moment = {now.wYear, now.wMonth, now.wDay, now.wHour, now.wMinute, now.wSecond};
    return moment;
}

} // namespace system
} // namespace
} // namespace tablesink

#endif
