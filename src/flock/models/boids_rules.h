/* The part of the boids that is compiled once for each width of vector, from boids_lanes.h. */
#ifndef FLOCK_BOIDS_RULES_H
#define FLOCK_BOIDS_RULES_H

#include "flock/search/sense.h"

/* The parameters, with their gains multiplied in. */
typedef struct {
    float separation, alignment, cohesion;
    float radius, spacing;
    float force, thrust, slowest, fastest;
} BoidsWeights;

typedef struct {
    /* Sets each batch's `steered` to the pull of the three rules together. */
    void (*pull)(BoidsWeights, const Agents *, Batch *batches, int count);
    /* Turns those pulls into new velocities. */
    void (*accelerate)(BoidsWeights, const Agents *, Batch *batches, int count);
} BoidsLanes;

extern const BoidsLanes BOIDS_VECTOR, BOIDS_AVX2;

#endif
