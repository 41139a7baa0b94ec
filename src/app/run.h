#ifndef DROVER_APP_RUN_H
#define DROVER_APP_RUN_H

#include "options.h"

/* Does what the command line asks. */
bool run(const Options *options, Error *error);

#endif
