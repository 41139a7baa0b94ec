/* Who moves the player's dog or falcon, and what advice they are given. */
#ifndef DROVER_HERD_GUIDE_H
#define DROVER_HERD_GUIDE_H

#include "drover/flock/flock.h"

typedef enum { GUIDE_AWAY, GUIDE_KEYS, GUIDE_POINTER, GUIDE_AUTOMATIC } Guide;

/* Where one starts: as the scene says, or else near the top left. */
Vec2 guide_start(const Flock *flock);

/* Where one that was at `left` comes back, so as to be seen: on an open field, by the flock. */
Vec2 guide_return(const Flock *flock, Vec2 left);

/* The index of the agent that an automatic one chases when there is nothing to win. It is another
 * every few seconds. There must be some. */
int guide_quarry(const Flock *flock);

/* What the automatic dog would tell a player who is penning sheep. */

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
