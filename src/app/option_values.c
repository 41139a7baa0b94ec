#include "option_values.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "drover/base/number.h"
#include "drover/base/param.h"

enum { MOST_WORDS = 8, MOST_CELLS_ACROSS = 1000, SLOWEST_RATE = 300 };

#define DIGITS "0123456789"

bool value_word(const char *text, const char *words, int *index, Error *error) {
    char copy[128], *rest = NULL;
    const char *choices[MOST_WORDS];
    int count = 0;
    snprintf(copy, sizeof copy, "%s", words);
    for (char *word = strtok_r(copy, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        choices[count++] = word;

    const Param param = {.name = "it", .type = PARAM_CHOICE, .max = count - 1, .choices = choices};
    double value = 0;
    const bool parsed = param_parse(&param, text, &value, error);
    *index = (int)value;
    return parsed;
}

static bool read_whole(const char *text, size_t length, uint64_t min, uint64_t max,
                       uint64_t *value) {
    errno = 0;
    *value = strtoull(text, NULL, 10);
    return length > 0 && strspn(text, DIGITS) == length && errno == 0 && *value >= min &&
           *value <= max;
}

bool value_whole(const char *text, uint64_t min, uint64_t max, uint64_t *value, Error *error) {
    if (read_whole(text, strlen(text), min, max, value)) return true;
    return error_input(error,
                       "it must be a whole number from %" PRIu64 " to %" PRIu64 ", not '%.40s'",
                       min, max, text);
}

bool value_real(const char *text, double min, double max, double *value, Error *error) {
    const Param param = {.name = "it", .storage = STORED_DOUBLE, .min = min, .max = max};
    return param_parse(&param, text, value, error);
}

bool value_size(const char *text, int *columns, int *rows, Error *error) {
    const size_t cross = strcspn(text, "xX");
    const char *second = text + cross + (text[cross] != '\0');
    uint64_t across = 0, down = 0;
    if (!read_whole(text, cross, 1, MOST_CELLS_ACROSS, &across) ||
        !read_whole(second, strlen(second), 1, MOST_CELLS_ACROSS, &down))
        return error_input(error, "it must be COLSxROWS, from 1x1 to %dx%d, not '%.40s'",
                           MOST_CELLS_ACROSS, MOST_CELLS_ACROSS, text);
    *columns = (int)across;
    *rows = (int)down;
    return true;
}

/* Bytes in one of the unit, or 0. A bare "kb" could mean either, so it is not a unit. */
static double unit_bytes(const char *unit) {
    static const char prefixes[] = "kKmMgG";
    const char *prefix = *unit ? strchr(prefixes, *unit) : NULL;
    double scale = 1;
    if (prefix)
        for (ptrdiff_t i = 0; i <= (prefix - prefixes) / 2; i++) scale *= 1000;
    unit += prefix != NULL;
    if (strcmp(unit, "B") == 0 || strcmp(unit, "B/s") == 0) return scale;
    const bool bits =
        !strcasecmp(unit, "bit") || !strcasecmp(unit, "bit/s") || !strcmp(unit, "bps");
    return bits ? scale / 8 : 0;
}

bool value_rate(const char *text, double *bytes_per_second, Error *error) {
    const size_t length = strspn(text, DIGITS ".");
    char digits[32];
    snprintf(digits, sizeof digits, "%.*s", (int)length, text);
    double amount = 0;
    if (length < sizeof digits && number_parse(digits, &amount, error)) {
        *bytes_per_second = amount * unit_bytes(text + length + strspn(text + length, " "));
        if (*bytes_per_second >= SLOWEST_RATE) return true;
    }
    return error_input(error,
                       "it must be %dbit or more, in bit, kbit, Mbit, B, kB or MB a second, such "
                       "as 256kbit or 32kB, not '%.40s'",
                       SLOWEST_RATE * 8, text);
}
