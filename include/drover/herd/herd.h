/* The dog, who guides it, and what it must do to win. Every scene has one, but it is away until
 * called unless there is something to win or the scene says where it starts. */
#ifndef DROVER_HERD_HERD_H
#define DROVER_HERD_HERD_H

#include "drover/flock/flock.h"

typedef struct Herd Herd;

typedef enum {
    GOAL_NONE,
    GOAL_PEN,   /* every sheep in the pen */
    GOAL_CORNER /* Strömbom's: the flock gathered at a point */
} GoalKind;

typedef struct {
    GoalKind kind;
    Vec2 point; /* GOAL_CORNER: where the flock's centre must come, and how near */
    float radius;
} Goal;

/* The flock must outlive the herd. */
Herd *herd_create(const Flock *flock, Error *error);
void herd_destroy(Herd *herd);

/* The player's two moves. Each calls the dog if it is away, and ends automatic herding. A dog that
 * jumps is at the pointer at once, without a step. A steered dog runs until told otherwise, and the
 * length of `direction`, up to 1, is the share of its top speed. */
void herd_point(Herd *herd, Vec2 pointer);
void herd_steer(Herd *herd, Vec2 direction);

/* With nothing to win, the automatic dog chases the flock for the fun of it. */
void herd_set_automatic(Herd *herd, bool automatic);
bool herd_is_automatic(const Herd *herd);

/* Sends the dog away, unless there is something to win. */
void herd_dismiss(Herd *herd);

/* Moves the dog; call it before each flock_step. `power`, from 0 up, scales its top speed. */
void herd_step(Herd *herd, float power);

const Hunter *herd_dog(const Herd *herd); /* NULL while it is away */
Vec2 herd_facing(const Herd *herd);       /* a unit vector, even at rest */
Goal herd_goal(const Herd *herd);
bool herd_has_won(const Herd *herd); /* never with no sheep */

#endif
