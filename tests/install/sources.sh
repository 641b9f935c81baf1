#!/usr/bin/env bash
# Runs check.sh on the crates that `cargo package` makes, and on a clone of the last commit.
source "$(dirname "$0")/common.sh"
cargo=${CARGO:-cargo}
version=$1

# The copies' libraries have the same file names as the checkout's, so they are built apart.
CARGO_TARGET_DIR=$(in_target sources)
export CARGO_TARGET_DIR

echo "== From the package"
(cd "$root" && "$cargo" package --locked --workspace --allow-dirty)
for crate in tablesink tablectl; do
    # Fresh times, or Cargo would take an earlier build for this one.
    tar -C "$work" --touch -xzf "$CARGO_TARGET_DIR/package/$crate-$version.crate"
done
"$root/tests/install/check.sh" "$work/tablesink-$version"

echo "== From a git URL"
git clone --quiet "file://$root" "$work/clone"
"$root/tests/install/check.sh" "$work/clone"

echo "== With the kit as a git dependency"
cp -R "$work/clone/examples/highcard" "$work"
cd "$work/highcard"
sed -i "s|path = \"../..\"|git = \"file://$work/clone\"|" Cargo.toml
CARGO_TARGET_DIR+=/tutorial
CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=0 "$cargo" build
expect '^TsGetApi$' nm --dynamic --defined-only --format=just-symbols "$CARGO_TARGET_DIR/debug/libhighcard.so"
