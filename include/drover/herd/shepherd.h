/* The shepherd of Strömbom and others (2014), which collects strays and drives the rest. */
#ifndef DROVER_HERD_SHEPHERD_H
#define DROVER_HERD_SHEPHERD_H

#include "drover/herd/dog.h"

bool shepherd_suits(const Flock *flock); /* its model is strombom */
Vec2 shepherd_start(const Flock *flock);
Goal shepherd_goal(const Flock *flock);

/* The dog's velocity for this step. */
Vec2 shepherd_move(const Flock *flock, Vec2 dog);
bool shepherd_has_won(const Flock *flock);

#endif
