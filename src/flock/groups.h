/* Union-find over agents, for counting groups. In `parents`, a root holds minus the size of its
 * group. */
#ifndef FLOCK_GROUPS_H
#define FLOCK_GROUPS_H

#include "drover/flock/measure_types.h"
#include "search/grid.h"

/* Makes one group of a span, and returns its root. */
static inline int groups_start(int32_t *parents, IndexRange span) {
    parents[span.begin] = span.begin - span.end;
    for (int i = span.begin + 1; i < span.end; i++) parents[i] = span.begin;
    return span.begin;
}

static inline int groups_root(int32_t *parents, int index) {
    while (parents[index] >= 0) {
        const int parent = parents[index];
        if (parents[parent] >= 0) parents[index] = parents[parent];
        index = parent;
    }
    return index;
}

/* Takes two roots, and returns the one that is left. */
static inline int groups_join(int32_t *parents, int a, int b) {
    if (a == b) return a;
    const int larger = parents[a] <= parents[b] ? a : b, smaller = a + b - larger;
    parents[larger] += parents[smaller];
    parents[smaller] = larger;
    return larger;
}

static inline void groups_count(const int32_t *parents, int count, Grouping *grouping) {
    for (int i = 0; i < count; i++) {
        grouping->groups += parents[i] < 0;
        grouping->largest = max_int(grouping->largest, -parents[i]);
    }
}

#endif
