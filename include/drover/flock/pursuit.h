/* A hunter in the air, whether a model flies it or the player does. */
#ifndef DROVER_FLOCK_PURSUIT_H
#define DROVER_FLOCK_PURSUIT_H

#include "drover/flock/agents.h"

/* Roughly the means of the agents' places and velocities, from a sample. Zeros with no agents. */
typedef struct {
    Vec3 position, velocity;
} FlockMiddle;

FlockMiddle pursuit_find_middle(const Agents *agents);

/* One step. Its velocity changes by at most `agility` toward the one that is wanted, and it keeps
 * off the ground. */
void pursuit_fly(Hunter *falcon, Vec3 wanted, float agility);

#endif
