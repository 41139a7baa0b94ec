/* The time of day for starlings, and the reeds in which they spend the night. */
#ifndef DROVER_FLOCK_EVENING_H
#define DROVER_FLOCK_EVENING_H

#include "drover/flock/flock.h"

/* Times of day, in the seconds of a day that lasts TIME_DAY. Other days run through the same times
 * at other rates. */
enum {
    TIME_DESCENT = 240, /* until then the birds take no notice of the time */
    TIME_POURING = 266,
    TIME_NIGHT = 298,
    TIME_DAWN = 328,
    TIME_DAY = 360
};

#define REED_HEIGHT 3.0f

typedef struct {
    bool passes; /* otherwise the sunset is endless */
    float time;  /* from 0 up to TIME_DAY */
    Vec2 roost;  /* the middle of the reeds */
    float reach; /* their radius */
} Evening;

Evening flock_evening(const Flock *flock); /* of starlings */

/* 0 until `from`, and then evenly up to 1 at `to`. */
static inline float time_share(float time, float from, float to) {
    return clamp_float((time - from) / (to - from), 0, 1);
}

#endif
