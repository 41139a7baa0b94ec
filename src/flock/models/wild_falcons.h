/* The falcons that hunt starlings. Each stoops at one part of the flock after another, and climbs
 * away between bouts. */
#ifndef FLOCK_MODELS_WILD_FALCONS_H
#define FLOCK_MODELS_WILD_FALCONS_H

#include "flock/model.h"

enum { STEPS_A_SECOND = 60, FALCONS_MAX = 8 };

typedef struct {
    Vec3 middle;
    float size, speed; /* beside the usual flock's; and in metres a step */
    bool left_alone;   /* the falcons fly away from it */
} Prey;

void wild_falcons_start(Hunter *falcons, const World *world, const Prey *prey); /* FALCONS_MAX */
void wild_falcons_fly(Hunter *falcons, int count, const World *world, const Prey *prey);

#endif
