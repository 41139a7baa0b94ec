/* The inside of a Flock, shared by the files that make, step and measure one. The functions are
 * those of step.c. */
#ifndef FLOCK_CORE_H
#define FLOCK_CORE_H

#include <stdatomic.h>

#include "drover/base/pool.h"
#include "model.h"
#include "space/space.h"

/* The step in hand. Until it ends it writes only to the spare arrays, so it can be given up. */
typedef struct {
    bool begun;
    Hunter dog;
    World world;
    Senses senses;
    Grid next_grid;
    int threads, piece_count, pieces_done, band_count;
    Piece pieces[GRID_PIECES_MAX];
    atomic_bool sampled;
} Step;

/* Changes that the arrays have yet to take in. All zeros between runs of them. */
typedef struct {
    bool open;   /* more may follow */
    int dropped; /* so many of the newest agents are to go */
    int added;   /* and so many, written after the last, are to join */
    bool new_edges, needs_sorting, needs_refreshing;
} Changes;

typedef struct Flock {
    const Model *model;
    Rules rules;
    Traits traits;
    const Shapes *shapes;
    Ground *ground;
    uint64_t seed, steps, reshapings;
    bool sampled; /* in the last step */

    /* A step reads `agents`, which are always sorted, writes `spare`, and sorts those back. A
     * change between steps gives up the step in hand, and may then use `spare` and `cells` too. */
    Agents agents, spare;
    int32_t *cells;
    Step step;
    Changes changes;
    int capacity;
    Grid grid;
    Space *space; /* in three dimensions this takes the place of `spare`, `cells` and `grid` */

    const Kernel *kernel;
    Pool *pool;
    max_align_t state[]; /* the model's own */
} Flock;

World core_world(const Flock *flock, const Hunter *dog);
Senses core_senses(const Flock *flock);

/* Fits the grid to the rules and sorts the agents, after any change but a step. */
void core_settle(Flock *flock);

/* Lets the model bring its state up to date. core_settle does this too. */
void core_refresh(Flock *flock);

#endif
