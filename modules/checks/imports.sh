#!/usr/bin/env bash
# imports.sh FILE: fails unless the DLL or program imports only what imports.txt lists, and asks for
# no Windows newer than Server 2008 R2.
set -euo pipefail
file=$1
known="$(dirname "$0")/imports.txt"

fail() {
    echo "$file: $*" >&2
    exit 1
}

imports=$(llvm-readobj --coff-imports "$file" |
    awk '$1 == "Name:" { dll = tolower($2) } $1 == "Symbol:" { print dll, $2 }')
[[ -n $imports ]] || fail "no imports were read"
unknown=$(grep -vxFf "$known" <<<"$imports" | sort -u || true)
[[ -z $unknown ]] || fail "these imports are not in $known. Add those that Server 2008 R2 has:"$'\n'"$unknown"

subsystem=$(llvm-readobj --file-headers "$file" |
    awk '/MajorSubsystemVersion/ { major = $2 } /MinorSubsystemVersion/ { print major * 100 + $2 }')
((subsystem <= 601)) || fail "its subsystem version is above 6.01"
