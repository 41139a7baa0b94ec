/* The inside of a Flock, shared by the files that make, step, explain and measure one. */
#ifndef FLOCK_CORE_H
#define FLOCK_CORE_H

#include "drover/base/pool.h"
#include "flock/search/sense.h"
#include "hawks.h"

/* The step in hand. Until it ends it has written only to scratch, so it can be given up. */
typedef struct {
    bool begun;
    Flock *flock;
    Hunter dog;
    World world;
    Senses senses;
    Grid next_grid;
    float next_reach;
    int threads, piece_count, pieces_done;
    Piece pieces[GRID_PIECES_MAX];
} Step;

struct Flock {
    const Model *model;
    Rules rules;
    Traits traits;
    const Shapes *shapes;
    Ground *ground;
    uint64_t seed, steps;
    Hunter hawks[HAWKS_MAX];

    /* A step reads `agents`, which are always sorted, writes `spare`, and sorts those back. Between
     * steps, `spare` and `cells` are scratch for anybody who first gives up the step in hand. */
    Agents agents, spare;
    int32_t *cells;
    Step *step;
    int capacity;
    Grid grid;
    float reach; /* what the grid is laid out for */

    const Kernel *kernel;
    Pool *pool;
};

/* Whether the agents at two places in the arrays would heed each other, were they in sight. */
static inline bool core_same_kind(const Flock *flock, int a, int b) {
    const Agents *agents = &flock->agents;
    const uint32_t kinds = (uint32_t)flock_kinds(flock);
    if (agents->penned) return agents->penned[a] == agents->penned[b];
    return agents->id[a] % kinds == agents->id[b] % kinds;
}

World core_world(const Flock *flock, const Hunter *dog);
Senses core_senses(const Flock *flock);

/* Senses and steers the agents in the batch's span. */
void core_steer(const World *world, const Senses *senses, const Behavior *behavior, Batch *batch,
                Candidates *candidates);

/* The agents sorted on another grid, in the flock's scratch: good until the next step or copy. */
typedef struct {
    Grid grid; /* the caller gives it `starts` */
    Agents agents;
} Resorted;

void core_sort_copy(const Flock *flock, float reach, Resorted *copy);

/* Fits the grid to the rules and sorts the agents, after any change but a step. */
void core_settle(Flock *flock);

/* Writes a new agent at `index`, which is also its id: near a point, or where the model starts them
 * if that is NULL. False if the field has no free ground. */
bool place_agent(Flock *flock, const World *world, int index, const Vec2 *near);

/* Brings back those that the edges no longer allow. */
void place_within_edges(Flock *flock);

#endif
