/* The search of a flock on a flat field, for whoever would run it outside a step. */
#ifndef FLOCK_FLAT_H
#define FLOCK_FLAT_H

#include "core.h"

Senses flat_senses(const Flock *flock);

#endif
