/* The search of a flock in the air, for whoever would run it outside a step. */
#ifndef FLOCK_AIR_H
#define FLOCK_AIR_H

#include "core.h"
#include "search/nearest.h"

NearestSearch air_search(const Flock *flock);

#endif
