/* Wolves, which scatter sheep and catch none. A wolf lies in its den, and then runs at the sheep
 * that is nearest to safety, to turn it from the gate. It goes home when it tires, or at once and
 * for longer if the dog barks near it. Its stance says which: lying, barking, or standing. */
#ifndef FLOCK_WOLVES_H
#define FLOCK_WOLVES_H

#include "flock/model.h"

enum { WOLVES_MAX = 4 };

typedef struct {
    Hunter bodies[WOLVES_MAX];
    Vec2 dens[WOLVES_MAX];
    int steps_left[WOLVES_MAX]; /* of its raid, or else before its next */
} Wolves;

void wolves_start(Wolves *wolves, const World *world);

/* `penned` is the sheep's attribute, and `speed` a wolf's top speed. */
void wolves_step(Wolves *wolves, int count, const World *world, const float *penned, float speed);

/* Away from them all, as steering_flee is from one. */
Vec2 wolves_flee(const Wolves *wolves, int count, const Rules *rules, Vec2 point);

#endif
