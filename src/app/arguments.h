/* Reads the command line by the table of options, and checks that its parts go together. */
#ifndef DROVER_APP_ARGUMENTS_H
#define DROVER_APP_ARGUMENTS_H

#include "options.h"

/* Keeps pointers into argv. Call it once, and arguments_free whether or not it fails. */
bool arguments_parse(Options *options, int argc, char *const *argv, Error *error);
void arguments_free(Options *options);

#endif
