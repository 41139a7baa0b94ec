/* A function that can fail returns false or NULL and says why in its caller's Error. */
#ifndef DROVER_BASE_ERROR_H
#define DROVER_BASE_ERROR_H

#include "drover/base/common.h"

/* The values are the program's exit statuses. */
typedef enum { ERROR_NONE, ERROR_RUNNING, ERROR_INPUT } ErrorKind;

typedef struct {
    ErrorKind kind;
    char text[768]; /* one line of valid UTF-8 with no control characters, whatever it quotes */
} Error;

/* Each of these returns false, so that a caller can `return error_input(error, ...)`. */
PRINTF_LIKE(3, 4) bool error_set(Error *error, ErrorKind kind, const char *format, ...);
#define error_input(error, ...) error_set(error, ERROR_INPUT, __VA_ARGS__)
#define error_running(error, ...) error_set(error, ERROR_RUNNING, __VA_ARGS__)
bool error_no_memory(Error *error, const char *purpose); /* "out of memory for PURPOSE" */

/* Zeroed memory, or NULL and that error. */
void *error_allocate(Error *error, size_t size, const char *purpose);

/* Adds "; did you mean 'NEAREST'?" after the text, or "; ADVICE" if `nearest` is NULL. */
bool error_suggest(Error *error, const char *nearest, const char *advice);

/* Puts "PLACE: " before the text. */
PRINTF_LIKE(2, 3) bool error_locate(Error *error, const char *format, ...);

#endif
