/* Runs without a terminal. Both end early if the game is won. */
#ifndef DROVER_APP_BATCH_H
#define DROVER_APP_BATCH_H

#include "options.h"

bool batch_csv(Game *game, const Options *options, Error *error);
bool batch_snapshot(Ui *ui, const Game *game, const Options *options, Error *error);

#endif
