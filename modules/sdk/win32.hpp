// The little of Windows that the adapters and our declarations of the frames use.
//
// With MinGW or Visual C++ it is <windows.h>. For clang's MSVC targets, which have no headers on
// Linux, it is declared here. Elsewhere it is only the types. _UNICODE chooses UTF-16 text.
#ifndef TABLESINK_SDK_WIN32_HPP
#define TABLESINK_SDK_WIN32_HPP

#if defined(_UNICODE) && !defined(UNICODE)
#define UNICODE
#endif

#include <stddef.h>

#if defined(_WIN32) && !defined(TABLESINK_NO_WINDOWS_H)
#include <windows.h>
#else

#ifndef _WIN32
#define __cdecl
#endif

typedef unsigned char BYTE;
typedef unsigned short WORD;
typedef int BOOL;
typedef int INT;
typedef unsigned int UINT;
typedef __INT64_TYPE__ LONGLONG;
typedef size_t WPARAM;
typedef char CHAR;
#define VOID void

#ifdef _WIN32
typedef unsigned long DWORD;
typedef wchar_t WCHAR;
#else
typedef unsigned int DWORD;
typedef unsigned short WCHAR;
#endif

// One Linux port of the frames has an 8-byte LONG: define TABLESINK_NATIVE_LONG for it.
#if defined(_WIN32) || defined(TABLESINK_NATIVE_LONG)
typedef long LONG;
#else
typedef int LONG;
#endif

#if defined(_UNICODE) && defined(_WIN32)
typedef WCHAR TCHAR;
#define TEXT(literal) L##literal
#else
typedef char TCHAR;
#define TEXT(literal) literal
#endif
typedef const TCHAR *LPCTSTR;

struct GUID {
    DWORD Data1;
    WORD Data2, Data3;
    BYTE Data4[8];
};
typedef const GUID &REFGUID;

inline bool operator==(REFGUID left, REFGUID right) {
    for (size_t index = 0; index < sizeof left.Data4; index++) {
        if (left.Data4[index] != right.Data4[index]) return false;
    }
    return left.Data1 == right.Data1 && left.Data2 == right.Data2 && left.Data3 == right.Data3;
}

inline bool operator!=(REFGUID left, REFGUID right) { return !(left == right); }

#ifdef _WIN32
#include "kernel32.hpp"
#endif

#endif
#endif
