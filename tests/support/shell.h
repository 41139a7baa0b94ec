/* Runs shell commands in the test's scratch folder, with the program under test on PATH and
 * the top of the source tree in $TOP. */
#ifndef TESTS_SHELL_H
#define TESTS_SHELL_H

/* The strings last until the test ends. */
typedef struct {
    int status;
    const char *out, *err;
} Ran;

__attribute__((format(printf, 1, 2))) Ran shell(const char *format, ...);

/* Fails the test unless the command succeeds, and returns what it printed. */
__attribute__((format(printf, 1, 2))) const char *shell_output(const char *format, ...);

/* The whole of a file; NULL if it cannot be read. */
const char *file_text(const char *path);
const char *scratch_text(const char *name);

int count_of(const char *text, const char *part);

#endif
