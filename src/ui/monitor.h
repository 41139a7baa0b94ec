/* The flock's measures as they are shown: a few times a second, with their past. */
#ifndef DROVER_UI_MONITOR_H
#define DROVER_UI_MONITOR_H

#include "drover/flock/measures.h"
#include "history.h"

typedef enum { STATE_SWARMING, STATE_MILLING, STATE_FLOCKING } FlockState;

typedef struct {
    History polarization, rotation;
    FlockState state;
    int groups;          /* negative if they have not been counted */
    uint64_t counted_at; /* the step */
} Monitor;

void monitor_start(Monitor *monitor, const Flock *flock);
void monitor_step(Monitor *monitor, const Flock *flock, double step_seconds);

/* Counts them afresh if the count is stale; negative if there are too many agents to afford it. */
int monitor_groups(Monitor *monitor, const Flock *flock);
const char *monitor_word(const Monitor *monitor);

#endif
