#!/bin/sh
# embed.sh FILE...: writes the C table that include/drover/base/embedded.h declares.
set -eu

echo '#include "drover/base/embedded.h"'
echo 'const EmbeddedFile EMBEDDED_FILES[] = {'
for file in "$@"; do
    echo "{\"${file##*/}\", (const char *)(const unsigned char[]){"
    od -An -v -tx1 "$file" | sed 's/[0-9a-f][0-9a-f]/0x&,/g'
    echo '0}},'
done
echo '{NULL, NULL}};'
