#!/usr/bin/env bash
# Tries the command of another system from outside, beside this system's.
#
# usage: other_system.sh NATIVE_COMMAND EMULATOR OTHER_COMMAND
set -euo pipefail
native=("$1") other=("${@:2}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -r "$(dirname "$0")/stored/." "$scratch"
cd "$scratch"

# expect OUTPUT COMMAND...
expect() {
    local printed
    printed=$("${@:2}" </dev/null) || true
    [[ $printed == "$1" ]] || { echo "FAILED: ${*:2} printed \"$printed\", not \"$1\"" && exit 1; }
}

printf '北京,天津\n天津,河北\n' >地图.csv
expect "北京 天津 河北" "${other[@]}" pieces list --graph 地图.csv -k 3
iconv -t GBK 地图.csv >旧地图.csv
expect "北京 天津 河北" "${other[@]}" pieces list --graph 旧地图.csv --encoding GBK -k 3

# `script` gives the command a terminal, which wine shows to it as a console.
script --quiet --command "${other[*]@Q} pieces list --graph 地图.csv -k 3; ${other[*]@Q} hands split -g doudizhu ♠3 ♥3 大王" \
    screen </dev/null >/dev/null
grep -q 天 screen && grep -q pair screen || { echo "FAILED: the console showed:" && cat screen && exit 1; }

# What the first release stored opens there too.
while IFS=$'\t' read -r arguments answer; do
    read -ra words <<<"$arguments"
    expect "$answer" "${other[@]}" "${words[@]}" 2>/dev/null
done < <(tail -n +2 index.tsv)

# The two systems take turns at one checkpoint, each stopped by its time limit, and then share a count.
for question in "pieces count --grid 9x30 --total" "pieces count --lattice square -k 27" \
    "partitions count --grid 7x7 -d 7 --equal"; do
    read -ra words <<<"$question"
    answer=$("${native[@]}" "${words[@]}")
    "${native[@]}" "${words[@]}" --checkpoint 进度 --time-limit 0.05s &>/dev/null || true
    "${other[@]}" "${words[@]}" --checkpoint 进度 --time-limit 0.2s &>/dev/null || (($? == 3))
    expect "$answer" "${native[@]}" "${words[@]}" --checkpoint 进度
    rm 进度
done
"${native[@]}" pieces count --grid 6x6 -k 12 --method search --shard 1/2 --output 一
"${other[@]}" pieces count --grid 6x6 -k 12 --method search --shard 2/2 --output 二
expect "$("${native[@]}" pieces count --grid 6x6 -k 12)" "${other[@]}" pieces merge 一 二

# A seed draws the same on both.
for question in "pieces sample --grid 8x8 -k 20" "partitions sample --grid 6x6 -d 4 --equal"; do
    read -ra words <<<"$question --seed 1 -n 3"
    expect "$("${native[@]}" "${words[@]}")" "${other[@]}" "${words[@]}"
done
echo "the command works on the other system"
