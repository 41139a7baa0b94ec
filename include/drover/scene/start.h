/* The agents at step 0, from a table that a scene names. */
#ifndef DROVER_SCENE_START_H
#define DROVER_SCENE_START_H

#include "drover/flock/flock.h"

/* It never changes, so the copies of a scene share one, on any threads. */
typedef struct {
    char *path;
    Agents agents; /* as FlockPlan.start wants them */
    int *lines;    /* of the file, for each agent */
    _Atomic int holders;
} Start;

Start *start_read(const char *path, Error *error);

/* These do nothing with NULL. */
Start *start_hold(Start *start);
void start_release(Start *start);

/* Warns of the agents that are not where the table has them, in a flock just made from it. */
void start_warn_of_misplaced(const Start *start, const Flock *flock);

#endif
