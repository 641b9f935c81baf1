#!/usr/bin/env bash
# Installs into a scratch folder, moves that, and uses it as an integrator would.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"${MAKE:-make}" -C "$root" install PREFIX="$work/first place"
mv "$work/first place" "$work/prefix"
cp "$root/examples/c/minimal.c" "$root"/tests/install/{CMakeLists.txt,linked.cpp} "$work"
cd "$work"

# Runs a command, and fails unless it succeeds and prints the pattern.
expect() {
    local pattern=$1 said
    shift
    said=$("$@")
    grep -q -- "$pattern" <<< "$said" || { echo "$* did not print $pattern: $said" >&2; exit 1; }
    echo "ok: $*"
}

for preset in prefix/share/tablesink/presets/*.json; do
    expect 'Revenue 0' prefix/bin/tablectl simulate --rules "$preset" --rounds 2 --seed 1
done
expect 'Another round' prefix/bin/tablectl play --game doudizhu --lang en <<< auto

export PKG_CONFIG_PATH=$work/prefix/lib/pkgconfig
read -ra shared <<< "$(pkg-config --cflags --libs tablesink)"
read -ra static <<< "$(pkg-config --cflags --libs --static tablesink)"
cc -Wall -Wextra -Werror -o c_shared minimal.c "${shared[@]}" -Wl,-rpath,"$work/prefix/lib"
cc -Wall -Wextra -Werror -o c_static minimal.c "${static[@]/#-ltablesink/-l:libtablesink.a}"
cmake -S . -B cmake -DCMAKE_PREFIX_PATH="$work/prefix" > /dev/null
cmake --build cmake > /dev/null

expect 'NEEDED.*\[libtablesink.so.1\]' readelf -d c_shared
expect 'NEEDED.*\[libtablesink.so.1\]' readelf -d cmake/shared
expect 'chair 2' ./c_shared doudizhu
expect '"tenhalf"' cmake/shared
rm prefix/lib/libtablesink.so*
expect 'chair 2' ./c_static doudizhu
expect '"tenhalf"' cmake/static
