#include "shell.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "session.h"

/* Every text stays linked from here, so that a test need not free it and no leak is reported. */
typedef struct Kept {
    struct Kept *next;
    char text[];
} Kept;

static Kept *kept;

const char *file_text(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) return NULL;
    CHECK(fseek(file, 0, SEEK_END) == 0);
    const size_t size = (size_t)ftell(file);
    rewind(file);
    Kept *entry = calloc(1, sizeof *entry + size + 1);
    CHECK(entry && fread(entry->text, 1, size, file) == size);
    fclose(file);
    entry->next = kept;
    kept = entry;
    return entry->text;
}

const char *scratch_text(const char *name) {
    char path[256];
    snprintf(path, sizeof path, "%s/%s", check_scratch(), name);
    return file_text(path);
}

static Ran run(const char *command) {
    char script[LINE_SIZE + 256];
    CHECK_THAT(getenv("DROVER"), "DROVER must name the program to test");
    session_clean_environment();
    snprintf(script, sizeof script,
             "TOP=$PWD PATH=${DROVER%%/*}:$PATH; cd '%s' && {\n%s\n} </dev/null >.out 2>.err",
             check_scratch(), command);
    const int status = system(script);
    return (Ran){WIFEXITED(status) ? WEXITSTATUS(status) : -1, scratch_text(".out"),
                 scratch_text(".err")};
}

Ran shell(const char *format, ...) {
    char line[LINE_SIZE];
    FORMAT_LINE(line, format);
    return run(line);
}

const char *shell_output(const char *format, ...) {
    char line[LINE_SIZE];
    FORMAT_LINE(line, format);
    const Ran ran = run(line);
    CHECK_THAT(ran.status == 0, "%s\nexited with %d: %s", line, ran.status, ran.err);
    return ran.out;
}

int count_of(const char *text, const char *part) {
    int count = 0;
    for (; (text = strstr(text, part)); text += strlen(part)) count++;
    return count;
}
