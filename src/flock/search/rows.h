/* The neighbour grid in three dimensions. Space is cut into square rows that run along x, and
 * points are kept sorted by row and then along it, so those near any place lie in one unbroken span
 * of each of a few rows.
 *
 * A flock fills little of the box round it, so a row's cells are its own: it has as many as it has
 * points, spread between its first point and its last. Empty air then costs nothing. */
#ifndef FLOCK_ROWS_H
#define FLOCK_ROWS_H

#include "points.h"

enum { ROWS_ACROSS_MAX = 512, ROWS_UP_MAX = 128 };

/* The span must not be empty. */
Box3 points_box(const Points *points, IndexRange span);

typedef struct {
    int first, count; /* of its points, and of its cells */
    float low, high;  /* in x */
    float scale;      /* cells to a unit of x */
} GridRow;

typedef struct {
    float low_y, low_z;
    float scale; /* rows to a unit of y or z */
    int across, up;
    GridRow *rows;   /* room for the most, across and up */
    int32_t *starts; /* where each cell's points begin, and then where the last one's end */
} RowGrid;

/* Makes rows at least `side` wide and high, and writes each point's cell. The rest of the functions
 * are for points that have been sorted by those. */
void rows_locate(RowGrid *grid, const Points *points, float side, int32_t *cells);

/* Where the row that holds a point ends. */
int rows_end_of(const RowGrid *grid, Vec3 point);

void rows_near(const RowGrid *grid, Box3 box, float reach, Window *window);

#endif
