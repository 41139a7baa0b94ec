/* The recent values of a measure, for plotting. */
#ifndef DROVER_UI_HISTORY_H
#define DROVER_UI_HISTORY_H

#include "drover/base/common.h"

enum { HISTORY_LENGTH = 1024 };

#define HISTORY_INTERVAL 0.25 /* simulated seconds between values */

/* All zeros is empty. */
typedef struct {
    float values[HISTORY_LENGTH];
    int count, next;
    double wait;
} History;

/* Call it after each step; true if it is time for another value. */
bool history_is_due(History *history, double step_seconds);
void history_add(History *history, float value);

/* `age` values before the latest, blending between two; NaN beyond the oldest. */
float history_at(const History *history, float age);

#endif
