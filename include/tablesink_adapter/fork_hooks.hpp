// What a module may define, before it includes an adapter, for a fork that has more than the
// adapter knows. `tablectl fork` writes these.
#ifndef TABLESINK_ADAPTER_FORK_HOOKS_HPP
#define TABLESINK_ADAPTER_FORK_HOOKS_HPP

#if defined(__MINGW32__) && !defined(TABLESINK_FRAME_IS_MINGW)
#error "MinGW orders overloaded methods unlike Visual C++, so this module would call the wrong ones. Build it with Visual C++ or clang-cl, or define TABLESINK_FRAME_IS_MINGW if the frame is built with MinGW too."
#endif

// Further methods of the table's sink (ITableFrameSink and ITableUserAction), the robot's sink and the manager.
#ifndef TABLESINK_TABLE_METHODS
#define TABLESINK_TABLE_METHODS
#endif
#ifndef TABLESINK_ROBOT_METHODS
#define TABLESINK_ROBOT_METHODS
#endif
#ifndef TABLESINK_MANAGER_METHODS
#define TABLESINK_MANAGER_METHODS
#endif

// The field of tagGameServiceAttrib that holds the chairs at a table.
#ifndef TABLESINK_CHAIRS_FIELD
#define TABLESINK_CHAIRS_FIELD wChairCount
#endif

// Statements that fill in its further fields, which are otherwise zero.
#ifndef TABLESINK_MORE_ATTRIB
#define TABLESINK_MORE_ATTRIB(attrib)
#endif

// Classic: the field of tagUserScore that WriteUserScore changes.
#ifndef TABLESINK_BALANCE_FIELD
#define TABLESINK_BALANCE_FIELD lScore
#endif

#endif
