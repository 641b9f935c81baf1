// Telling an operator which module their frame wants, from the interface id that it asked for.
#ifndef TABLESINK_ADAPTER_FAMILIES_HPP
#define TABLESINK_ADAPTER_FAMILIES_HPP

#include "base.hpp"

namespace tablesink {
namespace {

// By the first part of IGameServiceManager's id, in which all the known ones differ.
inline const char *family_of(REFGUID id) {
    switch (id.Data1) {
    case 0x1a17e988: return "a classic (6.6) frame with ANSI text";
    case 0x5843d536: return "a classic (6.6) frame with Unicode text";
    case 0x4b2b9d8f: return "a modern (6603 or later) frame with ANSI text";
    case 0xa975cceb: return "a modern (6603 or later) frame with Unicode text";
    case 0xda6b9efa: return "a frame older than 6.6, for which there is no adapter";
    default: return "a frame with interface ids of its own";
    }
}

inline Line &append_version(Line &line, DWORD version) {
    for (int shift = 24; shift >= 0; shift -= 8) line << static_cast<size_t>(version >> shift & 0xFF) << (shift ? "." : "");
    return line;
}

inline Line &explain_other_frame(Line &line, REFGUID asked, DWORD asked_version, REFGUID own, DWORD own_version) {
    append_version(line << "it was loaded by " << family_of(asked) << " (interface version ", asked_version);
    append_version(line << "), and it is built for " << family_of(own) << " (", own_version);
    return line << "). Build a module for this frame with `tablectl fork`";
}

} // namespace
} // namespace tablesink

#endif
