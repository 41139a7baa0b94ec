/* Sorting a flock in either space: the memory that it takes, and the grid of the last sort. */
#ifndef FLOCK_SORTER_H
#define FLOCK_SORTER_H

#include "search/grid.h"
#include "search/rows.h"

/* It starts as zeros. */
typedef struct {
    Agents spare;   /* what a sort writes, and scratch between sorts */
    int32_t *cells; /* scratch, one for each agent */
    Grid grid;      /* on a flat field */
    RowGrid rows;   /* in the air; the two share their `starts` */
} Sorter;

/* Makes room to sort `after` agents with the same arrays as these. It had room for `before`. */
bool sorter_reserve(Sorter *sorter, const Agents *agents, int before, int after);
void sorter_free(Sorter *sorter);

/* Sorts a copy of the agents into `spare`, on a grid for searches of about `reach`. One thread
 * needs no pool. */
void sorter_sort(Sorter *sorter, const Agents *agents, const Rules *rules, float reach, Pool *pool,
                 int threads);

/* For agents that were sorted on its grid: where the row of one of them ends, and who may be within
 * `reach` of some that follow each other in a row. */
int sorter_row_end(const Sorter *sorter, const Agents *agents, int index);
void sorter_find_near(const Sorter *sorter, const Agents *agents, IndexRange span, float reach,
                      Window *window);

#endif
