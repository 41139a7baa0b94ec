/* Sorting agents by the cells of a grid, flat or not. It is a counting sort, which keeps the order
 * of those that share a cell. Threads take bands of the cells. */
#ifndef FLOCK_SORT_H
#define FLOCK_SORT_H

#include "drover/base/pool.h"
#include "points.h"

/* A run of unsorted agents, and the least and greatest cell that any of them is in. */
typedef struct {
    IndexRange span;
    int32_t least, greatest;
} Piece;

typedef struct {
    const Agents *from;
    const int32_t *cells; /* of each of `from` */
    const Piece *pieces;  /* all of `from`, in order */
    int piece_count, cell_count, band_count;
    const Agents *to;
    int32_t *starts; /* is told where each cell's agents begin, and then where the last one's end */
} Sort;

/* One band leaves the pool alone. */
void sort_agents(Sort sort, Pool *pool, int threads);

#endif
