#!/usr/bin/env bash
# wine.sh FOLDER SERVERS READY_MODULES LINUX_LIBRARY READY_FRAMES: runs what `make test-windows` has built in FOLDER.
set -euo pipefail
root=$PWD
windows=$(realpath "$1")
linux_library=$(realpath "$4")
ready_frames=$5
tables=$("$windows/servers/games" "$linux_library")
mapfile -t games < <(cut -d ' ' -f 1 <<< "$tables" | uniq)
passed=0
failed=0

export WINEPREFIX=${WINEPREFIX:-$windows/wine} WINEDEBUG=${WINEDEBUG:--all}
# No offers to install Mono or Gecko, and no debugger that waits after a crash.
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe='

# run NAME LAST_LINE PROGRAM...: a program that lists its tests counts as that many. An .exe runs under Wine.
run() {
    local name=$1 last_line=$2 status=0 said
    shift 2
    [[ $1 != *.exe ]] || set -- wine "$@"
    timeout --kill-after=5 180 "$@" < /dev/null > output.txt 2>&1 || status=$?
    said=$(tr -d '\r' < output.txt)
    local oks failures
    oks=$(grep -c '^ok ' <<< "$said" || true)
    failures=$(grep -c '^FAILED ' <<< "$said" || true)
    if ((status == 0)) && grep -q -- "$last_line" <<< "$said"; then
        echo "ok $name: $(tail -n 1 <<< "$said")"
        passed=$((passed + (oks > 0 ? oks : 1)))
    else
        echo "FAILED $name, with status $status:"
        grep -v '^ok ' <<< "$said" | tail -n 60 || true
        passed=$((passed + oks))
        failed=$((failed + (failures > 0 ? failures : 1)))
    fi
}

# play NAME HOST MODULE [--house]
play() {
    local log=${3%.*}.log
    rm -f "$log"
    run "$1" 'in 5 rounds, and the books balance' "$2" "./$3" 5 "${@:4}"
    if grep -E ' (warning|error) ' "$log"; then
        echo "FAILED $1: the module logged a complaint"
        failed=$((failed + 1))
    fi
}

mkdir -p "$WINEPREFIX"
# One server for all the runs, which ends by itself.
wineserver -p10 2> /dev/null || true

for server in $2; do
    arch=${server%%-*}
    cd "$windows/servers/$server"
    cp "$windows/$arch/tablesink.dll" .
    cp "../other_library-$arch.dll" other_library.dll
    cp "$windows/$([[ $arch == x86 ]] && echo x64 || echo x86)/tablesink.dll" other_width.dll
    LC_ALL=C.UTF-8 run "$server quirks" ' passed, 0 failed' quirks.exe
    run "$server swaps" 'no round and no point was lost' soak.exe 30 10
    play "$server doudizhu for stock clients" host.exe stock.dll
    while read -r game chairs house; do
        echo "{\"game\": \"$game\"$([[ $chairs == 1 ]] && echo ', "chairs": 1')}" > any.json
        CHAIRS=$chairs play "$server $game for $chairs" host.exe any.dll ${house:+"$house"}
    done <<< "$tables"
done

# try_ready_module FRAME NAME GAME: as an operator would install it, in a folder whose name is not ASCII.
try_ready_module() {
    local frame=$1 name=$2 game=$3 title="the ready $2.DLL for $1" other
    rm -rf "$windows/servers/游戏 $frame $name"
    mkdir "$windows/servers/游戏 $frame $name"
    cd "$windows/servers/游戏 $frame $name"
    cp "$windows/x86/$frame/$name.DLL" "$windows/x86/tablesink.dll" "../$frame"/{host,ready,proof}.exe .
    cp "$root/modules/classic/$game.json" "$name.json"
    mkdir 记录 && echo 记录 > "$name.records.txt"
    play "$title" host.exe "$name.DLL"
    run "$title swaps" 'after the swap: 1$' ready.exe "./$name.DLL" "$name.json"
    if (($(cat 记录/"$name".7.*.jsonl | wc -l) != 7)); then
        echo "FAILED $title: it did not record its 7 rounds"
        failed=$((failed + 1))
    fi
    if ! grep -q ' swapped: ' "$name.log" || ! grep -q ' unloaded: ' "$name.log"; then
        echo "FAILED $title: its log shows no swap"
        failed=$((failed + 1))
    fi
    cp "$name.DLL" Module.dll
    run "$title proves its frame" ' passed, 0 failed' proof.exe
    for other in $ready_frames; do
        [[ $other == "$frame" ]] || run "$title refuses $other" ' passed, 0 failed' "../$other/proof.exe" --other
    done
}

for frame in $ready_frames; do
    for module in $3; do
        LC_ALL=C.UTF-8 try_ready_module "$frame" "${module%:*}" "${module#*:}"
    done
done

cd "$windows/servers"
for arch in x86 x64; do
    for game in "${games[@]}"; do
        run "$arch C frame, $game" '^The books balance' "frame-$arch.exe" --library "../$arch/tablesink.dll" --auto --rounds 2 --game "$game"
    done
done

mkdir -p crossed && cd crossed
crossed="done for ${#games[@]} games"
run 'Linux records and saves' "$crossed" ../crossing "$linux_library" write linux
run 'x86 records and saves' "$crossed" ../crossing-x86.exe ../../x86/tablesink.dll write x86
run 'x86 resumes and audits Linux' "$crossed" ../crossing-x86.exe ../../x86/tablesink.dll finish linux
run 'Linux resumes and audits x86' "$crossed" ../crossing "$linux_library" finish x86
run 'Linux audits what x86 finished' "$crossed" ../crossing "$linux_library" audit linux
run 'x86 audits what Linux finished' "$crossed" ../crossing-x86.exe ../../x86/tablesink.dll audit x86

echo "$passed passed, $failed failed"
((failed == 0))
