/* The part of the boids that is compiled once for each width of vector, from boids_lanes.h. */
#ifndef FLOCK_BOIDS_H
#define FLOCK_BOIDS_H

#include "flock/search/sense.h"

/* The parameters, with their gains multiplied in. */
typedef struct {
    float separation, alignment, cohesion;
    float radius, spacing;
    float force, thrust, slowest, fastest;
} BoidsWeights;

typedef struct {
    /* The three rules together, from the batch's sums. */
    void (*pull)(const BoidsWeights *, const Agents *, const Batch *, Columns *pull);
    /* Sets the batch's new velocities. */
    void (*accelerate)(const BoidsWeights *, const Agents *, const Columns *pull, Batch *);
} BoidsLanes;

extern const BoidsLanes BOIDS_VECTOR, BOIDS_AVX2;

#endif
