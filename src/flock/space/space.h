/* The step of a model in three dimensions. Its agents move at every step, but look round and renew
 * their steering forces only at every few. They all look at once, so that they need sorting only
 * then, and whole batches share their candidates. The ground and its shapes are far below them. */
#ifndef FLOCK_SPACE_SPACE_H
#define FLOCK_SPACE_SPACE_H

#include "drover/base/pool.h"
#include "flock/model.h"
#include "nearest.h"

typedef struct {
    Nearest nearest; /* the rules' `neighbors`, within their `radius` */
    float force_x[NEAREST_BATCH], force_y[NEAREST_BATCH], force_z[NEAREST_BATCH];
    Insight *insight; /* NULL unless somebody is asking about the first of them */
} SpaceBatch;

/* Both functions run on any thread. The first fields of the model are FIELD_Z and FIELD_VZ. */
struct SpaceBehavior {
    int steps_a_look;
    void (*steer)(const World *world, SpaceBatch *batch); /* writes only the forces */

    /* Moves the agents of a span in place. It begins at a multiple of NEAREST_BATCH, and may be
     * rounded up to one. */
    void (*move)(const World *world, const Points *forces, IndexRange span);
};

typedef struct Space Space;

/* It works on `agents`, and with `pool`, for as long as it lasts. NULL for want of memory. */
Space *space_create(const SpaceBehavior *behavior, Agents *agents, Pool *pool, bool no_simd);
void space_destroy(Space *space);
bool space_reserve(Space *space, int capacity);

/* After agents have come or gone. They look round at the next step. */
void space_settle(Space *space);

/* A step begins, and gives up any that was in hand. `world` must last until it ends. */
void space_begin(Space *space, const World *world);

/* Looks round, if this step is one for that, until the deadline; true when it is done. Nothing can
 * be seen to change. */
bool space_prepare(Space *space, double deadline);

/* Ends a step that is wholly prepared. */
void space_move(Space *space);

/* The pulls on an agent if it looked round now. */
void space_explain(const Space *space, const World *world, int index, Insight *insight);

/* A search like the step's own, which lacks its grid and points, and the side of its rows. */
NearestSearch space_search(const Space *space, const Rules *rules);
float space_row_side(const Space *space);

#endif
