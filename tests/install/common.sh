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
