/* Numbers that describe a flock. With no agents they are all zero. */
#ifndef DROVER_FLOCK_MEASURES_H
#define DROVER_FLOCK_MEASURES_H

#include "drover/flock/flock.h"

typedef struct {
    Vec2 center;                   /* on a wrapping field, by the shortest ways round */
    double polarization, rotation; /* 0 to 1 */
    double speed;                  /* the mean, in field units a step */
} Order;

typedef struct Grouping {
    double neighbors;    /* the mean number in sight */
    double nearest;      /* the mean distance to the closest other */
    int groups, largest; /* linked within the sight radius */
} Grouping;

/* One cheap pass over the agents. */
Order measure_order(const Flock *flock);

/* Order's centre alone, for less. */
Vec2 measure_center(const Flock *flock);

/* How well an agent's heading matches those of its own kind within the sight radius: the mean
 * cosine, over a sample, in which one that is alone counts as 0. Flocks that go different ways
 * cancel each other's polarization, but not this. */
double measure_accord(const Flock *flock);

/* Costs a few steps' time, and fails only for want of memory. It counts everybody within the
 * radius, whatever their kind or direction; in a great crowd the two means are of a sample. */
bool measure_grouping(const Flock *flock, Grouping *grouping, Error *error);

/* Grouping's count of groups alone, for less; -1 for want of memory. */
int measure_groups(const Flock *flock);

#endif
