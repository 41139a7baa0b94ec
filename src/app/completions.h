#ifndef DROVER_APP_COMPLETIONS_H
#define DROVER_APP_COMPLETIONS_H

#include "options.h"

/* Prints a completion script, made from the tables of options, scenes and parameters. */
void completions_print(Shell shell);

#endif
