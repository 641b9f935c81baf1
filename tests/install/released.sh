#!/usr/bin/env bash
# released.sh COMMIT LIBRARY TABLECTL: the hosts, adapter, presets, stored files and tutorial of the
# released COMMIT, unchanged, on today's LIBRARY and crate. Then today's C hosts on a library with the
# released sizes: a stand-in, or the real one if RELEASED_LIBRARY names it.
source "$(dirname "$0")/common.sh"
commit=$1 old=$work/tablesink
mkdir "$old" "$work"/{today,stand_in}
cp "$2" "$work/today/libtablesink.so"
cp "$3" "$work/today/tablectl"
PATH=$work/today:$PATH
git -C "$root" archive "$commit" | tar -x -C "$old" || fail "this needs a git clone that has the commit $commit"

games=()
for save in "$old"/tests/stored/format1/*.save; do games+=("$(basename "$save" .save)"); done

# play_c_hosts TREE FOLDER: builds the hosts and headers of TREE on the library in FOLDER, and runs them there.
play_c_hosts() {
    local c=$1/examples/c options=(-std=c99 "-I$1/include" "-L$2" "-Wl,-rpath,$2") game
    cd "$2"
    cc "${options[@]}" -o minimal "$c/minimal.c" -ltablesink
    cc "${options[@]}" -o durable "$c/durable.c" -ltablesink
    cc "${options[@]}" -o frame "$c"/frame/*.c -ldl
    for game in "${games[@]}"; do
        expect 'chair 1' ./minimal "$game"
        expect '^The books balance' ./frame --library "$2/libtablesink.so" --auto --rounds 2 --level easy --gold \
            --game "$game" --record "$game.jsonl"
        expect '^2 rounds verified' tablectl verify "$game.jsonl"
    done
    expect 'The bot would choose' ./frame --library "$2/libtablesink.so" <<< $'h\nq'
    # The second run resumes from the files of the first.
    mkdir books
    for _ in 1 2; do expect '^house and revenue' ./durable books 2; done
}

play_c_hosts "$old" "$work/today"
cc -std=c99 -I"$old/include" -o logic "$old/examples/c/logic.c" "$work/today/libtablesink.so"
expect 'Hint: KK' ./logic
for preset in "$old"/presets/*.json; do
    expect '^The books balance' ./frame --library ./libtablesink.so --auto --rounds 1 --level easy --rules "$preset"
done

# tests/interface/stored.rs resumes and replays the copies in the checkout.
for file in "$old"/tests/stored/*/*; do
    cmp "$file" "$root/${file#"$old"/}"
    [[ $file != *.jsonl ]] || expect ' rounds verified' tablectl verify "$file"
done

cpp=$old/examples/cpp
for fork in WH66 PTHILL; do
    options=(-std=c++98 -pthread "-I$old/include" "-DTABLESINK_FORK_$fork")
    c++ "${options[@]}" -o host "$cpp/host.cpp" -ldl
    c++ "${options[@]}" -o "$fork.so" -shared -fPIC -include "$cpp/frame/virtual_clock.hpp" "$cpp/doudizhu.cpp" -ldl
    expect 'in 3 rounds, and the books balance' ./host "./$fork.so"
done

if [[ -n ${RELEASED_LIBRARY:-} ]]; then
    cp "$RELEASED_LIBRARY" "$work/stand_in/libtablesink.so"
else
    cc -std=c99 -Wall -Wextra -Werror -I"$old/include" -DLIBRARY="\"$work/today/libtablesink.so\"" -shared -fPIC \
        -o "$work/stand_in/libtablesink.so" "$root/tests/install/released_sizes.c" -ldl
fi
play_c_hosts "$root" "$work/stand_in"

# The released tutorial, word for word, with its own headers and adapter. Only the crate is today's.
build_as_a_studio
cd "$work"
awk -f "$old/tests/install/tutorial.awk" "$old/docs/modules.md" |
    sed "s|path = \"../tablesink\"|path = \"$root\"|" > tutorial.sh
bash -euo pipefail tutorial.sh < /dev/null | tee said
grep -q 'in 5 rounds, and the books balance' said || fail "the example host did not finish"
diff -ru "$old/examples/highcard/src" highcard/src
diff -ru "$old/examples/highcard/include" highcard/include
echo "ok: all that $commit gave its users works unchanged"
