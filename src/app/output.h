/* Standard output and standard error, in runs without a screen. */
#ifndef DROVER_APP_OUTPUT_H
#define DROVER_APP_OUTPUT_H

#include "drover/base/error.h"

/* False if anything written to standard output was lost. */
bool output_check(Error *error);
bool output_flush(Error *error);

/* A line on standard error that shows how far a long run has got, if a person is there. */
typedef struct {
    int64_t steps;
    bool wanted, visible;
    double started, due;
} Progress;

Progress progress_start(int64_t steps);
void progress_update(Progress *progress, int64_t step);
void progress_hide(Progress *progress);

#endif
