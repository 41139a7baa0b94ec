/* What the automatic dog would tell a player who is penning sheep. */
#ifndef DROVER_HERD_COACHING_H
#define DROVER_HERD_COACHING_H

#include <stdint.h>

#include "drover/base/vec2.h"

/* Of where the dog stands, from the best to the worst. */
typedef enum {
    STAND_DRIVING,
    STAND_IDLE, /* it moves no sheep */
    STAND_TOO_CLOSE,
    STAND_AHEAD, /* it drives them away from the gate */
    STAND_IN_GATEWAY
} Stand;

typedef struct {
    Vec2 mark; /* where to go next, in a straight line */
    Stand stand;
    uint64_t since; /* the step at which that was last so */
} Coaching;

#endif
