#include "drover/base/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool number_parse(const char *text, double *value, Error *error) {
    if (strchr(text, ','))
        return error_input(error,
                           "'%.40s' is ambiguous: write decimals with a point, and thousands "
                           "with no separator",
                           text);
    char *end = NULL;
    *value = strtod(text, &end) + 0.0; /* which turns -0 into 0 */
    const bool decimal = text[strspn(text, "0123456789+-.eE")] == '\0';
    if (end == text || *end || !decimal || !isfinite(*value))
        return error_input(error, "'%.40s' is not a finite decimal number", text);
    return true;
}

void number_format(char *out, size_t size, double value, bool as_float) {
    /* With fewer digits than its whole part, %g would write 1100 as 1.1e+03. */
    const int whole_digits = fabs(value) < 1e15 ? snprintf(NULL, 0, "%.0f", fabs(value)) : 1;
    for (int digits = whole_digits; digits <= 17; digits++) {
        snprintf(out, size, "%.*g", digits, value);
        const double back = strtod(out, NULL);
        if (as_float ? (float)back == (float)value : back == value) return;
    }
}
