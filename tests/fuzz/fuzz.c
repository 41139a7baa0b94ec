#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "drover/base/text.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);

int LLVMFuzzerInitialize(int *argc, char ***argv) { /* NOLINT(readability-non-const-parameter) */
    (void)argc, (void)argv;
    text_use_utf8();
    return 0;
}

void fuzz_fail(const char *file, int line, const char *condition) {
    fprintf(stderr, "%s:%d: %s\n", file, line, condition);
    abort();
}

const char *fuzz_write(const char *name, const void *data, size_t size) {
    static char path[256];
    const char *folder = getenv("XDG_STATE_HOME");
    REQUIRE(folder && snprintf(path, sizeof path, "%s/drover/%s", folder, name) < LENGTH(path));
    remove(path); /* some file systems flush to disk when a file is truncated */
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);
    return path;
}

bool fuzz_is_safe(const char *text) {
    while (*text) {
        const uint32_t character = utf8_next(&text);
        if (character < ' ' || (character >= 0x7f && character < 0xa0)) return false;
        if (character == UTF8_INVALID) return false;
    }
    return true;
}

bool fuzz_is_refusal(const Error *error, ErrorKind kind, const char *place) {
    return error->kind == kind && fuzz_is_safe(error->text) &&
           strncmp(error->text, place, strlen(place)) == 0;
}
