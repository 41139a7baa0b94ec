/* The tables of options, scenes and parameters, printed for people and for shells to complete. */
#ifndef DROVER_APP_LISTINGS_H
#define DROVER_APP_LISTINGS_H

#include "options.h"

void list_options(void);
bool list_scenes(Error *error);
void list_params(const Scene *scene);
void completions_print(Shell shell);

#endif
