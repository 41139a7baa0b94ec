/* The landscape that the temperature rolls down: minus the integral of the rate, zero at 0. */
#ifndef DROVER_ENGINE_POTENTIAL_H
#define DROVER_ENGINE_POTENTIAL_H

#include "drover/engine/engine.h"

enum { BALANCES_MAX = 8 };

typedef struct {
    double temperature;
    bool stable; /* a valley, not a peak */
} Balance;

/* The potential at `count` (2 or more) evenly spaced temperatures from 0 to ENGINE_GRAPH_TOP.
 * It is finite for any fuel, even one out of range. */
void potential_sample(const Engine *engine, double fuel, double *heights, int count);

/* Finds the valleys and peaks on the graph at the present fuel, and returns how many. */
int potential_balances(const Engine *engine, Balance balances[BALANCES_MAX]);

#endif
