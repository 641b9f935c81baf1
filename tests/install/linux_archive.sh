#!/usr/bin/env bash
# linux_archive.sh ARCHIVE SYSROOT LIBGCC_FOLDER: uses the unpacked archive here, and on SYSROOT's glibc 2.17.
source "$(dirname "$0")/common.sh"
sysroot=$2 libgcc=$3

unpack "$1"
install_and_move "$root" "$work/installed"
for folder in "$work"/installed/*; do
    diff --recursive --no-dereference "$folder" "$tree/$(basename "$folder")"
done
echo "ok: the archive has what make install gives"

exports() { nm --dynamic --defined-only --format=just-symbols "$1"; }
diff <(exports "$root/build/libtablesink.so") <(exports "$tree/lib/libtablesink.so")
"$root/modules/checks/glibc.sh" "$tree/lib/libtablesink.so" "$tree/bin/tablectl"
"$root/tests/install/prefix.sh" "$tree" "$tree"

build_examples
expect 'chair 2' ./minimal doudizhu
expect 'Hint' ./logic
expect '^The books balance' ./frame --auto --rounds 2
mkdir books
expect '^house and revenue' ./durable books 2
expect 'the books balance' ./host ./doudizhu.so
expect 'the books balance' ./host ./any_game.so

# The old loader and its libraries, with none of this system's.
on_old_glibc() {
    "$sysroot/lib64/ld-2.17.so" --inhibit-cache --library-path "$sysroot/lib64:$libgcc" "$@"
}
strays=$(on_old_glibc --list "$tree/bin/tablectl" | grep / | grep -vF -e "$sysroot" -e "$libgcc" || true)
[[ -z $strays ]] || fail "these are not the old libraries: $strays"
for preset in "$tree"/presets/*.json; do
    expect 'Revenue 0' on_old_glibc "$tree/bin/tablectl" simulate --module "$tree/lib/libtablesink.so" \
        --rules "$preset" --rounds 2 --seed 1
done

# Started by hand, this loader leaves stdout null in a position-independent C program.
old=(-no-pie -std=c99 -I"$tree/include" --sysroot="$sysroot" -B"$sysroot/usr/lib64" -L"$libgcc")
cc "${old[@]}" -o old_frame "$tree"/examples/c/frame/*.c -ldl
expect 'Unload 5 of 5: the library is gone' on_old_glibc ./old_frame --library "$tree/lib/libtablesink.so" --reload 5
read -ra static <<< "$(sed -n 's/^Libs.private: //p' "$tree/lib/pkgconfig/tablesink.pc")"
cc "${old[@]}" -o old_static "$tree/examples/c/minimal.c" "$tree/lib/libtablesink.a" "${static[@]}"
expect 'chair 2' on_old_glibc ./old_static doudizhu

build_as_a_studio
for manifest in "$tree"/examples/*/Cargo.toml; do
    cd "$(dirname "$manifest")"
    cargo build
    expect '^passed *moves' "$tree/bin/tablectl" check target/debug/lib*.so --only moves
done
