/* Runs a scene several times at each point of a sweep, on all the cores, and sums up each point. */
#ifndef DROVER_APP_EXPERIMENT_H
#define DROVER_APP_EXPERIMENT_H

#include "columns.h"
#include "drover/game/game.h"
#include "sweep.h"

typedef struct {
    const Sweep *sweep;
    GamePlan plan; /* its seed is that of each point's first run */
    int runs;
    int64_t steps, skip, every;
    int measures; /* how many of the first are wanted; the columns of the rest mean nothing */
} Experiment;

typedef struct {
    double columns[SUMMARY_COLUMNS];
} Summary;

/* It is called on the caller's thread, for the points in order, as soon as each is finished. */
typedef bool SummarySink(void *context, int point, const Summary *summary, Error *error);

/* Shows progress and warnings on standard error meanwhile. */
bool experiment_run(const Experiment *experiment, SummarySink *sink, void *context, Error *error);

#endif
