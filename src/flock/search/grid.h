/* The neighbour grid of a flat field. Agents are kept sorted by cell, row after row, so those near
 * any place lie in a few unbroken spans of the arrays: one for each row. Rows are about as high as
 * an agent can see, and cells are a quarter as wide, so that a span holds little more than it must.
 *
 * A field too large for its share of cells, or an open one, is folded: the grid repeats across it
 * like tiles. Far-off agents may then share a cell, which costs only a distance test. */
#ifndef FLOCK_GRID_H
#define FLOCK_GRID_H

#include "drover/flock/rules.h"
#include "sort.h"

enum {
    GRID_ROWS_MAX = WINDOW_SPANS_MAX / 2, /* a row that wraps gives two spans */
    GRID_PIECES_MAX = 1024
};

typedef struct {
    int cells;
    double scale;  /* cells to a field unit */
    bool circular; /* the first cell follows the last */
    bool folded;
    int margin; /* how many cells to each side a search of the grid's own reach takes in */
} GridAxis;

typedef struct {
    GridAxis across, down;
    float reach;     /* what it is laid out for, and where a search for the nearest few starts */
    bool wraps;      /* the field does */
    int32_t *starts; /* where each cell's agents begin, and then where the last one's end */
} Grid;

/* How many `starts` a grid for so many agents may need. */
size_t grid_room(int count);

/* Chooses the cells, for rows a little higher than `reach`. It leaves `starts` alone. */
void grid_lay_out(Grid *grid, const Rules *rules, float reach);

/* Writes the cell of each agent in the span. */
Piece grid_locate(const Grid *grid, const Agents *agents, IndexRange span, int32_t *cells);

static inline int grid_cells(const Grid *grid) {
    return grid->across.cells * grid->down.cells;
}

/* The agents of the row that holds a place. */
IndexRange grid_row_at(const Grid *grid, float y);

/* Round some agents that follow each other in one row. */
void grid_window(const Grid *grid, const Agents *agents, IndexRange span, float reach,
                 Window *window);

#endif
