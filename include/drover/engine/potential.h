/* The landscape that the temperature rolls down: minus the integral of the rate, zero at 0. */
#ifndef DROVER_ENGINE_POTENTIAL_H
#define DROVER_ENGINE_POTENTIAL_H

#include "drover/engine/engine.h"

enum { BALANCES_MAX = 512 };

typedef struct {
    double temperature;
    bool stable; /* a valley; not a peak, nor a ledge where the rate only touches zero */

    /* An equilibrium above 0 degrees. The others are the floor at 0, the edge of level ground, and
     * a peak where the rate jumps past zero, as it does at ignition. */
    bool is_resting_point;
} Balance;

/* The potential at `count` (2 or more) evenly spaced temperatures from 0 to the graph's top.
 * It is finite for any fuel, even one out of range. */
void potential_sample(const Engine *engine, double fuel, double *heights, int count);

/* Finds the valleys and peaks on the graph, from the coldest up, and returns how many. Level
 * ground has none, and a pole of the rate is not one. */
int potential_balances(const Engine *engine, double fuel, Balance balances[BALANCES_MAX]);

/* Warns if there may be more of them beyond the graph, and says whether it did. */
bool potential_warn_of_more(const Engine *engine, double fuel);

#endif
