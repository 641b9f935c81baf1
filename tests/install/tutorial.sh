#!/usr/bin/env bash
# tutorial.sh SOURCE PREFIX: follows SOURCE's docs/modules.md word for word, with the tablectl
# installed under PREFIX, and then inspects what it made.
source "$(dirname "$0")/common.sh"
source=$(realpath "$1")
PATH=$(realpath "$2")/bin:$PATH

build_as_a_studio
cd "$work"
ln -s "$source" tablesink
awk -f "$root/tests/install/tutorial.awk" tablesink/docs/modules.md > tutorial.sh
bash -euxo pipefail tutorial.sh < /dev/null | tee said
grep -q 'in 5 rounds, and the books balance' said || fail "the example host did not finish"

example=$root/examples/highcard
diff -ru "$example/src" highcard/src
diff -ru "$example/include" highcard/include
sed 's|"../.."|"../tablesink"|' "$example/Cargo.toml" | diff -u - highcard/Cargo.toml
echo "ok: the tutorial gives examples/highcard"

# Fails unless a library exports the entry alone, and holds just these built-in games.
expect_contents() {
    local library=$1 games=$2 found built_in
    found=$(nm --dynamic --defined-only --format=just-symbols "$library" | xargs)
    [[ $found == TsGetApi ]] || fail "$library exports: $found"
    built_in=$(cd "$source/src/games" && dirname -- */messages.rs | paste -sd '|')
    found=$(nm --demangle "$library" |
        sed -nE "s/.*(tablesink::games::|tablesink::ffi::)($built_in|helpers)::.*/\2/p" |
        sort -u | xargs)
    [[ $found == "$games" ]] || fail "$library holds \"$found\", not \"$games\""
    echo "ok: $library exports only TsGetApi, and holds ${games:-no built-in game}"
}
expect_contents highcard/target/debug/libhighcard.so ''
expect_contents bombs/target/debug/libbombs.so doudizhu

by_seat() {
    tablectl simulate --game doudizhu --rounds 20 --seed 1 "$@" | grep -E '^ *[0-9]+ +normal'
}
plain=$(by_seat)
amended=$(by_seat --module bombs/target/debug/libbombs.so)
[[ $plain != "$amended" ]] || fail "the bomb bonus changed no score: $plain"
echo "ok: the bomb bonus changes the scores"

# Fails unless cargo, with these arguments, refuses the module and prints the pattern.
expect_refusal() {
    local pattern=$1 said
    shift
    if said=$(cd highcard && cargo "$@" 2>&1); then fail "cargo $* succeeded"; fi
    grep -q -- "$pattern" <<< "$said" || fail "cargo $* did not print $pattern: $said"
    echo "ok: cargo $* is refused"
}
expect_refusal 'a module needs panic = "unwind"' rustc -- -C panic=abort
expect_refusal 'depend on it with default-features = false' build --features tablesink/entry
