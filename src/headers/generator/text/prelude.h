/*
 * Visual C++ has no <stdint.h> before 2010. If you have your own fixed-width types, include them
 * first: the usual ones are recognised, and defining TS_HAVE_STDINT vouches for any other.
 */
#if defined(TS_HAVE_STDINT)
#elif !defined(_MSC_VER) || _MSC_VER >= 1600
#include <stdint.h>
#elif !defined(UINT32_MAX) && !defined(_STDINT) && !defined(_STDINT_H) && !defined(_STDINT_H_) \
    && !defined(_MSC_STDINT_H_) && !defined(_PSTDINT_H_INCLUDED)
typedef signed char int8_t;
typedef unsigned char uint8_t;
typedef short int16_t;
typedef unsigned short uint16_t;
typedef int int32_t;
typedef unsigned int uint32_t;
typedef __int64 int64_t;
typedef unsigned __int64 uint64_t;
#endif

/** The calling convention of every function and callback, whatever the compiler's default. */
#ifdef _WIN32
#define TS_CALL __cdecl
#else
#define TS_CALL
#endif

/** Stops the compilation if a struct is not the size that the module was built with. */
#define TS_ASSERT_SIZE(type, bytes) typedef char TsSizeOf_##type[sizeof(type) == (bytes) ? 1 : -1]

