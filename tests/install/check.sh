#!/usr/bin/env bash
# check.sh [SOURCE]: installs SOURCE, or else the checkout, into a scratch folder, moves that, and uses it.
source "$(dirname "$0")/common.sh"
source=$(realpath "${1:-$root}")

install_and_move "$source" "$work/moved"
"$root/tests/install/prefix.sh" "$source" "$work/moved"
