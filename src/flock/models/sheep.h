/* What the files of the sheep model share. Sheep are steered several at once, one to a lane:
 * surroundings.c finds what is round them, and sheep.c what they make of it. */
#ifndef FLOCK_SHEEP_H
#define FLOCK_SHEEP_H

#include "flock/lanes.h"
#include "steering.h"

enum {
    COHESION,
    ALIGNMENT,
    SEPARATION,
    SPEED,
    BOLT,
    ALARM,
    CALMING,
    GRAZING,
    LONGING,
    START_X,
    START_Y,
    START_RADIUS,
    WOLVES
};

/* Attributes. Fright is from 0 to 1. Penned is 0 or 1, and penned and loose sheep ignore each
 * other. A whim is two random numbers from -1 to 1, which a sheep keeps for some steps. */
enum { FRIGHT, PENNED, WHIM_X, WHIM_Y };

enum { WOLVES_MAX = 4 };

typedef struct {
    float missing;      /* how much the last few miss the rest */
    Vec2 gate, outward; /* of the pen */
    Hunter wolves[WOLVES_MAX];
    Vec2 dens[WOLVES_MAX];
    int steps_left[WOLVES_MAX]; /* of a wolf's raid, or else before its next */
} SheepState;

/* What is round some sheep. What does not concern one is 0. */
typedef struct {
    Vecs flight, panic; /* away from the dog, and from the wolves: of length 1 at most */
    Vecs solid, edge;   /* likewise, from those */
    Floats at_gate;     /* 1 just before it, and fading to 0 with distance */
    Vecs way_in;        /* to the gate */
    Vecs way_on;        /* to its waypoint, or else the velocity that a trail of feed asks for */
} Surroundings;

typedef struct {
    FlatBatch *batch;
    int lane, count; /* of the first in the batch, and how many there are */
    Ids id;
    Mask penned;
    Vecs position, velocity, heading, whim;
    Floats fright;
    Floats alarm; /* the fright that it would catch from the others */
    Surroundings round;
    Vecs pull;   /* the sum of them all */
    Floats gait; /* as a share of its pace */
} Sheep;

/* Loads the sheep from that lane of a batch that has been sensed, and finds all but the pull and
 * the gait. */
void sheep_look_round(const World *world, FlatBatch *batch, int lane, Sheep *sheep);

/* Hooks of the Behavior. */
void wolves_start(const World *world, void *memory);
void wolves_step(const World *world, void *memory);
int wolves_list(const Rules *rules, const void *state, const Hunter **wolves);

/* Away from them all, as steering_flee is from one. */
Vec2 wolves_flee(const World *world, Vec2 point);

LANES_INLINE Floats share(Floats value) {
    return floats_clamp(value, 0, 1);
}

#endif
