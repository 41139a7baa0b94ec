/* What a model in three dimensions is written against, beside model.h. Its agents move at every
 * step, but look round and renew their steering forces only at every few. */
#ifndef FLOCK_FLIGHT_H
#define FLOCK_FLIGHT_H

#include "lanes.h"
#include "model.h"
#include "search/nearest.h"

/* Both functions run on any thread. */
struct Flight {
    int steps_a_look;

    /* The forces on the agents of a batch from `lane` on. Their mates are the rules' `neighbors`,
     * within their `radius`. `insight` is NULL unless somebody is asking about the first. */
    Vec3s (*steer)(const World *world, const Nearest *nearest, int lane, Insight *insight);

    /* Moves the agents of a span in place. It begins at a multiple of NEAREST_BATCH, and may be
     * rounded up to one. */
    void (*move)(const World *world, const Points *forces, IndexRange span);
};

#endif
