#!/bin/sh
# embed.sh FILE...: writes the C table of built-in scenes, in the order given.
set -eu

echo '#include "scene/builtin.h"'
index=0
for file in "$@"; do
    index=$((index + 1))
    echo "static const unsigned char scene_${index}[] = {"
    od -An -v -tx1 "$file" | sed 's/[0-9a-f][0-9a-f]/0x&,/g'
    echo "0x0a};"
done

echo 'const Builtin builtins[] = {'
index=0
for file in "$@"; do
    index=$((index + 1)) name=${file##*/}
    echo "{\"${name%.scene}\", scene_$index, sizeof scene_$index},"
done
echo '{NULL, NULL, 0}};'
