#include "drover/base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "drover/base/text.h"

bool error_set(Error *error, ErrorKind kind, const char *format, ...) {
    char raw[sizeof error->text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(raw, sizeof raw, format, arguments);
    va_end(arguments);
    text_copy_safe(error->text, sizeof error->text, raw);
    error->kind = kind;
    return false;
}

bool error_no_memory(Error *error, const char *purpose) {
    return error_running(error, "out of memory for %s", purpose);
}

void *error_allocate(Error *error, size_t size, const char *purpose) {
    void *memory = calloc(1, size);
    if (!memory) error_no_memory(error, purpose);
    return memory;
}

bool error_suggest(Error *error, const char *nearest, const char *advice) {
    if (nearest) return error_input(error, "%s; did you mean '%s'?", error->text, nearest);
    return error_input(error, "%s; %s", error->text, advice);
}

bool error_locate(Error *error, const char *format, ...) {
    char place[sizeof error->text / 2]; /* a long path must leave room for the cause */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    return error_set(error, error->kind, "%s: %s", place, error->text);
}
