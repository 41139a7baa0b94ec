/* Standard output and standard error, in runs without a screen. */
#ifndef DROVER_APP_OUTPUT_H
#define DROVER_APP_OUTPUT_H

#include "options.h"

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

/* Prints the warnings that are waiting. progress_update does so too. */
void output_warnings(void);

/* The tables of options, scenes and parameters, printed for people and for shells to complete. */
void list_options(void);
bool list_scenes(Error *error);
void list_params(const Scene *scene);
void completions_print(Shell shell);

#endif
