/* The neighbour grid in three dimensions. Space is cut into square rows that run along x, and
 * points are kept sorted by row and then along it, so those near any place lie in one unbroken span
 * of each of a few rows.
 *
 * A flock fills little of the box round it, so a row's cells are its own: it has as many as it has
 * points, spread between its first point and its last. Empty air then costs nothing. */
#ifndef FLOCK_SPACE_ROWS_H
#define FLOCK_SPACE_ROWS_H

#include "drover/base/vec3.h"
#include "flock/search/grid.h"

enum { ROWS_ACROSS_MAX = 512, ROWS_UP_MAX = 128, SPANS_MAX = 1024 };

typedef struct {
    int count;
    float *x, *y, *z;
} Points;

static inline Vec3 points_at(const Points *points, int index) {
    return vec3(points->x[index], points->y[index], points->z[index]);
}

/* Of a model in three dimensions. */
static inline Points points_of(const Agents *agents) {
    return (Points){agents->count, agents->x, agents->y, agents->fields[FIELD_Z]};
}

typedef struct {
    Vec3 low, high;
} Bounds;

static inline Bounds bounds_with(Bounds box, Vec3 at) {
    return (Bounds){
        {min_float(box.low.x, at.x), min_float(box.low.y, at.y), min_float(box.low.z, at.z)},
        {max_float(box.high.x, at.x), max_float(box.high.y, at.y), max_float(box.high.z, at.z)}};
}

/* The span must not be empty. */
Bounds points_bounds(const Points *points, IndexRange span);

typedef struct {
    int first, count; /* of its points, and of its cells */
    float low, high;  /* in x */
    float scale;      /* cells to a unit of x */
} GridRow;

/* All zeros has no room yet. */
typedef struct {
    float low_y, low_z;
    float scale; /* rows to a unit of y or z */
    int across, up;
    GridRow *rows;
    int32_t *starts; /* where each cell's points begin, and then where the last one's end */
    int32_t *places; /* where each point belongs once they are sorted */
} RowGrid;

/* The spans that hold every point within some reach of a box, each of them once. */
typedef struct {
    int count;
    int total; /* points in them */
    IndexRange spans[SPANS_MAX];
} Spans;

bool rows_reserve(RowGrid *grid, int capacity);
void rows_free(RowGrid *grid);

/* Makes rows at least `side` wide and high, and works out `places`. The rest of the functions are
 * for points that have been moved there, which keeps the order of those that share a cell. */
void rows_arrange(RowGrid *grid, const Points *points, float side);

/* Copies an array of floats or ids into sorted order. */
void rows_move(const RowGrid *grid, int count, const void *from, void *to);

/* Where the row that holds a point ends. */
int rows_end_of(const RowGrid *grid, Vec3 point);

void rows_near(const RowGrid *grid, Bounds box, float reach, Spans *spans);

#endif
