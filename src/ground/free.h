/* The patches of a field that its solids leave free. */
#ifndef GROUND_FREE_H
#define GROUND_FREE_H

#include "ground.h"

void free_mark_solid(Ground *ground, const Solid *solid);

/* The nearest middle of a patch that is in neither a marked solid nor the pen, if there is one. */
bool free_nearest_patch(const Ground *ground, Vec2 point, Vec2 *middle);

#endif
