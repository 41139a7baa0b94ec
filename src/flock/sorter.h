/* The memory that sorting a flock takes, and the grid that it was last sorted on. */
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

/* Makes room to sort `after` agents that have the same arrays as these. It had room for `before`.
 */
bool sorter_reserve(Sorter *sorter, const Agents *agents, int before, int after);
void sorter_free(Sorter *sorter);

#endif
