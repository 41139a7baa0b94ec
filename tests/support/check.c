#include "check.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void check_fail(const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s:%d: ", file, line);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

void check_between(const char *file, int line, const char *what, double got, double low,
                   double high) {
    if (got >= low && got <= high) return;
    check_fail(file, line, "%s is %.10g, not from %.10g to %.10g", what, got, low, high);
}

void check_near(const char *file, int line, const char *what, double got, double want,
                double tolerance) {
    check_between(file, line, what, got, want - tolerance, want + tolerance);
}

void check_text(const char *file, int line, const char *got, const char *want) {
    if (got && strcmp(got, want) == 0) return;
    check_fail(file, line, "got\n%s\ninstead of\n%s", got ? got : "(null)", want);
}

void check_contains(const char *file, int line, const char *text, const char *part, bool wanted) {
    if (text && (strstr(text, part) != NULL) == wanted) return;
    check_fail(file, line, "\"%s\" is %s\n%s", part, wanted ? "not in" : "in",
               text ? text : "(null)");
}
