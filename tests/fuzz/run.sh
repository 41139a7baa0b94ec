#!/bin/sh
# run.sh FOLDER TARGET [OPTION]...: runs the fuzzer built in FOLDER, starting from the samples.
# An input that fails is left in FOLDER; give it as an OPTION to see it fail again.
set -eu

folder=$1 target=$2
shift 2

XDG_STATE_HOME=$(mktemp -d)
export XDG_STATE_HOME
trap 'rm -rf "$XDG_STATE_HOME"' EXIT
trap 'exit 1' HUP INT TERM
corpus=$XDG_STATE_HOME/corpus
mkdir "$XDG_STATE_HOME/drover" "$corpus"

for seed in tests/samples/*."$target" src/scenes/*."$target"; do
    [ ! -f "$seed" ] || cp "$seed" "$corpus"
done
case ${1:--} in -*) set -- "$@" "$corpus" ;; esac

log=$folder/$target.log
if "$folder/fuzz-$target" -dict=tests/fuzz/words.dict -max_len=6000 -timeout=20 \
    -artifact_prefix="$folder/$target-" "$@" >"$log" 2>&1; then
    echo "fuzz $target: $(tail -n 1 "$log")"
else
    grep -v '^#[0-9]' "$log" | tail -n 60
    exit 1
fi
