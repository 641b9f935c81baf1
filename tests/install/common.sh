# What the scripts of this folder share: the checkout, a scratch folder outside it, and checks.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
    echo "$*" >&2
    exit 1
}

# Runs a command, and fails unless it succeeds and prints the pattern.
expect() {
    local pattern=$1 said
    shift
    said=$("$@")
    grep -q -- "$pattern" <<< "$said" || fail "$* did not print $pattern: $said"
    echo "ok: $*"
}

# The absolute path of a folder in the checkout's target folder.
in_target() {
    (cd "$root" && realpath -m "${CARGO_TARGET_DIR:-target}/$1")
}

# install_and_move SOURCE FOLDER. It fails if the install touches the library that SOURCE has built.
install_and_move() {
    local built before
    "${MAKE:-make}" -C "$1" build/libtablesink.so
    built=$(cd "$1" && realpath "${CARGO_TARGET_DIR:-target}")
    before=$(sha256sum "$built/$([[ ${PROFILE:-} == dev ]] && echo debug || echo "${PROFILE:-release}")/libtablesink.so")
    "${MAKE:-make}" -C "$1" install PREFIX="$work/first place"
    sha256sum --check --quiet <<< "$before" || fail "make install changed the library in $built"
    mv "$work/first place" "$2"
}

# Unpacks an archive, in a folder whose name is not ASCII, as $tree. It fails unless the archive and
# each file in it have their checksums.
unpack() {
    local name
    name=$(basename "$1")
    (cd "$(dirname "$1")" && grep -F "  $name" SHA256SUMS | sha256sum --check --quiet)
    mkdir "$work/解压 here"
    (archive=$(realpath "$1") && cd "$work/解压 here" && cmake -E tar xf "$archive")
    tree=$(echo "$work/解压 here"/*)
    (cd "$tree" && sha256sum --check --quiet SHA256SUMS &&
        diff <(find . -type f ! -name SHA256SUMS -printf '%P\n' | sort) <(cut -c 67- SHA256SUMS | sort))
    echo "ok: the checksums of $name"
}

# build_examples CMAKE_OPTION...: builds the C and C++ examples of $tree, and enters their folder.
build_examples() {
    CFLAGS='-Wall -Wextra -Werror' CXXFLAGS='-Wall -Wextra -Werror' \
        cmake -S "$tree/examples" -B "$work/examples" "$@" > /dev/null
    cmake --build "$work/examples" > /dev/null
    cd "$work/examples"
    echo '{"game": "taizhou"}' > any_game.json
}

# Cargo's intermediate files are kept between runs, and its results go where a studio would find them.
build_as_a_studio() {
    CARGO_BUILD_BUILD_DIR=$(in_target tutorial)
    export CARGO_BUILD_BUILD_DIR CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=0
    unset CARGO_TARGET_DIR
}
