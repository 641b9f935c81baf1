#!/usr/bin/env bash
# glibc.sh FILE...: fails unless each needs only libraries and symbol versions that CentOS 7 has.
set -euo pipefail
declare -A newest=([GLIBC]=2.17 [GCC]=4.8.0)

fail() {
    echo "$file: $*" >&2
    exit 1
}

for file; do
    strays=$(readelf --dynamic "$file" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p' |
        grep -vE '^(ld-linux[-_a-z0-9]*|lib(c|dl|gcc_s|m|pthread|rt|util))\.so\.[0-9]$' || true)
    [[ -z $strays ]] || fail "it needs" $strays

    versions=$(readelf --version-info "$file" | sed -n 's/.*Name: \([^ ]*\) *Flags:.*/\1/p')
    [[ $versions == *GLIBC_* ]] || fail "no symbol versions were read"
    for version in $versions; do
        printf '%s\n' "${version#*_}" "${newest[${version%%_*}]:-0}" | sort --version-sort --check=quiet ||
            fail "it needs $version, for" $(nm --dynamic --format=just-symbols "$file" | sed -n "s/@$version\$//p")
    done
done
