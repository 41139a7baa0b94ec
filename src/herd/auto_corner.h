/* The automatic dog for GOAL_CORNER, of Strömbom and others (2014). It collects strays and drives
 * the rest. */
#ifndef HERD_AUTO_CORNER_H
#define HERD_AUTO_CORNER_H

#include "drover/herd/dog.h"

Vec2 auto_corner_start(const Flock *flock);
Goal auto_corner_goal(const Flock *flock);

/* The dog's velocity for this step. */
Vec2 auto_corner_move(const Flock *flock, Vec2 dog);
bool auto_corner_has_won(const Flock *flock);

#endif
