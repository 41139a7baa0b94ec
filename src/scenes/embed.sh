#!/bin/sh
# embed.sh FILE...: writes the C tables of built-in scenes and scripts, in the order given.
set -eu

echo '#include "scene/builtin.h"'
index=0
for file in "$@"; do
    index=$((index + 1))
    echo "static const unsigned char file_${index}[] = {"
    od -An -v -tx1 "$file" | sed 's/[0-9a-f][0-9a-f]/0x&,/g'
    echo "0x0a};"
done

# table NAME SUFFIX FILE...
table() {
    echo "const Builtin ${1}[] = {"
    suffix=$2 index=0
    shift 2
    for file in "$@"; do
        index=$((index + 1)) name=${file##*/}
        stem=${name%"$suffix"}
        [ "$stem" = "$name" ] || echo "{\"$stem\", file_$index, sizeof file_$index},"
    done
    echo '{NULL, NULL, 0}};'
}

table builtins .scene "$@"
table builtin_scripts .script "$@"
