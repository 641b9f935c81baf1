#!/usr/bin/env bash
# serve.sh PRESETS TABLECTL...: that command serves its whole page and every preset, from an empty folder.
source "$(dirname "$0")/common.sh"
presets=$(realpath "$1")
shift
cd "$work"

exec {output}< <(exec "$@" serve --port 0)
server=$!
trap 'kill "$server"; rm -rf "$work"' EXIT
read -r -t 60 -u "$output" line || fail "tablectl serve printed no address"
[[ $line =~ http://127\.0\.0\.1:([0-9]+) ]] || fail "tablectl serve printed $line"
port=${BASH_REMATCH[1]}

# Prints the body of an answer. Bash's own sockets spare the test a dependency on curl.
get() {
    {
        printf 'GET %s HTTP/1.0\r\nHost: 127.0.0.1:%s\r\n\r\n' "$1" "$port" >&3
        sed '1,/^\r$/d' <&3
    } 3<> "/dev/tcp/127.0.0.1/$port"
}

expect '<script' get /
while IFS= read -r file; do
    get "/$file" | cmp - "$root/tablectl/web/$file" || fail "/$file is not the page's file"
done < <(find "$root/tablectl/web" \( -name '*.js' -o -name '*.css' \) -printf '%P\n')
for preset in "$presets"/*.json; do
    expect "\"name\":\"$(basename "$preset" .json)\"" get /api/module
done
