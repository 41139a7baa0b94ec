/* What a model in three dimensions is written against, beside model.h. Its agents move at every
 * step, but look round and renew their steering forces only at every few. */
#ifndef FLOCK_FLIGHT_H
#define FLOCK_FLIGHT_H

#include "model.h"
#include "search/nearest.h"

typedef struct {
    Nearest nearest; /* the rules' `neighbors`, within their `radius` */
    float force_x[NEAREST_BATCH], force_y[NEAREST_BATCH], force_z[NEAREST_BATCH];
    Insight *insight; /* NULL unless somebody is asking about the first of them */
} AirBatch;

/* Both functions run on any thread. */
struct Flight {
    int steps_a_look;
    void (*steer)(const World *world, AirBatch *batch); /* writes only the forces */

    /* Moves the agents of a span in place. It begins at a multiple of NEAREST_BATCH, and may be
     * rounded up to one. */
    void (*move)(const World *world, const Points *forces, IndexRange span);
};

#endif
