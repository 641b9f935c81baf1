// The imports from KERNEL32, for win32.hpp. ../runtime/kernel32.def lists the same functions.
#ifndef TABLESINK_SDK_KERNEL32_HPP
#define TABLESINK_SDK_KERNEL32_HPP

#define WINAPI __stdcall

typedef void *HANDLE;
typedef struct HINSTANCE__ *HMODULE;
typedef ptrdiff_t(WINAPI *FARPROC)();

struct SYSTEMTIME {
    WORD wYear, wMonth, wDayOfWeek, wDay, wHour, wMinute, wSecond, wMilliseconds;
};

struct MEMORY_BASIC_INFORMATION {
    void *BaseAddress;
    void *AllocationBase;
    DWORD AllocationProtect;
    size_t RegionSize;
    DWORD State, Protect, Type;
};

struct FILETIME {
    DWORD dwLowDateTime, dwHighDateTime;
};

struct BY_HANDLE_FILE_INFORMATION {
    DWORD dwFileAttributes;
    FILETIME ftCreationTime, ftLastAccessTime, ftLastWriteTime;
    DWORD dwVolumeSerialNumber, nFileSizeHigh, nFileSizeLow, nNumberOfLinks, nFileIndexHigh, nFileIndexLow;
};

struct WIN32_FIND_DATAW {
    DWORD dwFileAttributes;
    FILETIME ftCreationTime, ftLastAccessTime, ftLastWriteTime;
    DWORD nFileSizeHigh, nFileSizeLow, dwReserved0, dwReserved1;
    WCHAR cFileName[260], cAlternateFileName[14];
};

#define INVALID_HANDLE_VALUE (reinterpret_cast<HANDLE>(-1))

const UINT CP_ACP = 0, CP_UTF8 = 65001;
const DWORD MB_ERR_INVALID_CHARS = 8;
const DWORD ERROR_FILE_NOT_FOUND = 2, ERROR_PATH_NOT_FOUND = 3, ERROR_INVALID_PARAMETER = 87,
            ERROR_MOD_NOT_FOUND = 126, ERROR_BAD_EXE_FORMAT = 193;
const UINT SEM_FAILCRITICALERRORS = 1, SEM_NOOPENFILEERRORBOX = 0x8000;
const DWORD LOAD_WITH_ALTERED_SEARCH_PATH = 8;
const DWORD GENERIC_READ = 0x80000000, GENERIC_WRITE = 0x40000000, SYNCHRONIZE = 0x100000;
const DWORD FILE_APPEND_DATA = 4, FILE_READ_ATTRIBUTES = 0x80;
const DWORD FILE_SHARE_READ = 1, FILE_SHARE_WRITE = 2, FILE_SHARE_DELETE = 4;
const DWORD CREATE_NEW = 1, CREATE_ALWAYS = 2, OPEN_EXISTING = 3, OPEN_ALWAYS = 4;
const DWORD MOVEFILE_REPLACE_EXISTING = 1;
const DWORD INFINITE = 0xFFFFFFFF;

#define TABLESINK_IMPORT(result) extern "C" __declspec(dllimport) result WINAPI

TABLESINK_IMPORT(BOOL) CloseHandle(HANDLE);
TABLESINK_IMPORT(HANDLE) CreateFileW(const WCHAR *, DWORD, DWORD, void *, DWORD, DWORD, HANDLE);
TABLESINK_IMPORT(HANDLE) CreateMutexA(void *, BOOL, const char *);
TABLESINK_IMPORT(HANDLE) CreateSemaphoreW(void *, LONG, LONG, const WCHAR *);
TABLESINK_IMPORT(HANDLE) CreateThread(void *, size_t, DWORD(WINAPI *)(void *), void *, DWORD, DWORD *);
TABLESINK_IMPORT(BOOL) DeleteFileW(const WCHAR *);
TABLESINK_IMPORT(BOOL) FindClose(HANDLE);
TABLESINK_IMPORT(HANDLE) FindFirstFileW(const WCHAR *, WIN32_FIND_DATAW *);
TABLESINK_IMPORT(BOOL) FindNextFileW(HANDLE, WIN32_FIND_DATAW *);
TABLESINK_IMPORT(BOOL) FreeLibrary(HMODULE);
TABLESINK_IMPORT(void) FreeLibraryAndExitThread(HMODULE, DWORD);
TABLESINK_IMPORT(DWORD) GetCurrentProcessId();
TABLESINK_IMPORT(BOOL) GetFileInformationByHandle(HANDLE, BY_HANDLE_FILE_INFORMATION *);
TABLESINK_IMPORT(DWORD) GetFileSize(HANDLE, DWORD *);
TABLESINK_IMPORT(DWORD) GetLastError();
TABLESINK_IMPORT(void) GetLocalTime(SYSTEMTIME *);
TABLESINK_IMPORT(DWORD) GetModuleFileNameW(HMODULE, WCHAR *, DWORD);
TABLESINK_IMPORT(FARPROC) GetProcAddress(HMODULE, const char *);
TABLESINK_IMPORT(HANDLE) GetProcessHeap();
TABLESINK_IMPORT(DWORD) GetTempPathW(DWORD, WCHAR *);
TABLESINK_IMPORT(DWORD) GetTickCount();
TABLESINK_IMPORT(void *) HeapAlloc(HANDLE, DWORD, size_t);
TABLESINK_IMPORT(BOOL) HeapFree(HANDLE, DWORD, void *);
TABLESINK_IMPORT(HMODULE) LoadLibraryA(const char *);
TABLESINK_IMPORT(HMODULE) LoadLibraryExW(const WCHAR *, HANDLE, DWORD);
TABLESINK_IMPORT(BOOL) MoveFileExW(const WCHAR *, const WCHAR *, DWORD);
TABLESINK_IMPORT(int) MultiByteToWideChar(UINT, DWORD, const char *, int, WCHAR *, int);
TABLESINK_IMPORT(HANDLE) OpenProcess(DWORD, BOOL, DWORD);
TABLESINK_IMPORT(void) OutputDebugStringA(const char *);
TABLESINK_IMPORT(BOOL) ReadFile(HANDLE, void *, DWORD, DWORD *, void *);
TABLESINK_IMPORT(BOOL) ReleaseMutex(HANDLE);
TABLESINK_IMPORT(BOOL) ReleaseSemaphore(HANDLE, LONG, LONG *);
TABLESINK_IMPORT(UINT) SetErrorMode(UINT);
TABLESINK_IMPORT(void) Sleep(DWORD);
TABLESINK_IMPORT(size_t) VirtualQuery(const void *, MEMORY_BASIC_INFORMATION *, size_t);
TABLESINK_IMPORT(DWORD) WaitForSingleObject(HANDLE, DWORD);
TABLESINK_IMPORT(int) WideCharToMultiByte(UINT, DWORD, const WCHAR *, int, char *, int, const char *, BOOL *);
TABLESINK_IMPORT(BOOL) WriteFile(HANDLE, const void *, DWORD, DWORD *, void *);

#undef TABLESINK_IMPORT

// The 64-bit KERNEL32 does not export these.
inline LONG InterlockedExchange(volatile LONG *value, LONG next) { return __atomic_exchange_n(value, next, __ATOMIC_SEQ_CST); }
inline LONG InterlockedExchangeAdd(volatile LONG *value, LONG amount) { return __sync_fetch_and_add(value, amount); }
inline LONG InterlockedCompareExchange(volatile LONG *value, LONG next, LONG expected) {
    return __sync_val_compare_and_swap(value, expected, next);
}

#endif
