/* Numbers that describe a flock. With no agents they are all zero. */
#ifndef DROVER_FLOCK_MEASURES_H
#define DROVER_FLOCK_MEASURES_H

#include "drover/flock/flock.h"

typedef struct {
    Vec2 center;
    double polarization, rotation; /* 0 to 1 */
    double speed;                  /* the mean, in field units a step */
} Order;

typedef struct {
    double neighbors;    /* the mean number in sight */
    double nearest;      /* the mean distance to the closest other */
    int groups, largest; /* linked within the sight radius */
} Grouping;

/* One cheap pass over the agents. */
Order measure_order(const Flock *flock);

/* Costs a few steps' time, and fails only for want of memory. */
bool measure_grouping(const Flock *flock, Grouping *grouping, Error *error);

#endif
