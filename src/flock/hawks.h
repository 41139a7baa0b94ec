/* Hawks stoop at the flock, and never catch anything. */
#ifndef FLOCK_HAWKS_H
#define FLOCK_HAWKS_H

#include "model.h"

Hunter hawk_start(const World *world, int number);
Hunter hawk_fly(const World *world, int number);

#endif
