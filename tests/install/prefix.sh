#!/usr/bin/env bash
# prefix.sh SOURCE PREFIX: uses a moved copy of an installation, as an integrator and a studio would.
source "$(dirname "$0")/common.sh"
source=$(realpath "$1")

cp -a "$2" "$work/prefix"
cp "$source/examples/c/minimal.c" "$root"/tests/install/{CMakeLists.txt,linked.cpp} "$work"
cd "$work"

for preset in prefix/share/tablesink/presets/*.json; do
    expect 'Revenue 0' prefix/bin/tablectl simulate --rules "$preset" --rounds 2 --seed 1
done
expect 'Another round' prefix/bin/tablectl play --game doudizhu --lang en <<< auto
"$root/tests/install/serve.sh" prefix/share/tablesink/presets "$work/prefix/bin/tablectl"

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
"$root/tests/install/tutorial.sh" "$source" prefix
rm prefix/lib/libtablesink.so*
expect 'chair 2' ./c_static doudizhu
expect '"tenhalf"' cmake/static
