/* The way that a sheep should be driven from each node of a chart: towards the gate, round what is
 * in the way, and down the middle of passages. */
#ifndef HERD_DRIFT_H
#define HERD_DRIFT_H

#include "chart.h"
#include "drover/flock/flock.h"

/* Writes a unit vector for each node, or zero where there is no way to the gate. It floods the
 * chart, and uses `tolls`, one for each node, as scratch space. */
void drift_find(const Flock *flock, Chart *chart, float *tolls, Vec2 *drift);

#endif
