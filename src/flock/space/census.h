/* The measures of measures.h, for a flock in three dimensions. */
#ifndef FLOCK_SPACE_CENSUS_H
#define FLOCK_SPACE_CENSUS_H

#include "drover/flock/measure_types.h"
#include "space.h"

Order census_order(const Agents *agents);
double census_accord(const Agents *agents, float radius);

/* These fill in their own members of a Grouping, and fail only for want of memory. */
bool census_groups(const Agents *agents, float radius, Grouping *grouping);
bool census_means(const Space *space, const Rules *rules, Grouping *grouping);

#endif
