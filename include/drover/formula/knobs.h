/* Constants that a scene declares for its formulas. Each is a parameter like any other. */
#ifndef DROVER_FORMULA_KNOBS_H
#define DROVER_FORMULA_KNOBS_H

#include "drover/base/param.h"

enum { KNOBS_MAX = 8, KNOB_NAME_MAX = 16 };

/* A plain value: it owns nothing and may be copied. Zero is none. */
typedef struct {
    int count;
    Param rows[KNOBS_MAX]; /* whose owner is the Knobs */
    double values[KNOBS_MAX];
} Knobs;

static inline ParamTable knobs_params(const Knobs *knobs) {
    return (ParamTable){knobs->rows, knobs->count};
}

/* Adds a knob, or replaces the one of that name. `name` is in lower case. */
bool knobs_declare(Knobs *knobs, const char *name, double min, double max, double value,
                   Error *error);

#endif
