#ifndef FLOCK_GROUPS_H
#define FLOCK_GROUPS_H

#include "drover/flock/flock.h"

/* How many groups are linked within the sight radius, and the size of the largest: exactly. False
 * for want of memory. */
bool groups_count(const Flock *flock, int *groups, int *largest);

#endif
