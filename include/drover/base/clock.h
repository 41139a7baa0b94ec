#ifndef DROVER_BASE_CLOCK_H
#define DROVER_BASE_CLOCK_H

#include <time.h>

/* Seconds on a clock that never jumps back. Only differences mean anything. */
static inline double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

#endif
