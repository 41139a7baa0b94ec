/* What the shepherd must know of Strömbom's sheep. */
#ifndef DROVER_FLOCK_STROMBOM_H
#define DROVER_FLOCK_STROMBOM_H

#include "drover/flock/rules.h"

extern const Model STROMBOM_MODEL;

/* Places in Rules.own. */
enum {
    STROMBOM_COHESION,
    STROMBOM_SEPARATION,
    STROMBOM_SPACING,
    STROMBOM_INERTIA,
    STROMBOM_SPEED,
    STROMBOM_GRAZING,
    STROMBOM_COLLECT
};

#endif
