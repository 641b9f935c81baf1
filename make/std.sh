#!/usr/bin/env bash
# std.sh TARGET SOURCE SYSROOT: builds Rust's standard library for TARGET, from its `library` folder
# SOURCE, into a folder for rustc's --sysroot. Cargo's own -Zbuild-std would build it for each profile.
set -euo pipefail
target=$1 source=$(realpath "$2") sysroot=$(realpath -m "$3")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cat > "$work/Cargo.toml" <<'END'
package = { name = "empty", edition = "2024" }
lib.path = "empty.rs"
profile.release.codegen-units = 1
[workspace]
END
touch "$work/empty.rs"

# The library's link-time optimisation takes the bitcode, and tablectl the machine code.
RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$source CARGO_ENCODED_RUSTFLAGS=-Cembed-bitcode=yes \
    "${CARGO:-cargo}" build --release -Zbuild-std=std,panic_unwind --target "$target" \
    --manifest-path "$work/Cargo.toml" --target-dir "$work/target"

mkdir -p "$work/lib" "$sysroot/lib/rustlib/$target"
mv "$work/target/$target"/release/deps/*.rlib "$work/lib"
rm "$work"/lib/libempty-*
mv -T "$work/lib" "$sysroot/lib/rustlib/$target/lib"
