#!/usr/bin/env bash
# layout.sh COMPILER...: prints the slots, offsets, ids and constants that clang derives from
# layout.cpp for 32-bit MSVC, one to a line.
set -euo pipefail
source="$(dirname "$0")/layout.cpp"

{
    # The vtable dump leaves out calling conventions. Decorated names have them.
    "$@" -fsyntax-only -Xclang -ast-dump=json "$source" | grep '"mangledName": "?.*@@UA'
    # Optimised, so that the ids are folded into numbers.
    "$@" -O2 -S -emit-llvm -Xclang -fdump-vtable-layouts -Xclang -fdump-record-layouts -o - "$source"
} | awk '
$1 == "\"mangledName\":" {
    split(substr($2, 3), part, "@")
    key = part[2] "::" part[1]
    convention[key] = convention[key] substr(part[4], 3, 1)
    next
}

/^$/ { interface = record = "" }

/^VFTable indices for/ { split($0, quoted, "\047"); interface = quoted[2] }
interface && $2 == "|" && !/unused_slot/ {
    split($0, part, /::|[()]/)
    called = convention[interface "::" part[2]] ~ /^A+$/ ? "cdecl" : "not-cdecl"
    result = part[1]; sub(/^[^|]*\| /, "", result); sub(/ ?[A-Za-z]+$/, "", result)
    printf "slot %s %02d %s %s(%s) %s\n", interface, $1, called, part[2], part[3], result
}

/^ +0 \| struct tag/ { record = $4; next }
record && /\|   [^ ]/ { printf "field %s %03d %s\n", record, $1, $NF }
record && /sizeof=/ { split($0, size, /[=,]/); print "size", record, size[2] }

/^@number_/ { print "number", substr($1, 9), $(NF - 2) + 0 }

/^@id_/ {
    split($0, part, /i32 /)
    first = part[2] + 0 < 0 ? part[2] + 2 ^ 32 : part[2] + 0
    printf "id %s %04x%04x-%04x-%04x-%04x-%04x%04x%04x\n", substr($1, 5), first / 65536, first % 65536,
        part[3], part[4], part[5], part[6], part[7], part[8]
}' | LC_ALL=C sort -u
