/* What the starlings' files share: starlings.c steers and flies the birds, roost.c takes them
 * through the night, and wild_falcons.c hunts them. */
#ifndef FLOCK_MODELS_STARLINGS_H
#define FLOCK_MODELS_STARLINGS_H

#include "drover/flock/evening.h"
#include "drover/flock/pursuit.h"
#include "flock/core.h"
#include "flock/lanes.h"

enum {
    SEPARATION,
    ALIGNMENT,
    COHESION,
    GATHER,
    ROOST,
    ROOST_RADIUS,
    LEVEL,
    ALTITUDE,
    ROLL_IN,
    ROLL_OUT,
    CRUISE,
    FALCONS,
    FALCON_RADIUS,
    DAY
};

enum { STEPS_A_SECOND = 60, FALCONS_MAX = 8 };

#define GROUND_CLEARANCE 15.0f
#define USUAL_COUNT 20000 /* a larger flock is given more room, in proportion to its size */

/* Where the flock keeps to, and the weights for each metre that a bird is out from it. */
typedef struct {
    Vec3 place;
    float radius, turn, level;
} Home;

typedef struct {
    FlockMiddle middle;
    float room;   /* 1, or more for a large flock */
    double clock; /* the time of day, in steps */
    Evening evening;
    Home home;
    Hunter falcons[FALCONS_MAX];
} StarlingsState;

static inline float cruising_step(const Rules *rules) {
    return rules->own[CRUISE] / STEPS_A_SECOND;
}

/* By Newton's method, since the C library's cube root differs from one machine to the next. */
static inline float flock_size(const Rules *rules) {
    const float volume = (float)max_int(rules->count, 1) / USUAL_COUNT;
    float side = 1;
    for (int i = 0; i < 16; i++) side = (2 * side + volume / (side * side)) / 3;
    return side;
}

static inline Vec3 roost_of(const Rules *rules, float room) {
    return vec3(rules->width / 2, rules->height / 2, rules->own[ALTITUDE] * room);
}

static inline bool is_roosting(const StarlingsState *state) {
    return state->evening.time >= TIME_POURING;
}

/* The wild ones have flown far off by night, and come back with the day. */
static inline int falcon_count(const Rules *rules, const StarlingsState *state) {
    return state->evening.time >= TIME_NIGHT ? 0 : (int)rules->own[FALCONS];
}

void roost_pass_time(const Rules *rules, StarlingsState *state);
void roost_refresh(const Rules *rules, StarlingsState *state); /* its evening and its home */

/* For the birds from `first` on, one to a lane. One that is diving into the reeds or flying out has
 * that force in place of the usual one, and one that is among them has that velocity. */
Vec3s roost_with_passages(const World *world, int first, Vec3s force);
Vec3s roost_with_sheltered(const World *world, int first, Vec3s velocity);

void wild_falcons_start(const World *world, void *state);
void wild_falcons_fly(const World *world, StarlingsState *state);

#endif
