#!/usr/bin/env bash
# licenses.sh FOLDER TARGET TOOL...: gathers the licences of the other people's code that the library
# and tablectl contain on TARGET. TOOL is the arguments that name tablectl's package to Cargo.
set -euo pipefail
folder=$1 target=$2
shift 2

rm -rf "$folder"
mkdir -p "$folder"

crates() {
    "${CARGO:-cargo}" tree "$@" --target "$target" --edges normal,no-proc-macro --prefix none --no-dedupe \
        --format '{p}|{l}|{r}'
}

{ crates --locked --package tablesink && crates "$@"; } | grep -v '^table\(sink\|ctl\) ' | sort -u |
    while IFS='|' read -r package licence repository; do
        crate=${package/ v/-}
        sources=("${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$crate")
        mkdir "$folder/$crate"
        find "${sources[0]}" -maxdepth 1 -type f -iregex '.*/\(\(un\)?licen[cs]e\|copying\|copyright\|notice\)[^/]*' \
            -exec cp -t "$folder/$crate" {} +
        # A few crates are published without their licence's text.
        echo "$package, $licence, $repository" >> "$folder/crates.txt"
    done
find "$folder" -type d -empty -delete

# These two come with the toolchains, unless a slim installation left them out.
copy_notice() {
    if [[ -f $1 ]]; then
        cp "$1" "$folder/$2"
    else
        echo "warning: $1 is missing, so $folder lacks $2" >&2
    fi
}
copy_notice "$(rustc --print sysroot)/share/doc/rust/COPYRIGHT-library.html" rust-standard-library.html
[[ $target != *windows* ]] || copy_notice /usr/share/doc/mingw-w64-common/copyright mingw-w64-runtime.txt
