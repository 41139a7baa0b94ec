/* The tables, printed for people. */
#ifndef DROVER_APP_LISTINGS_H
#define DROVER_APP_LISTINGS_H

#include "drover/scene/scene.h"

void list_options(void);
bool list_scenes(Error *error);
void list_params(const Scene *scene);

#endif
