/* The neighbour grid. Agents are kept sorted by cell, row after row, so those near any place lie in
 * a few unbroken spans of the arrays: one for each row. Rows are about as high as an agent can see,
 * and cells are a quarter as wide, so that a span holds little more than it must.
 *
 * A field too large for its share of cells, or an open one, is folded: the grid repeats across it
 * like tiles. Far-off agents may then share a cell, which costs only a distance test. */
#ifndef FLOCK_GRID_H
#define FLOCK_GRID_H

#include "drover/flock/agents.h"
#include "drover/flock/rules.h"

enum { GRID_ROWS_MAX = 2048, GRID_PIECES_MAX = 1024 };

typedef struct {
    int cells;
    double scale;  /* cells to a field unit */
    bool circular; /* the first cell follows the last */
    bool folded;
    int margin; /* how many cells to each side a search of the grid's own reach takes in */
} Axis;

typedef struct {
    Axis across, down;
    float reach;     /* what it is laid out for, and where a search for the nearest few starts */
    bool wraps;      /* the field does */
    int32_t *starts; /* where each cell's agents begin, and then where the last one's end */
} Grid;

typedef struct {
    int begin, end;
} IndexRange;

/* The spans that hold everybody within some reach of a few agents, each of them once. */
typedef struct {
    int span_count;
    int total; /* agents in them */
    bool seam; /* some may be nearer across a wrapping edge */
    IndexRange spans[2 * GRID_ROWS_MAX];
} Window;

/* A run of unsorted agents, and the least and greatest cell that any of them is in. */
typedef struct {
    IndexRange span;
    int32_t least, greatest;
} Piece;

/* Everything that the threads of a sort share. */
typedef struct {
    const Grid *grid;
    const Agents *from;
    const int32_t *cells; /* of each of `from` */
    const Piece *pieces;  /* all of `from`, in order */
    int piece_count;
    Agents *to;
} Sort;

/* How many `starts` a grid for so many agents may need. */
size_t grid_room(int count);

/* Chooses the cells, for rows a little higher than `reach`. It leaves `starts` alone. */
void grid_lay_out(Grid *grid, const Rules *rules, float reach);

/* Writes the cell of each agent in the span. */
Piece grid_locate(const Grid *grid, const Agents *agents, IndexRange span, int32_t *cells);

/* Sorts the agents whose cells are from `begin` up to `end`, keeping the order of those that share
 * one. Bands that cover the grid make a whole sort, and may run at once. */
void grid_sort_band(const Sort *sort, int begin, int end);

/* A whole sort on this thread. `cells` is scratch. */
void grid_sort(const Grid *grid, const Agents *from, int32_t *cells, Agents *to);

/* The same sort, but it moves nobody: `order` is given the indices of the agents, sorted. */
void grid_order(const Grid *grid, const Agents *agents, int32_t *cells, int32_t *order);

static inline int grid_cells(const Grid *grid) {
    return grid->across.cells * grid->down.cells;
}

static inline IndexRange grid_row(const Grid *grid, int row) {
    const int32_t *starts = grid->starts + row * grid->across.cells;
    return (IndexRange){starts[0], starts[grid->across.cells]};
}

int grid_row_of(const Grid *grid, float y);

/* Round some agents that follow each other in one row, given the places of the first and last. */
void grid_window(const Grid *grid, Vec2 first, Vec2 last, float reach, Window *window);

#endif
