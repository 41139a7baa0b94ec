/* Runs without a terminal. Each ends early if its game is won. */
#ifndef DROVER_APP_BATCH_H
#define DROVER_APP_BATCH_H

#include "options.h"
#include "sweep.h"

bool batch_snapshot(Ui *ui, const Game *game, const Options *options, Error *error);

/* Any table but the summary. */
bool batch_csv(const Sweep *sweep, const GamePlan *plan, const Options *options, Error *error);

/* The summary table, or a plot of it. */
bool batch_summary(const Sweep *sweep, const GamePlan *plan, const Options *options, Error *error);

#endif
