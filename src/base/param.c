#include "drover/base/param.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "drover/base/text.h"

const char *const SWITCH_WORDS[2] = {"off", "on"};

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

static bool can_be_auto(const Param *param) {
    return param->type == PARAM_REAL_OR_AUTO;
}

static double clamp_to_range(const Param *param, double value) {
    if (can_be_auto(param) && value < param->min) return param->initial;
    return clamp_double(value, param->min, param->max);
}

double param_get(const Param *param, const void *owner) {
    const void *member = (const char *)owner + param->offset;
    switch (param->storage) {
    case STORED_FLOAT: return *(const float *)member;
    case STORED_DOUBLE: return *(const double *)member;
    case STORED_INT: break;
    }
    return *(const int *)member;
}

void param_put(const Param *param, void *owner, double value) {
    void *member = (char *)owner + param->offset;
    value = clamp_to_range(
        param, param->type == PARAM_WHOLE || param->type == PARAM_CHOICE ? round(value) : value);
    switch (param->storage) {
    case STORED_FLOAT: *(float *)member = (float)value; break;
    case STORED_DOUBLE: *(double *)member = value; break;
    case STORED_INT: *(int *)member = (int)value; break;
    }
}

void param_put_defaults(ParamTable table, void *owner) {
    for (int i = 0; i < table.count; i++) param_put(&table.rows[i], owner, table.rows[i].initial);
}

bool param_spells(const char *typed, const char *name) {
    while (*name && (*typed == *name || (*name == '-' && (*typed == '_' || *typed == ' '))))
        typed++, name++;
    return !*typed && !*name;
}

const Param *param_find(ParamTable table, const char *name) {
    for (int i = 0; i < table.count; i++)
        if (param_spells(name, table.rows[i].name)) return &table.rows[i];
    return NULL;
}

/* "off" or "on" for the other words that people use for them, and otherwise `text`. */
static const char *switch_word(const char *text) {
    static const char *const words[] = {"false", "true", "no", "yes", "0", "1"};
    for (int i = 0; i < LENGTH(words); i++)
        if (strcasecmp(text, words[i]) == 0) return SWITCH_WORDS[i % 2];
    return text;
}

static bool parse_choice(const Param *param, const char *text, double *value, Error *error) {
    Suggestion suggestion = {.typed = text};
    for (int i = 0; i <= (int)param->max; i++) {
        *value = i;
        if (strcasecmp(switch_word(text), param->choices[i]) == 0) return true;
        suggestion_offer(&suggestion, param->choices[i]);
    }
    error_input(error, "%s must be %s, not '%.40s'", param->name, param_range(param).text, text);
    return suggestion.best && error_suggest(error, suggestion.best, NULL);
}

/* Compared as stored, so that an end of the range, once printed, reads back. */
static bool is_in_range(const Param *param, double value) {
    if (param->storage != STORED_FLOAT) return value >= param->min && value <= param->max;
    return fabs(value) <= FLT_MAX && (float)value >= (float)param->min &&
           (float)value <= (float)param->max;
}

/* Half the world writes a thousand as 1.000, and nobody writes a count of one that way. */
static bool may_be_thousands(const char *text) {
    const char *point = strchr(text, '.');
    return point && text[0] != '0' && strcmp(point, ".000") == 0;
}

bool param_parse(const Param *param, const char *text, double *value, Error *error) {
    if (param->type == PARAM_CHOICE) return parse_choice(param, text, value, error);
    if (can_be_auto(param) && strcasecmp(text, "auto") == 0) {
        *value = param->initial;
        return true;
    }
    const char *kind = param->type == PARAM_WHOLE ? "a whole number" : "a number";
    if (!*text)
        return error_input(error, "%s has no value; it must be %s from %s", param->name, kind,
                           param_range(param).text);
    if (!number_parse(text, value, error))
        return error_input(error, "%s; %s must be %s from %s", error->text, param->name, kind,
                           param_range(param).text);
    if (param->type == PARAM_WHOLE && may_be_thousands(text))
        return error_input(error, "'%.40s' is ambiguous: write %s in digits alone", text,
                           param->name);
    const bool fractional = param->type == PARAM_WHOLE && *value != floor(*value);
    if (fractional || !is_in_range(param, *value))
        return error_input(error, "%s must be %s from %s, not %.40s", param->name, kind,
                           param_range(param).text, text);
    return true;
}

bool choice_parse(const char *name, const char *const *words, int count, const char *text,
                  int *index, Error *error) {
    Param row = {.type = PARAM_CHOICE, .max = count - 1, .choices = words};
    snprintf(row.name, sizeof row.name, "%s", name);
    double value = 0;
    const bool found = parse_choice(&row, text, &value, error);
    *index = (int)value;
    return found;
}

ParamText param_format(const Param *param, double value) {
    ParamText out = {"auto"};
    if (can_be_auto(param) && value < param->min) return out;
    if (param->type == PARAM_CHOICE) {
        snprintf(out.text, sizeof out.text, "%s", param->choices[(int)value]);
        return out;
    }
    /* With fewer digits than its whole part, %g would write 1100 as 1.1e+03. */
    const int whole_digits = fabs(value) < 1e15 ? snprintf(NULL, 0, "%.0f", fabs(value)) : 1;
    for (int digits = whole_digits; digits <= 17; digits++) {
        snprintf(out.text, sizeof out.text, "%.*g", digits, value);
        const double back = strtod(out.text, NULL);
        if (param->storage == STORED_FLOAT ? (float)back == (float)value : back == value) break;
    }
    return out;
}

ParamText param_range(const Param *param) {
    ParamText out = {""};
    if (param->type != PARAM_CHOICE) {
        snprintf(out.text, sizeof out.text, "%.40s to %.40s%s",
                 param_format(param, param->min).text, param_format(param, param->max).text,
                 can_be_auto(param) ? ", or auto" : "");
        return out;
    }
    const int last = (int)param->max;
    for (int i = 0; i <= last; i++) {
        const size_t used = strlen(out.text);
        const char *joint = i == 0 ? "" : i == last ? " or " : ", ";
        snprintf(out.text + used, sizeof out.text - used, "%s%s", joint, param->choices[i]);
    }
    return out;
}

double param_stepped(const Param *param, double value, int steps) {
    if (param->type == PARAM_CHOICE) {
        const int count = (int)param->max + 1;
        return (((int)value + steps) % count + count) % count;
    }
    /* Going through decimal text keeps 0.1 + 0.2 from becoming 0.30000000000000004. */
    const double moved = value + steps * param->step;
    char text[32];
    snprintf(text, sizeof text, "%.*g", param->storage == STORED_FLOAT ? 6 : 12, moved);
    const double tidy = fabs(moved) < param->step * 1e-3 ? 0 : strtod(text, NULL);
    return clamp_to_range(param, tidy);
}
