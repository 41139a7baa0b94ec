#ifndef FLOCK_GROUPS_H
#define FLOCK_GROUPS_H

#include "core.h"

/* How many groups are linked within the sight radius, and the size of the largest: exactly. */
void groups_count(const Flock *flock, Resorted *scratch, int *groups, int *largest);

#endif
