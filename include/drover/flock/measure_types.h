/* What measures.h reports, for a flat flock or one in three dimensions. */
#ifndef DROVER_FLOCK_MEASURE_TYPES_H
#define DROVER_FLOCK_MEASURE_TYPES_H

#include "drover/base/vec2.h"

typedef struct {
    Vec2 center;                   /* on a wrapping field, by the shortest ways round */
    double polarization, rotation; /* 0 to 1 */
    double speed;                  /* the mean, in field units a step */
} Order;

typedef struct {
    double neighbors;    /* the mean number in sight */
    double nearest;      /* the mean distance to the closest other */
    int groups, largest; /* linked within the sight radius */
} Grouping;

#endif
