#include "space.h"

#include <stdlib.h>
#include <string.h>

#include "drover/base/clock.h"

enum {
    PIECE_SIZE = 1024,
    SLICE_PIECES = 32,         /* are steered between two looks at the clock */
    LOOKING_PER_THREAD = 1024, /* with fewer agents, waking a thread costs more than it saves */
    MOVING_PER_THREAD = 16384,
    PIECES_MAX = AGENTS_MAX / PIECE_SIZE + 1,
    SCRATCH_ARRAYS = 3
};

/* The rows follow the flock's spacing, so that about this share of the agents must search twice. */
#define WIDENED_SHARE 0.2f
#define SIDE_CHANGE 1.04f
#define FIRST_SIDE 2.5f
#define LEAST_SIDE 0.01f

struct Space {
    const SpaceBehavior *behavior;
    Agents *agents;
    Pool *pool;
    RankFunction *rank;
    RowGrid grid;
    float side;
    int steps_since_look; /* at 0, the agents are sorted and the next step looks */
    Points forces;        /* scratch for the sort, since a look always follows that */

    /* The step in hand. */
    const World *world;
    int pieces_done;
    int16_t widened[PIECES_MAX]; /* how many agents of each piece searched twice */
};

Space *space_create(const SpaceBehavior *behavior, Agents *agents, Pool *pool, bool no_simd) {
    Space *space = malloc(sizeof *space);
    if (space) *space = (Space){behavior, agents, pool, rank_choose(no_simd), .side = FIRST_SIDE};
    return space;
}

void space_destroy(Space *space) {
    if (!space) return;
    rows_free(&space->grid);
    free(space->forces.x);
    free(space->forces.y);
    free(space->forces.z);
    free(space);
}

static bool resize(float **array, int capacity) {
    float *resized = realloc(*array, ((size_t)capacity + NEAREST_BATCH) * sizeof **array);
    if (resized) *array = resized;
    return resized != NULL;
}

bool space_reserve(Space *space, int capacity) {
    return rows_reserve(&space->grid, capacity) && resize(&space->forces.x, capacity) &&
           resize(&space->forces.y, capacity) && resize(&space->forces.z, capacity);
}

static int threads_for(const Space *space, int agents_per_thread) {
    return clamp_int(space->agents->count / agents_per_thread, 1, pool_threads(space->pool));
}

static int piece_count(const Space *space) {
    return (space->agents->count + PIECE_SIZE - 1) / PIECE_SIZE;
}

static IndexRange piece_span(const Space *space, int piece) {
    return (IndexRange){piece * PIECE_SIZE,
                        min_int((piece + 1) * PIECE_SIZE, space->agents->count)};
}

/* Sorting */

/* Each job has a scratch array of its own, and takes its share of the agents' arrays through it. */
static void sort_arrays(void *context, int job) {
    const Space *space = context;
    const Agents *agents = space->agents;
    float *scratch = job == 0 ? space->forces.x : job == 1 ? space->forces.y : space->forces.z;
    void *const common[] = {agents->x, agents->y, agents->vx, agents->vy, agents->id};
    const int jobs = min_int(threads_for(space, MOVING_PER_THREAD), SCRATCH_ARRAYS);
    for (int i = job; i < LENGTH(common) + agents->field_count; i += jobs) {
        void *array = i < LENGTH(common) ? common[i] : agents->fields[i - LENGTH(common)];
        rows_move(&space->grid, agents->count, array, scratch);
        memcpy(array, scratch, (size_t)agents->count * sizeof(float));
    }
}

void space_settle(Space *space) {
    const Points points = points_of(space->agents);
    rows_arrange(&space->grid, &points, space->side);
    const int jobs = min_int(threads_for(space, MOVING_PER_THREAD), SCRATCH_ARRAYS);
    pool_run(space->pool, jobs, jobs, sort_arrays, space);
    space->steps_since_look = 0;
    float *const forces[] = {space->forces.x, space->forces.y, space->forces.z};
    for (int i = 0; i < LENGTH(forces); i++)
        memset(forces[i] + points.count, 0, NEAREST_BATCH * sizeof(float));
}

/* Looking round */

NearestSearch space_search(const Space *space, const Rules *rules) {
    return (NearestSearch){space->rank, &space->grid, points_of(space->agents), rules->neighbors,
                           rules->radius};
}

float space_row_side(const Space *space) {
    return space->side;
}

static void keep_forces(const SpaceBatch *batch, const Points *forces) {
    const IndexRange span = batch->nearest.span;
    for (int i = span.begin; i < span.end; i++) {
        forces->x[i] = batch->force_x[i - span.begin];
        forces->y[i] = batch->force_y[i - span.begin];
        forces->z[i] = batch->force_z[i - span.begin];
    }
}

static void steer_piece(void *context, int job) {
    Space *space = context;
    const int piece = space->pieces_done + job;
    const IndexRange span = piece_span(space, piece);
    const NearestSearch search = space_search(space, space->world->rules);
    SpaceBatch batch = {0};
    int widened = 0;
    for (int first = span.begin; first < span.end; first = batch.nearest.span.end) {
        if (!nearest_find(&search, first, span.end, &batch.nearest))
            widened += batch.nearest.span.end - first;
        space->behavior->steer(space->world, &batch);
        keep_forces(&batch, &space->forces);
    }
    space->widened[piece] = (int16_t)widened;
}

void space_begin(Space *space, const World *world) {
    space->world = world;
    space->pieces_done = 0;
}

bool space_prepare(Space *space, double deadline) {
    if (space->steps_since_look > 0) return true;
    const int total = piece_count(space), slice = isinf(deadline) ? total : SLICE_PIECES;
    while (space->pieces_done < total) {
        const int count = min_int(slice, total - space->pieces_done);
        pool_run(space->pool, threads_for(space, LOOKING_PER_THREAD), count, steer_piece, space);
        space->pieces_done += count;
        if (clock_seconds() >= deadline) break;
    }
    return space->pieces_done == total;
}

void space_explain(const Space *space, const World *world, int index, Insight *insight) {
    const NearestSearch search = space_search(space, world->rules);
    SpaceBatch batch = {.insight = insight};
    nearest_find_one(&search, index, &batch.nearest);
    const Vec3 here = points_at(&search.points, index);
    insight->z = here.z;
    insight->vz = space->agents->fields[FIELD_VZ][index];
    insight->view = 2 * PI;
    for (int rank = 0; rank < search.few && batch.nearest.mates[rank][0] != index; rank++) {
        const Vec3 offset = vec3_sub(points_at(&search.points, batch.nearest.mates[rank][0]), here);
        insight->mates[rank] = vec3_flat(offset);
        insight->mates_z[rank] = offset.z;
        insight->sight = vec3_length(offset);
        insight->attended = insight->mate_count = rank + 1;
    }
    if (insight->attended < search.few) insight->sight = search.sight;
    space->behavior->steer(world, &batch);
}

/* Moving */

static void move_piece(void *context, int piece) {
    const Space *space = context;
    space->behavior->move(space->world, &space->forces, piece_span(space, piece));
}

static void refit_side(Space *space, float sight) {
    int widened = 0;
    for (int piece = 0; piece < piece_count(space); piece++) widened += space->widened[piece];
    const bool narrow = (float)widened > WIDENED_SHARE * (float)space->agents->count;
    space->side = clamp_float(narrow ? space->side * SIDE_CHANGE : space->side / SIDE_CHANGE,
                              LEAST_SIDE, sight * SIDE_CHANGE);
}

void space_move(Space *space) {
    if (space->steps_since_look == 0) refit_side(space, space->world->rules->radius);
    pool_run(space->pool, threads_for(space, MOVING_PER_THREAD), piece_count(space), move_piece,
             space);
    if (++space->steps_since_look == space->behavior->steps_a_look) space_settle(space);
}
