/* What both neighbour searches speak of: places, and runs of them in sorted arrays. */
#ifndef FLOCK_POINTS_H
#define FLOCK_POINTS_H

#include "drover/flock/agents.h"

enum { WINDOW_SPANS_MAX = 4096, BATCH_SIZE = AGENTS_PADDING };

typedef struct {
    int begin, end;
} IndexRange;

/* A value, or a vector, for each agent of a batch. */
typedef float Column[BATCH_SIZE];

typedef struct {
    Column x, y;
} Columns;

/* The spans that hold everybody within some reach of a few agents, each of them once. */
typedef struct {
    int span_count;
    int total; /* agents in them */
    bool seam; /* some may be nearer across a wrapping edge */
    IndexRange spans[WINDOW_SPANS_MAX];
} Window;

static inline void window_add(Window *window, int begin, int end) {
    window->spans[window->span_count] = (IndexRange){begin, end};
    window->span_count += end > begin;
    window->total += end - begin;
}

/* Places, velocities or forces in three dimensions. */
typedef struct Points {
    int count;
    float *x, *y, *z;
} Points;

static inline Vec3 points_at(const Points *points, int index) {
    return vec3(points->x[index], points->y[index], points->z[index]);
}

/* Of a model in three dimensions. */
static inline Points points_of(const Agents *agents) {
    return (Points){agents->count, agents->x, agents->y, agents->z};
}

typedef struct {
    Vec3 low, high;
} Box3;

static inline Box3 box3_with(Box3 box, Vec3 at) {
    return (Box3){
        {min_float(box.low.x, at.x), min_float(box.low.y, at.y), min_float(box.low.z, at.z)},
        {max_float(box.high.x, at.x), max_float(box.high.y, at.y), max_float(box.high.z, at.z)}};
}

#endif
