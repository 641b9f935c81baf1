#!/usr/bin/env bash
# licenses.sh FOLDER: gathers the licences of the other people's code that the libraries contain.
set -euo pipefail
folder=$1
cargo=${CARGO:-cargo}

rm -rf "$folder"
mkdir -p "$folder"

for target in i686-pc-windows-gnu x86_64-pc-windows-gnu x86_64-unknown-linux-gnu; do
    "$cargo" tree --locked --package tablesink --target "$target" --edges normal,no-proc-macro \
        --prefix none --format '{p}' | awk 'NR > 1 { print $1 "-" substr($2, 2) }'
done | sort -u | while read -r crate; do
    sources=("${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$crate")
    mkdir "$folder/$crate"
    cp "${sources[0]}"/LICENSE* "$folder/$crate"
done

# These two come with the toolchains, unless a slim installation left them out.
copy_notice() {
    if [[ -f $1 ]]; then
        cp "$1" "$folder/$2"
    else
        echo "warning: $1 is missing, so the archives lack $2" >&2
    fi
}
copy_notice "$(rustc --print sysroot)/share/doc/rust/COPYRIGHT-library.html" rust-standard-library.html
copy_notice /usr/share/doc/mingw-w64-common/copyright mingw-w64-runtime.txt
