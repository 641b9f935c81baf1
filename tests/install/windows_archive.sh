#!/usr/bin/env bash
# windows_archive.sh ARCHIVE CPU: checks the unpacked archive's programs, and runs them and its examples under Wine.
source "$(dirname "$0")/common.sh"
mingw=$2-w64-mingw32

export LC_ALL=C.UTF-8 WINEPREFIX=${WINEPREFIX:-$root/build/windows/wine} WINEDEBUG=${WINEDEBUG:--all}
# No offers to install Mono or Gecko, and no debugger that waits after a crash.
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe='
under_wine() { timeout --kill-after=5 180 wine "$@" < /dev/null | tr -d '\r'; }

unpack "$1"
cd "$tree"
version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml | head -n 1)

while IFS= read -r file; do
    "$root/modules/checks/imports.sh" "$file"
    expect '^ *FILEVERSION ' "$mingw-windres" --input-format coff --output-format rc "$file"
done < <(find . -iname '*.dll' -o -iname '*.exe')
for file in bin/tablesink.dll bin/tablectl.exe; do
    expect "\"FileVersion\", \"$version\"" "$mingw-windres" --input-format coff --output-format rc "$file"
done

# One server for all the runs, which ends by itself.
mkdir -p "$WINEPREFIX"
wineserver -p10 2> /dev/null || true

for preset in presets/*.json; do
    expect 'Revenue 0' under_wine bin/tablectl.exe simulate --rules "$preset" --rounds 2 --seed 1
done
"$root/tests/install/serve.sh" presets wine "$tree/bin/tablectl.exe"

# Each ready folder is enough by itself.
if [[ $2 == i686 ]]; then
    for module in ready/*/*/*.DLL; do
        expect '"game"' under_wine "$(dirname "$module")/tablectl.exe" rules "${module%.DLL}.json"
    done
fi

build_examples -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER="$mingw-gcc" -DCMAKE_CXX_COMPILER="$mingw-g++"
expect 'chair 2' under_wine minimal.exe doudizhu
expect 'Hint' under_wine logic.exe
expect '^The books balance' under_wine frame.exe --auto --rounds 2
expect 'the books balance' under_wine host.exe ./doudizhu.dll
expect 'the books balance' under_wine host.exe ./any_game.dll
