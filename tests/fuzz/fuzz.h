/* What the libFuzzer targets share. They go in by the same doors as the program, through files. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include "drover/base/error.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #condition))
_Noreturn void fuzz_fail(const char *file, int line, const char *condition);

/* Writes a file under $XDG_STATE_HOME/drover, which run.sh makes, and returns its path. The path
 * lasts until the next call. */
const char *fuzz_write(const char *name, const void *data, size_t size);

/* Valid UTF-8, with nothing that a terminal would act on. */
bool fuzz_is_safe(const char *text);

/* The error is of this kind, safe to print, and begins by saying where. */
bool fuzz_is_refusal(const Error *error, ErrorKind kind, const char *place);

#endif
