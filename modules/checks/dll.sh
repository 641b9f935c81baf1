#!/usr/bin/env bash
# dll.sh FILE PATTERN ENTRY: fails unless the DLL exports ENTRY and only names that match PATTERN,
# and passes imports.sh.
set -euo pipefail
file=$1 pattern=$2 entry=$3

fail() {
    echo "$file: $*" >&2
    exit 1
}

exports=$(llvm-readobj --coff-exports "$file" | sed -n 's/^ *Name: //p')
grep -qx "$entry" <<<"$exports" || fail "it does not export $entry"
strays=$(grep -vx "$pattern" <<<"$exports" || true)
[[ -z $strays ]] || fail "it exports" $strays

"$(dirname "$0")/imports.sh" "$file"
