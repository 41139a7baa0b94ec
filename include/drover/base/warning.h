/* A warning says that something is doubtful, and that the program goes on. Any code on any thread
 * may add one. They wait here, in one queue for the process, until the screen shows them or src/app
 * prints them on standard error.
 *
 * The same text is given once, however often it is added. Warnings with one format are of a kind,
 * and only the first few of a kind are given. Adding takes a lock, so an inner loop should set a
 * flag and add the warning afterwards. */
#ifndef DROVER_BASE_WARNING_H
#define DROVER_BASE_WARNING_H

#include <stdarg.h>

#include "drover/base/common.h"

enum { WARNINGS_OF_A_KIND = 4 };

/* `format` must last for ever, as a literal does. `place` is such as "FILE:LINE", or NULL. */
PRINTF_LIKE(1, 2) void warning_add(const char *format, ...);
PRINTF_LIKE(2, 0) void warning_add_at(const char *place, const char *format, va_list arguments);

/* The oldest that has not been taken, or NULL. It lasts for ever, and is as safe to show as the
 * text of an Error. */
const char *warning_take(void);

#endif
