#!/bin/sh
# Usage: pairs.sh DEVICE LAB...
# Sets counters beside times. For each mistake that is right but misses a budget, prints a table row:
# the first budget that it misses, its count and the solution's, and then the two times.
set -eu
device=$1
shift

audit() {
    build/fenceline audit --seed 1 --device "$device" --timed --verbose --only "$2" "$1" || true
}

for lab in "$@"; do
    slow=$(grep -l '^Expect: budget' "solutions/$lab"/mistakes/* || true)
    if [ -z "$slow" ] || ! grep -q '^\[time\]' "labs/$lab/lab.ini"; then
        continue
    fi
    {
        audit "$lab" solution
        for patch in $slow; do
            audit "$lab" "mistakes/${patch##*/}"
        done
    } | awk -v lab="$lab" '
        $1 == lab && $2 ~ /^(solution|mistakes)/ {
            trial = $2
            gsub(/mistakes\/|\.patch|:/, "", trial)
            missed = ""
        }
        $1 == "cost:" {
            name = spent = $0
            gsub(/^ *cost: | [^ ]*, budget.*/, "", name)
            gsub(/, budget.*/, "", spent)
            sub(/.* /, "", spent)
            count[trial, name] = spent
            if (missed == "" && /missed/)
                missed = name
        }
        $1 == "time:" {
            ms[trial] = $(NF - 3)
            if (missed != "")
                printf "| %s | %s | %s | %s | %s | %s | %s | %.2fx |\n", substr(lab, 1, 2), trial, missed,
                    count[trial, missed], count["solution", missed], ms[trial], ms["solution"],
                    ms[trial] / ms["solution"]
        }'
done
