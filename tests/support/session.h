/* What the pty and tmux helpers share. */
#ifndef TESTS_SESSION_H
#define TESTS_SESSION_H

#include <sys/types.h>

#include "check.h"
#include "drover/base/common.h"

#define PATIENCE_SECONDS 30.0

enum { LINE_SIZE = 8192 };

typedef enum {
    MOUSE_HOVER,
    MOUSE_PRESS,
    MOUSE_DRAG,
    MOUSE_RELEASE,
    MOUSE_WHEEL_UP,
    MOUSE_WHEEL_DOWN
} MouseAction;

typedef struct {
    char text[32];
} MouseReport;

/* In SGR form. The column and row are from 0. */
MouseReport mouse_report(MouseAction action, int column, int row);

/* Removes whatever the person running the tests has set that would change what drover does. */
void session_clean_environment(void);

/* Runs a line of sh that must succeed, and returns its output, which is good until the next call.
 */
PRINTF_LIKE(1, 2) const char *session_shell(const char *format, ...);

/* Runs a line of sh in the background until this process ends, however it ends. */
PRINTF_LIKE(1, 2) void session_serve(const char *format, ...);

/* What a process has used so far. */
double session_processor_seconds(pid_t pid);

/* Fills the array `line` from the arguments after `format`. */
#define FORMAT_LINE(line, format)                                                                  \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        const int needed = vsnprintf(line, sizeof(line), format, arguments);                       \
        va_end(arguments);                                                                         \
        CHECK(needed < LENGTH(line));                                                              \
    } while (0)

#endif
