// Our own declarations of the SDK, and the adapter for it. A studio includes its own SDK instead.
// TABLESINK_FORK_WH6603, _FISH, _PTHILL or _MARROW picks a modern fork; with none, it is classic.
#ifndef EXAMPLE_SDK_HPP
#define EXAMPLE_SDK_HPP

#if defined(TABLESINK_FORK_WH6603) || defined(TABLESINK_FORK_FISH) || defined(TABLESINK_FORK_PTHILL) \
    || defined(TABLESINK_FORK_MARROW)
#include "../../modules/sdk/modern.hpp"
#define EXAMPLE_ADAPTER "tablesink_modern.hpp"
#else
#include "../../modules/sdk/classic.hpp"
#define EXAMPLE_ADAPTER "tablesink_classic.hpp"
#define EXAMPLE_CLASSIC
#endif

#endif
