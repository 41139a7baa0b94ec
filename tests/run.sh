#!/bin/sh
# run.sh [--slow | --all] SUITE...: runs each suite and adds up their closing lines.
set -u

which=
case $1 in --*) which=$1 && shift ;; esac
passed=0 failed=0

for suite in "$@"; do
    { "$suite" $which; echo $? >"$suite.status"; } 2>&1 | tee "$suite.log"
    counts=$(sed -n '$s/^.*: \([0-9]*\) passed, \([0-9]*\) failed$/\1 \2/p' "$suite.log")
    # A suite that died, or that failed without saying which test did, counts as one failure.
    [ -n "$counts" ] || counts="0 1"
    [ "$(cat "$suite.status")" = 0 ] || [ "${counts#* }" != 0 ] || counts="${counts% *} 1"
    passed=$((passed + ${counts% *})) failed=$((failed + ${counts#* }))
done

echo "$passed passed, $failed failed"
[ "$failed" = 0 ]
