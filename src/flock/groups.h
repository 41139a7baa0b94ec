#ifndef FLOCK_GROUPS_H
#define FLOCK_GROUPS_H

#include "core.h"

/* How many groups are linked within the sight radius, and the size of the largest. It sorts into
 * `copy`. */
int groups_count(const Flock *flock, Sorter *copy, int *largest);

#endif
