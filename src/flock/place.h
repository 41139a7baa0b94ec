/* Putting things on free ground. */
#ifndef FLOCK_PLACE_H
#define FLOCK_PLACE_H

#include "model.h"

/* Writes a new agent at `index`, which is also its id: near a point, or where the model starts them
 * if that is NULL. False if the field has no free ground. */
bool place_agent(const World *world, const Behavior *behavior, int index, const Vec2 *near);

/* `point`, brought back onto the field if the edges no longer allow it where it is. */
Vec2 place_within_edges(const World *world, Vec2 point);

#endif
